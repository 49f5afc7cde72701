"""What holds for every change to a game under way: who may make it, and what the record says."""

import json

import pytest

from pbp.judge.audit.record import record_of_game
from pbp.judge.model.game import game_named
from tests.club import address, pbp


def test_four_islands_with_a_ruling_an_option_and_a_new_name_verifies_in_public(club, tmp_path):
    club.new(moderator="gm", review=True)
    club.reply("gm", "!set peace_rounds 9\n!rename Brine to Salt Marsh")
    club.reply("Brine", "gather")
    club.play(Aster="build 1 farm")
    club.reply("gm", "A whale is washed up.\n\nBrine: food +200\n!release")
    club.reply("Brine", "pass")
    club.play()
    club.reply("gm", "!release")
    record = tmp_path / "record.json"
    record.write_text(pbp("--config", club.path, "game", "record", "isles").stdout)
    done = pbp("verify", record)
    assert done.returncode == 0, done.stderr
    for line in (
        "has renamed Brine to Salt Marsh",
        "changed Salt Marsh: food +200",
        "Round 2 has new options: peace_rounds.",
        "2 rounds replayed",
    ):
        assert line in done.stdout


def test_a_record_without_anything_new_keeps_its_format(game):
    game.host("adjust Aster food +5: a gift")
    game.host("set deadline 3d")
    game.play()
    record = json.loads(record_of_game(game_named("isles")).model_dump_json())
    assert record["format"] == "pbp record 1"
    assert set(record["rounds"][0]["edits"][0]) == {"seat", "fields", "reason"}


def test_new_commands_need_their_exclamation_mark(game):
    for words in ("set deadline 3d", "rename Aster to Ash", "roll 2d6", "seat Ember for bot"):
        assert [mail.to for mail in game.reply("mod", words)] == [address("mod")]
    assert game.loaded().round.log == game.loaded().round.table_rolls == ""


@pytest.mark.parametrize(
    "words", ["set deadline 1h", "rename Brine to Mud", "moderator add x@example.org"]
)
def test_a_player_changes_nothing(game, words):
    (answer,) = game.reply("Aster", f"!{words}")
    assert "Only the moderator can do that." in answer.words

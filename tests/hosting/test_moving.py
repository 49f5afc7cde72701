"""Going on from a backup, and moving a game to another host."""

import re

import pytest

from pbp import store
from pbp.errors import Refusal
from pbp.judge.audit.status import status
from pbp_rules.four_islands import FourIslands
from tests.club import JUDGE, SEATS, Club, address, write
from tests.hosting.test_command_line import call


def back_up(club):
    call("--config", club.path, "backup", club.folder / "copy.db")
    return set((club.folder / "in/cur").iterdir())


def restore(club, read_before):
    """Restores the backup. Later mail is read again, as it would be over IMAP."""
    call("--config", club.path, "restore", club.folder / "copy.db")
    for file in set((club.folder / "in/cur").iterdir()) - read_before:
        file.rename(club.folder / "in/new" / file.name.partition(":")[0])
    club.open()
    return club.run()


def test_restored_round_waits_with_new_dice_and_everyone_gets_one_mail(game, monkeypatch):
    monkeypatch.setattr(FourIslands, "rolls_dice", lambda rules: True)
    game.reply("Aster", "attack brine by swimming")
    secret, read = game.loaded().round.secret, back_up(game)
    game.reply("Aster", "also breed")
    game.reply("Aster", "gather")  # It answers a mail that the backup does not know.
    game.reply("Aster", "!ready")
    game.play(Brine="build 2 farms")
    assert secret in game.last("Dusk").text
    sent = restore(game, read)
    assert sorted(mail.to for mail in sent) == sorted(map(address, [*SEATS, "mod"]))
    assert (game.show()["round"], game.orders("Brine")) == (1, ["build 2 farm"])
    assert game.loaded().round.secret != secret
    text = game.last("Aster").text
    for part in (
        "from a backup",
        "attack brine",
        '"gather", under',
        game.loaded().round.commitment[:16],
    ):
        assert part in text
    game.wind("2d")
    game.reply("Aster", "gather")
    for seat in SEATS[1:]:
        assert game.show()["round"] == 1
        game.reply(seat, "!ready")
    assert (game.orders("Aster", round=1), game.verify().faults) == (["gather"], [])


def test_a_game_without_dice_says_nothing_of_them_after_a_restore_or_an_undo(game):
    read = back_up(game)
    restore(game, read)
    game.play()
    game.reply("mod", "!undo round 1")
    assert "was undone" in game.last("Aster").text
    assert [m.subject for m in game.received if re.search("(?i)dice|secret|SHA-", m.text)] == []


def test_restored_round_gets_its_full_time_whatever_came_after_the_backup(game):
    read = back_up(game)
    game.reply("mod", "!adjust Aster food +50: a windfall")
    food = game.show()["sheets"]["Aster"]["food"]
    game.reply("mod", "!close round 1", to=game.received[4])
    game.now += 20 * 86400
    restore(game, read)
    assert (game.show()["round"], game.show()["sheets"]["Aster"]["food"]) == (1, food)
    assert game.loaded().round.deadline == game.now + 7 * 86400


def test_mail_for_a_lost_round_is_named_and_never_run_even_if_it_is_vouched_for(tmp_path):
    club = Club(tmp_path, mail='authserv_id = "mx.host.org"')
    vouched = {"Authentication_Results": "mx.host.org; dmarc=pass header.from=example.org"}
    club.new()
    read = back_up(club)
    club.play(Aster="build 2 farms")
    lost = club.last("Aster")
    club.reply("Aster", "attack brine by swimming", **vouched)
    restore(club, read)
    named = '"attack brine by swimming", under "Re: [isles] Round 1 results"'
    assert named in club.last("Aster").text
    [question] = club.reply("Aster", "breed", to=lost, **vouched)
    assert "are these your orders?" in question.subject
    assert club.orders("Aster") == ["build 2 farm"]


def test_restore_shows_no_results_that_await_review(club):
    club.new(moderator="mod", review=True)
    club.play(Aster="build 2 farms")
    restore(club, back_up(club))
    text = club.last("Brine").text
    assert ("yet to release" in text, "Round 2" in text) == (True, False)


def test_posts_that_a_restored_game_has_not_seen_are_asked_about(forum_club):
    forum_club.start()
    read = back_up(forum_club)
    forum_club.host("close round 1")
    forum_club.run()
    forum_club.post("Ann", "build 2 farms")
    restore(forum_club, read)
    assert (forum_club.orders("Aster"), forum_club.questions("Aster")) == ([], ["build 2 farm"])
    assert "from a backup" in forum_club.said


@pytest.fixture
def new_host(tmp_path_factory):
    return lambda: Club(tmp_path_factory.mktemp("other"))


def move(club, to):
    file = club.folder / f"isles-{len(list(club.folder.glob('isles*')))}.pbp"
    call("--config", club.path, "game", "export", "isles", file, "--move", "--to", to)
    return file


def test_nobody_notices_a_move_that_takes_the_mailbox_along(game, new_host):
    game.reply("Aster", "gather")
    game.host("extend 1d")
    file = move(game, JUDGE)
    assert game.wind("30d") == game.reply("Brine", "breed") == []
    assert (game.show()["status"], status(game.context)["ok"]) == ("moved", True)
    with pytest.raises(Refusal, match="has moved"):
        game.host("pause")
    other = new_host()
    call("--config", other.path, "game", "import", file)
    assert {mail.subject.partition(" #")[0] for mail in other.run()} == {
        "[isles] Round 1: more time"
    }
    other.reply("Brine", "breed", to=game.last("Brine"))
    assert (other.orders("Aster"), other.orders("Brine")) == (["gather"], ["breed"])


def test_players_are_told_of_a_new_address_by_both_judges(game, new_host):
    file = move(game, "umpire@example.net")
    assert game.run() == []
    [answer] = game.reply("Aster", "gather")
    assert ("umpire@example.net" in answer.text, "not taken" in answer.text) == (True, True)
    other = new_host()
    other.path.write_text(other.path.read_text().replace(JUDGE, "umpire@example.net"))
    other.open()
    call("--config", other.path, "game", "import", file)
    assert len(other.run()) == 5
    assert "now has the address umpire@example.net" in other.last("Aster").text
    other.send(write("Aster", "gather", other.last("Aster")))
    assert other.orders("Aster") == ["gather"]


def test_a_move_can_be_taken_back(game):
    game.play(Aster="build 1 farm")
    file = move(game, JUDGE)
    game.reply("Aster", "gather")
    call("--config", game.path, "game", "import", file)
    game.run()
    assert game.orders("Aster") == ["gather"]
    game.play()
    assert (game.show()["round"], game.verify().faults) == (3, [])


def test_old_host_says_nothing_of_a_moved_game_when_its_clock_is_set(game):
    move(game, JUDGE)
    game.now -= 86400
    assert game.run() == []


def test_game_whose_board_the_new_host_lacks_is_a_problem(forum_club, new_host):
    forum_club.start()
    file = move(forum_club, JUDGE)
    other = new_host()
    assert "add [forums.board]" in call("--config", other.path, "game", "import", file).stdout
    other.run()
    assert "add [forums.board]" in status(other.context)["problems"][0]


def test_move_needs_the_new_address_and_changes_nothing_without_it(game):
    with pytest.raises(Refusal, match="Add --to ADDRESS"):
        call("--config", game.path, "game", "export", "isles", game.folder / "x", "--move")
    with pytest.raises(OSError):
        call("--config", game.path, "game", "export", "isles", "/no/x", "--move", "--to", JUDGE)
    store.disconnect()
    assert game.show()["status"] == "playing"

"""`!set`, `!seat`, `!rename`, co-moderators and `!roll`."""

import json
import re

import pytest

from pbp.api import Model
from pbp.errors import Refusal
from pbp.judge.audit.record import Record, record_of_game
from pbp.judge.audit.verify import verify
from pbp.judge.model.game import game_named
from pbp.judge.seats import moving
from pbp.store import transfer
from tests.club import Club, address, pbp
from tests.judge.board import THREAD
from tests.judge.mastered import REALMS, Realms
from tests.judge.toys import Relay, Toy


@pytest.fixture
def realms(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm", options={"plots": False})
    return club


def public_verdict():
    return verify(Record.model_validate_json(record_of_game(game_named("isles")).model_dump_json()))


def gold(club):
    return {seat: sheet["gold"] for seat, sheet in club.show()["sheets"].items()}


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


# Settings


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("deadline 3d", "deadline", "3d"),
        ("the deadline to Friday 18:00", "deadline", "friday 18:00"),
        ("timezone Europe/Berlin", "timezone", "Europe/Berlin"),
        ("grace = 2 hours", "grace", 7200),
        ("missed pass", "missed", "pass"),
        ("settle 0", "settle", 0),
        ("prose off", "prose", False),
        ("stories yes", "stories", True),
        ("review on", "review", True),
        ("sealed true", "sealed", True),
    ],
)
def test_a_setting_is_changed_announced_and_logged(game, words, name, value):
    game.reply("mod", f"!set {words}")
    assert getattr(game.loaded().settings, name) == value
    assert f"has set {name} to" in game.last("Aster").words
    assert any(f"has set {name}" in note for note in game.verify().notes)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("deadline soonish", "give a duration"),
        ("timezone Mars/Olympus", "not a time zone"),
        ("timezone ../../etc/passwd", "not a time zone"),
        ("review maybe", "either on or off"),
        ("dedline 3d", "did you mean 'deadline'"),
        ("peace_round 3", "did you mean 'peace_rounds'"),
        ("peace_rounds many", "cannot be set so"),
        ("peace_rounds @/etc/passwd", "cannot name a file"),
        ("thread http://elsewhere.invalid/t/1", "not under the url"),
        ("deadline", "Write it as"),
    ],
)
def test_a_bad_setting_changes_nothing(game, words, why):
    before = game.loaded()
    (answer,) = game.reply("mod", f"!set {words}")
    assert why in answer.words
    assert (game.loaded().settings, game.loaded().round.next_options) == (before.settings, None)


def test_a_shorter_deadline_moves_the_open_round_but_surprises_nobody(game):
    game.reply("mod", "!set deadline 3d")
    assert game.show()["deadline"].startswith("2027-01-07T12:00")
    game.wind("2d")
    game.reply("mod", "!set deadline 6h")
    assert game.show()["deadline"].startswith("2027-01-06T14:00")
    game.reply("mod", "!set deadline none")
    assert game.show()["deadline"] is None


def test_a_story_that_was_mailed_before_stories_were_on_stays_private(game):
    game.reply("Aster", "Brine will never suspect us.\n\ngather")
    game.reply("mod", "!set stories on")
    game.play(Brine="The tide is high.\n\ngather")
    report = game.loaded().round.report
    assert "The tide is high." in report and "suspect" not in report


def test_review_cannot_be_turned_on_by_a_moderator_who_plays(club):
    club.new(moderator="Aster")
    with pytest.raises(Refusal, match="none who plays"):
        club.host("set review on")


def test_a_game_moves_to_a_new_thread_whose_old_posts_do_not_count(forum):
    forum.post("Ann", "build 1 farm")
    forum.board.posts.clear()
    forum.board.say("Keeper", "!end").posted_at = forum.now - 1
    forum.host(f"set thread {THREAD}0")
    forum.run()
    assert forum.loaded().row.thread == f"{THREAD}0" and "Round 1 is open" in forum.said
    forum.post("Bob", "gather")
    assert (forum.orders("Aster"), forum.orders("Brine")) == (["build 1 farm"], ["gather"])
    assert forum.show()["status"] == "playing"
    with pytest.raises(Refusal, match="would lose Aster"):
        forum.host("set thread none")


def test_a_game_by_mail_gains_a_thread_and_leaves_it_again(forum_club):
    forum_club.new(moderator="mod")
    forum_club.reply("mod", f"!set thread {THREAD}")
    forum_club.play()
    assert "round 1" in forum_club.said
    forum_club.host("set thread none")
    forum_club.play()
    assert (forum_club.said, forum_club.show()["round"]) == ("", 3)


# Options


def test_an_option_changes_from_the_round_after_the_open_one(realms):
    realms.reply("gm", "!set tax 5")
    assert "has set tax to 5, from round 2 on" in realms.last("Albion").words
    realms.play()
    assert gold(realms)["Albion"] == 11
    realms.play()
    realms.play()
    assert gold(realms)["Albion"] == 21
    assert (public_verdict().faults, public_verdict().replayed) == ([], 3)


def test_an_undo_replays_under_the_rounds_own_options(realms):
    realms.host("set tax 5")
    realms.play()
    realms.host("undo round 1")
    realms.host("close round 1")
    realms.run()
    realms.play()
    assert (gold(realms)["Albion"], public_verdict().faults) == (16, [])


def test_an_undo_voids_an_option_that_was_set_since(realms):
    realms.play()
    realms.host("set tax 5")
    realms.host("undo round 1")
    realms.run()
    assert "The options that were set since are void." in realms.last("Albion").words
    assert realms.loaded().round.next_options is None


def test_a_renamed_game_can_move_to_a_host_with_other_games(realms, tmp_path):
    realms.play()
    realms.play(Iberia="raid Albion")
    realms.host("rename Iberia to Spain")
    transfer.export_game(game_named("isles"), tmp_path / "export.db")
    (tmp_path / "other").mkdir()
    other = Club(tmp_path / "other")
    other.new("first", "realms", REALMS, moderator="gm")
    for _ in range(4):
        other.play("first")
    moving.move_in(other.context, tmp_path / "export.db")
    assert other.orders("Spain", round=2) == ["raid albion"]
    other.host("undo round 2")
    assert (other.orders("Spain"), other.verify().faults) == (["raid albion"], [])


def test_an_option_cannot_add_secrets(realms):
    with pytest.raises(Refusal, match="secrets cannot change"):
        realms.host("set plots on")


def test_stored_options_are_upgraded_with_the_rules(club, install):
    class Renamed(Model):
        length: int = 99

    class Second(Toy):
        version, options_type = 2, Renamed

        @classmethod
        def upgrade_options(cls, options, version):
            return {"length": options["rounds"]}

        def play(self, round):
            pass

    club.new(rules=install(Toy), options={"rounds": 7})
    club.host("set rounds 8")
    install(Second)
    assert club.loaded().rules.options.length == 7
    club.play()
    assert (club.loaded().rules.options.length, club.verify().faults) == (8, [])


# Seats


def test_a_late_player_gets_a_seat_and_an_opening(realms):
    realms.play()
    realms.reply("Albion", "raid Iberia")
    realms.reply("gm", "!seat Gaul for gaul@example.org")
    assert "You play Gaul." in realms.last("Gaul").words
    assert "has added the seat Gaul" in realms.last("Albion").words
    assert "gaul@" not in realms.last("Albion").words
    assert realms.show()["waiting_for"] == ["Iberia", "Latium", "Gaul"]
    (history,) = realms.reply("Gaul", "!history 1")
    assert "round 1" in history.words
    realms.play(Gaul="raid Albion")
    assert "Gaul raids Albion." in realms.last("Albion").words
    assert (gold(realms)["Gaul"], public_verdict().faults) == (11, [])


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("albion for new@example.org", "is taken"),
        ("all for new@example.org", "cannot be a seat's name"),
        ("Gaul for albion@example.org", "has a seat already"),
        ("Gaul for @Asterix", "needs --thread"),
    ],
)
def test_a_bad_seat_is_refused(realms, words, why):
    (answer,) = realms.reply("gm", f"!seat {words}")
    assert why in answer.words and realms.loaded().state.seats == list(REALMS)


def test_rules_may_take_no_new_seats(game):
    with pytest.raises(Refusal, match="takes no new seats"):
        game.host("seat Ember for bot")


def test_new_seats_and_names_outlast_an_undo(realms):
    realms.play(Albion="raid Iberia")
    realms.host("seat Gaul for bot")
    realms.host("seat Thule for open")
    realms.host("rename Iberia to Hispania")
    realms.host("undo round 1")
    realms.run()
    assert realms.loaded().state.seats == ["Albion", "Hispania", "Latium", "Gaul", "Thule"]
    assert realms.orders("Albion") == ["raid hispania"]
    realms.host("close round 1")
    realms.run()
    realms.host("release confirm")
    assert public_verdict().faults == []


# Names


def test_orders_and_questions_follow_a_new_name_and_the_old_one_still_works(realms):
    realms.reply("Albion", "raid Iberia")
    realms.reply("Albion", "!every round: raid Iberia")
    (question,) = realms.reply("Latium", "raid Iberia if the weather holds")
    assert realms.questions("Latium") == ["raid iberia"]
    realms.reply("gm", "!rename Iberia to New Spain")
    assert (realms.orders("Albion"), realms.loaded().seats["Albion"].standing) == (
        ["raid new spain"],
    ) * 2
    realms.reply("Latium", "yes", to=question)
    assert realms.orders("Latium") == ["raid new spain"]
    realms.reply("Latium", "cancel raid New Spain")
    assert realms.orders("Latium") == []
    realms.reply("Latium", "raid Iberia\n!press Iberia: Sorry.")
    realms.reply("Iberia", "raid Albion")
    report = realms.last("Iberia")
    assert "round 1: New Spain" in report.words and "Latium raids New Spain." in report.words
    assert list(gold(realms)) == ["Albion", "New Spain", "Latium"]
    assert public_verdict().faults == []


def test_a_seat_that_is_named_like_a_thing_leaves_the_thing_its_name(club):
    club.new(seats=("Aster", "Boat", "Cinder", "Dusk"))
    club.reply("Aster", "build 1 boat\nally boat")
    before = club.orders("Aster")
    club.host("rename Boat to Skiff")
    assert club.orders("Aster") == [before[0], before[1].replace("boat", "skiff")]
    club.host("close round 1")
    club.run()
    assert (club.show()["round"], club.verify().faults) == (2, [])


def test_a_renamed_seat_keeps_its_past(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm")
    club.play(Iberia="plot: Poison.", Albion="raid Iberia")
    club.reply("gm", "1. Caught.\n!release")
    club.reply("gm", "!rename Iberia to Hispania")
    (own,) = club.reply("Iberia", "!history 1")
    (other,) = club.reply("Latium", "!history 1")
    assert "Caught." in own.words and "Caught." not in other.words
    club.reply("Albion", "same as last round")
    assert club.orders("Albion") == ["raid hispania"]
    assert club.orders("Hispania", round=1) == ["plot Poison."]


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("Iberia to albion", "is taken"),
        ("Latium to Iberia", "is taken"),
        ("Atlantis to Mu", "no seat 'Atlantis'"),
        ("Albion to the moderator", "cannot be a seat's name"),
        ("Albion", "Write it as"),
    ],
)
def test_a_bad_name_is_refused(realms, words, why):
    realms.host("rename Iberia to Hispania")
    with pytest.raises(Refusal, match=why):
        realms.host(f"rename {words}")
    realms.host("rename Hispania to Iberia")
    assert realms.loaded().state.seats == list(REALMS)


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


# Co-moderators


def test_co_moderators_share_the_docket_and_the_powers(realms):
    sent = realms.reply("gm", "!moderator add co@example.org")
    assert not any("co@" in mail.text for mail in sent if mail.to != address("gm"))
    realms.play(Albion="project: A fair.", Iberia="project: A road.")
    realms.reply("co", "1. A triumph.")
    realms.reply("gm", "2. A mess.\n!release")
    assert {"triumph.", "mess."} <= set(realms.last("Latium").words.split())
    old = realms.last("gm")
    realms.reply("co", "!moderator remove gm@example.org")
    assert "has removed" in realms.last("gm").words
    realms.reply("gm", "!pause", to=old)
    assert realms.show()["status"] == "playing"
    (answer,) = realms.reply("co", "!moderator remove co@example.org")
    assert "Add another first" in answer.words


def test_a_player_cannot_moderate_a_game_under_review(club):
    club.new(moderator="mod", review=True)
    with pytest.raises(Refusal, match="a player cannot be one"):
        club.host(f"moderator add {address('Aster')}")


def test_a_co_moderator_in_the_thread(forum):
    forum.post("Keeper", "!moderator add @Deputy")
    forum.post("Deputy", "!pause")
    assert forum.show()["status"] == "paused"
    forum.post("Deputy", "!moderator remove @deputy")
    forum.post("Deputy", "!resume")
    assert forum.show()["status"] == "paused"


def test_the_host_gives_a_game_its_first_moderator(club):
    club.new()
    club.host("moderator add mod@example.org")
    club.run()
    club.reply("mod", "!pause")
    assert club.show()["status"] == "paused"


# Rolls


def test_a_roll_is_answered_listed_in_the_report_and_checked(game):
    (answer,) = game.reply("Aster", "!roll 2d6+1 for the storm")
    roll = re.search(
        r"Aster rolled 2d6\+1 for the storm: (\d) \+ (\d) \+ 1 = (\d+)\.", answer.words
    )
    assert int(roll[1]) + int(roll[2]) + 1 == int(roll[3])
    assert game.loaded().round.commitment in answer.words
    game.reply("mod", "!roll d20\n!roll d20")
    secret = game.loaded().round.secret
    game.play()
    report = game.last("Brine").words
    assert roll[0] in report and report.count("The moderator rolled 1d20: ") == 2
    assert secret in report
    record = json.loads(record_of_game(game_named("isles")).model_dump_json())
    verdict = verify(Record.model_validate(record))
    assert (verdict.faults, verdict.rolls) == ([], 4)
    record["rounds"][0]["result"]["table_rolls"][0]["faces"][0] = int(roll[1]) % 6 + 1
    assert verify(Record.model_validate(record)).faults


def test_editing_or_deleting_a_post_changes_no_roll(forum):
    post = forum.post("Ann", "!roll 1d100 for luck")
    first = forum.loaded().round.table_rolls
    forum.edit(post, "Come on!\n!roll 1d100 for luck")
    forum.edit(post, "!roll 1d100+50 for luck")
    forum.edit(post, "nothing")
    forum.edit(post, "!roll 1d100 for luck")
    forum.delete(post)
    assert forum.loaded().round.table_rolls == first


@pytest.mark.parametrize("dice", ["0d6", "101d6", "2d1", "d9999999", "2d6+1d4", "2d6*2", "dice"])
def test_a_bad_roll_is_refused(game, dice):
    with pytest.raises(Refusal):
        game.host(f"roll {dice}")
    assert not game.loaded().round.table_rolls


def test_a_seat_has_twenty_rolls_a_round(game):
    for _ in range(20):
        game.host("roll d6", seat="Aster")
    with pytest.raises(Refusal, match="20 times"):
        game.host("roll d6", seat="Aster")
    assert "Brine rolled" in game.host("roll d6", seat="Brine")


# Out of turn


def test_a_seat_may_post_out_of_turn_where_the_rules_allow(club, install):
    class Lenient(Relay):
        def may_post(self, view, seat):
            return seat == "Brine"

    club.new(rules=install(Lenient), stories=True)
    club.reply("Brine", "I sneak off to the market.\n\nspend 2")
    assert "has no orders to give" in club.reply("Cinder", "spend 2")[0].words
    assert club.show()["waiting_for"] == ["Aster"]
    club.play()
    assert club.show()["sheets"]["Brine"]["coins"] == 5
    assert "I sneak off" in club.last("Dusk").words
    assert club.verify().faults == []

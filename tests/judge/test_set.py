"""`!set`: the judge's settings and the rules' options, in a game under way."""

import pytest

from pbp.api import Model
from pbp.errors import Refusal
from tests.judge.board import THREAD
from tests.judge.toys import Toy
from tests.judge.under_way import gold, public_verdict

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
    with pytest.raises(Refusal, match="and does not play"):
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
    forum_club.run()
    assert "Posts here no longer count. The game goes on by mail." in forum_club.said
    forum_club.play()
    assert (forum_club.said, forum_club.show()["round"]) == ("", 3)


# Options


def test_an_option_changes_from_the_round_after_the_open_one(open_realms):
    open_realms.reply("gm", "!set tax 5")
    assert "has set tax to 5, from round 2 on" in open_realms.last("Albion").words
    open_realms.play()
    assert gold(open_realms)["Albion"] == 11
    open_realms.play()
    open_realms.play()
    assert gold(open_realms)["Albion"] == 21
    assert (public_verdict().faults, public_verdict().replayed) == ([], 3)


def test_an_undo_replays_under_the_rounds_own_options(open_realms):
    open_realms.host("set tax 5")
    open_realms.play()
    open_realms.host("undo round 1")
    open_realms.host("close round 1")
    open_realms.run()
    open_realms.play()
    assert (gold(open_realms)["Albion"], public_verdict().faults) == (16, [])


def test_an_undo_voids_an_option_that_was_set_since(open_realms):
    open_realms.play()
    open_realms.host("set tax 5")
    open_realms.host("undo round 1")
    open_realms.run()
    assert "The options that were set since are void." in open_realms.last("Albion").words
    assert open_realms.loaded().round.next_options is None


def test_an_option_cannot_add_secrets(open_realms):
    with pytest.raises(Refusal, match="secrets cannot change"):
        open_realms.host("set plots on")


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


@pytest.mark.parametrize("extended", [True, False])
def test_a_new_deadline_says_if_it_replaces_an_extension(club, extended):
    club.new()
    if extended:
        club.host("extend 2d")
    said = club.host("set deadline 3d")
    assert ("replaces the extra time that round 1 had been given" in said) == extended

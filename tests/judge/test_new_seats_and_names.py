"""`!seat` and `!rename`."""

import pytest

from pbp.errors import Refusal
from pbp.judge.model.game import game_named
from pbp.judge.seats import moving
from pbp.store import transfer
from tests.club import Club
from tests.judge.mastered import REALMS, Realms
from tests.judge.under_way import gold, public_verdict

# Seats


def test_a_late_player_gets_a_seat_and_an_opening(open_realms):
    open_realms.play()
    open_realms.reply("Albion", "raid Iberia")
    open_realms.reply("gm", "!seat Gaul for gaul@example.org")
    assert "You play Gaul." in open_realms.last("Gaul").words
    assert "has added the seat Gaul" in open_realms.last("Albion").words
    assert "gaul@" not in open_realms.last("Albion").words
    assert open_realms.show()["waiting_for"] == ["Iberia", "Latium", "Gaul"]
    (history,) = open_realms.reply("Gaul", "!history 1")
    assert "round 1" in history.words
    open_realms.play(Gaul="raid Albion")
    assert "Gaul raids Albion." in open_realms.last("Albion").words
    assert (gold(open_realms)["Gaul"], public_verdict().faults) == (11, [])


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("albion for new@example.org", "is taken"),
        ("all for new@example.org", "cannot be a seat's name"),
        ("Gaul for albion@example.org", "has a seat already"),
        ("Gaul for @Asterix", "needs --thread"),
    ],
)
def test_a_bad_seat_is_refused(open_realms, words, why):
    (answer,) = open_realms.reply("gm", f"!seat {words}")
    assert why in answer.words and open_realms.loaded().state.seats == list(REALMS)


def test_rules_may_take_no_new_seats(game):
    with pytest.raises(Refusal, match="takes no new seats"):
        game.host("seat Ember for bot")


def test_new_seats_and_names_outlast_an_undo(open_realms):
    open_realms.play(Albion="raid Iberia")
    open_realms.host("seat Gaul for bot")
    open_realms.host("seat Thule for open")
    open_realms.host("rename Iberia to Hispania")
    open_realms.host("undo round 1")
    open_realms.run()
    assert open_realms.loaded().state.seats == ["Albion", "Hispania", "Latium", "Gaul", "Thule"]
    assert open_realms.orders("Albion") == ["raid hispania"]
    open_realms.host("close round 1")
    open_realms.run()
    open_realms.host("release confirm")
    assert public_verdict().faults == []


# Names


def test_orders_and_questions_follow_a_new_name_and_the_old_one_still_works(open_realms):
    open_realms.reply("Albion", "raid Iberia")
    open_realms.reply("Albion", "!every round: raid Iberia")
    (question,) = open_realms.reply("Latium", "raid Iberia if the weather holds")
    assert open_realms.questions("Latium") == ["raid iberia"]
    open_realms.reply("gm", "!rename Iberia to New Spain")
    assert (open_realms.orders("Albion"), open_realms.loaded().seats["Albion"].standing) == (
        ["raid new spain"],
    ) * 2
    open_realms.reply("Latium", "yes", to=question)
    assert open_realms.orders("Latium") == ["raid new spain"]
    open_realms.reply("Latium", "cancel raid New Spain")
    assert open_realms.orders("Latium") == []
    open_realms.reply("Latium", "raid Iberia\n!press Iberia: Sorry.")
    open_realms.reply("Iberia", "raid Albion")
    report = open_realms.last("Iberia")
    assert "round 1: New Spain" in report.words and "Latium raids New Spain." in report.words
    assert list(gold(open_realms)) == ["Albion", "New Spain", "Latium"]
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
def test_a_bad_name_is_refused(open_realms, words, why):
    open_realms.host("rename Iberia to Hispania")
    with pytest.raises(Refusal, match=why):
        open_realms.host(f"rename {words}")
    open_realms.host("rename Hispania to Iberia")
    assert open_realms.loaded().state.seats == list(REALMS)


def test_a_renamed_game_can_move_to_a_host_with_other_games(open_realms, tmp_path):
    open_realms.play()
    open_realms.play(Iberia="raid Albion")
    open_realms.host("rename Iberia to Spain")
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

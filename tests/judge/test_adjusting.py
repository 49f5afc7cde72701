"""`!adjust` with the changes of a ruling, and under review."""

import pytest

from pbp.errors import Refusal
from pbp.judge.audit.record import record_of_game
from pbp.judge.model.game import game_named
from tests.club import address
from tests.judge.dockets import realm, to_others
from tests.judge.mastered import REALMS, Realms


def test_an_adjust_under_review_is_in_the_ledger(club):
    club.new(moderator="gm", review=True)
    club.play()
    club.reply("gm", "!adjust Aster food +200: the whale")
    club.reply("gm", "!release")
    assert "the whale: +200 Food" in club.last("Aster").words
    assert club.verify().faults == []


def test_release_asks_after_an_adjust_that_was_refused(club):
    club.new(moderator="gm", review=True)
    club.play()
    (question,) = club.reply("gm", "!adjust Aster fod +200: the whale\n!release")
    assert "Shall I release it as it is?" in question.words
    assert club.show()["status"] == "review"


@pytest.mark.parametrize(
    "command",
    [
        "adjust Albion gold +3, techs + Banking and government = Free Republic: a treaty",
        "adjust Albion: +3 coins; tech + Banking; government = Free Republic",
    ],
)
def test_adjust_takes_the_changes_of_a_ruling(club, install, command):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm")
    club.reply("gm", f"!{command}")
    changed = realm(club, "Albion")
    assert (changed.gold, changed.techs, changed.government) == (13, ["Banking"], "Free Republic")
    assert "gold from 10 to 13, techs + Banking" in club.last("Iberia").words
    club.play()
    assert club.verify().faults == []


def test_an_adjust_is_all_or_nothing(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm")
    club.host("adjust Latium gold = 1: a start")
    with pytest.raises(Refusal, match="for Latium"):
        club.host("adjust all gold -5: a tax")
    assert [realm(club, seat).gold for seat in REALMS] == [10, 10, 1]


def test_an_adjust_of_a_secret_number_is_told_to_its_seat_alone(club, install):
    club.new(rules=install(Realms), seats=REALMS, moderator="gm")
    sent = club.reply("gm", "!adjust Albion spies +6: a defector")
    assert any(
        "spies from 1 to 7: a defector" in m.words for m in sent if m.to == address("Albion")
    )
    others = to_others(club, sent, "Albion") + record_of_game(game_named("isles")).model_dump_json()
    assert "to 7" not in others and "defector" not in others

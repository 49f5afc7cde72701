"""A moderator who also plays, and answers whichever mail came last."""

import pytest

from tests.club import address
from tests.judge.mastered import REALMS, Realms


@pytest.fixture
def released(club, install):
    """Albion's player has had round 1's docket, and has just released the round."""
    options = {"plots": False}
    club.new(rules=install(Realms), seats=REALMS, moderator="Albion", options=options, settle=0)
    club.play(Iberia="project: A road.")
    club.docket = club.last("Albion")
    club.reply("Albion", "1. A fine road.\n!release")
    assert "Round 1 is released" in club.last("Albion").subject
    return club


def test_a_reply_to_the_release_gives_orders(released):
    [receipt] = released.reply("Albion", "project: A fair.")
    assert receipt.to == address("Albion") and released.orders("Albion") == ["project A fair."]


def test_a_reply_to_the_docket_gives_orders_only_after_a_yes(released):
    released.reply("Albion", "project: A fair.", to=released.docket)
    assert released.orders("Albion") == []
    released.reply("Albion", "yes")
    assert released.orders("Albion") == ["project A fair."]


def test_a_players_command_works_and_the_moderators_press_is_still_the_moderators(released):
    released.reply("Albion", "!press Iberia: Mind the deadline.")
    assert "moderator" in released.last("Iberia").words
    released.reply("Albion", "!away for 2 weeks")
    assert released.loaded().seats["Albion"].away_until


def test_another_address_gives_no_orders_with_the_moderators_key(released):
    sent = released.reply("eve", "project: A fair.", to=released.last("Albion"))
    assert released.orders("Albion") == [] and {mail.to for mail in sent} == {address("Albion")}


def test_a_moderator_with_two_seats_is_told_where_to_reply(club, install):
    seats = {"Albion": address("gm"), "Iberia": address("gm"), "Latium": address("Latium")}
    club.new(
        rules=install(Realms), seats=seats, moderator="gm", options={"plots": False}, missed="pass"
    )
    club.reply("gm", "project: A road.")
    club.host("close round 1")
    club.run()
    club.reply("gm", "1. A fine road.\n!release")
    [answer] = club.reply("gm", "project: A fair.")
    assert "To give orders for Albion or Iberia, reply to a report" in answer.words

"""A moderator who also plays, and answers whichever mail came last."""

import pytest

from pbp.judge.messages import Notice, ToMailbox, send
from pbp.store import transaction
from tests.club import address
from tests.judge.mastered import REALMS, Realms


@pytest.fixture
def released(club, install):
    """Albion's player has had round 1's docket, and has just released the round."""
    options = {"plots": False}
    club.new(
        rules=install(Realms),
        seats=REALMS,
        moderator="Albion",
        options=options,
        settle=0,
        stories=True,
    )
    club.play(Iberia="project: A road.")
    club.docket = club.last("Albion")
    club.reply("Albion", "1. A fine road.\n!release")
    club.release = club.last("Albion")
    assert "Round 1 is released" in club.release.subject
    return club


def test_a_reply_to_the_moderators_mail_gives_orders(club):
    club.new(moderator="Aster")
    club.reply("Aster", "build 2 farms", to=moderators_mail(club))
    assert club.orders("Aster") == ["build 2 farm"]


def moderators_mail(club):
    """Has the judge write to the moderator, as it does when their game has started."""
    game = club.loaded()
    with transaction():
        send(ToMailbox(game, game.moderator), Notice("Your game has started.", title="Started"))
    return club.run()[-1]


@pytest.mark.parametrize("answered", ["docket", "release"])
def test_after_a_docket_it_gives_orders_only_after_a_yes(released, answered):
    released.reply("Albion", "project: A fair.", to=getattr(released, answered))
    assert released.orders("Albion") == []
    released.reply("Albion", "yes")
    assert released.orders("Albion") == ["project A fair."]


@pytest.mark.parametrize(
    "late", ["1. project: A road. It collapses.", "Oops:\n1. Privately to Iberia: a tunnel opens."]
)
def test_a_late_ruling_is_neither_an_order_nor_a_story(released, late):
    released.reply("Albion", late, to=released.release)
    game = released.loaded()
    assert released.orders("Albion") == [] and not game.turn(game.seats["Albion"]).orders.stories


def test_a_players_command_works_and_the_moderators_press_is_still_the_moderators(released):
    released.reply("Albion", "!press Iberia: Mind the deadline.\n!status")
    assert "moderator" in released.last("Iberia").words
    released.reply("Albion", "!away for 2 weeks")
    released.reply("Albion", "yes")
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

"""Which offers a bot makes, accepts and declines, and what it says."""

import re
from random import Random

import pytest

from pbp.api import Brief
from pbp_rules.four_islands.bots.moves import ALLIES, BREAKS, SIGNS, Move
from pbp_rules.four_islands.bots.words import WORDS
from tests.four_islands.test_bots import WAR, bot, play, strong
from tests.four_islands.world import World


def said(world, seat):
    """The moves whose words the bot speaks, as pairs of whom it speaks to and the move."""
    orders = world.orders(seat, bot(world, seat))
    found = []
    for speech in world.rules.speak(world.state, seat, orders, Random(0)):
        for move in Move:
            lines = WORDS[move][world.state.tribes[seat].affinity]
            if any(
                re.fullmatch(re.sub(r"\\{\w+\\}", ".+", re.escape(one)), speech.text)
                for one in lines
            ):
                found.append((speech.to, move))
    return found


def test_every_move_has_words_for_both_affinities_and_every_order_a_reason():
    for move in Move:
        assert WORDS[move]["tech"] and WORDS[move]["magic"]
        assert ("reason" in WORDS[move]) == (move in ALLIES | BREAKS | SIGNS)


def test_a_players_first_offer_is_accepted_and_the_other_bots_pair_off():
    world = play(World("tournament"), "Brine", "Cinder", "Dusk", Aster="ally dusk")
    assert said(world, "Dusk") == [("Aster", Move.ACCEPT_FOR_GAIN)]
    play(world, "Brine", "Cinder", "Dusk")
    assert (world.Aster.ally, world.Brine.ally) == ("Dusk", "Cinder")


def test_a_player_who_does_not_answer_is_asked_again_only_now_and_then():
    world, asked = World("tournament"), []
    for round in range(1, 9):
        play(world, "Brine", "Cinder", "Dusk")
        if "offers an alliance" in world.alerts("Aster"):
            asked.append(round)
    assert asked == [2, 6]


def test_of_two_suitors_the_stronger_is_taken_and_the_other_is_told():
    world = World("tournament", Brine=strong(800)).play(Aster="ally dusk", Brine="ally dusk")
    assert said(world, "Dusk") == [
        ("Brine", Move.ACCEPT_FOR_GAIN),
        ("Aster", Move.DECLINE_PROMISED),
    ]


CONQUEROR = strong(5000, islands=["Aster", "Cinder"])


@pytest.mark.parametrize(
    ("start", "why"),
    [
        ({"Dusk": {"ally": "Brine"}}, Move.DECLINE_ALLIED),
        ({"Aster": CONQUEROR}, Move.DECLINE_LEADER),
        ({"Aster": {"islands": ["Aster", "Brine", "Cinder"]}}, Move.DECLINE_LAST_RIVAL),
        ({"Aster": {"boosters": ["bad diplomat"]}}, Move.DECLINE_TRAITOR),
        ({"Aster": {"people": 0}}, Move.DECLINE_PREY),
    ],
)
def test_an_alliance_is_declined_with_its_reason(start, why):
    world = World("tournament", **start).play(Aster="ally dusk")
    assert ("Aster", why) in said(world, "Dusk")
    assert play(world, "Dusk").Aster.ally is None


def test_a_bot_allies_with_an_attacker_to_turn_it_back():
    world = World("tournament", WAR, Aster=CONQUEROR)
    world.play(Aster="attack dusk by swimming; ally dusk")
    assert said(world, "Dusk")[0] == ("Aster", Move.ACCEPT_FOR_SAFETY)
    assert play(world, "Dusk").Aster.expedition is None


def test_a_bot_leaves_an_ally_who_is_about_to_win_for_the_other_rival():
    world = World("tournament", Brine={"ally": "Aster"}, Aster=CONQUEROR).wait(1)
    assert said(world, "Brine") == [
        ("Aster", Move.BREAK_LEADER),
        ("Dusk", Move.OFFER_AGAINST_LEADER),
    ]
    assert play(world, "Brine", "Dusk").Brine.ally == "Dusk"


def test_the_last_ally_has_a_rounds_notice():
    last = strong(5000, islands=["Aster", "Cinder", "Dusk"])
    world = World("tournament", WAR, Brine={"ally": "Aster"}, Aster=last)
    assert said(world, "Aster") == [("Brine", Move.BREAK_LAST_RIVAL)]
    assert play(world, "Aster").Aster.launched_at == []
    assert play(world, "Aster").Aster.launched_at == ["Brine"]


@pytest.mark.parametrize(
    ("options", "start", "answer"),
    [
        (WAR, {}, Move.ACCEPT_PEACE),
        ({}, {}, Move.DECLINE_PEACE_EARLY),
        (WAR, {"Dusk": strong(3000)}, Move.DECLINE_PEACE_PREY),
        (WAR, {"Aster": CONQUEROR}, Move.DECLINE_PEACE_LEADER),
    ],
)
def test_a_treaty_is_answered(options, start, answer):
    world = World("tournament", options, **start).wait(1).play(Aster="treaty dusk 10")
    assert ("Aster", answer) in said(world, "Dusk")
    signed = {"Dusk": 6} if answer is Move.ACCEPT_PEACE else {}
    assert play(world, "Dusk").Aster.treaties == signed


def test_a_treaty_that_a_launch_has_ruled_out_is_not_promised():
    world = World("tournament", WAR).wait(2).play(Aster="treaty dusk 3; attack dusk by swimming")
    assert ("Aster", Move.DECLINE_PEACE_BARRED) in said(world, "Dusk")


def test_as_the_peace_runs_out_a_bot_asks_its_ally_for_a_treaty():
    world = World("tournament", {"peace_rounds": 1}, Aster={"ally": "Dusk"})
    assert said(world, "Dusk") == [("Aster", Move.OFFER_PLEDGE)]
    assert play(world, "Dusk").play(Aster="treaty dusk 10").Aster.treaties == {"Dusk": 8}


def test_a_bot_leaves_its_ally_to_save_a_betrayed_tribe():
    traitor = strong(3000, ally="Dusk", buildings={"boat": 400})
    others = {"Brine": strong(2200, ally="Cinder"), "Cinder": strong(2000), "Dusk": strong(2000)}
    world = World("tournament", WAR, Aster=traitor, **others).play(Aster="attack dusk by boat")
    assert said(world, "Brine")[:2] == [("Cinder", Move.BREAK_TO_RESCUE), ("Dusk", Move.RESCUE)]
    assert said(world, "Dusk")[0] == ("Brine", Move.CALL_FOR_RESCUE)
    assert '"break", "ally dusk" and "defend"' in world.alerts("Brine")
    assert 'Order "ally brine" now' in world.alerts("Dusk")
    assert play(world, "Brine", "Cinder", "Dusk").results == ["repelled"]


@pytest.mark.parametrize("offer", ["ally aster", "treaty aster 4"])
def test_a_bot_does_not_attack_a_tribe_that_it_has_made_an_offer(offer):
    others = {"Brine": strong(9000), "Cinder": strong(9000), "Dusk": strong(8000)}
    world = World("balanced", WAR, **others).wait(2)
    assert "attack aster" in bot(world.play(), "Dusk")
    assert "attack aster" not in bot(world.play(Dusk=offer), "Dusk")


def test_a_bot_accepts_no_more_treaties_than_it_may_sign():
    world = World("tournament", WAR).wait(1)
    world.play(Aster="treaty dusk 4", Brine="treaty dusk 4", Cinder="treaty dusk 4")
    answers = [move for _, move in said(world, "Dusk") if "peace" in move]
    assert answers == [Move.ACCEPT_PEACE, Move.ACCEPT_PEACE, Move.DECLINE_PEACE_BARRED]


def test_a_governor_makes_no_friend_of_a_tribe_that_the_player_attacks():
    world = World("tournament", WAR).play(Aster="ally dusk; treaty dusk 4")
    brief = Brief(["diplomacy"], world.orders("Dusk", "attack aster by swimming"), False, Random(0))
    assert world.rules.advise(world.state, "Dusk", brief) == []


def test_a_bot_repays_a_loan():
    world = World("tournament", Aster={"ally": "Dusk"}).play(Aster="lend 40 food")
    play(world, "Dusk", Aster="lend 4000 food")
    for _ in range(4):
        play(world, "Dusk")
    assert world.Dusk.debt == {}


@pytest.mark.parametrize(
    ("areas", "stand_in", "accepts"),
    [(["diplomacy"], False, True), (["diplomacy"], True, False), (["military"], False, False)],
)
def test_an_offer_is_suggested_to_a_player_but_no_stand_in_takes_it(areas, stand_in, accepts):
    world = World("tournament").play(Aster="ally dusk")
    brief = Brief(areas, [], True, Random(0), stand_in)
    advised = [one.order.text for one in world.rules.advise(world.state, "Dusk", brief)]
    assert advised == (["ally aster"] if accepts else [])


def test_suggestions_make_no_offer():
    world = World("tournament").wait(1)
    assert "ally" in bot(world, "Dusk")
    assert world.rules.advise(world.state, "Dusk", Brief(["diplomacy"], [], True, Random(0))) == []

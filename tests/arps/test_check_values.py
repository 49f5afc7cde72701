"""The figures that the rulings give to check a judge by. Chances are counted over every roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from pbp_rules.arps import blows
from pbp_rules.arps.field import Field
from pbp_rules.arps.fights import enlist
from pbp_rules.arps.referee import Referee
from pbp_rules.arps.state import Fight
from tests.arps.world import Loaded, arena, campaign, exchange


def totals(dice):
    """One roll for each total, with the number of rolls that give that total."""
    rolls = list(product(range(1, 7), repeat=dice))
    counts = Counter(map(sum, rolls))
    return [(roll, counts[total]) for total, roll in {sum(r): r for r in rolls}.items()]


def strike(game, faces, effects=()):
    """Ann's blow at Bob with these dice, and nothing else."""
    round = game.rules.preview(game.state, "Ann", [])
    round.dice = Loaded(faces)
    referee, fight = Referee(round), Fight(fighters={})
    enlist(referee, fight, [["Ann"], ["Bob"]])
    field = Field(referee, fight)
    field.heading("")
    field.new_line()
    blows.strike(field, "Ann", "Bob", dict(effects))
    return field


def test_strength_3_mind_2_control_1():
    ann = arena({"strength": 3, "mind": 2})["Ann"]
    assert (ann.hp, ann.guard, ann.dead_at, ann.ep, ann.ep_limit) == (30, 6, 33, 20, 5)


def test_mind_3_and_control_5_allow_18_ep_a_turn():
    assert arena({"mind": 3, "control": 5})["Ann"].ep_limit == 18


def test_a_deadly_stunning_accurate_blast_of_6_dice_costs_29():
    ann = {"mind": 5, "control": 8, "powers": ["blast", "deadly", "stun", "accurate"]}
    assert exchange(ann, "blast 6 deadly, stun, accurate +1", [])["Ann"].spent == 29


def test_teleporting_two_people_35_m_costs_24():
    game = campaign({"mind": 3, "control": 7, "powers": ["teleport"]})
    assert game.turn(Ann="use teleport 35 with Bob")["Ann"].spent == 24


def test_awareness_2_and_control_3_sense_150_m():
    game = campaign({"awareness": 2, "control": 3, "powers": ["sense energy"]})
    assert "out to 150 m" in game.turn(Ann="use sense energy").news


@pytest.mark.parametrize(
    ("dice", "bonus", "parry_dice", "chance"),
    [(1, 2, 1, Fraction(5, 12)), (3, 2, 3, Fraction(3527, 7776)), (4, 3, 3, Fraction(2357, 2916))],
)
def test_the_chance_to_hit(dice, bonus, parry_dice, chance):
    game = arena({"fighting": dice, "dexterity": bonus}, {"fighting": parry_dice, "dexterity": 2})
    hits = sum(
        ways * other_ways
        for (attack, ways), (parry, other_ways) in product(totals(dice), totals(parry_dice))
        if "Ann" in strike(game, [*attack, *parry]).fighters["Bob"].hurt_by
    )
    assert Fraction(hits, 6 ** (dice + parry_dice)) == chance


@pytest.mark.parametrize(("strength", "mean"), [(3, Fraction(329, 72)), (2, Fraction(28, 9))])
def test_the_mean_damage_of_a_hit_between_equals(strength, mean):
    game = arena({"strength": strength}, {"strength": strength})
    damage = sum(
        ways * strike(game, [6, 1, *roll]).characters["Bob"].damage
        for roll, ways in totals(strength)
    )
    assert Fraction(damage, 6**strength) == mean


def test_3_stun_dice_against_guard_6_cancel_0_1_or_2_actions():
    game, cancelled = arena({"strength": 3}, {"strength": 3}), Counter()
    for roll, ways in totals(3):
        cancelled[strike(game, [6, 1, *roll], {"stun only": 1}).fighters["Bob"].stunned] += ways
    assert cancelled == {0: 20, 1: 140, 2: 56}


def after_a_hard_fight(ann, bob, ranged=False):
    """Each has taken half their HP from the other when the GM calls a truce."""
    game = exchange(ann, "wait", [], bob)
    fight = game.state.fights[0]
    fight.fighters["Ann"].hurt_by, fight.fighters["Bob"].hurt_by = {"Bob": 10}, {"Ann": 10}
    fight.melee_attacks, fight.ranged_attacks = (1, 2) if ranged else (2, 2)
    return game.turn("truce")


def test_fighting_3_against_5_earns_16_xp_and_the_opponent_6():
    game = after_a_hard_fight({"fighting": 3}, {"fighting": 5})
    spread = {"strength": 4, "dexterity": 3, "fighting": 3, "evasion": 3, "ranged": 3}
    assert game.xp("Ann") == spread
    assert sum(game.xp("Bob").values()) == 6


def test_evasion_2_against_ranged_5_earns_25_xp():
    game = after_a_hard_fight({"evasion": 2}, {"ranged": 5}, ranged=True)
    assert sum(game.xp("Ann").values()) == 25


def test_fighting_11_against_1_earns_nothing():
    assert after_a_hard_fight({"fighting": 11}, {"fighting": 1}).xp("Ann") == {}


@pytest.mark.parametrize(
    ("way", "bobs_level", "xp"),
    [("with Bob", 5, 24), ("class", 5, 12), ("with Bob", 4, 6), ("solo", 5, 3)],
)
def test_twelve_days_of_training(way, bobs_level, xp):
    game = arena({"body": 4}, {"body": bobs_level})
    game.play(Ann=f"yield\ntrain body {way}", Bob="wait\nteach Ann")
    assert game.xp("Ann")["body"] == xp


@pytest.mark.parametrize(
    ("trait", "start", "end", "xp"), [("strength", 3, 4, 60), ("social", 1, 5, 100)]
)
def test_the_price_of_advances(trait, start, end, xp):
    game = campaign({trait: start}).turn(f"award Ann {xp - 1} {trait}")
    assert game["Ann"].levels[trait] == end - 1
    assert game.turn(f"award Ann 1 {trait}")["Ann"].levels[trait] == end
    assert game.xp("Ann") == {}

"""What bots make, and how they answer a rival's card."""

from random import Random

import pytest

from pbp.api import Brief
from pbp_rules.arps import estimates
from pbp_rules.arps.creation import fitted
from pbp_rules.arps.data import BUILDS, CHARACTERISTICS, POINTS
from tests.arps.world import Game, arena, campaign

FIGHTER = {"strength": 3, "fighting": 5, "powers": ["strike"]}
BLASTER = {"mind": 4, "ranged": 5, "control": 5, "powers": ["blast", "blast deadly"]}
BOOSTER = FIGHTER | {"control": 3, "powers": ["boost strength", "boost speed", "deflection"]}


def bot(game, area="tactics"):
    brief = Brief([area], [], False, Random(0))
    return [one.order.text for one in game.rules.advise(game.state, "Ann", brief)]


@pytest.mark.parametrize("preset", [None, "balanced"])
@pytest.mark.parametrize("name", BUILDS)
def test_every_build_spends_all_its_points_and_slots(name, preset):
    options = Game({}, ["Ann", "Bob"], preset).rules.options
    draft = fitted(options, BUILDS[name]["levels"], BUILDS[name]["powers"])
    assert sum(draft.levels[trait] for trait in CHARACTERISTICS) == draft.skill_points == POINTS
    assert len(draft.powers) == draft.levels["control"]


def test_bots_that_draw_alike_make_different_characters():
    game = Game({}, ["Ann", "Bob", "Cy"])
    briefs = {seat: Brief(game.rules.areas, [], False, Random(0)) for seat in game.state.seats}
    assert len({game.rules.advise(game.state, *pair)[0].reason for pair in briefs.items()}) == 3


def test_the_estimates_are_near_the_exact_figures():
    assert estimates.chance_to_hit(4, 3, 3, 2) == pytest.approx(2357 / 2916, abs=0.01)
    assert estimates.damage(3, guard=6, hp=30) == pytest.approx(329 / 72, abs=0.05)


def test_a_bot_trades_attack_dice_only_where_that_pays():
    assert bot(arena(FIGHTER, {"strength": 4, "fighting": 1})) == ["attack trade 3"]
    assert bot(arena(FIGHTER, {"strength": 2, "fighting": 5})) == ["attack"]


def test_a_bot_keeps_a_ranged_weapon_in_use():
    game = campaign(FIGHTER).play(
        GM="weapon Ann 3 range 10\nnpc Ogre strength 4\nfight Ann vs Ogre"
    )
    assert bot(game) == ["attack"]


def test_a_blaster_fires_no_more_dice_than_it_needs():
    assert bot(arena(BLASTER))[0] == "blast 9"


def test_a_blaster_pays_for_deadly_only_against_much_deflection():
    shield = {"strength": 4, "control": 3, "powers": ["deflection"]}
    assert bot(arena(BLASTER, shield | {"mind": 3}))[0] == "blast max deadly"
    assert bot(arena(BLASTER, shield | {"mind": 1}))[0].startswith("blast max if ep at least")


def test_against_a_blaster_a_bot_spends_on_defence_first():
    assert bot(arena(BOOSTER, BLASTER)) == [
        "use boost speed max if exchange at most 3",
        "use boost strength max if distance at most 3 and exchange above 3",
        "attack",
        "deflect up to max",
    ]
    assert bot(arena(BOOSTER, FIGHTER))[0] == "use boost strength max if distance at most 3"


def test_a_bot_heals_the_worst_hurt_between_fights():
    game = campaign({"powers": ["healing"], "damage": 2}, {"damage": 9}).play()
    game.turn(Ann="\n".join(bot(game)))
    assert (game["Ann"].damage, game["Bob"].damage) == (2, 0)


def test_a_bot_trains_what_its_way_of_fighting_needs():
    assert bot(arena(FIGHTER), "training") == ["train strength class", "focus strength"]
    assert bot(arena(BOOSTER), "training")[0] == "train ep class"
    assert bot(arena(BLASTER | {"ranged": 4}), "training") == ["train ranged class", "focus ranged"]


def test_a_governor_keeps_the_focus_that_the_player_chose():
    game = arena(FIGHTER, seasons=2).play(Ann="focus evasion")
    assert bot(game, "training") == ["train strength class"]

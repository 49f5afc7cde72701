"""Suggested orders in the face of danger."""

from random import Random

import pytest

from pbp.api import Brief, Dice
from tests.four_islands.world import World


def suggested(world, seat):
    brief = Brief(world.rules.areas, [], True, Random(0))
    return [advice.order.text for advice in world.rules.advise(world.state, seat, brief)]


def follow(world, seat, **others):
    world.play(**{seat: "; ".join(suggested(world, seat))}, **others)
    assert world.skipped == ""
    return world


def test_a_landing_is_met_with_purchases_that_save_the_island():
    world = World("balanced", {"peace_rounds": 0}, Aster={"tech": 130, "buildings": {"boat": 10}})
    world.play(Aster="attack brine by boat")
    assert "would take the island" in world.alerts("Brine")
    assert follow(world, "Brine").Brine.islands == ["Brine"]


def test_a_rival_with_a_bridge_is_guarded_against():
    rival = {"tech": 130, "building": 0, "buildings": {"bridge": 1}}
    world = World("balanced", {"peace_rounds": 0}, Aster=rival, Brine={"building": 300})
    assert "Aster has a Bridge" in world.alerts("Brine")
    assert follow(world, "Brine", Aster="attack brine by bridge").Brine.islands == ["Brine"]


def test_an_ally_is_defended_in_the_round_of_the_landing():
    world = World(Brine={"ally": "Cinder"}).play(Aster="attack brine by swimming")
    assert "defend" not in suggested(world, "Cinder")
    assert suggested(world.wait(2), "Cinder")[0] == "defend"


@pytest.mark.parametrize("preset", [None, "balanced"])
def test_nobody_starves_whom_farms_could_feed(preset):
    random, fed = Random(1), 0
    for _ in range(40):
        sheet = {key: random.randint(0, 400) for key in ("building", "tech", "magic")}
        people = random.randint(50, 300)
        world = World(
            preset, Aster=sheet | {"people": people, "food": people - random.randint(6, 50)}
        )
        farms = {"Aster": world.orders("Aster", "build max farms; gather")}
        ledger = world.rules.resolve(world.state, farms, Dice(b"")).ledger
        if not any(entry.reason == "hunger" for entry in ledger):
            fed += 1
            assert follow(world, "Aster").booked("Aster", "hunger") == {}
    assert fed > 20

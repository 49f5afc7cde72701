"""Forecasts of battles and of births, against what the rounds then bring."""

import re
from random import Random

import pytest

from pbp.api import Dice
from pbp.kit.random_play import random_orders
from pbp_rules.four_islands.outlook import MOST_GIANTS
from tests.club import SEATS
from tests.four_islands.world import World, bridge


def scores(sentence):
    found = re.search(r": ([\d,]+) points for .*?, ([\d,]+) for ", sentence)
    return [int(score.replace(",", "")) for score in found.groups()] if found else None


def scored(event):
    return [side["score"] for side in event.data["sides"]]


@pytest.mark.parametrize("seed", range(25))
def test_a_forecast_is_what_happens_if_nobody_orders_more(seed):
    random = Random(seed)
    start = {
        seat: {key: random.choice([100, 700, 7000]) for key in ("people", "food", "building")}
        | {"buildings": {"boat": random.randint(1, 90), "bridge": 1, "big bad barracks": seed % 3}}
        for seat in SEATS
    }
    world = World(**start).play(Brine="breed; ally cinder", Cinder="ally brine; breed").wait(1)
    world.play(Dusk="attack aster by swimming")
    given = world.orders(
        "Aster", f"attack brine by {random.choice(['boat', 'bridge', 'swimming'])}"
    )
    given += random_orders(world.rules.grammar(world.state, "Aster"), random)
    told = world.rules.forecast_fights(world.state, "Aster", given)
    state, orders, fought = world.state, {"Aster": given}, []
    for _ in range(4):
        played = world.rules.resolve(state, orders, Dice(b""))
        fought += [scored(e) for e in played.events if e.kind == "battle" and "Aster" in e.seats]
        state, orders = played.state, {}
    assert fought
    assert sorted(filter(None, map(scores, told))) == sorted(fought)


def test_births_before_the_landing_turn_a_win_into_a_defeat():
    world = World(Aster={"tech": 200}, Brine={"people": 300, "building": 4000})
    world.set("Aster", people=300, building=4000)
    assert "would take the island: 250 points" in world.forecast("Aster", "attack brine by swim")[0]
    [told] = world.play(Brine="breed").forecast("Aster", "attack brine by swim")
    assert "would fail" in told and "295 births for Brine" in told and "leads on People" in told
    world.play(Aster="attack brine by swim").wait(3)
    assert world.results == ["repelled"] and scored(world.events("battle")[0]) == scores(told)


def test_the_defender_and_its_ally_are_told_what_help_would_do():
    world = World(Aster={"tech": 900, "magic": 900}, Brine={"ally": "Cinder"})
    world.set("Cinder", people=400).play(Aster="attack brine by swimming")
    [own], [allys] = world.forecast("Brine"), world.forecast("Cinder")
    assert own.startswith("Aster's attack on Brine by swimming, in round 4, would take the island")
    assert own in world.alerts("Brine") and world.forecast("Dusk") == []
    world.wait(2).play(Cinder="defend")
    helped = "the attack scores {} to {}.".format(*scored(world.events("battle")[0]))
    assert f"If Cinder helps defend, {helped}" in own
    assert f'If you order "defend" in that round, {helped}' in allys


def test_allies_who_land_together_are_forecast_together():
    world = World(Aster={"ally": "Dusk", **bridge()}, Dusk={"buildings": {"boat": 10}})
    [told] = world.play(Dusk="attack brine by boat").forecast("Aster", "attack brine by bridge")
    assert "for you and Dusk" in told
    assert scored(world.play(Aster="attack brine by bridge").events("battle")[0]) == scores(told)


def test_a_question_is_answered_for_each_means_at_hand():
    world = World(Aster={"buildings": {"boat": 2, "bridge": 1}})
    *told, assumed = world.forecast("Aster", against="brine")
    assert [re.search(r"by (\w+), in round (\d)", text).groups() for text in told] == [
        ("bridge", "1"),
        ("boat", "2"),
        ("swimming", "4"),
    ]
    assert "nobody orders more" in assumed
    assert world.forecast("Brine", against="Dusk")[0].startswith("Suppose that you build 10 Boats.")
    assert world.forecast("Aster", against="Aster") == world.forecast("Aster", against="tech") == []


def test_a_question_in_peacetime_says_so_and_an_order_gets_no_forecast():
    world = World("balanced")
    barred, by_boat, *_ = world.forecast("Aster", against="Brine")
    assert "The peace holds until round 11." in barred and scores(by_boat)
    assert world.forecast("Aster", "attack brine by swimming") == []


def test_an_attack_that_would_never_be_fought_is_said_to_be_so():
    world = World(options={"round_limit": 2})
    assert world.forecast("Aster", "attack brine by swimming") == [
        "The game would end in round 2, before Aster lands on Brine in round 4."
    ]
    world = World(Dusk={"buildings": {"boat": 10}}).play(Dusk="attack brine by boat")
    assert world.forecast("Aster", "attack brine by swimming") == [
        "Your attack on Brine would be called off, because the island has changed hands."
    ]


def test_too_many_idols_get_no_forecast_but_still_a_warning():
    world = World(Aster={"buildings": {"idol": MOST_GIANTS + 1}})
    world.play(Aster="attack brine by swimming")
    assert "too many Idols" in world.forecast("Brine")[0]
    assert "Aster lands on Brine in round 4" in world.alerts("Brine")


def test_a_bridge_is_warned_of_only_if_it_would_win():
    world = World(Aster=bridge(tech=500), Cinder={"shamans": 9})
    assert "Aster has a Bridge, and could take Brine this round" in world.alerts("Brine")
    assert "Bridge" not in world.alerts("Cinder")


@pytest.mark.parametrize(
    ("options", "start", "orders", "told"),
    [
        ({}, {}, "breed", "Your People double to 200 in round 5."),
        ({"housing": False}, {"building": 0}, "breed", "Your People double to 200"),
        ({}, {"building": 20}, "breed", "47 are lost for lack of Building"),
        ({}, {"food": 150}, "breed", "after 40 starve"),
        ({}, {"tech": 0}, "breed; attack brine by swimming", "52 fall in a failed attack"),
        ({"round_limit": 4}, {}, "breed", "the game would be over by then"),
        ({}, {"buildings": {"big bad barracks": 1}, "building": 900}, "breed", "have 450 People"),
    ],
)
def test_people_are_said_to_double_only_if_they_do(options, start, orders, told):
    world = World(options=options, Aster=start)
    trial = world.rules.preview(world.state, "Aster", world.orders("Aster", orders))
    [note] = [event.text for event in trial.events if event.kind == "note" and event.line == 0]
    world.play(Aster=orders).wait(3 if "round_limit" in options else 4)
    assert told in note
    assert ("double" in note) == (world.Aster.people == 200)
    assert world.state.outcome or f" {world.Aster.people} " in note


def test_no_births_are_promised_to_a_tribe_that_would_fall():
    world = World(Dusk={"buildings": {"boat": 10}}).play(Dusk="attack aster by boat")
    trial = world.rules.preview(world.state, "Aster", world.orders("Aster", "breed"))
    [note] = [event.text for event in trial.events if event.kind == "note"]
    assert "you would lose an island first" in note


def test_allies_who_come_the_same_way_have_it_said_once():
    world = World().play(Brine="ally cinder", Cinder="ally brine").wait(2)
    world.play(Brine="attack dusk by swimming", Cinder="attack dusk by swimming")
    [told] = world.rules.forecast_fights(world.state, "Dusk", [])
    assert "Brine and Cinder's attack on Dusk by swimming, in round" in told

"""Options that change while a game is under way."""

from random import Random

import pytest

from pbp import rulesets
from pbp.api import Brief, Dice, Round, RulesError
from pbp_rules.four_islands import FourIslands
from pbp_rules.four_islands.options import Options
from tests.club import SEATS
from tests.four_islands.world import World

TAKEN = [
    ("boat_income 7", "Each Boat yields 7 Building"),
    ("build_limit 0", "any number of buildings"),
    ("build_limit 1", "You may buy 1 building a round"),
    ("peace_rounds 0", "Attacks may be launched in any round"),
    ("peace_rounds 14", "before round 15"),
    ("price_floor 0", "No building has a least price"),
    ("gather_yield 0", "Gathering finds no Food"),
    ("hunger_gap 0", "Hunger kills 0"),
    ("housing off", "need no Building"),
    ("housing on", "needs 1 Building"),
    ("wipes off", "No building empties"),
    ("wipes on", "Some buildings empty"),
    ("victory 90000 tech", "with 90,000 Tech"),
    ("victory conquest", "No amount of a resource"),
    ("round_limit 40", "ends after round 40"),
    ("round_limit 0", "no last round"),
    ("buildings.farm.yields.food 30", "+30 Food"),
    ("buildings.farm.upkeep.magic 1", "upkeep is 1 Magic"),
    ("buildings.statue.title Monolith", "One Monolith costs"),
    (
        "buildings.Fish Trap = { cost = { building = 15 }, yields = { food = 12 } }",
        "Fish Trap costs",
    ),
]


def test_each_option_can_change_and_is_told_as_the_rule_that_it_makes(club):
    seats = {"Aster": "aster@example.org"} | dict.fromkeys(SEATS[1:], "bot")
    safe_from_the_bots = {"Aster": {"shamans": 1000}}
    club.new(seats=seats, moderator="mod", preset="balanced", start=safe_from_the_bots)
    for number, (text, rule) in enumerate(TAKEN):
        club.reply("mod", f"!set {text}")
        assert rule.lstrip("+") in club.last("Aster").words.partition(" on. ")[2], text
        if number % 3 == 0:
            club.play()
    club.play()
    club.play(Aster="build 1 fish trap")
    assert club.loaded().state.tribes["Aster"].owns("fish trap") == 1
    assert club.verify().faults == []


def test_an_option_that_would_do_nothing_is_refused(club):
    club.new(moderator="mod", options={"boat_income": 0, "round_limit": 3})
    club.play()
    for text, why in [
        ("sheet.food 500", "have their starting sheets"),
        ("round_limit 2", "give 3 or more, or 0"),
        ("peace_rounds 2", "that peace is over by then"),
        ("buildings.boat.yields.building 5", "boat_income decides"),
    ]:
        assert why in club.reply("mod", f"!set {text}")[0].words
    club.play()
    assert "round 3 is the last" in club.reply("mod", "!set round_limit 9")[0].words


def test_a_building_cannot_be_removed():
    world, options = World(), Options()
    del options.buildings["farm"]
    with pytest.raises(RulesError, match="Farm cannot be removed"):
        FourIslands(options).check_new_options(world.state, world.rules.options)


def test_a_decided_game_takes_no_option():
    world = World(options={"victory": "1 tech"}).play()
    with pytest.raises(RulesError, match="decided"):
        rulesets.configure("four-islands").check_new_options(world.state, world.rules.options)


def test_an_expedition_under_way_lands_in_a_new_peace():
    world = World().play(Aster="attack brine by swimming")
    world.rules = rulesets.configure("four-islands", None, {"peace_rounds": 9})
    assert world.wait(3).results


def test_bots_play_on_from_one_preset_into_the_other():
    state, random = World().state, Random(1)
    while not state.outcome and state.round < 20:
        rules = rulesets.configure("four-islands", "balanced" if state.round % 3 else None)
        brief = Brief(rules.areas, [], False, random)
        orders = {s: [one.order for one in rules.advise(state, s, brief)] for s in state.due}
        state = rules.resolve(state, orders, Dice(b"")).state
        assert state.clone() == state


def test_a_round_that_was_made_by_hand_is_played_under_the_games_options():
    world = World(options={"gather_yield": 9})
    round = Round(world.state, {"Aster": world.orders("Aster", "gather")}, Dice(b""))
    world.rules.play(round)
    assert [entry.amount for entry in round.ledger if entry.reason == "gather"] == [9]

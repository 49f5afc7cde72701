"""Options that change while a game is under way."""

from random import Random

import pytest

from pbp import rulesets
from pbp.api import Brief, Dice, Round, RulesError
from pbp_rules.lerth.data import BUILDINGS, MAP, UNITS
from tests.lerth.world import Game, army


def under(game, options):
    """Has the game go on under other options."""
    rules = rulesets.configure("lerth", None, options)
    rules.check_new_options(game.state, game.rules.options)
    game.rules = rules
    return game


def play_with_bots(game, rounds):
    for _ in range(rounds):
        rules, state = game.rules, game.state
        brief = Brief(rules.areas, [], False, Random(state.round))
        orders = {s: [one.order for one in rules.advise(state, s, brief)] for s in state.due}
        sheets, result = rules.sheets(state), rules.resolve(state, orders, Dice(b"1", orders))
        for entry in result.ledger:
            sheets[entry.seat][entry.key] += entry.amount
        game.state = result.state
        assert sheets == rules.sheets(game.state.clone())
    return game


TAKEN = [
    ("buildings_per_sector 1", "at most 1 building"),
    ("city_cost 0", "A city costs 0 gold"),
    ("wizards_per_capital 1", "1 wizard for each capital"),
    ("battle_passes 1", "one pass"),
    ("heal_anywhere no", "cannot heal"),
    ("revive_percent 100", "100%"),
    ("victory_capitals 3", "Hold 3"),
    ("round_limit 0", "no last round"),
    ("units.knight.hp 2", "and 2 HP"),
    ("units.knight.people 500", "500 idle people"),
    ("buildings.farm.workers 100", "employs 100"),
    ("research.mining.output.mine 9", "+9 gold from each mine"),
    ("races.human.growth 0", "grows by 0%"),
    ("units = { archer = { gold = 5 } }", "has set units"),
]


def test_options_change_by_mail_and_the_game_verifies(club):
    start = {"Hal": army("2 knight", buildings=["farm"])}
    club.new(rules="lerth", seats=["Hal"], moderator="mod", start=start)
    for text, rule in TAKEN:
        club.reply("mod", f"!set {text}")
        assert rule in club.last("Hal").words, text
    club.play()
    club.play()
    sheet = club.show()["sheets"]["Hal"]
    assert (sheet["military"], sheet["civilians"], sheet["idle"]) == (1000, 33_000, 32_900)
    assert [unit.hp for unit in club.loaded().state.nations["Hal"].units] == [2, 2]
    assert club.verify().faults == []


def test_an_option_that_would_do_nothing_is_refused(club):
    club.new(rules="lerth", seats=["Hal"], moderator="mod", options={"round_limit": 2})
    for text, why in [
        ("start_gold 99", "have had their starting gold"),
        ("nations.Hal.race orc", "race and start are fixed"),
        ("nations.Hal.civilians 5", "race and start are fixed"),
        ("round_limit 1", "give 2 or more, or 0"),
    ]:
        assert why in club.reply("mod", f"!set {text}")[0].words
    club.play()
    assert "round 2 is the last" in club.reply("mod", "!set round_limit 9")[0].words


def test_the_map_cannot_change():
    with pytest.raises(RulesError, match="the map is fixed"):
        under(Game(), {"map": MAP.replace("Ha:p ", "Ha:m ")})


def test_units_lose_the_hp_that_their_kind_no_longer_has_before_they_fight():
    fields = {"Hal": army("3 knight I-12"), "Hillva": army("3 soldier J-12")}
    options = {"units": {"knight": {"hp": 1}}}
    game, as_if = under(Game(**fields), options), Game(options=options, **fields)
    orders = game.read("Hal", "move I-12 J-12")
    forecasts = [one.rules.forecast_fights(one.state, "Hal", orders) for one in (game, as_if)]
    assert forecasts[0] == forecasts[1] and game.hp("Hal") == [4, 4, 4]
    assert game.play().hp("Hal") == [1, 1, 1]


def test_units_can_heal_up_to_a_higher_hp():
    game = under(Game(Hal=army("knight")), {"units": {"knight": {"hp": 6}}})
    assert game.play().hp("Hal") == [4] and game.play(Hal="heal all").hp("Hal") == [6]


def test_a_unit_whose_upkeep_is_ended_is_no_longer_short():
    game = Game(Hal=army("knight", food=0)).play()
    under(game, {"units": {"knight": {"upkeep": ""}}}).play()
    assert not game["Hal"].units[0].unsupplied and not game.events("warning")


@pytest.fixture(scope="module")
def in_mid_war():
    return play_with_bots(Game(), 14).state


def every(kinds, **fields):
    return dict.fromkeys(kinds, fields)


@pytest.mark.parametrize(
    "options",
    [
        {"buildings_per_sector": 1, "wizards_per_capital": 1, "heal_anywhere": False},
        {"city_cost": 0, "battle_passes": 1, "revive_percent": 100, "round_limit": 0},
        {"units": every(UNITS, hp=1, attack=0, defence=0, people=1, upkeep="")},
        {"units": every(UNITS, hp=9, attack=10, people=5000, gold=999, upkeep="lumber")},
        {"buildings": every(BUILDINGS, workers=90_000, output=0)},
        {"buildings": every(BUILDINGS, workers=1, gold=1)},
        {"races": {"elf": {"growth": 0, "research_price": 0}, "dwarf": {"mine_factor": 0}}},
    ],
)
def test_bots_play_on_and_the_ledger_adds_up_under_new_options(in_mid_war, options):
    game = Game()
    game.state = in_mid_war
    under(game, options)
    for seat in game.state.due:
        game.rules.alerts(game.state, seat)
        game.rules.advise(game.state, seat, Brief(game.rules.areas, [], True, Random(0)))
    assert game.rules.help_topics(game.state, "Hal")
    assert game.rules.forecast_fights(game.state, "Hal", [], "Hillva")
    play_with_bots(game, 3)


def test_a_round_that_was_made_by_hand_is_played_under_the_games_options():
    game = Game(options={"round_limit": 1})
    game.rules.play(Round(game.state, {}, Dice(b"")))
    assert game.state.outcome

"""Forecasts, against what the rules really do."""

import re
from statistics import mean

import pytest

from pbp.api import Dice
from pbp_rules.lerth import odds
from pbp_rules.lerth.data import NATIONS
from tests.lerth.world import Game, army


def forecast(game, orders="pass", against=None, seat="Hal"):
    given = game.read(seat, orders)
    return " ".join(game.rules.forecast_fights(game.state, seat, given, against))


def fought_out(game, orders, secret):
    """Hal's units after the real rounds that its orders and their battle take."""
    state, given = game.state, {"Hal": game.read("Hal", orders)}
    while True:
        result = game.rules.resolve(state, given, Dice(f"{secret} {state.round}".encode()))
        state, given = result.state, {}
        if not state.at_odds(state.forces().get("J-12", ())):
            return len(state.nations["Hal"].units)


@pytest.mark.parametrize(
    ("own", "others", "options"),
    [
        (["6 knight I-12"], {"Hillva": army("4 knight J-12")}, {}),
        (["5 soldier I-12", "2 wizard I-12"], {"Hork": army("5 soldier J-12")}, {}),
        (["4 knight I-12"], {"Hork": army("3 soldier J-12")}, {"revive_percent": 60}),
        (["5 archer I-12"], {"Rorg": army("2 soldier J-12")}, {"battle_passes": 2}),
        (["4 knight I-12"], {"Rorg": army("3 knight J-12"), "Lara": army("3 knight J-12")}, {}),
    ],
)
def test_the_odds_and_losses_are_those_of_real_battles(own, others, options):
    game = Game(options=options, Hal=army(*own), **others)
    text, size = forecast(game, "move army to J-12"), len(game["Hal"].units)
    left = [fought_out(game, "move army to J-12", secret) for secret in range(120)]
    percent = int(re.search(r"chance to win is \w+ (\d+)%", text)[1])
    low, high = re.search(r"losses: (\d+)(?: to (\d+))? of yours", text).groups()
    assert abs(percent - 100 * mean(map(bool, left))) <= 12
    assert mean(int(low) <= size - units <= int(high or low) for units in left) >= 0.6


def test_without_a_fight_there_is_no_forecast():
    assert not forecast(Game(Hal=army("3 knight")), "build 2 mine capital; move army to H-12")


def test_a_fight_further_along_a_route_says_when_it_comes():
    game = Game(Hal=army("6 knight G-12"), Hillva=army("soldier J-12", "20 knight K-12"))
    text = forecast(game, "move army to J-12 K-12")
    assert "In 2 rounds, you fight Hillva (1 soldier) in J-12 with 6 knights" in text
    assert re.search(r"In 3 rounds, .* in K-12 .*under 5%", text)
    game.play(Hal="move army to J-12 K-12")
    assert "Next round, you fight Hillva (1 soldier)" in forecast(game)
    assert not forecast(game, "halt army")
    assert game.wait(2).events("battle")[0].data["sector"] == "J-12"


def test_an_army_that_will_be_beaten_fights_nothing_further_on():
    game = Game(Hal=army("soldier I-12"), Hillva=army("9 knight J-12", "soldier K-12"))
    assert "K-12" not in forecast(game, "move army to J-12 K-12")


def test_recruits_set_out_a_round_later_and_a_landing_waits_for_its_ship():
    game = Game(Hal=army(gold=500), Hillva=army("soldier H-12"))
    assert "Next round, you fight" in forecast(game, "recruit 3 knight; move capital to H-12")
    game = Game(Hal=army("knight F-12", "transport E-12"), Lara=army("soldier D-14"))
    orders = "board army fleet; move fleet to E-14; land army D-14"
    assert "In 3 rounds, you fight Lara" in forecast(game, orders)
    assert game.play(Hal=orders).wait(3).events("battle")


def test_an_empty_sector_is_taken_without_a_fight_and_a_city_may_recruit():
    text = forecast(Game(Hal=army("knight J-11")), "move army to K-11")
    assert "without a fight" in text and "recruited in K-11" in text and "%" not in text


def test_an_alliance_that_is_accepted_prevents_the_fight_and_leaves_the_view_alone():
    game = Game(Hal=army("knight I-12"), Hillva=army("knight J-12")).play(Hillva="ally hal")
    before = game.state.model_dump()
    assert "you fight Hillva" in forecast(game, "move army to J-12")
    assert not forecast(game, "ally hillva; move army to J-12")
    assert game.state.model_dump() == before


def test_an_enemy_at_the_gates_meets_this_rounds_recruits():
    game = Game(Hal=army(gold=300), Hillva=army("2 soldier H-12"))
    assert "nobody there to defend it" in forecast(game)
    assert re.search("against your 9 knights.*over 95%", forecast(game, "recruit 9 knight"))


def test_an_enemy_on_a_standing_route_is_foreseen():
    game = Game(Hal=army("2 knight"), Hillva=army("9 knight K-12")).play(Hillva="move army to G-12")
    assert "Hillva is on a route to enter G-12 in 2 rounds with 9 knights" in forecast(game)


def test_ships_that_cannot_attack_lose_nothing():
    game = Game(Hal=army("transport E-12"), Lara=army("transport E-13"))
    assert "nothing is lost" in forecast(game, "move fleet to E-13")


@pytest.mark.parametrize(
    ("against", "told"),
    [
        ("Hillva", "the capital K-11 you would meet Hillva (1 soldier)"),
        ("Hillva", "whole army there, you would meet 1 soldier and 9 knights"),
        ("L-12", "All could be there in 5 moves. Your chance to win is under 5%"),
        ("Hork Empire", "without crossing the sea"),
        ("Jorg", "is your ally"),
        ("H-12", "friendly land"),
        ("E-12", "You have no ships"),
    ],
)
def test_against_a_nation_or_a_sector(against, told):
    game = Game(Hal=army("3 knight", allies=["Jorg"]), Hillva=army("soldier", "9 knight L-12"))
    assert told in forecast(game, against=against)


@pytest.mark.parametrize("against", ["Hal", "army", "U1", "no such name"])
def test_against_what_cannot_be_fought(against):
    assert not forecast(Game(Hal=army("3 knight")), against=against)


@pytest.mark.parametrize("hp", [4, 10**9])
def test_the_largest_battle_takes_bounded_work(monkeypatch, hp):
    exchanges, real = [], odds.exchange
    monkeypatch.setattr(odds, "exchange", lambda *given: exchanges.append(0) or real(*given))
    crowd = {name: army("500 wizard J-12") for name in NATIONS}
    text = forecast(Game(options={"units": {"wizard": {"hp": hp}}}, **crowd))
    assert "J-12" in text and "%" not in text
    assert 0 < len(exchanges) < 130_000

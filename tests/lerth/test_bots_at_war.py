"""How bots attack and defend, a small position at a time."""

import pytest

from tests.lerth.world import Game, army

NO_RECRUITS = {"gold": 0}


def texts(game, seat, **brief):
    return [order.text for order in game.advice(seat, **brief)]


def test_a_bot_masses_its_army_and_takes_a_weaker_neighbours_capital():
    hal = army("5 knight G-12", "5 knight I-13", "4 knight F-11")
    game = Game("tournament", Hal=hal, Rorg=army("6 knight", **NO_RECRUITS))
    game.let_bot_play("Hal", 12)
    assert len(game.state.capitals_of("Hal")) >= 2


@pytest.mark.parametrize(("gold", "storms"), [(0, True), (400, False)])
def test_a_bot_counts_the_recruits_that_a_capital_could_raise(gold, storms):
    game = Game(Hal=army("8 knight G-16", **NO_RECRUITS), Rorg=army("3 knight", gold=gold))
    assert any(text.endswith("to g-17") for text in texts(game, "Hal")) == storms


def test_a_bot_recruits_in_a_capital_that_is_about_to_be_attacked_and_holds_it():
    game = Game(Hal={"gold": 300}, Hillva=army("6 knight H-12"))
    game.let_bot_play("Hal", Hillva="move army to G-12")
    assert game.state.owners["G-12"] == "Hal" and game.events("battle")


def test_a_bot_brings_its_army_home_against_a_route_to_its_capital():
    game = Game(Hal=army("8 knight G-14", **NO_RECRUITS), Hillva=army("8 knight K-12"))
    game.play(Hillva="move army to G-12").let_bot_play("Hal", 4)
    assert game.state.owners["G-12"] == "Hal" and not game["Hillva"].units


def test_at_its_limit_a_bot_disbands_troops_that_cannot_come_home_in_time():
    start = {"Hal": army("16 wizard L-15", gold=2000), "Loral": army("5 wizard G-10")}
    game = Game("tournament", **start).let_bot_play("Hal", 2, Loral="move army to G-12")
    assert game.state.owners["G-12"] == "Hal" and game.events("battle")


def test_a_bot_leaves_a_battle_that_it_is_losing():
    game = Game(Hal=army("2 knight I-13", **NO_RECRUITS), Hillva=army("12 knight I-13"))
    assert len(game.let_bot_play("Hal")["Hal"].units) == 2


def test_a_bot_drives_out_a_raider_with_a_detachment():
    game = Game(Hal=army("12 knight H-13"), Hillva=army("soldier I-13"))
    assert not game.let_bot_play("Hal")["Hillva"].units
    assert game.places("Hal").count("I-13") <= 2


def test_a_bot_founds_a_city_where_it_has_landed():
    game = Game(Rats=army("8 wizard M-14", sectors=["O-14", "M-14"], gold=200))
    assert "found m-14" in texts(game, "Rats")


def test_a_bot_lands_its_troops_before_the_lumber_runs_out():
    game = Game(Rats=army("6 knight O-14", "6 transport N-14", lumber=12, **NO_RECRUITS))
    game.play(Rats="board army fleet").let_bot_play("Rats", 3)
    assert sum(unit.kind == "knight" and not unit.aboard for unit in game["Rats"].units) == 6


def test_a_bot_keeps_to_the_limits_with_500_units_on_the_smallest_map():
    rows = ["A B C D E", "1 Hi:m* Mo:m* Ra:p* No:f* ~", "2 Lo:f* An:f* Li:p* Ha:p* --:pf"]
    options = {"map": "\n".join([*rows, "3 Jo:p* Ro:p* La:p* Ho:p* ~"])}
    game = Game(None, options, Hal=army("500 wizard", gold=10**6)).let_bot_play("Hal", 2)
    assert len(game.state.capitals_of("Hal")) > 1

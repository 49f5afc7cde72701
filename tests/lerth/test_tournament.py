"""The house rules of the preset `tournament`, and what players are told of them."""

import pytest

from pbp import rulesets
from tests.lerth.world import Game, Loaded, army

RICH = {"gold": 5000, "lumber": 50}


def test_land_limits_the_troops_but_not_the_ships():
    game = Game("tournament", Rats=RICH).play(Rats="recruit 20 wizard; recruit 3 transport N-14")
    assert len(game["Rats"].units) == 14 + 3
    assert "Only 14 of 20. This game allows 1 land unit for each sector" in game.skipped


def test_losing_land_removes_no_troops():
    game = Game("tournament", Hal=army("16 wizard", gold=500), Rorg=army("wizard G-15"))
    game.play(Rorg="move army to G-14").play(Hal="recruit 1 wizard")
    assert len(game["Hal"].units) == 16 and "1 land unit for each sector" in game.skipped


def test_disbanding_makes_room_from_the_next_round():
    game = Game("tournament", Hal=army("16 wizard", gold=500))
    game.play(Hal="disband U1 U2; recruit 2 wizard")
    assert "Those that you disband make room from next round." in game.skipped
    assert len(game.play(Hal="recruit max wizard")["Hal"].units) == 16


def test_a_nations_own_capital_takes_all_the_land_with_it():
    rorg = army("3 knight I-17", cities=["H-18"], buildings=["2 mine F-15"])
    game = Game("tournament", Hal=army("knight G-16"), Rorg=rorg).play(Hal="move army to G-17")
    assert "Rorg" not in game.state.living() and not game["Rorg"].units
    assert len(game.state.sectors_of("Hal")) == 32 and game["Hal"].owns("mine") == 2
    assert game.state.cities_of("Hal") == ["G-12", "G-17", "H-18"]
    news = " ".join(event.text for event in game.last.events if "Jorg" in event.seats)
    assert "Hal annexes all that was left to Rorg: 15 sectors." in news and "neutral" not in news


def test_conquered_capitals_go_with_the_conquerors_own_and_can_win_the_game():
    start = {"Hal": army("knight G-16", sectors=["B-4"]), "Rorg": {"sectors": ["B-9"]}}
    game = Game("tournament", **start).play(Hal="move army to G-17")
    assert game.state.outcome.winners == ["Hal"]


def test_the_loss_of_a_conquered_capital_is_only_that():
    game = Game("tournament", Hal=army("knight L-15"), Rorg={"sectors": ["L-16"]})
    assert game.play(Hal="move army to L-16").state.capitals_of("Rorg") == ["G-17"]


@pytest.mark.parametrize(("first", "second"), [("Hal", "Rorg"), ("Rorg", "Hal")])
def test_of_two_who_take_each_others_capitals_the_first_in_precedence_annexes(first, second):
    game = Game("tournament", Hal=army("knight G-16"), Rorg=army("knight G-13"))
    game.play(Loaded(first=[first]), Hal="move army to G-17", Rorg="move army to G-12")
    assert len(game.state.sectors_of(first)) == 32 and second not in game.state.living()
    assert game.events("precedence")


@pytest.mark.parametrize("first", ["Lill Empire", "Rorg"])
def test_one_who_falls_while_conquering_passes_the_conquest_on(first):
    game = Game("tournament", Hal=army("knight G-16"), Rorg=army("knight L-15"))
    game.play(Loaded(first=[first]), Hal="move army to G-17", Rorg="move army to L-16")
    assert len(game.state.sectors_of("Hal")) == 48


def test_without_annexation_a_nation_plays_on_from_another_city():
    game = Game(Hal=army("knight G-16"), Rorg={"cities": ["H-18"]}).play(Hal="move army to G-17")
    assert game.state.cities_of("Rorg") == ["H-18"]


def test_the_house_rules_and_the_help_tell_the_presets_rules():
    game = Game("tournament", Hal=army("10 wizard", gold=5000))
    told = " ".join(rulesets.house_rules(game.rules))
    assert "Hold 4 of the twelve capitals" in told and "1 land unit for each sector" in told
    assert "loses its own capital is out" in told and not game.rules.remarks()
    topics = {topic.name: topic for topic in game.rules.help_topics(game.state, "Hal")}
    assert "own capital" in topics["elimination"].text
    assert "another city" not in topics["capital"].text
    assert "1 land unit for each sector" in topics["units"].text and topics["knight"].most == 6

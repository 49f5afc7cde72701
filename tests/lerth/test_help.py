"""Topics, house rules and suggested orders."""

from random import Random

import pytest

from pbp import rulesets
from pbp.api import Brief
from pbp_rules.lerth.data import BUILDINGS, TOPICS, UNITS
from tests.lerth.world import Game, army

RICH = {"gold": 10**6, "civilians": 10**7, "lumber": 10**4, "food": 10**4}


def topics(game, seat="Hal"):
    return {topic.name: topic for topic in game.rules.help_topics(game.state, seat)}


def spent(game, order):
    """What one order takes from the sheet, by the rules' own preview."""
    trial = game.rules.preview(game.state, "Hal", game.read("Hal", order))
    keys = ("gold", "food", "lumber", "idle")
    return {e.key: -e.amount for e in trial.ledger if e.line == 0 and e.key in keys}


def test_every_price_is_what_the_order_costs():
    options = {"city_cost": 70, "units": {"knight": {"gold": 25}}}
    game = Game(options=options, Hal=RICH | {"cities": ["F-12"], "plague": True})
    orders = {"city": "found H-12", "treatment": "treat"}
    orders |= {kind: f"build 1 {kind} anywhere" for kind in BUILDINGS}
    orders |= {kind: f"recruit 1 {kind} F-12" for kind in UNITS}
    orders |= {topic: f"research {topic}" for topic in TOPICS}
    prices = {name: dict(topic.price) for name, topic in topics(game).items() if topic.price}
    assert prices == {name: spent(game, order) for name, order in orders.items()}


def test_most_is_what_the_rules_allow():
    start = RICH | {"units": ["wizard"], "buildings": ["mine"], "research": ["bows"]}
    game = Game("balanced", Hal=start, Hillva=army("soldier H-10"))
    most = {name: topic.most for name, topic in topics(game).items()}
    cities = "; ".join(f"found {sector}" for sector in game.state.sectors_of("Hal"))
    game.play(Hal=f"build 99 farm anywhere; recruit 9 wizard; recruit 1 galleon; {cities}")
    assert game["Hal"].owns("farm") == most["farm"] == 29
    assert len(game["Hal"].units) - 1 == most["wizard"] == 1
    assert len(game.state.cities_of("Hal")) - 1 == most["city"] == 14
    assert most["galleon"] == most["bows"] == most["treatment"] == 0


def test_no_two_topics_go_by_the_same_word():
    words = [word.lower() for t in topics(Game(), None).values() for word in (t.name, *t.aliases)]
    assert len(words) == len(set(words))


@pytest.mark.parametrize(
    "questions",
    [
        {
            "How do I win?": "Hold 7 of the twelve capitals",
            "How much is a mine?": "A sector holds at most 2 buildings",
            "what is armour?": "costs 36 gold",
            "what happens if I run out of food?": "loses 1 HP",
            "how do I cross the sea?": "board army fleet",
            "what does idle mean?": "do not work",
        },
        {
            "what are dwarves good at?": "mines yield 2 times",
            "what do forests do?": "+1 for the elf race",
            "how far is Hillva?": "5 moves by land",
            "tell me about Hork": "over the sea",
            "what's at o6?": "Hork Empire has 1 soldier there",
            "what are the black squares on the map?": "A square is a force",
            "would I beat Hillva?": "You have no troops",
        },
    ],
)
def test_a_newcomers_questions_by_mail(club, questions):
    club.new("war", "lerth", ["Hal"], preset="balanced")
    for question, answer in questions.items():
        assert answer in club.reply("Hal", question)[0].text
    assert not club.orders("Hal", "war")


def changed(value):
    """Options in which every number, flag and race differs."""
    if isinstance(value, dict):
        return {key: changed(one) for key, one in value.items()}
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    return value + "\n# Another map." if "~" in value else {"elf": "orc"}.get(value, value)


def test_every_option_is_told_as_a_rule():
    rules = rulesets.configure("lerth", None, changed(Game().rules.options.model_dump()))
    options = rulesets.changed_options(rules)
    assert {name.split(".")[0] for name in options} == set(rules.options_type.model_fields)
    assert all(rules.tell_house_rule(name).endswith(".") for name in options)
    assert "A knight costs 31 gold" in rules.tell_house_rule("units.knight.gold")
    assert not any("_" in rule or "rulebook" in rule for rule in rulesets.house_rules(rules))


def suggested(game):
    brief = Brief(game.rules.areas, [], True, Random(0))
    return [one.order.text for one in game.rules.advise(game.state, "Hal", brief)]


def test_with_an_enemy_at_the_gates_recruits_come_first_even_without_food():
    game = Game(Hillva=army("2 soldier H-12"))
    orders = suggested(game)
    assert orders[0].startswith("recruit") and orders[0].endswith("g-12")
    assert not game.play(Hal="; ".join(orders), Hillva="move army to G-12").skipped
    assert game.state.owners["G-12"] == "Hal"


def test_with_hungry_troops_farms_come_first():
    game = Game(Hal=army("4 soldier", food=0, gold=20)).play()
    assert suggested(game)[0] == "build 2 farm g-12"
    assert game.rules.alerts(game.state, "Hal") == [
        "You are still 4 food short. 2 more farms would cover the upkeep from next round."
    ]


def test_an_enemy_on_a_route_to_the_capital_brings_the_army_home():
    game = Game(Hal=army("5 knight I-13"), Hillva=army("5 knight L-11"))
    assert not any(order.startswith("defend") for order in suggested(game))
    game.play(Hillva="move army to G-12")
    assert any(order.startswith("defend") for order in suggested(game)[:6])
    assert "on the way to G-12, due in 4 rounds" in game.rules.alerts(game.state, "Hal")[0]


def test_nothing_is_built_where_the_enemy_is_about_to_take_it():
    game = Game("balanced", Hal={"gold": 900}, Loral=army("9 archer G-9"))
    assert not any(order.endswith("g-10") for order in suggested(game))

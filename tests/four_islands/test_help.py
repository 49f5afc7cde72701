"""Topics, house rules and chart figures."""

import re
from random import Random

import pytest

from pbp import rulesets
from pbp.judge.help.prices import _count
from pbp_rules.four_islands.data import BOOSTERS, ITEMS
from tests.four_islands.world import World

HOUSE = {
    "boat_income": 7,
    "build_limit": 1,
    "peace_rounds": 2,
    "price_floor": 900,
    "gather_yield": 0,
    "hunger_gap": 33,
    "housing": False,
    "wipes": False,
    "round_limit": 30,
    "victory": "5000 tech",
    "sheet": {"food": 300, "magic": 0},
    "buildings": {
        "farm": {"yields": {"food": 25}},
        "Fish Trap": {"cost": {"building": 15}, "yields": {"food": 12}, "aliases": ["weir"]},
    },
}
ANSWERS = {
    "How do I win?": "hold all four islands",
    "how much is a boat": "One Boat costs 10 Building",
    "what does the +1 mean?": "counts your Shamans",
    "how do I get more food?": "cheapest sources are: Farm",
    "what's the difference between tech and magic?": "Your affinity is",
    "what happens if I run out of food?": "Hunger strikes",
    "what happens if I lose?": "loses half its People",
    "how long does swimming take?": "three rounds later",
    "how do I defend my island?": "needs no order",
    "what does empties magic mean?": "drops to 0 once",
    "what is Famine?": "+150 Food",
    "what does a weaponhouse cost?": "For you that is 150 Tech",
    "how do I change my orders?": "Until the round closes",
    "would I beat Brine?": "would be a draw: 200 points for you, 200 for Brine",
    "!help we can't lose": "acts by itself",
}


def test_a_newcomers_questions_are_answered_by_mail(game):
    for question, answer in ANSWERS.items():
        assert answer in game.reply("Aster", question)[0].text, question
    assert game.orders("Aster") == []


@pytest.mark.parametrize("seed", range(6))
def test_prices_and_limits_are_what_the_rules_allow(seed):
    random = Random(seed)
    sheet = {key: random.choice([0, 900, 20_000]) for key in ("food", "building", "tech", "magic")}
    sheet |= {"people": random.choice([0, 100, 1000, 4321]), "shamans": random.randint(1, 3)}
    sheet |= {"affinity": random.choice(["tech", "magic"])}
    preset = random.choice([None, "balanced"])
    world = World(preset, Aster=sheet)
    things = [topic for topic in world.rules.help_topics(world.state, "Aster") if topic.price]
    assert len(things) == len(world.rules.options.buildings)
    for thing in things:
        name = thing.aliases[0]
        trial = world.rules.preview(
            world.state, "Aster", world.orders("Aster", f"build max {name}")
        )
        built = trial.state.tribes["Aster"].owns(name)
        assert _count(thing, world.rules.sheets(world.state)["Aster"]) == built, name
        for key, amount in thing.price.items() if built else ():
            paid = next(e for e in trial.ledger if e.line == 0 and e.key == key)
            assert paid.amount == -amount * built


@pytest.mark.parametrize("seat", ["Aster", "Dusk", None])
def test_every_booster_and_item_has_a_topic_for_anyone(seat):
    world = World(Aster={"islands": ["Dusk"]})
    topics = world.rules.help_topics(world.state, seat)
    aliases = {alias for topic in topics for alias in topic.aliases}
    assert {award.title for award in (BOOSTERS | ITEMS).values()} <= aliases
    assert all(topic.text.endswith(".") for topic in topics)


def test_house_rules_show_in_the_topics():
    world = World(options=HOUSE)
    texts = {topic.name: topic.text for topic in world.rules.help_topics(world.state, "Aster")}
    assert "5,000 Tech" in texts["goal"] and "after round 30" in texts["goal"]
    assert "25 Food" in texts["Farm"] and "12 Food" in texts["Fish Trap"]
    assert "7 Building" in texts["Boat"] and "33 of up to 1,500" in texts["hunger"]
    assert "before round 3" in texts["attack"] and "1 building a round" in texts["buying"]
    assert "empties" not in texts["Island Wall"] and "Building" not in texts["breeding"]


def test_every_option_is_told_as_a_rule():
    rules = rulesets.configure("four-islands", None, HOUSE)
    assert HOUSE.keys() == rules.options_type.model_fields.keys()
    assert all(rules.tell_house_rule(option) for option in rulesets.changed_options(rules))
    told = rulesets.house_rules(rules)
    assert len(told) == len(HOUSE) + 1
    assert not re.search(r"_|rulebook", " ".join(told))
    assert "One Fish Trap costs 15 Building, and yields 12 Food a round." in told


def test_charts_show_islands_and_a_target_that_wins():
    world = World(options={"victory": "50000 food"}, Aster={"islands": ["Dusk"]})
    figures = world.rules.chart_figures(world.state)
    assert list(figures) == ["Islands", "People", "Building", "Food"]
    assert figures["Islands"] == {"Aster": 2, "Brine": 1, "Cinder": 1, "Dusk": 0}

"""Counts given in words, the reasons that a player is told, and early questions."""

import pytest

from tests.four_islands.world import World, bridge
from tests.reading.aster import asked, read, taken


@pytest.mark.parametrize(
    ("post", "orders", "questions"),
    [
        ("build enough boats for everyone", ["build enough boat"], []),
        ("enough boats", [], ["build enough boat"]),
        ("We have enough boats.", [], []),
        ("build as many boats as needed", [], ["build max boat"]),
        ("build as many boats as we can", ["build max boat"], []),
        ("build 2 large magic", [], ["build 2 large magic researcher"]),
    ],
)
def test_everyday_counts_and_names(post, orders, questions):
    reading = read(post)
    assert (taken(reading), asked(reading)) == (orders, questions)


def test_a_receipt_says_how_many_max_buys(game):
    assert "That buys 10." in game.reply("Aster", "build max boat")[0].text


def test_enough_boats_carry_all_the_people():
    world = World(Aster={"people": 101, "building": 900, "buildings": {"boat": 4}})
    assert world.play(Aster="build enough boat").Aster.owns("boat") == 11
    assert "carry all your People already" in world.play(Aster="build enough boat").skipped


def test_enough_of_anything_else_is_skipped_with_the_reason():
    world = World().play(Aster="build enough farm")
    assert "only for Boats" in world.skipped and not world.Aster.owns("farm")


def test_an_attack_that_has_been_fought_is_not_said_to_set_out():
    world = World(Aster=bridge()).play(Aster="attack brine by bridge")
    assert not any("sets out" in event.text for event in world.round.events)


def test_questions_of_the_first_rounds_are_answered(game):
    for question, answer in {
        "How do I scout?": "every sheet is public",
        "How do I heal?": "nothing to heal",
        "How do I grow?": 'Order "breed"',
        "How do I get an army?": "They are your army",
        "Can I reuse my boats?": "not used up",
        "Which island is closest?": "equally far",
        "When do buildings start working?": "round in which you build them",
        "Can I cast spells?": "casts no spells",
    }.items():
        text = game.reply("Aster", question)[0].words
        assert answer in text and "cannot answer" not in text, question

"""Later words of a post that change its earlier orders."""

import pytest

from tests.reading.aster import asked, noted, read, taken


@pytest.mark.parametrize(
    ("post", "orders"),
    [
        ("build 2 farms, no wait, four", ["build 4 farm"]),
        ("Build 2 farms. Wait, no, make it 3.", ["build 3 farm"]),
        ("build 4 farms\ngather\n\nEDIT: 3 farms, not 4", ["build 3 farm", "gather"]),
        ("build 3 farms\nscratch that\nbuild 2 statues", ["build 2 statue"]),
        ("build 2 farms\nbreed\n\nPS: cancel the farms", ["breed"]),
        ("build 2 farms\n\nTL;DR: build 2 farms", ["build 2 farm"]),
    ],
)
def test_a_plain_correction_is_applied(post, orders):
    reading = read(post)
    assert (taken(reading), asked(reading)) == (orders, [])


def test_another_thing_instead_is_offered_with_the_first_count():
    reading = read("Build 2 farms. Actually no, statues instead.")
    assert (taken(reading), asked(reading)) == ([], ["build 2 statue"])


def test_a_number_that_may_correct_either_order_is_asked_about():
    reading = read("build 2 farms\nbuild 2 boats\n\nEDIT: make that 3")
    assert "build 3 boat" in asked(reading)
    assert "build 2 boat" not in taken(reading)


def test_an_edit_that_is_not_understood_puts_its_order_in_doubt():
    reading = read("build 2 farms\nbreed\n\nEDIT: halve the farms")
    assert (taken(reading), asked(reading)) == (["breed"], ["build 2 farm"])


def test_an_order_that_may_have_been_replaced_is_still_shown():
    assert noted(read("Build 2 farms. Actually no, statues instead.")) == ["build 2 farm"]


def test_an_instead_in_other_talk_takes_no_order_away():
    reading = read("ally dusk\n\nBrine has gone for farms. So we build 7 statues instead.")
    assert "ally dusk" in taken(reading) + asked(reading)


def test_a_number_in_a_question_corrects_nothing():
    reading = read("build 2 farms\nIs the price lower for us, so 18 instead of 20?")
    assert taken(reading) + asked(reading) == ["build 2 farm"]


def test_brackets_that_disagree_with_their_sentence_are_asked_about():
    reading = read("We build two farms. (build 3 farms)")
    assert (taken(reading), asked(reading)) == ([], ["build 3 farm"])


@pytest.mark.parametrize(
    "post",
    [
        "We raise 2 farms before the rains.\nbuild 2 farms\nbreed",
        "We raise two farms.\n- build 2 farms\n- breed",
        "We build 2 farms.\nbuild 2 farms\nbreed",
        "build 2 farms\nbreed\nWe will build 2 farms.",
    ],
)
def test_a_story_that_tells_of_a_listed_order_does_not_double_it_unasked(post):
    reading = read(post)
    assert taken(reading) == ["build 2 farm", "breed"]


@pytest.mark.parametrize(
    "again",
    [
        "build 2 farms",
        "We also build 2 farms.",
        "We build 2 farms as well.",
        "We build 2 additional farms.",
        "Next we build 2 farms.",
        "And we build 2 farms.",
        "P.S. We build 2 farms as well.",
    ],
)
def test_an_order_that_is_given_again_is_taken_or_offered(game, again):
    [receipt] = game.reply("Aster", f"build 2 farms\n{again}")
    if "I counted it once" in receipt.words:
        assert game.orders("Aster") == ["build 2 farm"]
        game.reply("Aster", "yes")
    assert game.orders("Aster") == ["build 2 farm"] * 2


def test_taking_back_a_retelling_takes_back_no_other_order():
    reading = read("build 2 farms\nbreed\nWe build 2 farms, scratch that.")
    assert "breed" in taken(reading) + asked(reading)


@pytest.mark.parametrize("words", ["scratch that one", "forget the last one", "Cancel that one!"])
def test_that_one_is_an_order_and_no_number(words):
    reading = read(f"build 2 farms\nbreed\n{words}")
    assert taken(reading) + asked(reading) == ["build 2 farm"]


@pytest.mark.parametrize("words", ["make that one", "scratch that, one"])
def test_one_can_still_be_a_number(words):
    assert taken(read(f"build 2 farms\n{words}")) == ["build 1 farm"]


def test_a_correction_further_down_keeps_the_orders_place():
    assert taken(read("build 2 farms\nbreed\nmake that 3 farms")) == ["build 3 farm", "breed"]

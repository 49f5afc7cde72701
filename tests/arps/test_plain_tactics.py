"""Tactics and training in everyday words, and the questions of a first season."""

import pytest

from tests.arps.world import arena
from tests.reading.aster import asked, taken

POWERS = {"powers": ["blast", "boost strength", "healing"]}


def read(text):
    return arena(POWERS).read(text)


@pytest.mark.parametrize(
    ("post", "orders", "questions"),
    [
        ("attack bob with max boost", ["attack bob"], ["use boost strength max"]),
        ("attack bob + boost", ["attack bob"], ["use boost strength max"]),
        ("attack bob with boost", [], ["attack bob"]),
        ("attack bob with extra actions", [], ["attack bob"]),
        ("attack bob with my sword", ["attack bob"], []),
        ("attack bob if he is within 2", ["attack bob if distance at most 2"], []),
        ("blast bob if he is within 2", ["blast bob max if distance at most 2"], []),
        ("blast bob if he is more than 5 away", ["blast bob max if distance above 5"], []),
        ("blast bob while he is beyond 4", ["blast bob max if distance above 4"], []),
        ("blast bob from 5 metres", [], ["blast bob max"]),
        ("blast bob after 2 exchanges", [], ["blast bob max"]),
        ("use healing if below 10", [], ["use healing"]),
        ("attack bob while he is stunned", [], ["attack bob"]),
        ("retreat if he is close", [], ["retreat if distance at most 3"]),
        ("attack bob if he is not close", [], ["attack bob"]),
        ("stay away from him", [], ["retreat if distance at most 3"]),
        ("train fighting class\ntrain evasion", ["train fighting class"], ["train evasion class"]),
        ("train body\ntrain evasion in class", ["train evasion class"], ["train body class"]),
        ("train body\ntrain evasion", ["train body solo", "train evasion solo"], []),
    ],
)
def test_no_part_of_a_tactic_is_lost_or_mistaken(post, orders, questions):
    reading = read(post)
    assert (taken(reading), asked(reading)) == (orders, questions)


def test_a_condition_by_itself_is_refused_as_one():
    assert "only a condition" in str(read("attack\nif hp below 10").problems)


def test_a_second_way_of_training_is_told_how_to_share_the_days():
    game = arena().preview("train fighting class\ntrain evasion solo")
    assert '"train fighting, evasion class"' in game.skipped
    assert not game.preview("train fighting, evasion class").skipped


def test_a_tactic_below_a_plain_blast_is_pointed_out():
    game = arena(POWERS).preview("blast max\nretreat if distance at most 3")
    assert any("Blast above it" in event.text for event in game.round.events)


def test_suggestions_do_not_name_the_last_opponent(club):
    seats = ["Ann", "Bob", "Cy", "Di"]
    club.new("pit", "arps", seats, start={seat: {"strength": 3} for seat in seats}, settle=0)
    foe = club.loaded("pit").state.opponents["Ann"].lower()
    club.play("pit", Ann=f"attack {foe}")
    club.reply("Ann", "do what you suggested")
    assert club.orders("Ann", "pit")[0] == "attack"


def test_questions_of_a_first_season_are_answered(club):
    club.new("pit", "arps", ["Ann", "Bob"], start={"Ann": {"strength": 3}, "Bob": {"strength": 3}})
    for question, answer in {
        "What does 40/40 mean?": "what you have now",
        "How do I defend?": "without any order",
        "Can I make an alliance?": "no teams or alliances",
        "What happens if I lose?": "costs you only",
        "What happens when I run out of EP?": "are passed over",
        "What does never reached mean?": "always applies",
        "Can I train two things at once?": "share the days",
        "Are there critical hits?": "no critical hits",
        "How do I grow?": "Raising a skill",
    }.items():
        text = club.reply("Ann", question)[0].words
        assert answer in text and "cannot answer" not in text, question


def test_a_preview_names_the_standing_tactics_that_new_ones_drop():
    game = arena({"powers": ["boost strength"]}).play(Ann="boost strength 2\nattack")
    assert game.said("warning") == []
    (warning,) = game.preview("attack").said("warning")
    assert 'drops "use boost strength 2".' in warning and "whole list" in warning
    assert game.preview("boost strength 2\nattack").said("warning") == []
    assert game.preview("train speed").said("warning") == []

"""A game that declares only names gets the same reading as the bundled ones."""

import pytest

from pbp.api import Choice, Count, Form, Grammar, Number, Text
from pbp.reading import Reader, read_post
from tests.reading.aster import asked, noted, taken

THINGS = ["elf", "axe", "wolf", "ox", "mercenary", "hut"]
FORMS = [
    Form("hire", [Count("count"), Choice("thing", THINGS)], implied=True),
    Form("rule", [Number("number"), Text("text")], prose=False),
    Form("rest"),
]
READER = Reader(Grammar(FORMS, folk=["clan"]), "Ann", ["Ann", "Bob"])


def read(text):
    return read_post(READER, text)


@pytest.mark.parametrize(
    ("plural", "thing"),
    [
        ("elves", "elf"),
        ("axes", "axe"),
        ("wolves", "wolf"),
        ("oxen", "ox"),
        ("mercenaries", "mercenary"),
    ],
)
def test_odd_plurals(plural, thing):
    assert taken(read(f"hire 2 {plural}")) == [f"hire 2 {thing}"]


@pytest.mark.parametrize(
    "post",
    [
        "2 elves\n1 wolf",
        "Hire:\n- 2 elves\n- a wolf",
        "Please hire two elves and a wolf, thanks!",
        "Our clan hires two elves and a wolf.",
        "| Thing | Qty |\n|---|---|\n| Elf | 2 |\n| Wolf | 1 |",
        "[x] hire 2 elves\n[ ] hire 3 oxen\n[x] hire a wolf",
    ],
)
def test_ways_to_list_orders(post):
    reading = read(post)
    assert (taken(reading), asked(reading)) == (["hire 2 elf", "hire 1 wolf"], [])


def test_an_unknown_word_makes_a_question_and_a_plan_makes_a_note():
    assert asked(read("We hire two reluctant elves.")) == ["hire 2 elf"]
    assert noted(read("Next year we hire two elves.")) == ["hire 2 elf"]


def test_an_everyday_word_is_an_order_only_on_a_line_of_its_own():
    assert taken(read("rest")) == ["rest"]
    assert taken(read("Rest, my friends, for the night is long.")) == []


@pytest.mark.parametrize(
    "post",
    [
        "rule 1: The fair is a triumph. Everyone hires a wolf.",
        "rule 1 - The fair is a triumph. Everyone hires a wolf.",
        "rule 1\nThe fair is a triumph.\nEveryone hires a wolf.",
        "rule 1:\n\nThe fair is a triumph.\n\nEveryone hires a wolf.\n\nThanks!",
    ],
)
def test_free_text_is_kept_whole(post):
    [order] = read(post).orders
    assert order.args == {"number": 1, "text": "The fair is a triumph. Everyone hires a wolf."}


def test_free_text_ends_at_the_next_order():
    reading = read("rule 1: It rains.\nAll day.\nrule 2: It clears.\nhire 2 elves")
    assert [order.args.get("text") for order in reading.orders] == [
        "It rains. All day.",
        "It clears.",
        None,
    ]


def test_free_text_past_the_limit_is_refused_and_not_cut():
    reading = read("rule 1: It rains.\n" + "And it rains on.\n" * 700)
    assert reading.orders == [] and "10,000 characters" in str(reading.problems[0])

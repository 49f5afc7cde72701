"""What holds of the verdicts in all three games, whatever the words."""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

from bench.reading import game, game_of, load
from pbp.kit.random_play import one_of_each
from pbp.reading import read_post
from pbp.reading.result import Verdict
from tests.arps.world import arena, campaign
from tests.lerth.world import Game, army

CASES = Path(__file__).parents[1] / "cases/more"
READERS = {
    "four islands": lambda: game("four-islands", (), "Aster").reader,
    "lerth": lambda: Game(Loral=army("3 archer", "2 transport F-8")).reader("Loral"),
    "arps, creation": lambda: game("arps", (), "Aster").reader,
    "arps, arena": lambda: arena().reader("Ann"),
    "arps, game master": lambda: campaign().reader("GM"),
}
UNKNOWN = ["blorp", "zanthic", "quoffled", "mimsy", "vorpally", "Grobnak"]


@cache
def cases():
    return [case for path in sorted(CASES.glob("*/posts.jsonl")) for case in load(path)]


@cache
def sentences():
    """Every line of every labelled post that is long enough to be a sentence or a lead-in."""
    lines = (line for case in cases() for line in case["text"].split("\n"))
    # Markup, quotes and commands take text out of a post by design.
    return [
        line for line in lines if 15 < len(line) < 200 and line[0].isalpha() and "[" not in line
    ]


def accounted_for(reading):
    offered = [*reading.questions, *reading.noted]
    return [*reading.orders, *(one.order for one in offered)]


@pytest.mark.parametrize("name", READERS)
def test_an_order_between_any_two_sentences_is_taken_asked_about_or_noted(name):
    reader, random = READERS[name](), Random(name)
    lost = []
    for _ in range(15):
        for order in one_of_each(reader.grammar, random):
            above, below = random.sample(sentences(), 2)
            post = random.choice(["\n", "\n\n"]).join([above, order.text, below])
            reading = read_post(reader, post)
            if not any(is_kept(order, one) for one in accounted_for(reading)):
                lost.append(post)
    assert lost == []


def is_kept(order, found):
    """Free text may have run on into the sentence below."""
    if found and "text" in found.args:
        return found.text.startswith(order.text)
    return found == order


@pytest.mark.parametrize("seed", range(4))
def test_unknown_words_never_turn_a_question_into_an_order(seed):
    random = Random(seed)
    tried, turned = 0, []
    for case in random.sample(cases(), 300):
        reader = game_of(case).reader
        before = read_post(reader, case["text"])
        for question in before.questions[:2]:
            if question.source not in case["text"] or question.order in before.orders:
                continue
            if re.search(r"[:(]", question.source):  # A label or a bracket is not of the clause.
                continue
            words = question.source.split(" ")
            words.insert(random.randint(0, len(words) - 1), random.choice(UNKNOWN))
            post = case["text"].replace(question.source, " ".join(words))
            tried += 1
            if question.order in read_post(reader, post).orders:
                turned.append(post)
    assert tried > 50
    assert turned == []


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_not_taken_has_a_reason(seed):
    for case in Random(seed).sample(cases(), 200):
        for one in read_post(game_of(case).reader, case["text"]).explanations:
            assert one.verdict is Verdict.TAKE or all(finding.why for finding in one.findings)
            assert (one.verdict is Verdict.TAKE) == (not one.findings)

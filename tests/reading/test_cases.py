"""Every labelled post and mail in tests/cases, each by itself."""

import json
from pathlib import Path

import pytest

from bench.reading import Outcome, game_of, load, outcome
from pbp.reading import read_post
from tests.reading.aster import asked, read, read_raw, taken

CASES = Path(__file__).parents[1] / "cases"
FOLDERS = [CASES, *sorted((CASES / "more").iterdir())]
POSTS = {
    f"{folder.name}/{case['id']}": case
    for folder in FOLDERS
    for case in load(folder / "posts.jsonl")
}
MAILS = {
    f"{folder.name}/{path.stem}": path
    for folder in FOLDERS
    for path in sorted(folder.glob("mail/*.eml"))
}
MISSES = json.loads((CASES / "misses.json").read_text("utf-8"))


def assert_pinned(name, case, reading):
    """A case is read rightly, or exactly as badly as misses.json says."""
    result = outcome(case, reading)
    assert result is not Outcome.WRONG
    if case.get("kind") == "prose" and result is Outcome.AFTER_YES:
        result = Outcome.RIGHT
    assert result == MISSES.get(name, Outcome.RIGHT)
    if "sheet" in case:
        assert reading.sheet == case["sheet"]


@pytest.mark.parametrize("name", POSTS)
def test_post(name):
    case = POSTS[name]
    assert_pinned(name, case, read_post(game_of(case).reader, case["text"]))


@pytest.mark.parametrize("name", MAILS)
def test_mail(name):
    case = json.loads(MAILS[name].with_suffix(".json").read_text("utf-8"))
    reading = read_raw(MAILS[name].read_bytes())
    assert_pinned(name, case, reading)
    assert (reading.automatic, reading.problems) == (case.get("automatic", False), [])
    if name not in MISSES:
        assert taken(reading) == case["orders"]


@pytest.mark.parametrize("case", load(CASES / "posts.jsonl"), ids=lambda case: case["id"])
def test_the_first_set_keeps_its_sequence_and_has_nothing_refused(case):
    reading = read(case["text"])
    assert reading.problems == []
    if case["kind"] != "prose":
        assert (taken(reading), asked(reading)) == (case["orders"], [])


def test_every_known_miss_is_a_case():
    assert set(MISSES) <= {*POSTS, *MAILS}

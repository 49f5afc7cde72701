from pathlib import Path

import pytest

from bench.reading import is_right, is_wrongly_taken, readings

CASES = Path(__file__).parents[1] / "cases"
FIRST = list(readings(CASES))


@pytest.mark.parametrize(("case", "reading"), FIRST, ids=[case["id"] for case, _ in FIRST])
def test_case(case, reading):
    assert not is_wrongly_taken(case, reading)
    assert (reading.sheet, reading.problems) == (case["sheet"], [])
    assert case["kind"] == "prose" or is_right(case, reading)


def test_nine_in_ten_prose_posts_are_taken_or_asked_about():
    prose = [is_right(case, reading) for case, reading in FIRST if case["kind"] == "prose"]
    assert sum(prose) >= 0.9 * len(prose)


@pytest.mark.parametrize("folder", sorted((CASES / "more").iterdir()), ids=lambda path: path.name)
def test_further_cases(folder):
    found = list(readings(folder))
    assert [case["id"] for case, reading in found if is_wrongly_taken(case, reading)] == []
    for kind, share in (("mail", 0.95), ("plain", 0.95), ("prose", 0.8)):
        right = [is_right(case, reading) for case, reading in found if case["kind"] == kind]
        assert sum(right) >= share * len(right), kind

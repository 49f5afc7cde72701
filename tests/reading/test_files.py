"""Single files that were once misread. Each must be read exactly as its .json says."""

import json
from pathlib import Path

import pytest

from pbp.channels.forums import read_saved
from pbp.reading import read_thread_post
from tests.reading.aster import ASTER, asked, read, read_raw, taken

FILES = Path(__file__).parents[1] / "cases/files"


def reading_of(path):
    if path.suffix == ".eml":
        return read_raw(path.read_bytes())
    if path.suffix == ".xml":
        [post] = read_saved(path.read_bytes(), is_feed=True)
        return read_thread_post(ASTER, post)
    return read(path.read_text("utf-8"))


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(FILES.iterdir()) if path.suffix != ".json"],
    ids=lambda path: path.stem,
)
def test_file(path):
    right = json.loads(path.with_suffix(".json").read_text("utf-8"))
    reading = reading_of(path)
    assert (taken(reading), reading.problems) == (right["orders"], [])
    assert asked(reading) == right.get("asked", [])
    assert (reading.automatic, reading.sheet) == (right["automatic"], right["sheet"])

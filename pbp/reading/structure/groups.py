"""Lists that are grouped by thing, rewritten so that each line names its own."""

import re
from collections.abc import Sequence

from ..lexicon import Reader
from ..text.words import tokenize
from .lines import undecorated

_LONGEST_LINE = 60
_COUNT_AND_PLACE = re.compile(r"(\d{1,9}|[^\W\d]{3,5}) ?x? ((?:in|at|on|@) ?.+)")


def ungrouped(reader: Reader, lines: Sequence[str | None]) -> list[str | None]:
    """The lines, with "2 in A-1" below "Huts:" written as "* 2 Huts in A-1", and "Huts:" gone."""
    result: list[str | None] = []
    thing, has_items = "", False
    for line in lines:
        text = undecorated(line)[0] if line and len(line) <= _LONGEST_LINE else ""
        item = _COUNT_AND_PLACE.fullmatch(text) if thing else None
        if not item:
            thing, has_items = _thing_in(reader, text), False
            result.append(line)
            continue
        if not has_items:
            result.pop()
            has_items = True
        result.append(f"* {item[1]} {thing} {item[2]}")
    return result


def _thing_in(reader: Reader, text: str) -> str:
    """The name that a line such as "Huts:" consists of, or ""."""
    tokens = tokenize(text[:-1]) if text.endswith(":") else []
    name = reader.lexicon.thing_at(tokens, 0) if tokens else None
    return text[:-1].strip() if name and name.end == len(tokens) else ""

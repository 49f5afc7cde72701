"""A paragraph that is for some seats alone, in a post whose story will be published."""

import re
from collections.abc import Callable

from ...budget import spend
from ..lexicon import Reader
from .lines import COMMAND


def as_press(reader: Reader, lines: list[str], is_order: Callable[[str], bool]) -> list[str]:
    """The lines, with each paragraph that starts "To SEAT:" as a command for each of its seats."""
    seat = "|".join(map(re.escape, sorted(reader.seats, key=len, reverse=True)))
    seats = rf"(?:{seat})(?:(?:, and | and |, | & )(?:{seat})){{0,30}}"
    opening = re.compile(rf"(?i)\s*(?:privately |secretly )?to ({seats})(?: only| alone)?\s*:")
    kept: list[str] = []
    n = 0
    while n < len(lines):
        found = opening.match(lines[n])
        if not found:
            kept.append(lines[n])
            n += 1
            continue
        words = [lines[n][found.end() :]]
        n += 1
        while n < len(lines) and lines[n].strip():
            if opening.match(lines[n]) or COMMAND.match(lines[n]) or is_order(lines[n]):
                break
            words.append(lines[n])
            n += 1
        text = " ".join(" ".join(words).split())
        for name in re.findall(rf"(?i)(?<!\w)(?:{seat})(?!\w)", found[1]):
            spend(len(text) // 10)
            kept += [f"!press {name}: {text}", ""]
    return kept

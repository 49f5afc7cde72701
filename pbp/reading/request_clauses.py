"""Where in a post a request may stand: the clauses of the short lines at either end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from . import phrasings
from .lexicon import Reader
from .result import Wish
from .structure.lines import COMMAND
from .structure.traits import trait_in
from .text.words import words

FIRST_LINES, _LAST_LINES = 10, 3
LONGEST_LINE = 300
CLAUSE_END = re.compile(
    r"[.!?;]+(?=\s|$)|[,:(–—]| -+ | (?=!\w)"
    r"| (?=(?:and|but|plus|except|without|minus|if|unless|\+) )",
    re.IGNORECASE,
)
LISTS = (Wish.REPEAT, Wish.SUGGESTED)
"""The requests for a whole turn."""


class Clause(NamedTuple):
    start: int
    end: int
    """Where its words end. The mark that closes it comes after."""
    stop: int
    is_cut: bool = False
    """It runs on into the next, with no mark or link between them."""


def lines_to_search(reader: Reader, lines: list[str | None]) -> list[int]:
    """The short lines at either end, but for speech and for the free text of something else."""
    plain, in_free_text = [], False
    written = [n for n, line in enumerate(lines) if line and line.strip()]
    for n in written[:FIRST_LINES] + written[FIRST_LINES:][-_LAST_LINES:]:
        line = lines[n] or ""
        opening = words(line[:30])[:1]
        if opening and reader.lexicon.takes_free_text(opening[0]) and not _is_a_list(line):
            break
        if n and not (lines[n - 1] or "").strip():
            in_free_text = False
        if COMMAND.match(line) or trait_in(reader.grammar, line[:LONGEST_LINE]):
            in_free_text = ":" in line
        elif not in_free_text and len(line) <= LONGEST_LINE and '"' not in line:
            plain.append(n)
    return plain


def _is_a_list(line: str) -> bool:
    """Whether it is "do what you suggested", in a game that also has an order "do"."""
    said = " ".join(words(CLAUSE_END.split(line[:LONGEST_LINE])[0]))
    said = phrasings.TRAIL.sub("", said)
    lists = (one for one in phrasings.PHRASINGS if one.wish in LISTS and not one.everyday)
    return any(one.pattern.fullmatch(said) for one in lists)


def clauses_of(line: str) -> Iterator[Clause]:
    start = 0
    for mark in CLAUSE_END.finditer(line):
        if re.search(r"\w", line[start : mark.start()]):
            yield Clause(start, mark.start(), mark.end())
            start = mark.end()
    if re.search(r"\w", line[start:]):
        yield Clause(start, len(line), len(line))

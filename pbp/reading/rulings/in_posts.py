"""A paragraph for some seats alone, in a post whose story will be published."""

from collections.abc import Callable

from ...budget import spend
from ..lexicon import Reader
from ..result import Problem, excerpt
from ..structure.lines import COMMAND
from .asides import as_an_aside
from .changes import Keys
from .table import Line, Table

_NOT_PASSED_ON = "I have neither sent it nor put it into your story."


def take_asides(
    reader: Reader, lines: list[str], is_order: Callable[[str], bool]
) -> tuple[list[str], list[Problem]]:
    """The lines with each such paragraph as a `!press`, and those whose seat is in doubt."""
    table = Table(dict(reader.aside_names), (), Keys({}), has_cases=False)
    kept: list[str] = []
    problems = []
    n = 0
    while n < len(lines):
        aside = _aside_in(table, lines[n])
        if not aside:
            kept.append(lines[n])
            n += 1
            continue
        words = [aside.aside]
        n += 1
        while n < len(lines) and lines[n].strip():
            if _aside_in(table, lines[n]) or COMMAND.match(lines[n]) or is_order(lines[n]):
                break
            words.append(lines[n])
            n += 1
        text = " ".join(" ".join(words).split())
        for seat in aside.seats:
            spend(len(text) // 10)
            kept += [f"!press {seat}: {text}", ""]
        if aside.fault:
            problems.append(Problem(excerpt(aside.text), f"{aside.fault} {_NOT_PASSED_ON}"))
            kept.append("")
    return kept, problems


def _aside_in(table: Table, line: str) -> Line | None:
    """The aside that a line opens. "To my lord:" is story, since it is like no seat's name."""
    spend(10)
    aside = as_an_aside(table, line.strip(), is_inside_a_line=False)
    if not aside or aside.seats:
        return aside
    label, colon, _ = aside.text.partition(":")
    said = [word.strip("*_(),").casefold() for word in label.split()[:10]]
    known = {word for name in table.seats for word in name.casefold().split() if len(word) > 2}
    is_near = any(word in known or table.nearest_seat(word) for word in said[1:])
    return aside if colon and is_near else None

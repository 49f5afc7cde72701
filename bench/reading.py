"""Scores the reader on labelled posts: python -m bench.reading FILE... [-v]

Each line of a file is a post, as tests/cases/README.md describes. With -v, each miss is shown.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from pbp import rulesets
from pbp.api import Order
from pbp.reading import Reader, Reading, read_orders, read_post

Case = dict[str, Any]


class Outcome(StrEnum):
    RIGHT = "right"
    """What was meant is taken, and nothing is asked."""
    AFTER_YES = "right after one yes"
    TOLD = "told"
    """A yes would not put it right, but whatever is missing was asked, refused or noted."""
    SILENT = "lost in silence"
    WRONG = "wrongly taken"


@dataclass(frozen=True)
class Game:
    reader: Reader
    capital: str | None

    def parts(self, orders: Iterable[Order]) -> Counter[str]:
        """The orders in a form in which two ways to give the same turn are equal."""
        parts = Counter[str]()
        for order in orders:
            text = order.text
            if self.capital:  # A new game's only unit stands in its capital.
                text = text.replace("capital", self.capital)
                text = text.replace(f"move from {self.capital} to ", "move u1 to ")
                text = text.replace(f"move u1 to {self.capital} ", "move u1 to ")
            if order.verb == "create":
                # HP, Guard and EP follow from the rest, and may be given or not.
                items = (
                    i for i in order.words("traits") if i.split()[0] not in ("hp", "guard", "ep")
                )
                parts.update(f"create {item}" for item in items)
            elif order.verb in ("build", "recruit") and (count := order.number("count")):
                is_a_headcount = order.verb == "recruit" and count % 1000 == 0
                parts[text.replace(f" {count} ", " ", 1)] += (
                    count // 1000 if is_a_headcount else count
                )
            else:
                parts[text] += 1
        return parts

    def meant(self, case: Case) -> Counter[str]:
        orders, problems = read_orders(self.reader, case["orders"])
        if problems:
            raise ValueError(f"The label of {case['id']} is not an order: {problems[0]}")
        return self.parts(orders)


@cache
def game(name: str, seats: tuple[str, ...], seat: str) -> Game:
    rules = rulesets.configure(name)
    state = rulesets.begin(rules, seats or rules.sample_seats, {})
    reader = Reader(rules.grammar(rules.view(state, seat), seat), seat, state.seats)
    return Game(reader, state.nations[seat].capital.lower() if name == "lerth" else None)


def game_of(case: Case) -> Game:
    seats = tuple(case.get("seats", ()))
    return game(case.get("rules", "four-islands"), seats, case.get("seat", "Aster"))


def load(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def outcome(case: Case, reading: Reading) -> Outcome:
    played = game_of(case)
    meant, taken = played.meant(case), played.parts(reading.orders)
    asked = played.parts(question.order for question in reading.questions)
    if taken - meant:
        return Outcome.WRONG
    if taken == meant and not asked:
        return Outcome.RIGHT
    if taken + asked == meant:
        return Outcome.AFTER_YES
    noted = played.parts(note.order for note in reading.noted if note.order)
    missing = meant - taken - asked - noted
    # A line that is shown with another order, or with none, can stand for one that is missing.
    shown = len(asked - meant) + len(noted - meant) + len(reading.problems)
    shown += sum(not note.order for note in reading.noted)
    lost = {"create" if part.startswith("create") else part for part in missing}
    return Outcome.TOLD if len(lost) <= shown else Outcome.SILENT


def table(results: list[tuple[Case, Reading, Outcome]]) -> dict[str, str]:
    def share(kinds: tuple[str, ...], *outcomes: Outcome) -> str:
        found = [result for case, _, result in results if case["kind"] in kinds]
        return f"{sum(result in outcomes for result in found)} of {len(found)}"

    chatter = [r for case, r, _ in results if case["kind"] == "trap" and not case["orders"]]
    asked = sum(bool(reading.questions) for reading in chatter)
    return {
        "Wrongly taken": share(("plain", "prose", "trap"), Outcome.WRONG),
        "Lost in silence": share(("plain", "prose"), Outcome.SILENT),
        "Plain, right": share(("plain",), Outcome.RIGHT),
        "Plain, after one yes": share(("plain",), Outcome.RIGHT, Outcome.AFTER_YES),
        "Prose, after one yes": share(("prose",), Outcome.RIGHT, Outcome.AFTER_YES),
        "Chatter that draws a question": f"{asked} of {len(chatter)}",
    }


def show(case: Case, reading: Reading, result: Outcome) -> None:
    print(f"{case['id']} ({case['kind']}) {result.upper()}: {reading.text[:600]!r}")
    print("  meant", case["orders"])
    for one in reading.explanations:
        checks = " ".join(finding.check for finding in one.findings)
        print(f"    {one.verdict.name.lower()}: {one.order or one.text[:50]!s} [{checks}]")


def main() -> None:
    cases = [case for name in sys.argv[1:] if name != "-v" for case in load(Path(name))]
    by_game: dict[str, list[tuple[Case, Reading, Outcome]]] = {}
    for case in cases:
        reading = read_post(game_of(case).reader, case["text"])
        result = outcome(case, reading)
        by_game.setdefault(case.get("rules", "four-islands"), []).append((case, reading, result))
        is_fine = result is Outcome.RIGHT or (case["kind"], result) == ("prose", Outcome.AFTER_YES)
        if "-v" in sys.argv and not is_fine:
            show(case, reading, result)
    for name, results in by_game.items():
        print(f"{name}: " + "; ".join(f"{key} {value}" for key, value in table(results).items()))


if __name__ == "__main__":
    main()

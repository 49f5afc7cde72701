"""Scores the reader on labelled cases: python -m bench.reading FOLDER... [-v]

A folder holds posts.jsonl, and mail/NAME.eml with NAME.json.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pbp import rulesets
from pbp.reading import Reader, Reading, open_mail, read_mail, read_post

Case = dict[str, Any]


def readings(folder: Path) -> Iterator[tuple[Case, Reading]]:
    rules = rulesets.configure("four-islands")
    state = rules.setup(rules.sample_seats)
    reader = Reader(rules.grammar(state, "Aster"), "Aster", state.seats)
    for line in (folder / "posts.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        yield case, read_post(reader, case["text"])
    for file in sorted(folder.glob("mail/*.eml")):
        case = json.loads(file.with_suffix(".json").read_text("utf-8"))
        yield (
            case | {"id": file.stem, "kind": "mail"},
            read_mail(reader, open_mail(file.read_bytes())),
        )


def is_wrongly_taken(case: Case, reading: Reading) -> bool:
    return bool(Counter(order.text for order in reading.orders) - Counter(case["orders"]))


def is_right(case: Case, reading: Reading) -> bool:
    """Prose may be taken or asked about. Anything else must be taken, with no question."""
    taken = [order.text for order in reading.orders]
    asked = [question.order.text for question in reading.questions]
    if case["kind"] == "prose":
        return sorted(taken + asked) == sorted(case["orders"])
    return (taken, asked, reading.automatic) == (case["orders"], [], case.get("automatic", False))


def main() -> None:
    for folder in (Path(name) for name in sys.argv[1:] if name != "-v"):
        total, right, wrong = Counter[str](), Counter[str](), 0
        for case, reading in readings(folder):
            verdicts = {
                case["kind"]: is_right(case, reading),
                "sheet": reading.sheet == case["sheet"],
            }
            total.update(verdicts.keys())
            right.update(kind for kind, good in verdicts.items() if good)
            wrong += is_wrongly_taken(case, reading)
            if "-v" in sys.argv and (reading.problems or not all(verdicts.values())):
                print(
                    f"{case['id']}{' WRONGLY TAKEN' * is_wrongly_taken(case, reading)}: "
                    f"{reading.text!r}"
                )
                print("  wanted", case["orders"], "taken", [order.text for order in reading.orders])
                print(
                    "  asked", [(q.order.text, q.why) for q in reading.questions], *reading.problems
                )
                if not verdicts["sheet"]:
                    print("  sheet", reading.sheet, "wanted", case["sheet"])
        scores = ", ".join(f"{kind} {right[kind]}/{total[kind]}" for kind in sorted(total))
        print(f"{folder}: {scores}; wrongly taken in {wrong}")


if __name__ == "__main__":
    main()

"""Reads talk in which nothing is an order: python -m bench.real_talk FILE... [-v]

A .jsonl file is a part of the Diplomacy corpus of Peskov and others (2020), from the repository
DenisPeskov/2020_acl_diplomacy. A .json file is an episode of CRD3, by Rameshkumar and Bailey
(2020), from RevanthRameshkumar/CRD3. Diplomacy is read as it is, and again with the game's seats in
place of the powers. With -v, each message that gives an order or draws a question is shown.
"""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.reading import game
from pbp.reading import Reader, Reading, read_post
from pbp.reading.result import Verdict

GAMES = {"four-islands": "Aster", "lerth": "Hal", "arps": "Aster"}
POWERS = ("england", "france", "germany", "italy", "austria", "russia", "turkey")
_POWER = re.compile(rf"\b({'|'.join(POWERS)})\b", re.IGNORECASE)


def messages(path: Path) -> Iterator[str]:
    text = path.read_text("utf-8")
    if path.suffix == ".jsonl":
        for line in text.splitlines():
            yield from json.loads(line)["messages"]
    else:
        yield from (" ".join(turn["UTTERANCES"]) for turn in json.loads(text)["TURNS"])


def with_seats(reader: Reader, message: str) -> str:
    rivals = [seat for seat in reader.seats if seat != reader.seat]
    return _POWER.sub(lambda found: rivals[POWERS.index(found[1].lower()) % len(rivals)], message)


def is_wholly_an_order(reading: Reading) -> bool:
    """Whether the message is one sentence of four words at most, and all orders, as "Wait." is."""
    if len(reading.text.split()) > 4 or re.search(r"[.!?]\s+\w|\n", reading.text):
        return False
    return not reading.noted and not reading.questions


def show(reading: Reading) -> None:
    for one in reading.explanations:
        if one.verdict is Verdict.TAKE:
            print(f"  take {one.order}: {reading.text!r}")
        elif one.verdict is Verdict.ASK:
            print(f"  ask {one.order}: {one.text!r}")


def score(name: str, reader: Reader, talk: Sequence[str]) -> None:
    taken = whole = asked = 0
    for message in talk:
        reading = read_post(reader, message)
        if reading.orders and is_wholly_an_order(reading):
            whole += 1
        elif reading.orders:
            taken += 1
        if reading.questions:
            asked += 1
        if "-v" in sys.argv:
            show(reading)
    print(
        f"{name}: {len(talk):,} messages; orders taken from {taken}, and from {whole} more that "
        f"are wholly an order; questions about {asked} ({asked / len(talk):.2%})"
    )


def main() -> None:
    paths = [Path(name) for name in sys.argv[1:] if name != "-v"]
    diplomacy = [m for path in paths if path.suffix == ".jsonl" for m in messages(path)]
    table = [m for path in paths if path.suffix == ".json" for m in messages(path)]
    for name, seat in GAMES.items():
        reader = game(name, (), seat).reader
        if diplomacy:
            score(f"{name}, Diplomacy", reader, diplomacy)
            score(f"{name}, with seats", reader, [with_seats(reader, m) for m in diplomacy])
        if table:
            score(f"{name}, CRD3", reader, table)


if __name__ == "__main__":
    main()

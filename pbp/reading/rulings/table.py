"""What a ruling can name, and the lines in it that are more than narration."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rapidfuzz import fuzz, process

from ...api import Change
from ..english import ARTICLES, PREPOSITIONS
from .changes import Keys

EVERYONE = ("all", "everyone", "everybody")
LABELLED = re.compile(r"[\s*_•(-]*+([^:]{1,200}?)[\s*_]*+:[*_]*+\s*(.*)", re.DOTALL)
"""Some words, a colon, and the rest."""
SENTENCE_END = re.compile(r"(?<=[.!?\"”)])\s+")
LONGEST_LOOK = 300
"""In characters: how much of a long line is searched for a label, or for changes at its end."""
_AND = re.compile(r"\s*(?:,|&|\band\b)\s*", re.IGNORECASE)
_NEAR_A_SEAT = 75


@dataclass
class Line:
    """Changes to some seats, or words for them alone; or what looks like either, and is not."""

    text: str
    seats: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    aside: str = ""
    fault: str = ""
    is_private: bool = False
    """It starts a paragraph that is not for everyone, even if it is at fault."""
    rest: str = ""
    """The sentences that follow its changes on the same line."""


@dataclass(frozen=True)
class Table:
    """What a ruling can name."""

    seats: Mapping[str, str]
    """Each seat, by every name that it has had."""
    with_sheets: Sequence[str]
    """The seats that a change to "all" is made to."""
    keys: Keys
    has_cases: bool
    """Without any, a numbered list is a part of the narration."""
    short_names: Mapping[str, str] = field(default_factory=dict)
    """The seats by other words that can mean only one of them, in lower case."""

    @cached_property
    def by_any_name(self) -> dict[str, str]:
        """Each seat by all that it may be called, in lower case. A seat's own name comes first."""
        names = {**self.short_names, **{name.casefold(): seat for name, seat in self.seats.items()}}
        return {f"the {name}": seat for name, seat in names.items()} | names

    @cached_property
    def first_words(self) -> set[str]:
        """The words that a name for some seats can start with."""
        return {name.partition(" ")[0] for name in (*self.by_any_name, *EVERYONE)}

    def seats_in(self, label: str) -> list[str]:
        """The seats that a label such as "Albion and Bryn" names; none if it has other words."""
        known = self.by_any_name
        label = " ".join(label.split()).casefold()
        if label in known:
            return [known[label]]
        if label in EVERYONE:
            return list(dict.fromkeys(self.seats.values()))
        names = [name for name in _AND.split(label) if name]
        if not all(name in known for name in names):
            return []
        return list(dict.fromkeys(known[name] for name in names))

    def nearest_seat(self, label: str) -> str | None:
        names = list(self.seats)
        found = process.extractOne(label, names, scorer=fuzz.ratio, processor=str.casefold)
        if found and found[1] >= _NEAR_A_SEAT:
            return found[0]
        word = label.casefold().removesuffix("s")  # As "Orks" is for "Ork Horde".
        holders = [name for name in names if word in name.casefold().split()]
        return holders[0] if len(holders) == 1 and word not in ARTICLES else None

    def no_such_seat(self, label: str) -> str:
        if near := self.nearest_seat(label):
            return f"There is no seat '{label}'; did you mean '{near}'?"
        return f"There is no seat '{label}'. The seats are {', '.join(self.seats_in('all'))}."


def short_names(
    seats: Mapping[str, str], accounts: Iterable[tuple[str, str]], keys: Keys
) -> dict[str, str]:
    """The words of seats' names, and the players' accounts, that can mean only one seat.

    `accounts` has each account with a seat that it plays.
    """
    meanings: dict[str, set[str]] = {}
    for name, seat in seats.items():
        for word in name.casefold().split():
            is_small = word in ARTICLES or word in PREPOSITIONS or word == "and"
            if len(word) > 2 and word[0].isalpha() and not is_small:
                meanings.setdefault(word, set()).add(seat)
    for account, seat in accounts:
        for word in (account.casefold(), f"@{account.casefold()}"):
            meanings.setdefault(word, set()).add(seat)
    return {
        word: meant.pop()
        for word, meant in meanings.items()
        if len(meant) == 1 and word not in EVERYONE and not keys.find(word)
    }

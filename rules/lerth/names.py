"""What the nations are called. A seat may be renamed, and stays the same nation of the roster."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from string import ascii_lowercase

from .data import NATIONS

Names = Mapping[str, Sequence[str]]
"""Each name with its aliases."""
Seats = tuple[str, ...]
"""The twelve nations' present names, in roster sequence."""

_ALIASES: Names = {name: name.split()[:1] for name in NATIONS} | {
    "Noirth Elves": ["noirth", "north elves"],
    "Rat Empire": ["rat", "skaven"],
    "Hork Empire": ["hork", "undead"],
}
PEOPLES: Names = {
    "human": ["human"],
    "elf": ["elf", "elven", "elvish"],
    "dwarf": ["dwarf", "dwarven", "dwarvish"],
    "orc": ["orc", "ork", "orcish", "greenskin"],
    "skaven": ["skaven", "ratman", "ratfolk"],
    "undead": ["undead", "zombie", "skeleton"],
}
"""What players call each race."""


def roster_names(seats: Sequence[str]) -> dict[str, str]:
    """Each seat's name in the roster, by which the options, the map and the colours know it."""
    return dict(zip(seats, NATIONS, strict=True))


@lru_cache(maxsize=32)
def nation_names(seats: Seats) -> Names:
    """Each seat with its aliases. One that was renamed still goes by its names in the roster."""
    names = {}
    for seat, first in roster_names(seats).items():
        aliases = _ALIASES[first]
        names[seat] = aliases if seat == first else list(dict.fromkeys([first, *aliases]))
    return names


@lru_cache(maxsize=32)
def map_names(seats: Seats) -> Mapping[str, str]:
    """Each seat's name in the letters that the map's font has; failing that, the roster's."""
    names = {}
    for seat, first in roster_names(seats).items():
        plain = unicodedata.normalize("NFKD", seat).encode("ascii", "ignore").decode().strip()
        plain = plain.removeprefix("The ")
        names[seat] = plain if len(_letters(plain)) >= 2 else first
    return names


@lru_cache(maxsize=32)
def initials(seats: Seats) -> Mapping[str, str]:
    """The two letters that mark each nation's forces. A new name gives way to the roster's."""
    found = {seat: seat[:2] for seat, first in roster_names(seats).items() if seat == first}
    for seat, name in map_names(seats).items():
        if seat not in found:
            found[seat] = next(pair for pair in _pairs(name) if pair not in found.values())
    return found


def _pairs(name: str) -> Iterator[str]:
    first, *rest = _letters(name)
    return (first.upper() + second.lower() for second in (*rest, *ascii_lowercase))


def _letters(name: str) -> list[str]:
    return [letter for letter in name if letter.isalpha()]

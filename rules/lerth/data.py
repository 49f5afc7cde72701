"""The names of things, the figures that no option changes, and the data files."""

from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from typing import Literal, get_args

from pbp.api import counted, listing, load_table

UnitKind = Literal["soldier", "archer", "knight", "wizard", "transport", "galleon"]
BuildingKind = Literal["farm", "mine", "yard"]
Topic = Literal["swords", "armor", "bows", "books", "wood", "mining", "saws", "farming"]
RaceName = Literal["human", "elf", "dwarf", "orc", "skaven", "undead"]
Terrain = Literal["plain", "forest", "mountain"]

UNITS: dict[str, UnitKind] = {kind: kind for kind in get_args(UnitKind)}
BUILDINGS: dict[str, BuildingKind] = {kind: kind for kind in get_args(BuildingKind)}
"""In the sequence in which they are staffed."""
TOPICS: dict[str, Topic] = {topic: topic for topic in get_args(Topic)}
SHIPS = ("transport", "galleon")
GROUPS = {"army": "troops", "fleet": "ships"}
"""The names for all of a nation's units of one sort, and what each is made of."""
STOCKS = ("gold", "food", "lumber")
PRODUCT = {"farm": "food", "mine": "gold", "yard": "lumber"}

CITY_TAX = 5
TRANSPORT_ROOM = 1000
TREATMENT = {"gold": 10, "food": 1}
TREATMENTS_TO_CURE = 5
PLAGUE_PERCENT = 5
IMMUNE_ROUNDS = 5
SLOW_BUILDING = 4
"""One in so many of the Skaven's buildings takes a round more."""

MOST_UNITS = 500
"""A nation's, at once or raised in one round. Each has a name, a line and dice of its own."""
MOST_NAMED = 10_000
"""The units that a nation's orders of one round name, each as often as it is named."""
LONGEST_ROUTE = 100
"""In sectors. Every unit that is sent keeps its own copy."""

TABLES = load_table("pbp_data", "lerth/tables.toml")
PRESETS = load_table("pbp_data", "lerth/presets.toml")
VOICES = load_table("pbp_data", "lerth/voices.toml")
MAP = (files("pbp_data") / "lerth" / "map.txt").read_text("utf-8")

NATIONS: tuple[str, ...] = tuple(TABLES["nations"])
"""The roster."""
COLOURS = {
    "Hillva": "#5b2c83",
    "Mounta": "#d93a32",
    "Rat Empire": "#1d6b3a",
    "Noirth Elves": "#4a90e8",
    "Loral": "#1f3a93",
    "Ander": "#9be07c",
    "Lill Empire": "#f7e04b",
    "Hal": "#94602f",
    "Jorg": "#f79a2e",
    "Rorg": "#c4a3ec",
    "Lara": "#3fd6c8",
    "Hork Empire": "#f9a3c7",
}


def tally(nouns: Iterable[str]) -> str:
    """As in "2 soldiers and 1 wizard"."""
    return listing(counted(count, noun) for noun, count in Counter(nouns).items())


def some(items: Iterable[str], most: int = 4, rest: str = "{} more") -> str:
    """A list short enough for one line of a report. `rest` words how many are left out."""
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [rest.format(len(names) - most + 1)]
    return listing(names)

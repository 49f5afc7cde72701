"""The names of things, and the figures that no option changes."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((files("pbp_data") / "arps" / f"{name}.toml").read_text("utf-8"))


WORDS: dict[str, dict[str, list[str]]] = table("words")
CHARACTERISTICS = tuple(WORDS["characteristics"])
SKILLS = tuple(WORDS["skills"])
TRAITS = (*CHARACTERISTICS, *SKILLS)
COMBAT_TRAITS = ("strength", "dexterity", "fighting", "evasion", "ranged")
EFFECTS = {
    "strike": ("attack", "damage", "stun", "knockback"),
    "blast": ("accurate", "area", "deadly", "knockback", "stun"),
}
"""A sheet lists an effect with its base, as "blast stun"."""
BASES = {f"{base} {effect}": base for base, effects in EFFECTS.items() for effect in effects}
UTILITIES = ("telekinesis", "hide energy", "sense energy")
BOOSTS = ("boost strength", "boost speed", "extra actions", "flight")
"""Bought at the start of a turn, for no action."""

POINTS = 10
AVERAGE = 2
HIGHEST = dict.fromkeys(CHARACTERISTICS, 10) | dict.fromkeys(SKILLS, 50)
"""The rulebook sets no limit to a skill; this one keeps a roll short enough to print."""
LINE = 20
STARTS = (8, 12)
REACH = 1
MOST_DAYS = 365
"""In one round. Training is worked out day by day."""
QUARTERS = 4
"""XP is stored in quarter-points."""


def title(name: str) -> str:
    return name.upper() if name in ("hp", "ep", "xp") else name.title()


def listing(names: Iterable[str]) -> str:
    *most, last = list(names) or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def in_points(quarters: int) -> str:
    whole, part = divmod(quarters, QUARTERS)
    return f"{whole if whole or not part else ''}{('', '¼', '½', '¾')[part]}"

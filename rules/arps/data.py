"""The names of things, and the figures that no option changes."""

from pbp.api import load_table

WORDS: dict[str, dict[str, list[str]]] = load_table("pbp_data", "arps/words.toml")
PRICES: dict[str, dict[str, int]] = load_table("pbp_data", "arps/prices.toml")
PRESETS = load_table("pbp_data", "arps/presets.toml")
BUILDS = load_table("pbp_data", "arps/builds.toml")
CHARACTERISTICS = tuple(WORDS["characteristics"])
SKILLS = tuple(WORDS["skills"])
TRAITS = (*CHARACTERISTICS, *SKILLS)
LEVEL_WORDS = WORDS["characteristics"] | WORDS["skills"]
POWER_WORDS = WORDS["powers"] | WORDS["effects"]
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
MOST_MONEY = 10**9
MOST_ITEMS, MOST_ALIKE, LONGEST_ITEM = 30, 99, 40
"""How many kinds of item a character carries, how many of each, and the letters in a name."""
QUARTERS = 4
"""XP is stored in quarter-points."""


def title(name: str) -> str:
    return name.upper() if name in ("hp", "ep", "xp") else name.title()


def in_points(quarters: int) -> str:
    whole, part = divmod(quarters, QUARTERS)
    return f"{whole if whole or not part else ''}{('', '¼', '½', '¾')[part]}"

"""The manual's tables, and the words for what is in them."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field

from pbp.api import Model, load_table

Resource = Literal["people", "food", "building", "tech", "magic"]
Affinity = Literal["tech", "magic"]
RESOURCES: tuple[str, ...] = ("people", "food", "building", "tech", "magic")
METERS = ("people", "shamans", "food", "building", "tech", "magic")
BOAT_LOAD = 10
GIANTS = {"magic": "idol", "tech": "mecha"}
"""The manual has no one word for idols and mechas; here they are giants."""


def amounts(values: Mapping[Any, int], sign: str = "") -> str:
    """As in "10 Building, 20 Tech"."""
    names = {"each": "of each resource", "affinity": "Tech or Magic"}
    return ", ".join(
        f"{value:{sign},} {'Shaman' if (key, value) == ('shamans', 1) else name}"
        for key, value in values.items()
        if value and (name := names.get(key, key.title()))
    )


def spread(values: Mapping[str, int], affinity: str) -> dict[str, int]:
    """`values` with `each` and `affinity` turned into the meters they stand for."""
    result: dict[str, int] = {}
    for key, value in values.items():
        for meter in {"each": RESOURCES, "affinity": (affinity,)}.get(key, (key,)):
            result[meter] = result.get(meter, 0) + value
    return result


class Award(Model):
    """A booster or an item; the data files explain the keys."""

    title: str
    when: str = ""
    note: str = ""
    relief_for: str = ""
    needs: dict[str, int] = Field(default_factory=dict)
    gives: dict[str, int] = Field(default_factory=dict)
    builds: dict[str, int] = Field(default_factory=dict)
    points: int = 0
    conquests: int = 0
    held: bool = False
    automatic: bool = False
    aliases: list[str] = Field(default_factory=list)

    @property
    def condition(self) -> str:
        parts = [
            f"You have {amounts(self.needs)}." if self.needs else "",
            f"Islands conquered: {self.conquests}." if self.conquests else "",
            self.when,
        ]
        return " ".join(filter(None, parts))

    @property
    def effect(self) -> str:
        parts = [
            f"{amounts(self.gives, '+')}." if self.gives else "",
            *(f"{n} free {name.title()}{'s' * (n > 1)}." for name, n in self.builds.items()),
            f"+{self.points} battle points." if self.points else "",
            self.note,
        ]
        return " ".join(filter(None, parts))


def _awards(path: str) -> dict[str, Award]:
    return {name: Award(**fields) for name, fields in load_table("pbp_data", path).items()}


BOOSTERS = _awards("four-islands/boosters.toml")
ITEMS = _awards("four-islands/items.toml")
BUILDINGS = load_table("pbp_data", "four-islands/buildings.toml")
"""The manual's buildings. A game's own are in its options."""
PRESETS = load_table("pbp_data", "four-islands/presets.toml")

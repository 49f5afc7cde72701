"""The manual's tables, and the words for what is in them."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import Field

from pbp.api import Model

Resource = Literal["people", "food", "building", "tech", "magic"]
Affinity = Literal["tech", "magic"]
RESOURCES: tuple[str, ...] = ("people", "food", "building", "tech", "magic")
METERS = ("people", "shamans", "food", "building", "tech", "magic")
BOAT_LOAD = 10
GIANTS = {"magic": "idol", "tech": "mecha"}
"""The manual has no one word for idols and mechas; here they are giants."""


@cache
def table(name: str) -> dict[str, Any]:
    text = (files("pbp_data") / "four-islands" / f"{name}.toml").read_text("utf-8")
    return tomllib.loads(text)


def amounts(values: Mapping[Any, int], sign: str = "") -> str:
    """As in "10 Building, 20 Tech"."""
    names = {"each": "of each resource", "affinity": "Tech or Magic"}
    return ", ".join(
        f"{value:{sign},} {'Shaman' if (key, value) == ('shamans', 1) else name}"
        for key, value in values.items()
        if value and (name := names.get(key, key.title()))
    )


def counted(number: int, noun: str) -> str:
    """As in "1 Boat" and "2 Boats"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(names: Sequence[str]) -> str:
    """As in "Tech, Magic and People"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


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


BOOSTERS = {name: Award(**fields) for name, fields in table("boosters").items()}
ITEMS = {name: Award(**fields) for name, fields in table("items").items()}

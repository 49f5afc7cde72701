"""The house rules that a host or a moderator may set."""

import re
from functools import cached_property
from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from pbp.api import Model

from .data import BUILDINGS, RESOURCES, Resource, amounts

ABILITIES = {
    "idol": "Magic tribes only; takes a spare Shaman; one an island; yields every second round",
    "mecha": "Tech tribes only; takes a spare Shaman; one an island; yields every second round; "
    "returns the Shaman after 20 rounds",
    "worship house": "Lets you ordain",
    "boat": "Lands 10 People",
    "bridge": "Lets you attack at once",
    "powerhouse": "Doubles your Building income",
}


class Formula(Model):
    pay: Resource
    people: NonNegativeInt = 0
    food: NonNegativeInt = 0


class Building(Model):
    """See data/four-islands/buildings.toml."""

    title: str = ""
    cost: dict[Literal[Resource, "affinity"], NonNegativeInt] = Field(default_factory=dict)
    formula: Formula | None = None
    yields: dict[Resource, NonNegativeInt] = Field(default_factory=dict)
    upkeep: dict[Resource, NonNegativeInt] = Field(default_factory=dict)
    wipes: Literal["tech", "magic", ""] = ""
    aliases: list[str] = Field(default_factory=list)


class Sheet(Model):
    people: NonNegativeInt = 100
    shamans: PositiveInt = 1
    food: NonNegativeInt = 100
    building: NonNegativeInt = 100
    tech: NonNegativeInt = 100
    magic: NonNegativeInt = 100


class Options(Model):
    boat_income: NonNegativeInt = Field(100, description="Building that a Boat yields each round.")
    build_limit: NonNegativeInt = Field(
        0, description="Buildings that a tribe may buy in a round, Boats apart; 0 is no limit."
    )
    peace_rounds: NonNegativeInt = Field(0, description="Opening rounds with no launches.")
    price_floor: NonNegativeInt = Field(
        0, description="The least that a Weaponhouse or a Magic Academy costs."
    )
    gather_yield: NonNegativeInt = Field(5, description="Food from gathering.")
    hunger_gap: NonNegativeInt = Field(
        50, description="Deaths from hunger among 500 to 1,500 People."
    )
    housing: bool = Field(True, description="Newcomers cost 1 Building each.")
    wipes: bool = Field(True, description="Some buildings empty the Tech or Magic meter.")
    round_limit: NonNegativeInt = Field(0, description="The last round; 0 is no limit.")
    victory: str = Field(
        "conquest", description='"conquest", or a target that also wins, such as "5000 tech".'
    )
    sheet: Sheet = Field(default_factory=Sheet, description="Every tribe's starting sheet.")
    buildings: dict[str, Building] = Field(
        default_factory=lambda: BUILDINGS,
        validate_default=True,
        description="Changed and new buildings.",
    )

    @field_validator("victory")
    @classmethod
    def _victory(cls, text: str) -> str:
        words = sorted(re.split(r"[\s:=]+", text.strip().lower().replace(",", "")))
        is_target = len(words) == 2 and words[0].isdecimal() and words[1] in RESOURCES
        if words != ["conquest"] and not is_target:
            raise ValueError('write "conquest", or an amount and a resource, such as "5000 tech"')
        return " ".join(words)

    @field_validator("buildings")
    @classmethod
    def _buildings(cls, given: dict[str, Building]) -> dict[str, Building]:
        buildings = {}
        for title, building in given.items():
            name = plain_name(title)
            if not re.fullmatch(r"[^\W\d]+( [^\W\d]+)*", name):
                raise ValueError(f"name the building '{title}' with letters and spaces only")
            if name in buildings:
                raise ValueError(f"to change '{title}', spell it '{name}'")
            if not any(building.cost.values()) and not building.formula:
                raise ValueError(f"give '{title}' a cost, or any number of it could be built")
            building.title = building.title or (title.title() if title.islower() else title)
            buildings[name] = building
        return buildings

    @property
    def target(self) -> tuple[str, int] | None:
        amount, _, resource = self.victory.partition(" ")
        return (resource, int(amount)) if resource else None

    @cached_property
    def yields(self) -> dict[str, dict[Resource, int]]:
        """What each building yields under these options."""
        result = {name: dict(building.yields) for name, building in self.buildings.items()}
        if self.boat_income != Options.model_fields["boat_income"].default:
            result["boat"]["building"] = self.boat_income
        return result

    @cached_property
    def catalogue(self) -> list[dict[str, Any]]:
        """The buildings in words, for `!rules` and the docs."""
        return [
            {
                "title": building.title,
                "cost": self.price_in_words(building),
                "yields": amounts(self.yields[name], "+"),
                "notes": "; ".join(self._notes(name, building)),
            }
            for name, building in self.buildings.items()
        ]

    def price_in_words(self, building: Building) -> str:
        parts = [amounts(building.cost)]
        if formula := building.formula:
            shares = {"People": formula.people, "Food": formula.food}
            terms = " + ".join(f"{share}% of {name}" for name, share in shares.items() if share)
            floor = f", at least {self.price_floor:,}" if self.price_floor else ""
            parts.append(f"{formula.pay.title()} equal to {terms}{floor}")
        return ", ".join(filter(None, parts))

    def _notes(self, name: str, building: Building) -> list[str]:
        notes = [ABILITIES[name]] if name in ABILITIES else []
        if building.upkeep:
            notes.append(f"upkeep {amounts(building.upkeep)}")
        if building.wipes and self.wipes:
            notes.append(f"empties {building.wipes.title()}{' every round' * (name == 'mecha')}")
        return notes


def plain_name(title: str) -> str:
    """The canonical spelling of a name: lower case, without punctuation."""
    return " ".join(re.sub(r"[^\w\s-]", "", title.lower()).replace("-", " ").split())

"""A style of spending: how much a tribe cares for each resource."""

from dataclasses import dataclass, replace
from random import Random

from pbp.api import load_table

_WEIGHTS = ("people", "food", "building", "own", "other")


@dataclass(frozen=True)
class Style:
    """See data/four-islands/styles.toml."""

    people: float
    food: float
    building: float
    own: float
    other: float
    spare_meals: int

    def weights(self, affinity: str) -> dict[str, float]:
        """By the keys of the sheet, for a tribe of this affinity."""
        weights = {"people": self.people, "food": self.food, "building": self.building}
        return weights | {"tech": self.other, "magic": self.other, affinity: self.own}

    def varied(self, random: Random) -> "Style":
        """A style like this one, with two of its weights up to three times greater or smaller."""
        changed = random.sample(_WEIGHTS, 2)
        return replace(self, **{k: getattr(self, k) * 3 ** random.uniform(-1, 1) for k in changed})


_TABLE = load_table("pbp_data", "four-islands/styles.toml")
INVESTING = {key: [Style(**row) for row in rows] for key, rows in _TABLE["investing"].items()}
MUSTERING = [Style(**row) for row in _TABLE["mustering"]]
CAREFUL = [Style(**row) for row in _TABLE["careful"]]

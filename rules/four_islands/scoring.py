"""A battle's two sides, and the points that each scores."""

from collections import Counter
from dataclasses import dataclass, field

from .data import BOAT_LOAD, BOOSTERS, METERS, RESOURCES
from .state import Expedition, Tribe


@dataclass
class Side:
    seats: list[str]
    force: Counter[str]
    boosters: list[tuple[str, str]] = field(default_factory=list)
    """Those that count in this battle, as (seat, booster)."""
    points: list[tuple[str, int]] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(points for _, points in self.points)

    @property
    def name(self) -> str:
        return " and ".join(self.seats)


def whole(tribe: Tribe) -> Counter[str]:
    return Counter({key: tribe.meter(key) for key in METERS})


def committed(tribe: Tribe, expedition: Expedition) -> Counter[str]:
    """The share of each resource that is at stake. Shamans go whole."""
    share = {key: tribe.meter(key) * expedition.share // 100 for key in RESOURCES}
    return Counter({**share, "shamans": tribe.shamans})


def landed(tribe: Tribe, expedition: Expedition) -> Counter[str]:
    force = committed(tribe, expedition)
    if expedition.by == "boat":
        force["people"] = min(force["people"], BOAT_LOAD * tribe.owns("boat"))
    return force


def score(attack: Side, defence: Side) -> None:
    """Fills in both sides' points."""
    eaten = any(name == "my army eats yours" for _, name in attack.boosters)
    defenders = 0 if eaten else defence.force["people"]
    lead = attack.force["people"] - defenders
    attack.points = _points(attack, defence, lead)
    defence.points = _points(defence, attack, -lead)


def _points(side: Side, other: Side, lead: int) -> list[tuple[str, int]]:
    ours, theirs = side.force, other.force
    points = [(f"Shamans: {ours['shamans']:,}", 100 * ours["shamans"])]
    if lead >= 100:
        points.append((f"People: {lead:,} more", lead // 100 * 100))
    for times in (4, 3, 2):
        if ours["building"] and ours["building"] >= times * theirs["building"]:
            points.append((f"Building: {times} times theirs or more", 100 * (times - 1)))
            break
    for key in ("tech", "magic"):
        if ours[key] > theirs[key]:
            points.append((f"{key.title()}: higher", 100))
        elif ours[key] == theirs[key]:
            points.append((f"{key.title()}: equal", 50))
    return points + [(BOOSTERS[name].title, BOOSTERS[name].points) for _, name in side.boosters]

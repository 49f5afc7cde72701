"""The world as one nation's advisers measure it: who stands where, and how strong they are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from ..data import NATIONS, SHIPS, UNITS, Terrain, UnitKind
from ..options import Options
from ..state import Unit, World

FAR = 99
"""The steps to a place that cannot be reached."""
TROOPS = tuple(kind for kind in UNITS.values() if kind not in SHIPS)
_SECOND_ENEMIES = 0.3
"""Enemies seldom strike together, so all but the strongest count for this much."""
_LAST_ROUNDS = 10
_DARING_A_ROUND = 0.02
"""In each of the last rounds, a nation that is behind accepts so much worse odds."""
_FINAL_ROUNDS = 5
"""So near the round limit, the nation with the most capitals is about to win."""
_GARRISONS = 0.5
"""Troops seldom leave a capital, so those in one count for this much against its surroundings."""


@dataclass
class Stack:
    """One nation's troops in one sector, or aboard its ships there."""

    seat: str
    sector: str
    units: list[Unit] = field(default_factory=list)
    bulk: dict[UnitKind, int] = field(default_factory=dict)
    """The sum of `bulk` for each kind."""


def bulk(hp: int) -> int:
    """What a unit's Attack and Defence are multiplied by. A wounded unit still strikes in full."""
    return hp + 1


class Survey:
    """Measures troops by their power. Of two sides in a battle, the one with more tends to win."""

    def __init__(self, options: Options, view: World, seat: str) -> None:
        self.options, self.atlas, self.view, self.seat = options, options.atlas, view, seat
        self.stacks: dict[str, list[Stack]] = {}
        """By nation."""
        self.standing: dict[str, list[Stack]] = {}
        """By sector."""
        self.cities = {other: view.cities_of(other) for other in view.living()}
        self.capitals = {other: view.capitals_of(other) for other in self.cities}
        self.land = Counter(view.owners.values())
        """The number of each nation's sectors."""
        self.enemies = [other for other in self.cities if view.hostile(seat, other)]
        self._strengths: dict[tuple[str, UnitKind, tuple[Terrain, ...]], int] = {}
        self._recruits: dict[str, dict[UnitKind, int]] = {}
        self._dangers: dict[str, float] = {}
        for other in self.cities:
            self._count_troops(other)

    def _count_troops(self, seat: str) -> None:
        stacks: dict[str, Stack] = {}
        for unit in self.view.nations[seat].units:
            if unit.kind in SHIPS:
                continue
            if unit.sector not in stacks:
                stacks[unit.sector] = Stack(seat, unit.sector)
            stack = stacks[unit.sector]
            stack.units.append(unit)
            stack.bulk[unit.kind] = stack.bulk.get(unit.kind, 0) + bulk(unit.hp)
        self.stacks[seat] = list(stacks.values())
        for sector, stack in stacks.items():
            self.standing.setdefault(sector, []).append(stack)

    def strength(self, seat: str, kind: UnitKind, sector: str) -> int:
        """Attack plus Defence."""
        key = seat, kind, self.atlas.sectors[sector].terrain
        if key not in self._strengths:
            self._strengths[key] = sum(self.options.stats(self.view.nations[seat], kind, sector))
        return self._strengths[key]

    def worth(self, seat: str, kind: UnitKind, sector: str) -> int:
        """The power of one recruit."""
        return max(1, bulk(self.options.units[kind].hp) * self.strength(seat, kind, sector))

    def power(self, units: Iterable[Unit], sector: str) -> int:
        """The power that some of the nation's own troops would have in a sector."""
        strengths = {kind: self.strength(self.seat, kind, sector) for kind in TROOPS}
        return sum(bulk(unit.hp) * strengths[unit.kind] for unit in units)

    def stack_power(self, stack: Stack, sector: str) -> int:
        return sum(n * self.strength(stack.seat, kind, sector) for kind, n in stack.bulk.items())

    def might(self, seat: str, sector: str) -> int:
        """The power that all of a nation's troops would have in a sector."""
        return sum(self.stack_power(stack, sector) for stack in self.stacks[seat])

    def reserve(self, seat: str, city: str) -> int:
        """The power that a nation could recruit at once, which fights in the same round."""
        if seat not in self._recruits:
            self._recruits[seat] = self._could_recruit(seat)
        return max(n * self.worth(seat, kind, city) for kind, n in self._recruits[seat].items())

    def _could_recruit(self, seat: str) -> dict[UnitKind, int]:
        """How many of each kind a nation could raise, if it raised no other."""
        nation, units = self.view.nations[seat], self.options.units
        # Workers count by half, since their buildings would have to be pulled down first.
        people = (nation.civilians + self.options.idle(nation)) // 2
        counts = {k: min(nation.gold // units[k].gold, people // units[k].people) for k in TROOPS}
        if each := self.options.wizards_per_capital:
            kept = sum(unit.kind == "wizard" for unit in nation.units)
            counts["wizard"] = min(counts["wizard"], max(0, each * len(self.capitals[seat]) - kept))
        most = self.options.troops_allowed(self.view, seat)
        return {k: min(n, most) for k, n in counts.items()}

    def steps(self, start: str, goal: str) -> int:
        """The rounds that troops need to reach a land sector. From a ship it is an estimate."""
        if start in self.atlas.sea:
            return self.atlas.apart(start, goal)
        return self.atlas.distances(goal).get(start, FAR)

    def is_hostile(self, other: str) -> bool:
        return other in self.enemies

    def allies_against(self, enemy: str) -> list[str]:
        """The nation's allies who are at war with that enemy too."""
        return [a for a in self.view.nations[self.seat].allies if self.view.hostile(a, enemy)]

    def home_of(self, sector: str) -> str | None:
        """The nation that began the game with a sector."""
        home = self.atlas.sectors[sector].home
        return self.view.seats[NATIONS.index(home)] if home else None

    def held(self, sector: str) -> int:
        """The power of the enemies in a sector."""
        stacks = (one for one in self.standing.get(sector, ()) if self.is_hostile(one.seat))
        return sum(self.stack_power(stack, sector) for stack in stacks)

    def support(self, sector: str, enemy: str) -> int:
        """The power of the allies in or beside a sector who are at war with that enemy too."""
        allies = self.allies_against(enemy)
        near = (sector, *self.atlas.neighbours[sector])
        stacks = (stack for one in near for stack in self.standing.get(one, ()))
        return sum(self.stack_power(stack, sector) for stack in stacks if stack.seat in allies)

    def danger(self, sector: str) -> float:
        """The enemy power that troops can expect to meet in a sector in this round."""
        if sector not in self._dangers:
            self._dangers[sector] = combined(self._within_a_step(sector).values())
        return self._dangers[sector]

    def _within_a_step(self, sector: str) -> dict[str, float]:
        powers: dict[str, float] = {}
        owner = self.view.owners.get(sector)
        if owner and self.is_hostile(owner) and sector in self.cities[owner]:
            powers[owner] = self.reserve(owner, sector)
        for near in (sector, *self.atlas.neighbours[sector]):
            for stack in self.standing.get(near, ()):
                if self.is_hostile(stack.seat):
                    is_garrison = near != sector and near in self.capitals[stack.seat]
                    power = self.stack_power(stack, sector) * (_GARRISONS if is_garrison else 1)
                    powers[stack.seat] = powers.get(stack.seat, 0) + power
        return powers

    def rounds_left(self) -> int:
        """Counts the open round too."""
        limit = self.options.round_limit
        return limit - self.view.round + 1 if limit else FAR

    @cached_property
    def caution(self) -> float:
        """Falls below 1 as time runs out for a nation that is behind, and has nothing to lose."""
        if self.rounds_left() > _LAST_ROUNDS or self.view.ranking()[0] == self.seat:
            return 1
        return 1 - _DARING_A_ROUND * (_LAST_ROUNDS - self.rounds_left())

    def is_about_to_win(self, seat: str) -> bool:
        """Whether a nation has conquered, and needs one more capital or need only wait."""
        held = len(self.capitals[seat])
        if held < 2:
            return False
        is_first = all(held > len(self.capitals[other]) for other in self.cities if other != seat)
        return held >= self.options.victory_capitals - 1 or (
            is_first and self.rounds_left() <= _FINAL_ROUNDS
        )


def combined(powers: Iterable[float]) -> float:
    """What the powers of several enemies come to."""
    each = list(powers)
    strongest = max(each, default=0)
    return strongest + _SECOND_ENEMIES * (sum(each) - strongest)

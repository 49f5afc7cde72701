"""Watching over the cities: who could attack each, how soon, and whether they seem to mean to."""

from dataclasses import dataclass

from ..threats import on_their_way
from .survey import Stack, Survey, combined

MARGIN = 1.1
"""What a defence is raised to, as a multiple of the attack."""
SURE_MARGIN = 1.5
"""The same in the round of the attack, when a narrow margin would leave it to the dice."""
HOPELESS = 0.8
"""A city is given up if its defence cannot be raised to this share of the attack."""
_SIGHT = 3
"""The steps within which troops count against a city even without a route to it."""
_LURKING = {0: 1.0, 1: 1.0, 2: 0.6, 3: 0.35}
"""By their steps from a city, the share of troops that a garrison is kept against."""
_TRUST = 0.4
"""What that share is multiplied by for an ally's troops, who must break the alliance first."""


@dataclass(frozen=True)
class Alarm:
    """Troops that are plainly coming for a city."""

    steps: int
    power: float
    """Of all who can be there within `steps` rounds."""


@dataclass(frozen=True)
class Watch:
    city: str
    alarms: list[Alarm]
    """The soonest first."""
    lurking: dict[str, float]
    """By nation, the power to keep a garrison against."""

    @property
    def at_the_gates(self) -> float:
        """The power that can attack in this round."""
        return max((alarm.power for alarm in self.alarms if alarm.steps == 1), default=0)

    @property
    def coming(self) -> float:
        return self.alarms[-1].power if self.alarms else 0


def watches(survey: Survey) -> list[Watch]:
    """One for each of the nation's cities: its own capital, the other capitals, and the rest."""
    seat = survey.seat
    own, capitals = survey.view.nations[seat].capital, survey.capitals[seat]
    cities = sorted(survey.cities[seat], key=lambda city: (city != own, city not in capitals))
    routed: dict[tuple[str, str, str], int] = {}
    for threat in on_their_way(survey.atlas, survey.view, seat, cities):
        for unit in threat.units:
            routed.setdefault((threat.enemy, unit.sector, threat.sector), threat.rounds + 1)
    return [_watch(survey, city, routed) for city in cities]


def _watch(survey: Survey, city: str, routed: dict[tuple[str, str, str], int]) -> Watch:
    """`routed` has the steps of stacks with a route to a city, by nation, sector and city."""
    coming: list[tuple[int, str, int]] = []
    lurking: dict[str, float] = {}
    for other, stacks in survey.stacks.items():
        if other == survey.seat:
            continue
        for stack in stacks:
            steps, by_route = (
                survey.steps(stack.sector, city),
                routed.get((other, stack.sector, city)),
            )
            if steps > _SIGHT and not by_route:
                continue
            power = survey.stack_power(stack, city)
            if _is_coming(survey, stack, steps):
                coming.append((max(1, steps), other, power))
            elif by_route:
                coming.append((by_route, other, power))
            share = _LURKING.get(steps, 0) * (1 if survey.is_hostile(other) else _TRUST)
            lurking[other] = lurking.get(other, 0) + power * share
    return Watch(city, _alarms(coming), lurking)


def _is_coming(survey: Survey, stack: Stack, steps: int) -> bool:
    """Whether troops so many steps from a city seem to mean to attack it."""
    owner = survey.view.owners.get(stack.sector)
    if not survey.is_hostile(stack.seat):
        return owner == survey.seat and steps <= 1
    # Land that an invader has just taken is its own too, so the home of a sector counts as well.
    is_in_a_capital = stack.sector in survey.capitals[stack.seat]
    if survey.seat in (owner, survey.home_of(stack.sector)) and not is_in_a_capital:
        return steps <= _SIGHT
    return steps <= (1 if owner == stack.seat else _SIGHT - 1)


def _alarms(coming: list[tuple[int, str, int]]) -> list[Alarm]:
    powers: dict[str, float] = {}
    alarms = {}
    for steps, seat, power in sorted(coming, key=lambda one: one[0]):
        powers[seat] = powers.get(seat, 0) + power
        alarms[steps] = Alarm(steps, combined(powers.values()))
    return list(alarms.values())

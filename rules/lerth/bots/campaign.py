"""Choosing the capital to go for next, and the port if it lies over the sea.

Bots remember nothing, so they choose anew each round. A choice holds because the army draws nearer.
"""

from dataclasses import dataclass
from random import Random

from .survey import FAR, Survey

SMALLEST_WAVE, LARGEST_WAVE = 6, 24
"""The troops that cross the sea together. Each needs a transport, with its crew and its lumber."""
_CROSSING = 2
"""The rounds that a crossing adds to the way: one for a port, and one for its transports."""
_FOUNDING = 4
"""The steps that an army would march to a port rather than found a nearer one."""
_ALLIES = 0.9
"""What the troops of allies count for, if they are within `_HELP_STEPS` of the target."""
_HELP_STEPS = 6
_LATE = 0.6
"""What defenders count for if they are further from the target than the attackers."""
_WORST_ODDS = 3

# What a campaign costs is counted in steps. These are added to the way there.
_EVEN_ODDS = 5.5
"""For a defence that equals the attack. One of half the power adds half as much."""
_DETOUR = 6
_WHIM = 9
"""The most that chance adds."""

# These are taken off.
_ABOUT_TO_WIN = 2
_OWN_CAPITAL = 2
_ANNEXATION = 2
"""For each capital that would come with the victim's own."""
_UNDER_WAY = 1
_DOUBLE_LAND = 3.5
"""For a victim with twice a nation's usual land, which had better be stopped before it has more."""
_MOST_LAND = 1.6


@dataclass(frozen=True)
class Campaign:
    target: str
    victim: str
    cost: float
    """In steps: the way there, more for a strong defence, and less for a pressing reason."""
    odds: float
    """The nation's power over the defence's, on the target's ground."""
    by_sea: bool
    """Whether the largest army has water between it and the target."""


def headquarters(survey: Survey) -> str:
    """Where the nation's largest army is, on land or at sea, or else its first city."""
    if stacks := survey.stacks[survey.seat]:
        return max(stacks, key=lambda stack: len(stack.units)).sector
    return (survey.capitals[survey.seat] or survey.cities[survey.seat])[0]


def choose(survey: Survey, random: Random) -> Campaign | None:
    """The best campaign against an enemy; None if no enemy's capital can be reached."""
    # Chance has a say only on setting out: an army that kept changing its mind would never arrive.
    whim = _WHIM if headquarters(survey) in survey.capitals[survey.seat] else 0
    choices = campaigns(survey, survey.enemies)
    return min(choices, key=lambda one: one.cost + random.uniform(0, whim), default=None)


def campaigns(survey: Survey, victims: list[str]) -> list[Campaign]:
    """A campaign for each capital of these nations that can be reached."""
    origin, found = headquarters(survey), []
    for victim in victims:
        for target in survey.capitals[victim]:
            way = _way(survey, origin, target)
            if way >= FAR:
                continue
            by_sea = survey.steps(origin, target) == FAR
            odds = _attack(survey, target, by_sea) / _defence(survey, victim, target, way)
            cost = way + _EVEN_ODDS * min(_WORST_ODDS, 1 / odds) - _urgency(survey, victim, target)
            if not by_sea and _is_behind_an_ally(survey, origin, target):
                cost += _DETOUR
            if survey.home_of(origin) == victim:
                cost -= _UNDER_WAY
            found.append(Campaign(target, victim, cost, odds, by_sea))
    return found


def _urgency(survey: Survey, victim: str, target: str) -> float:
    """The steps that an army would go out of its way for this capital."""
    usual = len(survey.atlas.land) / len(survey.view.seats)
    steps = _DOUBLE_LAND * min(_MOST_LAND, survey.land[victim] / usual)
    if survey.is_about_to_win(victim):
        steps += _ABOUT_TO_WIN
    if survey.options.annexation and target == survey.view.nations[victim].capital:
        steps += _ANNEXATION * len(survey.capitals[victim])
    if target == survey.view.nations[survey.seat].capital:
        steps += _OWN_CAPITAL
    return steps


def _is_behind_an_ally(survey: Survey, origin: str, target: str) -> bool:
    """Whether the way leads through the capital of an ally, who would take that for an attack."""
    allies = survey.view.nations[survey.seat].allies
    return any(
        survey.steps(origin, city) + survey.steps(city, target) == survey.steps(origin, target)
        for ally in allies
        for city in survey.capitals[ally]
        if city != target and survey.steps(origin, city) > 1
    )


def _way(survey: Survey, origin: str, target: str) -> int:
    """The rounds that it takes to bring an army to the target."""
    atlas, seat, steps = survey.atlas, survey.seat, survey.steps(origin, target)
    if origin in atlas.sea and survey.steps(survey.cities[seat][0], target) < FAR:
        # An army at sea does not turn back for its own shore while there is another.
        return steps + _CROSSING
    if steps < FAR:
        return steps
    if atlas.harbours.keys().isdisjoint(atlas.distances(target)):
        return FAR
    bases = [survey.steps(city, target) for city in survey.cities[seat]]
    sent = (one for one in survey.stacks[seat] if len(one.units) >= SMALLEST_WAVE)
    bases += [survey.steps(stack.sector, target) for stack in sent]
    return min(atlas.apart(origin, target) + _CROSSING, min(bases) + _CROSSING // 2)


def _attack(survey: Survey, target: str, by_sea: bool) -> float:
    seat = survey.seat
    # With a knight more on each side, nations that have no troops yet compare as equals.
    knight = survey.worth(seat, "knight", target)
    power = survey.might(seat, target)
    if by_sea:
        across = [one for one in survey.stacks[seat] if survey.steps(one.sector, target) < FAR]
        over = sum(survey.stack_power(stack, target) for stack in across)
        power = min(power, over + LARGEST_WAVE * knight)
    return knight + power + survey.reserve(seat, target) / 2 + _ALLIES * _help(survey, target)


def _help(survey: Survey, target: str) -> float:
    """The power of the allies who are near a target, and at war with its owner too."""
    owner, power = survey.view.owners[target], 0
    for ally in survey.allies_against(owner):
        for stack in survey.stacks[ally]:
            if survey.steps(stack.sector, target) <= _HELP_STEPS:
                power += survey.stack_power(stack, target)
    return power


def _defence(survey: Survey, victim: str, target: str, way: int) -> float:
    """What the victim can bring to the target in time. Those who would come late count less."""
    power = survey.worth(victim, "knight", target) + survey.reserve(victim, target) / 2
    for stack in survey.stacks[victim]:
        steps = survey.steps(stack.sector, target)
        if steps < FAR:
            power += survey.stack_power(stack, target) * (1 if steps <= way + 1 else _LATE)
    return power


def ports(survey: Survey, campaign: Campaign) -> list[str]:
    """The nation's sites for a port from which to reach the target, best first."""
    atlas, target = survey.atlas, campaign.target
    ashore = (one for one in survey.stacks[survey.seat] if one.sector in atlas.land)
    behind = [one for one in ashore if survey.steps(one.sector, target) == FAR]
    is_worth_a_fleet = campaign.by_sea or sum(len(one.units) for one in behind) >= SMALLEST_WAVE
    if not behind or not is_worth_a_fleet:
        return []
    origin = max(behind, key=lambda stack: len(stack.units)).sector
    beaches = {atlas.harbours[one] for one in atlas.distances(target) if one in atlas.harbours}
    costs = {}
    for site in survey.view.sectors_of(survey.seat):
        water, steps = atlas.harbours.get(site), survey.steps(site, origin)
        if water and steps < FAR and not beaches.isdisjoint(atlas.distances(water)):
            founding = 0 if site in survey.cities[survey.seat] else _FOUNDING
            costs[site] = steps / 2 + atlas.apart(water, target) + founding
    return sorted(costs, key=costs.__getitem__)

"""Work for detachments: driving out intruders, winning land back, and taking the enemy's."""

from .council import Council
from .survey import FAR
from .troops import Troops
from .watch import MARGIN

_REACH = 3
"""The steps that a detachment goes for an errand."""
_MARGIN = 1.4
"""A detachment's power, as a multiple of the danger at its goal."""
_BATTLE_MARGIN = 2.1
"""The same for a sure battle, if there are the troops for it."""
_SHARE = 0.45
"""Of all free troops, those that may be away on errands other than a battle next door."""
_SHARE_IN_A_PUSH = 0.15
"""The same when the campaign has good odds, so that the army is needed whole."""
_RAIDERS = 2

# What makes a goal worth more than empty land, which counts 1.
_HOME = 1
_MOST_FOR_BUILDINGS = 3
_CITY = 3
_INTRUDER = 3
_CAPITAL = 12


def run_errands(council: Council, troops: Troops) -> None:
    survey, campaign = council.survey, council.campaign
    share = _SHARE_IN_A_PUSH if campaign and campaign.odds >= MARGIN else _SHARE
    allowance = max(_RAIDERS, share * sum(map(len, troops.free.values())))
    for goal in _goals(council, troops):
        needed = max(1, survey.danger(goal) * _MARGIN)
        for start in troops.near(goal, _REACH):
            power = troops.power([start], goal)
            if start == goal or power < needed:
                continue
            is_battle = survey.steps(start, goal) == 1 and survey.held(goal) > 0
            size = len(troops.free[start]) * needed / power
            if not is_battle and size > min(allowance, _largest_party(council, goal)):
                break
            if not (step := troops.step_towards(start, goal, needed)):
                continue
            if is_battle:
                units = troops.take(start, survey.danger(goal) * _BATTLE_MARGIN, goal)
            else:
                units = troops.take(start, needed, goal)
                allowance -= len(units)
            troops.send(units, step, _reason(council, goal))
            break


def _largest_party(council: Council, goal: str) -> int:
    """Land is not worth splitting an army for, but a city or an enemy is."""
    return FAR if goal in council.world.cities or council.survey.held(goal) else _RAIDERS


def _goals(council: Council, troops: Troops) -> list[str]:
    """The sectors near free troops that are worth an errand, by their worth for each step."""
    away = dict.fromkeys(troops.free, 0)
    queue = list(away)
    for sector in queue:
        if away[sector] == _REACH:
            break
        for near in council.atlas.neighbours[sector]:
            if near not in away and near in council.atlas.land:
                away[near] = away[sector] + 1
                queue.append(near)
    worth = {sector: _worth(council, sector) / max(1, steps) for sector, steps in away.items()}
    return sorted((sector for sector in worth if worth[sector]), key=lambda s: -worth[s])


def _worth(council: Council, sector: str) -> int:
    world, survey = council.world, council.survey
    owner = world.owners.get(sector)
    if world.is_friendly(council.seat, sector):
        return _INTRUDER if owner == council.seat and survey.held(sector) else 0
    if council.brief.peaceful:
        return 0
    if owner and sector in survey.capitals[owner]:
        return _CAPITAL
    is_home = survey.home_of(sector) == council.seat
    buildings = world.nations[owner].buildings if owner else world.abandoned
    worth = 1 + min(_MOST_FOR_BUILDINGS, sum(buildings.get(sector, {}).values()))
    return worth + (_CITY if sector in world.cities else 0) + (_HOME if is_home else 0)


def _reason(council: Council, goal: str) -> str:
    if council.survey.held(goal):
        return f"to drive the enemy from {goal}"
    return f"to take {goal}, which is poorly guarded"

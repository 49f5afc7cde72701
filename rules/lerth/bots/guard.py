"""Defending the capitals: garrisons, relief and sallies."""

from math import ceil, inf

from ..state import Unit
from .council import Council
from .survey import FAR, combined
from .troops import Troops
from .watch import HOPELESS, MARGIN, SURE_MARGIN, Watch

_SALLY = 1.4
"""A garrison comes out if it has so many times the power of those at its gates."""
_ARMY_FOR_A_SENTRY = 6


def relieve(council: Council, troops: Troops, watch: Watch) -> None:
    """Brings to a city as many as it takes to beat those who are coming for it."""
    city, survey = watch.city, council.survey
    there = _pinned_in(council, troops, city)
    _sally(council, troops, watch)
    for alarm in watch.alarms:
        # This round's recruits are in the city already. Only later ones are still to be counted.
        reserve = _reserve(council, city) if alarm.steps > 1 else 0
        sectors = troops.near(city, alarm.steps)
        is_hopeless = troops.power(sectors, city) + there < alarm.power * HOPELESS
        if is_hopeless and alarm.steps == 1 and not council.is_last_ditch(city):
            return
        margin = SURE_MARGIN if alarm.steps == 1 else MARGIN
        needed = alarm.power * margin - there - reserve - troops.sallied.get(city, 0)
        for sector in sectors:
            units = troops.take(sector, needed, city)
            power = survey.power(units, city)
            needed, there = needed - power, there + power
            if units and sector != city:
                _bring(troops, units, city)
        if needed > 0 and alarm.steps > 1 and council.is_last_ditch(city):
            there += _make_room(council, troops, city, needed)


def keep_garrison(council: Council, troops: Troops, watch: Watch) -> None:
    """Keeps troops at home against those who might come once the army has left."""
    city, campaign = watch.city, council.campaign
    # The army itself stands between the city and the nation that it marches on.
    faced = campaign.victim if campaign and not campaign.by_sea else None
    needed = combined(power for seat, power in watch.lurking.items() if seat != faced)
    if len(council.nation.units) >= _ARMY_FOR_A_SENTRY:
        needed = max(needed, 1)
    troops.take(city, needed - _pinned_in(council, troops, city) - _reserve(council, city), city)


def _bring(troops: Troops, units: list[Unit], city: str) -> None:
    """Sends units of one sector a step towards a city, unless they would be cut down on the way."""
    survey, sector = troops.survey, units[0].sector
    dared = inf if survey.steps(sector, city) == 1 else survey.power(units, city)
    if step := troops.step_towards(sector, city, dared):
        troops.send(units, step, f"to defend {city}")
    else:
        troops.withdraw(units, city)


def _pinned_in(council: Council, troops: Troops, city: str) -> int:
    """The power in a city that is not free to march: recruits, and those told to stay."""
    away = troops.sallied.get(city, 0)
    return council.garrison(city) - away - council.survey.power(troops.free.get(city, []), city)


def _reserve(council: Council, city: str) -> float:
    """What the nation can count on recruiting later. The rest has other uses by then."""
    return council.survey.reserve(council.seat, city) / 2


def _sally(council: Council, troops: Troops, watch: Watch) -> None:
    """Has a garrison fall on the one army at its gates, if it is much the stronger."""
    survey, city = council.survey, watch.city
    camps = [near for near in council.atlas.neighbours[city] if survey.held(near)]
    if len(camps) != 1 or city in council.contested or not troops.may_enter(city, camps[0]):
        return
    camp = camps[0]
    needed = max(survey.danger(camp), watch.coming) * _SALLY
    if survey.power(troops.free.get(city, []), camp) >= needed:
        units = troops.take(city, needed * _SALLY, camp)
        troops.sallied[city] = survey.power(units, city)
        troops.send(units, camp, f"to drive the enemy from {camp}")


def _make_room(council: Council, troops: Troops, city: str, needed: float) -> int:
    """Disbands troops that cannot come in time, so that the city can recruit in their place.

    Returns the power that this makes room for.
    """
    if not council.is_at_troop_limit():
        return 0
    worth = council.survey.worth(council.seat, "knight", city)
    wanted = min(ceil(needed / worth), council.nation.gold // council.options.units["knight"].gold)
    farthest = sorted(troops.free, key=lambda sector: -min(FAR, council.survey.steps(sector, city)))
    units = [unit for sector in farthest for unit in troops.free[sector]][:wanted]
    troops.disband(units, f"to make room for recruits in {city}")
    return len(units) * worth

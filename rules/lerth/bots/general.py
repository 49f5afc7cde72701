"""The military governor on land. Troops go to the first duty that needs them."""

from . import admiral, guard
from .campaign import Campaign
from .council import Council
from .errands import run_errands
from .survey import FAR
from .troops import Troops
from .watch import MARGIN

# Each of these is a ratio of the troops' power to the enemy's.
_STORM = 1.05
"""What a capital is attacked with."""
_STAND = 0.9
"""With less, troops neither go where the enemy can meet them nor stay in a battle."""
_OVERWHELM = 2
"""No more than this is sent to help in a battle."""
_SET_OUT = 0.4
"""The odds of a campaign for which an army leaves home, if only to contest the land."""

_SMALLEST_ARMY = 4
_LONG_MARCH = 4
"""Troops so many steps behind a city are quicker to raise anew there."""


def march(council: Council) -> None:
    troops = Troops(council)
    watches = [watch for watch in council.watches if council.must_hold(watch.city)]
    needs_one = len(council.survey.capitals[council.seat]) + 1 >= council.options.victory_capitals
    if needs_one and not any(watch.at_the_gates for watch in watches):
        _storm(council, troops)
    for watch in watches:
        guard.relieve(council, troops, watch)
    _fight_on_or_withdraw(council, troops)
    _storm(council, troops)
    for watch in watches:
        guard.keep_garrison(council, troops, watch)
    run_errands(council, troops)
    if council.campaign:
        _redeploy(council, troops, council.campaign)
        admiral.embark(council, troops)
        _advance(council, troops, council.campaign)
    if not council.brief.peaceful:
        _leave_for_port_or_home(council, troops)
    troops.give_orders()


def _fight_on_or_withdraw(council: Council, troops: Troops) -> None:
    """Troops in a battle stay if they are winning it, and help comes if that would win it."""
    survey = council.survey
    for sector in [one for one in troops.free if one in council.contested]:
        if sector not in troops.free:
            continue
        helpers = [s for s in troops.near(sector, 1) if s != sector and troops.may_enter(s, sector)]
        if troops.power([sector, *helpers], sector) < survey.danger(sector) * _STAND:
            _withdraw(council, troops, sector)
            continue
        fighting = troops.take(sector)
        troops.send(fighting, None, "")
        needed = survey.danger(sector) * _OVERWHELM - survey.power(fighting, sector)
        for start in helpers:
            units = troops.take(start, needed, sector)
            needed -= survey.power(units, sector)
            troops.send(units, sector, f"to win the battle in {sector}")


def _storm(council: Council, troops: Troops) -> None:
    """Attacks each enemy capital that the troops beside it are enough to take."""
    survey = council.survey
    for victim in survey.enemies:
        for capital in survey.capitals[victim]:
            sides = [s for s in troops.near(capital, 1) if troops.may_enter(s, capital)]
            if not sides:
                continue
            needed = survey.danger(capital) * _STORM * survey.caution
            ours, allied = troops.power(sides, capital), survey.support(capital, victim)
            # Allies beside the capital come to the same answer, and so attack together.
            if ours > needed or ours + allied > needed * MARGIN:
                for side in sides:
                    troops.send(troops.take(side), capital, f"to take {capital} from {victim}")


def _redeploy(council: Council, troops: Troops, campaign: Campaign) -> None:
    """Disbands troops far from the war if they take up places that a nearer city could fill."""
    if not council.is_at_troop_limit():
        return
    survey, gold = council.survey, council.nation.gold
    safe = (city for city in council.cities if council.is_safe(city))
    front = min((survey.steps(city, campaign.target) for city in safe), default=FAR)
    behind = []
    for sector, units in troops.free.items():
        price = sum(council.options.units[unit.kind].gold for unit in units)
        if survey.steps(sector, campaign.target) >= front + _LONG_MARCH and price <= gold:
            gold -= price
            behind += units
    troops.disband(behind, "recruits nearer the war will take their places")


def _advance(council: Council, troops: Troops, campaign: Campaign) -> None:
    """Marches the largest army on the target if the odds allow, and has the rest join it."""
    sectors = troops.near(campaign.target, FAR - 1)
    if not sectors:
        return
    lead = max(sectors, key=lambda sector: len(troops.free[sector]))
    has_a_chance = campaign.odds >= _SET_OUT * council.survey.caution
    if has_a_chance and len(troops.free[lead]) >= _SMALLEST_ARMY:
        reason = f"to take {campaign.target} from {campaign.victim}"
        meeting = _go(council, troops, lead, campaign.target, reason)
    else:
        meeting = _refuge(council, lead)
        _go(council, troops, lead, meeting, "to gather the army")
    for sector in sectors:
        if sector != lead:
            _go(council, troops, sector, meeting, "to join the army")


def _leave_for_port_or_home(council: Council, troops: Troops) -> None:
    """Sends on those who have no war on their side of the sea."""
    for sector in list(troops.free):
        if council.coast and council.survey.steps(sector, council.coast[0]) < FAR:
            _go(council, troops, sector, council.coast[0], "to take ship")
        else:
            _go(council, troops, sector, _refuge(council, sector), "to guard a city")


def _refuge(council: Council, sector: str) -> str:
    """The nearest city to hold, or else any on this side of the sea, or else the sector itself."""
    reached = [city for city in council.cities if council.survey.steps(sector, city) < FAR]
    return min(
        reached,
        key=lambda city: (not council.must_hold(city), council.survey.steps(sector, city)),
        default=sector,
    )


def _go(council: Council, troops: Troops, sector: str, goal: str, reason: str) -> str:
    """Sends a sector's troops a step on, or has them stay or fall back. Returns where they go."""
    survey = council.survey
    dared = survey.power(troops.free[sector], goal) / (_STAND * survey.caution)
    step = troops.step_towards(sector, goal, dared)
    is_post = sector in council.cities and council.must_hold(sector)
    if not step and not is_post and survey.danger(sector) * _STAND > council.garrison(sector):
        return _withdraw(council, troops, sector)
    troops.send(troops.take(sector), step, reason)
    return step or sector


def _withdraw(council: Council, troops: Troops, sector: str) -> str:
    return troops.withdraw(troops.take(sector), _refuge(council, sector))

"""The military governor at sea: a port, transports, and ferrying troops to the enemy."""

from ..data import TRANSPORT_ROOM
from ..state import Unit
from .campaign import LARGEST_WAVE, SMALLEST_WAVE
from .council import Council
from .survey import FAR
from .troops import Troops

_ODDS = 0.7
"""The odds of a campaign for which a first wave sails. A city ashore will add to it."""
_GATHERED = 0.6
"""The share of the troops on this side of the sea that a first wave waits for."""
_INLAND_STEP = 0.8
"""A step on land, against one at sea: it needs no lumber, but may have to be fought for."""
_ALLIED_BEACH = 3
"""The steps that it is worth to land where a city can be founded."""
_YARD_ROUNDS = 3
"""Yards are built to make a wave's transports in so many rounds."""
_STEPS_FOR_EVEN_ODDS = 6
"""A fleet would sail so much further to find a beach empty than to meet its equal there."""
_LONGEST_RETURN = 2
"""Empty transports further from port than this cost more in lumber than new ones do."""


def lumber_wanted(council: Council) -> int:
    """The lumber that the nation's yards should leave over each round."""
    if not council.coast or council.nation.lumber > 4 * LARGEST_WAVE:
        return 0
    troops = sum(len(stack.units) for stack in council.survey.stacks[council.seat])
    wave = min(LARGEST_WAVE, troops)
    return wave // _YARD_ROUNDS - council.options.upkeep(council.nation)["lumber"]


def found_port(council: Council) -> None:
    troops = sum(len(stack.units) for stack in council.survey.stacks[council.seat])
    if council.coast and not council.port and troops >= SMALLEST_WAVE // 2:
        site = council.coast[0]
        if not council.turn.founding and council.is_safe(site):
            council.order("ships need a port", "found", sector=site)


def shipyard(council: Council) -> None:
    """Launches the transports for the troops in port, if the lumber will last the voyage."""
    port, campaign, nation = council.port, council.campaign, council.nation
    if not port or not campaign or port in council.contested or not _is_time(council):
        return
    water = council.atlas.harbours[port]
    waiting = [unit for unit in council.free_units() if unit.sector == port]
    voyage = _voyage(council, water, waiting)
    if voyage is None:
        return
    people = sum(council.options.units[unit.kind].people for unit in waiting)
    wave = min(LARGEST_WAVE, -(-people // TRANSPORT_ROOM))
    rounds = voyage + 1
    net = council.options.forecast(council.world, council.seat)["lumber"]
    supplied = (nation.lumber + rounds * net) // (rounds + 1)
    berths = len(_empty_transports(council, water))
    count = council.affordable("transport", min(wave - berths, supplied))
    if count and (berths + count >= wave or berths + count >= max(SMALLEST_WAVE, wave // 2)):
        council.order("to cross the sea", "recruit", count=count, unit="transport", sector=water)


def embark(council: Council, troops: Troops) -> None:
    """Puts the free troops in port on the transports that lie there."""
    port = council.port
    if not port or port not in troops.free or port in council.contested or not _is_time(council):
        return
    water = council.atlas.harbours[port]
    rooms = [TRANSPORT_ROOM for _ in _empty_transports(council, water)]
    boarding = []
    for unit in troops.take(port):
        people = council.options.units[unit.kind].people
        berth = next((n for n, room in enumerate(rooms) if room >= people), None)
        if berth is not None:
            rooms[berth] -= people
            boarding.append(unit.name)
    if boarding:
        council.order("the enemy is over the sea", "board", units=boarding, ship=water)


def sail(council: Council) -> None:
    fleets: dict[str, list[Unit]] = {}
    for unit in council.free_units():
        if unit.is_ship:
            fleets.setdefault(unit.sector, []).append(unit)
    cargoes: dict[int, list[Unit]] = {}
    for unit in council.nation.units:
        if unit.aboard:
            cargoes.setdefault(unit.aboard, []).append(unit)
    for water, ships in fleets.items():
        laden = [ship for ship in ships if ship.number in cargoes]
        escorts = [ship for ship in ships if laden and ship.kind == "galleon"]
        if laden:
            cargo = [unit for ship in laden for unit in cargoes[ship.number]]
            _invade(council, water, laden, escorts, cargo)
        if empty := [s for s in ships if s.number not in cargoes and s.kind == "transport"]:
            _return(council, water, empty)


def _is_time(council: Council) -> bool:
    """Whether troops should cross now: the odds are fair, or others are over there already."""
    survey, campaign = council.survey, council.campaign
    if not campaign:
        return False
    places = [*council.cities, *(stack.sector for stack in survey.stacks[council.seat])]
    has_foothold = any(place in council.atlas.distances(campaign.target) for place in places)
    shore = council.atlas.distances(council.coast[0])
    behind = sum(len(one.units) for one in survey.stacks[council.seat] if one.sector in shore)
    waiting = len(council.troops_in(council.coast[0]))
    if has_foothold:
        return waiting >= SMALLEST_WAVE // 2
    is_gathered = waiting >= max(SMALLEST_WAVE, min(LARGEST_WAVE, behind * _GATHERED))
    return is_gathered and campaign.odds >= _ODDS


def _empty_transports(council: Council, water: str) -> list[Unit]:
    laden = {unit.aboard for unit in council.nation.units}
    ships = (unit for unit in council.nation.units if unit.kind == "transport")
    return [s for s in ships if s.sector == water and s.number not in laden and not s.route]


def _voyage(council: Council, water: str, cargo: list[Unit]) -> int | None:
    """The steps from port to the beach that troops would make for; None if there is none."""
    landing = _best_landing(council, water, cargo) if cargo else None
    return council.atlas.distances(water)[landing[0]] if landing else None


def _best_landing(council: Council, water: str, cargo: list[Unit]) -> tuple[str, str] | None:
    """The water and the beach with the shortest way to the target, shunning those well held."""
    survey, atlas = council.survey, council.atlas
    target = council.campaign.target if council.campaign else council.cities[0]
    inland, costs = atlas.distances(target), {}
    reach = _rounds_of_lumber(council)
    for offshore, steps in atlas.distances(water).items():
        for beach in atlas.shore(offshore):
            if beach in inland:
                costs[offshore, beach] = (
                    steps + inland[beach] * _INLAND_STEP + (FAR if steps > reach else 0)
                )
    best: tuple[float, tuple[str, str]] | None = None
    for landing in sorted(costs, key=costs.__getitem__):
        if best and costs[landing] >= best[0]:
            break
        beach = landing[1]
        power = max(1, survey.power(cargo, beach) + council.garrison(beach))
        cost = costs[landing] + _STEPS_FOR_EVEN_ODDS * (survey.danger(beach) / power) ** 2
        if council.world.owners.get(beach) in council.nation.allies:
            cost += _ALLIED_BEACH
        if not best or cost < best[0]:
            best = cost, landing
    return best[1] if best else None


def _rounds_of_lumber(council: Council) -> int:
    """For how many rounds the fleet can be supplied."""
    net = council.options.forecast(council.world, council.seat)["lumber"]
    return council.nation.lumber // -net if net < 0 else FAR


def _invade(
    council: Council, water: str, laden: list[Unit], escorts: list[Unit], cargo: list[Unit]
) -> None:
    if not (landing := _best_landing(council, water, cargo)):
        return
    offshore, beach = landing
    if offshore == water:
        names = [ship.name for ship in laden]
        council.order("the best beach within reach", "land", units=names, sector=beach)
    else:
        _steer(council, [*laden, *escorts], offshore, f"to land in {beach}")


def _return(council: Council, water: str, ships: list[Unit]) -> None:
    """Sails empty transports back to port, or pays off those that the yards cannot keep."""
    harbour = council.atlas.harbours[council.port] if council.port else None
    steps = council.atlas.distances(water).get(harbour or "", FAR)
    net = council.options.forecast(council.world, council.seat)["lumber"]
    is_needed = steps <= _LONGEST_RETURN and council.nation.lumber + (steps + 2) * net >= 0
    if net < 0 and not is_needed:
        names = [ship.name for ship in ships[:-net]]
        council.order("empty ships use up the lumber", "disband", units=names)
    elif harbour:
        _steer(council, ships, harbour, "to fetch more troops")


def _steer(council: Council, ships: list[Unit], goal: str, reason: str) -> None:
    water, steps = ships[0].sector, council.atlas.distances(goal)
    if steps.get(water):
        step = min(council.atlas.closer(water, steps), key=council.contested.__contains__)
        council.order(reason, "move", units=[ship.name for ship in ships], route=[step])

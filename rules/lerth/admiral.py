"""The military governor at sea: a port, a fleet, and ferrying troops to the enemy."""

from .boarding import has_room
from .council import Council
from .data import UnitKind
from .general import spare
from .state import Unit

_TRANSPORTS = 6
_SMALLEST_LANDING = 4


def shipyard(council: Council) -> None:
    if not council.coast:
        return
    if not (port := council.port):
        _found_port(council)
        return
    units, reach = council.nation.units, council.atlas.distances(port)
    waiting = sum(unit.sector in reach for unit in units)
    transports = sum(unit.kind == "transport" for unit in units)
    _launch(council, "transport", min(_TRANSPORTS, waiting) - transports, "to cross the sea")
    if transports >= _SMALLEST_LANDING and not any(unit.kind == "galleon" for unit in units):
        _launch(council, "galleon", 1, "to escort the transports")


def sail(council: Council) -> None:
    fleets: dict[str, list[Unit]] = {}
    for unit in council.free_units():
        if unit.is_ship:
            fleets.setdefault(unit.sector, []).append(unit)
    for water, ships in fleets.items():
        cargo = [unit for ship in ships for unit in council.nation.cargo(ship)]
        if council.port in council.atlas.shore(water) and _embark(council, ships, cargo):
            continue
        if cargo:
            _invade(council, water, ships, cargo)
        elif council.port:
            _steer(council, ships, council.atlas.harbours[council.port], "to fetch more troops")


def _found_port(council: Council) -> None:
    site = next((sector for sector in council.coast if not council.threat(sector, 1)), None)
    if site and not council.turn.founding:
        council.order("ships need a port", "found", sector=site)


def _launch(council: Council, kind: UnitKind, wanted: int, reason: str) -> None:
    lumber = council.options.forecast(council.world, council.seat)["lumber"]
    price = council.options.unit_price(kind)
    count, _ = council.turn.affordable(council.seat, price, max(0, min(wanted, lumber)))
    if count and council.port:
        water = council.atlas.harbours[council.port]
        council.order(reason, "recruit", count=count, unit=kind, sector=water)


def _embark(council: Council, ships: list[Unit], cargo: list[Unit]) -> bool:
    """Loads the troops in port. True while the fleet has reason to stay there."""
    port, turn, seat = council.port, council.turn, council.seat
    if not port or port in council.contested or len(cargo) >= _SMALLEST_LANDING:
        return False
    troops = spare(council, port, [unit for unit in council.free_units() if unit.sector == port])
    empty = [s for s in ships if s.kind == "transport" and not council.nation.cargo(s)]
    boarding = troops[: len(empty)]
    if not boarding or not all(has_room(turn, seat, empty[0], unit) for unit in boarding):
        return not cargo
    if len(boarding) + len(cargo) >= min(_SMALLEST_LANDING, len(troops) + 2):
        names = [unit.name for unit in boarding]
        council.order("the enemy is over the sea", "board", units=names, ship=ships[0].sector)
    return True


def _invade(council: Council, water: str, ships: list[Unit], cargo: list[Unit]) -> None:
    """Makes for the beach with the shortest way to a hostile city, shunning those well held."""
    power = max(1, council.power(cargo, water))
    home = council.atlas.distances(council.port) if council.port else {}
    beaches = [
        (steps + front + 4 * min(3, council.threat(beach, 1) / power), steps, offshore, beach)
        for offshore, steps in council.atlas.distances(water).items()
        for beach in council.atlas.shore(offshore)
        if beach not in home and (front := council.front(beach)) is not None
    ]
    if not beaches:
        return
    _, _, offshore, beach = min(beaches)
    if offshore == water:
        carriers = [ship.name for ship in ships if council.nation.cargo(ship)]
        council.order("the best beach within reach", "land", units=carriers, sector=beach)
    else:
        _steer(council, ships, offshore, f"to land in {beach}")


def _steer(council: Council, ships: list[Unit], goal: str, reason: str) -> None:
    water, steps = ships[0].sector, council.atlas.distances(goal)
    if steps.get(water):
        step = min(council.atlas.closer(water, steps), key=council.contested.__contains__)
        council.order(reason, "move", units=[ship.name for ship in ships], route=[step])

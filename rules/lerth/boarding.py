"""Putting troops on transports."""

from collections import Counter

from pbp.api import Illegal, Order, counted

from .data import TRANSPORT_ROOM, UNITS, some
from .routes import is_pinned
from .state import Unit
from .turn import Ferrying, Turn, only_groups


def board(turn: Turn, seat: str, order: Order) -> None:
    ships, names = _transports(turn, seat, order.word("ship")), order.words("units")
    wanted = None
    if order.word("unit"):
        kind = UNITS[order.word("unit")]
        wanted = turn.units_wanted(kind, order)
        troops = _beside(turn, turn.free_units(seat, kind), ships, f"free {kind}s")
    elif only_groups(names):
        troops = _beside(turn, turn.units(seat, names), ships, "troops")
    else:
        troops = turn.units(seat, names)
    _embark(turn, seat, order, troops, ships, wanted)
    if wanted and len(troops) < wanted:
        found = counted(len(troops), f"free {order.word('unit')}")
        raise Illegal(f"You have only {found} beside {_waters(ships)}.")


def has_room(turn: Turn, seat: str, ship: Unit, unit: Unit) -> bool:
    is_counted = _berth_held(turn, seat, unit) == ship.number
    people = 0 if is_counted else turn.options.units[unit.kind].people
    return _loads(turn, seat)[ship.number] + people <= TRANSPORT_ROOM


def _loads(turn: Turn, seat: str) -> Counter[int | None]:
    """The people on each transport, by its number. Those who land this round still take room."""
    loads = Counter[int | None]()
    for unit in turn.nations[seat].units:
        loads[_berth_held(turn, seat, unit)] += turn.options.units[unit.kind].people
    return loads


def _berth_held(turn: Turn, seat: str, unit: Unit) -> int | None:
    """The number of the transport that a unit is on, or is to board."""
    ferrying = turn.ferrying.get((seat, unit.number))
    return ferrying.ship.number if ferrying else unit.aboard


def _transports(turn: Turn, seat: str, name: str) -> list[Unit]:
    """Finds the transports that an order names: one, those in a sea sector, or the fleet's."""
    ships = [unit for unit in turn.units(seat, [name]) if unit.kind == "transport"]
    if not ships:
        raise Illegal(f"You have no transport in {'your fleet' if name == 'fleet' else name}.")
    return ships


def _beside(turn: Turn, troops: list[Unit], ships: list[Unit], what: str) -> list[Unit]:
    """Keeps the troops that stand beside one of the ships. `what` names them if there are none."""
    shore = {sector for ship in ships for sector in turn.atlas.shore(ship.sector)}
    near = [unit for unit in troops if unit.sector in shore]
    if not near:
        raise Illegal(f"You have no {what} beside {_waters(ships)}.")
    return near


def _embark(
    turn: Turn, seat: str, order: Order, troops: list[Unit], ships: list[Unit], wanted: int | None
) -> None:
    """Boards troops in sequence, until `wanted` of them have a ship or all have been tried."""
    boarded: list[str] = []
    left: dict[str, list[str]] = {}
    fleet = _Fleet(turn, seat, ships)
    for unit in troops:
        try:
            ship = fleet.take_on(unit)
        except Illegal as why:
            left.setdefault(str(why), []).append(unit.name)
            continue
        boarded.append(f"{unit.name} on {ship.name}")
        if len(boarded) == wanted:
            break
    if boarded:
        turn.round.note(seat, order, f"Boarding: {some(boarded)}.")
    if left and len(boarded) != wanted:
        raise Illegal(
            " ".join(f"{some(names)} cannot board: {why}." for why, names in left.items())
        )


class _Fleet:
    """The transports that one order names, and how full each is."""

    def __init__(self, turn: Turn, seat: str, ships: list[Unit]) -> None:
        self.turn, self.seat, self.waters = turn, seat, _waters(ships)
        self.loads = _loads(turn, seat)
        self.beside: dict[str, list[Unit]] = {}
        for ship in ships:
            for land in turn.atlas.shore(ship.sector):
                self.beside.setdefault(land, []).append(ship)

    def take_on(self, unit: Unit) -> Unit:
        """Has a unit board the first of the ships that it can. Returns that ship."""
        turn, seat, near = self.turn, self.seat, self.beside.get(unit.sector)
        if unit.aboard:
            raise Illegal("already aboard")
        if turn.is_recruit(seat, unit):
            raise Illegal("recruits move from next round")
        if not near:
            raise Illegal(f"not beside {self.waters}")
        if is_pinned(turn, seat, unit.sector, near[0].sector):
            raise Illegal(f"{unit.sector} is contested")
        held, people = _berth_held(turn, seat, unit), turn.options.units[unit.kind].people
        for ship in near:
            if self.loads[ship.number] + (0 if ship.number == held else people) <= TRANSPORT_ROOM:
                self.loads[held] -= people
                self.loads[ship.number] += people
                unit.route = []
                turn.ferrying[seat, unit.number] = Ferrying(ship)
                return ship
        raise Illegal(f"no room, at {TRANSPORT_ROOM:,} people to a transport")


def _waters(ships: list[Unit]) -> str:
    return " or ".join(dict.fromkeys(ship.sector for ship in ships))

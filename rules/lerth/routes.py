"""Orders that tell units where to go. Nothing moves until every nation's are in."""

from collections import Counter
from collections.abc import Sequence

from pbp.api import Illegal, Order, counted, listing

from .data import LONGEST_ROUTE, UNITS, some, tally
from .state import Unit
from .turn import Turn, only_groups


def move(turn: Turn, seat: str, order: Order) -> None:
    stack, stops = order.word("sector"), order.words("route")
    if stack and order.word("unit"):
        _send(turn, seat, order, _detachment(turn, seat, order), stops, at_home=False)
    elif stack:
        units = [unit for unit in turn.units(seat, [stack]) if unit.aboard is None]
        _send(turn, seat, order, _going(order, units), stops, at_home=False)
    elif order.word("unit"):
        _send_each_stack(turn, seat, order, _of_kind(turn, seat, order), stops, at_home=False)
    else:
        _send_named(turn, seat, order, stops, at_home=False)


def defend(turn: Turn, seat: str, order: Order) -> None:
    _send_named(turn, seat, order, [order.word("sector")], at_home=True)


def is_pinned(turn: Turn, seat: str, sector: str, step: str) -> bool:
    """Contested land can be left only into own or allied land."""
    engaged = sector in turn.atlas.land and sector in turn.contested[seat]
    return engaged and not turn.world.is_friendly(seat, step)


def _going(order: Order, units: list[Unit]) -> list[Unit]:
    """The units, less those that the order excepts. Of a kind, the newest stay."""
    going = list(units)
    for name, count in order.ratings("staying"):
        alike = [unit.number for unit in reversed(going) if unit.kind == UNITS[name]]
        staying = set(alike[:count])
        going = [unit for unit in going if unit.number not in staying]
    if units and not going:
        raise Illegal("That leaves nobody to go.")
    return going


def _detachment(turn: Turn, seat: str, order: Order) -> list[Unit]:
    """Picks the oldest free units of a kind from the sector that the order names."""
    sector, kind = turn.units(seat, [order.word("sector")])[0].sector, UNITS[order.word("unit")]
    wanted = turn.units_wanted(kind, order)
    free = [unit for unit in turn.free_units(seat, kind) if unit.sector == sector]
    if len(free) < (wanted or 1):
        raise Illegal(f"{sector} has {counted(len(free), kind)} of yours to send.")
    return free[:wanted]


def _of_kind(turn: Turn, seat: str, order: Order) -> list[Unit]:
    """Picks the oldest free units of a kind, unless that means choosing between sectors."""
    kind = UNITS[order.word("unit")]
    wanted, free = turn.units_wanted(kind, order), turn.free_units(seat, kind)
    if len(free) < (wanted or 1):
        raise Illegal(f"You have {counted(len(free), kind)} free to send.")
    stacks = Counter(unit.sector for unit in free)
    if wanted and wanted < len(free) and len(stacks) > 1:
        places = listing(f"{count:,} in {sector}" for sector, count in stacks.items())
        [(largest, size)] = stacks.most_common(1)
        stops = " ".join(order.words("route"))
        raise Illegal(
            f"You have {kind}s in more than one sector: {places}. Which should go? "
            f'Name the sector, as in "move {min(wanted, size)} {kind} from {largest} to {stops}".'
        )
    return free[:wanted]


def _send_named(turn: Turn, seat: str, order: Order, stops: list[str], at_home: bool) -> None:
    names = order.words("units")
    units = _going(order, turn.units(seat, names))
    if not only_groups(names):
        _send(turn, seat, order, units, stops, at_home)
    elif free := [unit for unit in units if not unit.aboard]:
        _send_each_stack(turn, seat, order, free, stops, at_home)
    else:
        raise Illegal('All your troops are aboard transports. Move the fleet, or use "land".')


def _send_each_stack(
    turn: Turn, seat: str, order: Order, units: list[Unit], stops: list[str], at_home: bool
) -> None:
    """Sends units sector by sector, so that a garrison overseas does not hold back the rest."""
    reasons: dict[str, list[str]] = {}
    for start in dict.fromkeys(unit.sector for unit in units):
        try:
            _send(turn, seat, order, [u for u in units if u.sector == start], stops, at_home)
        except Illegal as why:
            reasons.setdefault(str(why), []).append(start)
    if reasons:
        first, *others = reasons
        left = [start for why in others for start in reasons[why]]
        raise Illegal(f"{first} Those in {some(left)} cannot go either." if left else first)


def _send(
    turn: Turn, seat: str, order: Order, units: list[Unit], stops: list[str], at_home: bool
) -> None:
    if cargo := [unit.name for unit in units if unit.aboard]:
        raise Illegal(f'{some(cargo)}: aboard a transport. Move the ship, or use "land".')
    stops = [turn.sector(seat, stop) for stop in stops]
    starts = dict.fromkeys(unit.sector for unit in units)
    routes = {start: _route(turn, seat, start, stops, at_home) for start in starts}
    for unit in units:
        unit.route = list(routes[unit.sector])
        turn.routed.add((seat, unit.number))
        turn.ferrying.pop((seat, unit.number), None)
    if not turn.round.previewing:
        return
    for start, route in routes.items():
        party = [unit for unit in units if unit.sector == start]
        way = f"{' > '.join([start, *route])}" if route else f"staying in {start}"
        text = f"{tally(unit.kind for unit in party)}: {way}.{trespass(turn, seat, route)}"
        if any(turn.is_recruit(seat, unit) for unit in party):
            text += " Recruits set out next round."
        turn.round.note(seat, order, text)


def _route(turn: Turn, seat: str, start: str, stops: Sequence[str], at_home: bool) -> list[str]:
    """Through each stop by a shortest way, on friendly land where there is the choice."""
    atlas, route = turn.atlas, [start]

    def friendly(sector: str) -> bool:
        return turn.world.is_friendly(seat, sector)

    for stop in stops:
        if stop in atlas.sea and start in atlas.land:
            raise Illegal(f'{stop} is sea. Troops cross it by transport; see "board".')
        if stop in atlas.land and start in atlas.sea:
            raise Illegal(f'{stop} is land, and ships stay at sea; see "land".')
        if at_home and not friendly(stop):
            raise Illegal(f'{stop} is not your land or an ally\'s; use "move" to enter it.')
        steps = atlas.spread(stop, friendly) if at_home else atlas.distances(stop)
        if route[-1] not in steps:
            by = (
                "through friendly land"
                if at_home
                else "by land"
                if stop in atlas.land
                else "by sea"
            )
            raise Illegal(f"There is no way from {route[-1]} to {stop} {by}.")
        while route[-1] != stop:
            route.append(max(atlas.closer(route[-1], steps), key=friendly))
        if len(route) > LONGEST_ROUTE + 1:
            raise Illegal(f"A route can be {LONGEST_ROUTE} sectors long.")
    return route[1:]


def trespass(turn: Turn, seat: str, route: list[str]) -> str:
    """Says whom a route invades, as a sentence to append; empty if nobody."""
    owners = dict.fromkeys(turn.world.owners.get(step, seat) for step in route)
    victims = [owner for owner in owners if turn.world.hostile(seat, owner)]
    return f" This invades {listing(victims)}." if victims else ""

"""Putting troops ashore, at once or when their transport arrives."""

from pbp.api import Illegal, Order, counted

from .data import UNITS, some, tally
from .routes import trespass
from .state import Unit
from .turn import Ferrying, Landing, Turn, only_groups


def land(turn: Turn, seat: str, order: Order) -> None:
    """Carries out a `land` order by the routes that the ships have now."""
    settle(turn, plan(turn, seat, order))


def plan(turn: Turn, seat: str, order: Order) -> Landing:
    """Finds the beach and the units that a `land` order names, and changes nothing."""
    beach = turn.sector(seat, order.word("sector"))
    if order.word("unit"):
        kind = UNITS[order.word("unit")]
        named = {unit.number for unit in turn.nations[seat].units if unit.kind == kind}
        return Landing(seat, order, beach, named, turn.units_wanted(kind, order))
    named = {unit.number for unit in turn.units(seat, order.words("units"))}
    return Landing(seat, order, beach, named)


def settle(turn: Turn, landing: Landing) -> None:
    """Lands the troops that are beside the beach, and has those bound for it wait.

    An order that names units or a sector runs whole or not at all. One by kind or by group runs
    as far as it can.
    """
    order, beach, wanted = landing.order, landing.beach, landing.wanted
    kind, troops = order.word("unit"), _passengers(turn, landing)
    if not troops and kind:
        raise Illegal(f"You have no free {kind}s aboard a transport.")
    if not troops:
        raise Illegal("That names no troops aboard a transport.")
    beside = [(unit, ship) for unit, ship in troops if _is_beside(turn, ship, beach)]
    bound = [(unit, ship) for unit, ship in troops if _is_bound(turn, ship, beach)]
    able = [*beside, *bound]
    reached = {unit.number for unit, _ in able}
    far = [unit for unit, _ in troops if unit.number not in reached]
    if kind or only_groups(order.words("units")) or not far:
        _order_ashore(turn, landing, able[:wanted])
    if wanted and len(able) >= wanted:
        return
    if far:
        raise Illegal(_too_far(far, beach))
    if wanted:
        raise Illegal(f"You have only {counted(len(able), f'free {kind}')} aboard.")


def keep_landing(turn: Turn, seat: str) -> None:
    """Lands the waiting troops that have arrived, and ends the wait of those that never will."""
    ashore, astray, ships = [], [], _ships(turn, seat)
    for unit in turn.nations[seat].units:
        if not (beach := unit.landing):
            continue
        ship = _carrier(turn, seat, unit, ships)
        if not ship:
            ashore.append(unit)
        elif _is_beside(turn, ship, beach) and not _is_sent_away(turn, seat, ship, beach):
            turn.ferrying[seat, unit.number] = Ferrying(ship, beach)
        elif not _passes(turn, ship, beach):
            astray.append(unit)
    call_off(turn, seat, ashore, "the boarding failed")
    call_off(turn, seat, astray, "the transport's route no longer reaches that beach")


def call_off(turn: Turn, seat: str, units: list[Unit], why: str) -> None:
    """Ends the standing landing of any of these units that have one, and tells the player."""
    beaches: dict[str, list[str]] = {}
    for unit in units:
        if unit.landing:
            beaches.setdefault(unit.landing, []).append(unit.name)
            unit.landing = None
    for beach, names in beaches.items():
        text = f"{some(names)} will no longer land in {beach}: {why}."
        turn.round.warn(seat, text, private=True)


def _passengers(turn: Turn, landing: Landing) -> list[tuple[Unit, Unit]]:
    """Lists the troops that an order could land, oldest first, each with its transport.

    Those that board in this round count only if their transport is bound for the beach.
    """
    seat, found, ships = landing.seat, [], _ships(turn, landing.seat)
    for unit in turn.nations[seat].units:
        ship = _carrier(turn, seat, unit, ships)
        if not ship or landing.named.isdisjoint((unit.number, ship.number)):
            continue
        if landing.order.word("unit") and (seat, unit.number) in turn.sent_ashore:
            continue
        if unit.aboard or _is_bound(turn, ship, landing.beach):
            found.append((unit, ship))
    return found


def _order_ashore(turn: Turn, landing: Landing, troops: list[tuple[Unit, Unit]]) -> None:
    """Gives troops their beach, in place of any that they had."""
    seat, beach = landing.seat, landing.beach
    troops = [(unit, ship) for unit, ship in troops if unit.number not in landing.halted]
    redirected = [unit for unit, _ in troops if unit.landing != beach]
    call_off(turn, seat, redirected, f"the beach is now {beach}")
    waiting = []
    for unit, ship in troops:
        turn.sent_ashore.add((seat, unit.number))
        if unit.aboard:
            turn.ferrying.pop((seat, unit.number), None)
        if _is_beside(turn, ship, beach):
            unit.landing = None
            turn.ferrying[seat, unit.number] = Ferrying(ship, beach)
        else:
            unit.landing = beach
            waiting.append(unit)
    remark = trespass(turn, seat, [beach]) if troops else ""
    if waiting:
        party = tally(unit.kind for unit in waiting)
        remark = f"This stands: {party} will land in {beach} the round after arriving.{remark}"
    if remark:
        turn.round.note(seat, landing.order, remark.strip())


def _too_far(troops: list[Unit], beach: str) -> str:
    """Tells the player which troops cannot reach the beach, and what to do about it."""
    sentences = []
    for water in dict.fromkeys(unit.sector for unit in troops):
        names = [unit.name for unit in troops if unit.sector == water]
        verb = "is" if len(names) == 1 else "are"
        sentences.append(f"{some(names)} {verb} in {water}, which is not beside {beach}.")
    return " ".join([*sentences, "To land on arrival, give the transport a route there."])


def _ships(turn: Turn, seat: str) -> dict[int, Unit]:
    return {unit.number: unit for unit in turn.nations[seat].units if unit.is_ship}


def _carrier(turn: Turn, seat: str, unit: Unit, ships: dict[int, Unit]) -> Unit | None:
    """Finds the transport that a unit is on, or boards in this round."""
    if unit.aboard:
        return ships[unit.aboard]
    ferrying = turn.ferrying.get((seat, unit.number))
    return ferrying.ship if ferrying else None


def _is_beside(turn: Turn, ship: Unit, beach: str) -> bool:
    return ship.sector in turn.atlas.shore(beach)


def _passes(turn: Turn, ship: Unit, beach: str) -> bool:
    """Tells whether the ship's route ends or passes beside the beach."""
    return any(water in ship.route for water in turn.atlas.shore(beach))


def _is_bound(turn: Turn, ship: Unit, beach: str) -> bool:
    """Tells whether the ship is on its way to the beach, and not yet there."""
    return _passes(turn, ship, beach) and not _is_beside(turn, ship, beach)


def _is_sent_away(turn: Turn, seat: str, ship: Unit, beach: str) -> bool:
    """Tells whether an order of this round gave the ship a route that leaves the beach behind."""
    newly_routed = (seat, ship.number) in turn.routed and bool(ship.route)
    return newly_routed and not _passes(turn, ship, beach)

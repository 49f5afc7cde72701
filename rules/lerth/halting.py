"""Calling off whatever units were told to do."""

from pbp.api import Order

from .landings import call_off
from .turn import Turn


def halt(turn: Turn, seat: str, order: Order) -> None:
    nation, names = turn.nations[seat], order.words("units")
    units = nation.units if "all" in names else turn.units(seat, names)
    for unit in units:
        unit.route = []
        turn.ferrying.pop((seat, unit.number), None)
    numbers = {unit.number for unit in units}
    for landing in turn.landings:
        if landing.seat == seat:
            landing.halted |= numbers
    stopped = [unit for unit in nation.units if unit.number in numbers or unit.aboard in numbers]
    call_off(turn, seat, stopped, "you ordered a halt")

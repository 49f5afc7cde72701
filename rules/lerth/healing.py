"""Buying back lost HP."""

from pbp.api import Illegal, Order

from .data import some
from .state import Unit
from .turn import Turn


def heal(turn: Turn, seat: str, order: Order) -> None:
    nation, names = turn.nations[seat], order.words("units")
    if "all" in names:
        nation.healing = True
        turn.round.note(seat, order, 'This stands every round, until you order "stop healing".')
        units = wounded(turn, nation.units)
    elif not (units := wounded(turn, turn.units(seat, names))):
        raise Illegal("There is no damage to heal.")
    if why := _mend(turn, seat, units):
        raise Illegal(why)


def keep_healing(turn: Turn, seat: str) -> None:
    """The standing order. What it cannot reach waits for a later round."""
    nation = turn.nations[seat]
    if nation.healing and (units := wounded(turn, nation.units)):
        with turn.round.booking(turn.sheet, "Healing (standing)", seat):
            _mend(turn, seat, units)


def wounded(turn: Turn, units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.hp < turn.options.units[unit.kind].hp]


def may_heal(turn: Turn, seat: str, unit: Unit) -> bool:
    return turn.options.heal_anywhere or not (
        unit.unsupplied or unit.sector in turn.contested[seat]
    )


def _mend(turn: Turn, seat: str, units: list[Unit]) -> str:
    """Heals as far as the stocks go. Returns why any are left hurt."""
    left: dict[str, list[str]] = {}
    for unit in units:
        if not may_heal(turn, seat, unit):
            why = "in this game, none heals while contested or after a round unsupplied"
            left.setdefault(why, []).append(unit.name)
            continue
        price = {"gold": 1, "lumber": 1} if unit.is_ship else {"gold": 1}
        points, short = turn.affordable(seat, price, turn.options.units[unit.kind].hp - unit.hp)
        turn.pay(seat, price, points)
        unit.hp += points
        if short:
            why = "each HP takes 1 gold" + " and 1 lumber" * unit.is_ship
            left.setdefault(why, []).append(unit.name)
    return " ".join(f"Still hurt: {some(names)} ({why})." for why, names in left.items())

"""Step 2: each nation's orders as written, then its standing ones."""

from collections.abc import Callable

from pbp.api import Illegal, Order

from .boarding import board
from .data import MOST_NAMED
from .diplomacy import break_with
from .halting import halt
from .healing import heal, keep_healing
from .landings import keep_landing, land, plan, settle
from .plague import keep_treating, treat
from .routes import defend, move
from .spending import build, demolish, disband, found, recruit, research
from .turn import Turn


def stop(turn: Turn, seat: str, order: Order) -> None:
    nation = turn.nations[seat]
    if order.word("what") == "healing" and nation.healing:
        nation.healing = False
    elif order.word("what") == "treating" and nation.plague and nation.plague.treating:
        nation.plague.treating = False
    else:
        raise Illegal("You have no such standing order.")


_VERBS: dict[str, Callable[[Turn, str, Order], None]] = {
    "build": build,
    "demolish": demolish,
    "found": found,
    "recruit": recruit,
    "disband": disband,
    "research": research,
    "heal": heal,
    "treat": treat,
    "stop": stop,
    "move": move,
    "defend": defend,
    "halt": halt,
    "board": board,
    "land": land,
    "break": break_with,
}
_FREE = {"stop", "move", "defend", "halt", "board", "break"}
"""These are most orders and change no sheet, so measuring the sheet around them is wasted."""


def carry_out(turn: Turn, seat: str, order: Order) -> None:
    """Raises Illegal, after doing any part of the order that can be done."""
    _VERBS[order.verb](turn, seat, order)


def written_orders(turn: Turn) -> None:
    """Carries out the orders as written. Landings come last, since later routes count for them."""
    for seat, order in turn.round.given(*_VERBS, "ally"):
        if seat not in turn.seats:
            turn.round.skip(seat, order, "You are out of the game.")
        elif order.verb != "ally":
            with turn.round.trying(seat, order):
                _take(turn, seat, order)
    for landing in turn.landings:
        with turn.round.trying(landing.seat, landing.order):
            settle(turn, landing)


def standing_orders(turn: Turn) -> None:
    for seat in turn.seats:
        keep_treating(turn, seat)
        keep_healing(turn, seat)
        keep_landing(turn, seat)


def _take(turn: Turn, seat: str, order: Order) -> None:
    """Carries out a written order and books its cost, or keeps it for later if it is a landing."""
    if turn.named[seat] > MOST_NAMED:
        raise Illegal(f"The orders above it name over {MOST_NAMED:,} units in all, the limit.")
    if order.verb == "land":
        turn.landings.append(plan(turn, seat, order))
    elif order.verb in _FREE:
        carry_out(turn, seat, order)
    else:
        with turn.round.booking(turn.sheet, order, seat):
            carry_out(turn, seat, order)

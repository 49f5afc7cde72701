"""The steps of a round, in the rulebook's sequence."""

from collections.abc import Sequence

from pbp.api import Dice, Order, Round

from .battles import battles
from .boosters import checkpoint
from .diplomacy import diplomacy
from .economy import growth, income, upkeep
from .items import items
from .launches import launches
from .options import Options
from .spending import spending
from .state import Islands
from .turn import Turn
from .victory import victory

STEPS = (
    *(diplomacy, items, spending, launches, income, upkeep, growth, checkpoint),
    *(battles, checkpoint, victory),
)


def play(round: Round[Islands, Options]) -> None:
    """Runs the steps. A preview stops before the battles."""
    turn = Turn(round)
    for step in STEPS[: STEPS.index(battles)] if round.previewing else STEPS:
        step(turn)


def after_spending(options: Options, view: Islands, seat: str, orders: Sequence[Order]) -> Turn:
    """A copy of the open round, played until the seat's orders are paid for."""
    turn = Turn(Round(view.clone(), {seat: orders}, Dice(b""), seat, options=options))
    for step in STEPS[: STEPS.index(spending) + 1]:
        step(turn)
    return turn

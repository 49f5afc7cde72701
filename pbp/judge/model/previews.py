"""All the orders that would run for a seat, and what they would do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...api import Brief, Order, Round
from ...resolution import Played
from ...store.models import Seat
from .bots import random_for
from .game import LoadedGame
from .orders import without
from .readers import standing_orders


class Difference(NamedTuple):
    """A number that a posted sheet has wrong."""

    key: str
    claimed: int
    opening: int
    projected: int


@dataclass(frozen=True)
class Preview:
    played: list[Played]
    trial: Round[Any]
    failing: list[Order]
    """The player's own orders that would not be carried out in full."""


def full_orders(
    game: LoadedGame, seat: Seat, own: Sequence[Order], stand_in: bool = False
) -> list[Played]:
    """The player's own orders, so that they are paid first; then standing orders; then advice.

    With `stand_in`, governors look after everything, and keep the peace.
    """
    played = [Played(order) for order in own]
    if seat.name not in game.state.due:  # Out of turn, only what the player wrote is run.
        return played
    standing, _ = standing_orders(game, seat)
    played += [Played(order, "standing") for order in without(standing, own)]
    rules, takes_over = game.rules, seat.bot or stand_in
    areas = list(rules.areas) if takes_over else [a for a in seat.delegated if a in rules.areas]
    if not takes_over and not areas:
        return played
    # A player who is there and has handed over a whole area has handed over its wars too.
    peaceful = not seat.bot and (stand_in or not own)
    brief = Brief(areas, [one.order for one in played], peaceful, random_for(game, seat), stand_in)
    view = rules.view(game.state, seat.name)
    grammar = rules.grammar(view, seat.name)
    for advice in rules.advise(view, seat.name, brief):
        if not (peaceful and grammar.form(advice.order).hostile):
            played.append(Played(advice.order, "bot" if seat.bot else "governor", advice.reason))
    return played


def preview(game: LoadedGame, seat: Seat, own: Sequence[Order]) -> Preview:
    """Tries a seat's orders on its own view, while everyone else passes."""
    played = full_orders(game, seat, own)
    view = game.rules.view(game.state, seat.name)
    trial = game.rules.preview(view, seat.name, [one.order for one in played])
    skipped = {e.line for e in trial.events if e.kind == "skipped" and seat.name in e.seats}
    return Preview(played, trial, [order for n, order in enumerate(own) if n in skipped])


def differences(
    game: LoadedGame, seat: Seat, tried: Preview, claim: Mapping[str, int]
) -> list[Difference]:
    """Checks a posted sheet, which is right if it is the round's opening one or its projection."""
    opening, projected = (
        game.rules.sheets(game.rules.view(state, seat.name)).get(seat.name, {})
        for state in (game.state, tried.trial.state)
    )
    keys = [key for key in claim if key in opening and key in projected]
    wrong = [[key for key in keys if claim[key] != sheet[key]] for sheet in (projected, opening)]
    return [Difference(k, claim[k], opening[k], projected[k]) for k in min(wrong, key=len)]

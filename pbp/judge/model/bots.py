"""What a bot does beside giving orders: it chooses its seat's traits, and speaks."""

from collections.abc import Sequence
from random import Random

from ...api import Order, Speech
from ...store.models import Seat
from . import rounds
from .game import LoadedGame
from .history import Description


def random_for(game: LoadedGame, seat: Seat) -> Random:
    """The chance behind a bot's or a governor's choices. It is the same throughout a round."""
    return Random(f"{game.row.seed} {game.state.round} {seat.name}")


def choose_traits(game: LoadedGame) -> None:
    """Has each bot that is due describe its seat, as a player's "Label: text" lines would."""
    for name in game.state.due:
        seat = game.seats[name]
        if not seat.bot:
            continue
        view = game.rules.view(game.state, name)
        if traits := game.rules.choose_traits(view, name, random_for(game, seat)):
            rounds.edit(game, Description(seat=name, fields=dict(traits)))


def speeches(game: LoadedGame, seat: Seat, orders: Sequence[Order]) -> list[Speech]:
    """What a bot says as it gives its orders."""
    view = game.rules.view(game.state, seat.name)
    return game.rules.speak(view, seat.name, orders, random_for(game, seat))

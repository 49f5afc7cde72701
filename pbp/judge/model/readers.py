"""Reading text under a seat's grammar. It is the one part of the model that runs the reader."""

from ...api import Order
from ...reading import Problem, Reader, read_orders, read_post
from ...store.models import Seat
from .game import LoadedGame


def reader_for(game: LoadedGame, writer: Seat | None) -> Reader:
    """The reader of a person's posts. Whoever holds no seat is read as the first seat."""
    state = game.released_state
    seat = writer.name if writer and not writer.moderator else state.seats[0]
    grammar = game.rules.grammar(game.rules.view(state, seat), seat)
    return Reader(grammar, seat, state.seats, state.round, game.settings.prose)


def listed_orders(game: LoadedGame, seat: Seat, text: str) -> tuple[list[Order], list[Problem]]:
    """Reads the orders in a command, where nobody can be asked about them."""
    return read_orders(reader_for(game, seat), [text])


def traits_in(game: LoadedGame, seat: Seat, text: str) -> dict[str, str]:
    return read_post(reader_for(game, seat), text).traits


def standing_orders(game: LoadedGame, seat: Seat) -> tuple[list[Order], list[str]]:
    """The seat's standing orders that can be given in the open round, and those that cannot.

    One that now reads as some other order cannot: the player never gave that one.
    """
    if not seat.standing:
        return [], []
    reader, valid, lapsed = reader_for(game, seat), [], []
    for text in seat.standing:
        orders, _ = read_orders(reader, [text])
        if [order.text for order in orders] == [text]:
            valid += orders
        else:
            lapsed.append(text)
    return valid, lapsed

"""Reading text under a seat's grammar. It is the one part of the model that runs the reader."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...api import Order
from ...reading import (
    Inquiry,
    Mentioned,
    Problem,
    Reader,
    Subject,
    mentioned,
    read_orders,
    read_post,
    refers_to,
    stems,
)
from ...store.models import Seat
from .game import LoadedGame

_LONGEST_NAME = 3
"""In words."""


def reader_for(game: LoadedGame, writer: Seat | None) -> Reader:
    """The reader of a person's posts. Whoever holds no seat is read as the first seat."""
    state = game.released_state
    seat = writer.name if writer and not writer.moderator else state.seats[0]
    grammar = game.rules.grammar(game.rules.view(state, seat), seat)
    return Reader(grammar, seat, state.seats, state.round, game.settings.prose)


def listed_orders(game: LoadedGame, seat: Seat, text: str) -> tuple[list[Order], list[Problem]]:
    """Reads the orders in a command, where nobody can be asked about them."""
    return read_orders(reader_for(game, seat), [text])


def inquiry_in(game: LoadedGame, asker: Seat | None, text: str) -> Inquiry:
    """Words that are known to be for the judge, as a question. A bare name asks what it means."""
    found = read_post(reader_for(game, asker), text).inquiries
    if not found or (found[0].subject is Subject.OTHER and len(text.split()) <= _LONGEST_NAME):
        return Inquiry(text, Subject.MEANING)
    return replace(found[0], text=text)


def names_in(
    text: str, names: Mapping[str, Sequence[str]] | Sequence[str], loosely: bool = True
) -> Mentioned:
    return mentioned(text, names, loosely)


def named_among(game: LoadedGame, seat: Seat, text: str, orders: Sequence[Order]) -> list[Order]:
    """The orders that words such as "the huts" point at."""
    reader = reader_for(game, seat)
    return [order for order in orders if refers_to(reader, text, order)]


def stems_in(text: str) -> frozenset[str]:
    return stems(text)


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

"""The first step of a round: what seats give each other."""

from collections import Counter

from pbp.api import Illegal

from .grammar import goods_in
from .turn import Turn


def give(turn: Turn) -> None:
    """Each gift comes from its giver's opening stock, so none can be passed on in its round."""
    round, book = turn.round, turn.book
    given: Counter[tuple[str, str]] = Counter()
    gifts = []
    for seat, order in round.given("give"):
        if not (key := goods_in(book, order)):
            continue
        with round.trying(seat, order):
            taker = order.word("target")
            if taker == seat or taker not in turn.game.seats:
                raise Illegal("Name another seat to give it to.")
            stock = turn.number(seat, key.name) - max(0, key.low)  # Nobody gives on credit.
            spare = max(0, stock - given[seat, key.name])
            amount = order.number("amount", default=spare)  # Without a number, it says "all".
            if amount > spare or not amount:
                had = turn.subject(seat, "You have", "had")
                raise Illegal(f"{had} only {spare:,} {key.label} to give, so none is given.")
            given[seat, key.name] += amount
            gifts.append((seat, order, taker, key, amount))
    for seat, order, _, key, amount in gifts:
        round.book(seat, key.name, turn.add(seat, key.name, -amount), order)
    for seat, order, taker, key, amount in gifts:
        text = f"{seat} gives {taker} {amount:,} {key.label}."
        round.tell(text, seat, taker, private=key.secret)
        if key.name not in turn.values(taker):  # A preview lacks the others' secret keys.
            continue
        taken = turn.add(taker, key.name, amount)
        round.book(taker, key.name, taken, f"a gift from {seat}", private=key.secret)
        if taken < amount:
            text = f"{taker} can hold {key.high:,} {key.label}, so {amount - taken:,} is lost."
            round.warn(taker, text, private=key.secret)
            round.note(seat, order, text)

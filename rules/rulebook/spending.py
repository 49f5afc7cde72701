"""The second step of a round: purchases, and the costs of actions."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from pbp.api import Illegal, Order, counted

from . import wording
from .book import Action, Offer, Thing
from .formulas import Exhausted, Failure, Scope, TooLarge, Unknown
from .grammar import action_in, stock_of, thing_in
from .limits import MOST_PURCHASES
from .turn import Turn

_STEPS_A_PURCHASE = 3


@dataclass(frozen=True)
class Deed:
    """An action that has been paid for."""

    seat: str
    order: Order
    action: Action
    amount: int


class Unaffordable(Illegal):
    """Nothing stands in the way but the price."""


class TooMuchWork(Illegal):
    """The seat's orders have used up their steps."""


def spend(turn: Turn, seat: str) -> list[Deed]:
    """Pays for the seat's orders as they are written. Returns the actions that will happen."""
    had: Counter[Offer] = Counter()
    deeds = []
    for order in turn.round.orders.get(seat, ()):
        if thing := thing_in(turn.book, order):
            had[thing] += _buy(turn, seat, order, thing, had[thing])
        elif action := action_in(turn.book, order):
            try:
                deed = Deed(seat, order, action, _amount(turn, seat, order, action))
                _pay_for(turn, deed, had[action])
            except Illegal as why:
                _skip(turn, seat, order, action, str(why))
            else:
                had[action] += 1
                deeds.append(deed)
    return deeds


def buy_one(turn: Turn, seat: str, thing: Thing, had: int) -> dict[str, int]:
    """Buys one more, after `had` in this round. Returns its price, or raises Illegal."""
    key = turn.book.keys[thing.name]
    if turn.number(seat, thing.name) >= key.high:
        raise Illegal(
            f"{turn.subject(seat, 'You cannot', 'could not')} have more than {key.high:,}."
        )
    if thing.limit is not None and had >= thing.limit:
        could = turn.subject(seat, "You can", "could")
        raise Illegal(f"{could} {thing.verb} only {thing.limit:,} in a round.")
    price = _price(turn, seat, thing, Scope(turn.calculator(seat), turn.values(seat)))
    _pay(turn, seat, thing, price)
    turn.add(seat, thing.name, 1)
    return price


def _buy(turn: Turn, seat: str, order: Order, thing: Thing, had: int) -> int:
    """Buys one at a time, until one cannot be had. Returns how many that was."""
    wanted = order.number("count")  # 0 stands for as many as possible.
    paid = dict.fromkeys(thing.cost, 0)
    bought, why = 0, ""
    try:
        while not wanted or bought < wanted:
            if bought >= MOST_PURCHASES:
                raise Illegal(f"One order can buy {MOST_PURCHASES:,}.")
            for key, amount in buy_one(turn, seat, thing, had + bought).items():
                paid[key] += amount
            bought += 1
    except Illegal as refusal:
        why = str(refusal)
    for key, amount in paid.items():
        turn.round.book(seat, key, -amount, order)
    turn.round.book(seat, thing.name, bought, order)
    if why and not bought:
        _skip(turn, seat, order, thing, why)
    elif why and wanted:
        got = turn.subject(seat, "You get", "got")
        _skip(turn, seat, order, thing, f"{got} {bought:,} of {wanted:,}, and no more. {why}")
    return bought


def _amount(turn: Turn, seat: str, order: Order, action: Action) -> int:
    """The order's number. "All" is what the seat has after its earlier orders."""
    stock = stock_of(action)
    if not (stock and order.word("n")):
        return order.number("n")
    key = turn.book.keys[stock]
    spare = turn.number(seat, stock) - max(0, key.low)  # "All" takes no credit.
    if spare < 1:
        raise Unaffordable(f"You have no {key.label} to spare.")
    return spare


def _pay_for(turn: Turn, deed: Deed, had: int) -> None:
    seat, order, action = deed.seat, deed.order, deed.action
    target = order.word("target")
    if action.has_target and (target == seat or target not in turn.game.seats):
        raise Illegal("Name another seat as its target.")
    if action.limit is not None and had >= action.limit:
        often = "once" if action.limit == 1 else counted(action.limit, "time")
        raise Illegal(f"It can be given only {often} a round.")
    try:
        price = _price(turn, seat, action, turn.scope(seat, order, deed.amount))
    except Unknown:
        turn.round.note(seat, order, f"Its terms depend on what {target} keeps secret.")
        return
    _pay(turn, seat, action, price)
    for key, amount in price.items():
        turn.round.book(seat, key, -amount, order)


def _price(turn: Turn, seat: str, offer: Offer, scope: Scope) -> dict[str, int]:
    """What it costs now. Raises Illegal if its needs are not met."""
    try:
        scope.calculator.charge(_STEPS_A_PURCHASE + len(offer.cost))
        if offer.needs and not scope.value(offer.needs):
            raise Illegal(f"It needs {wording.formula(offer.needs)}.")
        return scope.price(offer)
    except Failure as failure:
        if isinstance(failure, TooLarge) and scope.amount > MOST_PURCHASES:  # The player's doing.
            raise Unaffordable("That is more than anyone could pay for.") from None
        turn.note_failure(seat, str(failure))
        raise Illegal("The rulebook's sums for it fail here. The game master is told.") from None
    except Exhausted:
        raise TooMuchWork("These orders take more sums than I can do in one round.") from None


def _pay(turn: Turn, seat: str, offer: Offer, price: Mapping[str, int]) -> None:
    """Pays in full, or raises Unaffordable and pays nothing."""
    book = turn.book
    for name, amount in price.items():
        key, has = book.keys[name], turn.number(seat, name)
        if amount and has - amount < key.low:
            if book.uses_a_targets_secret(offer.cost[name]):
                raise Unaffordable(
                    f"{turn.subject(seat, 'You have', 'had')} too little {key.label}."
                )
            which = "The next one" if isinstance(offer, Thing) else "It"
            floor = f", which cannot go below {key.low:,}" if key.low else ""
            had = turn.subject(seat, "you have", "had")
            raise Unaffordable(f"{which} costs {amount:,} {key.label}, and {had} {has:,}{floor}.")
    for name, amount in price.items():
        turn.add(seat, name, -amount)


def _skip(turn: Turn, seat: str, order: Order, offer: Offer, why: str) -> None:
    """Tells why an order failed: in private, if the reason could give a secret away."""
    book = turn.book
    pays_in_secret = any(book.keys[key].secret for key in offer.cost)
    is_private = pays_in_secret or book.uses_a_secret([offer.needs, *offer.cost.values()])
    turn.round.skip(seat, order, why, private=is_private)

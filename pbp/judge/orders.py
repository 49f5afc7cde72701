"""A seat's orders, worked out from its posts of the round, in sequence."""

from dataclasses import dataclass, field
from random import Random

from pydantic import TypeAdapter

from ..api import Brief, Order
from ..reading import Problem, Question, Reading, read_orders
from ..rendering import Played
from ..store.models import Post, Seat
from .table import Table

READING = TypeAdapter(Reading)


@dataclass
class Orders:
    """What stands after a seat's posts so far, and what the latest of them changed."""

    taken: list[Order] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    heard: dict[str, str] = field(default_factory=dict)
    stories: list[str] = field(default_factory=list)
    sealed: bool = False
    """Some of it came by mail, so none of it may be named in a thread."""
    asked_at: float = 0
    dropped: list[Order] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    in_doubt: bool = False

    @property
    def asked(self) -> list[str]:
        """The open questions, as a reply key names them."""
        return [question.order.text for question in self.questions]

    def apply(self, reading: Reading, confirms: list[str], at: float) -> None:
        if not reading.bears_on_orders:
            self.stories += [reading.story] * bool(reading.story)
            return
        before, asked = list(self.taken), self.questions
        self.problems = list(reading.problems)
        if reading.answer is not None:
            self._add(
                [q.order for q in self.questions if reading.answer and q.order.text in confirms]
            )
            self.questions = [q for q in self.questions if q.order.text not in confirms]
        for cancel in reading.cancels:
            if not cancel.quiet and cancel.verb and not any(map(cancel.covers, self._all())):
                self.problems.append(Problem(cancel.source, "You have no such order to cancel."))
            self.taken = [order for order in self.taken if not cancel.covers(order)]
            self.questions = [q for q in self.questions if not cancel.covers(q.order)]
        amends = reading.adds or any(not cancel.quiet for cancel in reading.cancels)
        questions, replaced = list(reading.questions), False
        if reading.is_prose and self.taken and not amends:
            why = "you have other orders, which a yes would keep"
            questions[:0] = [Question(o, reading.heard[o.text], why) for o in reading.orders]
        elif reading.orders:
            if replaced := not amends:
                self.taken, self.questions, self.heard = [], [], {}
                self.stories = [] if before and reading.story else self.stories
            self._add(reading.orders)
            self.heard |= reading.heard
        known = {order.text for order in self._all()}
        self.questions = [q for q in self.questions if q.order not in self.taken]
        self.questions += [q for q in questions if q.order.text not in known]
        if self.questions != asked:
            self.asked_at = at
        self.stories += [reading.story] * bool(reading.story)
        self.dropped = _without(before, self.taken)
        prose = any(order.text in reading.heard for order in self.taken)
        lost = replaced and any(order.verb != "pass" for order in self.dropped)
        self.in_doubt = bool(self.problems or self.questions or prose or lost)

    def _all(self) -> list[Order]:
        return [*self.taken, *(question.order for question in self.questions)]

    def _add(self, orders: list[Order]) -> None:
        self.taken += [order for order in orders if order.args or order not in self.taken]
        self.taken = [order for order in self.taken if order.verb != "pass"] or self.taken[:1]


def _without(orders: list[Order], others: list[Order]) -> list[Order]:
    left = list(orders)
    for order in others:
        if order in left:
            left.remove(order)
    return left


def orders_of(table: Table, seat: str) -> Orders:
    orders = Orders()
    for post in Post.find(round_id=table.round.id, seat=seat, deleted=False):
        orders.apply(READING.validate_json(post.reading), post.confirms, post.received_at)
        orders.sealed |= post.sealed
    return orders


def full_orders(table: Table, seat: Seat, own: list[Order], stand_in: bool = False) -> list[Played]:
    """The player's own orders first, so that they are paid first; then standing orders; then
    the governors'. With `stand_in`, governors look after everything, and keep the peace."""
    rules, reader = table.rules, table.reader(seat.name)
    played = [Played(order) for order in own]
    standing, _ = read_orders(reader, seat.standing)
    played += [Played(order, "standing") for order in _without(standing, own)]
    areas = (
        list(rules.areas)
        if seat.bot or stand_in
        else [a for a in seat.delegated if a in rules.areas]
    )
    if seat.bot or stand_in or areas:
        random = Random(f"{table.game.seed} {table.state.round} {seat.name}")
        # A player who is there and has handed over a whole area has handed over its wars too.
        peaceful = not seat.bot and (stand_in or not own)
        brief = Brief(areas, [one.order for one in played], peaceful, random)
        for advice in rules.advise(rules.view(table.state, seat.name), seat.name, brief):
            if not (peaceful and reader.grammar.form(advice.order).hostile):
                played.append(
                    Played(advice.order, "bot" if seat.bot else "governor", advice.reason)
                )
    return played

"""A round being resolved: the state, the orders, and the record of what happens."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from .dice import Dice
from .grammar import Order
from .state import State

S = TypeVar("S", bound=State)


@dataclass(slots=True)
class Entry:
    """A ledger line: one change to one number of a sheet."""

    seat: str
    key: str
    amount: int
    reason: str
    line: int | None = None
    """The position, among the seat's orders, of the order that caused it."""


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, as a sentence. Templates may lay `data` out at more length."""

    kind: str
    text: str
    seats: list[str]
    """Whom it concerns: it opens their reports."""
    private: bool = False
    """Shown to those seats alone."""
    line: int | None = None
    data: dict[str, Any] = field(default_factory=dict)
    """Plain JSON: strings, numbers, lists and dicts with string keys."""

    def visible_to(self, seat: str | None) -> bool:
        return not self.private or seat in self.seats


@dataclass
class Round(Generic[S]):
    """What `Rules.play` works on. It changes `state`, which is its own copy, in place."""

    state: S
    orders: Mapping[str, Sequence[Order]]
    """Every seat's orders, the seats in their fixed sequence."""
    dice: Dice
    previewing: str | None = None
    """In a preview, the seat whose orders are tried; play then stops before the first conflict."""
    events: list[Event] = field(default_factory=list)
    ledger: list[Entry] = field(default_factory=list)

    def given(self, *verbs: str) -> Iterator[tuple[str, Order]]:
        """The orders with these verbs: seat by seat, each seat's as written."""
        for seat, orders in self.orders.items():
            for order in orders:
                if order.verb in verbs:
                    yield seat, order

    def book(self, seat: str, key: str, amount: int, reason: str | Order) -> None:
        """Record a change to a sheet. With an order as the reason, receipts show it as its cost."""
        if amount:
            line = self._line(seat, reason) if isinstance(reason, Order) else None
            self.ledger.append(Entry(seat, key, amount, str(reason), line))

    def tell(
        self, text: str, *seats: str, kind: str = "news", private: bool = False, **data: Any
    ) -> None:
        """Record an event that concerns `seats`."""
        self.events.append(Event(kind, text, list(seats), private, data=data))

    def warn(self, seat: str, text: str, private: bool = False) -> None:
        """Record harm to a seat. Receipts give these as warnings."""
        self.tell(text, seat, kind="warning", private=private)

    def skip(self, seat: str, order: Order, why: str, private: bool = False) -> None:
        """Record that an order, or part of it, could not be carried out."""
        self.events.append(Event("skipped", why, [seat], private, self._line(seat, order)))

    def note(self, seat: str, order: Order, text: str) -> None:
        """Add a remark to an order in the receipt, such as whose consent it needs."""
        if self.previewing:
            self.events.append(Event("note", text, [seat], True, self._line(seat, order)))

    def _line(self, seat: str, order: Order) -> int | None:
        return next((n for n, given in enumerate(self.orders[seat]) if given is order), None)

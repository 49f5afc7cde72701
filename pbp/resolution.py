"""A round as it was played: what the judge stores, publishes and renders of it."""

from dataclasses import dataclass, field
from enum import StrEnum

from .api import Case, Change, Entry, Event, Order, Speech


@dataclass(frozen=True)
class Played:
    """An order that ran, and who gave it."""

    order: Order
    by: str = "player"
    """player, standing, governor or bot."""
    reason: str = ""
    secret: bool = False
    """Until the game ends, only its seat and the game master see it."""


class SeenBy(StrEnum):
    """Who, beside the game master, can see a field of a seat."""

    EVERYONE = "everyone"
    ITS_SEAT = "its seat"
    NOBODY = "nobody"


@dataclass(frozen=True)
class SeatChange:
    seat: str
    change: Change
    seen_by: SeenBy = SeenBy.EVERYONE


@dataclass(frozen=True)
class Aside:
    """A game master's words to one seat alone."""

    seat: str
    text: str


@dataclass(frozen=True)
class Ruling:
    """A game master's answer to one case, or words and changes under no number."""

    case: int | None = None
    """Its number on the docket, from 1."""
    text: str = ""
    """Without a case, this opens the report."""
    changes: list[SeatChange] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    reason: str = ""
    """For an `!adjust`, the reason that it gave."""


@dataclass(frozen=True)
class TableRoll:
    """A roll that someone asked for with `!roll`."""

    by: str
    sides: int
    faces: list[int]
    bonus: int = 0
    purpose: str = ""

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        parts = " + ".join(map(str, self.faces))
        if self.bonus:
            parts += f" {bonus[0]} {abs(self.bonus)}"
        total = f"{sum(self.faces) + self.bonus:,}"
        result = f"{parts} = {total}" if self.bonus or self.faces[1:] else total
        purpose = f" {self.purpose}" if self.purpose else ""
        return f"{self.by} rolled {len(self.faces)}d{self.sides}{bonus}{purpose}: {result}."


@dataclass
class Resolution:
    """A round as it was played."""

    number: int
    orders: dict[str, list[Played]]
    events: list[Event]
    ledger: list[Entry]
    rolls: list[tuple[int, int]]
    stories: dict[str, str] = field(default_factory=dict)
    absences: dict[str, str] = field(default_factory=dict)
    """What was done for each seat that did not post."""
    lapsed: dict[str, list[str]] = field(default_factory=dict)
    """What each seat was asked about and never confirmed."""
    attendance: dict[str, tuple[bool, int]] = field(default_factory=dict)
    """For each player due: whether they posted, and their run of missed turns before."""
    cases: list[Case] = field(default_factory=list)
    """The docket, in the sequence of the seats."""
    rulings: list[Ruling] = field(default_factory=list)
    """In the sequence in which they were applied, after the rules had played."""
    table_rolls: list[TableRoll] = field(default_factory=list)
    hidden_rolls: list[tuple[int, int]] = field(default_factory=list)
    seals: dict[str, str] = field(default_factory=dict)
    """In a game with secrets, a salted hash of every seat's secret orders."""
    unseen: list[str] = field(default_factory=list)
    """The seats of which the public may not know whether they were due, or posted."""
    speeches: list[Speech] = field(default_factory=list)
    """What the bots said. No rule depends on it."""

    def given(self) -> dict[str, list[Order]]:
        return {seat: [one.order for one in played] for seat, played in self.orders.items()}

    def order_of(self, case: Case) -> Played:
        return self.orders[case.seat][case.line]

    def cost_of(self, seat: str, line: int) -> dict[str, int]:
        """What one of a seat's orders did to its own sheet."""
        return sums([entry for entry in self.ledger if (entry.seat, entry.line) == (seat, line)])

    @property
    def unruled(self) -> list[int]:
        """The numbers of the cases that have no ruling."""
        ruled = {ruling.case for ruling in self.rulings}
        return [number for number in range(1, len(self.cases) + 1) if number not in ruled]


def sums(entries: list[Entry]) -> dict[str, int]:
    """What some ledger lines come to, by key."""
    found: dict[str, int] = {}
    for entry in entries:
        found[entry.key] = found.get(entry.key, 0) + entry.amount
    return {key: amount for key, amount in found.items() if amount}

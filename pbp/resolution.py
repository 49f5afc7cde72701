"""A round as it was played: what the judge stores, publishes and renders of it."""

from dataclasses import dataclass, field

from .api import Entry, Event, Order


@dataclass(frozen=True)
class Played:
    """An order that ran, and who gave it."""

    order: Order
    by: str = "player"
    """player, standing, governor or bot."""
    reason: str = ""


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

    def given(self) -> dict[str, list[Order]]:
        return {seat: [one.order for one in played] for seat, played in self.orders.items()}

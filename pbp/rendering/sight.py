"""What one reader may see of a game, and of a round that was played."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ..api import Entry, Event, State
from ..resolution import Played, Resolution, SeatChange, SeenBy
from ..rulesets import AnyRules

UNEXPLAINED = "unexplained"


@dataclass(frozen=True)
class Sight:
    seat: str | None = None
    """None is the public."""
    sees_all: bool = False
    """A moderator who does not play."""
    is_over: bool = False
    """The game has ended, so its secret orders are out."""

    def view(self, rules: AnyRules, state: State) -> Any:
        if self.sees_all:
            return state
        return rules.view(state, self.seat if self.seat in state.seats else None)

    def sees_event(self, event: Event) -> bool:
        return self.sees_all or event.visible_to(self.seat)

    def is_privy_to(self, seat: str) -> bool:
        """Whether they read what is for that seat alone."""
        return self.sees_all or self.seat == seat

    def knows_secrets_of(self, seat: str) -> bool:
        """Whether they see that seat's secret orders, and whether it posted."""
        return self.is_over or self.is_privy_to(seat)

    def sees_change(self, one: SeatChange) -> bool:
        if one.seen_by is SeenBy.ITS_SEAT:
            return self.is_privy_to(one.seat)
        return self.sees_all or one.seen_by is SeenBy.EVERYONE

    def orders(self, resolution: Resolution) -> dict[str, list[tuple[int, Played]]]:
        """The orders that they see, each with its position among all of its seat's."""
        found = {}
        for seat in resolution.seals or resolution.orders:
            played = list(enumerate(resolution.orders.get(seat, [])))
            if not self.knows_secrets_of(seat):
                played = [(line, one) for line, one in played if not one.secret]
            if played or not resolution.seals:
                found[seat] = played
        return found

    def of_those_seen(self, resolution: Resolution, by_seat: dict[str, str]) -> dict[str, str]:
        """Stories or absences, less those that would show who was due in secret."""
        return {
            seat: text
            for seat, text in by_seat.items()
            if seat not in resolution.unseen or self.knows_secrets_of(seat)
        }

    def ledger(self, resolution: Resolution, seat: str, keys: Collection[str]) -> list[Entry]:
        """A seat's ledger lines for the numbers that they see. Secret reasons come last, as one."""
        entries = [e for e in resolution.ledger if e.seat == seat and e.key in keys]
        shown, unexplained = [], dict.fromkeys(keys, 0)
        for entry in entries:
            if entry.known_to is None or self.knows_secrets_of(entry.known_to):
                shown.append(entry)
            else:
                unexplained[entry.key] += entry.amount
        return shown + [Entry(seat, key, n, UNEXPLAINED) for key, n in unexplained.items() if n]

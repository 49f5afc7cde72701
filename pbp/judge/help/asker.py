"""Whoever asks, and what an answer to them may draw on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...api import Grammar, Order, Topic
from ...rendering import Sight
from ...rendering.environment import label_of
from ...store.models import Seat
from ..model.game import LoadedGame
from ..model.status import GameStatus


@dataclass(frozen=True)
class Asker:
    game: LoadedGame
    person: Seat | None
    """None for the host."""
    in_private: bool
    commands: Sequence[Topic] = ()
    """The judge's commands, as topics."""

    @property
    def seat(self) -> Seat | None:
        """The seat that they play; None for a moderator without one, and for the host."""
        return self.person if self.person and not self.person.moderator else None

    @property
    def name(self) -> str | None:
        return self.seat.name if self.seat else None

    @property
    def viewer(self) -> str | None:
        """Whose view the answer is made from. In a thread it is the public's."""
        return self.name if self.in_private else None

    @cached_property
    def view(self) -> Any:
        return self.sight.view(self.game.rules, self.game.released_state)

    @property
    def sight(self) -> Sight:
        sees_all = self.in_private and self.game.sees_all(self.person)
        return Sight(self.viewer, sees_all, self.game.status is GameStatus.OVER)

    @cached_property
    def sees_own_view(self) -> bool:
        """Whether the view is all that the seat sees, as previews and advice need it to be."""
        own = self.game.rules.view(self.game.released_state, self.name)
        return self.in_private or bool(self.view == own)

    @cached_property
    def grammar(self) -> Grammar:
        return self.game.rules.grammar(self.view, self.name or self.view.seats[0])

    @cached_property
    def topics(self) -> list[Topic]:
        return self.game.rules.help_topics(self.view, self.name)

    @cached_property
    def sheet(self) -> dict[str, int] | None:
        """Their sheet, if the answer may show it."""
        return self.game.rules.sheets(self.view).get(self.name or "")

    @property
    def orders(self) -> list[Order]:
        """Their orders of this round, if the answer may draw on them."""
        if not self.seat or self.game.barred(self.seat):
            return []
        orders = self.game.turn(self.seat).orders
        return orders.taken if self.in_private or not orders.sealed else []

    def label(self, key: str) -> str:
        """What the sheet calls one of its numbers."""
        labels = (meter.label for meter in self.grammar.meters if meter.key == key)
        return next(labels, label_of(key))

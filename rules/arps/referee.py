"""What the steps of one round share."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from pbp.api import Illegal, Order, Round

from .options import Options
from .state import Character, World

ROLLS_KEPT = 3


@dataclass(frozen=True)
class Roll:
    faces: list[int]
    bonus: int = 0
    hidden: bool = False

    @property
    def total(self) -> int:
        return self.bonus + sum(self.faces)

    def __str__(self) -> str:
        bonus = f"{self.bonus}+" if self.bonus else ""
        return f"{bonus}({' '.join(map(str, self.faces))})={self.total}"

    @property
    def seen(self) -> str:
        """The roll as the players see it."""
        return "a hidden roll" if self.hidden else str(self)


class Referee:
    def __init__(self, round: Round[World, Options]) -> None:
        self.round = round
        self.options = round.options
        self.state = round.state
        self.characters = round.state.characters
        self.named = 0
        """How many characters the GM's orders have named so far."""
        self.checked: dict[int, dict[str, bool]] = {}
        """Who succeeded in each check and who did not, by the check's place in the GM's orders."""

    def roll(self, name: str, what: str, dice: int, bonus: int = 0) -> Roll:
        """A character's roll. A hidden NPC's comes from the hidden dice."""
        character = self.characters[name]
        roll = self.throw(dice, bonus, character.secret)
        character.last_rolls = [*character.last_rolls, f"{what} {roll.total}"][-ROLLS_KEPT:]
        return roll

    def throw(self, dice: int, bonus: int = 0, hidden: bool = False) -> Roll:
        """A roll that goes on nobody's card."""
        source = self.round.dice.hidden if hidden else self.round.dice
        return Roll([source.roll(6) for _ in range(dice)], bonus, hidden)

    def test(self, name: str, characteristic: str, skill: str) -> Roll:
        levels = self.characters[name].levels
        return self.roll(name, skill, levels[skill], levels[characteristic])

    def booking(self, reason: str | Order, *names: str) -> AbstractContextManager[None]:
        """Books what a block does to these characters. An NPC has no ledger."""
        seats = (name for name in names if name in self.state.seats)
        return self.round.booking(self.state.sheet, reason, *seats)

    def tell(self, text: str, *names: str, kind: str = "news") -> None:
        """Tells these characters' seats and the GM. What concerns a hidden NPC is private."""
        private = any(self.characters[name].secret for name in names)
        self.round.tell(text, *self.audience(*names), kind=kind, private=private)

    def tell_gm(self, text: str, kind: str = "news", **data: Any) -> None:
        """Tells the GM alone."""
        self.round.tell(text, *filter(None, [self.state.gm]), kind=kind, private=True, **data)

    def tell_veiled(self, text: str, seen: str, kind: str = "news") -> None:
        """Tells the GM `text`, and the players what they see of it."""
        if text == seen:
            self.tell_table(text, kind)
        else:
            self.tell_table(seen, kind, but=self.state.gm)
            self.tell_gm(text, kind)

    def tell_table(self, text: str, kind: str = "news", but: str | None = None) -> None:
        """Tells every seat, `but` for the one whose own words these are."""
        self.round.tell(text, *(seat for seat in self.state.seats if seat != but), kind=kind)

    def audience(self, *names: str) -> list[str]:
        """The seats that play these characters, and the GM, who hears of them all."""
        seats = [name for name in names if name in self.state.seats]
        if names and self.state.gm:
            seats.append(self.state.gm)
        return list(dict.fromkeys(seats))

    def line_of(self, seat: str, order: Order) -> int:
        """The place of an order among its seat's."""
        return next(n for n, given in enumerate(self.round.orders[seat]) if given is order)

    def own(self, seat: str) -> Character:
        if not self.characters[seat].made:
            raise Illegal("This needs a valid character first; send it again with one.")
        return self.characters[seat]

    def character_named(self, name: str) -> str:
        if not (known := self.state.named(name)):
            raise Illegal(f'There is nobody called "{name}".')
        return known

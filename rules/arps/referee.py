"""What the steps of one round share."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from pbp.api import Illegal, Order, Round

from .options import Options
from .state import Character, World

ROLLS_KEPT = 3


@dataclass(frozen=True)
class Roll:
    faces: list[int]
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.bonus + sum(self.faces)

    def __str__(self) -> str:
        bonus = f"{self.bonus}+" if self.bonus else ""
        return f"{bonus}({' '.join(map(str, self.faces))})={self.total}"


class Referee:
    def __init__(self, round: Round[World, Options]) -> None:
        self.round = round
        self.options = round.options
        self.state = round.state
        self.characters = round.state.characters
        self.named = 0
        """How many characters the GM's orders have named so far."""

    def roll(self, name: str, what: str, dice: int, bonus: int = 0) -> Roll:
        roll = Roll([self.round.dice.roll(6) for _ in range(dice)], bonus)
        character = self.characters[name]
        character.last_rolls = [*character.last_rolls, f"{what} {roll.total}"][-ROLLS_KEPT:]
        return roll

    def test(self, name: str, characteristic: str, skill: str) -> Roll:
        levels = self.characters[name].levels
        return self.roll(name, skill, levels[skill], levels[characteristic])

    def booking(self, reason: str | Order, *names: str) -> AbstractContextManager[None]:
        """Books what a block does to these characters. An NPC has no ledger."""
        seats = (name for name in names if name in self.state.seats)
        return self.round.booking(self.state.sheet, reason, *seats)

    def tell(self, text: str, *names: str, kind: str = "news") -> None:
        self.round.tell(text, *self.audience(*names), kind=kind)

    def tell_table(self, text: str, kind: str = "news", but: str | None = None) -> None:
        """Tells every seat, `but` for the one whose own words these are."""
        self.round.tell(text, *(seat for seat in self.state.seats if seat != but), kind=kind)

    def audience(self, *names: str) -> list[str]:
        """The seats that play these characters, and the GM, who hears of them all."""
        seats = [name for name in names if name in self.state.seats]
        if names and self.state.gm:
            seats.append(self.state.gm)
        return list(dict.fromkeys(seats))

    def own(self, seat: str) -> Character:
        if not self.characters[seat].made:
            raise Illegal("This needs a valid character first; send it again with one.")
        return self.characters[seat]

    def character_named(self, name: str) -> str:
        if not (known := self.state.named(name)):
            raise Illegal(f'There is nobody called "{name}".')
        return known

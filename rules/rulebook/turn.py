"""What the steps of a round share: the seats' values, and the ways to change them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from pbp.api import Dice, Order, Round

from .book import Book, Effect, Formula, Kind, Roll, Values
from .formulas import Calculator, Exhausted, Failure, Scope, Unknown, compared
from .limits import MOST_ITEMS, ROUND_STEPS, SEAT_STEPS
from .state import Game


class Shift(NamedTuple):
    """An effect, worked out for one seat."""

    seat: str
    key: str
    change: int | str
    is_secret: bool
    """Its key is secret, or its amount comes from a secret."""


class Turn:
    def __init__(self, book: Book, round: Round[Game], steps: int | None = None) -> None:
        """`steps` is the work that each seat's orders may cause, if not its share of a round's."""
        self.book, self.round, self.game = book, round, round.state
        self.unlimited = Calculator(book, self.game.round)
        """For what no order causes. The size of the rulebook bounds that."""
        self._steps = steps or min(SEAT_STEPS, ROUND_STEPS // len(self.game.seats))
        self._calculators: dict[str, Calculator] = {}
        self._failures: dict[str, dict[str, None]] = {}

    @property
    def seats(self) -> list[str]:
        """Those whose turn is played: in a preview, only the one."""
        return [self.round.previewing] if self.round.previewing else self.game.seats

    def values(self, seat: str) -> Values:
        return self.game.sheets[seat]

    def number(self, seat: str, key: str) -> int:
        value = self.game.sheets[seat][key]
        assert isinstance(value, int), "the rulebook was checked when it was read"
        return value

    def calculator(self, seat: str) -> Calculator:
        """The one for the seat's orders."""
        if seat not in self._calculators:
            self._calculators[seat] = Calculator(self.book, self.game.round, self._steps)
        return self._calculators[seat]

    def scope(self, seat: str, order: Order, amount: int, roll: int = 0) -> Scope:
        """What the formulas of one of the seat's orders see now."""
        target = self.game.sheets.get(order.word("target"), {})
        return Scope(self.calculator(seat), self.values(seat), target, amount, roll)

    # Changes

    def add(self, seat: str, key: str, amount: int) -> int:
        """Changes a number as far as its limits allow. Returns by how much, for the ledger."""
        now = self.number(seat, key)
        self.game.sheets[seat][key] = after = self.book.keys[key].after_adding(now, amount)
        return after - now

    def write(self, seat: str, key: str, text: str) -> bool:
        """Replaces words, or adds an item to a list that lacks it. False if nothing changed."""
        now = self.values(seat)[key]
        if not isinstance(now, list):
            self.values(seat)[key] = text
            return now != text
        if len(now) >= MOST_ITEMS or compared(text) in map(compared, now):
            return False
        now.append(text)
        return True

    def shifts(
        self, effects: Sequence[Effect], scope: Scope, seat: str, target: str = ""
    ) -> list[Shift]:
        """What one table of changes comes to. A formula that fails is left out, and reported."""
        found = []
        for effect in effects:
            whose, key = target if effect.of_target else seat, self.book.keys[effect.key]
            if effect.key not in self.values(whose):  # A preview lacks the others' secret keys.
                continue
            is_secret = key.secret or self.book.uses_a_secret([effect.change])
            change = effect.change
            fixed = change if isinstance(change, str) else change.constant
            if fixed is not None:
                found.append(Shift(whose, effect.key, fixed, is_secret))
            elif isinstance(change, Formula):
                with self.attempting(seat):
                    found.append(Shift(whose, effect.key, scope.value(change), is_secret))
        return found

    def make(self, shift: Shift) -> Shift | None:
        """Makes a change. Returns what came of it, for the caller to book and to tell."""
        if isinstance(shift.change, str):
            return shift if self.write(shift.seat, shift.key, shift.change) else None
        amount = self.add(shift.seat, shift.key, shift.change)
        return Shift(shift.seat, shift.key, amount, shift.is_secret) if amount else None

    def held_back(self, shift: Shift) -> str:
        """Why a change that is about to be made will fall short, if it will and is no secret."""
        if shift.is_secret or isinstance(shift.change, str):
            return ""
        key, now = self.book.keys[shift.key], self.number(shift.seat, shift.key)
        if key.after_adding(now, shift.change) == now + shift.change:
            return ""
        if shift.change > 0:
            return f"{shift.seat} could not go above {key.high:,} {key.label}"
        if key.low or now < 0:
            return f"{shift.seat} could not go below {key.low:,} {key.label}"
        return f"{shift.seat} had {f'only {now:,}' if now else 'no'} {key.label} to lose"

    def subject(self, seat: str, in_a_receipt: str, past_verb: str) -> str:
        """As "You have" in a receipt, and "Gulls had" in the report, which everyone reads.

        The past tense suits a seat's name whether that is singular or plural.
        """
        return in_a_receipt if self.round.previewing else f"{seat} {past_verb}"

    def in_words(self, shift: Shift) -> str:
        """As in "+5 Gold", "Sailing is added to Techs" or "Government is now Republic"."""
        key = self.book.keys[shift.key]
        if isinstance(shift.change, int):
            return f"{shift.change:+,} {key.label}"
        if key.kind is Kind.LIST:
            return f"{shift.change} is added to {key.label}"
        return f"{key.label} is now {shift.change or 'blank'}"

    def dice_for(self, roll: Roll, is_secret: bool = False) -> Dice:
        """The hidden dice, if a public roll would let anyone work a secret out."""
        return self.round.dice.hidden if is_secret or self.book.is_secret(roll) else self.round.dice

    # Formulas that fail

    @contextmanager
    def attempting(self, seat: str) -> Iterator[None]:
        """Ends the block quietly if a formula has no result."""
        try:
            yield
        except Failure as failure:
            self.note_failure(seat, str(failure))
        except Exhausted:
            self.note_failure(seat, "the orders took more sums than one seat may have in a round")
        except Unknown:
            assert self.game.veiled, "only a view lacks anything"

    def note_failure(self, seat: str, text: str) -> None:
        self._failures.setdefault(text, {})[seat] = None

    @property
    def failures(self) -> dict[str, list[str]]:
        """What has failed, each with the seats for which it did."""
        return {text: list(seats) for text, seats in self._failures.items()}

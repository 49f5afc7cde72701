"""A rulebook, once it has been read and checked."""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from .limits import LARGEST
from .names import plain, spoken

Value = int | str | list[str]
Values = dict[str, Value]
"""What one seat has, by the names of the keys."""


class Kind(Enum):
    NUMBER = "a number"
    WORDS = "words"
    LIST = "a list"


@dataclass(frozen=True)
class KeyTerm:
    """A key of the seat's sheet, or of its target's, in a formula."""

    name: str
    of_target: bool = False


@dataclass(frozen=True)
class DiceTerm:
    count: int
    sides: int
    count_from: str = ""
    """For "army d6", the name in the formula's tree whose value is the number of dice."""


class Given(Enum):
    """A number that the round gives a formula."""

    AMOUNT = "n"
    ROUND = "round"
    ROLL = "roll"


Term = KeyTerm | DiceTerm | Given


@dataclass(frozen=True)
class Formula:
    text: str
    where: str
    """Its key in the file, as in "things.market.cost.gold"."""
    tree: ast.expr
    terms: Mapping[str, Term]
    """What each name in the tree stands for."""
    size: int
    constant: int | None = None
    """Its value, if it is a bare number."""

    @cached_property
    def key_terms(self) -> list[KeyTerm]:
        return [term for term in self.terms.values() if isinstance(term, KeyTerm)]

    @property
    def uses_the_target(self) -> bool:
        return any(term.of_target for term in self.key_terms)

    def uses(self, given: Given) -> bool:
        return given in self.terms.values()


@dataclass(frozen=True, kw_only=True)
class Key:
    """One line of the sheet. Each thing has one, for its count."""

    name: str
    label: str
    kind: Kind = Kind.NUMBER
    start: Value = 0
    low: int = 0
    high: int = LARGEST
    secret: bool = False
    """It was declared secret, or is a formula that uses such a key."""
    formula: Formula | None = None
    draws_on: tuple[str, ...] = ()
    """The formula keys to work out for its sake, in sequence. The last is itself."""
    about: str = ""
    also: tuple[str, ...] = ()
    player_writes: bool = False

    def can_hold(self, value: Value | None) -> bool:
        return type(value) is type(self.start)

    def after_adding(self, now: int, amount: int) -> int:
        """A number stops at its limits. One that an amendment left past a limit stays there."""
        after = now + amount
        if after > self.high and amount > 0:
            return max(self.high, now)
        if after < self.low and amount < 0:
            return min(self.low, now)
        return after


@dataclass(frozen=True)
class Effect:
    """A change to one key: by a formula's amount for a number, and by a text otherwise."""

    key: str
    change: Formula | str
    of_target: bool = False


@dataclass(frozen=True, eq=False)
class Result:
    """What happens on some totals of a roll. An end that is None is open."""

    low: int | None
    high: int | None
    say: str
    effects: tuple[Effect, ...]

    def covers(self, total: int) -> bool:
        is_above_low = self.low is None or total >= self.low
        return is_above_low and (self.high is None or total <= self.high)


@dataclass(frozen=True)
class Roll:
    formula: Formula
    results: tuple[Result, ...]

    def result_of(self, total: int) -> Result | None:
        return next((result for result in self.results if result.covers(total)), None)

    @property
    def effects(self) -> list[Effect]:
        return [effect for result in self.results for effect in result.effects]


@dataclass(frozen=True, kw_only=True, eq=False)
class Offer:
    """What things and actions share: they are ordered, and paid for."""

    name: str
    cost: Mapping[str, Formula]
    needs: Formula | None
    limit: int | None
    """How many a seat may have of it in one round."""
    secret: bool
    about: str
    also: tuple[str, ...]

    @property
    def spoken(self) -> str:
        return spoken(self.name)

    @property
    def has_a_fixed_price(self) -> bool:
        return all(formula.constant is not None for formula in self.cost.values())


@dataclass(frozen=True, kw_only=True, eq=False)
class Thing(Offer):
    verb: str
    each_round: tuple[Effect, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Action(Offer):
    has_target: bool
    has_amount: bool
    has_text: bool
    judged: bool
    gives: tuple[Effect, ...]
    say: str
    roll: Roll | None
    examples: tuple[str, ...]

    @property
    def effects(self) -> list[Effect]:
        return [*self.gives, *(self.roll.effects if self.roll else ())]

    @cached_property
    def is_hostile(self) -> bool:
        """Whether it has a target, and might do that any harm."""
        changes = [effect.change for effect in self.effects if effect.of_target]
        is_a_favour = bool(changes) and all(map(_is_a_gain, changes)) and not self.judged
        return self.has_target and not is_a_favour


def _is_a_gain(change: Formula | str) -> bool:
    if isinstance(change, str):
        return False
    return change.text == Given.AMOUNT.value or (change.constant or 0) > 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Book:
    title: str
    about: str = ""
    rounds: int | None = None
    score: Formula | None = None
    tradable: tuple[str, ...] = ()
    standings: tuple[str, ...] = ()
    """The keys that the standings show, if the rulebook chooses them."""
    is_open: bool = False
    keys: Mapping[str, Key] = field(default_factory=dict)
    things: Mapping[str, Thing] = field(default_factory=dict)
    actions: Mapping[str, Action] = field(default_factory=dict)
    each_round: tuple[Effect, ...] = ()
    events: tuple[Roll, ...] = ()

    @cached_property
    def stored_keys(self) -> list[Key]:
        return [key for key in self.keys.values() if not key.formula]

    @cached_property
    def has_secret_keys(self) -> bool:
        return any(key.secret for key in self.keys.values())

    @cached_property
    def has_secrets(self) -> bool:
        return self.has_secret_keys or any(action.secret for action in self.actions.values())

    def key_named(self, name: str) -> Key | None:
        return self._keys_by_plain_name.get(plain(name))

    def action_named(self, verb: str) -> Action | None:
        return self._actions_by_verb.get(verb)

    def uses_a_secret(self, formulas: Iterable[Formula | str | None]) -> bool:
        """Whether any of these draws on a secret key, of the seat or of its target."""
        if not self.has_secret_keys:
            return False
        terms = (term for one in formulas if isinstance(one, Formula) for term in one.key_terms)
        return any(self.keys[term.name].secret for term in terms)

    def is_secret(self, roll: Roll) -> bool:
        """Whether its total would tell of a secret key that it uses, or that it changes."""
        if not self.has_secret_keys:
            return False
        changes_one = any(self.keys[effect.key].secret for effect in roll.effects)
        return changes_one or self.uses_a_secret([roll.formula])

    def uses_a_targets_secret(self, formula: Formula) -> bool:
        return any(term.of_target and self.keys[term.name].secret for term in formula.key_terms)

    @cached_property
    def _keys_by_plain_name(self) -> dict[str, Key]:
        by_label = {plain(key.label): key for key in self.keys.values()}
        return by_label | {plain(name): key for name, key in self.keys.items()}

    @cached_property
    def _actions_by_verb(self) -> dict[str, Action]:
        return {action.spoken: action for action in self.actions.values()}

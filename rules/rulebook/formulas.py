"""Working formulas out. simpleeval evaluates them, with exact division and nothing but sums."""

import ast
import operator
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import floor, inf, prod
from typing import Any

from simpleeval import NameNotDefined, SimpleEval

from pbp.api import Dice

from .book import Book, DiceTerm, Formula, Given, KeyTerm, Offer, Term, Values
from .limits import MOST_DICE, TOO_LARGE

_MOST_BITS = 256
"""Of a figure on the way to a result, which may well be larger than the result."""
_STEPS_A_FORMULA = 4
Exact = int | Fraction


class Failure(Exception):
    """A formula has no result. The text is for the game master."""

    def __init__(self, formula: Formula, why: str) -> None:
        super().__init__(f'{formula.where} = "{formula.text}" {why}')


class TooLarge(Failure):
    """Its result has more digits than a sheet can hold."""


class Unknown(Exception):
    """A formula draws on a secret that the view does not have."""


class Exhausted(Exception):
    """The calculator has done all the work that it may."""


def _bounded(operation: Callable[[Exact, Exact], Exact]) -> Callable[[Exact, Exact], Exact]:
    def run(left: Exact, right: Exact) -> Exact:
        result = operation(left, right)
        if result.numerator.bit_length() + result.denominator.bit_length() > _MOST_BITS:
            raise OverflowError
        return result

    return run


OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: _bounded(operator.add),
    ast.Sub: _bounded(operator.sub),
    ast.Mult: _bounded(operator.mul),
    ast.Div: _bounded(Fraction),
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, whole: item in whole,
    ast.NotIn: lambda item, whole: item not in whole,
}
FUNCTIONS = {"min": min, "max": max}


def compared(text: str) -> str:
    """Words as a formula compares them."""
    return " ".join(text.replace("’", "'").casefold().split())


class _Evaluators(threading.local):
    """One for each thread, since making one takes as long as many sums."""

    def __init__(self) -> None:
        self.own = SimpleEval(OPERATORS, FUNCTIONS, {}, allowed_attrs={})


_EVALUATORS = _Evaluators()


class Calculator:
    """Evaluates the formulas of one round, for as long as its steps last."""

    def __init__(self, book: Book, round: int, steps: float = inf) -> None:
        self.book, self.round, self._steps = book, round, steps

    def charge(self, steps: int) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise Exhausted

    def evaluate(self, formula: Formula, names: dict[str, object]) -> int:
        """The result, rounded down. A name whose value is a Failure fails only if it is reached."""
        self.charge(_STEPS_A_FORMULA + formula.size)
        evaluator = _EVALUATORS.own
        evaluator.names = {k: v for k, v in names.items() if not isinstance(v, Failure)}
        try:
            result: int = floor(evaluator.eval(formula.text, formula.tree))
        except ZeroDivisionError:
            raise Failure(formula, "divides by zero") from None
        except OverflowError:
            result = TOO_LARGE
        except NameNotDefined as error:
            raise Failure(formula, f"cannot be worked out, as {names[error.name]}") from None
        if abs(result) >= TOO_LARGE:
            raise TooLarge(formula, "comes to a number of more than 18 digits")
        return result


@dataclass
class Scope:
    """What formulas see at one moment. After any change to the values, make a new one."""

    calculator: Calculator
    own: Values
    target: Values = field(default_factory=dict)
    amount: int = 0
    roll: int = 0
    _worked_out: dict[KeyTerm, int | Failure] = field(default_factory=dict, init=False)

    def value(self, formula: Formula) -> int:
        """A formula's result. Raises Failure, Unknown or Exhausted."""
        if formula.constant is not None:
            return formula.constant
        return self._evaluate(formula, {})

    def price(self, offer: Offer) -> dict[str, int]:
        """What one costs, which is never negative."""
        return {key: max(0, self.value(formula)) for key, formula in offer.cost.items()}

    def rolled(self, formula: Formula, dice: Dice) -> int:
        """The result of a formula that has dice, which are all rolled from left to right."""
        thrown = {}
        for name, term in formula.terms.items():
            if isinstance(term, DiceTerm):
                count = self._count(formula, term)
                self.calculator.charge(count * _STEPS_A_FORMULA)
                thrown[name] = sum(dice.roll(term.sides) for _ in range(count))
        return self._evaluate(formula, thrown)

    def ways_to_roll(self, formula: Formula) -> Counter[int]:
        """In how many of the ways that its dice can fall a formula comes to each total."""
        dice = {name: term for name, term in formula.terms.items() if isinstance(term, DiceTerm)}
        sums = [self._ways_to_sum(self._count(formula, one), one.sides) for one in dice.values()]
        totals = Counter[int]()
        for fall in product(*(one.items() for one in sums)):
            thrown = {name: total for name, (total, _) in zip(dice, fall, strict=True)}
            totals[self._evaluate(formula, thrown)] += prod(ways for _, ways in fall)
        return totals

    def figure(self, name: str) -> int:
        """The value of one of the seat's formula keys."""
        found = self._formula_key(KeyTerm(name))
        if isinstance(found, Failure):
            raise found
        return found

    def _ways_to_sum(self, count: int, sides: int) -> Counter[int]:
        sums = Counter({0: 1})
        for _ in range(count):
            self.calculator.charge(len(sums) * sides)
            before, sums = sums, Counter()
            for total, face in product(before, range(1, sides + 1)):
                sums[total + face] += before[total]
        return sums

    def _count(self, formula: Formula, dice: DiceTerm) -> int:
        count = self._term(formula.terms[dice.count_from]) if dice.count_from else dice.count
        if not isinstance(count, int):
            raise Failure(formula, f"cannot be worked out, as {count}")
        if count > MOST_DICE:
            raise Failure(formula, f"would roll more than {MOST_DICE} dice")
        return max(0, count)

    def _evaluate(self, formula: Formula, thrown: dict[str, int]) -> int:
        terms = formula.terms.items()
        names = {name: thrown[name] if name in thrown else self._term(t) for name, t in terms}
        return self.calculator.evaluate(formula, names)

    def _term(self, term: Term) -> object:
        if not isinstance(term, KeyTerm):
            if term is Given.ROUND:
                return self.calculator.round
            return self.amount if term is Given.AMOUNT else self.roll
        value = (self.target if term.of_target else self.own).get(term.name)
        if isinstance(value, int):
            return value
        if isinstance(value, str):
            return compared(value)
        if isinstance(value, list):
            self.calculator.charge(len(value))
            return [compared(item) for item in value]
        return self._formula_key(term)

    def _formula_key(self, term: KeyTerm) -> int | Failure:
        """Works out the keys that it draws on first, so that no chain of them runs deep."""
        keys = self.calculator.book.keys
        if not keys[term.name].formula:
            raise Unknown
        if term not in self._worked_out:
            self.calculator.charge(len(keys[term.name].draws_on))
            for name in keys[term.name].draws_on:
                if (needed := KeyTerm(name, term.of_target)) not in self._worked_out:
                    self._worked_out[needed] = self._work_out(needed)
        return self._worked_out[term]

    def _work_out(self, term: KeyTerm) -> int | Failure:
        key = self.calculator.book.keys[term.name]
        assert key.formula, "only a formula key is worked out"
        names = {
            name: self._term(KeyTerm(one.name, term.of_target) if isinstance(one, KeyTerm) else one)
            for name, one in key.formula.terms.items()
        }
        try:
            return max(key.low, min(self.calculator.evaluate(key.formula, names), key.high))
        except Failure as failure:
            return failure

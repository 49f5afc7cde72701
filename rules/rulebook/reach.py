"""The least and the most that a formula could come to, whatever the sheets hold."""

import ast
from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import NamedTuple

from .book import Book, DiceTerm, Formula, Given, KeyTerm
from .formulas import FUNCTIONS, Exact
from .limits import LARGEST, MOST_DICE


class Span(NamedTuple):
    low: Exact
    high: Exact


_ANY = Span(-LARGEST, LARGEST)


class Reach:
    """Takes each name to vary by itself, so a span may be too wide, as that of "army - army" is."""

    def __init__(self, book: Book) -> None:
        self._rounds = Span(1, book.rounds or LARGEST)
        self._keys = {key.name: Span(key.low, key.high) for key in book.keys.values()}
        # A formula key draws on more keys than any that it uses, so those come first.
        for key in sorted(book.keys.values(), key=lambda key: len(key.draws_on)):
            if key.formula:
                ends = (max(key.low, min(end, key.high)) for end in self.of(key.formula))
                self._keys[key.name] = Span(*ends)

    def of(self, formula: Formula) -> Span:
        return Span(*map(floor, self._span(formula.tree, formula)))

    def _span(self, node: ast.expr, formula: Formula) -> Span:
        if isinstance(node, ast.Constant) and isinstance(node.value, int):
            return Span(node.value, node.value)
        if isinstance(node, ast.Name):
            return self._term(node.id, formula)
        if isinstance(node, ast.BinOp):
            left, right = self._span(node.left, formula), self._span(node.right, formula)
            return _combined(node.op, left, right)
        if isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.Not):
            span = self._span(node.operand, formula)
            return Span(-span.high, -span.low) if isinstance(node.op, ast.USub) else span
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            pick, spans = FUNCTIONS[node.func.id], [self._span(one, formula) for one in node.args]
            return Span(pick(one.low for one in spans), pick(one.high for one in spans))
        if isinstance(node, ast.IfExp | ast.BoolOp):
            choices = [node.body, node.orelse] if isinstance(node, ast.IfExp) else node.values
            return _around(end for one in choices for end in self._span(one, formula))
        return Span(0, 1)  # What is left is true or false.

    def _term(self, name: str, formula: Formula) -> Span:
        term = formula.terms[name]
        if isinstance(term, KeyTerm):
            return self._keys[term.name]
        if not isinstance(term, DiceTerm):
            return self._rounds if term is Given.ROUND else Span(1, LARGEST)
        count = Span(term.count, term.count)
        if term.count_from:
            count = self._term(term.count_from, formula)
        return Span(max(0, count.low), max(0, min(count.high, MOST_DICE)) * term.sides)


def _combined(sign: ast.operator, left: Span, right: Span) -> Span:
    if isinstance(sign, ast.Add):
        return Span(left.low + right.low, left.high + right.high)
    if isinstance(sign, ast.Sub):
        return Span(left.low - right.high, left.high - right.low)
    if isinstance(sign, ast.Mult):
        return _around(one * other for one in left for other in right)
    if right.low <= 0 <= right.high:
        return _ANY
    return _around(Fraction(one, other) for one in left for other in right)


def _around(numbers: Iterable[Exact]) -> Span:
    rising = sorted(numbers)
    return Span(rising[0], rising[-1])

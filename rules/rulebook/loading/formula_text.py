"""Reading a formula, and checking all that can be known of it before play."""

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ..book import DiceTerm, Formula, Given, KeyTerm, Kind, Term
from ..formulas import FUNCTIONS, OPERATORS, compared
from ..limits import DEEPEST, LONGEST_FORMULA, MOST_DICE, MOST_SIDES, TOO_LARGE
from ..names import plain, suggestion
from .mistakes import Mistake, quoted
from .parts import as_a_number

KEYWORDS = ("and", "or", "not", "in", "if", "else", *FUNCTIONS)
DICE = re.compile(r"(\d*)[dD](\d+)")
_PIECE = re.compile(
    r"""\s*+(?:(?P<text>'[^']*+'|"[^"]*+"|‘[^’]*+’|“[^”]*+”)
      | (?P<fraction>\d*+\.\d++|\d++\s*+%)
      | (?P<word>(?i:target\s*+\.\s*+)?\w++)
      | (?P<sign><=|>=|==|!=|<>|\*\*|//|\S))""",
    re.VERBOSE,
)
_SIGNS = {sign: sign for sign in ("+", "-", "*", "/", "(", ")", ",", "<", ">", "<=", ">=")} | {
    **dict.fromkeys(("==", "="), "=="),
    **dict.fromkeys(("!=", "<>", "≠"), "!="),
    **dict.fromkeys("−–", "-"),
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
}
_WHERE_GIVEN = {
    "n": "'n' is the number in an order, so it needs an action with amount = true.",
    "roll": "'roll' is known only in the results of a roll.",
    "target": "Write it with a key, as in target.gold, in an action with target = true.",
}


@dataclass(frozen=True)
class Vocabulary:
    """What a formula may use, where it stands."""

    keys: Mapping[str, tuple[str, Kind]]
    """Each key's name and kind, by its name in a formula."""
    given: Collection[Given] = (Given.ROUND,)
    has_target: bool = False
    has_dice: bool = False
    meant_as_formulas: Collection[str] = ()
    """The keys whose words look like a formula without its "="."""

    def with_given(self, more: Given) -> "Vocabulary":
        return replace(self, given=(*self.given, more))


def formula_in(written: object, where: str, vocabulary: Vocabulary) -> Formula:
    """Reads a number or a formula. Raises a Mistake."""
    written = as_a_number(written)
    if isinstance(written, float):
        raise Mistake('Numbers are whole. For a share of something, write "gold * 3 / 2".')
    if type(written) not in (int, str):
        raise Mistake('This takes a number, or a formula in quotes, such as "2 * land".')
    text = " ".join(str(written).split()).removeprefix("=").strip()
    if not text:
        raise Mistake("The formula is empty.")
    if ", " in text and (grouped := re.search(r"(?<![\w'])\d{1,3},\d{3}\b", text)):
        raise Mistake(f"Write {grouped[0]} with no comma, or with a space if it is two numbers.")
    reading = _Reading(vocabulary)
    tree = reading.tree_of(text)
    reading.require_number(tree)
    constant = int(text) if re.fullmatch(r"[-+]?[0-9]{1,18}", text) else None
    return Formula(text, where, tree, reading.terms, reading.size, constant)


class _Reading:
    """Turns a formula into Python's own spelling, in which each name is a harmless stand-in."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.terms: dict[str, Term] = {}
        self.size = 0

    def tree_of(self, text: str) -> ast.expr:
        pieces, depth = list[str](), 0
        for found in _PIECE.finditer(text):
            pieces.append(self._translated(found, before=pieces[-1:]))
            depth += {"(": 1, ")": -1}.get(pieces[-1], 0)
            if re.fullmatch(r"\s*[dD]\d+", found[0]):
                self._take_count(pieces)
            if depth > DEEPEST:
                raise Mistake(f"A formula can be nested {DEEPEST} deep.")
            if len(pieces) > LONGEST_FORMULA:
                raise Mistake(f"A formula can have {LONGEST_FORMULA} numbers, names and signs.")
        self.size = len(pieces)
        if depth:
            raise Mistake(f"In {quoted(text)}, a bracket lacks its partner.")
        if sum(one.count for one in self.terms.values() if isinstance(one, DiceTerm)) > MOST_DICE:
            raise Mistake(f"A roll can have {MOST_DICE} dice.")
        try:
            return ast.parse(" ".join(pieces), mode="eval").body
        except (SyntaxError, MemoryError, RecursionError):
            advice = "Look for a missing sign, such as * for times, or for one too many."
            if pieces.count("if") != pieces.count("else") or pieces[0] == "if":
                advice = 'A choice is written "5 if army > 0 else 1".'
            if turned := re.search(r"=\s*([<>])", text):
                advice = f"Write {turned[1]}= in place of {turned[0]}."
            raise Mistake(f"{quoted(text)} is not a whole formula. {advice}") from None

    def _take_count(self, pieces: list[str]) -> None:
        """Makes one term of "army d6" or "(army)d6", whose die is the last of the pieces."""
        if len(pieces) < 2:
            return
        die, dice = pieces[-1], self.terms[pieces[-1]]
        if len(pieces) >= 4 and (pieces[-4], pieces[-2]) == ("(", ")"):
            start, count = len(pieces) - 4, pieces[-3]
        else:
            start, count = len(pieces) - 2, pieces[-2]
        assert isinstance(dice, DiceTerm)
        if count.isdecimal():
            self.terms[die] = self._dice(f"{count}d{dice.sides}")
        elif isinstance(self.terms.get(count), KeyTerm | Given):
            self.require_number(ast.Name(count))
            self.terms[die] = replace(dice, count_from=count)
        elif pieces[-2:-1] == [")"]:
            raise Mistake(
                'The number of dice can be one key, as in "army d6". Give that sum a key.'
            )
        else:
            return
        pieces[start:] = [die]

    def _translated(self, found: re.Match[str], before: list[str]) -> str:
        piece = found[0].strip()
        if found.lastgroup == "text":
            return repr(compared(piece[1:-1]))
        if found.lastgroup == "fraction":
            raise Mistake(
                f"Numbers are whole, so {quoted(piece)} cannot stand in a formula. "
                "Write it as a division, as in 3 / 2 or 10 / 100."
            )
        if found.lastgroup == "word":
            try:
                return self._word(piece)
            except Mistake as mistake:
                if before not in (["=="], ["!="]) and not found.string.startswith(
                    " in ", found.end()
                ):
                    raise
                raise Mistake(f"{mistake} If it is meant as words, write '{piece}'.") from None
        if piece in "'\"‘“":
            raise Mistake("A quotation mark inside the formula lacks its partner.")
        if piece not in _SIGNS:
            raise Mistake(
                f"A formula cannot have {quoted(piece)}. It has + - * /, comparisons, brackets, "
                "and, or, not, in, if and else, min and max."
            )
        return _SIGNS[piece]

    def _word(self, word: str) -> str:
        if word.isdecimal():
            if len(word) > 100 or int(word) >= TOO_LARGE:
                raise Mistake("A number can have 18 digits.")
            return str(int(word))
        if word.lower() in KEYWORDS:
            return word.lower()
        term = self._dice(word) if DICE.fullmatch(word) else self._name(word)
        stand_in = f"term{len(self.terms)}"
        self.terms[stand_in] = term
        return stand_in

    def _dice(self, word: str) -> DiceTerm:
        if not self._vocabulary.has_dice:
            raise Mistake(f"Dice such as {quoted(word)} can stand only in a roll.")
        count, _, sides = word.lower().partition("d")
        if len(word) > 20 or int(count or 1) < 1 or not 1 <= int(sides) <= MOST_SIDES:
            raise Mistake(f"A roll has 1 to {MOST_DICE} dice, of 1 to {MOST_SIDES:,} sides.")
        return DiceTerm(int(count or 1), int(sides))

    def _name(self, word: str) -> Term:
        vocabulary = self._vocabulary
        _, dot, written = word.rpartition(".")
        name = plain(written)
        if dot and not vocabulary.has_target:
            raise Mistake(f"{quoted(word)} needs an action with target = true.")
        if name in vocabulary.keys and not written.strip().startswith("_"):
            return KeyTerm(vocabulary.keys[name][0], of_target=bool(dot))
        given = {} if dot else {one.value: one for one in vocabulary.given}
        if name in given:
            return given[name]
        joined = re.fullmatch(r"(\d{1,18})([^\W\d]\w*)", name)
        if joined and joined[2] in (*vocabulary.keys, *given):
            raise Mistake(
                f'{quoted(word)} lacks a sign. For times, write "{joined[1]} * {joined[2]}".'
            )
        if re.fullmatch(r"\d*x\d*", name):
            raise Mistake('Write * for times, not x, as in "4 * land".')
        if joined:
            raise Mistake(f"In {quoted(word)}, put * ahead of the letters, or leave them off.")
        advice = _WHERE_GIVEN.get(name) or suggestion(name, [*vocabulary.keys, *given])
        raise Mistake(f"There is no {quoted(written)} on the sheet. {advice}")

    # What each part of the tree comes to

    def require_number(self, node: ast.expr, depth: int = 0) -> None:
        kind = self._kind(node, depth)
        if kind is Kind.NUMBER:
            return
        term = self.terms.get(node.id) if isinstance(node, ast.Name) else None
        if not isinstance(term, KeyTerm):
            raise Mistake("Words in quotes stand where a number is needed.")
        name = plain(term.name)
        if term.name in self._vocabulary.meant_as_formulas:
            raise Mistake(
                'Start a formula with = inside its quotes, as in "= 2 * land". Without that, '
                f"'{name}' holds words, and other rules cannot count with it.",
                cause_at=("sheet", term.name),
            )
        if kind is Kind.LIST:
            raise Mistake(f"'{name}' is a list, not a number. Test it with \"'NAME' in {name}\".")
        raise Mistake(
            f"'{name}' holds words, not a number. Test it with \"{name} == 'WORDS'\". "
            'If it is meant as a formula, start it with "=" inside its quotes.'
        )

    def _kind(self, node: ast.expr, depth: int) -> Kind:
        """`depth` counts what nests without brackets."""
        if depth > DEEPEST:
            raise Mistake(f"A formula can be nested {DEEPEST} deep.")
        if isinstance(node, ast.Constant):
            return Kind.WORDS if isinstance(node.value, str) else Kind.NUMBER
        if isinstance(node, ast.Name) and node.id in self.terms:
            term = self.terms[node.id]
            if isinstance(term, KeyTerm):
                return self._vocabulary.keys[plain(term.name)][1]
            return Kind.NUMBER
        if isinstance(node, ast.Compare):
            self._check_comparison(node, depth)
            return Kind.NUMBER
        deeper = depth + 1 if isinstance(node, ast.UnaryOp | ast.IfExp) else depth
        for operand in _operands(node):
            self.require_number(operand, deeper)
        return Kind.NUMBER

    def _check_comparison(self, node: ast.Compare, depth: int) -> None:
        kinds = [self._kind(side, depth) for side in (node.left, *node.comparators)]
        for sign, left, right in zip(node.ops, kinds, kinds[1:], strict=False):
            if isinstance(sign, ast.In | ast.NotIn):
                if left is not Kind.WORDS or right is Kind.NUMBER:
                    raise Mistake("'in' looks for a name in a list, as in \"'Sailing' in techs\".")
            elif left is not right or left is Kind.LIST:
                raise Mistake(f"This compares {left.value} with {right.value}.")
            elif left is Kind.WORDS and not isinstance(sign, ast.Eq | ast.NotEq):
                raise Mistake("Words can be compared only with == and !=.")


def _operands(node: ast.expr) -> list[ast.expr]:
    """The parts of a sum, a choice or a call. Raises a Mistake for anything else."""
    if isinstance(node, ast.BinOp) and type(node.op) in OPERATORS:
        return [node.left, node.right]
    if isinstance(node, ast.UnaryOp):
        return [node.operand]
    if isinstance(node, ast.BoolOp):
        return node.values
    if isinstance(node, ast.IfExp):
        return [node.test, node.body, node.orelse]
    called = node.func if isinstance(node, ast.Call) else node
    if isinstance(called, ast.Name) and called.id in FUNCTIONS:
        if isinstance(node, ast.Call) and node.args[1:]:
            return node.args
        raise Mistake(f"{called.id} takes two numbers or more, as in {called.id}(5, gold).")
    if isinstance(node, ast.Call):
        raise Mistake("A sign such as * is missing ahead of a bracket.")
    if isinstance(node, ast.Tuple) and node.elts:
        raise Mistake("A comma belongs only inside min( ) and max( ). Write 1,200 as 1200.")
    raise Mistake("A number or a name is missing beside a sign, or between brackets.")

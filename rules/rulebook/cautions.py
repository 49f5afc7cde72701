"""What a rulebook allows, but its author is unlikely to mean. `pbp rules test` warns of it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from . import uses, wording
from .book import Action, Book, DiceTerm, Effect, Formula, KeyTerm, Result, Roll
from .loading.sheet import lacks_its_equals_sign
from .names import plain
from .reach import Reach, Span


class Caution(NamedTuple):
    text: str
    fix: str


def cautions(book: Book) -> list[Caution]:
    reach, found = Reach(book), list[Caution]()
    for action in book.actions.values():
        if action.roll:
            found += _totals_without_a_result(action.roll, reach, may_have_gaps=action.judged)
        found += _gains_beyond_the_loss(book, action)
    for roll in book.events:
        found += _totals_without_a_result(roll, reach, may_have_gaps=True)
    return [*found, *_idle_formulas(book)]


# Totals that have no result


def _totals_without_a_result(roll: Roll, reach: Reach, may_have_gaps: bool) -> Iterator[Caution]:
    """`may_have_gaps`: it is usual for such a roll to have results for only a few totals."""
    if not roll.results:
        return
    span, gaps = reach.of(roll.formula), list(_gaps(roll.results))
    is_ever_hit = any(_meets(result, span) for result in roll.results)
    covers_its_dice = not any(_meets(gap, _bare_dice(roll.formula)) for gap in gaps)
    if may_have_gaps and is_ever_hit and not covers_its_dice:
        return
    for gap in gaps:
        if _meets(gap, span):
            yield Caution(
                f'{roll.formula.where} = "{roll.formula.text}" can come to {wording.totals(gap)}, '
                "which has no result. Nothing happens on such a roll.",
                _how_to_close(gap, roll.results),
            )


def _gaps(results: Sequence[Result]) -> Iterator[Result]:
    """The ranges below, between and above the results, which are in rising sequence."""
    if results[0].low is not None:
        yield Result(None, results[0].low - 1, "", ())
    for one, following in pairwise(results):
        if one.high is not None and following.low is not None and following.low - one.high > 1:
            yield Result(one.high + 1, following.low - 1, "", ())
    if results[-1].high is not None:
        yield Result(results[-1].high + 1, None, "", ())


def _meets(result: Result, span: Span) -> bool:
    starts_in_time = result.low is None or result.low <= span.high
    return starts_in_time and (result.high is None or result.high >= span.low)


def _bare_dice(formula: Formula) -> Span:
    dice = [term for term in formula.terms.values() if isinstance(term, DiceTerm)]
    return Span(sum(one.count for one in dice), sum(one.count * one.sides for one in dice))


def _how_to_close(gap: Result, results: Sequence[Result]) -> str:
    add = f'results.{_range(gap.low, gap.high)} = "Nothing happens."'
    if gap.low is None:
        wider = _range(None, results[0].high)
        return f"Write the lowest range as {wider}, or add a line such as {add}"
    if gap.high is None:
        wider = _range(results[-1].low, None)
        return f"Write the highest range as {wider}, or add a line such as {add}"
    return f"Widen a range beside it, or add a line such as {add}"


def _range(low: int | None, high: int | None) -> str:
    if low is not None and low == high:
        return f'"{low}"'
    return f'"{"" if low is None else low}..{"" if high is None else high}"'


# Taking more than the target has


def _gains_beyond_the_loss(book: Book, action: Action) -> Iterator[Caution]:
    results = action.roll.results if action.roll else ()
    for table in (action.gives, *(result.effects for result in results)):
        lost = {effect.key for effect in table if effect.of_target and _is_a_loss(effect)}
        for effect in table:
            gain = effect.change
            if effect.of_target or effect.key not in lost or isinstance(gain, str):
                continue
            theirs = KeyTerm(effect.key, of_target=True)
            is_guarded = action.needs and theirs in action.needs.key_terms
            if _is_a_loss(effect) or gain.constant == 0 or gain.uses_the_target or is_guarded:
                continue
            key, name = book.keys[effect.key], plain(effect.key)
            spare = f"target.{name}"
            if key.low:
                spare += f" - {key.low}" if key.low > 0 else f" + {-key.low}"
            yield Caution(
                f"{gain.where} gives the whole gain, even if the target has fewer {key.label} "
                "to lose.",
                f'To take only what the target has, write "min({gain.text}, {spare})" there.',
            )


def _is_a_loss(effect: Effect) -> bool:
    return isinstance(effect.change, Formula) and effect.change.text.startswith(("-", "−", "–"))


# Formulas that do nothing


def _idle_formulas(book: Book) -> Iterator[Caution]:
    used = {term.name for _, formula in uses.formulas(book) for term in formula.key_terms}
    for key in book.keys.values():
        if key.formula and key.name not in used and key.name not in book.standings:
            yield Caution(
                f"sheet.{key.name} is shown, but no rule uses it, so it is never paid.",
                f'To pay it, put a line such as {_a_stock(book)} = "{plain(key.name)}" below '
                "[each_round]. If it is only for show, leave it.",
            )
        elif key.name not in used and lacks_its_equals_sign(key, book.keys):
            yield Caution(
                f"sheet.{key.name} looks like a formula, but is shown as words and not worked out.",
                f'Start it with = inside its quotes: "= {key.start}".',
            )


def _a_stock(book: Book) -> str:
    """A key to stand in an example."""
    return next((plain(key.name) for key in book.stored_keys if type(key.start) is int), "gold")

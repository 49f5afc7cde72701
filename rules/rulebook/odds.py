"""The chance of each result of an action's roll, for a player who asks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from pbp.api import Dice, Order, Round

from . import gifts, spending, steps, wording
from .book import Action, Book, Result, Roll
from .formulas import Exhausted, Failure, Scope, Unknown
from .state import Game, copied
from .turn import Turn

_STEPS = 100_000
"""For all the odds of one answer."""


def forecasts(book: Book, view: Game, seat: str, orders: Sequence[Order], target: str) -> list[str]:
    """The odds of each action against `target`, once the seat has paid for its orders."""
    actions = [one for one in book.actions.values() if one.has_target and _has_results(one)]
    if not actions or target == seat or not {seat, target} <= {*view.seats}:
        return []
    given = [] if seat in view.veiled else list(orders)  # They may be paid for in secret keys.
    turn = _begin(book, view, seat, given)
    gifts.give(turn)
    deeds = spending.spend(turn, seat)
    paid = {deed.action: deed.amount for deed in deeds if deed.order.word("target") == target}
    found = [_told(turn, seat, action, target, paid.get(action)) for action in actions]
    basis = "your orders so far" if given else "the sheets as they stand"
    return [*found, f"These odds go by {basis}. What others do this round can change them."]


def without_a_target(book: Book, view: Game, seat: str) -> dict[str, str]:
    """The odds of each action that has no target, by its name, as the seat's sheet stands."""
    turn = _begin(book, view, seat, [])
    actions = (one for one in book.actions.values() if not one.has_target and _has_results(one))
    return {action.name: _told(turn, seat, action, "", None) for action in actions}


def _has_results(action: Action) -> bool:
    return bool(action.roll and action.roll.results)


def _begin(book: Book, view: Game, seat: str, orders: list[Order]) -> Turn:
    round = Round(view.model_copy(), {seat: orders}, Dice(b"odds"), previewing=seat)
    return steps.begin(book, round, _STEPS)


def _told(turn: Turn, seat: str, action: Action, target: str, paid_for: int | None) -> str:
    """`paid_for` is the amount of the seat's order, if it has given this one."""
    assert action.roll, "only a roll has odds"
    amount = paid_for or 1
    order = " ".join(
        filter(None, [action.spoken, f"{amount:,}" if action.has_amount else "", target])
    )
    before = {one: copied(turn.values(one)) for one in filter(None, [seat, target])}
    try:
        lacking = _lacking(turn, seat, action, target, amount) if paid_for is None else ""
        _lead_up_to_the_roll(turn, seat, action, target, amount, is_paid=paid_for is not None)
        chances = _chances(_scope(turn, seat, target, amount), action.roll)
    except Unknown:
        return f'I cannot give the odds of "{order}": they depend on something that is secret.'
    except (Failure, Exhausted):
        return f'I cannot work out the odds of "{order}".'
    finally:
        turn.game.sheets.update(before)
    parts = []
    for result in action.roll.results:
        if chances[result]:
            # The topic of an action that has no target has just said what each result does.
            does = f": {wording.upshot(turn.book, result, seat, target)}" if target else "."
            parts.append(f"{_percent(chances[result])} for {wording.totals(result)}{does}")
    if chances[None]:
        parts.append(f"{_percent(chances[None])} for a total that has no result.")
    return f'Your chances with "{order}": {" ".join(parts)}{lacking}'


def _scope(turn: Turn, seat: str, target: str, amount: int) -> Scope:
    return Scope(turn.calculator(seat), turn.values(seat), turn.game.sheets.get(target, {}), amount)


def _lacking(turn: Turn, seat: str, action: Action, target: str, amount: int) -> str:
    with suppress(Unknown):
        if action.needs and not _scope(turn, seat, target, amount).value(action.needs):
            return f" But first it needs {wording.formula(action.needs)}."
    return ""


def _lead_up_to_the_roll(
    turn: Turn, seat: str, action: Action, target: str, amount: int, is_paid: bool
) -> None:
    """Takes the action's cost and makes its `gives`, since the roll sees the sheets after both."""
    if not is_paid:
        for key, price in _scope(turn, seat, target, amount).price(action).items():
            if key in turn.values(seat):
                turn.add(seat, key, -price)
    for shift in turn.shifts(action.gives, _scope(turn, seat, target, amount), seat, target):
        turn.make(shift)


def _chances(scope: Scope, roll: Roll) -> dict[Result | None, Fraction]:
    """The chance of each result. None stands for the totals that have none."""
    by_total, by_result = scope.ways_to_roll(roll.formula), Counter[Result | None]()
    scope.calculator.charge(len(by_total) * len(roll.results))
    for total, ways in by_total.items():
        by_result[roll.result_of(total)] += ways
    return {one: Fraction(by_result[one], by_total.total()) for one in (*roll.results, None)}


def _percent(chance: Fraction) -> str:
    if 0 < chance < Fraction(1, 100):
        return "under 1%"
    if Fraction(99, 100) < chance < 1:
        return "over 99%"
    return f"{round(100 * chance)}%"

"""The checks on a game's rules. Each looks at the trial games, and raises a `Fault` if it must."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..api import Brief, Dice, Entry, Event, Model, Order, RulesError, State
from ..reading import Reader, read_orders, read_post
from ..rulesets import AnyRules
from . import replay
from .edits import NEW_NAME
from .faults import Fault, attempting, difference
from .random_play import one_of_each
from .trials import Step, Trial, copied, opening, plain, spelled, upshot

Trials = Sequence[Trial]
_RECORDS: dict[str, TypeAdapter[Any]] = {
    "order": TypeAdapter(Order),
    "event": TypeAdapter(Event),
    "ledger line": TypeAdapter(Entry),
}


def purity(trials: Trials) -> None:
    for trial in trials:
        for step in trial.sample(3):
            rules, state, orders = step.rules(), step.state(), step.given()
            inputs = partial(_inputs, rules, state, orders)
            before = inputs()
            for method, call in _calls(step, rules, state, orders):
                with attempting(f"{step.where}, `{method}`"):
                    call()
                _same(before, inputs(), f"{step.where}, `{method}` changed its input")


def storage(trials: Trials) -> None:
    for trial in trials:
        first = trial.steps[0]
        _stores(first.options, f"{first.where}, storing the options")
        _stores(first.before, f"{first.where}, storing the state")
        for step in trial.steps:
            _stores(step.result.state, f"{step.where}, storing the state")
            orders = [order for given in step.orders.values() for order in given]
            lists: list[Sequence[Any]] = [orders, step.result.events, step.result.ledger]
            for (kind, adapter), records in zip(_RECORDS.items(), lists, strict=True):
                what = f"{step.where}, storing a round's {kind}"
                with attempting(what):
                    for record in records:
                        back = adapter.validate_json(adapter.dump_json(record, warnings="error"))
                        if back != record:
                            _same(plain(record), plain(back), f"{what} changed it")


def repeatability(trials: Trials) -> None:
    # Backwards and on new rules, so that nothing remembered from an earlier round can help.
    for trial in trials:
        rules = trial.rules()
        for step in reversed(trial.sample(4)):
            with attempting(f"{step.where}, playing it again"):
                again = step.resolve(rules, step.state(), step.given())
                _same(upshot(step.result), upshot(again), f"{step.where}, a replay differs")
                for seat in step.some_due(2):
                    view = rules.view(step.state(), seat)
                    one, other = (spelled(_advice(rules, view, seat, False)) for _ in range(2))
                    _same(one, other, f"{step.where}, the same brief gave {seat} other advice")
        with attempting("Setting up twice"):
            states = [opening(rules, Dice(b"deal"), Random(0)).model_dump() for _ in range(2)]
        _same(states[0], states[1], "Setting up twice gave two states")
    with attempting("Replaying the games in a new process"):
        replayed = replay.elsewhere(trials)
    for trial, upshots in zip(trials, replayed, strict=True):
        for step, found in zip(trial.steps, upshots, strict=True):
            _same(upshot(step.result), found, f"{step.where}, a replay in a new process differs")


def posting_order(trials: Trials) -> None:
    for trial in trials:
        rules = trial.rules()
        for step in trial.sample(4):
            what = f"{step.where}, with the posts in reverse"
            with attempting(what):
                again = step.resolve(rules, step.state(), dict(reversed([*step.given().items()])))
            _same(upshot(step.result), upshot(again), what)


def ledger(trials: Trials) -> None:
    for trial in trials:
        rules = trial.rules()
        for step in trial.steps:
            with attempting(f"{step.where}, `sheets`"):
                old, new = rules.sheets(step.before), rules.sheets(step.result.state)
            booked: Counter[tuple[str, str]] = Counter()
            for entry in step.result.ledger:
                booked[entry.seat, entry.key] += entry.amount
            shown = [
                (seat, key) for sheets in (old, new) for seat in sheets for key in sheets[seat]
            ]
            for seat, key in dict.fromkeys([*shown, *booked]):
                was, now = (sheets.get(seat, {}).get(key, 0) for sheets in (old, new))
                if type(now) is not int:
                    raise Fault(
                        f"{step.where}, {seat}'s {key} is {now!r}.",
                        "Return only whole numbers from `sheets`.",
                    )
                if now - was != booked[seat, key]:
                    raise Fault(
                        f"{step.where}, {seat}'s {key} went from {was:,} to {now:,}, "
                        f"but its ledger lines add up to {booked[seat, key]:+,}."
                    )


def reading(trials: Trials) -> None:
    random = Random("reading")
    for trial in trials:
        rules = trial.rules()
        for step in trial.sample(4):
            for n, seat in enumerate(step.some_due(3)):
                with attempting(f"{step.where}, reading {seat}'s orders"):
                    grammar = rules.grammar(rules.view(step.state(), seat), seat)
                    reader = Reader(grammar, seat, step.before.seats, step.before.round)
                    _reads_back(reader, step.orders[seat], f"{step.where}, {seat}'s")
                    if n == 0:
                        _reads_back(reader, one_of_each(grammar, random), f"{step.where}, {seat}'s")


def peace(trials: Trials) -> None:
    for trial in trials:
        rules = trial.rules()
        for step in trial.sample(6):
            state = step.state()
            for seat in step.some_due(4):
                with attempting(f"{step.where}, advising {seat} to keep the peace"):
                    view = rules.view(state, seat)
                    grammar = rules.grammar(view, seat)
                    for order in _advice(rules, view, seat, peaceful=True):
                        if grammar.form(order).hostile:
                            raise Fault(f'{step.where}, peaceful advice to {seat} has "{order}".')


def _same(one: Any, other: Any, what: str) -> None:
    if one != other:
        raise Fault(f"{what}: {difference(one, other)}.")


def _inputs(rules: AnyRules, state: Model, orders: Any) -> dict[str, Any]:
    given = {seat: [plain(order) for order in copied(orders[seat])] for seat in orders}
    return {"options": rules.options.model_dump(), "state": state.model_dump(), "orders": given}


def _calls(
    step: Step, rules: AnyRules, state: Any, orders: Any
) -> Iterator[tuple[str, Callable[[], object]]]:
    """A view may be the state itself, so what changes a view can change the state."""
    yield "play", partial(step.resolve, rules, state, orders)
    yield "sheets", partial(rules.sheets, state)
    yield "view", partial(rules.view, state, None)
    for seat in step.some_due(1):
        yield "view", partial(rules.view, state, seat)
        view = rules.view(state, seat)
        yield "grammar", partial(rules.grammar, view, seat)
        yield "may_post", partial(rules.may_post, view, seat)
        yield "editable_fields", partial(rules.editable_fields, view, seat)
        yield "alerts", partial(rules.alerts, view, seat)
        yield "help_topics", partial(rules.help_topics, view, seat)
        yield "forecast_fights", partial(rules.forecast_fights, view, seat, orders[seat])
        yield "advise", partial(rules.advise, view, seat, Brief(rules.areas, [], False, Random(0)))
        yield "choose_traits", partial(rules.choose_traits, view, seat, Random(0))
        yield "speak", partial(rules.speak, view, seat, orders[seat], Random(0))
        yield "preview", partial(rules.preview, view, seat, orders[seat])
        yield "add_seat", partial(_unless_refused, rules.add_seat, state, NEW_NAME)
        yield "rename_seat", partial(_unless_refused, rules.rename_seat, state, seat, NEW_NAME)


def _unless_refused(method: Callable[..., object], *arguments: object) -> None:
    with suppress(RulesError, ValidationError):
        method(*arguments)


def _stores(model: Model, what: str) -> None:
    with attempting(what):
        back = type(model).model_validate_json(model.model_dump_json(warnings="error"))
    if back != model:
        _same(model.model_dump(), back.model_dump(), f"{what} changed it")
        raise Fault(f"{what} lost a private or excluded field.")


def _advice(rules: AnyRules, view: State, seat: str, peaceful: bool) -> list[Order]:
    brief = Brief(rules.areas, [], peaceful, Random(f"{view.round} {seat}"))
    return [one.order for one in rules.advise(view, seat, brief)]


def _reads_back(reader: Reader, orders: Sequence[Order], whose: str) -> None:
    for order in orders:
        found, problems = read_orders(reader, [order.text])
        if found != [order] or problems:
            _misread(f'{whose} order "{order}"', [order], found, problems)
    # A post gives an order without slots once, however often it is written.
    meant = [order for n, order in enumerate(orders) if order.args or order not in orders[:n]]
    post = read_post(reader, "\n".join(order.text for order in meant))
    doubts = [*post.problems, *(f'"{q.order}" is in doubt: {q.why}.' for q in post.questions)]
    if post.orders != meant or doubts:
        _misread(f"{whose} post of {spelled(meant)}, one a line,", meant, post.orders, doubts)


def _misread(what: str, meant: list[Order], found: list[Order], doubts: Sequence[object]) -> None:
    read = spelled(found) if found else "no order"
    if read == spelled(meant) and not doubts:
        read += f", but {difference([o.args for o in meant], [o.args for o in found], 'args')}"
    raise Fault(" ".join([f"{what} is read as {read}.", *map(str, doubts[:2])]))

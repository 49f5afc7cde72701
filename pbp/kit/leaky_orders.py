"""Finding secret orders that a public report gives away.

The rules may tell what a secret order did, and may expose one now and then, as when a spy is
caught. So an event is held against them only if every such order is told.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..api import Order, State
from ..resolution import Resolution
from ..rulesets import AnyRules
from . import twins
from .faults import Fault
from .trials import Step, Trial
from .twins import Twin

# How many orders of a verb must all be told before that is held to be no chance.
LEAST_TOLD = 8
ORDERS_DROPPED = 3
_FIX = (
    "Tell it with `private=True`, and book its cost with the order itself as the reason. "
    "If everyone may know the order once the round has closed, its form need not be `secret`."
)


@dataclass(frozen=True)
class Line:
    """An event or a ledger line that the public sees."""

    kind: str
    text: str
    seats: Sequence[str]
    data: str = ""


@dataclass(frozen=True)
class SecretOrder:
    step: Step
    seat: str
    order: Order
    is_skipped: bool
    lines: Sequence[Line]
    """All that the public sees of its round."""

    def left_out(self) -> Twin | None:
        alike = [one for one in self.step.orders[self.seat] if one.verb == self.order.verb]
        return twins.without(self.step, self.seat, alike)

    def is_cause_of(self, line: Line) -> bool:
        twin = self.left_out()
        if not twin or not twin.resolution:
            return False
        return line not in public_lines(twin.rules, twin.state, twin.resolution)

    def given_away_by(self, line: Line) -> Fault:
        what = "the ledger" if line.kind == "ledger" else "a public event"
        return Fault(
            f'{self.step.where}, {what} gives away {self.seat}\'s secret "{self.order}": '
            f'"{line.text}"',
            _FIX,
        )


def orders_quoted(trials: Sequence[Trial]) -> None:
    """Finds a secret order in the reason of a ledger line, in a warning or in a skip."""
    for secret in _secret_orders(trials):
        for line in secret.lines:
            if line.kind not in ("ledger", "warning", "skipped"):
                continue
            is_quoted = _has(line.text, secret.order.text) and _names(line, secret.seat)
            is_reason = bool(secret.order.args) and line.text == secret.order.text
            if (is_quoted or is_reason) and secret.is_cause_of(line):
                raise secret.given_away_by(line)


def orders_always_told(trials: Sequence[Trial]) -> None:
    """Finds a verb whose every order is told in public, with its seat and what it names."""
    by_verb = defaultdict(list)
    for secret in _secret_orders(trials):
        if not secret.is_skipped:
            by_verb[secret.order.verb].append(secret)
    for secrets in by_verb.values():
        tellings = [[line for line in one.lines if _tells(line, one)] for one in secrets]
        if len(secrets) < LEAST_TOLD or not all(tellings):
            continue
        caused = [
            [line for line in lines if secret.is_cause_of(line)]
            for secret, lines in zip(secrets[:LEAST_TOLD], tellings, strict=False)
        ]
        if all(caused):
            raise secrets[0].given_away_by(caused[0][0])


def orders_rolled_in_public(trials: Sequence[Trial]) -> None:
    """Finds a secret order that shows in the public rolls, and in nothing else."""
    by_verb = defaultdict(list)
    for secret in _secret_orders(trials):
        if secret.step.result.dice.rolls and not secret.is_skipped:
            by_verb[secret.order.verb].append(secret)
    for secrets in by_verb.values():
        for secret in secrets[:ORDERS_DROPPED]:
            step, twin = secret.step, secret.left_out()
            if not twin or not twin.resolution or twin.rolls == step.result.dice.rolls:
                continue
            is_told_alike = public_lines(twin.rules, twin.state, twin.resolution) == secret.lines
            if is_told_alike and twin.view(None) == Twin(twin.rules, step.result.state).view(None):
                raise Fault(
                    f'{step.where}, public rolls show {secret.seat}\'s secret "{secret.order}".',
                    "Roll for a secret order with `round.dice.hidden`.",
                )


def public_lines(rules: AnyRules, after: State, resolution: Resolution) -> list[Line]:
    lines = [
        Line(event.kind, event.text, event.seats, str(list(event.data.values())))
        for event in resolution.events
        if not event.private
    ]
    sheets = rules.sheets(rules.view(after, None))
    for entry in resolution.ledger:
        if entry.known_to is None and entry.key in sheets.get(entry.seat, {}):
            lines.append(Line("ledger", entry.reason, [entry.seat]))
    return lines


def _secret_orders(trials: Sequence[Trial]) -> Iterator[SecretOrder]:
    """Those of every round but a game's last, after which they are public."""
    for trial in trials:
        rules = trial.rules()
        for step in trial.steps:
            result = step.result
            if result.state.outcome or not result.secret_orders:
                continue
            lines = public_lines(rules, result.state, step.resolution())
            skips = [(e.seats, e.line) for e in result.events if e.kind == "skipped"]
            for seat, given in result.orders.items():
                for place, order in enumerate(given):
                    if result.is_secret(order):
                        yield SecretOrder(step, seat, order, ([seat], place) in skips, lines)


def _tells(line: Line, secret: SecretOrder) -> bool:
    """Whether a line has the order's seat and its values; or its verb, if it has no values."""
    if not _names(line, secret.seat):
        return False
    text = f"{line.text} {line.data}"
    if not secret.order.args:
        return secret.order.verb.casefold().removesuffix("e") in text.casefold()
    values = [v if isinstance(v, list) else [str(v)] for v in secret.order.args.values()]
    return all(_names(line, word) for words in values for word in words)


def _names(line: Line, name: str) -> bool:
    return list(line.seats) == [name] or _has(f"{line.text} {line.data}", name)


def _has(text: str, words: str) -> bool:
    """In any letter case, and with or without the commas of a large number."""
    pattern = rf"(?<!\w){re.escape(words.replace(',', ''))}(?!\w)"
    return bool(re.search(pattern, text.replace(",", ""), re.IGNORECASE))

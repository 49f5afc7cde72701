"""Other ways that a trial game could have gone, which differ from it in its secrets.

Every twin is reached by playing the rules, so none is a state that the game cannot be in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from .. import playing
from ..api import Dice, Grammar, Order, State
from ..fair_dice import Secrets, deal_dice
from ..resolution import Resolution
from ..rulesets import AnyRules
from .faults import Fault, attempting
from .posting import Orders, out_of_turn, posted
from .random_play import random_orders
from .trials import Step, Trial, copied, opening

Path = tuple[str | int, ...]
_ABSENT = object()


@dataclass(frozen=True)
class Twin:
    """A state, with the round that led to it unless it is the first."""

    rules: AnyRules
    """Those that played it, with anything that they remember."""
    state: State
    before: State | None = None
    resolution: Resolution | None = None

    def view(self, seat: str | None) -> dict[str, Any]:
        shown: State = self.rules.view(self.state, seat)
        return shown.model_dump()

    def hidden_from(self, seat: str | None) -> dict[Path, Any]:
        return hidden_part(self.rules, self.state, seat)

    @property
    def rolls(self) -> list[tuple[int, int]]:
        """The public rolls that led to it."""
        return self.resolution.rolls if self.resolution else []


@dataclass(frozen=True)
class _FixedDice(Secrets):
    """Secrets whose rolls do not change with the orders, as they do in a real round."""

    fixed: Dice

    def dice(self, resolution: Resolution) -> Dice:
        return self.fixed


def as_played(step: Step) -> Twin | None:
    return _played(step, step.before, step.orders, step.dice())


def with_other_hidden_dice(step: Step, number: int) -> Twin | None:
    return _played(step, step.before, step.orders, step.dice(f"hidden {number}".encode()))


def with_other_public_dice(step: Step, number: int) -> Twin | None:
    dice = Dice(step.secret + f"public {number}".encode(), hidden=step.dice().hidden)
    return _played(step, step.before, step.orders, dice)


def without(step: Step, seat: str, dropped: Sequence[Order]) -> Twin | None:
    """The round without some of a seat's orders."""
    kept = [order for order in step.orders[seat] if order not in dropped]
    return _played(step, step.before, {**step.orders, seat: kept}, step.dice())


def history(trial: Trial, number: int, gives_secret_orders: bool) -> Iterator[Twin]:
    """The opening and each round of a game with the trial's public orders and public dice.

    Its deal, its hidden dice and any secret orders are its own.
    """
    random, rules = Random(f"{trial.name} {number}"), trial.rules()
    secret = random.randbytes(32)
    with attempting(f"Dealing {trial.name} again"):
        twin: Twin | None = Twin(rules, opening(rules, deal_dice(secret), Random(trial.name)))
    for step in trial.steps:
        if not twin or twin.state.outcome:
            break
        yield twin
        with attempting(f"{step.where}, with other secrets, finding orders"):
            orders = _orders_like(step, twin, random if gives_secret_orders else None)
        twin = _played(step, twin.state, orders, step.dice(secret))
    if twin:
        yield twin


def _orders_like(step: Step, twin: Twin, random: Random | None) -> Orders:
    """The public orders of `step`. With `random`, new secret orders follow them."""
    rules, state, orders = twin.rules, twin.state, {}
    for seat in [*state.due, *out_of_turn(rules, state)]:
        grammar = rules.grammar(rules.view(state, seat), seat)
        given = step.orders.get(seat, ())
        orders[seat] = [order for order in given if not grammar.is_secret(order)]
        secret_forms = [form for form in grammar.forms if form.secret]
        if random and secret_forms:
            orders[seat] += random_orders(Grammar(secret_forms), random)
    return orders


def _played(step: Step, state: State, orders: Orders, dice: Dice) -> Twin | None:
    """None if the rules raise: an order of the trial may be one that this state does not allow."""
    rules, resolution = step.rules(), posted(state, copied(orders))
    secrets = _FixedDice(step.secret, step.game_secret, dice)
    try:
        with attempting(step.where):
            after = playing.play(rules, copied(state), resolution, secrets)
    except Fault:
        return None
    masked = replace(resolution, seals=dict.fromkeys(resolution.seals, "0" * 64))
    return Twin(rules, after, state, masked)


def hidden_part(rules: AnyRules, state: State, seat: str | None) -> dict[Path, Any]:
    """Each value of the state that a seat's view lacks or alters, by its place in the state."""
    view = rules.view(state, seat)
    if view is state:
        return {}
    return dict(_lacking(state.model_dump(), view.model_dump(), ()))


def _lacking(whole: Any, shown: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if whole == shown:
        return
    if isinstance(whole, dict):
        seen = shown if isinstance(shown, dict) else {}
        for key, value in whole.items():
            yield from _lacking(value, seen.get(key, _ABSENT), (*path, key))
    elif not isinstance(whole, list) or not isinstance(shown, list):
        yield path, whole
    elif len(whole) == len(shown) and isinstance(whole[0], dict):
        for place, (item, seen_item) in enumerate(zip(whole, shown, strict=True)):
            yield from _lacking(item, seen_item, (*path, place))
    elif len(whole) == len(shown):
        yield path, whole
    else:
        yield path, [item for item in whole if item not in shown]


def spelled_path(path: Path) -> str:
    return "`" + ".".join(map(str, path)) + "`"

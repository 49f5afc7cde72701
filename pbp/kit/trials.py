"""The seeded games that the conformance check plays, kept round by round for the checks."""

import pickle
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from random import Random
from typing import Any, TypeVar

from pydantic import ValidationError

from .. import rulesets
from ..api import Brief, Dice, Order, Round, RulesError, State
from ..rulesets import AnyRules
from .faults import Fault, attempting
from .random_play import random_orders

ROUNDS_PER_PRESET = 40
# The share of a game's posts that are random, and its most rounds. The first kind of game goes
# deep on the rules' own advice; a wild one gets nowhere, so it is kept short.
STYLES = ((0.15, 30), (0.9, 10), (0.5, 20))
PREVIEWS_PER_ROUND = 4

T = TypeVar("T")
Orders = Mapping[str, Sequence[Order]]


@dataclass(frozen=True)
class Step:
    """One round of a trial game. Hand a game's code `state()` and `given()`, which are copies."""

    game: type[AnyRules]
    options: Any
    where: str
    before: State
    orders: Orders
    secret: bytes
    result: Round[Any]

    def rules(self) -> AnyRules:
        """Made anew, as after a restart of the judge."""
        return self.game(copied(self.options))

    def state(self) -> Any:
        return copied(self.before)

    def given(self) -> Orders:
        return copied(self.orders)

    def some_due(self, count: int) -> list[str]:
        """Other seats in each round, so that a game of many seats takes no longer to check."""
        due = self.before.due
        return Random(self.secret).sample(due, min(count, len(due)))

    def resolve(self, rules: AnyRules, state: State, orders: Orders) -> Round[Any]:
        return rules.resolve(state, orders, Dice(self.secret, orders))


@dataclass(frozen=True)
class Trial:
    """One game, from its first round to its end or to the limit."""

    preset: str | None
    steps: list[Step]

    def rules(self) -> AnyRules:
        return self.steps[0].rules()

    def sample(self, count: int) -> list[Step]:
        """Rounds evenly spread, the first and last among them, for checks that are slow."""
        last = len(self.steps) - 1
        return [self.steps[n] for n in sorted({n * last // (count - 1) for n in range(count)})]


def play_trials(game: type[AnyRules]) -> list[Trial]:
    """Short games are played more often, so that every preset gets its share of rounds."""
    trials = []
    for preset in (None, *game.presets):
        rounds = number = 0
        while number < 2 or rounds < ROUNDS_PER_PRESET:
            trials.append(_play(game, preset, number))
            rounds, number = rounds + len(trials[-1].steps), number + 1
    return trials


def copied(thing: T) -> T:
    """Several times quicker than `deepcopy`, and unlike `clone` it mends nothing on the way."""
    copy: T = pickle.loads(pickle.dumps(thing))
    return copy


def plain(record: Any) -> dict[str, Any]:
    """An order, an event or a ledger line as a dict, which shares its values."""
    return {field.name: getattr(record, field.name) for field in fields(record)}


def upshot(result: Round[Any]) -> dict[str, Any]:
    """All that a round leaves behind, as data to compare."""
    return {
        "state": result.state.model_dump(),
        "rolls": result.dice.rolls,
        "ledger": [plain(entry) for entry in result.ledger],
        "events": [plain(event) for event in result.events],
    }


def spelled(orders: Sequence[Order]) -> str:
    return '"' + "; ".join(order.text for order in orders) + '"'


def _play(game: type[AnyRules], preset: str | None, number: int) -> Trial:
    name = f"game {number + 1} under " + (f"the preset {preset}" if preset else "the defaults")
    random, (wildness, most_rounds) = Random(name), STYLES[number % len(STYLES)]
    with attempting(f"Setting up {name}"):
        defaults = game.options_type().model_dump(mode="json")
        chosen = rulesets.merged(defaults, game.presets[preset] if preset else {})
        options = game.options_type.model_validate(chosen)
        rules = game(copied(options))
        state = _described(rules, rules.setup(list(game.sample_seats)), random)
    if state.outcome:
        raise Fault(f"In {name}, the first state has an outcome.", "Leave `outcome` to `play`.")
    steps: list[Step] = []
    while not state.outcome and len(steps) < most_rounds:
        where = f"In round {state.round} of {name}"
        _check_seats(state, where)
        orders = _posts(rules, state, where, wildness, random)
        secret = random.randbytes(32)
        posts = ", ".join(f"{seat}'s {spelled(given)}" for seat, given in orders.items())
        with attempting(f"{where}, resolving {posts}"):
            result = rules.resolve(copied(state), copied(orders), Dice(secret, orders))
        steps.append(Step(game, options, where, state, orders, secret, result))
        state = result.state
    return Trial(preset, steps)


def _described(rules: AnyRules, state: State, random: Random) -> State:
    """With the traits that players may send. The game may refuse one, but only politely."""
    for seat in state.due:
        for trait in rules.grammar(rules.view(copied(state), seat), seat).traits:
            value = random.choice(list(trait.choices or ["Quiet Folk"]))
            with suppress(RulesError, ValidationError):
                state = rules.edit(state, seat, {trait.key: value})
    return state


def _check_seats(state: State, where: str) -> None:
    if not state.due or not set(state.due) <= set(state.seats):
        raise Fault(
            f"{where}, `due` is {state.due} and the seats are {state.seats}.",
            "Until there is an `outcome`, keep `due` to one or more of `seats`.",
        )


def _posts(rules: AnyRules, state: State, where: str, wildness: float, random: Random) -> Orders:
    """What each seat sends. Some of it is previewed, as for a receipt."""
    previewed = random.sample(state.due, min(PREVIEWS_PER_ROUND, len(state.due)))
    with attempting(f"{where}, copying the state"):
        scratch = copied(state)
    orders = {}
    for seat in state.due:
        with attempting(f"{where}, finding orders for {seat}"):
            view = rules.view(scratch, seat)
            orders[seat] = _post(rules, view, seat, wildness, random)
        if seat in previewed:
            with attempting(f"{where}, previewing {seat}'s {spelled(orders[seat])}"):
                rules.preview(view, seat, copied(orders[seat]))
    return orders


def _post(rules: AnyRules, view: State, seat: str, wildness: float, random: Random) -> list[Order]:
    if random.random() < 0.05:  # A player who missed the round.
        return []
    wild = random.random() < wildness
    orders = random_orders(rules.grammar(view, seat), random) if wild else []
    if not wild or random.random() < 0.5:
        brief = Brief(rules.areas, copied(orders), False, Random(random.random()))
        orders += [advice.order for advice in rules.advise(view, seat, brief)]
    return orders or random_orders(rules.grammar(view, seat), random)

"""The seeded games that the conformance check plays, kept round by round for the checks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from pydantic import ValidationError

from .. import rulesets
from ..api import Brief, Dice, Order, Round, RulesError, State
from ..rulesets import AnyRules
from .faults import Fault, attempting
from .random_play import random_orders

MOST_ROUNDS = 30
ROUNDS_PER_PRESET = 40
# The share of posts that are random. The game's own advice takes the others deep into a game.
WILDNESS = (0.15, 0.9, 0.5)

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
        return self.game(deepcopy(self.options))

    def state(self) -> Any:
        return deepcopy(self.before)

    def given(self) -> Orders:
        return deepcopy(self.orders)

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


def upshot(result: Round[Any]) -> dict[str, Any]:
    """All that a round leaves behind, as data to compare."""
    return {
        "state": result.state.model_dump(),
        "rolls": result.dice.rolls,
        "ledger": [asdict(entry) for entry in result.ledger],
        "events": [asdict(event) for event in result.events],
    }


def spelled(orders: Sequence[Order]) -> str:
    return '"' + "; ".join(order.text for order in orders) + '"'


def _play(game: type[AnyRules], preset: str | None, number: int) -> Trial:
    name = f"game {number + 1} under " + (f"the preset {preset}" if preset else "the defaults")
    random, wildness = Random(name), WILDNESS[number % len(WILDNESS)]
    with attempting(f"Setting up {name}"):
        defaults = game.options_type().model_dump(mode="json")
        chosen = rulesets.merged(defaults, game.presets[preset] if preset else {})
        options = game.options_type.model_validate(chosen)
        rules = game(deepcopy(options))
        state = _described(rules, rules.setup(list(game.sample_seats)), random)
    if state.outcome:
        raise Fault(f"In {name}, the first state has an outcome.", "Leave `outcome` to `play`.")
    steps: list[Step] = []
    while not state.outcome and len(steps) < MOST_ROUNDS:
        where = f"In round {state.round} of {name}"
        _check_seats(state, where)
        orders = {seat: _post(rules, state, seat, where, wildness, random) for seat in state.due}
        secret = random.randbytes(32)
        posts = ", ".join(f"{seat}'s {spelled(given)}" for seat, given in orders.items())
        with attempting(f"{where}, resolving {posts}"):
            result = rules.resolve(deepcopy(state), deepcopy(orders), Dice(secret, orders))
        steps.append(Step(game, options, where, state, orders, secret, result))
        state = result.state
    return Trial(preset, steps)


def _described(rules: AnyRules, state: State, random: Random) -> State:
    """With the traits that players may send. The game may refuse one, but only politely."""
    for seat in state.due:
        for trait in rules.grammar(rules.view(deepcopy(state), seat), seat).traits:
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


def _post(
    rules: AnyRules, state: State, seat: str, where: str, wildness: float, random: Random
) -> list[Order]:
    """What one seat sends, previewed as for its receipt. Now and then it sends nothing."""
    with attempting(f"{where}, finding orders for {seat}"):
        view = rules.view(deepcopy(state), seat)
        orders: list[Order] = []
        if random.random() < 0.05:
            return orders
        wild = random.random() < wildness
        if wild:
            orders += random_orders(rules.grammar(view, seat), random)
        if not wild or random.random() < 0.5:
            brief = Brief(rules.areas, deepcopy(orders), False, Random(random.random()))
            orders += [advice.order for advice in rules.advise(view, seat, brief)]
        orders = orders or random_orders(rules.grammar(view, seat), random)
    with attempting(f"{where}, previewing {seat}'s {spelled(orders)}"):
        rules.preview(view, seat, deepcopy(orders))
    return orders

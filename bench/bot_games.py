"""Plays a seeded game as the judge's bots would, with no mail and no database."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, Protocol

from pbp import rulesets
from pbp.api import Brief, Dice, Order, Round
from pbp.rulesets import AnyRules

MOST_ROUNDS = 60
"""A game that has no winner by then is given up."""


class Script(Protocol):
    """A simple way to play one seat."""

    @property
    def traits(self) -> Mapping[str, str]:
        """What it chooses before play, such as an affinity."""

    def orders(self, rules: AnyRules, view: Any, seat: str) -> list[Order]:
        """Its orders for the open round."""


def play(
    rules: AnyRules, seed: int, scripts: Mapping[str, Script] | None = None
) -> Iterator[Round[Any]]:
    """Each round of a game, as it is resolved. Bots play every seat that has no script."""
    scripts = scripts or {}
    start = {seat: script.traits for seat, script in scripts.items() if script.traits}
    state = rulesets.begin(rules, rules.sample_seats, start)
    while not state.outcome and state.round <= MOST_ROUNDS:
        bots = [seat for seat in state.due if seat not in scripts]
        for seat in bots:
            view = rules.view(state, seat)
            if traits := rules.choose_traits(view, seat, _random(seed, state.round, seat)):
                state = rulesets.edit(rules, state, seat, traits)
        orders = {}
        for seat in state.due:
            view = rules.view(state, seat)
            if seat in scripts:
                orders[seat] = scripts[seat].orders(rules, view, seat)
            else:
                brief = Brief(rules.areas, [], False, _random(seed, state.round, seat))
                orders[seat] = [advice.order for advice in rules.advise(view, seat, brief)]
        played = rules.resolve(state, orders, Dice(f"{seed} {state.round}".encode(), orders))
        yield played
        state = played.state


def _random(seed: int, round: int, seat: str) -> Random:
    return Random(f"{seed} {round} {seat}")

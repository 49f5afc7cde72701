"""How long each game takes to read its posts and resolve a round. Choosing orders is not timed."""

import gc
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pbp import rulesets
from pbp.api import Dice, State
from pbp.kit import scaffold
from pbp.reading import Reader, read_post

from . import bot_games
from .rows import Row

SEEDS, ROUNDS = 5, 20
TEN_ORDERS = (
    "build {2} market\nbuild {3} farm\nrecruit {4} army\nbuild 1 fort\nbuild 1 wonder\nsettle {2}\n"
    "give {4} gold to {0}\ngive {3} food to {1}\nraid {1}\nproject Hold a great fair."
)
FIRST_SYLLABLES, LAST_SYLLABLES = (
    ("Al", "Bre", "Cor", "Dun", "Esk", "Fal"),
    ("bion", "mar", "wick", "gard", "dor"),
)


class Timing(NamedTuple):
    whole: float
    resolving: float
    orders: int
    skipped: int


def timed_round(
    rules: rulesets.AnyRules, state: State, posts: dict[str, str], random: Random
) -> tuple[State, Timing]:
    """Each seat's post is read from text, and the round resolved."""
    gc.collect()  # Or this round may pay for the garbage of another game's.
    start, orders = time.process_time(), {}
    for seat, post in posts.items():
        grammar = rules.grammar(rules.view(state, seat), seat)
        orders[seat] = read_post(Reader(grammar, seat, state.seats, state.round), post).orders
    read = time.process_time()
    played = rules.resolve(state, orders, Dice(random.randbytes(32), orders))
    end = time.process_time()
    skipped = sum(event.kind == "skipped" for event in played.events)
    return played.state, Timing(end - start, end - read, sum(map(len, orders.values())), skipped)


def rounds_of_bots(name: str, seed: int) -> list[Timing]:
    """The first rounds of a game among bots, each played again from the text of its orders."""
    rules, random, times = rulesets.configure(name), Random(seed), []
    state = None
    for played in islice(bot_games.play(rules, seed), ROUNDS):
        if state:  # The first round's state has the traits that the bots chose as it closed.
            posts = {
                seat: "\n".join(order.text for order in orders)
                for seat, orders in played.orders.items()
            }
            times.append(timed_round(rules, state, posts, random)[1])
        state = played.state
    return times


def rulebook_rounds(seed: int) -> list[Timing]:
    """Rounds of the nation starter, in which each of 30 seats gives ten orders that all run."""
    with TemporaryDirectory() as folder:
        rules = rulesets.configure(str(scaffold.copy_starter("nation", "nation", Path(folder))))
    random = Random(seed)
    seats = [f"{first}{last}" for first in FIRST_SYLLABLES for last in LAST_SYLLABLES]
    rich = {"gold": 100_000, "food": 10_000, "land": 30, "army": 5}
    state, times = rulesets.begin(rules, seats, dict.fromkeys(seats, rich)), []
    for _ in range(3):
        posts = {}
        for seat in seats:
            one, other = random.sample([rival for rival in seats if rival != seat], 2)
            posts[seat] = TEN_ORDERS.format(
                one.lower(), other.lower(), *random.choices(range(1, 5), k=3)
            )
        state, timing = timed_round(rules, state, posts, random)
        assert timing.orders == 10 * len(seats) and not timing.skipped
        times.append(timing)
    return times


def rounds() -> Iterator[Row]:
    islands, lerth, rulebook = [], [], []
    for seed in range(SEEDS):  # In turn, so that a busy moment weighs on all alike.
        islands += rounds_of_bots("four-islands", seed)
        lerth += rounds_of_bots("lerth", seed)
        rulebook += rulebook_rounds(seed)
    games = {"Four Islands": islands, "Lerth": lerth, "a rulebook with 30 seats": rulebook}
    for game, times in games.items():
        orders = mean(one.orders for one in times)
        yield Row(
            f"A round of {game}: {orders:.0f} orders read and resolved",
            f"{mean(one.whole for one in times) * 1000:.0f} ms",
            f"resolving alone: {mean(one.resolving for one in times) * 1000:.1f} ms",
        )

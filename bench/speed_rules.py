"""Our rules against the `diplomacy` package's. Choosing the orders is not timed, for either."""

import time
from collections.abc import Iterator
from random import Random
from statistics import mean

from diplomacy import Game

from pbp import rulesets
from pbp.api import Brief, Dice
from pbp.reading import Reader, read_post

STORY = (
    "Fog sat on the island for nine days. On the tenth, the Shaman came down the hill.\n\n{}\n\n"
    "People: 105 (+1)\nFood: 20\nBuilding: 100\nTech.: 80\nMagic: 100"
)


def diplomacy_phases(seed: int) -> list[float]:
    random, game, times = Random(seed), Game(), []
    game.remove_rule("NO_CHECK")
    while not game.is_game_done and len(times) < 60:
        possible = game.get_all_possible_orders()
        orders = {
            power: [random.choice(sorted(possible[place])) for place in places if possible[place]]
            for power, places in game.get_orderable_locations().items()
        }
        start = time.process_time()
        for power, given in orders.items():
            game.set_orders(power, given)
        game.process()
        times.append(time.process_time() - start)
    return times


def our_rounds(name: str, seed: int, shape: str = "{}") -> dict[int, float]:
    """Each seat's post is read from text, and the round resolved."""
    rules, random, times = rulesets.configure(name, "balanced"), Random(seed), {}
    state = rulesets.begin(rules, rules.sample_seats, {})
    while not state.outcome and state.round <= 30:
        posts = {}
        for seat in state.due:
            advice = rules.advise(
                rules.view(state, seat), seat, Brief(rules.areas, [], False, random)
            )
            posts[seat] = shape.format("\n".join(one.order.text for one in advice))
        number, start, orders = state.round, time.process_time(), {}
        for seat, post in posts.items():
            grammar = rules.grammar(rules.view(state, seat), seat)
            orders[seat] = read_post(Reader(grammar, seat, state.seats, number), post).orders
        state = rules.resolve(state, orders, Dice(random.randbytes(32), orders)).state
        times[number] = time.process_time() - start
    return times


def rounds() -> Iterator[tuple[str, ...]]:
    phases, islands, stories, lerth = [], [], [], []
    for seed in range(5):  # In turn, so that a busy moment weighs on all three alike.
        phases += diplomacy_phases(seed)
        for again in range(4):
            islands += our_rounds("four-islands", 4 * seed + again).values()
        stories += our_rounds("four-islands", seed, STORY).values()
        lerth += [t for number, t in our_rounds("lerth", seed).items() if 13 <= number <= 17]
    phase, ours, war = mean(phases), mean(islands), mean(lerth)
    beside = f"`diplomacy`: {1 / phase:.0f} phases a second"
    yield (
        "Four Islands rounds a second",
        f"{1 / ours:.0f}",
        beside,
        f"{phase / ours:.2f}x",
        "at least 3x",
    )
    told = mean(stories)
    yield (
        "The same, each post in a story with a sheet",
        f"{1 / told:.0f}",
        beside,
        f"{phase / told:.2f}x",
        "none",
    )
    beside = f"a `diplomacy` phase: {phase * 1000:.1f} ms"
    yield (
        "A Lerth round, 13 to 17",
        f"{war * 1000:.1f} ms",
        beside,
        f"{war / phase:.2f}x",
        "at most 5x",
    )

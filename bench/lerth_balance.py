"""Plays seeded games of Lerth between twelve bots, and prints the figures in docs/lerth.md."""

import argparse
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import median

from pbp import rulesets
from pbp.api import Brief, Dice


@dataclass
class Game:
    winners: list[str] = field(default_factory=list)
    rounds: int = 0
    capitals: int = 0
    events: Counter[str] = field(default_factory=Counter)
    first: dict[str, int] = field(default_factory=dict)
    plague: bool = False
    resolving: list[float] = field(default_factory=list)
    advising: list[float] = field(default_factory=list)


def play(rules: rulesets.AnyRules, seed: int) -> Game:
    game, random = Game(), Random(seed)
    state = rules.setup(rules.sample_seats)
    while not state.outcome:
        started = time.process_time()
        brief = Brief(rules.areas, [], False, random)
        orders = {seat: [a.order for a in rules.advise(state, seat, brief)] for seat in state.due}
        advised = time.process_time()
        result = rules.resolve(state, orders, Dice(f"{seed} {state.round}".encode(), orders))
        game.advising.append((advised - started) / len(orders))
        game.resolving.append(time.process_time() - advised)
        for event in result.events:
            game.events[event.kind] += 1
            game.first.setdefault(event.kind, state.round)
        game.rounds, state = state.round, result.state
        game.plague |= any(nation.plague for nation in state.nations.values())
    game.winners = state.outcome.winners
    game.capitals = len(state.capitals_of(game.winners[0]))
    return game


def report(rules: rulesets.AnyRules, games: list[Game]) -> None:
    wins = Counter(winner for game in games for winner in game.winners)
    for nation in rules.options.nations:
        print(f"{nation:<14}{wins[nation]:>4}")
    lengths = [game.rounds for game in games]
    print(f"Rounds: least {min(lengths)}, median {median(lengths):g}, most {max(lengths)}")
    outright = sum(game.capitals >= rules.options.victory_capitals for game in games)
    print(f"Won outright: {outright}; shared: {sum(len(game.winners) > 1 for game in games)}")
    print(f"Winner's capitals: median {median(game.capitals for game in games):g}")
    for kind in ("battle", "landing", "elimination"):
        firsts = [game.first[kind] for game in games if kind in game.first]
        each = median(game.events[kind] for game in games)
        first = f"{median(firsts):g}" if firsts else "none"
        print(f"{kind}: in {len(firsts)} games, median {each:g} a game, first in round {first}")
    print(f"plague: in {sum(game.plague for game in games)} games")
    print(f"Orders skipped: {sum(game.events['skipped'] for game in games)}")
    resolving = [seconds * 1000 for game in games for seconds in game.resolving]
    advising = [seconds * 1000 for game in games for seconds in game.advising]
    print(
        f"CPU to resolve a round: median {median(resolving):.1f} ms, most {max(resolving):.0f} ms"
    )
    print(f"CPU for one bot's orders: median {median(advising):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", help="the rulebook as written if left out")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    rules = rulesets.configure("lerth", arguments.preset)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)
    report(rules, [play(rules, seed) for seed in seeds])


if __name__ == "__main__":
    main()

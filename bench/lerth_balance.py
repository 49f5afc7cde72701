"""Plays seeded games of Lerth between twelve bots, and prints the figures in docs/lerth.md."""

import argparse
import time
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import median

from pbp import rulesets
from pbp.api import Brief, Round

from .bot_games import play

TIMED_ROUNDS = (8, 16)
"""The rounds after which each bot's turn is timed."""


@dataclass
class Game:
    winners: list[str] = field(default_factory=list)
    rounds: int = 0
    capitals: int = 0
    events: Counter[str] = field(default_factory=Counter)
    first: dict[str, int] = field(default_factory=dict)
    plague: bool = False
    advising: list[float] = field(default_factory=list)


def measure(rules: rulesets.AnyRules, seed: int) -> Game:
    game = Game()
    for played in play(rules, seed):
        game.rounds, state = game.rounds + 1, played.state
        for kind in _happenings(played):
            game.events[kind] += 1
            game.first.setdefault(kind, game.rounds)
        game.plague |= any(nation.plague for nation in state.nations.values())
        if game.rounds in TIMED_ROUNDS:
            game.advising += [_time_a_turn(rules, played, seat) for seat in state.due]
    game.winners = state.outcome.winners
    game.capitals = len(state.capitals_of(game.winners[0]))
    return game


def _happenings(played: Round) -> list[str]:
    """The kinds of a round's events, and "break" for each alliance that is ended in it."""
    breaks = {frozenset((seat, order.word("nation"))) for seat, order in played.given("break")}
    return [event.kind for event in played.events] + ["break"] * len(breaks)


def _time_a_turn(rules: rulesets.AnyRules, played: Round, seat: str) -> float:
    started = time.process_time()
    rules.advise(played.state, seat, Brief(rules.areas, [], False, Random(0)))
    return time.process_time() - started


def report(rules: rulesets.AnyRules, games: list[Game]) -> None:
    wins = Counter(winner for game in games for winner in game.winners)
    for nation in rules.options.nations:
        print(f"{nation:<14}{wins[nation]:>4}")
    lengths = [game.rounds for game in games]
    print(f"Rounds: least {min(lengths)}, median {median(lengths):g}, most {max(lengths)}")
    outright = [game for game in games if game.capitals >= rules.options.victory_capitals]
    early = sum(game.rounds < rules.options.round_limit for game in outright)
    print(f"Won outright: {len(outright)}; of them before the last round: {early}")
    print(f"Shared: {sum(len(game.winners) > 1 for game in games)}")
    print(f"Winner's capitals: median {median(game.capitals for game in games):g}")
    for kind in ("battle", "landing", "elimination", "alliance", "break"):
        firsts = [game.first[kind] for game in games if kind in game.first]
        each = median(game.events[kind] for game in games)
        first = f"{median(firsts):g}" if firsts else "none"
        print(f"{kind}: in {len(firsts)} games, median {each:g} a game, first in round {first}")
    print(f"plague: in {sum(game.plague for game in games)} games")
    print(f"Orders skipped: {sum(game.events['skipped'] for game in games)}")
    if advising := [seconds * 1000 for game in games for seconds in game.advising]:
        print(
            f"CPU for a bot's turn: median {median(advising):.1f} ms, most {max(advising):.0f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.lerth_balance", description=__doc__)
    parser.add_argument("--preset", help="the rulebook as written if left out")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    options = [tomllib.loads(setting) for setting in arguments.set]
    rules = rulesets.configure("lerth", arguments.preset, *options)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)
    report(rules, [measure(rules, seed) for seed in seeds])


if __name__ == "__main__":
    main()

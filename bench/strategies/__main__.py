"""Searches simple strategies for one that beats the bots, and prints the best that it found."""

import argparse
from importlib import import_module
from random import Random

from pbp import rulesets

from .search import Search

GAMES = {"four-islands": "four_islands", "lerth": "lerth", "arps": "arps"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.strategies", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--preset", help="the rulebook as written if left out")
    parser.add_argument("--scripts", type=int, default=100, help="random scripts to start from")
    parser.add_argument("--steps", type=int, default=10, help="steps that vary the best scripts")
    parser.add_argument("--variations", type=int, default=20, help="new scripts in each step")
    parser.add_argument("--best", type=int, default=3, help="how many of them to measure")
    parser.add_argument("--games", type=int, default=100, help="games in each final measure")
    parser.add_argument("--seed", type=int, default=1, help="another one is another search")
    arguments = parser.parse_args()
    scripts = import_module(f".{GAMES[arguments.game]}", __package__)
    rules = rulesets.configure(arguments.game, arguments.preset)
    search = Search(rules, scripts, Random(arguments.seed))
    search.sample(arguments.scripts)
    for _ in range(arguments.steps):
        search.refine(arguments.variations)
    print(f"Tried {search.tried} scripts. Wins from one seat, in games that chose no script:")
    found = [script for script in search.best(arguments.best) if script not in scripts.KNOWN]
    for origin, group in (("found", found), ("known", scripts.KNOWN)):
        for script in group:
            tally = search.measure(script, range(1, arguments.games + 1))
            print(f"{tally.wins:>4} of {tally.games}  {origin}: {script}", flush=True)


if __name__ == "__main__":
    main()

"""Plays seasons of ARPS Lite's arena with one seat against three bots, for docs/arps.md."""

import argparse
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

from pbp import rulesets
from pbp.api import Brief, Order
from pbp.rulesets import AnyRules
from pbp_rules.arps.creation import fitted
from pbp_rules.arps.data import BUILDS

from .bot_games import Script, play

SAMPLE_FIGHTER = {"strength": 4, "mind": 2, "dexterity": 3, "speed": 1}
SAMPLE_FIGHTER |= {"fighting": 5, "control": 3, "evasion": 5}
SAMPLE_POWERS = ("boost strength", "deflection", "strike")
"""The character that the opening mail offers under `balanced`."""


@dataclass(frozen=True)
class Player:
    traits: dict[str, str] = field(default_factory=dict)

    def orders(self, rules: AnyRules, view: Any, seat: str) -> list[Order]:
        """Passes, and so has the stock character, plain attacks and no training."""
        return []


class Absent(Player):
    def orders(self, rules: AnyRules, view: Any, seat: str) -> list[Order]:
        brief = Brief(rules.areas, [], True, Random(0), stand_in=True)
        return [advice.order for advice in rules.advise(view, seat, brief)]


class Copier(Player):
    def orders(self, rules: AnyRules, view: Any, seat: str) -> list[Order]:
        """Makes the opening mail's fighter, and then does what the reports suggest."""
        if not view.characters[seat].made:
            traits = [f"{trait} {level}" for trait, level in SAMPLE_FIGHTER.items()]
            return [rules.grammar(view, seat).order("create", traits=[*traits, *SAMPLE_POWERS])]
        brief = Brief(rules.areas, [], True, Random(0))
        return [advice.order for advice in rules.advise(view, seat, brief)]


PLAYERS = {
    "Stock, posts nothing": Absent(),
    "Stock, only passes": Player(),
    "Opening mail's fighter": Copier(),
}


@dataclass
class Record:
    """One player's bouts, by the rival's build."""

    fought: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    seasons_won: int = 0


def measure(rules: AnyRules, player: Script, seeds: range) -> Record:
    """Plays a season for each seed, with the player in each seat in turn."""
    record = Record()
    builds = {
        name: fitted(rules.options, build["levels"], build["powers"]).character().levels
        for name, build in BUILDS.items()
    }
    for seed in seeds:
        seat = rules.sample_seats[seed % len(rules.sample_seats)]
        first, *_, last = (played.state for played in play(rules, seed, {seat: player}))
        for result in last.results:
            if seat in result.pair:
                (rival,) = (first.characters[name] for name in result.pair if name != seat)
                build = next(name for name, levels in builds.items() if levels == rival.levels)
                record.fought[build] += 1
                record.won[build] += result.winner == seat
        record.seasons_won += seat in last.outcome.winners
    return record


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.arps_balance", description=__doc__)
    parser.add_argument("--preset", help="the rulebook as written if left out")
    parser.add_argument("--games", type=int, default=600, help="seasons for each kind of player")
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    rules = rulesets.configure("arps", arguments.preset)
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.games)
    columns = ["Player", "All bouts", *(name.title() for name in BUILDS), "Seasons"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for name, player in PLAYERS.items():
        record = measure(rules, player, seeds)
        cells = [name, _share(record.won.total(), record.fought.total())]
        cells += [_share(record.won[build], record.fought[build]) for build in BUILDS]
        cells.append(_share(record.seasons_won, len(seeds)))
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

"""The search: try many scripts briefly, vary the best, and measure those on games of their own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from pbp.rulesets import AnyRules

from ..bot_games import Script, play

TRIAL_GAMES = 4
"""The games that a script gets in each step of the search."""
KEPT = 6
"""How many scripts each step keeps."""
FIRST_TRIAL_SEED = 1_000_000
"""The search plays seeds from here up, so the final measure has games that chose no script."""


class Scripts(Protocol):
    """What a game's module in this package has. A script is hashable, and prints as its recipe."""

    KNOWN: Sequence[Script]
    """Scripts that people think of first, or that have beaten the bots before."""

    def random_script(self, rules: AnyRules, random: Random) -> Script: ...

    def varied(self, script: Any, rules: AnyRules, random: Random) -> Script:
        """The script with one small change."""

    def is_out(self, state: Any, seat: str) -> bool:
        """Whether the seat can no longer win, so that the rest of the game need not be played."""


@dataclass
class Tally:
    script: Script
    games: int = 0
    wins: int = 0
    rounds: int = 0
    """How long it lasted in all, which ranks the scripts that win equally often."""

    @property
    def rank(self) -> tuple[float, float]:
        # The added games keep one lucky trial from outranking a long record.
        return self.wins / (self.games + TRIAL_GAMES), self.rounds / max(1, self.games)


class Search:
    def __init__(self, rules: AnyRules, scripts: Scripts, random: Random) -> None:
        self._rules, self._scripts, self._random = rules, scripts, random
        self._seats = rules.setup(rules.sample_seats).seats
        self._tallies: dict[Script, Tally] = {}
        self._next_seed = FIRST_TRIAL_SEED

    @property
    def tried(self) -> int:
        return len(self._tallies)

    def best(self, count: int) -> list[Script]:
        ranked = sorted(self._tallies.values(), key=lambda tally: tally.rank, reverse=True)
        return [tally.script for tally in ranked[:count]]

    def sample(self, count: int) -> None:
        """Tries the known scripts, and so many random ones."""
        fresh = [self._scripts.random_script(self._rules, self._random) for _ in range(count)]
        self._try([*self._scripts.KNOWN, *fresh])

    def refine(self, count: int) -> None:
        """Tries the best scripts again, and so many variations of them."""
        best = self.best(KEPT)
        parents = self._random.choices(best, k=count)
        self._try(
            [*best, *(self._scripts.varied(one, self._rules, self._random) for one in parents)]
        )

    def measure(self, script: Script, seeds: Iterable[int]) -> Tally:
        """Plays a game for each seed, with the script in each seat in turn."""
        return self._add(Tally(script), seeds)

    def _try(self, scripts: list[Script]) -> None:
        seeds = range(self._next_seed, self._next_seed + TRIAL_GAMES)
        self._next_seed = seeds.stop
        for script in dict.fromkeys(scripts):
            self._add(self._tallies.setdefault(script, Tally(script)), seeds)

    def _add(self, tally: Tally, seeds: Iterable[int]) -> Tally:
        for seed in seeds:
            seat = self._seats[seed % len(self._seats)]
            *_, last = self._states(tally.script, seat, seed)
            tally.games += 1
            tally.rounds += last.round - 1
            if last.outcome and seat in last.outcome.winners:
                tally.wins += 1
        return tally

    def _states(self, script: Script, seat: str, seed: int) -> Iterator[Any]:
        for played in play(self._rules, seed, {seat: script}):
            yield played.state
            if self._scripts.is_out(played.state, seat):
                return

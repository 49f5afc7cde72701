"""The trials of a battle, as a player is told of them."""

from collections.abc import Sequence

from pbp.api import counted

from .odds import Trial

_ENOUGH_TRIALS = 20
"""Fewer do not make a percentage."""


def when(rounds: int) -> str:
    """Says how far off something is. 0 is the open round."""
    return {0: "this round", 1: "next round"}.get(rounds, f"in {rounds} rounds")


def outlook(trials: Sequence[Trial]) -> str:
    """Says how likely a win is, what it costs, and whether it takes more than a round."""
    count, wins = len(trials), sum(trial.won for trial in trials)
    if 2 * sum(trial.decided for trial in trials) < count:
        return "Most likely, neither side can finish the other off."
    chance = f"Your chance to win is {_percent(wins, count)}."
    if count < _ENOUGH_TRIALS:
        chance = f"You won {wins} of {counted(count, 'trial battle')}."
    own = _likely([trial.own_lost for trial in trials])
    theirs = _likely([trial.enemies_lost for trial in trials])
    text = f"{chance} Likely losses: {own} of yours and {theirs} of theirs."
    rounds = sorted(trial.rounds for trial in trials)[count // 2]
    return f"{text} Expect it to take {rounds} rounds." if rounds > 1 else text


def _percent(wins: int, count: int) -> str:
    percent = 5 * round(20 * wins / count)
    return {0: "under 5%", 100: "over 95%"}.get(percent, f"about {percent}%")


def _likely(losses: list[int]) -> str:
    """The range that leaves out the best and the worst sixth of the trials."""
    losses.sort()
    tail = len(losses) // 6
    low, high = losses[tail], losses[-1 - tail]
    return f"{low:,} to {high:,}" if low < high else f"{low:,}" if low else "none"

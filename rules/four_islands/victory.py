"""The end of step 10: is the game over?"""

from collections.abc import Mapping
from typing import Any

from pbp.api import Outcome

from .options import Options
from .state import Islands
from .turn import Turn


def victory(turn: Turn) -> None:
    decide(turn.options, turn.state, turn.number)


def decide(options: Options, state: Islands, played: int) -> None:
    """Sets the outcome and who is due, as they stand after round `played`."""
    state.outcome = _outcome(options, state, played)
    state.due = [] if state.outcome else list(state.living())


def _outcome(options: Options, state: Islands, played: int) -> Outcome | None:
    living = state.living()
    if len(living) == 1:
        return Outcome(winners=list(living), reason="All four islands are under one rule.")
    if options.target:
        resource, goal = options.target
        held = {seat: tribe.meter(resource) for seat, tribe in living.items()}
        if max(held.values()) >= goal:
            return _best(held, f"The target of {goal:,} {resource.title()} is reached.")
    if 0 < options.round_limit <= played:
        ranks = {seat: (len(tribe.islands), tribe.people) for seat, tribe in living.items()}
        return _best(ranks, "The last round is over: most islands win, then most People.")
    return None


def _best(ranks: Mapping[str, Any], reason: str) -> Outcome:
    top = max(ranks.values())
    return Outcome(winners=[seat for seat, rank in ranks.items() if rank == top], reason=reason)

"""The end of step 10: is the game over?"""

from collections.abc import Mapping
from typing import Any

from pbp.api import Outcome

from .turn import Turn


def victory(turn: Turn) -> None:
    turn.state.outcome = _outcome(turn)
    turn.state.due = [] if turn.state.outcome else list(turn.state.living())


def _outcome(turn: Turn) -> Outcome | None:
    living = turn.state.living()
    if len(living) == 1:
        return Outcome(winners=list(living), reason="All four islands are under one rule.")
    if turn.options.target:
        resource, goal = turn.options.target
        held = {seat: tribe.meter(resource) for seat, tribe in living.items()}
        if max(held.values()) >= goal:
            return _best(held, f"The target of {goal:,} {resource.title()} is reached.")
    if 0 < turn.options.round_limit <= turn.number:
        ranks = {seat: (len(tribe.islands), tribe.people) for seat, tribe in living.items()}
        return _best(ranks, "The last round is over: most islands win, then most People.")
    return None


def _best(ranks: Mapping[str, Any], reason: str) -> Outcome:
    top = max(ranks.values())
    return Outcome(winners=[seat for seat, rank in ranks.items() if rank == top], reason=reason)

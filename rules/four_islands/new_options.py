"""Which options a game under way can take. They hold from the round after the open one."""

from pbp.api import RulesError, listing

from .options import Options
from .state import Islands


def check_new_options(state: Islands, old: Options, new: Options) -> None:
    """Raises a RulesError for a change that could not be played, or that would do nothing."""
    first = state.round + 1
    if state.outcome:
        raise RulesError("the game is decided, so no round would be played under it.")
    if 0 < old.round_limit < first:
        raise RulesError(f"round {state.round} is the last, and an option holds from the next.")
    if 0 < new.round_limit < first:
        raise RulesError(f"it would hold from round {first}, so give {first} or more, or 0.")
    if new.sheet != old.sheet:
        raise RulesError('the tribes have their starting sheets; change a sheet with "!adjust".')
    if new.peace_rounds != old.peace_rounds and max(new.peace_rounds, old.peace_rounds) < first:
        raise RulesError(f"it would hold from round {first}, and that peace is over by then.")
    # Even one that nobody owns, since the open round's orders may buy it.
    if gone := [one.title for name, one in old.buildings.items() if name not in new.buildings]:
        raise RulesError(f"{listing(gone)} cannot be removed once play has begun.")
    was, listed = (options.buildings["boat"].yields.get("building") for options in (old, new))
    if listed != was and listed != new.yields["boat"].get("building"):
        raise RulesError("boat_income decides what Building a Boat yields; set that instead.")

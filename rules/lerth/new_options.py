"""Taking new options in a game under way. They hold from the round after the open one."""

from pbp.api import RulesError

from .options import Options
from .state import World


def check_new_options(world: World, old: Options, new: Options) -> None:
    """Raises a RulesError for a change that could not be played, or that would do nothing."""
    first = world.round + 1
    if world.outcome:
        raise RulesError("the game is decided, so no round would be played under it.")
    if 0 < old.round_limit < first:
        raise RulesError(f"round {world.round} is the last, and an option holds from the next.")
    if 0 < new.round_limit < first:
        raise RulesError(f"it would hold from round {first}, so give {first} or more, or 0.")
    if new.map != old.map:
        raise RulesError('the map is fixed once play has begun; hand land over with "!adjust".')
    if new.start_gold != old.start_gold:
        raise RulesError('the nations have had their starting gold; give more with "!adjust".')
    if new.nations != old.nations:
        raise RulesError(
            "a nation's race and start are fixed once play has begun; "
            'change its civilians with "!adjust".'
        )


def fit_units(options: Options, world: World) -> None:
    """Takes from each unit the HP that it has beyond its kind's, which an option has lowered."""
    full = {kind: unit.hp for kind, unit in options.units.items()}
    for nation in world.nations.values():
        for unit in nation.units:
            if unit.hp > full[unit.kind]:
                unit.hp = full[unit.kind]


def with_fitted_units(options: Options, view: World) -> World:
    """The view as the round will find it after `fit_units`. It is copied only if it differs."""
    units = (unit for nation in view.nations.values() for unit in nation.units)
    if any(unit.hp > options.units[unit.kind].hp for unit in units):
        view = view.clone()
        fit_units(options, view)
    return view

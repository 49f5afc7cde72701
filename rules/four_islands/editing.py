"""Setting a tribe's fields: a custom start, an adopted game, or a moderator's correction."""

from collections.abc import Collection, Mapping
from typing import Any

from pbp.api import RulesError

from .data import BOOSTERS, GIANTS, ITEMS, METERS
from .grammar import AFFINITIES
from .options import Options, plain_name
from .state import Conquest, Islands, Tribe

PLAIN = (*METERS, "name", "style", "backstory", "spoils")
AWARDS = {"boosters": BOOSTERS, "held": BOOSTERS, "items": ITEMS, "used": ITEMS}
FIELDS = (*PLAIN, "affinity", "buildings", "islands", "ally", *AWARDS)


def edit(options: Options, state: Islands, seat: str, fields: Mapping[str, Any]) -> Islands:
    state = state.clone()
    for key, value in fields.items():
        tribe = state.tribes[seat]
        if key in PLAIN:
            if isinstance(value, bool) or (key, value) == ("spoils", "people"):
                raise RulesError(f"'{key}' cannot be {str(value).lower()}.")
            value = value if key in METERS else str(value)
            state.tribes[seat] = Tribe.model_validate({**tribe.model_dump(), key: value})
        elif key == "affinity":
            tribe.affinity = "magic" if _named(value, AFFINITIES, key) == "magic" else "tech"
            tribe.has_chosen = True
        elif key == "buildings":
            _buildings(options, tribe, value)
        elif key == "islands":
            _islands(state, seat, [_named(v, state.seats, "island") for v in _list(value)])
        elif key == "ally":
            _ally(state, seat, _named(value, state.seats, "seat"))
        elif key in AWARDS:
            setattr(tribe, key, [_named(v, AWARDS[key], "name") for v in _list(value)])
            tribe.boosters += [name for name in tribe.held if name not in tribe.boosters]
        else:
            raise RulesError(f"a tribe has no '{key}'; choose from {', '.join(FIELDS)}.")
    return state


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else str(value).split(",")


def _named(value: Any, names: Collection[str], what: str) -> str:
    wanted = plain_name(str(value))
    for name in names:
        more = names[name] if isinstance(names, Mapping) else None
        aliases = more if isinstance(more, list) else []
        if {wanted, wanted.removesuffix("s")} & {plain_name(n) for n in (name, *aliases)}:
            return name
    raise RulesError(f"there is no {what} '{value}'; choose from {', '.join(names)}.")


def _buildings(options: Options, tribe: Tribe, counts: Any) -> None:
    if not isinstance(counts, Mapping):
        raise RulesError("give 'buildings' as a table of names and counts, such as { farm = 2 }.")
    names = {name: building.aliases for name, building in options.buildings.items()}
    for given, count in counts.items():
        name = _named(given, names, "building")
        if type(count) is not int or count < 0 or (name in GIANTS.values() and count > 10_000):
            raise RulesError(f"'{count}' is not a possible number of '{name}'.")
        tribe.giants = [giant for giant in tribe.giants if giant.kind != name]
        tribe.buildings.pop(name, None)
        tribe.sponsored.pop(name, None)
        tribe.receive(name, count)


def _islands(state: Islands, seat: str, islands: list[str]) -> None:
    """Islands can only be given: whoever held one loses it."""
    for island in islands:
        if (owner := state.owner(island)) == seat:
            continue
        loser = state.tribes[owner]
        loser.islands.remove(island)
        state.tribes[seat].islands.append(island)
        state.tribes[seat].conquests.append(Conquest(island=island))
        for tribe in state.tribes.values():
            if tribe is loser or (tribe.expedition and tribe.expedition.island == island):
                tribe.expedition = None
        if not loser.islands:
            state.part(owner)
            fallen = {"islands": [], "name": loser.name, **dict.fromkeys(METERS, 0)}
            state.tribes[owner] = Tribe.model_validate(fallen)
    state.due = list(state.living())


def _ally(state: Islands, seat: str, other: str) -> None:
    if other == seat or not {seat, other} <= state.living().keys():
        raise RulesError("an ally must be another tribe that is still in play.")
    if state.tribes[seat].ally != other:
        state.part(seat)
        state.part(other)
        state.tribes[seat].ally, state.tribes[other].ally = other, seat
        state.tribes[seat].offer = state.tribes[other].offer = None

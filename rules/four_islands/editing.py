"""Setting a tribe's fields: a custom start, an adopted game, or a player's description."""

from collections.abc import Mapping
from typing import Any

from pbp.api import RulesError

from .data import BOOSTERS, GIANTS, ITEMS, METERS
from .grammar import AFFINITIES, RESOURCE_NAMES
from .names import all_named, as_names, award_names, building_names, find, is_none, named
from .options import Options
from .state import LONGEST, Conquest, Islands, Tribe

AWARDS = {"boosters": BOOSTERS, "held": BOOSTERS, "items": ITEMS, "used": ITEMS}
FIELDS = (*METERS, *LONGEST, "spoils", "affinity", "buildings", "islands", "ally", *AWARDS)
_MOST_GIANTS = 10_000


def edit(options: Options, state: Islands, seat: str, fields: Mapping[str, Any]) -> Islands:
    state = state.clone()
    for key, value in fields.items():
        tribe = state.tribes[seat]
        if key in METERS:
            setattr(tribe, key, _amount(key, value))
        elif key in LONGEST:
            setattr(tribe, key, _words(key, value))
        elif key == "spoils":
            setattr(tribe, key, named(value, RESOURCE_NAMES, "choice of spoils"))
        elif key == "affinity":
            tribe.affinity = "magic" if named(value, AFFINITIES, key) == "magic" else "tech"
            tribe.has_chosen = True
        elif key == "buildings":
            _buildings(options, tribe, value)
        elif key == "islands":
            _islands(state, seat, all_named(value, as_names(state.seats), "island"))
        elif key == "ally":
            _ally(state, seat, value)
        elif key in AWARDS:
            setattr(tribe, key, awards_named(key, value))
            tribe.boosters += [name for name in tribe.held if name not in tribe.boosters]
        else:
            raise RulesError(f"a tribe has no '{key}'; choose from {', '.join(FIELDS)}.")
    return state


def editable_fields(tribe: Tribe) -> dict[str, Any]:
    """A tribe's fields, as `edit` takes them."""
    fields = tribe.model_dump(include=set(FIELDS))
    kinds = [*tribe.buildings, *(giant.kind for giant in tribe.giants)]
    fields["buildings"] = {name: tribe.owns(name) for name in dict.fromkeys(kinds)}
    fields["ally"] = tribe.ally or ""
    return {key: fields[key] for key in FIELDS}


def awards_named(key: str, value: Any) -> list[str]:
    """The boosters or items that a value names, for one of the fields in `AWARDS`."""
    what = "booster" if AWARDS[key] is BOOSTERS else "item"
    return all_named(value, award_names(AWARDS[key]), what)


def _amount(key: str, value: Any) -> int:
    try:
        amount = int(value)
    except (TypeError, ValueError, OverflowError):
        amount = None
    if amount is None or isinstance(value, bool) or (isinstance(value, float) and amount != value):
        raise RulesError(f"'{key}' takes a whole number, and '{value}' is none.")
    if amount < 0:
        raise RulesError(f"'{key}' would be {amount:,}, and nothing falls below zero.")
    return amount


def _words(key: str, value: Any) -> str:
    if isinstance(value, bool):
        raise RulesError(f"'{key}' cannot be {str(value).lower()}.")
    if len(str(value)) > LONGEST[key]:
        raise RulesError(f"a tribe's {key} has {LONGEST[key]:,} characters at most.")
    return str(value)


def _buildings(options: Options, tribe: Tribe, counts: Any) -> None:
    """Sets the count of each building that is named. Those that stay keep their age or sponsor."""
    if not isinstance(counts, Mapping):
        raise RulesError("give 'buildings' as a table of names and counts, such as { farm = 2 }.")
    for given, count in counts.items():
        name = named(given, building_names(options), "building")
        is_giant = name in GIANTS.values()
        if type(count) is not int or count < 0 or (is_giant and count > _MOST_GIANTS):
            raise RulesError(f"'{count}' is not a possible number of '{name}'.")
        if count >= tribe.owns(name):
            tribe.receive(name, count - tribe.owns(name))
        else:
            tribe.lose(name, tribe.owns(name) - count)


def _islands(state: Islands, seat: str, islands: list[str]) -> None:
    """Gives islands to the seat. Whoever held one loses it."""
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
            state.drop_offers(owner)
            fallen = {"islands": [], "name": loser.name, **dict.fromkeys(METERS, 0)}
            state.tribes[owner] = Tribe.model_validate(fallen)
    state.due = list(state.living())


def _ally(state: Islands, seat: str, value: Any) -> None:
    """Allies the seat with another, or with "none". Any earlier alliance of either ends."""
    seats = as_names(state.seats)
    if is_none(value) and not find(value, seats):
        state.part(seat)
        return
    other = named(value, seats, "seat")
    if other == seat or not {seat, other} <= state.living().keys():
        raise RulesError("an ally must be another tribe that is still in play.")
    if state.tribes[seat].ally == other:
        return
    state.part(seat)
    state.part(other)
    for one, partner in ((seat, other), (other, seat)):
        tribe = state.tribes[one]
        tribe.ally, tribe.offer = partner, None
        if tribe.expedition and state.owner(tribe.expedition.island) == partner:
            tribe.expedition = None

"""A game master's change to one of a tribe's fields. It leaves all else as it was."""

import re

from pbp.api import Change, RulesError, listing

from .data import BOOSTERS, ITEMS, METERS
from .editing import AWARDS, FIELDS, awards_named, edit, editable_fields
from .names import all_named, as_names, building_names, find, is_none, named, parts
from .options import Options
from .state import LONGEST, Islands, Tribe

_COUNT_AND_NAME = re.compile(r"(?:(\d[\d,]{0,99}) ?(?:x )?)?(\D.*)")


def apply_change(options: Options, state: Islands, seat: str, change: Change) -> Islands:
    """A copy of the state after the change. Raises a RulesError if it cannot be made."""
    key, tribe = change.key, state.tribes[seat]
    if key.partition(".")[0] == "buildings":
        return edit(options, state, seat, {"buildings": _counts(options, tribe, change)})
    if key not in FIELDS:
        raise RulesError(f"a tribe has no '{key}'; choose from {', '.join(FIELDS)}.")
    if key == "islands":
        return _islands(options, state, seat, change)
    if key in AWARDS:
        state = state.clone()
        _awards(state.tribes[seat], change)
        return state
    if key not in METERS and change.sign != "=":
        raise RulesError(f"'{key}' is no number and no list; write \"{key} = ...\".")
    if key in LONGEST and is_none(change.value):
        return edit(options, state, seat, {key: ""})
    return edit(options, state, seat, change.as_fields(editable_fields(tribe)))


def _counts(options: Options, tribe: Tribe, change: Change) -> dict[str, int]:
    """The new count of each building that the change names."""
    if change.key == "buildings" and change.sign == "=" and is_none(change.value):
        return dict.fromkeys(editable_fields(tribe)["buildings"], 0)
    counts: dict[str, int] = {}
    for name, amount in _buildings_named(options, change):
        had = counts.get(name, 0 if change.sign == "=" else tribe.owns(name))
        counts[name] = had - amount if change.sign == "-" else had + amount
        if counts[name] < 0:
            raise RulesError(
                f"the count of '{name}' would be {counts[name]:,}, and nothing falls below zero."
            )
    return counts


def _buildings_named(options: Options, change: Change) -> list[tuple[str, int]]:
    """The buildings and amounts in "buildings.farm +2" or "buildings + 2 farms and a boat"."""
    names, inner = building_names(options), change.key.partition(".")[2]
    if inner:
        if not isinstance(change.value, int):
            raise RulesError(f"'{change.key}' takes a whole number, and '{change.value}' is none.")
        return [(named(inner, names, "building"), change.value)]
    whole = _COUNT_AND_NAME.fullmatch(str(change.value))
    texts = [whole[0]] if whole and find(whole[2], names) else parts(change.value)
    found = [match for text in texts if (match := _COUNT_AND_NAME.fullmatch(text))]
    if not found or len(found) < len(texts):
        raise RulesError(
            'name the buildings, as in "buildings + 2 farms". For the resource, write "building".'
        )
    return [(named(m[2], names, "building"), int((m[1] or "1").replace(",", ""))) for m in found]


def _islands(options: Options, state: Islands, seat: str, change: Change) -> Islands:
    """Gives islands. A tribe that was out comes back with a Shaman."""
    held = state.tribes[seat].islands
    islands = all_named(change.value, as_names(state.seats), "island")
    lost = [island for island in held if island not in islands] if change.sign == "=" else []
    if change.sign == "-" or lost:
        example = (lost or islands or state.seats)[0]
        raise RulesError(
            f'an island always has a holder; give it to another tribe with "islands + {example}".'
        )
    if change.sign == "+" and (own := [island for island in islands if island in held]):
        raise RulesError(f"the tribe holds {listing(own)} already.")
    after = edit(options, state, seat, {"islands": islands})
    for name, tribe in after.tribes.items():
        if not tribe.islands:  # As after a conquest, the roster still describes it.
            for key in (*LONGEST, "affinity", "has_chosen"):
                setattr(tribe, key, getattr(state.tribes[name], key))
    if islands and not held:
        after.tribes[seat].shamans = max(1, after.tribes[seat].shamans)
    return after


def _awards(tribe: Tribe, change: Change) -> None:
    """Changes one list of boosters or items, and keeps the others in step with it."""
    key, names = change.key, awards_named(change.key, change.value)
    listed: list[str] = getattr(tribe, key)
    if change.sign == "-":
        lost, gained = names, []
    elif change.sign == "+":
        lost, gained = [], names
    else:
        lost = [name for name in listed if name not in names]
        gained = [name for name in dict.fromkeys(names) if name not in listed]
    for name in lost:
        _take(tribe, key, name)
    for name in gained:
        _give(tribe, key, name)


def _take(tribe: Tribe, key: str, name: str) -> None:
    listed, awards = getattr(tribe, key), AWARDS[key]
    if name not in listed:
        has = listing((awards[one].title for one in listed), empty="nothing")
        raise RulesError(f"{awards[name].title} is not in '{key}', which has {has}.")
    listed.remove(name)
    if key == "boosters" and name in tribe.held:
        tribe.held.remove(name)


def _give(tribe: Tribe, key: str, name: str) -> None:
    listed, award = getattr(tribe, key), AWARDS[key][name]
    if key == "held" and not award.held:
        choices = ", ".join(one.title for one in BOOSTERS.values() if one.held)
        raise RulesError(f"{award.title} is no booster that can be held; choose from {choices}.")
    if key == "items" and ITEMS[name].automatic:
        raise RulesError(f"{award.title} strikes by itself, and cannot be held as an item.")
    if key != "held" and name in listed:  # A conqueror, too, may hold two of a booster.
        raise RulesError(f"{award.title} is in '{key}' already.")
    listed.append(name)
    if key == "held" and name not in tribe.boosters:
        tribe.boosters.append(name)
    if key == "items" and name in tribe.used:
        tribe.used.remove(name)
    if key == "used" and name in tribe.items:
        tribe.items.remove(name)

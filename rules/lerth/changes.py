"""A game master's change to one of a nation's fields. It leaves all else as it was."""

import re
from collections.abc import Callable

from pbp.api import Change, RulesError, counted, listing

from .data import BUILDINGS, some
from .editing import FIELDS, LISTS, Editor, edit, editable_fields
from .grammar import BUILDING_NAMES, UNIT_NAMES
from .options import Options
from .state import Unit, World
from .values import Lot, as_list, is_none, lots

_UNITS_BY_NAME = re.compile(r"u\d+(?: u\d+)*", re.IGNORECASE)


def apply_change(options: Options, world: World, seat: str, change: Change) -> World:
    """A copy of the world after the change. Raises a RulesError if it cannot be made."""
    key = change.key
    if key.startswith(("units.", "buildings.")):
        raise RulesError('write it as in "units + 2 knights O-6" or "buildings - 1 farm O-6".')
    if key not in FIELDS:
        raise RulesError(f"a nation has no '{key}'; choose from {', '.join(FIELDS)}.")
    editor = Editor(options, world, seat)
    if key in LISTS:
        if isinstance(change.value, int) or (change.sign != "=" and is_none(change.value)):
            raise RulesError(f"'{key}' is a list; name what it gains or loses.")
        _LISTS[key](editor, change)
        return editor.world
    if key == "leader" and change.sign == "=" and is_none(change.value):
        return edit(options, world, seat, {key: ""})
    return edit(options, world, seat, change.as_fields(editable_fields(options, world, seat)))


def _sectors(editor: Editor, change: Change) -> None:
    """Gives land, or makes it neutral."""
    world = editor.world
    held = world.sectors_of(editor.seat)
    wanted = _changed(held, editor.sectors(change.value), change)
    editor.add_sectors([sector for sector in wanted if sector not in held])
    for sector in held:
        if sector in wanted:
            continue
        if sector in world.cities:
            raise RulesError(
                f"{sector} has a city, and no city is neutral; "
                f'give it to another nation with "sectors + {sector}".'
            )
        world.transfer(sector, None)


def _cities(editor: Editor, change: Change) -> None:
    named = editor.sectors(change.value)
    wanted = _changed(editor.world.cities_of(editor.seat), named, change)
    if change.sign == "-" and set(named) & set(editor.world.capitals_of(editor.seat)):
        raise RulesError("a capital stays a city; it can only go to another nation with 'sectors'.")
    editor.set_cities(wanted)


def _research(editor: Editor, change: Change) -> None:
    known: list[str] = list(editor.nation.research)
    editor.set_research(_changed(known, editor.topics(change.value), change))


def _allies(editor: Editor, change: Change) -> None:
    editor.set_allies(_changed(editor.nation.allies, editor.nations(change.value), change))


def _changed(now: list[str], named: list[str], change: Change) -> list[str]:
    """A list after a change. It cannot gain what it has, nor lose what it lacks."""
    if change.sign == "=":
        return named
    for name in named:
        if change.sign == "+" and name in now:
            raise RulesError(f"{name} is in '{change.key}' already.")
        if change.sign == "-" and name not in now:
            has = some(now, most=8) or "nothing"
            raise RulesError(f"{name} is not in '{change.key}', which has {has}.")
    return [*now, *named] if change.sign == "+" else [one for one in now if one not in named]


def _buildings(editor: Editor, change: Change) -> None:
    named = lots(change.value, BUILDING_NAMES, "building")
    if change.sign == "-":
        for lot in named:
            _pull_down(editor, lot)
        return
    if change.sign == "+":
        editor.add_buildings(change.value)
    else:
        editor.set_buildings(change.value)
    limit = editor.options.buildings_per_sector
    for sector in (editor.sector(lot.sector) for lot in named):
        if limit and (used := editor.nation.plots_used(sector)) > limit:
            raise RulesError(
                f"a sector holds {counted(limit, 'building')} in this game, "
                f"and {sector} would have {used:,}."
            )


def _pull_down(editor: Editor, lot: Lot) -> None:
    """Removes finished buildings."""
    nation, kind = editor.nation, BUILDINGS[lot.kind]
    sites = [sector for sector, here in nation.buildings.items() if kind in here]
    sector = _place(editor, lot, sites)
    standing = nation.buildings.get(sector, {}).get(kind, 0)
    if standing < lot.amount:
        raise RulesError(f"the nation has {counted(standing, f'finished {kind}')} in {sector}.")
    nation.add_buildings(sector, kind, -lot.amount)


def _units(editor: Editor, change: Change) -> None:
    if change.sign == "+":
        editor.add_units(change.value)
    elif change.sign == "=":
        editor.set_units(change.value)
    else:
        _remove_units(editor, change.value)


def _remove_units(editor: Editor, value: int | str) -> None:
    """Removes units, by name or by kind. Their people do not come back."""
    left = list(editor.nation.units)
    for text in as_list(value):
        if _UNITS_BY_NAME.fullmatch(text):
            gone = _by_name(left, text.upper().split())
        else:
            gone = _by_kind(editor, left, lots([text], UNIT_NAMES, "unit")[0])
        numbers = {unit.number for unit in gone}
        left = [unit for unit in left if unit.number not in numbers]
    staying = {unit.number for unit in left}
    if adrift := [unit for unit in left if unit.aboard and unit.aboard not in staying]:
        names = some(unit.name for unit in adrift)
        raise RulesError(f"U{adrift[0].aboard} has troops aboard; remove {names} first.")
    editor.nation.units = left


def _by_name(units: list[Unit], names: list[str]) -> list[Unit]:
    known = {unit.name: unit for unit in units}
    if missing := [name for name in names if name not in known]:
        raise RulesError(f"the nation has no {listing(missing)}.")
    return [known[name] for name in names]


def _by_kind(editor: Editor, units: list[Unit], lot: Lot) -> list[Unit]:
    """The newest of a kind in a sector. Empty transports come before laden ones."""
    alike = [unit for unit in units if unit.kind == lot.kind]
    sector = _place(editor, lot, list(dict.fromkeys(unit.sector for unit in alike)))
    here = [unit for unit in alike if unit.sector == sector]
    if len(here) < lot.amount:
        raise RulesError(f"the nation has {counted(len(here), lot.kind)} in {sector}.")
    laden = {unit.aboard for unit in units}
    return sorted(here, key=lambda unit: (unit.number in laden, -unit.number))[: lot.amount]


def _place(editor: Editor, lot: Lot, places: list[str]) -> str:
    """The sector to take from. It may be left out if `places`, which have that kind, are one."""
    if lot.sector:
        return editor.sector(lot.sector)
    if not places:
        raise RulesError(f"the nation has no {lot.kind}.")
    if len(places) > 1:
        raise RulesError(f"the nation has {lot.kind}s in {some(places)}; name the sector.")
    return places[0]


_LISTS: dict[str, Callable[[Editor, Change], None]] = {
    "sectors": _sectors,
    "cities": _cities,
    "buildings": _buildings,
    "units": _units,
    "research": _research,
    "allies": _allies,
}

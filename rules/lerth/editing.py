"""Setting a nation's fields: a custom start, an adopted game, or a moderator's correction."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from pbp.api import RulesError

from .conquest import dissolve
from .data import BUILDINGS, MOST_UNITS, SHIPS, STOCKS, TOPICS, TREATMENTS_TO_CURE, UNITS
from .grammar import BUILDING_NAMES, NATION_NAMES, TOPIC_NAMES, UNIT_NAMES, Names
from .options import Options
from .state import Plague, World

_PEOPLE = ("civilians", "idle", "population")
_ITEM = re.compile(r"(?:(\d{1,3}) )?([a-z ]+?)(?: in)?(?: ([a-z]-?\d\d?|capital))?")


def edit(options: Options, world: World, seat: str, fields: Mapping[str, Any]) -> World:
    editor = _Editor(options, world.clone(), seat)
    # Land comes before what stands on it, and buildings and units before the people left over.
    setters: dict[str, Callable[[Any], None]] = {
        "sectors": editor.sectors,
        "cities": editor.cities,
        "buildings": editor.buildings,
        "units": editor.units,
        "research": editor.research,
        "allies": editor.allies,
        "plague": editor.plague,
        "leader": editor.leader,
    }
    known = [*STOCKS, *_PEOPLE, "military", *setters]
    if unknown := [key for key in fields if key not in known]:
        raise RulesError(f"a nation has no '{unknown[0]}'; choose from {', '.join(known)}.")
    if seat not in world.living():
        raise RulesError("the nation is out of the game.")
    for key, setter in setters.items():
        if key in fields:
            setter(fields[key])
    editor.numbers({key: _whole(key, v) for key, v in fields.items() if key not in setters})
    return editor.world


def named(value: Any, names: Names, what: str) -> str:
    wanted = " ".join(str(value).lower().split())
    for name, aliases in names.items():
        if {wanted, wanted.removesuffix("s")} & {spelling.lower() for spelling in (name, *aliases)}:
            return name
    raise RulesError(f"Lerth has no {what} '{value}'; choose from {', '.join(names)}.")


class _Editor:
    def __init__(self, options: Options, world: World, seat: str) -> None:
        self.options, self.world, self.seat = options, world, seat
        self.nation = world.nations[seat]

    def numbers(self, numbers: dict[str, int]) -> None:
        nation = self.nation
        for key in numbers.keys() & STOCKS:
            setattr(nation, key, numbers[key])
        military, jobs = self.options.sheet(nation)["military"], self.options.jobs(nation)
        if "civilians" in numbers:
            nation.civilians = numbers["civilians"]
        elif "population" in numbers:
            nation.civilians = max(0, numbers["population"] - military)
        elif "idle" in numbers:
            nation.civilians = jobs + numbers["idle"]
        sheet = self.options.sheet(nation)
        if wrong := [key for key in numbers if sheet[key] != numbers[key]]:
            raise RulesError(
                f"'{wrong[0]}' would be {sheet[wrong[0]]:,}, not {numbers[wrong[0]]:,}, since "
                f"{jobs:,} work in buildings and {military:,} serve in units; "
                "set 'buildings' and 'units' to match, or leave it out."
            )

    def sectors(self, value: Any) -> None:
        """Land can only be given: whoever held it loses it."""
        living = self.world.living()
        for sector in map(self._sector, _list(value)):
            if sector not in self.options.atlas.land:
                raise RulesError(f"{sector} is sea, which nobody owns.")
            self.world.transfer(sector, self.seat)
        for fallen in (seat for seat in living if not self.world.cities_of(seat)):
            dissolve(self.world, fallen)
        self.world.due = [seat for seat in self.world.due if self.world.cities_of(seat)]

    def cities(self, value: Any) -> None:
        """Replaces the nation's cities, apart from capitals."""
        world = self.world
        lost = set(world.cities_of(self.seat)) - set(world.capitals_of(self.seat))
        kept = [city for city in world.cities if city not in lost]
        world.cities = list(dict.fromkeys([*kept, *map(self._own, _list(value))]))
        if not world.cities_of(self.seat):
            raise RulesError("a nation needs at least one city.")

    def buildings(self, value: Any) -> None:
        self.nation.buildings, self.nation.unfinished = {}, []
        for count, kind, sector in self._items(value, BUILDING_NAMES, "building"):
            self.nation.add_buildings(self._own(sector), BUILDINGS[kind], count)

    def units(self, value: Any) -> None:
        self.nation.units = []
        for count, name, sector in self._items(value, UNIT_NAMES, "unit"):
            kind = UNITS[name]
            if (kind in SHIPS) != (sector in self.options.atlas.sea):
                raise RulesError(f"no {kind} can be in {sector}: ships go at sea, troops on land.")
            if len(self.nation.units) + count > MOST_UNITS:
                raise RulesError(f"a nation can have {MOST_UNITS} units.")
            for _ in range(count):
                self.nation.raise_unit(kind, self.options.units[kind].hp, sector)

    def research(self, value: Any) -> None:
        topics = (TOPICS[named(topic, TOPIC_NAMES, "research")] for topic in _list(value))
        self.nation.research = list(dict.fromkeys(topics))

    def allies(self, value: Any) -> None:
        allies = list(dict.fromkeys(named(name, NATION_NAMES, "nation") for name in _list(value)))
        if self.seat in allies or not set(allies) <= set(self.world.living()):
            raise RulesError("an ally must be another nation that is still in play.")
        for seat, other in self.world.nations.items():
            other.allies = [ally for ally in other.allies if ally != self.seat]
            if seat in allies:
                other.allies.append(self.seat)
                other.offers.pop(self.seat, None)
                self.nation.offers.pop(seat, None)
        self.nation.allies = allies

    def plague(self, value: Any) -> None:
        """True, false, or the number of treatments paid so far."""
        payments = 0 if isinstance(value, bool) else _whole("plague", value)
        if payments >= TREATMENTS_TO_CURE:
            raise RulesError("'plague' is true, false, or the treatments paid so far, 0 to 4.")
        if value is not False and self.nation.race == "undead":
            raise RulesError("the undead cannot catch the plague.")
        self.nation.plague = None if value is False else Plague(caught=0, payments=payments)

    def leader(self, value: Any) -> None:
        if len(name := " ".join(str(value).split())) > 80:
            raise RulesError("a leader's name has 80 characters at most.")
        self.nation.leader = name

    def _items(self, value: Any, names: Names, what: str) -> list[tuple[int, str, str]]:
        items = []
        for text in _list(value):
            if not (found := _ITEM.fullmatch(" ".join(str(text).lower().split()))):
                raise RulesError(
                    f"write each {what} as in '2 {next(iter(names))} O-6', not '{text}'."
                )
            count, kind, sector = found.groups()
            items.append((int(count or 1), named(kind, names, what), self._sector(sector)))
        return items

    def _sector(self, value: Any) -> str:
        text = "CAPITAL" if value is None else str(value).strip().upper().replace("-", "")
        sector = self.nation.capital if text == "CAPITAL" else f"{text[:1]}-{text[1:]}"
        if sector not in self.options.atlas.sectors:
            raise RulesError(f"the map has no sector '{value}'.")
        return sector

    def _own(self, value: Any) -> str:
        if self.world.owners.get(sector := self._sector(value)) != self.seat:
            raise RulesError(f"{sector} is not this nation's land; give it with 'sectors'.")
        return sector


def _list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [part for part in str(value).split(",") if part.strip().lower() not in ("", "none")]


def _whole(key: str, value: Any) -> int:
    digits = str(value).replace(",", "")
    if not (digits.isascii() and digits.isdecimal()):
        raise RulesError(f"'{key}' must be a whole number, 0 or more.")
    return int(digits)

"""Setting a nation's fields, each as a whole: a custom start, or an adopted game."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from pbp.api import RulesError

from .conquest import dissolve
from .data import BUILDINGS, MOST_UNITS, SHIPS, STOCKS, TOPICS, TREATMENTS_TO_CURE, UNITS
from .grammar import BUILDING_NAMES, TOPIC_NAMES, UNIT_NAMES
from .names import nation_names
from .options import Options
from .state import Plague, World
from .values import all_named, as_switch, as_words, lots, whole

NUMBERS = (*STOCKS, "civilians", "idle", "population", "military")
LISTS = ("sectors", "cities", "buildings", "units", "research", "allies")
FIELDS = (*NUMBERS, *LISTS, "plague", "leader")


def edit(options: Options, world: World, seat: str, fields: Mapping[str, Any]) -> World:
    if unknown := [key for key in fields if key not in FIELDS]:
        raise RulesError(f"a nation has no '{unknown[0]}'; choose from {', '.join(FIELDS)}.")
    editor = Editor(options, world, seat)
    # Land comes before what stands on it, and buildings and units before the people left over.
    setters: dict[str, Callable[[Any], None]] = {
        "sectors": editor.add_sectors,
        "cities": editor.set_cities,
        "buildings": editor.set_buildings,
        "units": editor.set_units,
        "research": editor.set_research,
        "allies": editor.set_allies,
        "plague": editor.set_plague,
        "leader": editor.set_leader,
    }
    for key, setter in setters.items():
        if key in fields:
            setter(fields[key])
    editor.set_numbers({key: whole(key, v) for key, v in fields.items() if key in NUMBERS})
    return editor.world


def editable_fields(options: Options, world: World, seat: str) -> dict[str, Any]:
    """A nation's fields, as `edit` takes them. One that is out of the game has none."""
    if seat not in world.living():
        return {}
    nation = world.nations[seat]
    stacks = Counter((unit.kind, unit.sector) for unit in nation.units)
    return options.sheet(nation) | {
        "sectors": world.sectors_of(seat),
        "cities": world.cities_of(seat),
        "buildings": [
            f"{count} {kind} {sector}"
            for sector, here in nation.buildings.items()
            for kind, count in here.items()
        ],
        "units": [f"{count} {kind} {sector}" for (kind, sector), count in stacks.items()],
        "research": list(nation.research),
        "allies": list(nation.allies),
        "plague": nation.plague.payments if nation.plague else False,
        "leader": nation.leader,
    }


class Editor:
    """Changes one nation in `world`, which is its own copy."""

    def __init__(self, options: Options, world: World, seat: str) -> None:
        if seat not in world.living():
            raise RulesError("the nation is out of the game.")
        self.options, self.world, self.seat = options, world.clone(), seat
        self.nation = self.world.nations[seat]

    def set_numbers(self, numbers: dict[str, int]) -> None:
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

    def add_sectors(self, value: Any) -> None:
        """Gives land to the nation. Whoever held it loses it, and is out with its last city."""
        living = self.world.living()
        for sector in self.sectors(value):
            if sector not in self.options.atlas.land:
                raise RulesError(f"{sector} is sea, which nobody owns.")
            self.world.transfer(sector, self.seat)
        for fallen in (seat for seat in living if not self.world.cities_of(seat)):
            dissolve(self.world, fallen)
        self.world.due = [seat for seat in self.world.due if self.world.cities_of(seat)]

    def set_cities(self, value: Any) -> None:
        """Replaces the nation's cities, apart from capitals."""
        world = self.world
        lost = set(world.cities_of(self.seat)) - set(world.capitals_of(self.seat))
        kept = [city for city in world.cities if city not in lost]
        world.cities = list(dict.fromkeys([*kept, *map(self.own_sector, as_words(value))]))
        if not world.cities_of(self.seat):
            raise RulesError("a nation needs at least one city.")

    def set_buildings(self, value: Any) -> None:
        self.nation.buildings, self.nation.unfinished = {}, []
        self.add_buildings(value)

    def add_buildings(self, value: Any) -> None:
        for count, kind, sector in lots(value, BUILDING_NAMES, "building"):
            self.nation.add_buildings(self.own_sector(sector), BUILDINGS[kind], count)

    def set_units(self, value: Any) -> None:
        self.nation.units = []
        self.add_units(value)

    def add_units(self, value: Any) -> None:
        for count, name, place in lots(value, UNIT_NAMES, "unit"):
            kind, sector = UNITS[name], self.sector(place)
            if (kind in SHIPS) != (sector in self.options.atlas.sea):
                raise RulesError(f"no {kind} can be in {sector}: ships go at sea, troops on land.")
            if len(self.nation.units) + count > MOST_UNITS:
                raise RulesError(f"a nation can have {MOST_UNITS} units.")
            for _ in range(count):
                self.nation.raise_unit(kind, self.options.units[kind].hp, sector)

    def set_research(self, value: Any) -> None:
        self.nation.research = [TOPICS[topic] for topic in self.topics(value)]

    def set_allies(self, value: Any) -> None:
        allies = self.nations(value)
        if self.seat in allies or not set(allies) <= set(self.world.living()):
            raise RulesError("an ally must be another nation that is still in play.")
        for seat, other in self.world.nations.items():
            other.allies = [ally for ally in other.allies if ally != self.seat]
            if seat in allies:
                other.allies.append(self.seat)
                other.offers.pop(self.seat, None)
                self.nation.offers.pop(seat, None)
        self.nation.allies = allies

    def set_plague(self, value: Any) -> None:
        """Takes yes, no, or the number of treatments paid so far. A standing treatment goes on."""
        switch = as_switch(value)
        if switch is False:
            self.nation.plague = None
            return
        if not switch and str(value) not in map(str, range(TREATMENTS_TO_CURE)):
            raise RulesError("'plague' is true, false, or the treatments paid so far, 0 to 4.")
        if self.nation.race == "undead":
            raise RulesError("the undead cannot catch the plague.")
        self.nation.plague = self.nation.plague or Plague(caught=0)
        if not switch:
            self.nation.plague.payments = int(value)

    def set_leader(self, value: Any) -> None:
        if len(name := " ".join(str(value).split())) > 80:
            raise RulesError("a leader's name has 80 characters at most.")
        self.nation.leader = name

    def topics(self, value: Any) -> list[str]:
        return all_named(value, TOPIC_NAMES, "research")

    def nations(self, value: Any) -> list[str]:
        return all_named(value, nation_names(tuple(self.world.seats)), "nation")

    def sectors(self, value: Any) -> list[str]:
        return list(dict.fromkeys(map(self.sector, as_words(value))))

    def sector(self, value: str | None) -> str:
        """The sector that a value names. With none, it is the nation's capital."""
        text = "CAPITAL" if value is None else value.upper().replace("-", "")
        sector = self.nation.capital if text == "CAPITAL" else f"{text[:1]}-{text[1:]}"
        if sector not in self.options.atlas.sectors:
            raise RulesError(f"the map has no sector '{value}'.")
        return sector

    def own_sector(self, value: str | None) -> str:
        if self.world.owners.get(sector := self.sector(value)) != self.seat:
            raise RulesError(f"{sector} is not this nation's land; give it with 'sectors'.")
        return sector

"""The house rules that a host or a moderator may set, and the figures that follow from them."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationInfo, field_validator

from pbp.api import Model

from .atlas import Atlas, read_atlas
from .data import (
    BUILDINGS,
    CITY_TAX,
    MAP,
    MOST_UNITS,
    PRODUCT,
    SHIPS,
    STOCKS,
    TABLES,
    BuildingKind,
    RaceName,
    Terrain,
    Topic,
    UnitKind,
)
from .state import Nation, World


class UnitType(Model):
    attack: NonNegativeInt
    defence: NonNegativeInt
    hp: PositiveInt
    gold: PositiveInt
    people: PositiveInt
    upkeep: Literal["food", "lumber", ""]


class BuildingType(Model):
    gold: PositiveInt
    workers: PositiveInt
    output: NonNegativeInt


class Modifiers(Model):
    attack: dict[UnitKind, int] = Field(default_factory=dict)
    defence: dict[UnitKind, int] = Field(default_factory=dict)


class Research(Modifiers):
    gold: NonNegativeInt
    output: dict[BuildingKind, NonNegativeInt] = Field(default_factory=dict)


class Race(Modifiers):
    terrain: dict[Terrain, int] = Field(default_factory=dict)
    growth: NonNegativeInt = 10
    research_price: NonNegativeInt = 100
    mine_factor: NonNegativeInt = 1


class Start(Model):
    race: RaceName
    civilians: NonNegativeInt


def _from_tables(name: str, description: str) -> Any:
    return Field(
        default_factory=lambda: TABLES[name],
        validate_default=True,
        description=description,
    )


class Options(Model):
    start_gold: NonNegativeInt = Field(50, description="Each nation's gold in round 1.")
    buildings_per_sector: NonNegativeInt = Field(
        0, description="Buildings that a sector holds; 0 is no limit."
    )
    city_cost: NonNegativeInt = Field(50, description="Gold to found a city.")
    wizards_per_capital: NonNegativeInt = Field(
        0, description="Wizards allowed for each capital held; 0 is no limit."
    )
    troops_per_sector: NonNegativeInt = Field(
        0, description="Land units allowed for each sector held; 0 is no limit."
    )
    annexation: bool = Field(
        False, description="Whoever takes a nation's own capital takes all its land."
    )
    battle_passes: int = Field(5, ge=1, le=100, description="Passes of a battle in one round.")
    heal_anywhere: bool = Field(
        True, description="Units heal even in a contested sector, or after going unsupplied."
    )
    revive_percent: int = Field(
        15, ge=0, le=100, description="The chance that an undead unit killed in battle rises."
    )
    victory_capitals: int = Field(7, ge=2, le=12, description="Capitals that win at once.")
    round_limit: NonNegativeInt = Field(30, description="The last round; 0 is no limit.")
    units: dict[UnitKind, UnitType] = _from_tables("units", "Each unit's stats and price.")
    buildings: dict[BuildingKind, BuildingType] = _from_tables(
        "buildings", "Each building's price, workers and output."
    )
    research: dict[Topic, Research] = _from_tables("research", "Each research's price and effect.")
    races: dict[RaceName, Race] = _from_tables("races", "Each race's modifiers.")
    nations: dict[str, Start] = _from_tables("nations", "Each nation's race and civilians.")
    map: str = Field(default_factory=lambda: MAP, description="The map's text.")

    @field_validator("units", "buildings", "research", "races", "nations")
    @classmethod
    def _same_names(cls, given: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        names = TABLES[info.field_name or ""]
        if given.keys() != names.keys():
            raise ValueError(f"these can be changed, but not added to: {', '.join(names)}")
        return {name: given[name] for name in names}

    @field_validator("map")
    @classmethod
    def _sound_map(cls, text: str) -> str:
        read_atlas(text)
        return text

    @cached_property
    def atlas(self) -> Atlas:
        return read_atlas(self.map)

    def stats(self, nation: Nation, kind: UnitKind, sector: str) -> tuple[int, int]:
        """The Attack and Defence of such a unit in that sector."""
        base, race = self.units[kind], self.races[nation.race]
        terrain = self.atlas.sectors[sector].terrain
        ground = max((race.terrain.get(one, 0) for one in terrain), default=0)
        attack, defence = base.attack + ground, base.defence + ground
        for source in (race, *(self.research[topic] for topic in nation.research)):
            attack += source.attack.get(kind, 0)
            defence += source.defence.get(kind, 0)
        return min(max(attack, 0), 10), min(max(defence, 0), 10)

    def unit_price(self, kind: UnitKind) -> Mapping[str, int]:
        unit = self.units[kind]
        return {"gold": unit.gold, "idle": unit.people} | ({"lumber": 1} if kind in SHIPS else {})

    def building_price(self, kind: BuildingKind) -> Mapping[str, int]:
        return {"gold": self.buildings[kind].gold, "idle": self.buildings[kind].workers}

    def room(self, world: World, seat: str) -> int | None:
        """How many more buildings the nation has sites for; None if there is no limit."""
        nation, sites, limit = world.nations[seat], world.sites_of(seat), self.buildings_per_sector
        if sites and not limit:
            return None
        return sum(max(0, limit - nation.plots_used(site)) for site in sites)

    def troops_allowed(self, world: World, seat: str) -> int:
        """How many more land units the nation may raise."""
        units = world.nations[seat].units
        if not self.troops_per_sector:
            return max(0, MOST_UNITS - len(units))
        limit = self.troops_per_sector * len(world.sectors_of(seat))
        return max(0, limit - sum(not unit.is_ship for unit in units))

    def research_price(self, nation: Nation, topic: Topic) -> int:
        return self.research[topic].gold * self.races[nation.race].research_price // 100

    def output(self, nation: Nation, kind: BuildingKind) -> int:
        """What one staffed building yields."""
        extra = sum(self.research[topic].output.get(kind, 0) for topic in nation.research)
        factor = self.races[nation.race].mine_factor if kind == "mine" else 1
        return (self.buildings[kind].output + extra) * factor

    def jobs(self, nation: Nation) -> int:
        types = self.buildings
        jobs = sum(types[c.kind].workers * c.count for c in nation.unfinished)
        for here in nation.buildings.values():
            for kind, count in here.items():
                jobs += types[kind].workers * count
        return jobs

    def idle(self, nation: Nation) -> int:
        return max(0, nation.civilians - self.jobs(nation))

    def staffed(self, nation: Nation) -> dict[BuildingKind, int]:
        """How many of each building have their workers."""
        left, staffed = nation.civilians, {}
        for kind in BUILDINGS.values():
            staffed[kind] = min(nation.owns(kind), left // self.buildings[kind].workers)
            left -= staffed[kind] * self.buildings[kind].workers
        return staffed

    def upkeep(self, nation: Nation) -> Counter[str]:
        return Counter(key for unit in nation.units if (key := self.units[unit.kind].upkeep))

    def forecast(self, world: World, seat: str) -> dict[str, int]:
        """What a round adds to each stock as things stand: production less upkeep."""
        nation = world.nations[seat]
        upkeep = self.upkeep(nation)
        net = {key: -upkeep[key] for key in STOCKS}
        net["gold"] += CITY_TAX * len(world.cities_of(seat))
        for kind, count in self.staffed(nation).items():
            net[PRODUCT[kind]] += count * self.output(nation, kind)
        return net

    def sheet(self, nation: Nation) -> dict[str, int]:
        military = sum([self.units[unit.kind].people for unit in nation.units])
        return {
            "gold": nation.gold,
            "food": nation.food,
            "lumber": nation.lumber,
            "civilians": nation.civilians,
            "idle": self.idle(nation),
            "military": military,
            "population": nation.civilians + military,
        }

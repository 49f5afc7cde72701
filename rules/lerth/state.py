"""The twelve nations between two rounds."""

from collections import Counter
from collections.abc import Iterable

from pydantic import Field, NonNegativeInt

from pbp.api import Model, State

from .data import SHIPS, BuildingKind, RaceName, Topic, UnitKind


class Unit(Model):
    number: int
    """Counted per nation and never used again, so the lowest is the oldest."""
    kind: UnitKind
    hp: int
    sector: str
    route: list[str] = Field(default_factory=list)
    """The steps still to take, one a round."""
    aboard: int | None = None
    """The number of the transport that carries it."""
    landing: str | None = None
    """The beach where it goes ashore once its transport is beside it."""
    unsupplied: bool = False

    @property
    def name(self) -> str:
        return f"U{self.number}"

    @property
    def is_ship(self) -> bool:
        return self.kind in SHIPS

    @property
    def group(self) -> str:
        return "fleet" if self.is_ship else "army"


class Construction(Model):
    kind: BuildingKind
    sector: str
    count: int
    ready: int
    """The round at whose end it is complete."""


class Plague(Model):
    caught: int
    payments: int = 0
    treating: bool = False
    """The standing order."""


class Nation(Model):
    race: RaceName
    capital: str
    """Its own of the twelve, whoever holds it now."""
    leader: str = Field("", max_length=80)
    gold: NonNegativeInt
    food: NonNegativeInt = 0
    lumber: NonNegativeInt = 0
    civilians: NonNegativeInt

    buildings: dict[str, dict[BuildingKind, int]] = Field(default_factory=dict)
    """The complete ones, by sector."""
    unfinished: list[Construction] = Field(default_factory=list)
    buildings_ordered: int = 0
    research: list[Topic] = Field(default_factory=list)

    units: list[Unit] = Field(default_factory=list)
    units_raised: int = 0
    healing: bool = False
    """The standing order."""

    plague: Plague | None = None
    immune_through: int = 0
    allies: list[str] = Field(default_factory=list)
    offers: dict[str, int] = Field(default_factory=dict)
    """The round in which it offered each nation an alliance."""

    def stock(self, key: str) -> int:
        amount: int = getattr(self, key)
        return amount

    def add(self, key: str, amount: int) -> None:
        setattr(self, key, self.stock(key) + amount)

    def owns(self, kind: BuildingKind) -> int:
        return sum(here.get(kind, 0) for here in self.buildings.values())

    def planned(self, kind: BuildingKind) -> int:
        """Complete or not."""
        return self.owns(kind) + sum(c.count for c in self.unfinished if c.kind == kind)

    def plots_used(self, sector: str) -> int:
        under_way = sum(c.count for c in self.unfinished if c.sector == sector)
        return under_way + sum(self.buildings.get(sector, {}).values())

    def add_buildings(self, sector: str, kind: BuildingKind, count: int) -> None:
        here = Counter(self.buildings.pop(sector, {}))
        here[kind] += count
        if +here:
            self.buildings[sector] = dict(+here)

    def raise_unit(self, kind: UnitKind, hp: int, sector: str) -> Unit:
        self.units_raised += 1
        self.units.append(Unit(number=self.units_raised, kind=kind, hp=hp, sector=sector))
        return self.units[-1]

    def cargo(self, ship: Unit) -> list[Unit]:
        return [unit for unit in self.units if unit.aboard == ship.number]

    def remove(self, units: Iterable[Unit]) -> list[Unit]:
        """Takes units off the map. Returns the cargo that goes down with them."""
        gone = {unit.number for unit in units}
        drowned = [u for u in self.units if u.aboard in gone and u.number not in gone]
        self.units = [u for u in self.units if u.number not in gone and u.aboard not in gone]
        return drowned


class World(State):
    """Nothing in it is secret: the rulebook posts every sheet, and every force is on its map.

    `seats` keep the roster's sequence, which is how a renamed nation is still known.
    """

    nations: dict[str, Nation]
    owners: dict[str, str]
    """By sector. Land that is not here is neutral."""
    cities: list[str]
    abandoned: dict[str, dict[BuildingKind, int]] = Field(default_factory=dict)
    """The buildings on neutral land."""

    def living(self) -> list[str]:
        holders = {self.owners[city] for city in self.cities}
        return [seat for seat in self.seats if seat in holders]

    def sectors_of(self, seat: str) -> list[str]:
        return [sector for sector, owner in self.owners.items() if owner == seat]

    def cities_of(self, seat: str) -> list[str]:
        return [city for city in self.cities if self.owners[city] == seat]

    def capitals_of(self, seat: str) -> list[str]:
        return [n.capital for n in self.nations.values() if self.owners[n.capital] == seat]

    def score(self, seat: str) -> tuple[int, int, int]:
        """Capitals, sectors and civilians, which decide the game in that sequence."""
        return len(self.capitals_of(seat)), len(self.sectors_of(seat)), self.nations[seat].civilians

    def ranking(self) -> list[str]:
        return sorted(self.living(), key=self.score, reverse=True)

    def hostile(self, seat: str, other: str) -> bool:
        return seat != other and other not in self.nations[seat].allies

    def at_odds(self, seats: Iterable[str]) -> bool:
        present = set(seats)
        return any(self.hostile(one, other) for one in present for other in present)

    def is_friendly(self, seat: str, sector: str) -> bool:
        """Is it the nation's own land, or an ally's?"""
        return sector in self.owners and not self.hostile(seat, self.owners[sector])

    def forces(self) -> dict[str, dict[str, list[Unit]]]:
        """Every unit but cargo: by sector, then in roster sequence, then by number."""
        found: dict[str, dict[str, list[Unit]]] = {}
        for seat in self.seats:
            for unit in self.nations[seat].units:
                if unit.aboard is None:
                    found.setdefault(unit.sector, {}).setdefault(seat, []).append(unit)
        return found

    def contested(self, seat: str) -> set[str]:
        """The sectors in which an enemy of the nation stands."""
        enemies = (n for other, n in self.nations.items() if self.hostile(seat, other))
        return {unit.sector for nation in enemies for unit in nation.units}

    def sites_of(self, seat: str) -> list[str]:
        """The nation's sectors with no enemy in them, where it may build."""
        contested = self.contested(seat)
        return [sector for sector in self.sectors_of(seat) if sector not in contested]

    def transfer(self, sector: str, seat: str | None) -> None:
        """Hands a sector over with all that stands on it. None makes it neutral."""
        unfinished = []
        if old := self.nations.get(self.owners.pop(sector, "")):
            buildings = old.buildings.pop(sector, {})
            unfinished = [c for c in old.unfinished if c.sector == sector]
            old.unfinished = [c for c in old.unfinished if c.sector != sector]
        else:
            buildings = self.abandoned.pop(sector, {})
        if seat:
            self.owners[sector] = seat
            self.nations[seat].unfinished += unfinished
        if buildings:
            (self.nations[seat].buildings if seat else self.abandoned)[sector] = buildings

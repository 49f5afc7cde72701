"""The enemies who are coming at a nation, as far as the map and the standing routes show."""

from collections.abc import Collection
from dataclasses import dataclass, field

from .atlas import Atlas
from .state import Unit, World


@dataclass
class Threat:
    """One nation's units that can enter a sector together."""

    enemy: str
    sector: str
    rounds: int
    """0 if they can be there in the open round."""
    units: list[Unit] = field(default_factory=list)


def on_their_way(atlas: Atlas, world: World, seat: str, places: Collection[str]) -> list[Threat]:
    """The enemies whose standing routes or landings lead into those places, the soonest first."""
    found: dict[tuple[int, str, str], Threat] = {}
    for enemy, nation in world.nations.items():
        if not world.hostile(seat, enemy):
            continue
        ships = {unit.number: unit for unit in nation.units if unit.is_ship}
        for unit in nation.units:
            if unit.landing and unit.aboard:
                arrival = _landfall(atlas, ships[unit.aboard], unit.landing, places)
            else:
                arrival = _first_of(unit.route, places)
            if arrival:
                rounds, sector = arrival
                threat = found.setdefault((rounds, sector, enemy), Threat(enemy, sector, rounds))
                threat.units.append(unit)
    return [found[key] for key in sorted(found)]


def within_reach(atlas: Atlas, world: World, seat: str, sector: str, steps: int) -> Threat | None:
    """The troops, aboard or not, of the strongest enemy within so many steps of a sector."""
    away = {other: atlas.apart(other, sector) for other in _around(atlas, sector, steps)}
    threats = []
    for enemy, nation in world.nations.items():
        if world.hostile(seat, enemy):
            troops = [unit for unit in nation.units if unit.sector in away and not unit.is_ship]
            if troops:
                rounds = max(away[unit.sector] for unit in troops) - 1
                threats.append(Threat(enemy, sector, rounds, troops))
    return max(threats, key=lambda threat: sum(unit.hp for unit in threat.units), default=None)


def at_the_gates(atlas: Atlas, world: World, seat: str) -> list[str]:
    """The nation's cities that have enemy troops beside them."""
    enemies = (nation for other, nation in world.nations.items() if world.hostile(seat, other))
    held = {unit.sector for nation in enemies for unit in nation.units if not unit.is_ship}
    return [city for city in world.cities_of(seat) if held.intersection(atlas.neighbours[city])]


def _around(atlas: Atlas, sector: str, steps: int) -> set[str]:
    reach = {sector}
    for _ in range(steps):
        reach.update([near for one in reach for near in atlas.neighbours[one]])
    return reach - {sector}


def _first_of(route: list[str], places: Collection[str]) -> tuple[int, str] | None:
    """The first of the places on a route, after the number of steps before it."""
    if hits := set(route).intersection(places):
        steps = min(map(route.index, hits))
        return steps, route[steps]
    return None


def _landfall(
    atlas: Atlas, ship: Unit, beach: str, places: Collection[str]
) -> tuple[int, str] | None:
    offshore = _first_of([ship.sector, *ship.route], atlas.shore(beach))
    return (offshore[0], beach) if offshore and beach in places else None

"""Which parts of the map a nation's own pictures show."""

from dataclasses import dataclass
from string import ascii_uppercase

from .atlas import Atlas, Sector
from .state import Nation, World

WIDEST = 10
"""In columns. More would not be legible on a phone, which has room for any number of rows."""
_NARROWEST = 7
_SURROUNDINGS = 2


@dataclass(frozen=True)
class Window:
    columns: range
    rows: range

    def shows(self, sector: Sector) -> bool:
        return sector.column in self.columns and sector.row in self.rows

    def __str__(self) -> str:
        first, last = (ascii_uppercase[self.columns[n]] for n in (0, -1))
        return f"from {first}-{self.rows[0] + 1} to {last}-{self.rows[-1] + 1}"


def windows(atlas: Atlas, world: World, seat: str) -> list[Window]:
    """Covers a nation's land, forces and routes, and what lies around them, from west to east."""
    nation = world.nations[seat]
    names = {*world.sectors_of(seat), *(unit.sector for unit in nation.units)}
    names.update(sector for way in ways(atlas, nation) for sector in way)
    left, found = [atlas.sectors[name] for name in names], []
    while left:
        # Each window keeps a column of neighbours on both sides, unless the map ends there.
        west = max(0, min(sector.column for sector in left) - 1)
        east = atlas.columns if west + WIDEST >= atlas.columns else west + WIDEST - 1
        band = [sector for sector in left if sector.column < east]
        left = [sector for sector in left if sector.column >= east]
        columns = _around([sector.column for sector in band], atlas.columns, WIDEST)
        rows = _around([sector.row for sector in band], atlas.rows, atlas.rows)
        found.append(Window(columns, rows))
    return found


def ways(atlas: Atlas, nation: Nation) -> list[tuple[str, ...]]:
    """Each different route from where it starts, and each landing from the water beside it."""
    found = [(unit.sector, *unit.route) for unit in nation.units if unit.route]
    ships = {unit.number: unit for unit in nation.units if unit.is_ship}
    for unit in nation.units:
        if unit.landing and unit.aboard:
            ship, shore = ships[unit.aboard], atlas.shore(unit.landing)
            if water := next((s for s in (ship.sector, *ship.route) if s in shore), None):
                found.append((water, unit.landing))
    return list(dict.fromkeys(found))


def _around(places: list[int], size: int, most: int) -> range:
    """The columns or rows that hold the places, widened by turns while there is room."""
    first, last = min(places), max(places)
    for margin in range(1, _NARROWEST):
        if margin > _SURROUNDINGS and last - first + 1 >= _NARROWEST:
            break
        if first > 0 and last - first + 1 < most:
            first -= 1
        if last < size - 1 and last - first + 1 < most:
            last += 1
    return range(first, last + 1)

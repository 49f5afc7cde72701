"""The map: reading its text, and finding ways across it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from string import ascii_uppercase

from pbp.api import listing

from .data import NATIONS, Terrain

LARGEST = 20
"""Columns stop short of U, the letter of units; and more would not be legible on a phone."""
_TERRAINS: dict[str, Terrain] = {"p": "plain", "f": "forest", "m": "mountain"}
_HOMES: dict[str, str | None] = {name[:2].lower(): name for name in NATIONS} | {"--": None}
_LAND = re.compile(r"(..):([a-z]+)(\*?)")


@dataclass(frozen=True)
class Sector:
    name: str
    column: int
    row: int
    terrain: tuple[Terrain, ...] = ()
    """Empty at sea."""
    home: str | None = None
    """Whose it is at the start."""
    capital: bool = False


class Atlas:
    def __init__(self, sectors: Iterable[Sector]) -> None:
        self.sectors = {s.name: s for s in sorted(sectors, key=lambda s: (s.column, s.row))}
        self.position = {name: n for n, name in enumerate(self.sectors)}
        self.land = {name: s for name, s in self.sectors.items() if s.terrain}
        self.sea = {name: s for name, s in self.sectors.items() if not s.terrain}
        self.capitals = {s.home: name for name, s in self.land.items() if s.capital and s.home}
        self.columns = 1 + max(s.column for s in self.sectors.values())
        self.rows = 1 + max(s.row for s in self.sectors.values())
        self._distances: dict[str, dict[str, int]] = {}

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        grid = {(s.column, s.row): name for name, s in self.sectors.items()}
        steps = ((0, -1), (-1, 0), (1, 0), (0, 1))
        return {
            name: [grid[x + dx, y + dy] for dx, dy in steps if (x + dx, y + dy) in grid]
            for (x, y), name in grid.items()
        }

    def in_sequence(self, sectors: Iterable[str]) -> list[str]:
        return sorted(sectors, key=self.position.__getitem__)

    def shore(self, sector: str) -> list[str]:
        """The sea beside a land sector, or the land beside a sea sector."""
        return [n for n in self.neighbours[sector] if (n in self.land) != (sector in self.land)]

    @cached_property
    def harbours(self) -> dict[str, str]:
        """For each coastal sector, water beside it that is no lake: it leads to other lands."""
        masses: dict[str, str] = {}
        for name in self.sectors:
            if name not in masses:
                masses |= dict.fromkeys(self.distances(name), name)
        coasts: dict[str, set[str]] = {}
        for water in self.sea:
            coasts.setdefault(masses[water], set()).update(masses[n] for n in self.shore(water))
        return {
            name: water
            for name in self.land
            for water in reversed(self.shore(name))
            if len(coasts[masses[water]]) > 1
        }

    def apart(self, one: str, other: str) -> int:
        """Steps between two sectors, over land and sea alike."""
        a, b = self.sectors[one], self.sectors[other]
        return abs(a.column - b.column) + abs(a.row - b.row)

    def distances(self, start: str) -> dict[str, int]:
        """Steps to all that can be reached: by land from land, and by sea from sea."""
        if start not in self._distances:
            element = self.land if start in self.land else self.sea
            self._distances[start] = self.spread(start, element.__contains__)
        return self._distances[start]

    def spread(self, start: str, passable: Callable[[str], bool]) -> dict[str, int]:
        steps, queue = {start: 0}, [start]
        for sector in queue:
            for near in self.neighbours[sector]:
                if near not in steps and passable(near):
                    steps[near] = steps[sector] + 1
                    queue.append(near)
        return steps

    def closer(self, sector: str, steps: dict[str, int]) -> list[str]:
        """The neighbours that are one step nearer to where `steps` counts from."""
        return [n for n in self.neighbours[sector] if steps.get(n) == steps[sector] - 1]


@lru_cache(maxsize=32)
def read_atlas(text: str) -> Atlas:
    """Raises ValueError with the line and the cause if the map is faulty."""
    lines = [
        (number, cells)
        for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1)
        if (cells := line.partition("#")[0].split())
    ]
    if len(lines) < 2:
        raise ValueError("line 1: a map needs a line of column letters, and rows below it")
    (number, letters), *rows = lines
    sectors: list[Sector] = []
    capitals: dict[str | None, str] = {}
    try:
        if [letter.upper() for letter in letters] != list(
            ascii_uppercase[:LARGEST][: len(letters)]
        ):
            raise ValueError("name the columns A B C and so on, up to T at most")
        for row, line in enumerate(rows):
            number, cells = line
            for sector in _row(row, cells, len(letters)):
                sectors.append(sector)
                if sector.capital and capitals.setdefault(sector.home, sector.name) != sector.name:
                    first = capitals[sector.home]
                    raise ValueError(f"{sector.home} has two capitals, {first} and {sector.name}")
        if missing := [name for name in NATIONS if name not in capitals]:
            raise ValueError(f"the map ends with no capital for {listing(missing)}; mark it with *")
    except ValueError as fault:
        raise ValueError(f"line {number}: {fault}") from None
    return Atlas(sectors)


def _row(row: int, cells: list[str], width: int) -> list[Sector]:
    if row >= LARGEST:
        raise ValueError(f"a map has {LARGEST} rows at most")
    if cells[0] != str(row + 1):
        raise ValueError(f"this row must start with its number, {row + 1}")
    if len(cells) - 1 != width:
        raise ValueError(f"row {row + 1} has {len(cells) - 1} sectors for {width} columns")
    return [_sector(column, row, cell) for column, cell in enumerate(cells[1:])]


def _sector(column: int, row: int, cell: str) -> Sector:
    name = f"{ascii_uppercase[column]}-{row + 1}"
    if cell == "~":
        return Sector(name, column, row)
    if not (found := _LAND.fullmatch(cell.lower())):
        raise ValueError(f"{name} is '{cell[:20]}'; write ~ for sea, or land as in Ha:p")
    code, letters, star = found.groups()
    if code not in _HOMES:
        codes = ", ".join(known.title() for known in _HOMES)
        raise ValueError(f"{name} belongs to '{cell[:2]}', which is none of {codes}")
    if len(letters) > 2 or len(_TERRAINS.keys() & set(letters)) < len(letters):
        raise ValueError(f"{name} has the terrain '{letters[:20]}'; give one or two of p, f and m")
    if star and not _HOMES[code]:
        raise ValueError(f"{name} is a capital, so it needs a nation")
    terrain = tuple(_TERRAINS[letter] for letter in letters)
    return Sector(name, column, row, terrain, _HOMES[code], bool(star))

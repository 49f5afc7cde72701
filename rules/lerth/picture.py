"""The map as a PNG, in the rulebook's legend."""

from functools import cache
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from .atlas import Atlas
from .data import COLOURS
from .names import initials, map_names, roster_names
from .state import Unit, World
from .windows import Window, ways

CELL = 64
MARGIN = 36
_DARK = {"Hillva", "Mounta", "Rat Empire", "Loral", "Hal"}
"""Colours that take white lettering."""
_SEA, _SEA_INK, _NEUTRAL, _GRID = "#dcecf7", "#5f819b", "#f4eedd", "#8fa3b0"
_MOUNTAIN, _FOREST = "#4a4a4a", "#d2d2d2"
_LEGEND_LINE = 40
_SIGNS = ("capital", "city", "mountain", "forest", "plain as well")
_ANY_FORCE = "force: nation, units + troops aboard.  Unmarked land is plain."
_OWN_FORCE, _OTHER_FORCE, _OWN_ROUTE = "your units", "others' units", "your route"
_FORCE_MIDDLE = 43
"""From a sector's corner. Routes run through here, clear of its name and its terrain."""


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def draw_map(
    atlas: Atlas, world: World, window: Window | None = None, seat: str | None = None
) -> bytes:
    """Draws the whole map or a window of it. The forces and routes of `seat` stand out."""
    chart = _Chart(atlas, world, window or Window(range(atlas.columns), range(atlas.rows)), seat)
    chart.sectors()
    chart.borders()
    chart.names()
    chart.routes()
    chart.forces()
    chart.frame()
    chart.legend()
    png = BytesIO()
    chart.image.quantize(palette=_palette(), dither=Image.Dither.NONE).save(png, "PNG")
    return png.getvalue()


@cache
def _palette() -> Image.Image:
    """Each colour, with two shades towards its lettering. So few keep the file small."""
    grounds = [*COLOURS.values(), _SEA, _NEUTRAL, "black", "white"]
    exact = [*grounds, _SEA_INK, _GRID, _MOUNTAIN, _FOREST]
    swatches = [Image.new("RGB", (1, 1), colour) for colour in exact]
    for ground in grounds:
        light = ground == "black" or ground in (COLOURS[name] for name in _DARK)
        ink = Image.new("RGB", (1, 1), "white" if light else "black")
        under = Image.new("RGB", (1, 1), ground)
        swatches += [Image.blend(under, ink, share) for share in (0.33, 0.66)]
    palette = Image.new("P", (1, 1))
    palette.putpalette(b"".join(swatch.tobytes() for swatch in swatches))
    return palette


class _Chart:
    def __init__(self, atlas: Atlas, world: World, window: Window, seat: str | None) -> None:
        self.atlas, self.world, self.window, self.seat = atlas, world, window, seat
        seats = tuple(world.seats)
        self.labels, self.initials = map_names(seats), initials(seats)
        self.colours = {seat: COLOURS[nation] for seat, nation in roster_names(seats).items()}
        self.dark = {seat for seat, nation in roster_names(seats).items() if nation in _DARK}
        self.shown = {name: s for name, s in atlas.sectors.items() if window.shows(s)}
        self.present = {s: here for s, here in world.forces().items() if s in self.shown}
        self.ways = ways(atlas, world.nations[seat]) if seat else []
        self.width = len(window.columns) * CELL + 2 * MARGIN
        self.height = len(window.rows) * CELL + 2 * MARGIN
        width = max(self.width, 500 if seat else 1000)
        keys = (_OWN_FORCE, _OTHER_FORCE, _OWN_ROUTE, *_SIGNS) if seat else (*_SIGNS, _ANY_FORCE)
        self.legend_size = 22 if seat else 28
        self.keys = _flow(keys, width, self.legend_size)
        lines = 1 + max(line for _, line in self.keys.values())
        self.image = Image.new("RGB", (width, self.height + lines * _LEGEND_LINE + 8), "white")
        self.pen = ImageDraw.Draw(self.image)

    def corner(self, sector: str) -> tuple[int, int]:
        place = self.atlas.sectors[sector]
        column, row = place.column - self.window.columns[0], place.row - self.window.rows[0]
        return MARGIN + column * CELL, MARGIN + row * CELL

    def sectors(self) -> None:
        capitals = self.atlas.capitals.values()
        for name, sector in self.shown.items():
            (x, y), owner = self.corner(name), self.world.owners.get(name)
            fill = self.colours[owner] if owner else _NEUTRAL if sector.terrain else _SEA
            self.pen.rectangle((x, y, x + CELL, y + CELL), fill, _GRID)
            ink = "white" if owner in self.dark else "black" if sector.terrain else _SEA_INK
            self.pen.text((x + 4, y + 1), name.replace("-", ""), ink, _font(19))
            # Beside a force there is room for the terrain only in a column.
            for n, terrain in enumerate(sector.terrain if sector.terrain != ("plain",) else ()):
                self.terrain(terrain, x + 4, y + CELL - 22 - 18 * n)
            if name in self.world.cities:
                self.city(x + CELL - 13, y + 13, name in capitals)

    def terrain(self, terrain: str, x: int, y: int) -> None:
        if terrain == "mountain":
            peak = [(x, y + 17), (x + 10, y), (x + 20, y + 17)]
            self.pen.polygon(peak, _MOUNTAIN, "white")
        elif terrain == "forest":
            self.pen.rectangle((x + 8, y + 12, x + 11, y + 18), _FOREST, _MOUNTAIN)
            self.pen.ellipse((x + 2, y, x + 17, y + 14), _FOREST, _MOUNTAIN)
        else:
            self.pen.rectangle((x + 2, y + 7, x + 18, y + 12), "white", _MOUNTAIN)

    def city(self, x: int, y: int, capital: bool) -> None:
        if capital:
            self.pen.ellipse((x - 12, y - 12, x + 12, y + 12), "white", "black", 2)
        self.pen.ellipse((x - 8, y - 8, x + 8, y + 8), "black", "white")

    def borders(self) -> None:
        owners, land = self.world.owners, self.atlas.land
        for name in land.keys() & self.shown.keys():
            x, y = self.corner(name)
            for near in self.atlas.neighbours[name]:
                if near not in land or owners.get(near) != owners.get(name):
                    other_x, other_y = self.corner(near)
                    left, top = max(x, other_x), max(y, other_y)
                    end = (left + CELL, top) if x == other_x else (left, top + CELL)
                    self.pen.line((left, top, *end), "black", 3)

    def names(self) -> None:
        """Every separate piece of a nation is named, in full where there is room."""
        for seat in self.world.living():
            land = [sector for sector in self.world.sectors_of(seat) if sector in self.shown]
            while land:
                piece = self.atlas.spread(land[0], land.__contains__)
                land = [sector for sector in land if sector not in piece]
                self.name(seat, list(piece))

    def name(self, seat: str, piece: list[str]) -> None:
        corners = [self.corner(sector) for sector in piece]
        taken = {*self.present, *(sector for way in self.ways for sector in way)}
        empty = [sector for sector in piece if sector not in taken]
        # A name would crowd a city, and hide the upper mark of a sector with two terrains.
        clear = [
            s for s in empty if s not in self.world.cities and not self.atlas.land[s].terrain[1:]
        ]
        free = {self.corner(sector) for sector in clear or empty}
        mid_x, mid_y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        label = self.labels[seat]
        first = label.split()[0]
        for text, size in ((label, 30), (first, 30), (first, 24), (self.initials[seat], 26)):
            span = int(_font(size).getlength(text)) // CELL + 1
            spots = [
                (x + span * CELL // 2, y + CELL // 2)
                for x, y in sorted(free)
                if all((x + n * CELL, y) in free for n in range(span))
            ]
            if spots:
                spot = min(spots, key=lambda s: abs(s[0] - mid_x - 32) + abs(s[1] - mid_y - 32))
                ink, halo = ("white", "black") if seat in self.dark else ("black", "white")
                self.pen.text(spot, text, ink, _font(size), "mm", stroke_width=3, stroke_fill=halo)
                return

    def routes(self) -> None:
        """Draws the seat's own routes, step by step, with a head on the last step of each."""
        steps = {step: False for way in self.ways for step in pairwise(way)}
        steps |= {(way[-2], way[-1]): True for way in self.ways}
        for ink, width in (("black", 11), ("white", 5)):
            for step, is_last in steps.items():
                if not all(sector in self.shown for sector in step):
                    continue
                line = [(x + _FORCE_MIDDLE, y + _FORCE_MIDDLE) for x, y in map(self.corner, step)]
                if is_last:
                    (x, y), (end_x, end_y) = line
                    if step[1] in self.present:  # The head stops short of the force there.
                        line[1] = x + (end_x - x) * 11 // 16, y + (end_y - y) * 11 // 16
                    self.stroke(line, ink, width, has_head=True)
                else:
                    self.stroke(line, ink, width, has_head=False)

    def arrow(self, line: list[tuple[int, int]]) -> None:
        for ink, width in (("black", 11), ("white", 5)):
            self.stroke(line, ink, width, has_head=True)

    def stroke(self, line: list[tuple[int, int]], ink: str, width: int, has_head: bool) -> None:
        """Draws a level or upright line. A white one over a wider black one makes an arrow."""
        (x, y), (end_x, end_y) = line
        dx, dy, half = (end_x > x) - (end_x < x), (end_y > y) - (end_y < y), width // 2
        if has_head:
            tip = end_x + dx * (half - 5) * 2, end_y + dy * (half - 5) * 2
            back, wing = 11 + half, 2 + width
            base_x, base_y = end_x - dx * back, end_y - dy * back
            wings = [(base_x + side * dy, base_y + side * dx) for side in (wing, -wing)]
            self.pen.polygon([tip, *wings], ink)
            end_x, end_y = base_x, base_y
        left, top, right, bottom = min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y)
        self.pen.rectangle((left - half, top - half, right + half, bottom + half), ink)

    def forces(self) -> None:
        for sector, here in self.present.items():
            x, y = self.corner(sector)
            if len(here) == 1:
                ((seat, units),) = here.items()
                self.force(x + 25, y + 25, 37, seat, units)
                continue
            across = 2 if len(here) <= 4 else 4
            side = (CELL - 2) // across
            for n, (seat, units) in enumerate(here.items()):
                row, column = divmod(n, across)
                self.force(x + 1 + column * side, y + CELL - (row + 1) * side, side, seat, units)

    def force(self, x: int, y: int, side: int, seat: str, units: list[Unit]) -> None:
        """A square with the nation's first letters over the number of units."""
        fill, ink = ("white", "black") if seat == self.seat else ("black", "white")
        self.pen.rectangle((x, y, x + side, y + side), fill, ink, 2 if seat == self.seat else 1)
        ships = {unit.number for unit in units if unit.is_ship}
        cargo = sum(unit.aboard in ships for unit in self.world.nations[seat].units)
        count = f"{len(units)}+{cargo}" if cargo else str(len(units))
        middle, size = x + side / 2 + 1, side * 0.58 if len(count) < 4 else side * 1.6 / len(count)
        letters = self.initials[seat]
        self.pen.text((middle, y + side * 0.26), letters, ink, _font(int(side * 0.47)), "mm")
        self.pen.text((middle, y + side * 0.72), count, ink, _font(max(5, int(size))), "mm")

    def frame(self) -> None:
        """The columns' letters above and below, and the rows' numbers on both sides."""
        for name, sector in self.shown.items():
            (x, y), (letter, number) = self.corner(name), name.split("-")
            if sector.row == self.window.rows[0]:
                for edge in (MARGIN // 2, self.height - MARGIN // 2):
                    self.pen.text((x + CELL // 2, edge), letter, "black", _font(30), "mm")
            if sector.column == self.window.columns[0]:
                for edge in (MARGIN // 2, self.width - MARGIN // 2):
                    self.pen.text((edge, y + CELL // 2), number, "black", _font(27), "mm")

    def legend(self) -> None:
        for key, (x, line) in self.keys.items():
            y = self.height + _LEGEND_LINE * line + _LEGEND_LINE // 2
            if key in ("capital", "city"):
                self.city(x + 10, y, key == "capital")
            elif key == _OWN_ROUTE:
                self.arrow([(x - 4, y), (x + 25, y)])
            elif key in (_OWN_FORCE, _OTHER_FORCE, _ANY_FORCE):
                fill = "white" if key == _OWN_FORCE else "black"
                self.pen.rectangle((x, y - 11, x + 22, y + 11), fill, "black", 3)
            else:
                self.terrain(key, x, y - 9)
            self.pen.text((x + 30, y), key, "black", _font(self.legend_size), "lm")


def _flow(keys: tuple[str, ...], width: int, size: int) -> dict[str, tuple[int, int]]:
    """Lays the legend out in lines. Returns each key's left edge and line."""
    places, x, line = {}, MARGIN // 2, 0
    for key in keys:
        length = 30 + int(_font(size).getlength(key))
        if x + length > width:
            x, line = MARGIN // 2, line + 1
        places[key] = x, line
        x += length + size
    return places

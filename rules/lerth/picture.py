"""The map as a PNG, in the rulebook's legend."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from .atlas import Atlas
from .state import Unit, World

CELL = 64
MARGIN = 36
COLOURS = {
    "Hillva": "#5b2c83",
    "Mounta": "#d93a32",
    "Rat Empire": "#1d6b3a",
    "Noirth Elves": "#4a90e8",
    "Loral": "#1f3a93",
    "Ander": "#9be07c",
    "Lill Empire": "#f7e04b",
    "Hal": "#94602f",
    "Jorg": "#f79a2e",
    "Rorg": "#c4a3ec",
    "Lara": "#3fd6c8",
    "Hork Empire": "#f9a3c7",
}
_DARK = {"Hillva", "Mounta", "Rat Empire", "Loral", "Hal"}
"""Colours that take white lettering."""
_SEA, _SEA_INK, _NEUTRAL, _GRID = "#dcecf7", "#5f819b", "#f4eedd", "#8fa3b0"
_MOUNTAIN, _FOREST = "#4a4a4a", "#d2d2d2"
_LEGEND_HEIGHT = 92


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def draw_map(atlas: Atlas, world: World) -> bytes:
    chart = _Chart(atlas, world)
    chart.sectors()
    chart.borders()
    chart.names()
    chart.forces()
    chart.frame()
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
    def __init__(self, atlas: Atlas, world: World) -> None:
        self.atlas, self.world = atlas, world
        self.present = world.forces()
        self.width, self.height = atlas.columns * CELL + 2 * MARGIN, atlas.rows * CELL + 2 * MARGIN
        size = max(self.width, 1000), self.height + _LEGEND_HEIGHT
        self.image = Image.new("RGB", size, "white")
        self.pen = ImageDraw.Draw(self.image)

    def corner(self, sector: str) -> tuple[int, int]:
        place = self.atlas.sectors[sector]
        return MARGIN + place.column * CELL, MARGIN + place.row * CELL

    def sectors(self) -> None:
        capitals = self.atlas.capitals.values()
        for name, sector in self.atlas.sectors.items():
            (x, y), owner = self.corner(name), self.world.owners.get(name)
            fill = COLOURS[owner] if owner else _NEUTRAL if sector.terrain else _SEA
            self.pen.rectangle((x, y, x + CELL, y + CELL), fill, _GRID)
            ink = "white" if owner in _DARK else "black" if sector.terrain else _SEA_INK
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
        for name in land:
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
            land = self.world.sectors_of(seat)
            while land:
                piece = self.atlas.spread(land[0], land.__contains__)
                land = [sector for sector in land if sector not in piece]
                self.name(seat, list(piece))

    def name(self, seat: str, piece: list[str]) -> None:
        corners = [self.corner(sector) for sector in piece]
        empty = [sector for sector in piece if sector not in self.present]
        # A name would crowd a city, and hide the upper mark of a sector with two terrains.
        clear = [
            s for s in empty if s not in self.world.cities and not self.atlas.land[s].terrain[1:]
        ]
        free = {self.corner(sector) for sector in clear or empty}
        mid_x, mid_y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        first = seat.split()[0]
        for text, size in ((seat, 30), (first, 30), (first, 24), (seat[:2], 26)):
            span = int(_font(size).getlength(text)) // CELL + 1
            spots = [
                (x + span * CELL // 2, y + CELL // 2)
                for x, y in sorted(free)
                if all((x + n * CELL, y) in free for n in range(span))
            ]
            if spots:
                spot = min(spots, key=lambda s: abs(s[0] - mid_x - 32) + abs(s[1] - mid_y - 32))
                ink, halo = ("white", "black") if seat in _DARK else ("black", "white")
                self.pen.text(spot, text, ink, _font(size), "mm", stroke_width=3, stroke_fill=halo)
                return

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
        """A black square with the nation's first letters over the number of units."""
        self.pen.rectangle((x, y, x + side, y + side), "black", "white")
        ships = {unit.number for unit in units if unit.is_ship}
        cargo = sum(unit.aboard in ships for unit in self.world.nations[seat].units)
        count = f"{len(units)}+{cargo}" if cargo else str(len(units))
        middle, size = x + side / 2 + 1, side * 0.58 if len(count) < 4 else side * 1.6 / len(count)
        self.pen.text((middle, y + side * 0.26), seat[:2], "white", _font(int(side * 0.47)), "mm")
        self.pen.text((middle, y + side * 0.72), count, "white", _font(max(5, int(size))), "mm")

    def frame(self) -> None:
        for name, sector in self.atlas.sectors.items():
            (x, y), (letter, number) = self.corner(name), name.split("-")
            edges = MARGIN // 2, self.height - MARGIN // 2
            for edge in edges if not sector.row else ():
                self.pen.text((x + CELL // 2, edge), letter, "black", _font(30), "mm")
            edges = MARGIN // 2, self.width - MARGIN // 2
            for edge in edges if not sector.column else ():
                self.pen.text((edge, y + CELL // 2), number, "black", _font(27), "mm")
        self.legend(MARGIN, self.height + 20)

    def legend(self, x: int, y: int) -> None:
        keys = ("capital", "city", "mountain", "forest", "plain as well")
        left = x
        for key in keys:
            if key in ("capital", "city"):
                self.city(left + 10, y, key == "capital")
            else:
                self.terrain(key, left, y - 9)
            self.pen.text((left + 30, y), key, "black", _font(28), "lm")
            left += 66 + int(_font(28).getlength(key))
        self.pen.rectangle((x, y + 32, x + 22, y + 54), "black")
        text = "force: nation, units + troops aboard.  Unmarked land is plain."
        self.pen.text((x + 30, y + 43), text, "black", _font(28), "lm")

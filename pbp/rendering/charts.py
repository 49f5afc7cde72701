"""The geometry of a line chart of one figure by round. A template draws it as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from math import ceil, log10

from ..markup.colours import DARK_PAGE, LIGHT_PAGE, VISIBLE, contrast, is_colour

WIDTH, LEFT, RIGHT, TOP = 360, 42, 262, 10
_LEAST_HEIGHT = 150
_NAME_HEIGHT = 13
_LONGEST_NAME = 12
_PALETTE = (
    *("#2f7ed8", "#d55e00", "#009e73", "#c9569f", "#a38000", "#8f63e0"),
    *("#e0304e", "#0f97ad", "#6a9418", "#858585", "#a06a45", "#d43fe0"),
)
"""Each shows on a light page and on a dark one."""
_DASHES = ("none", "7 3", "2 3")


@dataclass(frozen=True)
class Pen:
    """How one seat is drawn in every chart."""

    colour: str
    dash: str

    @property
    def faint_on(self) -> str:
        """The scheme, "light" or "dark", in which its line needs an outline; or nothing."""
        if contrast(self.colour, LIGHT_PAGE) < VISIBLE:
            return "light"
        return "dark" if contrast(self.colour, DARK_PAGE) < VISIBLE else ""


@dataclass(frozen=True)
class Line:
    seat: str
    pen: Pen
    points: list[tuple[float, float]]
    last: int
    name: str
    """The seat's name, cut to fit beside the chart."""
    name_y: float

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


@dataclass(frozen=True)
class Chart:
    title: str
    logarithmic: bool
    bottom: int
    rows: list[tuple[int, float]]
    columns: list[tuple[int, float]]
    lines: list[Line]
    """The highest first."""
    width: int = WIDTH
    left: int = LEFT
    right: int = RIGHT


def pens(seats: Sequence[str], colours: Mapping[str, str]) -> dict[str, Pen]:
    """Each seat's own colour, or else one of the palette's. Those who share one differ in dash."""
    own = {seat: colour.lower() for seat, colour in colours.items() if is_colour(colour)}
    spare = cycle([colour for colour in _PALETTE if colour not in own.values()] or _PALETTE)
    found: dict[str, Pen] = {}
    for seat in seats:
        colour = own.get(seat) or next(spare)
        sharing = sum(pen.colour == colour for pen in found.values())
        found[seat] = Pen(colour, _DASHES[sharing % len(_DASHES)])
    return found


def chart(title: str, pens: Mapping[str, Pen], figures: Mapping[int, Mapping[str, int]]) -> Chart:
    """`figures` has each round's by seat, and at least one for a seat that has a pen.

    Each line ends in its seat's name, since no twelve colours can be told apart by everyone.
    """
    series = {
        seat: points
        for seat in pens
        if (points := {n: by_seat[seat] for n, by_seat in figures.items() if seat in by_seat})
    }
    ticks, logarithmic = _scale([n for points in series.values() for n in points.values()])
    first, last = min(figures), max(max(figures), min(figures) + 1)
    bottom = TOP + max(_LEAST_HEIGHT, _NAME_HEIGHT * (len(series) + 2))

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (number - first) / (last - first), 1)

    def y(value: int) -> float:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        if logarithmic:
            share = log10(max(1, value)) / log10(ticks[-1])
        return round(bottom - (bottom - TOP) * share, 1)

    latest = {seat: points[max(points)] for seat, points in series.items()}
    ranking = sorted(latest, key=lambda seat: -latest[seat])
    heights = _spread([y(latest[seat]) for seat in ranking], bottom)
    lines = [
        Line(
            seat=seat,
            pen=pens[seat],
            points=[(x(number), y(value)) for number, value in sorted(series[seat].items())],
            last=latest[seat],
            name=seat if len(seat) <= _LONGEST_NAME else seat[: _LONGEST_NAME - 1] + "…",
            name_y=height,
        )
        for seat, height in zip(ranking, heights, strict=True)
    ]
    rows = [(tick, y(tick)) for tick in ticks]
    columns = [(n, x(n)) for n in range(first, last + 1, _step(last - first, 6))]
    return Chart(title, logarithmic, bottom, rows, columns, lines)


def _scale(values: Sequence[int]) -> tuple[list[int], bool]:
    """The values to mark. Numbers that grow by powers of ten get a scale that does too (True)."""
    low, high = min(0, *values), max(1, *values)
    if low == 0 and high > 300 * min(filter(None, values), default=high):
        step = ceil(log10(high) / 4)
        return [0, *(10 ** (step * n) for n in range(1, ceil(log10(high) / step) + 1))], True
    step = _step(high - low, 4)
    return list(range(low // step * step, high + step, step)), False


def _step(span: int, most: int) -> int:
    """The least round number that covers a span in so many steps."""
    unit = 10 ** (len(str(max(1, span // most))) - 1)
    return int(next(unit * n for n in (1, 2, 5, 10) if unit * n * most >= span))


def _spread(heights: Sequence[float], bottom: int) -> list[float]:
    """Moves names apart, keeping their sequence, so that none covers another."""
    spread = list(heights)
    for n in range(1, len(spread)):
        spread[n] = max(spread[n], spread[n - 1] + _NAME_HEIGHT)
    lowest = [bottom - _NAME_HEIGHT * n for n in reversed(range(len(spread)))]
    return [round(min(height, limit), 1) for height, limit in zip(spread, lowest, strict=True)]

"""The geometry of a line chart of one sheet number by round. A template draws it as SVG."""

from collections.abc import Mapping, Sequence
from math import ceil, log10
from typing import Any

LEFT, RIGHT, TOP, BOTTOM = 46, 350, 10, 170
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b58900", "#56b4e9")
_DASHES = ("none", "6 3", "2 3")


def chart(
    key: str, seats: Sequence[str], sheets: Mapping[int, Mapping[str, Mapping[str, int]]]
) -> dict[str, Any]:
    """`sheets` has each round's. Numbers that grow by powers of ten get a scale that does too."""
    series = {
        seat: {
            n: by_seat[seat][key] for n, by_seat in sheets.items() if key in by_seat.get(seat, {})
        }
        for seat in seats
    }
    values = [value for points in series.values() for value in points.values()]
    low, high = min(0, *values), max(1, *values)
    logarithmic = low == 0 and high > 300 * min(filter(None, values), default=high)
    if logarithmic:
        step = ceil(log10(high) / 4)
        ticks = [0, *(10 ** (step * n) for n in range(1, ceil(log10(high) / step) + 1))]
    else:
        unit = 10 ** (len(str(max(1, (high - low) // 4))) - 1)
        step = next(unit * n for n in (1, 2, 5, 10) if unit * n * 4 >= high - low)
        ticks = list(range(low // step * step, high + step, step))
    first, last = min(sheets), max(max(sheets), min(sheets) + 1)

    def x(number: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (number - first) / (last - first), 1)

    def y(value: int) -> float:
        share = (value - ticks[0]) / (ticks[-1] - ticks[0])
        if logarithmic:
            share = log10(max(1, value)) / log10(ticks[-1])
        return round(BOTTOM - (BOTTOM - TOP) * share, 1)

    return {
        "key": key,
        "logarithmic": logarithmic,
        "left": LEFT,
        "right": RIGHT,
        "rows": [(tick, y(tick)) for tick in ticks],
        "columns": [(n, x(n)) for n in range(first, last + 1, ceil((last - first) / 7))],
        "lines": [
            {
                "seat": seat,
                "colour": _COLOURS[n % len(_COLOURS)],
                "dash": _DASHES[(n + n // len(_COLOURS)) % len(_DASHES)],
                "points": " ".join(f"{x(number)},{y(value)}" for number, value in points.items()),
                "last": points[max(points)],
            }
            for n, (seat, points) in enumerate(series.items())
            if points
        ],
    }

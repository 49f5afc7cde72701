"""What a benchmark reports."""

from typing import NamedTuple


class Row(NamedTuple):
    """A row of the table in docs/figures.md."""

    measure: str
    figure: str
    beside: str = ""
    """The yardstick that was measured in the same run, with its own figure."""
    result: str = ""
    """How the two compare."""


def ratio(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.2f}x"

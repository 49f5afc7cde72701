"""A value for one slot, as found in a sentence."""

from typing import NamedTuple

from ...api.grammar import Slot, Value


class Found(NamedTuple):
    value: Value
    end: int
    cued: bool = False
    """A word of the slot's own introduces or follows it, which settles "to A from B"."""
    marks: int = 0
    """How many of its tokens explain nothing, as brackets do."""
    typo: bool = False
    plural: bool = False
    borrowed: bool = False
    """It came from other words than the order's own."""
    doubt: str = ""
    """Why the order should be asked about, if it should."""
    fault: str = ""
    """Why it makes no valid order, if it does not."""


def unsaid(slot: Slot) -> str:
    """The doubt about a value that the order's own words did not give."""
    return f"you did not give the {slot.name}"

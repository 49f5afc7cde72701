"""What a post is made of, once its lines are sorted."""

from dataclasses import dataclass, field

from .result import Cancel, Problem
from .trailing import Item


@dataclass
class Found:
    """A listed order, and what its surroundings say about it."""

    item: Item
    source: str
    doubt: str = ""
    round: int | None = None
    block: int = 0
    """Which paragraph it is in."""
    edit: bool = False
    """It follows "EDIT:", and so may restate or change an order above."""
    under: str = ""
    """Its heading: "orders" if that says so outright, "section", "other", or "" for none."""


@dataclass
class Story:
    text: str
    listed: bool = False
    """It stands where an order should, so it is a problem if none is heard in it."""
    fault: str = ""
    addressed: bool = False
    """It is part of a letter to another seat."""


@dataclass
class Layout:
    parts: list[Found | Cancel | Story | Problem] = field(default_factory=list)
    passed: list[Problem] = field(default_factory=list)
    traits: dict[str, str] = field(default_factory=dict)
    commands: list[str] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    adds: bool = False
    headed: bool = False

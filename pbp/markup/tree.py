"""The tree that every markup is read into and written from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..budget import OverLimit

MOST_LEVELS = 200
BLOCKS = frozenset({"h", "hr", "quote", "code", "spoiler", "list", "table", "center"})
"""Tags that stand on lines of their own."""
_MADE_OF = {"list": "*", "table": "tr", "tr": "td"}


class TooDeep(OverLimit):
    def __init__(self) -> None:
        super().__init__(f"its markup is nested more than {MOST_LEVELS} levels deep")


@dataclass
class Node:
    """Tags are BBCode's, with `h` for a heading and `*` for an item. The root's tag is ""."""

    tag: str = ""
    arg: str = ""
    children: list["Node | str"] = field(default_factory=list)
    closed: bool = True
    """False if the source left out the closing tag."""

    def nodes(self, *tags: str) -> list["Node"]:
        """The direct children with these tags."""
        return [c for c in self.children if isinstance(c, Node) and c.tag in tags]

    def contents(self) -> Sequence["Node | str"]:
        """The children to write: of a list, table or row, only its items, rows or cells."""
        return self.nodes(_MADE_OF[self.tag]) if self.tag in _MADE_OF else self.children

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += [c for c in reversed(node.children) if isinstance(c, Node)]

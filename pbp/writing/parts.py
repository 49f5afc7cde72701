"""Splitting a long post. It is the tree that is cut, so every part closes the tags it opens."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..markup import Node

ROOM_FOR_A_PICTURE = 300
"""For the tag that shows it, which is known only once it is uploaded."""
_PIECE = re.compile(r"[^\n]{0,200}\n|[^\n]{1,200}(?: |\Z)|[^\n]{1,200}")


class _Leaf(NamedTuple):
    inside: tuple[Node, ...]
    text: str


def split(tree: Node, fits: Callable[[Node], bool], most: int | None = None) -> list[Node]:
    """Parts that each fit, as far as a part can be cut. With `most`, only the first so many."""
    if fits(tree):
        return [tree]
    leaves = list(_leaves(tree, ()))
    parts: list[Node] = []
    while leaves and len(parts) != most:
        end = max(_most_that_fit(leaves, fits), 1)
        if end < len(leaves):
            places = range(end, end // 2, -1)
            end = max(places, key=lambda at: _merit(leaves, at))
        if any(leaf.text.strip() for leaf in leaves[:end]):
            parts.append(_grow(leaves[:end]))
        del leaves[:end]
    return parts


def mark_of_part(mark: str, number: int) -> str:
    """The mark of a message's part, counted from 0. The first part has the message's own."""
    return hashlib.sha256(f"{mark} {number}".encode()).hexdigest()[:10] if number else mark


def _most_that_fit(leaves: Sequence[_Leaf], fits: Callable[[Node], bool]) -> int:
    """It tries few leaves first, so that a part costs no more for all that comes after it."""
    bound = 64
    while bound < len(leaves) and fits(_grow(leaves[:bound])):
        bound *= 2
    counts = range(1, min(bound, len(leaves)) + 1)
    return bisect_left(counts, True, key=lambda count: not fits(_grow(leaves[:count])))


def _leaves(node: Node, inside: tuple[Node, ...]) -> Iterator[_Leaf]:
    if not node.children:
        yield _Leaf(inside, "")
    for child in node.children:
        if isinstance(child, str):
            yield from (_Leaf(inside, piece) for piece in _PIECE.findall(child))
        else:
            yield from _leaves(child, (*inside, child))


def _shared(one: Sequence[Node], other: Sequence[Node]) -> int:
    return sum(a is b for a, b in zip(one, other, strict=False))


def _grow(leaves: Sequence[_Leaf]) -> Node:
    copies, last = [Node()], _Leaf((), "")
    for leaf in leaves:
        shared = _shared(last.inside, leaf.inside)
        del copies[shared + 1 :]
        for node in leaf.inside[shared:]:
            copy = Node(node.tag, node.arg)
            copies[-1].children.append(copy)
            copies.append(copy)
        if leaf.text:
            copies[-1].children.append(leaf.text)
        last = leaf
    return copies[0]


def _merit(leaves: Sequence[_Leaf], at: int) -> tuple[bool, bool, bool, int]:
    """How good a cut before a leaf is.

    It is best before a heading, then between lines but not just below a heading, and through as
    few tags as may be.
    """
    before, after = leaves[at - 1], leaves[at]
    shared = _shared(before.inside, after.inside)
    opens = after.inside[shared].tag if len(after.inside) > shared else ""
    is_between_lines = before.text.endswith("\n") or opens in ("*", "tr")
    above = leaves[at - 2] if at > 1 and before.text.isspace() else before
    return opens == "h", is_between_lines, not _is_heading(above), -shared


def _is_heading(leaf: _Leaf) -> bool:
    """A report's lesser headings, such as a seat's name above its story, are only bold."""
    return bool(leaf.inside) and leaf.inside[0].tag in ("h", "b")

"""Splitting a long post. It is the tree that is cut, so every part closes the tags it opens."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...markup import Node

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
        counts = range(1, len(leaves) + 1)
        fitting = bisect_left(counts, True, key=lambda count: not fits(_grow(leaves[:count])))
        end = max(fitting, 1)
        if end < len(leaves):
            places = range(end, end // 2, -1)
            end = max(places, key=lambda at: _merit(leaves[at - 1], leaves[at]))
        if any(leaf.text.strip() for leaf in leaves[:end]):
            parts.append(_grow(leaves[:end]))
        del leaves[:end]
    return parts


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


def _merit(before: _Leaf, after: _Leaf) -> tuple[bool, bool, int]:
    """A cut is best before a heading, then between lines, and through as few tags as may be."""
    shared = _shared(before.inside, after.inside)
    opens = after.inside[shared].tag if len(after.inside) > shared else ""
    return opens == "h", before.text.endswith("\n") or opens in ("*", "tr"), -shared

"""Splitting a long post. It is the tree that is cut, so every part closes the tags it opens."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..markup import Node

ROOM_FOR_A_PICTURE = 300
"""For the tag that shows it, which is known only once it is uploaded."""
_LIKELY_TO_FIT = 100_000
"""A heavier text is not first tried whole. That would take long, and seldom succeed."""
_FIRST_GUESS = 10_000
_WEIGHT_OF_A_TAG = 7
_FINENESS = 25
"""The search for a part's end starts in steps of one 25th, and stops within two of them."""
_PIECE = re.compile(r"[^\n]{0,200}\n|[^\n]{1,200}(?: |\Z)|[^\n]{1,200}")


class _Leaf(NamedTuple):
    inside: tuple[Node, ...]
    text: str


def split(tree: Node, fits: Callable[[Node], bool], most: int | None = None) -> list[Node]:
    """Parts that each fit, as far as a part can be cut. With `most`, only the first so many."""
    leaves = list(_leaves(tree, ()))
    weights = _running_weights(leaves)
    if weights[-1] < _LIKELY_TO_FIT and fits(tree):
        return [tree]
    parts: list[Node] = []
    start, guess = 0, _FIRST_GUESS
    while start < len(leaves) and len(parts) != most:
        end = max(_end_that_fits(leaves, weights, start, guess, fits), start + 1)
        guess = weights[end] - weights[start]
        if end < len(leaves):
            places = range(end, (start + end) // 2, -1)
            end = max(places, key=lambda at: _merit(leaves, at))
        if any(leaf.text.strip() for leaf in leaves[start:end]):
            parts.append(_grow(leaves[start:end]))
        start = end
    return parts


def mark_of_part(mark: str, number: int) -> str:
    """The mark of a message's part, counted from 0. The first part has the message's own."""
    return hashlib.sha256(f"{mark} {number}".encode()).hexdigest()[:10] if number else mark


def _running_weights(leaves: Sequence[_Leaf]) -> list[int]:
    """About how long the text is ahead of each leaf, and in all. A tag counts as a short word."""
    weights, last = [0], _Leaf((), "")
    for leaf in leaves:
        opened = len(leaf.inside) - _shared(last.inside, leaf.inside)
        weights.append(weights[-1] + max(len(leaf.text) + _WEIGHT_OF_A_TAG * opened, 1))
        last = leaf
    return weights


def _end_that_fits(
    leaves: Sequence[_Leaf],
    weights: Sequence[int],
    start: int,
    guess: int,
    fits: Callable[[Node], bool],
) -> int:
    """Where a part from `start` can end, so that it is nearly full. `start` if no leaf fits.

    Each try writes a whole post. So it begins at `guess`, the weight of the part before, and
    moves away from there in growing steps.
    """
    fitting, too_far = start, len(leaves) + 1
    step = guess // _FINENESS + 1
    aim = weights[start] + guess
    while too_far - fitting > 1:
        end = min(max(bisect_right(weights, aim) - 1, fitting + 1), too_far - 1)
        if fits(_grow(leaves[start:end])):
            fitting, aim = end, weights[end] + step
        else:
            too_far, aim = end, weights[end] - step
        step *= 2
        if too_far <= len(leaves):
            gap = weights[too_far] - weights[fitting]
            if gap * _FINENESS <= 2 * (weights[fitting] - weights[start]):
                break
            if not weights[fitting] < aim < weights[too_far]:
                aim = weights[fitting] + gap // 2
    return fitting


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

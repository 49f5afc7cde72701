"""Finding a layout's selectors and picks in a part of a page."""

import json
from collections.abc import Iterable, Iterator, Sequence

from selectolax.lexbor import LexborNode

from ..layouts import Pick
from .bodies import text_of


class Part:
    """An element without some of the elements in it: those whose content anybody can write."""

    def __init__(self, element: LexborNode, without: Iterable[LexborNode] = ()) -> None:
        self._element, self._without = element, {node.mem_id for node in without}

    def select(self, selector: str) -> list[LexborNode]:
        """Each match once, in the page's order. The element itself may be one."""
        found = {node.mem_id: node for node in self._element.css(selector)} if selector else {}
        kept = (node for node in found.values() if node.mem_id not in self._without)
        return [node for node in kept if self._without.isdisjoint(ancestors_of(node))]

    def values(self, picks: Sequence[str]) -> Iterator[str]:
        """All that the picks find, but for what is empty."""
        for pick in map(Pick.read, picks):
            for element in self.select(pick.selector) if pick.selector else [self._element]:
                if value := _value_of(element, pick):
                    yield value

    def value(self, picks: Sequence[str]) -> str:
        return next(self.values(picks), "")


def ancestors_of(element: LexborNode) -> Iterator[int]:
    """The identities of the elements around one, from the inside out."""
    around = element.parent
    while around:
        yield around.mem_id
        around = around.parent


def _value_of(element: LexborNode, pick: Pick) -> str:
    if not pick.attribute:
        return text_of(element)
    value = element.attributes.get(pick.attribute) or ""
    if pick.key:
        try:
            found = json.loads(value)[pick.key]
        except (ValueError, LookupError, TypeError, RecursionError):
            return ""
        value = "" if found is None else str(found)
    return " ".join(value.split())

"""Finding a layout's selectors and picks in a part of a page."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from selectolax.lexbor import LexborNode

from ..layouts import Pick
from .bodies import text_of


class Part:
    """An element without some of the elements in it: those whose content anybody can write."""

    def __init__(
        self,
        element: LexborNode,
        without: Iterable[LexborNode] = (),
        emptied: LexborNode | None = None,
    ) -> None:
        """What is in `emptied` is left out too, though not that element itself."""
        self._element, self._without, self._emptied = element, list(without), emptied

    def select(self, selector: str) -> list[LexborNode]:
        """Each match once, in the page's order. The element itself may be one."""
        if not selector:
            return []
        found = {node.mem_id: node for node in self._element.css(selector)}
        left_out = {node.mem_id for one in self._without for node in one.css(selector)}
        if inner := self._emptied:
            left_out |= {node.mem_id for node in inner.css(selector)} - {inner.mem_id}
        return [node for identity, node in found.items() if identity not in left_out]

    def said(self, pattern: re.Pattern[str]) -> str:
        """Some words that the pattern finds in its text, or ""."""
        found = Counter(pattern.findall(_spaced_text(self._element)))
        for one in self._without:
            found -= Counter(pattern.findall(_spaced_text(one)))
        return next(iter(found), "")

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


def _spaced_text(element: LexborNode) -> str:
    return " ".join(element.text(separator=" ").split())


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

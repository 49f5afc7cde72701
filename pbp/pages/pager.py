"""Where a topic page stands among its thread's pages.

A pager that is overlooked would hide every later post, so there are three ways to find the pages:
by the numbers that their links show, by the numbers in their addresses, and by "next".
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import gcd
from typing import NamedTuple
from urllib.parse import urljoin

from selectolax.lexbor import LexborNode

from .. import urls
from ..layouts import Layout
from .bodies import text_of
from .documents import BadPage
from .picking import Part

_OWN_ADDRESS = ("link[rel=canonical] @href", "meta[property='og:url'] @content")
_LABEL = re.compile(r"\[?(\d{1,7}|\d{1,3}[,. ]\d{3})\]?")
_ENDS_IN_A_NUMBER = re.compile(r"(?<![\d,.])(\d{1,7}|\d{1,3}[,.]\d{3})$")


@dataclass(frozen=True)
class Pager:
    number: int | None = None
    """Of this page, if it says."""
    last: int = 1
    """The highest number of a page that it speaks of."""
    links: dict[int, str] = field(default_factory=dict)
    """The addresses of other pages, by their numbers."""
    next: str = ""
    previous: str = ""

    def links_from(self, number: int) -> dict[int, str]:
        """All the pages that it leads to, given that it is the page with this number."""
        near = {number - 1: self.previous, number + 1: self.next}
        return {at: address for at, address in near.items() if at and address} | self.links


class _Link(NamedTuple):
    address: str
    label: int | None


def own_address(frame: Part) -> str:
    """The address that a page gives as its own, or ""."""
    return frame.value(_OWN_ADDRESS)


def pager_in(frame: Part, layout: Layout, address: str, posts: int) -> Pager:
    """Reads the page that came from `address`, and has so many posts. Raises BadPage."""
    base = _joined(address, frame.value(["base @href"]))
    topics = {urls.topic_in(one) for one in (address, own_address(frame))} - {None}
    in_pager = _links(frame.select(layout.pages), base)
    links = in_pager or [
        link for link in _links(frame.select("a[href]"), base) if _is_a_page(link, address, topics)
    ]
    step = _posts_to_a_page(links, address, posts)
    numbered = {}
    for link in sorted(links, key=lambda link: (link.label is not None, -len(link.address))):
        if number := link.label or _number_of(link.address, step):
            numbered[number] = link.address
    following, preceding = (
        next((link.address for link in _links(frame.select(selector), base)), "")
        for selector in (layout.next, layout.previous)
    )
    stated = _first_number(frame.values(layout.last), _ENDS_IN_A_NUMBER)
    is_unexplained = any(not _is_a_plain_start(link.address, topics) for link in in_pager)
    if is_unexplained and not (numbered or following or preceding or stated):
        raise BadPage("Its links to other pages show no numbers.")
    number = _first_number(frame.values(layout.current), _LABEL) or _number_of(address, step)
    if not number and min(numbered, default=0) == 2 and not preceding:
        number = 1
    if stated:
        # The last page may still have a link to a next one, which is only greyed out.
        last = max([stated, *(link.label or 0 for link in links)])
        numbered = {at: link for at, link in numbered.items() if at <= last}
        following = "" if number == last else following
    return Pager(number, max([stated or 1, *numbered]), numbered, following, preceding)


def _links(elements: Iterable[LexborNode], base: str) -> list[_Link]:
    found = []
    for element in elements:
        href = (element.attributes.get("href") or "").strip()
        is_a_page = href and not href.endswith("#") and not href.startswith(("#", "javascript:"))
        if is_a_page and (address := _joined(base, href)):
            label = _first_number([text_of(element)], _LABEL)
            found.append(_Link(urls.without_session(address), label))
    return found


def _joined(base: str, href: str) -> str:
    try:
        return urljoin(base, href)
    except ValueError:
        return ""


def _is_a_page(link: _Link, address: str, topics: set[str | None]) -> bool:
    """Whether a link that no layout names leads to a page of the thread, by its address."""
    is_alike = bool(address) and urls.same_but_for_page(link.address, address)
    if urls.page_in(link.address) is None and urls.offset_in(link.address) is None:
        return is_alike and link.label == 1
    return urls.topic_in(link.address) in topics if topics else is_alike


def _is_a_plain_start(address: str, topics: set[str | None]) -> bool:
    """Whether it is the thread's first page, which needs no number unless it is rewritten."""
    return "?" in address and urls.topic_in(address) in topics


def _posts_to_a_page(links: Sequence[_Link], address: str, posts: int) -> int:
    """How many posts a full page holds, on a board whose addresses count posts."""
    offsets = [(link, urls.offset_in(link.address) or 0) for link in links]
    for link, offset in offsets:
        if offset and link.label and link.label > 1:
            return max(offset // (link.label - 1), 1)
    own = urls.offset_in(address) or 0
    step = gcd(own, *(offset for _, offset in offsets))
    is_full = any(offset > own for _, offset in offsets)
    return max(min(step, posts) if is_full else step, 1)


def _number_of(address: str, step: int) -> int | None:
    offset = urls.offset_in(address)
    return urls.page_in(address) if offset is None else offset // step + 1


def _first_number(values: Iterable[str], pattern: re.Pattern[str]) -> int | None:
    for value in values:
        found = pattern.fullmatch(value) if pattern is _LABEL else pattern.search(value)
        if found and (number := int(re.sub(r"\D", "", found[1]))):
            return number
    return None

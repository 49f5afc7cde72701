"""Where a topic page stands among its thread's pages.

A pager that is overlooked would hide every later post, so there are three ways to find the pages:
by the numbers that their links show, by the numbers in their addresses, and by "next".
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import gcd

from .. import urls
from ..layouts import Layout
from .documents import BadPage
from .links import LABEL, Link, ThreadLinks, number_in
from .picking import Part

_OWN_ADDRESS = ("link[rel=canonical] @href", "meta[property='og:url'] @content")
_ONE_OF_SEVERAL = re.compile(r"\bPage 1 of (?!1\b)\d+")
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


def own_address(frame: Part) -> str:
    """The address that a page gives as its own, or ""."""
    return frame.value(_OWN_ADDRESS)


def pager_in(frame: Part, layout: Layout, address: str, posts: int) -> Pager:
    """Reads the page that came from `address`, and has so many posts. Raises BadPage."""
    found = ThreadLinks(frame, address, own_address(frame))
    in_pager = found.selected(layout.pages)
    links = in_pager or found.by_their_addresses()
    step = _posts_to_a_page(links, address, posts)
    numbered = {}
    # Of several links to one page, the last counts: one that shows its number, and the shortest.
    for link in sorted(links, key=lambda link: (link.label is not None, -len(link.address))):
        if number := link.label or _number_of(link.address, step):
            numbered[number] = link.address
    following, preceding = found.first(layout.next), found.first(layout.previous)
    if layout.next and not (following or in_pager):
        following = found.saying_next()
    stated = _first_number(frame.values(layout.last), _ENDS_IN_A_NUMBER)
    if not (numbered or following or preceding or stated):
        if not all(map(found.is_plain_start, in_pager)):
            raise BadPage("Its links to other pages show no numbers.")
        if said := frame.said(_ONE_OF_SEVERAL):
            raise BadPage(f'It says "{said}", but no links to the other pages can be found.')
    number = _first_number(frame.values(layout.current), LABEL) or _number_of(address, step)
    if not number and min(numbered, default=0) == 2 and not preceding:
        number = 1
    if stated:
        # The last page may still have a link to a next one, which is only greyed out.
        last = max([stated, *(link.label or 0 for link in links)])
        numbered = {at: link for at, link in numbered.items() if at <= last}
        following = "" if number == last else following
    return Pager(number, max([stated or 1, *numbered]), numbered, following, preceding)


def _posts_to_a_page(links: Sequence[Link], address: str, posts: int) -> int:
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
    return next(filter(None, (number_in(value, pattern) for value in values)), None)

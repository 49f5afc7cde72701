"""Which of a page's links lead to other pages of its thread."""

import re
from typing import NamedTuple
from urllib.parse import urljoin

from .. import urls
from .bodies import text_of
from .picking import Part

LABEL = re.compile(r"^\[?(\d{1,7}|\d{1,3}[,. ]\d{3})\]?$")
_NEXT = re.compile(r"next(?: page)?\W{0,3}", re.I)
_FILE_END = re.compile(r"(?:index|-)?\d{0,7}\.html$")
_SCRIPT = re.compile(r"\w+(?=\.php)")
_THREAD_SCRIPTS = ("index", "showthread", "viewtopic")
_ANOTHER_VIEW = re.compile(
    r"[?&;](?:action|bookmark|do|(?:un)?watch|view|order|sortby)=|mode=(?!linear)|/reader\b"
)


class Link(NamedTuple):
    address: str
    label: int | None
    """The number that it shows, if it shows only a number."""
    says_next: bool


class ThreadLinks:
    """The links outside a page's posts, but for those that name another thread."""

    def __init__(self, frame: Part, address: str, own_address: str) -> None:
        self._frame, self._address = frame, urls.without_session(address)
        self._base = _joined(address, frame.value(["base @href"]))
        self._topics = {urls.topic_in(one) for one in (address, own_address)} - {None}

    def selected(self, selector: str) -> list[Link]:
        found = []
        for element in self._frame.select(selector):
            href = (element.attributes.get("href") or "").strip()
            if not href or href.endswith("#") or href.startswith(("#", "javascript:")):
                continue
            address = urls.without_session(_joined(self._base, href))
            if address and not self._is_of_another_thread(address):
                words = text_of(element)
                found.append(Link(address, number_in(words, LABEL), bool(_NEXT.fullmatch(words))))
        return found

    def first(self, selector: str) -> str:
        return next((link.address for link in self.selected(selector)), "")

    def by_their_addresses(self) -> list[Link]:
        """The links of a pager that no layout names."""
        return [link for link in self.selected("a[href]") if self._is_a_page(link)]

    def saying_next(self) -> str:
        """The address of a link that only its English label shows to lead to the next page."""
        for link in self.selected("a[href]"):
            is_a_page = self._is_related(link.address) or urls.page_in(link.address)
            if link.says_next and is_a_page:
                return link.address
        return ""

    def is_plain_start(self, link: Link) -> bool:
        """Whether it is the thread's first page, which needs no number unless it is rewritten."""
        return "?" in link.address and urls.topic_in(link.address) in self._topics

    def _is_of_another_thread(self, address: str) -> bool:
        """A list of similar threads has small pagers, and "next" may mean the next thread."""
        topic = urls.topic_in(address)
        return bool(topic and self._topics) and topic not in self._topics

    def _is_a_page(self, link: Link) -> bool:
        address, own = link.address, self._address
        names_a_page = urls.page_in(address) is not None or urls.offset_in(address) is not None
        if own and urls.same_but_for_page(address, own):
            return names_a_page or link.label == 1
        script = _SCRIPT.search(address)
        if _ANOTHER_VIEW.search(address) or (script and script[0] not in _THREAD_SCRIPTS):
            return False
        if names_a_page and self._topics:
            return urls.topic_in(address) in self._topics
        if names_a_page:
            return link.label is not None
        return link.label is not None and self._is_related(address)

    def _is_related(self, address: str) -> bool:
        """Whether an address has the thread's number, or starts as the page's own does."""
        stem = _FILE_END.sub("", self._address)
        return urls.topic_in(address) in self._topics or bool(stem and address.startswith(stem))


def number_in(text: str, pattern: re.Pattern[str]) -> int | None:
    """The number above 0 that the pattern's group finds, with or without separators."""
    found = pattern.search(text)
    return (int(re.sub(r"\D", "", found[1])) or None) if found else None


def _joined(base: str, href: str) -> str:
    try:
        return urljoin(base, href)
    except ValueError:
        return ""

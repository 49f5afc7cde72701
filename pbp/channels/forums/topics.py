"""Reading a thread from its topic pages."""

import asyncio
import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...config import BoardConfig
from ...messages import ThreadPost, ThreadView
from .board import MOST_PAGES, PARTS, as_guest
from .bodies import read_body, text_of
from .session import SessionBoard, asks_for_login, offers_logout
from .web import PageError, Response

PAGE_PAUSE = 0.25
"""Between pages when catching up, to spare a small server."""
_OWN_LINKS = (
    "link[rel=canonical], a[href*=printthread], a[href*=printpage], a[href*='view=print'], "
    "a[href*='mode=reply'], a[href*=newreply]"
)
"""Links that name the topic of the page that they are on."""


@dataclass
class _Page:
    posts: list[ThreadPost]
    links: dict[int, str]
    """The addresses of the pages that it links to, by keys that rise from 1 in their order."""


class TopicBoard(SessionBoard):
    """A board whose threads are read page by page."""

    FIRST_PAGE: ClassVar[int]
    PAGE_URL: ClassVar[str]
    PAGE_LINK: ClassVar[str]
    """A pattern whose group finds the page in a link that the engine itself wrote."""
    PAGER: ClassVar[str]
    """Selects the links to a topic's other pages, whatever their addresses look like."""

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self._topics: dict[str, str] = {}

    @classmethod
    @abstractmethod
    def posts_of(cls, box: LexborNode) -> list[ThreadPost]:
        """None if it is deleted or awaits approval, and several if they were merged."""

    @classmethod
    @abstractmethod
    def printed_in(cls, page: LexborHTMLParser) -> list[ThreadPost]:
        """The posts of a print view. It has no ids, so they are counted from 1."""

    @classmethod
    def posts_in(cls, page: LexborHTMLParser) -> list[ThreadPost]:
        return [post for box in page.css(cls.POSTS) for post in cls.posts_of(box)]

    async def read(self, thread: str, since: int | None) -> ThreadView:
        """Backwards from the last page, so that a deletion meanwhile hides no other post."""
        first = await self._first_page(thread)
        topic = await self.topic(thread)
        if len(first.posts) > 1 and all(post.author.endswith(as_guest("")) for post in first.posts):
            raise self.changed_theme("no post names its author's account")
        at, page, links = 1, first, {1: self._address(topic, self.FIRST_PAGE)}

        async def turn_to(number: int) -> _Page:
            turned = self._page(await self._topic_page(links[number]), topic)
            if number > 1 and number in turned.links and _ids(turned) == _ids(first):
                raise PageError(
                    f"{self.web.home.join(links[number])} shows the thread's first page instead of "
                    "a later one. If the thread was moved or merged, give the game its new address."
                )
            return turned

        for _hop in range(MOST_PAGES):
            links = page.links | links
            if max(links) <= at:
                break
            at = max(links)
            page = await turn_to(at)
        else:
            raise self.changed_theme("the last page cannot be found")
        found, complete = {post.id: post for post in page.posts}, False
        for count in range(MOST_PAGES):
            oldest = min((post.sequence or 0 for post in found.values()), default=None)
            reached = oldest is not None and (since is None or oldest <= since)
            if complete := reached or at == 1:
                break
            await asyncio.sleep(PAGE_PAUSE * (count > 1))
            at = max(number for number in links if number < at)
            page = await turn_to(at)
            found, links = {post.id: post for post in page.posts} | found, page.links | links
        return ThreadView(sorted(found.values(), key=lambda post: post.sequence or 0), complete)

    async def topic(self, thread: str) -> str:
        """The topic's number. If the address has none, the page that it leads to names it."""
        if thread not in self._topics:
            named = None
            if not re.search(self.TOPIC, thread):
                try:
                    named = self._topic_of(await self._topic_page(thread))
                except PageError as error:
                    raise PageError(
                        f"{thread} is not the address of a topic on {self.NAME}, "
                        f"or not of one that the judge can read. {error}"
                    ) from error
            self._topics[thread] = named or self.topic_in(thread)
        return self._topics[thread]

    async def posts_around(self, number: str) -> list[ThreadPost]:
        """The posts of the page that shows this one."""
        return self.posts_in((await self._topic_page(self.link_to(number))).page)

    @classmethod
    def changed_theme(cls, what: str) -> PageError:
        return PageError(
            f"The page is not as {cls.NAME}'s default theme writes it: {what}. "
            "Check 'engine', and give the judge's account the default theme."
        )

    @classmethod
    def post_from(
        cls, number: str, name: str, account: str | None, body: LexborNode | None
    ) -> ThreadPost:
        """`account` is None for a guest, and "" for a member whose number is not shown."""
        if not number.isdecimal() or not name or not body:
            raise cls.changed_theme("a post lacks its number, author or text")
        text, damage = read_body(body.inner_html or "")
        return ThreadPost(
            id=number,
            author=as_guest(name) if account is None else name,
            author_id=account or "",
            body=text,
            sequence=int(number) * PARTS,
            damage=damage,
        )

    async def _first_page(self, thread: str) -> _Page:
        """A thread that was merged into another redirects there, and is followed from then on."""
        topic = await self.topic(thread)
        response = await self._topic_page(self._address(topic, self.FIRST_PAGE))
        now_in = self._topic_of(response) if response.redirected else None
        if now_in and now_in != topic:
            self._topics[thread] = topic = now_in
            response = await self._topic_page(self._address(topic, self.FIRST_PAGE))
        return self._page(response, topic)

    def _topic_of(self, response: Response) -> str | None:
        """The number of the topic that a page shows."""
        links = self._outside_posts(response, _OWN_LINKS)
        for address in [*(link.attributes.get("href") or "" for link in links), response.url]:
            if named := re.search(self.TOPIC, address):
                return named[1]
        return None

    def _page(self, response: Response, topic: str) -> _Page:
        posts = self.posts_in(response.page)
        places = [(post.sequence or 0) // PARTS for post in posts]
        if len(set(places)) > 2 and places == sorted(places, reverse=True):
            raise self.changed_theme("it shows the newest post first")
        for post in posts:
            post.link = self.link_to(post.id)
        return _Page(posts, self._page_links(response, topic))

    def _page_links(self, response: Response, topic: str) -> dict[int, str]:
        """By the numbers that they show, since plugins rewrite their addresses in many ways."""
        base = response.page.css_first("base[href]")
        here = urljoin(response.url, base.attributes["href"]) if base else response.url
        in_pager = {link.mem_id for link in response.page.css(self.PAGER)}
        numbered, unnumbered, is_rewritten = {}, {}, False
        for link in self._outside_posts(response, "a[href]"):
            href, label = link.attributes["href"] or "", text_of(link)
            named, page = re.search(self.TOPIC, href), re.search(self.PAGE_LINK, href)
            is_of_topic = bool(named and named[1] == topic)
            if is_of_topic and page:
                address = self._address(topic, int(page[1]))
                unnumbered[max(int(page[1]), 1)] = address
            elif link.mem_id in in_pager:
                address = urljoin(here, href)
                is_plain_start = is_of_topic and "?" in href  # The first page needs no number.
                is_rewritten |= not is_plain_start and href != "#"
            else:
                continue
            if label.isdecimal() and len(label) < 10:
                numbered[int(label)] = address
        if is_rewritten and not numbered:
            raise self.changed_theme("its links to other pages show no numbers")
        return numbered or unnumbered  # A theme may offer only "Next" and "Last".

    def _outside_posts(self, response: Response, selector: str) -> list[LexborNode]:
        """Leaves out what stands in a post, where anybody can write a link."""
        page = response.page
        written = {node.mem_id for box in page.css(self.POSTS) for node in box.css(selector)}
        return [node for node in page.css(selector) if node.mem_id not in written]

    def _address(self, topic: str, page: int) -> str:
        return self.PAGE_URL.format(topic=topic, page=page)

    async def _topic_page(self, address: str) -> Response:
        """The login is used only where a guest is shown no posts."""
        response = await self.web.get(address)
        hidden = not response.page.css_first(self.POSTS) and not offers_logout(response)
        if hidden and self.config.can_post:
            await self.log_in()
            response = await self.web.get(address)
        if response.status == 200 and response.page.css_first(self.POSTS):
            return response
        said = self.complaint(response)
        if not said and response.status == 200 and not asks_for_login(response):
            raise self.changed_theme("no posts can be found in it")
        why = f'the board said "{said}"' if said else f"it shows no posts (HTTP {response.status})"
        advice = (
            "that the judge's account may read it"
            if self.config.can_post
            else "if it needs a login"
        )
        raise PageError(
            f"Cannot read {self.web.home.join(address)}: {why}. "
            f"Check the address, the theme and {advice}."
        )


def account_in(links: Sequence[LexborNode], key: str) -> tuple[str, str] | None:
    """The text and the account's number of the first link to a profile that has text."""
    for link in links:
        found = re.search(rf"\b(?:{key})(\d+)", link.attributes.get("href") or "")
        if found and text_of(link):
            return text_of(link), found[1]
    return None


def _ids(page: _Page) -> list[str]:
    return [post.id for post in page.posts]

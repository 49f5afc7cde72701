"""Reading a thread on an engine that the judge can log in to, and whose addresses it knows."""

import re
from typing import ClassVar

from ... import urls
from ...config import BoardConfig
from ...messages import ThreadPost
from ...pages.documents import BadPage
from ...pages.picking import Part
from ...pages.posts import boxes_in
from ...pages.topic_page import NoPosts, TopicPage
from .session import SessionBoard, offers_logout
from .web import PageError, Response

_OWN_LINKS = (
    "link[rel=canonical] @href",
    "a[href*=printthread], a[href*=printpage], a[href*='view=print'] @href",
    "a[href*='mode=reply'], a[href*=newreply] @href",
)
"""Links that name the topic of the page that they are on."""


class KnownBoard(SessionBoard):
    FIRST_PAGE: ClassVar[int]
    PAGE_URL: ClassVar[str]
    """Shows a page in the plain way, whatever the account's preferences."""

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self._topics: dict[str, str] = {}

    async def topic(self, thread: str) -> str:
        """The topic's number. If the address has none, the page that it leads to names it."""
        if thread not in self._topics:
            named = None
            if not re.search(self.TOPIC, thread):
                try:
                    response = await self._shown(thread)
                    self.read_response(response)
                    named = self._topic_of(response)
                except PageError as error:
                    raise PageError(
                        f"{thread} is not the address of a topic on {self.NAME}, "
                        f"or not of one that the judge can read. {error}"
                    ) from error
            self._topics[thread] = named or self.topic_in(thread)
        return self._topics[thread]

    async def first_page_of(self, thread: str) -> str:
        return self.PAGE_URL.format(topic=await self.topic(thread), page=self.FIRST_PAGE)

    async def topic_page(self, thread: str, address: str) -> TopicPage:
        """A thread that was merged into another redirects there, and is followed from then on."""
        topic = await self.topic(thread)
        response = await self._shown(self._plain(address, topic))
        now_in = self._topic_of(response) if response.redirected else None
        if now_in and now_in != topic and self.has_posts(response):
            self._topics[thread] = now_in
            response = await self._shown(await self.first_page_of(thread))
        page = self.read_response(response)
        for post in page.posts:
            post.link = self.link_to(post.id)
        return page

    def posts_in(self, response: Response) -> list[ThreadPost]:
        """The posts of any page that the board answers with. Most have none."""
        return self.read_response(response).posts if self.has_posts(response) else []

    async def posts_around(self, number: str) -> list[ThreadPost]:
        """The posts of the page that shows this one."""
        return self.read_response(await self._shown(self.link_to(number))).posts

    def without_posts(self, response: Response, error: NoPosts) -> PageError:
        said = self.complaint(response)
        if not said and (response.status == 200 or not self.config.can_post):
            return super().without_posts(response, error)
        why = f'The board said "{said}".' if said else error
        can_post = self.config.can_post
        advice = "that the judge's account may read it" if can_post else "if it needs a login"
        return PageError(
            f"Cannot read {response.url}. {why} Check the address, the theme and {advice}."
        )

    def unreadable(self, address: str, error: BadPage) -> PageError:
        found = super().unreadable(address, error)
        if not self.config.can_post:
            return found
        return PageError(f"{found} Or else give the judge's account the default theme.")

    def changed_theme(self, what: str) -> PageError:
        return PageError(
            f"The page is not as {self.NAME}'s default theme writes it: {what}. "
            "Check 'engine', and give the judge's account the default theme."
        )

    def _plain(self, address: str, topic: str) -> str:
        """The engine's own address for a page of the topic, if the link says which it is."""
        named = re.search(self.TOPIC, address)
        page = urls.page_in(address) if self.FIRST_PAGE else urls.offset_in(address)
        if named and named[1] == topic and page is not None:
            return self.PAGE_URL.format(topic=topic, page=page)
        return address

    def _topic_of(self, response: Response) -> str | None:
        """The number of the topic that a page shows."""
        page = response.page
        boxes = [box for layout in self.layouts for box in boxes_in(page, layout)]
        links = Part(page.root, without=boxes).values(_OWN_LINKS) if page.root else []
        for address in [*links, response.url]:
            if named := re.search(self.TOPIC, address):
                return named[1]
        return None

    async def _shown(self, address: str) -> Response:
        """A topic page. The login is used only where a guest is shown no posts."""
        response = await self.web.get(address)
        is_hidden = not self.has_posts(response) and not offers_logout(response)
        if is_hidden and self.config.can_post:
            self.stop_at_challenge(response)
            await self.log_in()
            return await self.web.get(address)
        return response

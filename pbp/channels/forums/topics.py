"""Boards whose threads are read from their topic pages."""

from ...config import BoardConfig
from ...layouts import AUTO, layouts_for
from ...messages import ThreadView
from ...pages.documents import BadPage, challenger_of
from ...pages.topic_page import NoPosts, TopicPage, has_posts, read_topic_page
from .board import Board
from .walking import read_pages
from .web import PageError, Response, challenged_by

_ON_THEMES = (
    "Check the address and 'engine'. For a theme that pbp does not know, give the board a layout."
)


class TopicBoard(Board):
    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self.layouts = config.layouts

    async def read(self, thread: str, since: int | None) -> ThreadView:
        async def fetch(address: str) -> TopicPage:
            return await self.topic_page(thread, address)

        start, known = await self.first_page_of(thread), self.bookmarks.get(thread, {})
        try:
            view = await read_pages(fetch, start, since, known)
        except BadPage as error:
            raise self.unreadable(thread, error) from None
        self.bookmarks[thread] = view.pages
        return view

    async def first_page_of(self, thread: str) -> str:
        return thread

    async def topic_page(self, thread: str, address: str) -> TopicPage:
        """Fetches and reads one page of a thread."""
        return self.read_response(await self.web.get(address))

    def read_response(self, response: Response) -> TopicPage:
        self.stop_at_challenge(response)
        try:
            if response.status != 200:
                raise NoPosts(f"It shows no posts (HTTP {response.status}).")
            return read_topic_page(response.text, response.page, self.layouts, response.url)
        except NoPosts as error:
            raise self.without_posts(response, error) from None
        except BadPage as error:
            raise self.unreadable(response.url, error) from None

    def has_posts(self, response: Response) -> bool:
        return has_posts(response.page, self.layouts)

    def stop_at_challenge(self, response: Response) -> None:
        """Raises if the page asks for proof of a browser. The judge never tries to give that."""
        if not self.has_posts(response) and (challenger := challenger_of(response.text)):
            raise PageError(f"Cannot read {response.url}: {challenged_by(challenger)}.")

    def without_posts(self, response: Response, error: NoPosts) -> PageError:
        """Why a page shows no posts at all, and what to do about it."""
        for layout in layouts_for(AUTO):
            if layout.engine != self.config.engine and has_posts(response.page, [layout]):
                return self.unreadable(response.url, BadPage(f"It looks like {layout.name}."))
        if response.status == 200 and not response.page.css_first("input[type=password]"):
            return self.unreadable(response.url, error)
        return PageError(
            f"Cannot read {response.url}. {error} Check the address, the theme and if it needs a "
            "login. A thread that guests cannot read can be followed through saved pages."
        )

    def unreadable(self, address: str, error: BadPage) -> PageError:
        advice = "Check the address and the layout." if self.config.layout else _ON_THEMES
        return PageError(f"Cannot read {address}. {error} {advice}")

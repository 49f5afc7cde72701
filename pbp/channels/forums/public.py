"""Boards that are read as any guest reads them, and never posted to."""

from collections.abc import Sequence

from ...config import BoardConfig
from ...layouts import AUTO
from ...messages import ChannelError, Image, ThreadView
from ...pages.discourse import is_discourse
from ...pages.topic_page import TopicPage
from .discourse import Discourse
from .topics import TopicBoard


class _IsDiscourse(Exception):
    """Its pages are filled in by a script, from JSON that a guest may read too."""


class PublicBoard(TopicBoard):
    NAME = "this board"

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self._discourse: Discourse | None = None

    async def read(self, thread: str, since: int | None) -> ThreadView:
        if not self._discourse:
            try:
                return await super().read(thread, since)
            except _IsDiscourse:
                self._discourse = Discourse(self.config)
                await self.web.close()
                self.web = self._discourse.web
        return await self._discourse.read(thread, since)

    async def topic_page(self, thread: str, address: str) -> TopicPage:
        response = await self.web.get(address)
        if self.config.engine == AUTO and is_discourse(response.page):
            raise _IsDiscourse
        page = self.read_response(response)
        for post in page.posts:
            post.link = response.url
        return page

    async def check(self) -> None:
        self.stop_at_challenge(await self.web.get(self.config.url))

    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        raise ChannelError(f"There is no login for the board {self.config.url}.")

"""Going through a thread's pages, and through no more of them than a reading needs."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from ...messages import ThreadView
from ...pages.documents import BadPage
from ...pages.topic_page import TopicPage, joined
from .board import MOST_PAGES
from .web import PageError

PAGE_PAUSE = 0.25
"""Between pages when catching up, to spare a small server."""
_PAGES_AT_ONCE = 3
Fetch = Callable[[str], Awaitable[TopicPage]]


async def read_pages(
    fetch: Fetch, start: str, since: int | None, known: Mapping[int, str]
) -> ThreadView:
    """Reads from the post at or before `since` to the end. For None, the last page is enough.

    `known` has the pages of the last reading. The thread's address, `start`, is used only if those
    lead nowhere, as after many posts were deleted. Raises BadPage if the paging has a gap.
    """
    if known:
        with suppress(PageError, BadPage):
            walk = _Walk(fetch, known)
            await walk.turn_to(max(known))
            return await walk.read(since)
    walk = _Walk(fetch, {})
    await walk.open(start)
    return await walk.read(since)


class _Walk:
    """One reading. It goes back from the last page, so a deletion meanwhile hides no other post."""

    def __init__(self, fetch: Fetch, known: Mapping[int, str]) -> None:
        self._fetch, self._fetched = fetch, 0
        self._links = dict(known)
        self._began_later = bool(known) and min(known) > 1
        """An earlier reading found that nothing on the first page is needed."""
        self._pages: dict[int, TopicPage] = {}
        self._at = 0

    async def open(self, address: str) -> None:
        """Starts at the address that the game was given, which may be that of any page."""
        page = await self._get(address)
        if page.pager.number is None and 1 in page.pager.links:
            self._links[1] = page.pager.links[1]
            await self.turn_to(1)
        else:
            self._arrive(page.pager.number or 1, address, page)

    async def turn_to(self, number: int) -> None:
        if number not in self._links:
            raise BadPage(f"Its paging has a gap: no link leads to page {number}.")
        address = self._links[number]
        page = await self._get(address)
        others = (at for at, other in self._pages.items() if _ids(other) == _ids(page))
        shown = next((at for at in others if at != number), page.pager.number or number)
        if shown == 1 and number > 1:
            raise BadPage(
                f"{address} shows the thread's first page instead of a later one. "
                "If the thread was moved or merged, give the game its new address."
            )
        if shown != number:
            raise BadPage(f"Its paging has a gap: {address} shows page {shown}, not {number}.")
        self._arrive(number, address, page)

    async def read(self, since: int | None) -> ThreadView:
        await self._go_to_the_end()
        read = [self._at]
        while not (complete := self._has_reached(since)) and len(read) < MOST_PAGES:
            await self.turn_to(self._at - 1)
            read.append(self._at)
        posts = joined([self._pages[at] for at in reversed(read)])
        needed = read
        if any(post.sequence == since for post in posts):
            needed = [at for at in read if self._is_needed(at, since)]
        pages = {at: self._links[at] for at in needed}
        return ThreadView(posts, complete, self._pages[self._at].layout.engine, pages)

    async def _go_to_the_end(self) -> None:
        for _hop in range(MOST_PAGES):
            pager = self._pages[self._at].pager
            furthest = max(pager.links_from(self._at), default=0)
            if furthest <= self._at and pager.last <= self._at:
                return
            await self.turn_to(max(furthest, self._at + 1))
        raise BadPage("Its last page cannot be found. Give the game the address of a recent page.")

    def _has_reached(self, since: int | None) -> bool:
        page = self._pages[self._at]
        if self._at == 1:
            return True
        if not page.layout.may_hide_accounts and all(post.is_by_a_guest for post in page.posts):
            return False  # Only a member's post shows that the layout finds the accounts.
        if since is None:
            return True
        # The post on top may be the thread's first, shown again, unless that was ruled out before.
        is_on_top = self._began_later and page.posts[0].sequence == since
        return is_on_top or page.goes_back_to(since)

    def _is_needed(self, number: int, since: int | None) -> bool:
        """Whether the next reading will want this page too."""
        return any((post.sequence or 0) >= (since or 0) for post in self._pages[number].posts)

    def _arrive(self, number: int, address: str, page: TopicPage) -> None:
        self._at, self._pages[number] = number, page
        self._links |= page.pager.links_from(number) | {number: address}

    async def _get(self, address: str) -> TopicPage:
        self._fetched += 1
        if self._fetched > _PAGES_AT_ONCE:
            await asyncio.sleep(PAGE_PAUSE)
        return await self._fetch(address)


def _ids(page: TopicPage) -> list[str]:
    return [post.id for post in page.posts]

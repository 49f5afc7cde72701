"""phpBB 3.2 and 3.3, in prosilver or a theme that keeps its markup."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from html import escape
from typing import ClassVar

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ... import markers
from ...config import BoardConfig
from ...messages import ChannelError, Image, ThreadPost, ThreadView
from .bodies import text_of
from .feed import read_feed
from .forms import Form, form_with
from .paged import PagedBoard, account_in
from .web import Response


class PhpBB(PagedBoard):
    NAME = "phpBB"
    TOPIC = r"(?:[?&]t=|/feed/topic/)(\d+)"
    LONGEST = 60_000
    POSTS = "div.post[id^=p]:not([id^=pr]):not([id^=post_])"
    COMPLAINT = "form .error, #message p"
    FIRST_PAGE = 0
    PAGE_URL = "viewtopic.php?t={topic}&start={page}"
    PAGE_LINK = r"viewtopic\.php.*[?&]start=(\d{1,9})"
    LOGIN_URL = PLAIN_PAGE = "ucp.php?mode=login"
    LOGIN_FIELDS = "username", "password"
    LOGIN_EXTRAS: ClassVar = {"login": "Login"}
    REPLY_URL = "posting.php?mode=reply&t={topic}"
    REPLY_EXTRAS: ClassVar = {"post": "Submit", "disable_smilies": "on", "disable_magic_url": "on"}
    RACE_FIELD = "topic_cur_post_id"
    FILE_FIELD = "fileupload"
    LARGEST_FILE = 256 * 1024
    FLOOD_WAIT = 16
    FORM_AGE = 1.05  # A form that is sent in the second of its issue counts as expired.

    def __init__(self, config: BoardConfig) -> None:
        super().__init__(config)
        self._last: dict[str, tuple[int, list[ThreadPost] | None, ThreadView]] = {}
        """By thread: where the last reading began, the feed just before it, and what it found."""
        self._feedless: set[str] = set()

    @classmethod
    def posts_of(cls, box: LexborNode) -> list[ThreadPost]:
        if "deleted" in (box.attributes["class"] or "").split() or box.css_first(".unapproved"):
            return []
        name = text_of(box.css_first(".postprofile dt [class^=username], .postprofile dt strong"))
        link = account_in(box.css(".postprofile dt a, .profile-posts a"), "u=|author_id=")
        member = "" if box.css_first(".postprofile .profile-joined") else None
        name = name or text_of(box.css_first(".postprofile dt"))
        body = box.css_first(".postbody .content, [id^=post_content] .content")
        post = cls.post_from((box.id or "")[1:], name, link[1] if link else member, body)
        post.posted_at = _time(box.css_first(".author time"))
        return [post]

    @classmethod
    def printed_in(cls, page: LexborHTMLParser) -> list[ThreadPost]:
        boxes = page.css("div.post:has(> .date):has(> .author)")
        return [
            cls.post_from(
                str(n), text_of(box.css_first(".author strong")), "", box.css_first(".content")
            )
            for n, box in enumerate(boxes, 1)
        ]

    def length(self, text: str) -> int:
        return len(escape(text))

    async def read(self, thread: str, since: int | None) -> ThreadView:
        """While the feed shows that nothing has changed, the pages are left alone."""
        if since is None:
            return await super().read(thread, since)
        last = self._last.get(thread)
        signal = await self._signal(thread, since) if last else None
        if last and signal and last[:2] == (since, signal):
            return last[2]
        view = await super().read(thread, since)
        agrees = signal and view.posts and signal[-1].id == view.posts[-1].id
        self._last[thread] = since, signal if agrees else None, view
        return view

    async def submit(self, form: Form, text: str, images: Sequence[Image]) -> Response:
        """The form takes one file at a time, and comes back with a note of those it has."""
        for image in images[:-1]:
            fields = form.fields | {"message": text, "add_file": "Add"}
            await asyncio.sleep(self.FORM_AGE)
            response = await self.web.post(form.action, fields, [(self.FILE_FIELD, image)])
            form = form_with(response, "message") or form
        return await super().submit(form, text, images[-1:])

    async def _signal(self, thread: str, since: int) -> list[ThreadPost] | None:
        """The feed, if every change from `since` on would show in it."""
        if thread in self._feedless:
            return None
        try:
            response = await self.web.get(f"app.php/feed/topic/{await self.topic(thread)}")
            posts = read_feed(response.data)
        except ChannelError as error:
            if error.retry_after:
                raise
            self._feedless.add(thread)
            return None
        covers = posts and (posts[0].sequence or since + 1) <= since
        watched = [post for post in posts if (post.sequence or 0) >= since]
        blind = any(post.damage and not markers.find(post.body) for post in watched)
        return posts if covers and not blind else None


def _time(element: LexborNode | None) -> float | None:
    try:
        moment = datetime.fromisoformat((element and element.attributes.get("datetime")) or "")
    except ValueError:
        return None
    return moment.timestamp() if moment.tzinfo else None

"""phpBB 3.2 and 3.3, in prosilver or a theme that keeps its markup."""

import re
from collections.abc import Sequence
from html import escape
from typing import ClassVar

from ... import markers
from ...config import BoardConfig
from ...messages import ChannelError, Image, Mention, ThreadPost, ThreadView
from .feed import read_feed
from .mentions import first_words
from .paged import Editor, PagedBoard
from .web import Response

_NO_QUOTE = "[i](Not a quotation. This box only makes the board notify you.)[/i]"
_FILE_NAME = re.compile(r"attachment_data\[(\d+)\]\[real_filename\]")


class PhpBB(PagedBoard):
    NAME = "phpBB"
    TOPIC = r"(?:[?&]t=|/feed/topic/|-t(?=\d+(?:-s?\d+)?\.html))(\d+)"
    COMPLAINT = "form .error, #message p"
    FIRST_PAGE = 0
    PAGE_URL = "viewtopic.php?t={topic}&start={page}"
    POST_URL = "viewtopic.php?p={post}#p{post}"
    LOGIN_URL = PLAIN_PAGE = "ucp.php?mode=login"
    LOGIN_FIELDS = "username", "password"
    LOGIN_EXTRAS: ClassVar = {"login": "Login"}
    REPLY_URL = "posting.php?mode=reply&t={topic}"
    EDIT_URL = "posting.php?mode=edit&p={post}"
    OPTIONS: ClassVar = {"disable_smilies": "on", "disable_magic_url": "on"}
    REPLY_BUTTON = EDIT_BUTTON = "post"
    PREVIEW_BUTTON = "preview"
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

    async def notifying(self, mentions: Sequence[Mention]) -> str:
        """phpBB notifies whoever is named as the author of a quote that is in no other quote."""
        return "".join(map(_quote, mentions))

    def files_in(self, response: Response) -> dict[str, str]:
        """A file's id is its place in the list, which changes as others come and go."""
        return {
            field.attributes.get("value") or "": found[1]
            for field in response.page.css("input[name^=attachment_data]")
            if (found := _FILE_NAME.fullmatch(field.attributes["name"] or ""))
        }

    async def attach(self, editor: Editor, image: Image) -> Editor:
        return await self.press(editor, "add_file", image)

    async def detach(self, editor: Editor, name: str) -> Editor:
        return await self.press(editor, f"delete_file[{editor.files[name]}]")

    def picture_tag(self, name: str, file: str) -> str:
        return f"[attachment={file}]{name}[/attachment]"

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


def _quote(mention: Mention) -> str:
    """A quote of the member's own first words. Without any, it says that it quotes nothing."""
    # phpBB stores names as HTML, and looks the author up without turning it into that.
    stored = escape(" ".join(mention.member.name.split()), quote=False)
    name = re.sub(r'["\\]', r"\\\g<0>", stored)
    attributes = f'="{name}"'
    if mention.post.isdecimal():
        attributes += f" post_id={mention.post}"
    if mention.member.id.isdecimal():
        attributes += f" user_id={mention.member.id}"
    return f"[quote{attributes}]{first_words(mention) or _NO_QUOTE}[/quote]"

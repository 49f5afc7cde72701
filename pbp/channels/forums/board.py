"""What every engine does, and the part of publishing that they share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from ... import markers
from ...config import BoardConfig
from ...markup import Node, parse_bbcode
from ...messages import (
    Bulletin,
    ChannelError,
    Image,
    Mention,
    PostGone,
    ThreadPost,
    ThreadView,
    Undeliverable,
)
from ...writing import ROOM_FOR_A_PICTURE, dialect_of, mark_of_part, split
from .frames import at_end, below_title, frame_in, named_for
from .refusals import cannot_edit
from .web import PageError, Web

MOST_PAGES = 200
"""How far back one reading goes."""
_CUT_SHORT = "The rest does not fit in one post."


class Board(ABC):
    """Failures are ChannelError, LoginRefused and, for one post, Undeliverable."""

    NAME: ClassVar[str]
    TOPIC: ClassVar[str]
    """A pattern whose group finds the topic's number in an address."""
    PLAIN_PAGE: ClassVar[str] = ""
    """A page that belongs to no thread, and so shows whether the board itself works."""
    POST_URL: ClassVar[str]
    """Where a browser shows the post whose number is `{post}`."""

    def __init__(self, config: BoardConfig) -> None:
        self.config, self.web, self.dialect = config, Web(config), dialect_of(config)
        self.bookmarks: dict[str, dict[int, str]] = {}
        """By thread, the `pages` of its last reading. The next one starts there."""

    @abstractmethod
    async def read(self, thread: str, since: int | None) -> ThreadView:
        """From the post at or before `since` to the end. For None, the last page is enough."""

    @abstractmethod
    async def check(self) -> None:
        """Reaches the board, and logs in if there is a login."""

    @abstractmethod
    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        """Makes one post. `text` is in the engine's markup, and holds the marker of `mark`."""

    async def revise(self, thread: str, number: str, bulletin: Bulletin) -> None:
        """Edits the post with this number, so that it holds the bulletin as `revised` has it."""
        raise cannot_edit(f"{self.NAME} has no way to")

    async def publish(self, thread: str, bulletin: Bulletin, retry: bool, since: int = 0) -> None:
        """Posts the bulletin, or puts it in the place of the one that it `revises`.

        On a `retry`, parts that are found in the thread from `since` on are not sent again.
        """
        if not self.config.can_post:
            raise ChannelError(f"There is no login for the board {self.config.url}.")
        images = [named_for(image, bulletin.mark) for image in bulletin.images]
        bulletin = bulletin.model_copy(update={"images": images})
        try:
            if bulletin.revises:
                await self.revise(thread, _number_in(bulletin.revises), bulletin)
            else:
                await self._publish(thread, bulletin, retry, since)
        except PageError as error:
            await self.web.get(self.PLAIN_PAGE)  # Raises if the fault is the whole board's.
            raise Undeliverable(str(error), final=False) from error

    async def _publish(self, thread: str, bulletin: Bulletin, retry: bool, since: int) -> None:
        posted = marks_in((await self.read(thread, since)).posts) if retry else set()
        lead = await self._lead(bulletin)
        parts = split(parse_bbcode(bulletin.bbcode), lambda part: self._fits(part, bulletin, lead))
        for number, part in enumerate(parts):
            mark = mark_of_part(bulletin.mark, number)
            if mark in posted:
                continue
            if number:
                await self.post(thread, self._text(part, mark, ""), mark, [])
            else:
                text = self._text(part, mark, lead, bulletin.mentions_lead)
                await self.post(thread, text, mark, bulletin.images)

    async def revised(self, source: str, bulletin: Bulletin) -> str:
        """A post's source with the bulletin in place of the message that has its mark.

        What does not fit is cut off. There is room left for the tags of its pictures.
        """
        frame = frame_in(source, bulletin.mark)
        if not frame:
            raise PostGone
        before, after = source[: frame.start], source[frame.stop :]
        lead = await self._lead(bulletin)

        def fits(part: Node) -> bool:
            return self._fits(part, bulletin, lead, taken=self.dialect.length(before + after))

        tree = parse_bbcode(bulletin.bbcode)
        if not fits(tree):
            parts = split(tree, lambda part: fits(_cut_short(part)), most=1)
            if not parts or not fits(_cut_short(parts[0])):
                raise cannot_edit("it has no room left")
            tree = _cut_short(parts[0])
        return before + self._text(tree, bulletin.mark, lead) + after

    async def advice(self) -> list[str]:
        """Sentences on settings of the board that will get in a game's way."""
        return []

    async def close(self) -> None:
        await self.web.close()

    def topic_in(self, thread: str) -> str:
        if found := re.search(self.TOPIC, thread):
            return found[1]
        raise PageError(f"{thread} is not the address of a topic on {self.NAME}.")

    def link_to(self, post_id: str) -> str:
        return str(self.web.home.join(self.POST_URL.format(post=_number_in(post_id))))

    async def notifying(self, mentions: Sequence[Mention]) -> str:
        """Markup that makes the board notify these members, or "" if the engine has none."""
        return ""

    async def _lead(self, bulletin: Bulletin) -> str:
        """The markup that notifies each of the bulletin's members once."""
        # A marker in a member's name would end the judge's message early.
        unique = {m.member.name: m for m in bulletin.mentions if not markers.find(m.member.name)}
        return await self.notifying(list(unique.values()))

    def _text(self, part: Node, mark: str, lead: str, is_first: bool = True) -> str:
        place = below_title if is_first else at_end
        return place(self.dialect.unmentioning(self.dialect.write(part, mark)), mark, [lead])

    def _fits(self, part: Node, bulletin: Bulletin, lead: str, taken: int = 0) -> bool:
        room = self.dialect.longest - taken - ROOM_FOR_A_PICTURE * len(bulletin.images)
        return self.dialect.length(self._text(part, bulletin.mark, lead)) <= room


def marks_in(posts: Iterable[ThreadPost]) -> set[str]:
    return {mark for post in posts for _, mark in markers.find(post.body)}


def _cut_short(part: Node) -> Node:
    return Node(children=[*part.children, "\n", Node("i", children=[_CUT_SHORT])])


def _number_in(post_id: str) -> str:
    """The board's own number of a post. "12.2" is the second of those merged into post 12."""
    number = post_id.partition(".")[0]
    if not number.isdecimal():
        raise cannot_edit(f"{post_id} is not the number of a post")
    return number

"""What every engine does, and the part of publishing that they share."""

import hashlib
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from ... import markers
from ...config import BoardConfig
from ...markup import Node, parse_bbcode, to_bbcode
from ...messages import Bulletin, ChannelError, Image, ThreadPost, ThreadView, Undeliverable
from .parts import split
from .web import PageError, Web

PARTS = 100
"""A post's `sequence` is its number times this, which leaves room for posts merged into it."""
MOST_PAGES = 200
"""How far back one reading goes."""
_ACTION = re.compile(r"(?<![\w/])/(?=(?:me|slap) )", re.I)
"""MyBB and SMF turn a line that starts so into an action of the poster's."""
_BY_HAND = "'pbp game report' prints a report for pasting"


class Board(ABC):
    """Failures are ChannelError, LoginRefused and, for one post, Undeliverable."""

    NAME: ClassVar[str]
    TOPIC: ClassVar[str]
    """A pattern whose group finds the topic's number in an address."""
    TAGS: ClassVar[frozenset[str]] = frozenset()
    """What the engine renders as installed, beyond the portable tags."""
    LONGEST: ClassVar[int]
    """The longest post that it takes as installed, by `length`."""
    PLAIN_PAGE: ClassVar[str] = ""
    """A page that belongs to no thread, and so shows whether the board itself works."""

    def __init__(self, config: BoardConfig) -> None:
        self.config, self.web = config, Web(config)

    @abstractmethod
    async def read(self, thread: str, since: int | None) -> ThreadView:
        """From the post at or before `since` to the end. For None, the last page is enough."""

    @abstractmethod
    async def check(self) -> None:
        """Reaches the board, and logs in if there is a login."""

    @abstractmethod
    async def post(self, thread: str, text: str, mark: str, images: Sequence[Image]) -> None:
        """Makes one post. `text` is in the engine's markup, and holds the marker of `mark`."""

    async def publish(self, thread: str, bulletin: Bulletin, retry: bool, since: int = 0) -> None:
        """On a `retry`, parts that are found in the thread from `since` on are not sent again."""
        if not self.config.can_post:
            raise ChannelError(f"There is no login for the board {self.config.url}.")
        try:
            await self._publish(thread, bulletin, retry, since)
        except PageError as error:
            await self.web.get(self.PLAIN_PAGE)  # Raises if the fault is the whole board's.
            raise Undeliverable(str(error), final=False) from error

    async def _publish(self, thread: str, bulletin: Bulletin, retry: bool, since: int) -> None:
        posted = marks_in((await self.read(thread, since)).posts) if retry else set()
        parts = split(parse_bbcode(bulletin.bbcode), lambda part: self._fits(part, bulletin.mark))
        for number, part in enumerate(parts):
            mark = mark_of_part(bulletin.mark, number)
            if mark not in posted:
                images = [] if number else bulletin.images
                await self.post(thread, self.write(part, mark), mark, images)

    async def close(self) -> None:
        await self.web.close()

    def write(self, part: Node, mark: str) -> str:
        text = to_bbcode(part, self.TAGS | set(self.config.tags))
        return markers.wrap(_ACTION.sub("/\u2060", text), mark)

    def length(self, text: str) -> int:
        return len(text)

    def topic_in(self, thread: str) -> str:
        if found := re.search(self.TOPIC, thread):
            return found[1]
        raise PageError(f"{thread} is not the address of a topic on {self.NAME}.")

    def _fits(self, part: Node, mark: str) -> bool:
        return self.length(self.write(part, mark)) <= self.LONGEST


def marks_in(posts: Iterable[ThreadPost]) -> set[str]:
    return {mark for post in posts for _, mark in markers.find(post.body)}


def as_guest(name: str) -> str:
    """A guest types any name at all, and must not pass for the account that has it."""
    return f"{name} (guest)"


def held_for_approval() -> Undeliverable:
    return Undeliverable(
        "The board holds the post for approval. Approve it, and exempt the judge's account; "
        f"if more of it is missing, {_BY_HAND}.",
        final=True,
    )


def refusal(said: str, flood_wait: float) -> Undeliverable:
    """What the board's words mean. Those in another language are passed on, and tried again."""
    text = f'The board said: "{said.rstrip(".")}".' if said else "The board gave no reason."
    if re.search(r"so soon after|too quickly|seconds ago|must wait|wait \d+ ", said, re.I):
        seconds = re.search(r"(\d{1,4}) (?:more )?second", said)
        wait = int(seconds[1]) + 1 if seconds else flood_wait
        return Undeliverable("The board's flood control asks for a pause.", False, wait)
    if re.search(
        r"too long|maximum (number of )?allowed (char|length)|limited to \d+ char"
        r"|no more than [\d,]+ char",
        said,
        re.I,
    ):
        return Undeliverable(f"{text} Raise the board's limit; {_BY_HAND}.", final=True)
    return Undeliverable(text, final=False)


def mark_of_part(mark: str, number: int) -> str:
    return hashlib.sha256(f"{mark} {number}".encode()).hexdigest()[:10] if number else mark

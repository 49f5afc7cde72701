"""What the message boxes of all engines share."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import ClassVar

from selectolax.lexbor import LexborNode

from .... import urls
from ....markup import Node, parse_bbcode
from ....messages import (
    ChannelError,
    Member,
    PrivateLetter,
    PrivateMessage,
    Undeliverable,
    as_guest,
)
from ....pages.bodies import read_body, text_of
from ....writing import mark_of_part, split
from ..board import MOST_PAGES
from ..forms import Form
from ..paged import PagedBoard
from ..web import PageError, Response
from .refusals import Flooded, no_such_account

LONGEST_WAIT = 90.0
"""The most seconds of flood control that are sat out between the parts of one letter."""


@dataclass(frozen=True)
class Entry:
    """A message's row in the list. No message's text is near it to forge the author."""

    id: int
    author: Member
    subject: str
    withdrawn: bool = False
    """Its sender deleted it before it arrived, and the board left a notice in its place."""


@dataclass(frozen=True)
class Listing:
    """One page of a folder, newest first."""

    entries: list[Entry]
    form: Form
    """The form that deletes messages."""
    older: str | None
    """The address of the next page."""
    holds_back: bool = False
    """More messages wait for room in the box."""


class MessageBox(ABC):
    """The private messages of the judge's account.

    Failures are ChannelError, LoginRefused and, for one letter, Undeliverable.
    """

    INBOX: ClassVar[str]
    MESSAGE_URL: ClassVar[str]
    BODY: ClassVar[str]
    """Selects the text on a message's page."""

    def __init__(self, board: PagedBoard) -> None:
        self.board = board
        self._parts_sent: dict[tuple[str, str], int] = {}
        """By account and mark, for letters of which only a part has gone."""
        self._flood_ends = 0.0

    @abstractmethod
    async def _listing(self, address: str) -> Listing:
        """A page of the box. Raises ChannelError if the page is anything else."""

    @abstractmethod
    async def _remove(self, ids: Sequence[int], form: Form) -> None:
        """Deletes messages that are in the box."""

    @abstractmethod
    async def _compose(self, account: str) -> tuple[Response, Form]:
        """The form for a message to an account. Raises ChannelError if the judge may send none."""

    @abstractmethod
    async def _send_part(self, account: str, subject: str, text: str) -> None:
        """Sends one message to the account with this number."""

    @abstractmethod
    async def _members_like(self, name: str) -> list[Member]:
        """Some accounts, among them the one with this name if there is one."""

    async def check(self) -> None:
        """Raises ChannelError unless the judge may read and send messages. It sends none."""
        await self._listing(self.INBOX)
        if own := await self.member_named(self.board.config.user or ""):
            await self._compose(own.id)

    async def read(self, after: int) -> list[PrivateMessage]:
        """Every message whose id is above `after`, oldest first.

        If the board holds messages back for lack of room, those up to `after` are deleted.
        """
        listing = await self._list_down_to(after)
        if listing.holds_back:
            listing = await self._make_room(after)
        messages = []
        for entry in listing.entries:
            is_wanted = entry.id > after and not entry.withdrawn and not self._is_own(entry)
            if is_wanted and (message := await self._fetch(entry)):
                messages.append(message)
        return messages

    async def delete(self, ids: Sequence[int]) -> None:
        """Deletes messages from the box. An id that is gone is no error."""
        if not ids:
            return
        listing = await self._list_down_to(min(ids) - 1)
        if present := [entry.id for entry in listing.entries if entry.id in ids]:
            await self._remove(present, listing.form)

    async def send(self, letter: PrivateLetter) -> None:
        """Sends a letter, in parts if it is long. After a refusal, no part goes again."""
        if (left := self._flood_ends - monotonic()) > 0:
            raise Flooded(left)
        account = await self._account_of(letter.to)
        parts = split(parse_bbcode(letter.bbcode), lambda part: self._fits(part, letter.mark))
        key = account, letter.mark
        for number in range(self._parts_sent.get(key, 0), len(parts)):
            text = self.board.dialect.write(parts[number], mark_of_part(letter.mark, number))
            try:
                await self._send_minding_floods(account, letter.subject, text)
            except Flooded as flood:
                # A process that runs only once would forget which parts have gone.
                if not number or flood.retry_after > LONGEST_WAIT:
                    raise
                await asyncio.sleep(flood.retry_after)
                await self._send_minding_floods(account, letter.subject, text)
            self._parts_sent[key] = number + 1
        self._parts_sent.pop(key, None)

    async def member_named(self, name: str) -> Member | None:
        """The account with this name in any case, or else with spaces and underscores exchanged."""
        name = " ".join(name.split())
        for spelling in dict.fromkeys([name, name.replace("_", " "), name.replace(" ", "_")]):
            if not spelling.strip():
                continue
            members = await self._members_like(spelling)
            named = [member for member in members if same_name(member.name, spelling)]
            if len(named) > 1:
                named = [member for member in named if member.name == spelling]
                if len(named) != 1:
                    raise self._cannot_look_up(name, "several accounts have that name")
            if named:
                return named[0]
        return None

    async def _list_down_to(self, after: int) -> Listing:
        """The pages that may hold an id above `after`, as one listing with the oldest first."""
        first = page = await self._listing(self.INBOX)
        entries = {entry.id: entry for entry in first.entries}
        # What arrives meanwhile is left for the next reading, which will see all of it.
        newest = max(entries, default=0)
        for _ in range(MOST_PAGES):
            # Boards sort by the second, so a new message can stand below an old one.
            if not page.older or all(entry.id <= after for entry in page.entries):
                ids = sorted(number for number in entries if number <= newest)
                return replace(first, entries=[entries[number] for number in ids], older=None)
            page = await self._listing(page.older)
            entries |= {entry.id: entry for entry in page.entries}
        raise self._changed_theme("the last page of messages cannot be found")

    async def _make_room(self, after: int) -> Listing:
        """Deletes what has been dealt with, and lists the box with what that has let in."""
        listing = await self._list_down_to(0)
        spent = [e.id for e in listing.entries if e.id <= after or e.withdrawn or self._is_own(e)]
        if not spent:
            return listing
        await self._remove(spent, listing.form)
        return await self._list_down_to(after)

    def _is_own(self, entry: Entry) -> bool:
        """Did the judge send it to itself? To answer that would never end."""
        return bool(entry.author.id) and same_name(entry.author.name, self.board.config.user or "")

    async def _fetch(self, entry: Entry) -> PrivateMessage | None:
        """The message, or None if it has gone since it was listed."""
        message = PrivateMessage(id=entry.id, author=entry.author, subject=entry.subject, body="")
        for _attempt in range(2):
            if found := await self._open(message):
                return found
            listing = await self._list_down_to(entry.id - 1)  # Raises if the fault is the box's.
            if entry.id not in [other.id for other in listing.entries]:
                return None
        return message.model_copy(update={"damage": "The board would not show the message."})

    async def _open(self, message: PrivateMessage) -> PrivateMessage | None:
        """The message with its text, or None if the board fails to show it."""
        try:
            response = await self._get(self.MESSAGE_URL.format(id=message.id))
            body = response.page.css_first(self.BODY.format(id=message.id))
            if body:
                text, damage = read_body(body.inner_html or "")
                message = message.model_copy(update={"body": text, "damage": damage})
                return await self._complete(message, response)
        except PageError:
            return None
        is_ordinary_page = response.status == 200 and response.page.css_first("a[href*='=logout']")
        if is_ordinary_page and not self.board.complaint(response):
            raise self._changed_theme("a message's text cannot be found")
        return None

    async def _complete(self, message: PrivateMessage, response: Response) -> PrivateMessage:
        """Adds what takes further requests to a message whose page is `response`."""
        return message

    async def _account_of(self, member: Member) -> str:
        found = member if member.id else await self.member_named(member.name)
        if not found or not (found.id.isascii() and found.id.isdecimal()):
            raise no_such_account()
        return found.id

    async def _send_minding_floods(self, account: str, subject: str, text: str) -> None:
        try:
            await self._send_part(account, subject, text)
        except Flooded as flood:
            self._flood_ends = monotonic() + flood.retry_after
            raise
        except PageError as error:
            await self._listing(self.INBOX)  # Raises if the fault is the whole box's.
            raise Undeliverable(str(error), final=False) from error

    def _fits(self, part: Node, mark: str) -> bool:
        dialect = self.board.dialect
        return dialect.length(dialect.write(part, mark)) <= dialect.longest

    async def _get(self, address: str) -> Response:
        if not self.board.config.can_post:
            raise ChannelError(
                f"Private messages need a login for the board {self.board.web.home}; "
                "set 'user' and 'password_file'."
            )
        return await self.board.as_member(address)

    def _unusable(self, response: Response, doing: str, advice: str) -> ChannelError:
        """The error for a page that is not the one asked for."""
        # MyBB goes on to list every reason that there could be.
        said = self.board.complaint(response).partition(". ")[0].rstrip(".")
        if not said and response.status == 200:
            return self._changed_theme(f"the judge cannot {doing} private messages in it")
        why = f'the board said "{said}"' if said else f"it answered HTTP {response.status}"
        return self._forbidden(doing, why, advice)

    def _forbidden(self, doing: str, why: str, advice: str, retry_after: float = 0) -> ChannelError:
        return ChannelError(
            f"{self.board.config.user} cannot {doing} private messages on {self.board.web.home}: "
            f"{why}. {advice}",
            retry_after,
        )

    def _cannot_look_up(self, name: str, why: str) -> ChannelError:
        return ChannelError(f"Cannot look up the account {name} on {self.board.web.home}: {why}.")

    def _changed_theme(self, what: str) -> ChannelError:
        """Not a PageError, since it holds for every message."""
        return ChannelError(str(self.board.changed_theme(what)))


def same_name(one: str, other: str) -> bool:
    return one.lower() == other.lower()


def author_in(cell: LexborNode) -> Member:
    """The account that a cell links to. The board itself and deleted accounts have no link."""
    for link in cell.css("a[href]"):
        account = urls.account_in(link.attributes["href"] or "")
        if account and int(account) and text_of(link):
            return Member(name=text_of(link), id=account)
    return Member(name=as_guest(text_of(cell)))

"""An IMAP mailbox, read and never changed: its inbox and its Junk folder."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from ..config import MailConfig
from ..durations import MINUTE
from ..messages import Arrival, ChannelError
from . import junk
from .advice import advice_on
from .backoff import Backoff
from .failures import in_brief
from .imap import FAILURES, Connection, Refused
from .imap_folder import Batch, Folder, Place
from .imap_replies import plain_name, wire_name
from .login import Login

log = logging.getLogger("pbp")


@dataclass
class Cursor:
    """How far the mailbox has been read. In JSON, the inbox's place is at the top level."""

    box: str
    inbox: Place
    junk: dict[str, Place] = field(default_factory=dict)

    @classmethod
    def load(cls, stored: Any) -> Self | None:
        if not stored or "box" not in stored:
            return None
        places = {name: _place(place) for name, place in stored.get("junk", {}).items()}
        return cls(stored["box"], _place(stored), places)

    def dump(self) -> dict[str, Any]:
        places = {name: _stored(place) for name, place in self.junk.items()}
        return {"box": self.box, **_stored(self.inbox), "junk": places}


class ImapMailbox:
    def __init__(self, config: MailConfig, login: Login) -> None:
        self._config, self._connection = config, Connection(config, login)
        self._box = f"{config.login} {config.folder}"
        self._inbox = Folder(self._connection, wire_name(config.folder), is_junk=False)
        self._junk: dict[str, Folder] = {}
        self._junk_failure = ""
        self._junk_tries, self._idle_tries = Backoff(), Backoff()
        self._peeked: Any = None

    async def connect(self) -> None:
        await self._connection.refresh()
        await self._open_inbox()

    async def fetch(self, cursor: Any) -> AsyncIterator[tuple[list[Arrival], Any]]:
        """Junk comes first, so that the connection is left watching the inbox."""
        await self._connection.refresh()
        validity = await self._open_inbox()
        try:
            at = Cursor.load(cursor)
            if not at:
                at = Cursor(self._box, Place(validity))
                yield [], at.dump()
            elif (at.box, at.inbox.validity) != (self._box, validity):
                at.box, at.inbox = self._box, await self._inbox.renumbered()
                yield [], at.dump()
            async for arrivals in self._fetch_junk(at):
                yield arrivals, at.dump()
            async for arrivals, place in self._inbox.read(at.inbox):
                at.inbox = place
                yield arrivals, at.dump()
        except FAILURES as error:
            raise self._connection.failure(error) from error

    async def wait(self, interrupt: asyncio.Event) -> None:
        connection = self._connection
        if not connection.offers("IDLE") or connection.selected != self._inbox.name:
            await interrupt.wait()
        elif rest := self._idle_tries.left():
            with suppress(TimeoutError):
                await asyncio.wait_for(interrupt.wait(), rest)
        else:
            await self._idle(interrupt)

    async def close(self) -> None:
        await self._connection.close()

    async def describe(self) -> str:
        await self.connect()
        found = f"logged in at {self._connection.server}; "
        if not self._connection.offers("IDLE"):
            found += "it has no IDLE, so it is polled"
        elif await self._takes_idle():
            found += "new mail is seen at once"
        else:
            found += "it refuses IDLE, so it is polled"
        try:
            folders = await self._junk_folders()
            for folder in folders:
                await folder.open()
        except FAILURES as error:
            return f"{found}; its Junk folder cannot be read ({in_brief(error)})"
        return f"{found}; {junk.describe([plain_name(folder.name) for folder in folders])}"

    async def skip_to_end(self) -> None:
        await self.connect()
        try:
            at = Cursor(self._box, await self._inbox.end())
        except FAILURES as error:
            raise self._connection.failure(error) from error
        with suppress(*FAILURES):
            for folder in await self._junk_folders():
                at.junk[folder.name] = await folder.end()
        self._peeked = at.dump()

    async def peek(self) -> list[Arrival]:
        found = []
        async for arrivals, cursor in self.fetch(self._peeked):
            found += arrivals
            self._peeked = cursor
        return found

    async def _open_inbox(self) -> int:
        try:
            return await self._inbox.open()
        except Refused as error:
            failure = self._connection.failure(error)
            if advice_on(str(error)):
                raise failure from error
            raise ChannelError(
                f"The IMAP server {self._connection.server} cannot open '{self._config.folder}'; "
                f"check 'folder' ({in_brief(error)})."
            ) from error
        except FAILURES as error:
            raise self._connection.failure(error) from error

    async def _fetch_junk(self, at: Cursor) -> AsyncIterator[list[Arrival]]:
        """Moves the cursor as it goes. A failure is only logged, for the inbox must be read."""
        if self._junk_tries.left():
            return
        failure, folders = "", []
        try:
            folders = await self._junk_folders()
        except FAILURES as error:
            failure = in_brief(error)
        for folder in folders:
            try:
                async for arrivals, place in self._read_junk(folder, at.junk.get(folder.name)):
                    at.junk[folder.name] = place
                    yield arrivals
            except FAILURES as error:
                failure = in_brief(error)
        if failure and failure != self._junk_failure:
            log.warning("The Junk folder cannot be read: %s.", failure)
        self._junk_failure = failure
        if not failure:
            self._junk_tries.worked()
        elif not self._connection.is_open:  # Each such try costs a login.
            self._junk_tries.failed()

    async def _read_junk(self, folder: Folder, place: Place | None) -> AsyncIterator[Batch]:
        status = await self._connection.status(folder.name)
        is_read = place and (place.validity, place.next_uid) == (status.validity, status.next_uid)
        if place and is_read and not folder.due(place):
            return
        validity = await folder.open()
        if not place:
            place = Place(validity)
        elif place.validity != validity:
            place = await folder.renumbered()
        async for arrivals, moved in folder.read(place):
            place = moved
            yield arrivals, place
        yield [], replace(place, next_uid=status.next_uid)

    async def _junk_folders(self) -> list[Folder]:
        """Looks for them until one is found, since a server may make it for the first spam."""
        if not self._junk or self._junk_failure:
            listed = [
                folder
                for folder in await self._connection.folders()
                if not folder.attributes & {r"\noselect", r"\nonexistent"}
                and folder.name.lower() != self._inbox.name.lower()
            ]
            marked = [folder.name for folder in listed if r"\junk" in folder.attributes]
            named = [f.name for f in listed if junk.is_usual_name(plain_name(f.name), f.separator)]
            self._junk = {
                name: self._junk.get(name) or Folder(self._connection, name, is_junk=True)
                for name in marked or named
            }
        return list(self._junk.values())

    async def _idle(self, interrupt: asyncio.Event) -> None:
        """A server that fails every IDLE is soon only polled, and so is not hammered."""
        started = time.monotonic()
        try:
            await self._connection.idle(interrupt)
        except FAILURES:
            if time.monotonic() - started < MINUTE:
                self._idle_tries.failed()
                return
        self._idle_tries.worked()

    async def _takes_idle(self) -> bool:
        at_once = asyncio.Event()
        at_once.set()
        try:
            await self._connection.idle(at_once)
        except FAILURES:
            return False
        return True


def _place(stored: dict[str, Any]) -> Place:
    refused, next_uid = tuple(stored.get("refused", ())), stored.get("next_uid", 0)
    return Place(stored["validity"], stored["uid"], stored["rescan"], refused, next_uid)


def _stored(place: Place) -> dict[str, Any]:
    return asdict(place) | {"refused": list(place.refused)}

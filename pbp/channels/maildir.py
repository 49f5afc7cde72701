"""Mail through two Maildir folders, which needs no server."""

import asyncio
import logging
import mailbox
import os
import re
import stat
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from ..messages import LARGEST_MAIL, Arrival, ChannelError, Letter
from . import junk
from .compose import compose
from .imap_replies import plain_name

_HEAD = 100_000
"""How much of a mail is read for its headers."""
_BLANK_LINE = re.compile(rb"\n\r?\n")
log = logging.getLogger("pbp")


def open_maildir(path: Path) -> mailbox.Maildir:
    for part in ("tmp", "new", "cur"):
        (path / part).mkdir(parents=True, exist_ok=True)
    return mailbox.Maildir(path, create=False)


@dataclass
class _Left:
    """The cursor: the sources of mail that has been yielded, and still lies where it did."""

    read: set[str]
    failed: set[str]
    stored: dict[str, Any]
    """Whatever else it held is kept, in case the host goes back to IMAP."""

    @classmethod
    def load(cls, stored: Any) -> Self:
        if not isinstance(stored, dict):
            stored = {}
        return cls(set(stored.get("read", ())), set(stored.get("failed", ())), stored)

    def dump(self) -> dict[str, Any]:
        return self.stored | {"read": sorted(self.read), "failed": sorted(self.failed)}


@dataclass(frozen=True)
class _File:
    path: Path
    source: str
    is_junk: bool = False


class MaildirMailbox:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._spam: set[str] = set()
        self._peeked: set[str] = set()

    async def connect(self) -> None:
        self._inbox("new")

    async def fetch(self, cursor: Any) -> AsyncIterator[tuple[list[Arrival], Any]]:
        """A mail moves from new/ to cur/ only after it is stored. Junk stays where it is."""
        files = self._junk() + sorted(self._inbox("new"), key=_age)
        present = {file.source for file in files}
        left = _Left.load(cursor)
        left.read &= present
        left.failed &= present
        self._spam &= present
        for file in files:
            if file.source in left.read or file.source in self._spam:
                continue
            arrival = self._read(file)
            if not arrival or (arrival.failure and file.source in left.failed):
                continue
            if arrival.failure:
                left.failed.add(file.source)
            elif file.is_junk:
                left.read.add(file.source)
            yield [arrival], left.dump()
            if not arrival.failure and not file.is_junk and not self._put_away(file):
                left.read.add(file.source)
                yield [], left.dump()

    async def wait(self, interrupt: asyncio.Event) -> None:
        await interrupt.wait()

    async def close(self) -> None:
        pass

    async def describe(self) -> str:
        await self.connect()
        return junk.describe([folder.name for folder in self._junk_folders()])

    async def skip_to_end(self) -> None:
        self._unseen()

    async def peek(self) -> list[Arrival]:
        found = []
        for file in self._unseen():
            if arrival := self._read(file):
                found.append(arrival)
            else:  # Perhaps the daemon has just moved it.
                self._peeked.discard(file.source.partition(":")[0])
        return found

    def _unseen(self) -> list[_File]:
        """The files that this has not returned before, whether or not they have moved."""
        files = self._inbox("new") + self._inbox("cur") + self._junk()
        unseen = {file.source.partition(":")[0]: file for file in files}
        new = [file for name, file in unseen.items() if name not in self._peeked]
        self._peeked |= unseen.keys()
        return new

    def _inbox(self, part: str) -> list[_File]:
        try:
            open_maildir(self._path)
            return [_File(path, _name(path)) for path in _mails_in(self._path / part)]
        except OSError as error:
            raise ChannelError(
                f"Cannot read the Maildir {self._path}: {error.strerror}."
            ) from error

    def _junk_folders(self) -> list[Path]:
        """The Maildir++ folders such as .Junk."""
        try:
            folders = sorted(self._path.glob(".*"))
        except OSError:
            return []
        return [f for f in folders if junk.is_usual_name(plain_name(f.name[1:]), ".")]

    def _junk(self) -> list[_File]:
        files = []
        for folder in self._junk_folders():
            for part in ("new", "cur"):
                with suppress(OSError):  # The inbox must be read all the same.
                    for path in sorted(_mails_in(folder / part)):
                        # What follows the colon changes as a mail program marks the mail.
                        source = f"junk/{folder.name}/{_name(path).partition(':')[0]}"
                        files.append(_File(path, source, is_junk=True))
        return files

    def _read(self, file: _File) -> Arrival | None:
        """A mail or its failure. None if it has gone meanwhile, or is spam."""
        try:
            status = file.path.stat()
            if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for ever.
                return Arrival(file.source, b"", junk=file.is_junk, failure="it is not a file")
            with file.path.open("rb") as stream:
                raw = stream.read(_HEAD)
                if file.is_junk and not junk.may_hold_key(_BLANK_LINE.split(raw, 1)[0]):
                    self._spam.add(file.source)
                    return None
                if status.st_size > LARGEST_MAIL:
                    return Arrival(file.source, raw, status.st_size, junk=file.is_junk)
                return Arrival(file.source, raw + stream.read(), junk=file.is_junk)
        except OSError as error:
            if not os.path.lexists(file.path):
                return None
            return Arrival(file.source, b"", junk=file.is_junk, failure=str(error.strerror))

    def _put_away(self, file: _File) -> bool:
        try:
            file.path.rename(self._path / "cur" / f"{file.path.name}:2,S")
        except OSError as error:
            log.warning("Cannot move %s to cur/: %s.", file.source, error.strerror)
            return False
        return True


class MaildirSender:
    def __init__(self, path: Path, address: str) -> None:
        self._path, self._address = path, address

    async def send(self, letter: Letter) -> None:
        try:
            open_maildir(self._path).add(compose(letter, self._address).replace(b"\r\n", b"\n"))
        except OSError as error:
            raise ChannelError(
                f"Cannot write to the Maildir {self._path}: {error.strerror}."
            ) from error

    async def close(self) -> None:
        pass


def _mails_in(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if not path.name.startswith(".")]


def _name(path: Path) -> str:
    """A file's name as text that can be stored, whatever its bytes."""
    return os.fsencode(path.name).decode("utf-8", "backslashreplace")


def _age(file: _File) -> tuple[int, str]:
    try:
        return file.path.stat().st_mtime_ns, file.source
    except OSError:
        return 0, file.source

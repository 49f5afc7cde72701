"""Mail through two Maildir folders, which needs no server."""

import asyncio
import mailbox
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from ..messages import LARGEST_MAIL, Arrival, ChannelError, Letter
from .compose import compose


def open_maildir(path: Path) -> mailbox.Maildir:
    for part in ("tmp", "new", "cur"):
        (path / part).mkdir(parents=True, exist_ok=True)
    return mailbox.Maildir(path, create=False)


class MaildirMailbox:
    def __init__(self, path: Path) -> None:
        self._path = path

    async def connect(self) -> None:
        pass

    async def fetch(self, cursor: Any) -> AsyncIterator[tuple[list[Arrival], Any]]:
        """A mail moves from new/ to cur/ only after it is stored."""
        try:
            open_maildir(self._path)
            files = (file for file in (self._path / "new").iterdir() if file.name[0] != ".")
            for file in sorted(files, key=lambda file: (file.stat().st_mtime_ns, file.name)):
                size = file.stat().st_size
                too_large = size > LARGEST_MAIL
                with file.open("rb") as stream:
                    raw = stream.read(100_000 if too_large else -1)
                yield [Arrival(file.name, raw, size * too_large)], cursor
                file.rename(self._path / "cur" / f"{file.name}:2,S")
        except OSError as error:
            raise ChannelError(
                f"Cannot read the Maildir {self._path}: {error.strerror}."
            ) from error

    async def wait(self, interrupt: asyncio.Event) -> None:
        await interrupt.wait()

    async def close(self) -> None:
        pass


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

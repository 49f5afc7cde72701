"""The two halves of a mail channel, and which kind the configuration asks for."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any, Protocol

from ..config import MailConfig
from ..messages import Arrival, Letter
from .imap_mailbox import ImapMailbox
from .login import Login
from .smtp import SmtpSender


class Mailbox(Protocol):
    async def connect(self) -> None:
        """Logs in, and reads nothing yet. Raises ChannelError."""

    def fetch(self, cursor: Any) -> AsyncIterator[tuple[list[Arrival], Any]]:
        """Batches of new mail, each with the cursor to store beside it. Raises ChannelError."""

    async def wait(self, interrupt: asyncio.Event) -> None:
        """Returns when there may be new mail, or on `interrupt`. Never raises."""

    async def close(self) -> None: ...

    async def describe(self) -> str:
        """Logs in, and says for the host how mail will be read. Raises ChannelError."""

    async def skip_to_end(self) -> None:
        """Makes `peek` pass over the mail that is there now. Raises ChannelError."""

    async def peek(self) -> list[Arrival]:
        """The mail that came since the last look. It takes nothing from a running daemon."""


class Sender(Protocol):
    async def send(self, letter: Letter) -> None:
        """Raises Undeliverable for this letter alone, or ChannelError."""

    async def close(self) -> None: ...


def open_mail_channel(config: MailConfig) -> tuple[Mailbox, Sender]:
    if config.maildir:
        from .maildir import MaildirMailbox, MaildirSender

        return MaildirMailbox(config.maildir.inbox), MaildirSender(
            config.maildir.outbox, config.address
        )
    login = Login(config)
    return ImapMailbox(config, login), SmtpSender(config, login)

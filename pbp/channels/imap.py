"""One connection to an IMAP server, through aioimaplib. It has no command that changes mail.

The library does not raise when a connection dies, so every call here races against its loss
and against a timeout, and any such failure drops the connection.
"""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from aioimaplib import IMAP4, AioImapException, Command, quoted

from ..config import MailConfig, tls_context
from ..messages import ChannelError
from . import imap_replies
from .failures import connection_failure
from .imap_replies import Fetched, Listed
from .login import Login
from .refusals import imap_blames_login

TIMEOUT = 30.0
RENEW_IDLE = 300
FAILURES = (OSError, AioImapException, ValueError)
"""What a command raises when it is refused, or the connection fails."""
_SLOWEST = 50_000
"""Bytes a second that a fetch is given time for."""
_PIECE = 4096
"""The library recurses for each line that it is handed, so it gets this many bytes at a time."""

# At lower levels it logs every mail, and some passwords.
logging.getLogger("aioimaplib").setLevel(logging.WARNING)


class Refused(ValueError):
    """The server answered NO or BAD. The connection is still good."""


@dataclass(frozen=True)
class Status:
    validity: int
    next_uid: int


class Connection:
    """Folders are named as they are on the wire."""

    def __init__(self, config: MailConfig, login: Login) -> None:
        assert config.imap
        self.server, self._login = config.imap, login
        self._tls = tls_context(config.ca_file)
        self._client: Any = None
        self._lost, self._farewell = asyncio.Event(), ""
        self._validity = 0
        self.selected: str | None = None
        self.news = asyncio.Event()
        """Set when the server tells of mail in the selected folder."""

    @property
    def is_open(self) -> bool:
        return self._client is not None

    def offers(self, capability: str) -> bool:
        return self.is_open and capability in self._client.protocol.capabilities

    async def open(self) -> None:
        """Logs in, unless that is done. Raises ChannelError."""
        if self.is_open:
            return
        proof = await self._login.proof()
        try:
            await self._greet()
            await self._log_in(proof)
            await self._ask_capabilities()
        except FAILURES as error:
            raise self.failure(error) from error
        except BaseException:
            self.drop()
            raise

    async def refresh(self) -> None:
        """Has the server catch up with its mail, and replaces a connection that went stale."""
        if self.is_open:
            try:
                await self._ok(self._client.noop(), "NOOP")
            except FAILURES:
                self.drop()
        await self.open()

    async def select(self, folder: str, read_only: bool) -> int:
        """Opens a folder, on a new connection if need be. Returns its UIDVALIDITY."""
        await self.open()
        if self.selected != folder:
            self.selected = None
            command = self._client.examine if read_only else self._client.select
            lines = await self._ok(command(quoted(folder)), "to open the folder")
            self._validity = imap_replies.number("UIDVALIDITY", lines)
            self._client.protocol.state = "SELECTED"  # The library forgets this after EXAMINE.
            self.selected = folder
        return self._validity

    async def folders(self) -> list[Listed]:
        await self.open()
        pattern = '"*"'
        if self.offers("SPECIAL-USE") and self.offers("LIST-EXTENDED"):
            pattern += " RETURN (SPECIAL-USE)"  # A plain LIST need not show them (RFC 6154).
        return imap_replies.listed(await self._ok(self._client.list('""', pattern), "LIST"))

    async def status(self, folder: str) -> Status:
        await self.open()
        command = self._client.status(quoted(folder), "(UIDVALIDITY UIDNEXT)")
        lines = await self._ok(command, "STATUS")
        return Status(
            imap_replies.number("UIDVALIDITY", lines), imap_replies.number("UIDNEXT", lines)
        )

    async def search(self, after: int) -> list[int]:
        """The UIDs above a given one in the selected folder, in sequence."""
        command = self._client.uid_search(f"UID {after + 1}:*", charset=None)
        lines = await self._ok(command, "SEARCH")
        numbers = (int(word) for line in lines[:-1] for word in line.split() if word.isdigit())
        return sorted(uid for uid in numbers if uid > after)  # "n:*" always includes the last mail.

    async def fetch(self, uids: Sequence[int], item: str, size: int = 0) -> Fetched:
        """One item of each mail, for as many as the server gives. `size` is what is expected."""
        command = self._client.uid("fetch", ",".join(map(str, uids)), f"(UID {item})")
        response = await self._call(command, TIMEOUT + size / _SLOWEST)
        return imap_replies.fetched(response.result, response.lines)

    async def idle(self, interrupt: asyncio.Event) -> None:
        """Waits for news, for `interrupt`, or until the IDLE is due to be renewed."""
        client = self._client
        idle = await self._call(_start_idle(client))
        if not idle:
            raise Refused("it refused IDLE")
        events = [asyncio.ensure_future(e.wait()) for e in (self.news, self._lost, interrupt)]
        try:
            await asyncio.wait(
                [idle, *events], timeout=RENEW_IDLE, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            for event in events:
                event.cancel()
        while not client.protocol.idle_queue.empty():
            client.protocol.idle_queue.get_nowait()
        if idle.done():
            raise Refused("it ended IDLE")
        client.idle_done()
        await self._call(idle)

    async def close(self) -> None:
        if self.is_open and not self._client.has_pending_idle():
            with suppress(*FAILURES):
                await self._call(self._client.logout(), 2)
        self.drop()

    def failure(self, error: Exception) -> ChannelError:
        """Gives the connection up, and says why."""
        self.drop()
        if isinstance(error, Refused) and self._login.tokens:
            self._login.tokens.forget()  # It may be another account's, until `pbp login` is run.
        return connection_failure("IMAP", self.server, error)

    def drop(self) -> None:
        if client := self._client:
            self._client = self.selected = None
            for task in (client._client_task, client._idle_waiter, *client.tasks):
                if task:
                    task.cancel()
            if client.protocol.transport:
                client.protocol.transport.abort()

    async def _greet(self) -> None:
        server, lost = self.server, asyncio.Event()
        self._lost, self._farewell = lost, ""
        self._client = client = IMAP4(
            server.host,
            server.port,
            timeout=3600,
            conn_lost_cb=lambda _: lost.set(),
            ssl_context=self._tls if server.security == "tls" else None,
        )
        self._listen(client.protocol)
        await self._call(client.wait_hello_from_server())
        client.protocol.capabilities = {word.upper() for word in client.protocol.capabilities}
        if server.security == "starttls":
            await self._start_tls(client.protocol)
            await self._ask_capabilities()  # LOGINDISABLED is lifted by it.

    def _listen(self, protocol: Any) -> None:
        """Catches what the library drops: a BYE, and an EXISTS that comes during a command."""
        handle_line, receive = protocol._handle_line, protocol.data_received

        def watching(line: bytes, command: Any) -> Any:
            if line.startswith(b"* ") and line.rstrip().upper().endswith(b" EXISTS"):
                self.news.set()
            if line[:5].upper() == b"* BYE":
                self._farewell = self._login.without_secret(line[5:].decode("utf-8", "replace"))
                return None
            return handle_line(line, command)

        def in_pieces(data: bytes) -> None:
            for start in range(0, len(data), _PIECE):
                receive(data[start : start + _PIECE])

        protocol._handle_line, protocol.data_received = watching, in_pieces

    async def _start_tls(self, protocol: Any) -> None:
        if not self.offers("STARTTLS"):
            raise ChannelError(
                f'The IMAP server {self.server} offers no STARTTLS; try security = "tls".'
            )
        await self._ok(self._execute("STARTTLS"), "STARTTLS")
        protocol.incomplete_line = b""  # Nothing sent in the clear may pass for a secured reply.
        secured = asyncio.get_running_loop().start_tls(
            protocol.transport, protocol, self._tls, server_hostname=self.server.host
        )
        protocol.transport = await self._call(secured)

    async def _ask_capabilities(self) -> None:
        lines = await self._ok(self._execute("CAPABILITY"), "CAPABILITY")
        words = b" ".join(lines[:-1]).decode("ascii", "replace").upper().split()
        self._client.protocol.capabilities = set(words)

    async def _log_in(self, proof: str) -> None:
        login, server = self._login, self.server
        if login.tokens:
            response = await self._authenticate("XOAUTH2", login.encoded(proof), at_once=True)
        elif not self.offers("LOGINDISABLED"):
            response = await self._call(self._client.login(quoted(login.user), proof))
        elif server.security == "none":
            raise ChannelError(
                f"The IMAP server {server} takes no password without encryption (LOGINDISABLED); "
                'set security = "starttls" or "tls".'
            )
        elif self.offers("AUTH=PLAIN"):
            response = await self._authenticate("PLAIN", login.encoded(proof), at_once=False)
        else:
            raise ChannelError(
                f"The IMAP server {server} takes no password (LOGINDISABLED); use [mail.oauth]."
            )
        if response.result != "OK":
            words = response.lines[-1].decode("utf-8", "replace")
            if imap_blames_login(words):
                raise login.refused("IMAP", server, words)
            raise login.put_off("IMAP", server, words)
        self._client.protocol.state = "AUTH"

    async def _authenticate(self, mechanism: str, encoded: str, at_once: bool) -> Any:
        """Sends the proof with the command, or else when the server asks for it."""
        protocol = self._client.protocol
        # Any further challenge is an error's details, and awaits an empty line.
        answers = iter([] if at_once else [encoded])
        protocol._continuation = lambda _: protocol.send(next(answers, ""))
        arguments = (mechanism, encoded) if at_once else (mechanism,)
        response = await self._call(self._execute("AUTHENTICATE", *arguments))
        del protocol._continuation
        return response

    def _execute(self, name: str, *arguments: str) -> Any:
        protocol = self._client.protocol
        return protocol.execute(Command(name, protocol.new_tag(), *arguments))

    async def _ok(self, command: Awaitable[Any], name: str) -> list[bytes]:
        response = await self._call(command)
        if response.result != "OK":
            raise Refused(f"it refused {name}: {imap_replies.said(response.lines)}")
        return list(response.lines)

    async def _call(self, command: Awaitable[Any], limit: float = 0) -> Any:
        work, lost = asyncio.ensure_future(command), asyncio.ensure_future(self._lost.wait())
        try:
            await asyncio.wait(
                (work, lost), timeout=limit or TIMEOUT, return_when=asyncio.FIRST_COMPLETED
            )
            if lost.done():  # The real cause, such as a bad certificate, may be a step behind.
                await asyncio.wait((work,), timeout=0.05)
            if work.done():
                if work.exception():
                    self.drop()
                return work.result()
            self.drop()
            if self._farewell:
                raise ConnectionError(f"it closed the connection: {self._farewell}")
            if lost.done():
                raise ConnectionError("the connection was lost")
            raise TimeoutError("it did not answer in time")
        finally:
            work.cancel()
            lost.cancel()


async def _start_idle(client: Any) -> Any:
    """The running IDLE, or None if the server refuses it."""
    try:
        return await client.idle_start(timeout=RENEW_IDLE * 2)
    except AioImapException:
        return None

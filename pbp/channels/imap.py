"""An IMAP mailbox, read with aioimaplib and never changed.

The library does not raise when a connection dies, so every call here races against its loss
and against a timeout, and any failure starts a new connection.
"""

import asyncio
import base64
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import suppress
from typing import Any

from aioimaplib import IMAP4, AioImapException, Command, quoted

from ..config import MailConfig, tls_context
from ..messages import LARGEST_MAIL, Arrival, ChannelError
from .failures import connection_failure
from .login import Login

TIMEOUT = 30.0
RENEW_IDLE = 300
_BATCH = 100
"""About a thousand response lines at once overflow the library's stack."""
_BATCH_BYTES = 8_000_000
_SLOWEST = 50_000
"""Bytes a second that a fetch is given time for."""
_TRANSIENT = re.compile(
    r"\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG)\]|too many|try again", re.IGNORECASE
)
_FAILURES = (OSError, AioImapException, ValueError, RecursionError)

# At lower levels it logs every mail, and some passwords.
logging.getLogger("aioimaplib").setLevel(logging.WARNING)


class ImapMailbox:
    def __init__(self, config: MailConfig, login: Login) -> None:
        assert config.imap
        self._config, self._server, self._login = config, config.imap, login
        self._tls = tls_context(config.ca_file)
        self._client: Any = None
        self._lost = asyncio.Event()
        self._news = asyncio.Event()
        self._validity = 0

    async def connect(self) -> None:
        async for _ in self.fetch(None):
            break

    async def fetch(self, cursor: Any) -> AsyncIterator[tuple[list[Arrival], Any]]:
        try:
            await self._connect()
            if not cursor or (cursor["validity"], cursor["box"]) != (self._validity, self._box):
                # Renumbered: read it all again, and let the inbox drop what it has seen.
                seen = max(await self._search(0), default=0) if cursor else 0
                cursor = {"box": self._box, "validity": self._validity, "uid": 0, "rescan": seen}
                yield [], cursor
            self._news.set()
            while self._news.is_set():  # Mail that comes during a search may be missing from it.
                self._news.clear()
                uids = await self._search(cursor["uid"])
                for start in range(0, len(uids), _BATCH):
                    sizes = await self._sizes(uids[start : start + _BATCH])
                    for group in _groups(sizes):
                        arrivals = await self._bodies(group, cursor["rescan"])
                        cursor = cursor | {"uid": max(group)}
                        yield arrivals, cursor
        except _FAILURES as error:
            self._drop()
            raise connection_failure("IMAP", self._server, error) from error
        except ChannelError:
            self._drop()
            raise

    async def check(self) -> bool:
        """Logs in and opens the folder. Returns whether the server has IDLE."""
        await self.connect()
        return bool(self._client.has_capability("IDLE"))

    async def wait(self, interrupt: asyncio.Event) -> None:
        if not self._client or not self._client.has_capability("IDLE"):
            await interrupt.wait()
            return
        try:
            idle = await self._call(self._client.idle_start(timeout=RENEW_IDLE * 2))
            events = [asyncio.ensure_future(e.wait()) for e in (self._news, self._lost, interrupt)]
            try:
                await asyncio.wait(events, timeout=RENEW_IDLE, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for event in events:
                    event.cancel()
            self._client.idle_done()
            await self._call(idle)
            while not self._client.protocol.idle_queue.empty():
                self._client.protocol.idle_queue.get_nowait()
        except _FAILURES:
            self._drop()
            await asyncio.sleep(1)  # A server that fails every IDLE must not be hammered.

    async def close(self) -> None:
        if self._client and not self._client.has_pending_idle():
            with suppress(*_FAILURES):
                await self._call(self._client.logout(), 2)
        self._drop()

    @property
    def _box(self) -> str:
        return f"{self._config.login} {self._config.folder}"

    async def _connect(self) -> None:
        if self._client:
            with suppress(*_FAILURES):
                await self._ok(self._client.noop(), "NOOP")
                return
            self._drop()
        server, lost = self._server, asyncio.Event()
        self._lost = lost
        self._client = client = IMAP4(
            server.host,
            server.port,
            timeout=3600,
            conn_lost_cb=lambda _: lost.set(),
            ssl_context=self._tls if server.security == "tls" else None,
        )
        self._watch_for_news(client.protocol)
        await self._call(client.wait_hello_from_server())
        if server.security == "starttls":
            await self._start_tls(client.protocol)
        await self._log_in(client)
        await self._call(client.protocol.capability())
        folder = self._config.folder
        response = await self._call(client.select(quoted(_modified_utf7(folder))))
        found = re.search(rb"UIDVALIDITY (\d+)", b" ".join(response.lines))
        if response.result != "OK" or not found:
            raise ChannelError(f"The IMAP server {server} cannot open '{folder}'; check 'folder'.")
        self._validity = int(found[1])

    async def _log_in(self, client: Any) -> None:
        login = self._login
        if login.tokens:
            # A server that rejects the token first asks for an empty line, which the library
            # never sends.
            client.protocol._continuation = lambda _: client.protocol.transport.write(b"\r\n")
            response = await self._call(client.xoauth2(login.user, await login.tokens.access()))
            del client.protocol._continuation
        else:
            response = await self._call(client.login(quoted(login.user), login.password))
        if response.result != "OK":
            if _TRANSIENT.search(said := _said(response)):
                raise ChannelError(f"The IMAP server {self._server} cannot log in now: {said}")
            raise login.refused("IMAP", self._server)

    def _watch_for_news(self, protocol: Any) -> None:
        """The library drops an EXISTS that comes during a command, and IDLE never repeats it."""
        handle_line, news = protocol._handle_line, self._news

        def watching(line: bytes, command: Any) -> Any:
            if line.startswith(b"* ") and line.rstrip().upper().endswith(b" EXISTS"):
                news.set()
            return handle_line(line, command)

        protocol._handle_line = watching

    async def _start_tls(self, protocol: Any) -> None:
        if "STARTTLS" not in protocol.capabilities:
            raise ChannelError(
                f'The IMAP server {self._server} offers no STARTTLS; try security = "tls".'
            )
        loop = asyncio.get_running_loop()
        await self._ok(
            protocol.execute(Command("STARTTLS", protocol.new_tag(), loop=loop)), "STARTTLS"
        )
        protocol.incomplete_line = b""  # Nothing sent in the clear may pass for a secured reply.
        secured = loop.start_tls(
            protocol.transport, protocol, self._tls, server_hostname=self._server.host
        )
        protocol.transport = await self._call(secured)

    async def _search(self, after: int) -> list[int]:
        response = await self._ok(
            self._client.uid_search(f"UID {after + 1}:*", charset=None), "SEARCH"
        )
        numbers = (
            int(word) for line in response.lines[:-1] for word in line.split() if word.isdigit()
        )
        return sorted(uid for uid in numbers if uid > after)  # "n:*" always includes the last mail.

    async def _sizes(self, uids: list[int]) -> dict[int, int]:
        response = await self._ok(
            self._client.uid("fetch", _set(uids), "(UID RFC822.SIZE)"), "FETCH"
        )
        sizes = dict.fromkeys(uids, 0)
        for line in response.lines:
            uid, size = re.search(rb"UID (\d+)", line), re.search(rb"RFC822.SIZE (\d+)", line)
            if uid and size and int(uid[1]) in sizes:
                sizes[int(uid[1])] = int(size[1])
        return sizes

    async def _bodies(self, sizes: dict[int, int], rescan: int) -> list[Arrival]:
        total = sum(sizes.values())
        too_large = total > LARGEST_MAIL
        items = f"(UID BODY.PEEK[{'HEADER' * too_large}])"
        fetch = self._client.uid("fetch", _set(list(sizes)), items)
        lines = (
            await self._ok(fetch, "FETCH", TIMEOUT + min(total, LARGEST_MAIL) / _SLOWEST)
        ).lines
        found = {}
        for n, line in enumerate(lines):
            if isinstance(line, bytearray):  # A literal. Its UID comes before it or after it.
                uid = re.search(rb"UID (\d+)", lines[n - 1]) or re.search(
                    rb"UID (\d+)", lines[n + 1]
                )
                if not uid:
                    raise ValueError("it sent a mail without its UID")
                found[int(uid[1])] = bytes(line)
        return [
            Arrival(f"{self._validity}/{uid}", raw, total * too_large, rescanned=uid <= rescan)
            for uid, raw in sorted(found.items())
        ]

    async def _ok(self, command: Awaitable[Any], name: str, limit: float = 0) -> Any:
        response = await self._call(command, limit)
        if response.result != "OK":
            raise ValueError(f"it refused {name}: {_said(response)}")
        return response

    async def _call(self, command: Awaitable[Any], limit: float = 0) -> Any:
        work, lost = asyncio.ensure_future(command), asyncio.ensure_future(self._lost.wait())
        try:
            await asyncio.wait(
                (work, lost), timeout=limit or TIMEOUT, return_when=asyncio.FIRST_COMPLETED
            )
            if lost.done():  # The real cause, such as a bad certificate, may be a step behind.
                await asyncio.wait((work,), timeout=0.05)
            if work.done():
                return work.result()
            raise ConnectionError("the connection was lost") if lost.done() else TimeoutError()
        finally:
            work.cancel()
            lost.cancel()

    def _drop(self) -> None:
        if client := self._client:
            self._client = None
            for task in (client._client_task, client._idle_waiter, *client.tasks):
                if task:
                    task.cancel()
            if client.protocol.transport:
                client.protocol.transport.abort()


def _groups(sizes: dict[int, int]) -> Iterator[dict[int, int]]:
    """Runs of mails that fit in memory together. A large one goes alone."""
    group: dict[int, int] = {}
    for uid, size in sizes.items():
        if group and sum(group.values()) + size > _BATCH_BYTES:
            yield group
            group = {}
        group[uid] = size
    yield group


def _set(uids: list[int]) -> str:
    return ",".join(map(str, uids))


def _said(response: Any) -> str:
    return b" ".join(response.lines[-1:]).decode("ascii", "replace")[:200]


def _modified_utf7(name: str) -> str:
    """RFC 3501, section 5.1.3."""

    def encode(found: re.Match[str]) -> str:
        return f"&{base64.b64encode(found[0].encode('utf-16-be'), b'+,').decode().rstrip('=')}-"

    return re.sub(r"[^ -~]+", encode, name.replace("&", "&-"))

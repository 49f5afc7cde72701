"""The mail side of the daemon: mailbox to inbox, and outbox to the sender."""

import asyncio
import logging
import time
from contextlib import suppress

from ..channels.mail import open_mail_channel
from ..config import MailConfig
from ..errors import Refusal
from ..messages import ChannelError, Letter, LoginRefused
from ..store import health, inbox, outbox
from ..store.failures import is_storage_failure, summary
from ..store.models import Outbox
from .database_thread import DatabaseThread
from .logins import hint_of
from .sending import send_due

FIRST_LOGIN = 45
"""Seconds that the start waits for it. systemd gives a service 90 to become ready."""
_REST = 15
"""Seconds between looks at a sending limit that has been reached."""
log = logging.getLogger("pbp")


class MailRoute:
    def __init__(self, worker: DatabaseThread, config: MailConfig) -> None:
        self._worker, self._config = worker, config
        self._mailbox, self._sender = open_mail_channel(config)
        self.poll = config.poll

    async def start(self) -> None:
        """Raises a Refusal if the login is refused. Any other failure may pass, and is left."""
        await self._mind_the_password()
        channel = await self._worker.store(health.get, health.MAIL_IN)
        if channel.refused_login and channel.not_before > self._worker.now():
            raise Refusal(channel.error)
        try:
            async with asyncio.timeout(FIRST_LOGIN):
                await self._mailbox.connect()
        except LoginRefused as error:
            await self._worker.failed(health.MAIL_IN, error, is_last_word=True)
            await self._mind_the_password()
            raise Refusal(str(error)) from None
        except ChannelError as error:
            await self._worker.failed(health.MAIL_IN, error)
        except TimeoutError:
            await self._mailbox.close()

    def is_wanted(self) -> bool:
        return health.MAIL_IN in self._worker.wanted

    async def read(self, everything: bool = True) -> bool:
        worker = self._worker
        if not everything and not self.is_wanted():
            return False
        worker.wanted.discard(health.MAIL_IN)
        await self._mind_the_password()
        if not await worker.may_try(health.MAIL_IN):
            return False
        started = worker.now()
        cursor = (await worker.store(health.get, health.MAIL_IN)).cursor
        try:
            async for arrivals, moved in self._mailbox.fetch(cursor):
                await worker.store(inbox.store_mail, arrivals, moved, worker.now())
                if worker.stopping:
                    return False
        except Exception as error:  # A strange answer must not stop the sending, or the forums.
            if not isinstance(error, ChannelError):
                if is_storage_failure(error):
                    raise
                log.exception("the mailbox could not be read")
                await self._mailbox.close()
                error = ChannelError(f"Cannot read the mailbox: {summary(error)}")
            await worker.failed(health.MAIL_IN, error)
            await self._mind_the_password()
            return False
        await worker.worked(health.MAIL_IN, started)
        return True

    async def send(self) -> bool:
        worker = self._worker
        if isinstance(worker.failures.get(health.MAIL_IN), LoginRefused):
            return False  # The password is the same, and more tries could lock the account.
        most = await worker.store(outbox.allowance, self._config, worker.now())
        if most <= 0:
            worker.resting[health.MAIL_OUT] = time.monotonic() + _REST
        done = most > 0 and await send_due(worker, health.MAIL_OUT, self._send, most)
        if not done:
            await self._sender.close()
        if isinstance(worker.failures.get(health.MAIL_OUT), LoginRefused):
            await self._mind_the_password()
        return done

    async def wait(self, woken: asyncio.Event) -> None:
        await self._mailbox.wait(woken)

    async def close(self) -> None:
        await self._mailbox.close()
        await self._sender.close()

    async def _send(self, row: Outbox) -> None:
        await self._sender.send(Letter.model_validate_json(row.payload))

    async def _mind_the_password(self) -> None:
        """Remembers a password that was refused, and ends the wait when it has been changed."""
        config = self._config
        file = config.oauth.token_file if config.oauth else config.password_file
        refused = await self._worker.store(health.with_refused_login)
        if file and refused:
            with suppress(Refusal):  # The file may be in the middle of being replaced.
                hint = hint_of(config.login, file)
                for channel in refused:
                    await self._worker.store(health.note_login, channel, hint)

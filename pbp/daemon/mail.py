"""The mail side of the daemon: mailbox to inbox, and outbox to the sender."""

import asyncio

from ..channels.mail import open_mail_channel
from ..config import MailConfig
from ..durations import DAY, MINUTE
from ..messages import ChannelError, Letter, LoginRefused
from ..store import health, inbox, outbox
from ..store.models import Outbox
from .database_thread import DatabaseThread
from .sending import send_due


class MailRoute:
    def __init__(self, worker: DatabaseThread, config: MailConfig) -> None:
        self._worker, self._config = worker, config
        self._mailbox, self._sender = open_mail_channel(config)
        self.poll = config.poll

    def is_wanted(self) -> bool:
        return health.MAIL_IN in self._worker.wanted

    async def read(self, everything: bool = True) -> bool:
        worker = self._worker
        if not everything and not self.is_wanted():
            return False
        worker.wanted.discard(health.MAIL_IN)
        if not await worker.may_try(health.MAIL_IN):
            return False
        started = worker.now()
        cursor = (await worker.store(health.get, health.MAIL_IN)).cursor
        try:
            async for arrivals, moved in self._mailbox.fetch(cursor):
                await worker.store(inbox.store_mail, arrivals, moved, worker.now())
                if worker.stopping:
                    return False
        except ChannelError as error:
            await worker.failed(health.MAIL_IN, error)
            return False
        await worker.worked(health.MAIL_IN, started)
        return True

    async def send(self) -> bool:
        if isinstance(self._worker.failures.get(health.MAIL_IN), LoginRefused):
            return False  # The password is the same, and more tries could lock the account.
        most = await self._worker.store(self._allowance)
        if most <= 0:
            self._worker.resting[health.MAIL_OUT] = self._worker.now() + MINUTE / 4
        done = most > 0 and await send_due(self._worker, health.MAIL_OUT, self._send, most)
        if not done:
            await self._sender.close()
        return done

    async def wait(self, woken: asyncio.Event) -> None:
        await self._mailbox.wait(woken)

    async def close(self) -> None:
        await self._mailbox.close()
        await self._sender.close()

    async def _send(self, row: Outbox) -> None:
        await self._sender.send(Letter.model_validate_json(row.payload))

    def _allowance(self) -> int:
        limits = ((self._config.per_minute, MINUTE), (self._config.per_day, DAY))
        now = self._worker.now()
        left = (
            limit - outbox.sent_since(health.MAIL_OUT, now - span)
            for limit, span in limits
            if limit
        )
        return min([100, *left])

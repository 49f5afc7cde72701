"""The mail side of the daemon: mailbox to inbox, and outbox to the sender."""

import asyncio

from ..channels.mail import open_mail_channel
from ..config import MailConfig
from ..durations import DAY, MINUTE
from ..messages import ChannelError, Letter, LoginRefused
from ..store import health, inbox, outbox
from ..store.models import Outbox
from .office import Office
from .sending import send_due


class MailRoute:
    def __init__(self, office: Office, config: MailConfig) -> None:
        self._office, self._config = office, config
        self._mailbox, self._sender = open_mail_channel(config)
        self.poll = config.poll

    def is_wanted(self) -> bool:
        return health.MAIL_IN in self._office.wanted

    async def read(self, everything: bool = True) -> bool:
        office = self._office
        if not everything and not self.is_wanted():
            return False
        office.wanted.discard(health.MAIL_IN)
        if not await office.may_try(health.MAIL_IN):
            return False
        started = office.now()
        cursor = (await office.store(health.get, health.MAIL_IN)).cursor
        try:
            async for arrivals, moved in self._mailbox.fetch(cursor):
                await office.store(inbox.store_mail, arrivals, moved, office.now())
                if office.stopping:
                    return False
        except ChannelError as error:
            await office.failed(health.MAIL_IN, error)
            return False
        await office.worked(health.MAIL_IN, started)
        return True

    async def send(self) -> bool:
        if isinstance(self._office.failures.get(health.MAIL_IN), LoginRefused):
            return False  # The password is the same, and more tries could lock the account.
        most = await self._office.store(self._allowance)
        if most <= 0:
            self._office.resting[health.MAIL_OUT] = self._office.now() + MINUTE / 4
        done = most > 0 and await send_due(self._office, health.MAIL_OUT, self._send, most)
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
        now = self._office.now()
        left = (
            limit - outbox.sent_since(health.MAIL_OUT, now - span)
            for limit, span in limits
            if limit
        )
        return min([100, *left])

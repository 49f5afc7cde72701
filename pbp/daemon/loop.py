"""One route's life in the daemon: work, wait, and work again."""

import asyncio
import logging
import time

from ..store import health
from ..store.failures import storage_failure
from .database_thread import DatabaseThread, on_progress
from .mail import MailRoute
from .routes import Route, work

_STORAGE_PAUSE = 2
"""Seconds between tries at a database that cannot be written."""
log = logging.getLogger("pbp")


class Loop:
    """Each route has its own, so that a slow board never holds up the mail."""

    def __init__(self, worker: DatabaseThread, route: Route) -> None:
        self.worker, self.route = worker, route
        self.woken = asyncio.Event()
        self.working_since: float | None = None
        """When it last got on, by the monotonic clock; or None while it waits."""
        self._trouble = ""

    async def wake(self) -> None:
        self.woken.set()

    def has_share_in(self, waiting: set[str]) -> bool:
        mail = {health.MAIL_IN, health.MAIL_OUT}
        own = waiting & mail if isinstance(self.route, MailRoute) else waiting - mail
        return self.working_since is None and bool(own or "judge" in waiting)

    async def run(self) -> None:
        on_progress.set(self._got_on)
        while not self.worker.stopping:
            self.woken.clear()
            self._got_on()
            await self._work()
            self.working_since = None
            if self._trouble:
                await asyncio.sleep(_STORAGE_PAUSE)
            elif not self.worker.stopping:
                await self.route.wait(self.woken)

    async def _work(self) -> None:
        """Does one pass. A failure of the database is logged once, however long it lasts."""
        trouble = ""
        try:
            await work(self.worker, [self.route])
        except Exception as error:
            if not (trouble := storage_failure(error)):
                raise
        if trouble and trouble != self._trouble:
            log.error("Cannot write to the database: %s. The work waits.", trouble)
        elif self._trouble and not trouble:
            log.info("The database works again.")
        self._trouble = trouble

    def _got_on(self) -> None:
        self.working_since = time.monotonic()

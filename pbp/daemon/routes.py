"""The ways in and out, and one pass over them."""

import asyncio
import logging
from typing import Protocol

from ..store import tidying
from ..store.failures import is_storage_failure, storage_failure
from .database_thread import DatabaseThread
from .mail import MailRoute

log = logging.getLogger("pbp")


class Route(Protocol):
    poll: float

    async def start(self) -> None: ...
    def is_wanted(self) -> bool: ...
    async def read(self, everything: bool = True) -> bool: ...
    async def send(self) -> bool: ...
    async def wait(self, woken: asyncio.Event) -> None: ...
    async def close(self) -> None: ...


def open_routes(worker: DatabaseThread) -> list[Route]:
    routes: list[Route] = [MailRoute(worker, worker.config.mail)] if worker.config.mail else []
    if worker.config.forums:
        from .forums import ForumRoute  # Its libraries take memory that a mail host need not spend.

        routes.append(ForumRoute(worker))
    return routes


async def work(worker: DatabaseThread, routes: list[Route]) -> None:
    """Reads, judges and sends until nothing is left that can be done now."""
    for route in routes:
        await route.read()
    busy, has_worked = True, False
    while busy and not worker.stopping:
        busy = await worker.settle()
        for route in routes:
            busy |= await route.send()
        if not busy:
            for route in routes:
                busy |= await route.read(everything=False)
        has_worked |= busy
    if has_worked:
        await _tidy(worker)


async def _tidy(worker: DatabaseThread) -> None:
    try:
        await worker.store(tidying.tidy)
    except Exception as error:  # Shrinking takes room of its own, and nothing depends on it.
        if not is_storage_failure(error):
            raise
        log.warning("Cannot shrink the database: %s.", storage_failure(error))

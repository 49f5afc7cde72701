"""Emptying the outbox into one channel."""

import logging
from collections.abc import Awaitable, Callable

from ..judge.rounds import deliveries
from ..messages import ChannelError, Undeliverable
from ..store import outbox
from ..store.models import Outbox
from .database_thread import DatabaseThread

log = logging.getLogger("pbp")


async def send_due(
    worker: DatabaseThread, channel: str, send: Callable[[Outbox], Awaitable[None]], most: int = 100
) -> bool:
    """One batch. True if any message left the queue or was put off."""
    rows = await worker.store(outbox.due, channel, worker.now(), most)
    if not rows or not await worker.may_try(channel):
        return False
    held_up: set[str] = set()
    done = False
    for row in rows:
        if worker.stopping:
            break
        if row.destination in held_up:
            continue
        try:
            await send(row)
        except ChannelError as error:
            await worker.failed(channel, error)
            return done
        except Exception as error:
            if not isinstance(error, Undeliverable):
                log.exception("message out-%d could not be sent", row.id)
                error = Undeliverable(f"{type(error).__name__}: {error}", final=False)
            held_up.add(row.destination)
            await worker.judge(deliveries.refused, row, error)
        else:
            await worker.judge(deliveries.delivered, row)
        if not done:
            await worker.worked(channel, worker.now())
        done = True
    return done

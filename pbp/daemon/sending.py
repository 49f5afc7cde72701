"""Emptying the outbox into one channel."""

import logging
from collections.abc import Awaitable, Callable

from ..judge import traffic
from ..messages import ChannelError, Undeliverable
from ..store import outbox
from ..store.models import Outbox
from .office import Office

log = logging.getLogger("pbp")


async def send_due(
    office: Office, channel: str, send: Callable[[Outbox], Awaitable[None]], most: int = 100
) -> bool:
    """One batch. True if any message left the queue or was put off."""
    rows = await office.store(outbox.due, channel, office.now(), most)
    if not rows or not await office.may_try(channel):
        return False
    held_up: set[str] = set()
    done = False
    for row in rows:
        if office.stopping:
            break
        if row.destination in held_up:
            continue
        try:
            await send(row)
        except ChannelError as error:
            await office.failed(channel, error)
            return done
        except Exception as error:
            if not isinstance(error, Undeliverable):
                log.exception("message out-%d could not be sent", row.id)
                error = Undeliverable(f"{type(error).__name__}: {error}", final=False)
            held_up.add(row.destination)
            await office.judge(traffic.refused, row, error)
        else:
            await office.judge(traffic.delivered, row)
        if not done:
            await office.worked(channel, office.now())
        done = True
    return done

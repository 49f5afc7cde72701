"""Emptying the outbox into one channel."""

import logging
from collections.abc import Callable, Coroutine
from typing import Any

from ..judge.rounds import deliveries
from ..judge.rounds.deliveries import Refused
from ..messages import ChannelError, Concern, Undeliverable
from ..store import outbox
from ..store.failures import is_storage_failure, summary
from ..store.in_hand import Kind, Work
from ..store.models import Outbox
from .database_thread import DatabaseThread
from .time_limit import stepwise

Send = Callable[[Outbox], Coroutine[Any, Any, None]]
MOST_UNEXPLAINED = 3
"""How many refusals that name no cause are risked in a row."""
log = logging.getLogger("pbp")


async def send_due(
    worker: DatabaseThread, channel: str, send: Send, most: int = outbox.BATCH
) -> bool:
    """Sends one batch. True if any message left the queue or was put off.

    A refusal that names no cause is put down to its destination if the next message goes through,
    and to the whole account if several destinations have had one.
    """
    rows = await worker.store(_batch, channel, worker.now())
    if not rows or not await worker.may_try(channel):
        return False
    held_up: set[str] = set()
    unexplained: list[Refused] = []
    delivered = 0
    for row in rows:
        if worker.stopping or delivered == most or len(unexplained) == MOST_UNEXPLAINED:
            break
        if row.destination in held_up:
            continue
        try:
            refusal = await _try(send, row)
        except ChannelError as error:
            await worker.failed(channel, error)
            return bool(delivered)
        if refusal:
            held_up.add(row.destination)
            if not await worker.judge(deliveries.refused, row, refusal):
                unexplained.append((row, refusal))
            continue
        await worker.judge(deliveries.delivered, row, unexplained)
        unexplained = []
        delivered += 1
        worker.delivered += 1
        if delivered == 1:
            await worker.worked(channel, worker.now())
    await _judge_the_account(worker, channel, unexplained, delivered)
    return True


def _batch(channel: str, now: float) -> list[Outbox]:
    """What is due. A few unexplained messages lead, so that other mail can explain them."""
    rows = outbox.due(channel, now)
    if not rows:
        return []
    unexplained = outbox.unexplained(channel)
    leading = unexplained[: MOST_UNEXPLAINED - 1]
    in_doubt = {row.destination for row in unexplained}
    rest = [row for row in rows if row not in leading]
    return leading + sorted(rest, key=lambda row: row.destination in in_doubt)


async def _try(send: Send, row: Outbox) -> Undeliverable | None:
    """Sends one message. Returns its refusal, if it had one. Raises ChannelError."""
    try:
        await stepwise(Work(Kind.OUTGOING, row.id), send(row))
    except Undeliverable as refusal:
        return refusal
    except Exception as error:
        if isinstance(error, ChannelError) or is_storage_failure(error):
            raise
        log.exception("message out-%d could not be sent", row.id)
        return Undeliverable(summary(error), final=False, concern=Concern.MESSAGE)
    return None


async def _judge_the_account(
    worker: DatabaseThread, channel: str, unexplained: list[Refused], delivered: int
) -> None:
    """Notes whether the channel works, after a batch in which the server did not blame it."""
    in_doubt = len(await worker.store(outbox.unexplained, channel))
    if unexplained and in_doubt > 1:
        why = f"Mail to several addresses is refused, so all of it waits. {unexplained[-1][1]}"
        await worker.failed(channel, ChannelError(why))
    elif not delivered and in_doubt <= 1 and not worker.stopping:
        await worker.worked(channel, worker.now())

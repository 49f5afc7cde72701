"""Ending the process when one piece of work hangs. `deaths` does the rest at the next start."""

import asyncio
import faulthandler
import types
from collections.abc import AsyncIterator, Callable, Coroutine, Generator
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from ..store import in_hand
from ..store.in_hand import Work

T = TypeVar("T")
TIME_LIMIT = 60.0
"""Seconds for one message, or one round, without waiting for any server."""
_STANDARD_ERROR = 2


@asynccontextmanager
async def enforced() -> AsyncIterator[None]:
    """Ends the process, with a traceback, if work is in hand or the event loop stalls for too long.

    faulthandler's timer needs no lock of Python's, so even a runaway pattern cannot hold it up.
    """

    def wind_up() -> None:
        left = max(TIME_LIMIT - in_hand.longest_held(), 0.001)
        faulthandler.dump_traceback_later(left, file=_STANDARD_ERROR, exit=True)

    async def keep_winding() -> None:
        while True:
            await asyncio.sleep(TIME_LIMIT / 20)
            wind_up()

    wind_up()
    winding = asyncio.create_task(keep_winding())
    try:
        yield
    finally:
        winding.cancel()
        faulthandler.cancel_dump_traceback_later()


@types.coroutine
def stepwise(work: Work, coroutine: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
    """Awaits a coroutine, with the work in hand only while the coroutine computes.

    While it waits for a server, a death is not its doing, and the time does not count.
    """
    resume: Callable[[Any], Any] = coroutine.send
    value = None
    while True:
        try:
            with in_hand.holding(work):
                awaited = resume(value)
        except StopIteration as end:
            result: T = end.value
            return result
        try:
            resume, value = coroutine.send, (yield awaited)
        except (
            BaseException
        ) as error:  # Such as a cancellation, which is the coroutine's to handle.
            resume, value = coroutine.throw, error

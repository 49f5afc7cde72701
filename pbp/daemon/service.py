"""Running the routes: `run_once` to the end of the work, `serve` until a signal."""

import asyncio
import logging
import signal
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial

from ..durations import MINUTE
from ..judge.model import waking
from ..judge.model.context import Context
from ..judge.rounds import outages, wrong_times
from ..messages import ChannelError
from ..store import health, in_hand, inbox, outbox, stale_sites
from ..store.failures import storage_failure
from . import deaths, systemd, time_limit
from .database_thread import DatabaseThread
from .loop import Loop
from .routes import Route, open_routes, work

SWEEP = 2
"""Seconds between looks for work that the command line has left, or that is overdue."""
LONGEST_FLOOD_WAIT = 70
MOST_FLOOD_WAITS = 12
"""Each post and each private message may have to wait for the one before it."""
LONGEST_STEP = 20 * MINUTE
"""An SMTP server may take ten minutes over one mail (RFC 5321, section 4.5.3.2)."""
log = logging.getLogger("pbp")


async def run_once(worker: DatabaseThread) -> list[ChannelError]:
    """Does all that is waiting. Returns the channels' failures."""
    worker.eager, worker.failures = True, {}
    _on_signals(worker, [])
    async with _running(worker) as routes:
        await worker.store(outbox.hurry, health.MAIL_OUT, worker.now())
        await work(worker, routes)
        for _ in range(MOST_FLOOD_WAITS):  # A board asks for seconds, which are worth waiting.
            retry = await worker.store(outbox.next_try, worker.now(), but=health.MAIL_OUT)
            if not retry or retry - worker.now() > LONGEST_FLOOD_WAIT or worker.stopping:
                break
            await asyncio.sleep(max(0, retry - worker.now()))
            await work(worker, routes)
        if worker.config.site:
            from .sites import write_stale

            while await write_stale(worker, min(route.poll for route in routes)):
                await work(worker, routes)  # No other run can start, and mail must not wait.
        return list(worker.failures.values())


async def serve(worker: DatabaseThread) -> None:
    """Works until a signal comes. Raises a Refusal if its first login is refused."""
    async with _running(worker) as routes:
        loops = [Loop(worker, route) for route in routes]
        _on_signals(worker, loops)
        await worker.store(health.retry_all_now)
        for route in routes:
            await route.start()
        systemd.notify("READY=1")
        tasks = [asyncio.create_task(loop.run()) for loop in loops]
        if worker.config.site:
            from .sites import keep_writing  # It takes memory that most hosts need not spend.

            tasks.append(asyncio.create_task(keep_writing(worker)))
        async with _timers(worker, loops):
            try:
                await asyncio.gather(*tasks)
            finally:
                systemd.notify("STOPPING=1")
                _stop(worker, loops)
                await asyncio.wait(tasks)
    log.info("stopped")


@asynccontextmanager
async def _running(worker: DatabaseThread) -> AsyncIterator[list[Route]]:
    """Opens the routes, and puts right whatever the last run or the time since has left."""
    routes = open_routes(worker)
    try:
        await worker.judge(wrong_times.correct)
        await worker.judge(outages.resume_after_downtime, on_timer=worker.eager)
        await worker.store(waking.retry_stuck, worker.now())
        await worker.judge(deaths.count)
        await worker.store(stale_sites.follow, worker.config.site)
        with in_hand.noting(worker.config.database):
            async with time_limit.enforced():
                await worker.judge(deaths.set_messages_aside)
                yield routes
    finally:
        for route in routes:
            await route.close()


@asynccontextmanager
async def _timers(worker: DatabaseThread, loops: list[Loop]) -> AsyncIterator[None]:
    """Wakes the loops: for their polls, for work that is left for them, and at the next deadline.

    Only the deadline is APScheduler's. Its intervals go by the time of day, so they stop when the
    clock is set back, and it counts up every missed one when the clock is set ahead.
    """
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

    # Deadlines live in the database. A job only wakes a loop, so a late one must never be dropped.
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})

    async def sweep() -> None:
        try:
            waiting, soonest = await worker.judge(_outlook, worker)
        except Exception as error:  # A loop that meets the same failure reports it.
            log.debug("Cannot read the database: %s", storage_failure(error) or error)
            waiting, soonest = {"judge"}, None
        for loop in loops:
            if loop.route.is_wanted() or loop.has_share_in(waiting):
                loop.woken.set()
        if soonest and soonest < worker.now() + SWEEP and scheduler.running:
            when = datetime.fromtimestamp(soonest, UTC)
            scheduler.add_job(sweep, "date", run_date=when, id="next", replace_existing=True)

    timers = [_every(SWEEP, sweep), *(_every(loop.route.poll, loop.wake) for loop in loops)]
    if interval := systemd.watchdog_interval():
        timers.append(_every(interval, partial(feed_watchdog, loops)))
    scheduler.start()
    tasks = [asyncio.create_task(timer) for timer in timers]
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
        for task in tasks:
            task.cancel()


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await job()


def _outlook(context: Context, worker: DatabaseThread) -> tuple[set[str], float | None]:
    """What could be done now, by channel or "judge"; and when more will be due."""
    now = context.now
    waiting = set()
    if inbox.has_new() or set(waking.games_due(now)) - worker.blocked:
        waiting.add("judge")
    waiting |= {name for name in outbox.channels_waiting() if outbox.due(name, now, 1)}
    waiting |= worker.failures.keys() & {health.MAIL_IN}
    waiting = {name for name in waiting if health.get(name).retry_at <= now}
    waiting = {name for name in waiting if worker.resting.get(name, 0) <= time.monotonic()}
    times = filter(None, (waking.next_wake(now), outbox.next_try(now)))
    return waiting, min(times, default=None)


async def feed_watchdog(loops: list[Loop]) -> None:
    """Tells systemd that each loop is at rest or getting on, if the judge's thread answers."""
    now = time.monotonic()
    if all(loop.working_since is None or now - loop.working_since < LONGEST_STEP for loop in loops):
        await loops[0].worker.store(systemd.notify, "WATCHDOG=1")


def _stop(worker: DatabaseThread, loops: list[Loop]) -> None:
    worker.stopping = True
    for loop in loops:
        loop.woken.set()


def _on_signals(worker: DatabaseThread, loops: list[Loop]) -> None:
    """Stops on SIGTERM or SIGINT. The message in hand is finished first."""
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, _stop, worker, loops)

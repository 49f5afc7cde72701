"""Running the routes: `run_once` to the end of the work, `serve` until a signal."""

import asyncio
import logging
import signal
from datetime import UTC, datetime
from typing import Protocol

from ..durations import MINUTE
from ..errors import Refusal
from ..judge.model import waking
from ..judge.rounds import outages
from ..messages import ChannelError
from ..store import health, inbox, outbox
from ..store.failures import is_storage_failure
from . import systemd
from .database_thread import DatabaseThread, on_progress
from .mail import MailRoute

SWEEP = 2
"""Seconds between looks for work that the command line has left, or that is overdue."""
LONGEST_FLOOD_WAIT = 70
log = logging.getLogger("pbp")


class Route(Protocol):
    poll: float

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
    busy = True
    while busy and not worker.stopping:
        busy = await worker.settle()
        for route in routes:
            busy |= await route.send()
        if not busy:
            for route in routes:
                busy |= await route.read(everything=False)


async def run_once(worker: DatabaseThread) -> list[ChannelError]:
    """Returns the channels' failures."""
    worker.eager, worker.failures = True, {}
    routes = open_routes(worker)
    _on_signals(worker, [])
    try:
        await worker.store(waking.retry_stuck, worker.now())
        await worker.store(health.move_cursor, health.DAEMON, None)
        await worker.store(outbox.hurry, health.MAIL_OUT, worker.now())
        await work(worker, routes)
        for _ in range(3):  # A board's flood control asks for seconds, which are worth waiting.
            retry = await worker.store(outbox.next_try, worker.now(), but=health.MAIL_OUT)
            if not retry or retry - worker.now() > LONGEST_FLOOD_WAIT or worker.stopping:
                break
            await asyncio.sleep(max(0, retry - worker.now()))
            await work(worker, routes)
        return list(worker.failures.values())
    finally:
        for route in routes:
            await route.close()


async def serve(worker: DatabaseThread) -> None:
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

    loops = [Loop(worker, route) for route in open_routes(worker)]
    _on_signals(worker, loops)
    # Deadlines live in the database. A job only wakes a loop, so a late one must never be dropped.
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})

    async def sweep() -> None:
        try:
            waiting, soonest = await worker.store(_outlook, worker)
        except Exception as error:
            log.error("Cannot read the database: %s", error)
            return
        for loop in loops:
            if loop.route.is_wanted() or loop.has_share_in(waiting):
                loop.woken.set()
        if soonest and soonest < worker.now() + SWEEP and scheduler.running:
            when = datetime.fromtimestamp(soonest, UTC)
            scheduler.add_job(sweep, "date", run_date=when, id="next", replace_existing=True)

    for loop in loops:
        scheduler.add_job(loop.wake, "interval", seconds=loop.route.poll)
    scheduler.add_job(sweep, "interval", seconds=SWEEP)
    if interval := systemd.watchdog_interval():
        scheduler.add_job(feed_watchdog, "interval", [loops], seconds=interval)
    await worker.judge(outages.resume_after_downtime)
    await worker.store(health.retry_all_now)
    await worker.store(waking.retry_stuck, worker.now())
    scheduler.start()
    systemd.notify("READY=1")
    tasks = [asyncio.create_task(loop.run()) for loop in loops]
    try:
        await asyncio.gather(*tasks)
    finally:
        systemd.notify("STOPPING=1")
        scheduler.shutdown(wait=False)
        _stop(worker, loops)
        await asyncio.wait(tasks)
        for loop in loops:
            await loop.route.close()
    log.info("stopped")


class Loop:
    """Each route has its own, so that a slow board never holds up the mail."""

    def __init__(self, worker: DatabaseThread, route: Route) -> None:
        self.worker, self.route = worker, route
        self.woken = asyncio.Event()
        self.working_since: float | None = None
        """When it last got on, or None while it waits."""

    async def wake(self) -> None:
        self.woken.set()

    def _got_on(self) -> None:
        self.working_since = self.worker.now()

    def has_share_in(self, waiting: set[str]) -> bool:
        mail = {health.MAIL_IN, health.MAIL_OUT}
        own = waiting & mail if isinstance(self.route, MailRoute) else waiting - mail
        return self.working_since is None and bool(own or "judge" in waiting)

    async def run(self) -> None:
        worker = self.worker
        on_progress.set(self._got_on)
        while not worker.stopping:
            self.woken.clear()
            self.working_since = worker.now()
            try:
                await work(worker, [self.route])
            except Exception as error:
                if not is_storage_failure(error):
                    raise
                log.error("Cannot write to the database, so the work waits: %s", error)
                self.working_since = None
                await asyncio.sleep(SWEEP)
                continue
            refused = worker.failures.get(health.MAIL_IN)
            if refused and worker.ends_run(health.MAIL_IN, refused):
                raise Refusal(str(refused))
            self.working_since = None
            if not worker.stopping:
                await self.route.wait(self.woken)


def _outlook(worker: DatabaseThread) -> tuple[set[str], float | None]:
    """What could be done now, by channel or "judge"; and when more will be due."""
    now = worker.now()
    waiting = set()
    if inbox.has_new() or set(waking.games_due(now)) - worker.blocked:
        waiting.add("judge")
    waiting |= {name for name in outbox.channels_waiting() if outbox.due(name, now, 1)}
    waiting |= worker.failures.keys() & {health.MAIL_IN}
    waiting = {name for name in waiting if health.get(name).retry_at <= now}
    waiting = {name for name in waiting if worker.resting.get(name, 0) <= now}
    times = filter(None, (waking.next_wake(now), outbox.next_try(now)))
    return waiting, min(times, default=None)


async def feed_watchdog(loops: list[Loop]) -> None:
    """Only while each loop is at rest or getting on, and the judge's thread answers."""
    worker = loops[0].worker
    if all(
        loop.working_since is None or worker.now() - loop.working_since < 10 * MINUTE
        for loop in loops
    ):
        await worker.store(systemd.notify, "WATCHDOG=1")


def _stop(worker: DatabaseThread, loops: list[Loop]) -> None:
    worker.stopping = True
    for loop in loops:
        loop.woken.set()


def _on_signals(worker: DatabaseThread, loops: list[Loop]) -> None:
    """The message in hand is finished first."""
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, _stop, worker, loops)

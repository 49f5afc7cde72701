"""Running the routes: `run_once` to the end of the work, `serve` until a signal."""

import asyncio
import logging
import signal
from datetime import UTC, datetime
from typing import Protocol

from ..durations import MINUTE
from ..errors import Refusal
from ..judge import clock, traffic
from ..judge.faults import is_storage_failure
from ..messages import ChannelError
from ..store import health, inbox, outbox
from . import systemd
from .mail import MailRoute
from .office import Office, on_progress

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


def open_routes(office: Office) -> list[Route]:
    routes: list[Route] = [MailRoute(office, office.config.mail)] if office.config.mail else []
    if office.config.forums:
        from .forums import ForumRoute  # Its libraries take memory that a mail host need not spend.

        routes.append(ForumRoute(office))
    return routes


async def work(office: Office, routes: list[Route]) -> None:
    """Reads, judges and sends until nothing is left that can be done now."""
    for route in routes:
        await route.read()
    busy = True
    while busy and not office.stopping:
        busy = await office.settle()
        for route in routes:
            busy |= await route.send()
        for route in () if busy else routes:
            busy |= await route.read(everything=False)


async def run_once(office: Office) -> list[ChannelError]:
    """Returns the channels' failures."""
    office.eager, office.failures = True, {}
    routes = open_routes(office)
    _on_signals(office, [])
    try:
        await office.store(clock.retry_stuck, office.now())
        await office.store(health.move_cursor, health.DAEMON, None)
        await office.store(outbox.hurry, health.MAIL_OUT, office.now())
        await work(office, routes)
        for _ in range(3):  # A board's flood control asks for seconds, which are worth waiting.
            retry = await office.store(outbox.next_try, office.now(), but=health.MAIL_OUT)
            if not retry or retry - office.now() > LONGEST_FLOOD_WAIT or office.stopping:
                break
            await asyncio.sleep(max(0, retry - office.now()))
            await work(office, routes)
        return list(office.failures.values())
    finally:
        for route in routes:
            await route.close()


async def serve(office: Office) -> None:
    from apscheduler.schedulers.asyncio import AsyncIOScheduler

    loops = [Loop(office, route) for route in open_routes(office)]
    _on_signals(office, loops)
    # Deadlines live in the database. A job only wakes a loop, so a late one must never be dropped.
    scheduler = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})

    async def sweep() -> None:
        try:
            waiting, soonest = await office.store(_outlook, office)
        except Exception as error:
            log.error("Cannot read the database: %s", error)
            return
        for loop in loops:
            if loop.route.is_wanted() or loop.has_share_in(waiting):
                loop.woken.set()
        if soonest and soonest < office.now() + SWEEP and scheduler.running:
            when = datetime.fromtimestamp(soonest, UTC)
            scheduler.add_job(sweep, "date", run_date=when, id="next", replace_existing=True)

    for loop in loops:
        scheduler.add_job(loop.wake, "interval", seconds=loop.route.poll)
    scheduler.add_job(sweep, "interval", seconds=SWEEP)
    if interval := systemd.watchdog_interval():
        scheduler.add_job(feed_watchdog, "interval", [loops], seconds=interval)
    await office.judge(traffic.resume_after_downtime)
    await office.store(health.retry_all_now)
    await office.store(clock.retry_stuck, office.now())
    scheduler.start()
    systemd.notify("READY=1")
    tasks = [asyncio.create_task(loop.run()) for loop in loops]
    try:
        await asyncio.gather(*tasks)
    finally:
        systemd.notify("STOPPING=1")
        scheduler.shutdown(wait=False)
        _stop(office, loops)
        await asyncio.wait(tasks)
        for loop in loops:
            await loop.route.close()
    log.info("stopped")


class Loop:
    """Each route has its own, so that a slow board never holds up the mail."""

    def __init__(self, office: Office, route: Route) -> None:
        self.office, self.route = office, route
        self.woken = asyncio.Event()
        self.working_since: float | None = None
        """When it last got on, or None while it waits."""

    async def wake(self) -> None:
        self.woken.set()

    def _got_on(self) -> None:
        self.working_since = self.office.now()

    def has_share_in(self, waiting: set[str]) -> bool:
        mail = {health.MAIL_IN, health.MAIL_OUT}
        own = waiting & mail if isinstance(self.route, MailRoute) else waiting - mail
        return self.working_since is None and bool(own or "judge" in waiting)

    async def run(self) -> None:
        office = self.office
        on_progress.set(self._got_on)
        while not office.stopping:
            self.woken.clear()
            self.working_since = office.now()
            try:
                await work(office, [self.route])
            except Exception as error:
                if not is_storage_failure(error):
                    raise
                log.error("Cannot write to the database, so the work waits: %s", error)
                self.working_since = None
                await asyncio.sleep(SWEEP)
                continue
            refused = office.failures.get(health.MAIL_IN)
            if refused and office.ends_run(health.MAIL_IN, refused):
                raise Refusal(str(refused))
            self.working_since = None
            if not office.stopping:
                await self.route.wait(self.woken)


def _outlook(office: Office) -> tuple[set[str], float | None]:
    """What could be done now, by channel or "judge"; and when more will be due."""
    now = office.now()
    waiting = set()
    if inbox.next_new() or set(clock.games_due(now)) - office.blocked:
        waiting.add("judge")
    waiting |= {name for name in outbox.channels_waiting() if outbox.due(name, now, 1)}
    waiting |= office.failures.keys() & {health.MAIL_IN}
    waiting = {name for name in waiting if health.get(name).retry_at <= now}
    waiting = {name for name in waiting if office.resting.get(name, 0) <= now}
    times = filter(None, (clock.next_wake(now), outbox.next_try(now)))
    return waiting, min(times, default=None)


async def feed_watchdog(loops: list[Loop]) -> None:
    """Only while each loop is at rest or getting on, and the judge's thread answers."""
    office = loops[0].office
    if all(
        loop.working_since is None or office.now() - loop.working_since < 10 * MINUTE
        for loop in loops
    ):
        await office.store(systemd.notify, "WATCHDOG=1")


def _stop(office: Office, loops: list[Loop]) -> None:
    office.stopping = True
    for loop in loops:
        loop.woken.set()


def _on_signals(office: Office, loops: list[Loop]) -> None:
    """The message in hand is finished first."""
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, _stop, office, loops)

"""The judge and its database, as the channels' loops see them: on a thread of their own."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from .. import store
from ..judge.inbound import intake
from ..judge.model import waking
from ..judge.model.context import Context
from ..judge.rounds import clock, outages, wrong_times
from ..judge.rounds.readings import WaitForChannels
from ..messages import ChannelError, LoginRefused
from ..store import health, stale_sites
from ..store.models import Game

P = ParamSpec("P")
T = TypeVar("T")
SLICE = 0.5
"""Seconds of judging, after which the replies so far are sent."""
LULL, LONGEST_WAIT_FOR_LULL = 0.05, 3.0
"""Seconds without work after which the judge counts as idle; and how long that is waited for."""
on_progress: ContextVar[Callable[[], None]] = ContextVar("on_progress", default=lambda: None)
"""Called after each step. It is per task, so one loop's work cannot vouch for another's."""
log = logging.getLogger("pbp")


class DatabaseThread:
    """Runs all database work on one thread, since a transaction must never span an `await`.

    It also keeps what the loops know of their channels between two pieces of work.
    """

    def __init__(self, context: Context, now: Callable[[], float] = time.time) -> None:
        self.config, self.now = context.config, now
        self.eager = False
        """Try failing channels without waiting out the back-off, as `run --once` does."""
        self.stopping = False
        self.failures: dict[str, ChannelError] = {}
        self.wanted: set[str] = set()
        """Channels that must be read before some round can close."""
        self.blocked: set[int] = set()
        self.resting: dict[str, float] = {}
        """Until when, by the monotonic clock, a channel at its sending limit need not be woken."""
        self.judged = self.delivered = 0
        """How many messages have been judged, and how many sent."""
        self._context = context
        self._proven: set[str] = set()
        self._clock_offset = now() - time.monotonic()
        self._asked = self._answered = 0
        self._thread = ThreadPoolExecutor(1, "judge")

    async def store(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self._asked += 1
        try:
            result = await asyncio.get_running_loop().run_in_executor(
                self._thread, partial(work, *args, **kwargs)
            )
        finally:
            self._answered += 1
        on_progress.get()()
        return result

    async def lull(self) -> None:
        """Waits until the thread has been idle for a moment, or at most for a few seconds.

        A receipt takes many turns on the thread, and must not queue behind slow work at each.
        """
        give_up = time.monotonic() + LONGEST_WAIT_FOR_LULL
        while time.monotonic() < give_up:
            answered = self._answered
            await asyncio.sleep(LULL)
            if self._asked == answered:
                return

    async def judge(
        self, work: Callable[Concatenate[Context, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.store(lambda: work(self._present(), *args, **kwargs))

    def _present(self) -> Context:
        """The context for now. If the clock has been set, that is dealt with before any work."""
        context = self._context.at(self.now())
        offset = context.now - time.monotonic()
        step = offset - self._clock_offset
        if abs(step) > wrong_times.SLACK and not self.eager:
            log.warning("The clock has been set %s.", "ahead" if step > 0 else "back")
            wrong_times.correct(context)
            health.retry_all_now()
            outages.resume_after_downtime(context)
        self._clock_offset = offset
        return context

    async def settle(self) -> bool:
        """Drains the inbox, then tends every game that is due. True if anything was done.

        A long queue is left half done, so that the replies to its first messages need not wait.
        """
        done, began = False, time.monotonic()
        while not self.stopping and await self.judge(intake.judge_next):
            done = True
            self.judged += 1
            if time.monotonic() - began > SLICE:
                return True
        blocked = set()
        for game in await self.store(waking.games_due, self.now()):
            if self.stopping:
                break
            if waiting := await self.judge(_tend, game):
                blocked.add(game)
                self.wanted |= waiting.to_read
            else:
                done = True
        self.blocked = blocked
        return done

    async def may_try(self, name: str) -> bool:
        channel = await self.store(health.get, name)
        if self.eager and name not in self.failures and channel.not_before > self.now():
            failure = LoginRefused if channel.refused_login else ChannelError
            self.failures[name] = failure(channel.error)
        waits = name in self.failures if self.eager else channel.retry_at > self.now()
        return not waits and not self.stopping

    async def worked(self, name: str, since: float) -> None:
        self.failures.pop(name, None)
        if name not in self._proven and not self.eager:
            log.info("%s is working", name)
        self._proven.add(name)
        await self.judge(outages.channel_worked, name, since)

    async def failed(self, name: str, error: ChannelError, is_last_word: bool = False) -> None:
        """Notes a channel's failure. It is logged, unless the command will end with it."""
        if str(self.failures.get(name)) != str(error) and not self.eager and not is_last_word:
            log.error("%s", error)
        self.failures[name] = error
        await self.judge(outages.channel_failed, name, error)

    async def close(self) -> None:
        await self.store(store.disconnect)
        self._thread.shutdown()


def _tend(context: Context, game_id: int) -> WaitForChannels | None:
    """Tends a game. Whatever changes a game also wakes it, so this is where its site goes stale."""
    if context.config.site:
        stale_sites.mark(Game.select(Game.name).where(Game.id == game_id).scalar())
    return clock.tend(context, game_id)

"""Channels that fail, and the time that players get back for it."""

import logging

from ...durations import DAY, HOUR, MINUTE, in_words
from ...messages import ChannelError, LoginRefused
from ...store import health, outbox, transaction
from ...store.models import Channel, Game
from ..messages import Notice, ToEveryone, ToHost, send
from ..messages.saved_pages import host_command
from ..model import deadlines, rounds, saved_pages, waking
from ..model.context import Context
from ..model.game import LIVE, LoadedGame, game_of_channel
from ..model.history import log_of
from ..model.status import GameStatus
from .each_game import for_each

LASTING = 30 * MINUTE
LONGEST_TIMER = 100 * DAY
"""A longer gap between two runs is no timer's: the host was down, or the clock is wrong."""
log = logging.getLogger("pbp")


def channel_worked(context: Context, name: str, since: float) -> None:
    """Notes a success that began at `since`. After an outage, deadlines move by its length."""
    with transaction():
        began = health.succeeded(name, since, context.now)
        if began is None:
            return
        log.info("%s works again", name)
        outbox.hurry(name, context.now, only_unexplained=True)
        games = Game.select().where(LIVE, Game.status == GameStatus.PLAYING)
        if health.is_a_thread(name):
            games = games.where(Game.name == health.game_of_thread(name))
        for_each(context, games, lambda game: _make_up_for(game, name, began))


def resume_after_downtime(context: Context, on_timer: bool = False) -> None:
    """Counts the time that a daemon was down as an outage. A timer's usual gaps are none."""
    with transaction():
        was_daemon = health.get(health.DAEMON).cursor
        longest_gap: float = LONGEST_TIMER
        if _is_back_at_its_old_time(context.now) or (was_daemon and not on_timer):
            longest_gap = max(LASTING, 3 * context.config.slowest_poll)
        silent = Channel.success_at < context.now - longest_gap
        read = (Channel.name == health.MAIL_IN) | Channel.name.startswith("thread ")
        read |= Channel.name.in_([health.messages_in(name) for name in context.config.forums])
        Channel.update(failing_since=Channel.success_at).where(
            silent, read, Channel.failing_since.is_null()
        ).execute()
        health.move_cursor(health.DAEMON, None if on_timer else True)


def _is_back_at_its_old_time(now: float) -> bool:
    """True once, when a clock that was set back gets there. It may have been right after all."""
    old_time = health.get(health.CLOCK).cursor
    if not old_time or now < old_time:
        return False
    health.move_cursor(health.CLOCK, None)
    return True


def channel_failed(context: Context, name: str, error: ChannelError) -> None:
    """Notes a failure. The host hears of a lasting one once."""
    with transaction():
        channel = health.failed(name, error, context.now)
        # A board's password is never tried again, so that failure will not pass by itself.
        final = isinstance(error, LoginRefused) and name not in (health.MAIL_IN, health.MAIL_OUT)
        lasting = final or context.now - (channel.failing_since or 0) >= LASTING
        game = game_of_channel(name)
        if game and saved_pages.stand_in(game):
            health.rest(name, context.now)
            return
        if game and (channel.failures == 1 or (lasting and not channel.reported)):
            waking.wake(game.id, context.now)  # Its moderator may have to be asked for a page.
        if lasting and not channel.reported:
            channel.reported = True
            channel.save()
            text = "Nothing is lost, and deadlines wait for it."
            hint = game and f"A saved page can stand in for it: {host_command(game.name)}"
            title = f"The channel '{name}' is failing"
            send(ToHost(context), Notice(str(error), text, hint or "", title=title))


def _make_up_for(game: LoadedGame, channel: str, began: float) -> None:
    round, now = game.round, game.now
    reads, writes = game.channels()
    if game.row.restored_at:  # Its round is about to get its full time.
        return
    if channel not in reads + writes or not round.announced_at or not round.deadline:
        return
    # Reading and sending often fail together, and the same hours must not be made up twice.
    outages = [entry.at for entry in log_of(round) if entry.outage and entry.at <= now]
    counted = max(outages, default=0)
    lost = now - max(began, round.announced_at, counted)
    if lost <= 0 or (lost < HOUR and round.deadline > now + lost):
        return
    if counted and now - counted < MINUTE:
        return
    deadlines.make_up(game, max(lost, min(15 * MINUTE, game.settings.period / 4)))
    text = (
        f"The judge was cut off for {in_words(now - began)}, "
        f"so orders are now due {deadlines.in_words(game)}."
    )
    rounds.log(game, text, outage=True)
    send(ToEveryone(game), Notice(text, title=f"Round {round.number}: more time"))

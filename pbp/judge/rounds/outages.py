"""Channels that fail, and the time that players get back for it."""

import logging

from ...durations import HOUR, MINUTE, in_words
from ...messages import ChannelError, LoginRefused
from ...store import health, transaction
from ...store.failures import is_storage_failure
from ...store.models import Channel, Game
from ..messages import Notice, ToEveryone, ToHost, send
from ..model import deadlines, rounds
from ..model.context import Context
from ..model.game import LoadedGame
from ..model.history import log_of
from ..model.status import GameStatus

LASTING = 30 * MINUTE
log = logging.getLogger("pbp")


def channel_worked(context: Context, name: str, since: float) -> None:
    """Notes a success that began at `since`. After an outage, deadlines move by its length."""
    with transaction():
        began = health.succeeded(name, since, context.now)
        if began is None:
            return
        log.info("%s works again", name)
        games = Game.select().where(Game.status == GameStatus.PLAYING)
        if name.startswith("thread "):
            games = games.where(Game.name == health.game_of_thread(name))
        for game in list(games):
            try:
                with transaction():
                    _make_up_for(LoadedGame(context, game), name, began)
            except Exception as error:  # A stuck game has no deadline to meet.
                if is_storage_failure(error):
                    raise


def resume_after_downtime(context: Context) -> None:
    """Counts the time that a daemon was down as an outage. A timer's gaps are none."""
    with transaction():
        if health.get(health.DAEMON).cursor:
            silent = Channel.success_at < context.now - max(
                LASTING, 3 * context.config.slowest_poll
            )
            read = (Channel.name == health.MAIL_IN) | Channel.name.startswith("thread ")
            Channel.update(failing_since=Channel.success_at).where(
                silent, read, Channel.failing_since.is_null()
            ).execute()
        health.move_cursor(health.DAEMON, True)


def channel_failed(context: Context, name: str, error: ChannelError) -> None:
    """Notes a failure. The host hears of a lasting one once."""
    with transaction():
        channel = health.failed(name, error, context.now)
        # A board's password is never tried again, so that failure will not pass by itself.
        final = isinstance(error, LoginRefused) and name not in (health.MAIL_IN, health.MAIL_OUT)
        lasting = final or context.now - (channel.failing_since or 0) >= LASTING
        if lasting and not channel.reported:
            channel.reported = True
            channel.save()
            text = "Nothing is lost, and deadlines wait for it."
            title = f"The channel '{name}' is failing"
            send(ToHost(context), Notice(str(error), text, title=title))


def _make_up_for(game: LoadedGame, channel: str, began: float) -> None:
    round, now = game.round, game.now
    reads, writes = game.channels()
    if channel not in reads + writes or not round.announced_at or not round.deadline:
        return
    # Reading and sending often fail together, and the same hours must not be made up twice.
    counted = max((entry.at for entry in log_of(round) if entry.outage), default=0)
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

"""What the judge makes of the channels' successes and failures."""

import logging

from ..durations import HOUR, MINUTE, in_words
from ..messages import ChannelError, LoginRefused, Undeliverable
from ..store import health, outbox, transaction
from ..store.models import Channel, Game, Outbox
from . import bounces, outgoing
from .clock import channels_of
from .desk import Desk
from .faults import is_storage_failure
from .table import Table

LASTING = 30 * MINUTE
log = logging.getLogger("pbp")


def channel_worked(desk: Desk, name: str, since: float) -> None:
    """`since` is when the reading began. After an outage, deadlines move by its length."""
    with transaction():
        began = health.succeeded(name, since, desk.now)
        if began is None:
            return
        log.info("%s works again", name)
        games = Game.select().where(Game.status == "playing")
        if name.startswith("thread "):
            games = games.where(Game.name == name.partition(" ")[2])
        for game in list(games):
            try:
                with transaction():
                    _make_up_for(Table(desk, game), name, began)
            except Exception as error:  # A stuck game has no deadline to meet.
                if is_storage_failure(error):
                    raise


def resume_after_downtime(desk: Desk) -> None:
    """A daemon that was down is an outage. The gap between two runs of a timer is not."""
    with transaction():
        if health.get(health.DAEMON).cursor:
            silent = Channel.success_at < desk.now - max(LASTING, 3 * desk.config.slowest_poll)
            read = (Channel.name == health.MAIL_IN) | Channel.name.startswith("thread ")
            Channel.update(failing_since=Channel.success_at).where(
                silent, read, Channel.failing_since.is_null()
            ).execute()
        health.move_cursor(health.DAEMON, True)


def channel_failed(desk: Desk, name: str, error: ChannelError) -> None:
    """The host hears of a lasting failure once."""
    with transaction():
        channel = health.failed(name, error, desk.now)
        # A board's password is never tried again, so that failure will not pass by itself.
        final = isinstance(error, LoginRefused) and name not in (health.MAIL_IN, health.MAIL_OUT)
        lasting = final or desk.now - (channel.failing_since or 0) >= LASTING
        if lasting and not channel.reported:
            channel.reported = True
            channel.save()
            text = "Nothing is lost, and deadlines wait for it."
            outgoing.alert_host(desk, f"The channel '{name}' is failing", str(error), text)


def delivered(desk: Desk, row: Outbox) -> None:
    with transaction():
        outbox.sent(row, desk.now)
        _wake(desk, [row])


def refused(desk: Desk, row: Outbox, refusal: Undeliverable) -> None:
    log.warning("message out-%d was refused: %s", row.id, refusal)
    with transaction():
        first = row.note != str(refusal)
        outbox.refused(row, refusal, desk.now)
        by_mail = row.channel == health.MAIL_OUT
        # One player's full mailbox must not stop the others' clock. A locked thread must.
        held_up = (
            [other for other in outbox.behind(row) if other.left_at is None] if by_mail else []
        )
        for other in held_up:
            other.left_at = desk.now
            other.save()
        if not by_mail and row.status == "pending":
            row.left_at = None
            row.save()
        _wake(desk, [row, *held_up])
        if not row.game_id:
            return
        table = Table(desk, Game.one(id=row.game_id))
        if by_mail and row.status == "failed":
            bounces.unreachable(table, row.destination, str(refusal).rstrip("."))
        elif not by_mail and first and not refusal.retry_after:
            again = (
                "It will be tried again."
                if row.status == "pending"
                else "It will not be sent again."
            )
            outgoing.tell_moderator(
                table, "The board refused a post", f"{row.title}: {refusal}", again
            )


def _wake(desk: Desk, rows: list[Outbox]) -> None:
    """A deadline, or the time to put a doubt right, may start now."""
    for number in {row.game_id for row in rows if row.game_id}:
        if not (game := Game.one(id=number)).fault:
            game.wake_at = desk.now
            game.save()


def _make_up_for(table: Table, channel: str, began: float) -> None:
    round, now = table.round, table.now
    reads, writes = channels_of(table)
    if channel not in reads + writes or not round.announced_at or not round.deadline:
        return
    # Reading and sending often fail together, and the same hours must not be made up twice.
    counted = max((entry["at"] for entry in round.log if entry.get("outage")), default=0)
    lost = now - max(began, round.announced_at, counted)
    if lost <= 0 or (lost < HOUR and round.deadline > now + lost):
        return
    lost = max(lost, min(15 * MINUTE, table.settings.period / 4))
    if counted and now - counted < MINUTE:
        return
    round.deadline, round.reminders = (
        max(round.deadline + lost, now + min(lost, table.settings.reminder_lead)),
        0,
    )
    text = (
        f"The judge was cut off for {in_words(now - began)}, "
        f"so orders are now due {table.deadline_in_words()}."
    )
    round.log = [*round.log, {"at": now, "text": text, "outage": True}]
    round.save()
    outgoing.announce(table, f"Round {round.number}: more time", text)
    table.wake()

"""What follows when a message has gone out, or was refused."""

import logging

from ...messages import Concern, Undeliverable
from ...store import health, outbox, transaction
from ...store.models import Game, Outbox
from ...store.statuses import OutboxStatus
from ..messages import Notice, ToHost, ToModerator, send, unreachable
from ..model import waking
from ..model.context import Context
from .each_game import for_each

log = logging.getLogger("pbp")


def delivered(context: Context, row: Outbox) -> None:
    with transaction():
        outbox.sent(row, context.now)
        _wake(context, [row])


def refused(context: Context, row: Outbox, refusal: Undeliverable) -> None:
    log.warning("message out-%d was refused: %s", row.id, refusal)
    with transaction():
        is_news = row.note != str(refusal)
        outbox.refused(row, refusal, context.now)
        if row.channel == health.MAIL_OUT:
            _mail_refused(context, row, refusal)
        else:
            _post_refused(context, row, refusal, is_news)


def _mail_refused(context: Context, row: Outbox, refusal: Undeliverable) -> None:
    is_given_up = row.status == OutboxStatus.FAILED
    held_up = [] if is_given_up else outbox.behind(row)
    for other in held_up:  # One player's full mailbox must not stop the others' clock.
        other.left_at = other.left_at or context.now
        other.save()
    _wake(context, [row, *held_up])
    if is_given_up and row.to_stranger:
        outbox.drop(row, context.now)  # Its address was probably forged, and nobody need decide.
    elif is_given_up and row.game_id and refusal.concern is Concern.MESSAGE:
        what = f"{row.title}, to {row.destination}: {refusal}"
        fix = f"The rest of the mail goes on. See out-{row.id} in 'pbp queue list'."
        send(ToHost(context), Notice(what, fix, title="A mail could not be sent"))
    elif is_given_up and row.game_id:
        game = Game.select().where(Game.id == row.game_id)
        why = str(refusal).rstrip(".")
        for_each(context, game, lambda g: unreachable.report_bounce(g, row.destination, why))


def _post_refused(context: Context, row: Outbox, refusal: Undeliverable, is_news: bool) -> None:
    again = row.status == OutboxStatus.PENDING
    if again:  # A locked thread must stop everyone's clock.
        row.left_at = None
        row.save()
    _wake(context, [row])
    if row.game_id and is_news and not refusal.retry_after:
        notice = Notice(
            f"{row.title}: {refusal}",
            "It will be tried again." if again else "It will not be sent again.",
            title="The board refused a post",
        )
        game = Game.select().where(Game.id == row.game_id)
        for_each(context, game, lambda game: send(ToModerator(game), notice))


def _wake(context: Context, rows: list[Outbox]) -> None:
    """Wakes their games: a deadline, or the time to put a doubt right, may start now."""
    for game_id in {row.game_id for row in rows if row.game_id}:
        waking.wake(game_id, context.now)

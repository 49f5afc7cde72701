"""What follows when a message has gone out, or was refused."""

import logging

from ...messages import Undeliverable
from ...store import health, outbox, transaction
from ...store.models import Outbox
from ..messages import Notice, ToModerator, send, unreachable
from ..model import waking
from ..model.context import Context
from ..model.game import LoadedGame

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
    # One player's full mailbox must not stop the others' clock.
    held_up = [other for other in outbox.behind(row) if other.left_at is None]
    for other in held_up:
        other.left_at = context.now
        other.save()
    _wake(context, [row, *held_up])
    if row.game_id and row.status == "failed":
        game = LoadedGame.by_id(context, row.game_id)
        unreachable.report_bounce(game, row.destination, str(refusal).rstrip("."))


def _post_refused(context: Context, row: Outbox, refusal: Undeliverable, is_news: bool) -> None:
    again = row.status == "pending"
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
        send(ToModerator(LoadedGame.by_id(context, row.game_id)), notice)


def _wake(context: Context, rows: list[Outbox]) -> None:
    """Wakes their games: a deadline, or the time to put a doubt right, may start now."""
    for game_id in {row.game_id for row in rows if row.game_id}:
        waking.wake(game_id, context.now)

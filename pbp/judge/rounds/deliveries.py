"""What follows when a message has gone out, or was refused."""

import logging
from collections.abc import Sequence

from ...durations import MINUTE
from ...messages import Concern, Undeliverable
from ...store import health, outbox, transaction
from ...store.models import Game, Outbox
from ...store.statuses import OutboxStatus
from ..messages import Notice, ToHost, ToModerator, send, unreachable
from ..model import accounts, waking
from ..model.context import Context
from . import status_refusals
from .each_game import for_each

Refused = tuple[Outbox, Undeliverable]
LONGEST_UNEXPLAINED = 30 * MINUTE
"""Then a refusal that no other mail has shared is put down to its recipient."""
log = logging.getLogger("pbp")


def delivered(context: Context, row: Outbox, unexplained: Sequence[Refused] = ()) -> None:
    """Notes a delivery. It shows that the refusals just before it were not the account's."""
    with transaction():
        outbox.sent(row, context.now)
        _wake(context, [row])
        if row.game_id and health.sends_messages(row.channel):
            accounts.note_reached(row.game_id, row.destination.removeprefix("@"))
        for other, refusal in unexplained:
            # A server that relays nothing may still take mail for its own host.
            _blame(context, other, refusal if row.game_id else _not_final(refusal))


def refused(context: Context, row: Outbox, refusal: Undeliverable) -> bool:
    """Notes a refusal. False if it cannot be told yet whether it is about the whole account."""
    if refusal.retry_after and health.sends_messages(row.channel):
        outbox.pause(row.channel, context.now + refusal.retry_after)  # It is flood control.
        return True
    log.warning("message out-%d was refused: %s", row.id, refusal)
    if refusal.concern is not Concern.UNCLEAR:
        _blame(context, row, refusal)
    elif outbox.has_failed_before(row) or _has_long_been_alone(row, context.now):
        _blame(context, row, _not_final(refusal))
    else:
        outbox.refused_unexplained(row, refusal, context.now)
        return False
    return True


def _has_long_been_alone(row: Outbox, now: float) -> bool:
    is_old = now - row.created_at > LONGEST_UNEXPLAINED
    if not is_old or outbox.unexplained(row.channel) != [row]:
        return False
    others = (Outbox.channel == row.channel) & (Outbox.destination != row.destination)
    return not Outbox.select().where(outbox.PENDING, others, Outbox.left_at.is_null()).exists()


def _not_final(refusal: Undeliverable) -> Undeliverable:
    return Undeliverable(str(refusal), final=False, concern=refusal.concern)


def _blame(context: Context, row: Outbox, refusal: Undeliverable) -> None:
    """Puts a message off or gives it up, for a reason of its own or of its destination."""
    with transaction():
        is_news = row.note != str(refusal)
        outbox.refused(row, refusal, context.now)
        if row.channel == health.MAIL_OUT:
            _mail_refused(context, row, refusal)
        elif health.sends_messages(row.channel):
            _message_refused(context, row, refusal)
        elif health.sends_edits(row.channel):
            _edit_refused(context, row, refusal)
        else:
            _post_refused(context, row, refusal, is_news)


def _mail_refused(context: Context, row: Outbox, refusal: Undeliverable) -> None:
    is_given_up = row.status == OutboxStatus.FAILED
    _stop_waiting_for(context, row)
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


def _message_refused(context: Context, row: Outbox, refusal: Undeliverable) -> None:
    """Tells the moderator. The host could do nothing about a member's box, so is not asked to."""
    again, account = row.status == OutboxStatus.PENDING, row.destination.removeprefix("@")
    _stop_waiting_for(context, row)
    if not again:
        outbox.drop(row, context.now)
    game = Game.select().where(Game.id == row.game_id)
    for_each(
        context, game, lambda g: unreachable.report_refused_message(g, account, str(refusal), again)
    )


def _stop_waiting_for(context: Context, row: Outbox) -> None:
    """Lets rounds go on without a letter, since one player's full box must stop nobody's clock."""
    held_up = outbox.behind(row) if row.status == OutboxStatus.PENDING else []
    for other in held_up:
        other.left_at = other.left_at or context.now
        other.save()
    _wake(context, [row, *held_up])


def _post_refused(context: Context, row: Outbox, refusal: Undeliverable, is_news: bool) -> None:
    again = row.status == OutboxStatus.PENDING
    if again:  # A locked thread must stop everyone's clock.
        row.left_at = None
        row.save()
    _wake(context, [row])
    game = Game.select().where(Game.id == row.game_id)
    if again and not refusal.retry_after and status_refusals.is_status_post(row):
        for_each(context, game, lambda game: status_refusals.post_refused(game, row))
    elif row.game_id and is_news and not refusal.retry_after:
        notice = Notice(
            f"{row.title}: {refusal}",
            "It will be tried again." if again else "It will not be sent again.",
            title="The board refused a post",
        )
        for_each(context, game, lambda game: send(ToModerator(game), notice))


def _edit_refused(context: Context, row: Outbox, refusal: Undeliverable) -> None:
    if refusal.retry_after:
        return
    _wake(context, [row])
    is_latest = status_refusals.is_status_post(row)
    if is_latest:
        game = Game.select().where(Game.id == row.game_id)
        for_each(context, game, lambda game: status_refusals.edit_refused(game, row, refusal))
    if row.status == OutboxStatus.FAILED or not is_latest:  # The host has nothing to decide.
        outbox.discard(row, context.now)


def _wake(context: Context, rows: list[Outbox]) -> None:
    """Wakes their games: a deadline, or the time to put a doubt right, may start now."""
    for game_id in {row.game_id for row in rows if row.game_id}:
        waking.wake(game_id, context.now)

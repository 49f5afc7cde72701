"""The adapter for a board's private messages. The account says whose one is."""

from ...budget import Budget, counting
from ...reading import Reading
from ...store import health
from ...store.models import Inbox, Outbox, ReplyKey, Round, Seat
from ...store.statuses import OutboxStatus
from ..messages import Notice, ToAuthor, send
from ..messages.private_letters import last_key
from ..model import seats
from ..model.context import Context
from ..model.game import LoadedGame
from ..model.questions import Ask, load_ask
from ..posts import Account, Submission, Timing, may_rule
from . import members, places, replies
from .fitting import best_fits, fits_just_one
from .held_posts import Origin
from .incoming_message import IncomingMessage
from .outcome import REPEAT, Outcome, ignored
from .rulings import read_message_as
from .submitting import leave_unplaced, submit_private

_ORIGIN = Origin(by_message=True)


def judge_message(context: Context, row: Inbox) -> Outcome:
    incoming = IncomingMessage(context, row)
    if not incoming.message.author.id:
        return ignored("no member's")
    if incoming.is_a_repeat:
        return REPEAT
    found = places.of(incoming)
    if outcome := members.request(incoming, found.is_in_a_game):
        return outcome
    if not found.seats:
        return members.tell_stranger(incoming)
    readings, budget = [], Budget()
    for game, seat in found.seats:
        if not budget.is_spent:
            with counting(budget):
                readings.append((game, seat, read_message_as(game, seat, incoming.message)))
    if found.ended and (readings[0][2].commands or len(readings) == 1):
        return _submit(incoming, *readings[0], is_sure=True)
    is_sure = not found.in_doubt and len(readings) == len(found.seats) and fits_just_one(readings)
    chosen = best_fits(readings[1:] if found.ended else readings)
    outcomes = [_submit(incoming, *one, is_sure) for one in chosen]
    return outcomes[-1]


def apologise(context: Context, row: Inbox) -> None:
    """Tells a player that their private message raised a fault."""
    for game, seat in places.of(IncomingMessage(context, row)).seats[:1]:
        if game.turn(seat).may_apologise():
            apology = Notice(replies.APOLOGY, title="Your message was not read")
            game.turn(seat).doubt()
            apology.receipt_for = seat
            send(ToAuthor(game, seat, None), apology)


def _submit(
    incoming: IncomingMessage, game: LoadedGame, seat: Seat, reading: Reading, is_sure: bool
) -> Outcome:
    key = places.own_key(incoming, game)
    if game.row.restored_at and not (key and key.round_id == game.round.id):
        return leave_unplaced(incoming, game, seat, reading)
    author = incoming.message.author
    seats.set_bouncing(seat, False)
    sent = Submission(
        seat,
        incoming.source,
        reading,
        sealed=True,
        timing=Timing.LATE if _is_late(incoming, game, seat, key) else Timing.OPEN,
        seen=_question_seen(incoming, game, key),
        may_repeat=incoming.may_be_old,
        may_be_for_another_game=not is_sure,
        tells_a_story=False,
        account=Account(author.name, author.id),
    )
    return submit_private(incoming, game, sent, _ORIGIN)


def _is_late(incoming: IncomingMessage, game: LoadedGame, seat: Seat, key: ReplyKey | None) -> bool:
    """Whether the message was written before its author could know of the open round.

    An old key alone does not say so: the report is in the thread, and people reply to whatever
    message they had last. The box is read just before a report goes out.
    """
    earlier = Round.select().where(Round.game_id == game.row.id, Round.id < game.round.id)
    if not earlier.exists() or (key and key.round_id == game.round.id):
        return False
    if may_rule(game, seat):
        return bool(key) or incoming.received_at <= game.round.opened_at
    reports = list(
        Outbox.select(Outbox.status, Outbox.left_at).where(Outbox.opens_id == game.round.id)
    )
    out_at = [row.left_at for row in reports if row.status != OutboxStatus.PENDING and row.left_at]
    return bool(reports) and not any(time < incoming.received_at for time in out_at)


def _question_seen(incoming: IncomingMessage, game: LoadedGame, key: ReplyKey | None) -> Ask | None:
    """What a yes would answer: the message that it replies to, or else the last that was sent."""
    if not incoming.is_a_reply:
        key = _last_key_sent(incoming, game)
    return load_ask(key.asks) if key and key.round_id == game.round.id else None


def _last_key_sent(incoming: IncomingMessage, game: LoadedGame) -> ReplyKey | None:
    """The key of the judge's last message to the author, if that was of this game and had come."""
    last = last_key(game.row.id, incoming.message.author.name)
    if not last:
        return None
    since = Outbox.select().where(
        Outbox.channel == health.messages_out(incoming.board),
        Outbox.destination == last.address,
        Outbox.created_at >= last.created_at,
    )
    for row in since:
        has_come = row.status == OutboxStatus.SENT and (row.left_at or 0) < incoming.received_at
        if row.game_id != game.row.id or not has_come:
            return None
    return last

"""The adapter for a board's private messages. The account says whose one is."""

from peewee import fn

from ...budget import Budget, counting
from ...reading import Reading
from ...store import health
from ...store.models import Game, Inbox, Outbox, ReplyKey, Seat
from ...store.statuses import OutboxStatus
from ..messages import Notice, ToAuthor, send
from ..model import accounts, seats
from ..model.context import Context
from ..model.game import LoadedGame
from ..model.questions import Ask, load_ask
from ..model.status import GameStatus
from ..posts import Account, Submission, Timing, may_rule
from . import members, replies
from .fitting import MOST_GAMES_TRIED, best_fits, fits_just_one
from .held_posts import Origin
from .incoming_message import IncomingMessage
from .outcome import REPEAT, Outcome, ignored
from .rulings import read_message_as
from .submitting import leave_unplaced, submit_private

Place = tuple[LoadedGame, Seat]
_ORIGIN = Origin(by_message=True)


def judge_message(context: Context, row: Inbox) -> Outcome:
    incoming = IncomingMessage(context, row)
    if not incoming.message.author.id:
        return ignored("no member's")
    if incoming.is_a_repeat:
        return REPEAT
    if outcome := members.request(incoming):
        return outcome
    places = _places_of(incoming)
    if not places:
        return members.tell_stranger(incoming)
    readings, budget = [], Budget()
    for game, seat in places:
        if not budget.is_spent:
            with counting(budget):
                readings.append((game, seat, read_message_as(game, seat, incoming.message)))
    is_sure = len(readings) == len(places) and fits_just_one(readings)
    outcomes = [_submit(incoming, *one, is_sure) for one in best_fits(readings)]
    return outcomes[-1]


def apologise(context: Context, row: Inbox) -> None:
    """Tells a player that their private message raised a fault."""
    for game, seat in _places_of(IncomingMessage(context, row))[:1]:
        if game.turn(seat).may_apologise():
            apology = Notice(replies.APOLOGY, title="Your message was not read")
            game.turn(seat).doubt()
            apology.receipt_for = seat
            send(ToAuthor(game, seat, None), apology)


def _submit(
    incoming: IncomingMessage, game: LoadedGame, seat: Seat, reading: Reading, is_sure: bool
) -> Outcome:
    key = next((key for key in incoming.keys if key.seat_id == seat.id), None)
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
        seen=_question_seen(incoming, game, seat, key),
        may_repeat=incoming.may_be_old,
        may_be_for_another_game=not is_sure,
        tells_a_story=False,
        account=Account(author.name, author.id),
    )
    return submit_private(incoming, game, sent, _ORIGIN)


def _places_of(incoming: IncomingMessage) -> list[Place]:
    """The author's seats that the message may be for: by its key, or else by its subject."""
    author = incoming.message.author
    for key in incoming.keys:
        game = LoadedGame.by_id(incoming.context, key.game_id)
        seat = game.person(key.seat_id)
        is_here = game.row.board == incoming.board and not game.has_moved
        is_theirs = seat and is_here and accounts.is_theirs(seat, author.name, author.id)
        # A reply to the last game's last message may well be for the next game.
        if seat and is_theirs and game.status is not GameStatus.OVER:
            return [(game, seat)]
    rows = accounts.games_of(incoming.board, author.name, author.id)
    named = [row for row in rows if incoming.names(row.name)]
    live = [row for row in rows if row.status != GameStatus.OVER]
    if incoming.keys and live:
        named = [row for row in named if row in live]
    live.sort(key=lambda row: -_last_written_in(row, incoming))  # Where a bare yes belongs.
    places = (_place_in(incoming, row) for row in (named or live or rows[:1])[:MOST_GAMES_TRIED])
    return [place for place in places if place]


def _last_written_in(row: Game, incoming: IncomingMessage) -> int:
    """How lately the judge wrote to the author about a game, as the id of that message's key."""
    own = (ReplyKey.game_id == row.id) & (ReplyKey.address == f"@{incoming.message.author.name}")
    return int(ReplyKey.select(fn.MAX(ReplyKey.id)).where(own).scalar() or 0)


def _place_in(incoming: IncomingMessage, row: Game) -> Place | None:
    game, author = LoadedGame(incoming.context, row), incoming.message.author
    seat = accounts.holder_of(game, author.name, author.id)
    return (game, seat) if seat else None


def _is_late(incoming: IncomingMessage, game: LoadedGame, seat: Seat, key: ReplyKey | None) -> bool:
    """Whether the message was written before its author could know of the open round.

    An old key alone does not say so: the report is in the thread, and people reply to whatever
    message they had last. The box is read just before a report goes out.
    """
    closed = game.last_closed()
    if not closed or (key and key.round_id == game.round.id):
        return False
    if may_rule(game, seat):
        return bool(key) or incoming.received_at <= (closed.closed_at or 0)
    reports = list(
        Outbox.select(Outbox.status, Outbox.left_at).where(Outbox.opens_id == game.round.id)
    )
    out_at = [row.left_at for row in reports if row.status != OutboxStatus.PENDING and row.left_at]
    return bool(reports) and not any(time < incoming.received_at for time in out_at)


def _question_seen(
    incoming: IncomingMessage, game: LoadedGame, seat: Seat, key: ReplyKey | None
) -> Ask | None:
    """What a yes would answer: the message that it replies to, or else the last that was sent."""
    if not key and not incoming.keys:
        key = _last_key_sent(incoming, game, seat)
    return load_ask(key.asks) if key and key.round_id == game.round.id else None


def _last_key_sent(incoming: IncomingMessage, game: LoadedGame, seat: Seat) -> ReplyKey | None:
    """None if some message to the seat had yet to go, since it is not known which they saw."""
    own = (ReplyKey.seat_id == seat.id) & ReplyKey.address.startswith("@")
    last: ReplyKey | None = ReplyKey.select().where(own).order_by(ReplyKey.id.desc()).first()
    if not last:
        return None
    unseen = Outbox.select().where(
        Outbox.channel == health.messages_out(incoming.board),
        Outbox.destination == last.address,
        Outbox.created_at >= last.created_at,
        (Outbox.status != OutboxStatus.SENT)
        | (Outbox.left_at >= incoming.received_at)
        | (Outbox.game_id != game.row.id),
    )
    return None if unseen.exists() else last

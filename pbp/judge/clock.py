"""Tending a game: is it time to close its round, to remind someone, or to look again?"""

import logging
from math import inf

from ..durations import HOUR, in_words
from ..store import health, inbox, transaction
from ..store.models import Game, Outbox, Turn
from . import closing, outgoing
from .desk import Desk
from .faults import is_storage_failure, summary
from .table import Table

FRESH = 30
"""A thread counts as just re-read for this many seconds."""
log = logging.getLogger("pbp")


def games_due(now: float) -> list[int]:
    return [
        game.id for game in Game.select(Game.id).where(Game.wake_at <= now).order_by(Game.wake_at)
    ]


def next_wake(now: float) -> float | None:
    game: Game | None = (
        Game.select(Game.wake_at).where(Game.wake_at > now).order_by(Game.wake_at).first()
    )
    return game.wake_at if game else None


def tend(desk: Desk, game_id: int) -> set[str] | None:
    """One step for one game. Returns the channels that must be read before it can go on, or
    None if it went on. A game that raises is tried again later, and stops no other."""
    try:
        with transaction():
            if inbox.next_new():
                return set()
            table = Table(desk, Game.one(id=game_id))
            table.game.wake_at = table.game.fault = None
            unread = _step(table) if table.game.status == "playing" else None
            if table.game.status == "review":
                _remind_reviewer(table)
            _reply_in_thread(table)
            table.game.save()
            return unread
    except Exception as error:
        if is_storage_failure(error):
            raise
        with transaction():
            game = Game.one(id=game_id)
            if not game.fault:
                log.exception("%s is stuck", game.name)
                text = "Nothing is lost, and it is tried again every hour and at every start."
                outgoing.alert_host(desk, f"The game {game.name} is stuck", summary(error), text)
            game.fault, game.wake_at = summary(error), desk.now + HOUR
            game.save()
        return None


def retry_stuck(now: float) -> None:
    Game.update(wake_at=now).where(Game.fault.is_null(False)).execute()


def channels_of(table: Table) -> tuple[list[str], list[str]]:
    """The names of the channels that a game is read from, and written to."""
    reads, writes = [], []
    if any(seat.address for seat in table.people):
        reads, writes = [health.MAIL_IN], [health.MAIL_OUT]
    if table.game.thread and table.game.board:
        reads.append(health.thread_in(table.game))
        writes.append(health.board_out(table.game.board))
    return reads, writes


def _step(table: Table) -> set[str] | None:
    round, now = table.round, table.now
    _start_clock(table)
    awaited, turns = table.awaited, [table.turn(seat.name) for seat in table.players_due]
    hold = max((_held_until(table, turn) for turn in turns), default=0)
    someone = not turns or any(turn.posted for turn in turns)
    all_in = someone and not awaited and not any(turn.waiting for turn in turns)
    final = inf
    if round.announced_at and round.deadline:
        final = round.deadline + (table.settings.grace_period if awaited else 0)
        final = max(final, min(hold, final + table.settings.settle))
    moment = 0 if round.forced else min(hold if all_in else inf, final)
    if moment > now:
        aways = [seat.away_until for seat in table.players_due if seat.away_until]
        wake = min(moment, _remind(table), *(until for until in aways if until > now))
        table.game.wake_at = wake if wake < inf else None
        return None
    unread = _unread(table, moment, late=moment == final)
    if unread is not None and not round.forced:
        table.game.wake_at = now
        return unread
    if awaited and table.settings.missed == "wait" and not round.forced:
        _wait_on(table)
    else:
        closing.close(table)
    return None


def _start_clock(table: Table) -> None:
    """The deadline runs from when the round's report went out."""
    round = table.round
    if round.announced_at:
        return
    notices = Outbox.find(opens_id=round.id)
    unpasted = round.first_post is None and any(n.channel == outgoing.FILES for n in notices)
    if unpasted or any(notice.left_at is None for notice in notices):
        return
    stated, round.announced_at = round.deadline, table.now
    deadline = table.settings.next_deadline(table.now)
    round.deadline = max(stated, deadline) if stated and deadline else stated
    round.save()
    if stated and round.deadline and round.deadline - stated > HOUR:
        text = f"The report went out late, so orders are now due {table.deadline_in_words()}."
        outgoing.tell(table, table.awaited, f"Round {round.number}: more time", text)


def _held_until(table: Table, turn: Turn) -> float:
    """Doubt holds a round for the settle time, counted from when the receipt went out."""
    if turn.doubt_at is None or not table.settings.settle:
        return 0
    receipt = Outbox.one(id=turn.receipt_id) if turn.receipt_id else None
    left_at: float | None = receipt.left_at if receipt else turn.doubt_at
    return inf if left_at is None else left_at + table.settings.settle


def _unread(table: Table, moment: float, late: bool) -> set[str] | None:
    """None if the game's channels are working, and have been read past `moment`."""
    reads, writes = channels_of(table)
    for channel in map(health.get, reads):
        stale = channel.name != health.MAIL_IN and channel.ended_at < table.now - FRESH
        if channel.failing_since or stale or (channel.success_at or 0) < moment:
            return {channel.name}  # One at a time: while mail is down, leave the board in peace.
    failing = [name for name in writes if late and health.get(name).failing_since]
    held_up = (
        failing
        and Outbox.select().where(Outbox.status == "pending", Outbox.channel.in_(failing)).exists()
    )
    return set() if held_up else None


def _remind(table: Table) -> float:
    """Sends the reminder or the last call if one is due. Returns the time of the next."""
    round, settings = table.round, table.settings
    if not round.announced_at or not round.deadline or not table.awaited:
        return inf
    times = [
        round.deadline - settings.reminder_lead,
        *[round.deadline] * bool(settings.grace_period),
    ]
    passed = sum(time <= table.now for time in times)
    ends = round.deadline + (settings.grace_period if passed > 1 else 0)
    if passed > round.reminders and table.now < ends:
        # A reminder must not cross with orders that are lying unread.
        if _unread(table, times[passed - 1], late=False) is not None:
            return table.now + FRESH
        round.reminders = passed
        round.save()
        if passed == 1:
            title, text = "your orders are due", f"Orders are due {table.deadline_in_words()}."
        else:
            grace = in_words(settings.grace_period)
            title, text = (
                "last call",
                f"The deadline has passed. You have a grace of {grace} from then.",
            )
        advice = (
            'Reply with your orders, or "pass". If you cannot play for a while, '
            'write "!away until DATE".'
        )
        outgoing.tell(table, table.awaited, f"Round {round.number}: {title}", text, advice)
    return min(times[passed:], default=inf)


def _remind_reviewer(table: Table) -> None:
    """Only the moderator knows that a round awaits release, so forgetting it would end the game."""
    closed, chief, settings = table.last_closed(), table.moderator, table.settings
    if not closed or not closed.closed_at or not chief:
        return
    soon, late = closed.closed_at + settings.reminder_lead, closed.closed_at + settings.period
    title = f"Round {closed.number} awaits release"
    if table.now >= soon and table.first_time(chief, "review"):
        outgoing.tell_moderator(table, title, 'The players are waiting. Reply "release".')
    if table.now >= late and table.first_time(chief, "late review"):
        text = f"The moderator has not answered. To send it: pbp game do {table.game.name} release"
        outgoing.alert_host(table.desk, f"[{table.game.name}] {title}", text)
    table.game.wake_at = next((time for time in (soon, late) if time > table.now), None)


def _wait_on(table: Table) -> None:
    """Under the policy of waiting, a missed deadline is announced and another is set."""
    names = ", ".join(seat.name for seat in table.awaited)
    offers = [closing.miss(table, seat) for seat in table.awaited]
    table.round.reminders = 0
    # After a third miss there is nothing more to say, until someone posts or takes the seat.
    given_up = all(seat.vacant for seat in table.awaited)
    table.round.deadline = None if given_up else table.settings.next_deadline(table.now)
    table.round.save()
    text = f"{names} missed the deadline. The game waits for orders {table.deadline_in_words()}"
    outgoing.announce(table, f"Round {table.round.number} is waiting", text.strip() + ".", *offers)
    table.wake()


def _reply_in_thread(table: Table) -> None:
    if table.game.remarks:
        sent = outgoing.post(table, "Replies", outgoing.take_remarks(table))
        for turn in table.turns.values():
            if turn.doubt_at and not turn.receipt_id:
                turn.receipt_id = sent
                turn.save()

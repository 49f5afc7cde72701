"""Tending a game: is it time to close its round, to remind someone, or to look again?"""

import logging
from dataclasses import dataclass
from math import inf

from ...durations import HOUR
from ...store import health, in_hand, inbox, outbox, suspects, transaction
from ...store.failures import is_storage_failure, summary
from ...store.in_hand import Kind, Work
from ...store.models import Game, Outbox, Seat
from ...store.statuses import OutboxStatus
from ..messages import (
    Notice,
    ToEveryone,
    ToHost,
    ToModerator,
    ToPlayers,
    send,
    thread,
    unreachable,
    wording,
)
from ..model import deadlines, saved_pages, seats, waking
from ..model.context import Context
from ..model.game import LoadedGame
from ..model.status import GameStatus
from ..model.turns import LoadedTurn, Once
from . import closing, page_readings, releasing, reminders, restoring
from .readings import WaitForChannels, unread_channels

log = logging.getLogger("pbp")


@dataclass(frozen=True)
class Close:
    """The round's time has come."""


@dataclass(frozen=True)
class WaitUntil:
    time: float
    """`inf` if only a message can move the game on."""


def tend(context: Context, game_id: int) -> WaitForChannels | None:
    """Takes one step for one game. Returns what it waits for, if it could not go on.

    A game that raises is tried again later, and stops no other.
    """
    work = Work(Kind.GAME, game_id)
    try:
        with transaction():
            if inbox.has_new():
                return WaitForChannels()
            suspect = suspects.find(work)
            if suspect and suspect.retry_at > context.now:
                _stuck(context, Game.get_by_id(game_id), suspects.CAUSE, suspect.retry_at)
                return None
            with in_hand.holding(work):
                game = LoadedGame.by_id(context, game_id)
                waiting = _step(game)
                unread = waiting if isinstance(waiting, WaitForChannels) else None
                if game.row.thread and page_readings.tend(game, unread):
                    waiting = WaitUntil(game.now + HOUR)  # The page will wake it.
                thread.post_replies(game)
            game.rest_until(waiting.time if isinstance(waiting, WaitUntil) else game.now)
            if isinstance(waiting, WaitForChannels):
                return waiting
            if suspect:
                suspect.delete_instance()
    except Exception as error:
        if is_storage_failure(error):
            raise
        with transaction():
            row = Game.get_by_id(game_id)
            if not row.fault:
                log.exception("%s is stuck", row.name)
            _stuck(context, row, summary(error), context.now + HOUR)
    return None


def _stuck(context: Context, row: Game, why: str, retry_at: float) -> None:
    """Leaves a game alone until its next try. The host is told the first time."""
    if not row.fault:
        text = (
            "Nothing is lost, and it is tried again now and then. "
            f"To try it at once, run 'pbp queue retry game-{row.name}'."
        )
        send(ToHost(context), Notice(why, text, title=f"The game {row.name} is stuck"))
    waking.mark_stuck(row, why, retry_at)


def _step(game: LoadedGame) -> WaitUntil | WaitForChannels:
    if game.has_moved:
        return WaitUntil(inf)
    if game.row.restored_at:
        if unread := unread_channels(game, game.row.restored_at):
            return unread
        restoring.announce(game)
    if game.status is GameStatus.REVIEW:
        until = releasing.tend(game)
        return until if isinstance(until, WaitForChannels) else WaitUntil(until)
    if game.status is not GameStatus.PLAYING:
        return WaitUntil(inf)
    _start_clock(game)
    if not game.round.forced and (shut_out := _shut_out(game)):
        if game.turn(shut_out).first_time(Once.SHUT_OUT):
            unreachable.report_no_way_in(game)
        return WaitUntil(game.now + HOUR)
    verdict = decide(game)
    if isinstance(verdict, WaitForChannels):
        return verdict
    if isinstance(verdict, WaitUntil):
        _report_lost_questions(game)
        aways = [seat.away_until for seat in game.players_due if seat.away_until]
        returns = [until for until in aways if until > game.now]
        return WaitUntil(min(verdict.time, reminders.remind_players(game), *returns))
    if game.awaited and game.settings.missed == "wait" and not game.round.forced:
        _wait_another_period(game)
    else:
        page_readings.announce_before_closing(game)
        closing.close(game)
    return WaitUntil(game.now)


def decide(game: LoadedGame) -> Close | WaitUntil | WaitForChannels:
    """Whether the open round can close now, and if not, what it waits for."""
    if game.round.forced:
        return Close()
    turns = [game.turn(seat) for seat in game.players_due]
    may_go_on = any(turn.row.posted for turn in turns) or _is_no_players_turn(game)
    turns += [game.turn(seat) for seat in game.players_out_of_turn]
    held_until = max((_held_until(game, turn) for turn in turns), default=0)
    last_moment = moment = _last_moment(game, held_until)
    if may_go_on and not game.awaited and not any(turn.row.waiting for turn in turns):
        moment = min(held_until, last_moment)
    if moment > game.now:
        return WaitUntil(moment)
    if unread := unread_channels(game, moment, to_close=True):
        return unread
    if moment == last_moment and _is_behind_with_sending(game):
        return WaitForChannels()
    return Close()


def _shut_out(game: LoadedGame) -> Seat | None:
    """A player who has no way to give the sealed orders that the round waits for."""
    if not game.settings.sealed:
        return None
    return next((seat for seat in game.awaited if seat.account and not game.reaches(seat)), None)


def _is_no_players_turn(game: LoadedGame) -> bool:
    """Whether only bots are due, or only empty seats while some player waits for a turn."""
    if not game.players_due:
        return True
    has_players = any(not seat.bot and not seat.vacant for seat in game.seats.values())
    return has_players and all(seat.vacant for seat in game.players_due)


def _last_moment(game: LoadedGame, held_until: float) -> float:
    """When the round closes whoever has posted. A doubt adds at most the settle time to it."""
    # Only a saved page can show that a report was pasted, so one is asked for at the deadline.
    if not game.round.deadline or not (game.round.announced_at or saved_pages.are_needed(game)):
        return inf
    moment = game.round.deadline + (game.settings.grace_period if game.awaited else 0)
    return max(moment, min(held_until, moment + game.settings.settle))


def _held_until(game: LoadedGame, turn: LoadedTurn) -> float:
    """How long a doubt holds the round: for the settle time, from when its receipt went out."""
    if turn.row.doubt_at is None or not game.settings.settle:
        return 0
    if turn.has_lost_question:
        return inf
    receipt = turn.receipt
    left_at: float | None = receipt.left_at if receipt else turn.row.doubt_at
    return inf if left_at is None else left_at + game.settings.settle


def _is_behind_with_sending(game: LoadedGame) -> bool:
    """Whether the game's letters, or a whole channel's, are held up by no recipient's fault."""
    _, writes = game.channels()
    failing = [name for name in writes if health.get(name).failing_since]
    own = (Outbox.game_id == game.row.id) & Outbox.channel.in_(game.private_channels())
    unsent = outbox.PENDING & Outbox.left_at.is_null() & ~Outbox.to_stranger
    return Outbox.select().where(unsent, own | Outbox.channel.in_(failing)).exists()


def _start_clock(game: LoadedGame) -> None:
    """Starts the round's time, once its report has gone out."""
    round = game.round
    if round.announced_at:
        return
    columns = (Outbox.channel, Outbox.status, Outbox.left_at)
    reports = list(Outbox.select(*columns).where(Outbox.opens_id == round.id))
    unpasted = round.first_post is None and any(r.channel == health.FILES for r in reports)
    if unpasted:
        _report_unpasted(game)
    if unpasted or any(report.left_at is None for report in reports):
        return
    # One player who cannot be reached stops nobody, but a round that nobody knows of must wait.
    if reports and all(r.status in (OutboxStatus.PENDING, OutboxStatus.FAILED) for r in reports):
        return
    if deadlines.start_clock(game):
        text = f"The report went out late, so orders are now due {deadlines.in_words(game)}."
        send(ToPlayers(game, game.awaited), Notice(text, title=f"Round {round.number}: more time"))


def _report_unpasted(game: LoadedGame) -> None:
    """Tells the moderator once that players have begun a round whose report cannot be found."""
    posts = (post for seat in game.players_due for post in game.turn(seat).posts)
    has_begun = any(not post.sealed for post in posts)
    if has_begun and game.moderator and game.turn(game.moderator).first_time(Once.UNPASTED):
        number = game.round.number
        notice = Notice(
            f"Players are posting, but I cannot find my report that opens round {number} in the "
            "thread. Until I do, its time does not run, and I ask them to confirm their orders.",
            "Please paste the attachment of my mail with that report, whole. If you have pasted "
            "the mail's own text, edit that post and put the attachment in its place.",
            title=f"Round {number}: my report is not in the thread",
        )
        send(ToModerator(game), notice)


def _report_lost_questions(game: LoadedGame) -> None:
    for seat in game.players_due:
        turn = game.turn(seat)
        if turn.has_lost_question and turn.first_time(Once.QUESTION_LOST):
            unreachable.report_lost_question(game, seat)


def _wait_another_period(game: LoadedGame) -> None:
    """Announces a missed deadline and sets another, under the policy of waiting."""
    late = game.awaited
    named = [game.seats[name] for name in game.known_to_post(None, (seat.name for seat in late))]
    offers = [wording.seat_on_offer(game, seat) for seat in named if seats.miss(seat)]
    # After a third miss there is nothing more to say, until someone posts or takes the seat.
    if all(seat.vacant for seat in late):
        deadlines.give_up(game)
    else:
        deadlines.restart(game)
    names = "Somebody" if game.hides_who_is_due else ", ".join(seat.name for seat in late)
    text = f"{names} missed the deadline. The game waits for orders {deadlines.in_words(game)}"
    title = f"Round {game.round.number} is waiting"
    send(ToEveryone(game), Notice(text.strip() + ".", *offers, title=title))

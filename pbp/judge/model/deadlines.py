"""The open round's deadline and its reminders. Only this module moves them."""

from math import inf

from ...durations import HOUR, MINUTE
from .game import LoadedGame
from .status import GameStatus


def in_words(game: LoadedGame) -> str:
    """The deadline as in "by Friday ...", or nothing while no clock is running."""
    deadline = game.round.deadline
    if not deadline or game.status is not GameStatus.PLAYING:
        return ""
    return f"by {game.settings.in_words(deadline)}"


def restart(game: LoadedGame) -> None:
    """Gives the round its full time from now."""
    _set(game, game.settings.next_deadline(game.now))


def begin_again(game: LoadedGame) -> None:
    """Gives the round its full time from its next announcement, even if a close was called."""
    game.round.announced_at, game.round.forced = None, False
    restart(game)


def give_up(game: LoadedGame) -> None:
    """Lets the round wait without end."""
    _set(game, None)


def start_clock(game: LoadedGame) -> bool:
    """Runs the deadline from now, when the round's report is out. True if that moves it far."""
    stated, fresh = game.round.deadline, game.settings.next_deadline(game.now)
    game.round.announced_at = game.now
    if not stated or not fresh:
        game.round.save()
        return False
    _set(game, max(stated, fresh))
    return fresh - stated > HOUR


def start_clock_at(game: LoadedGame, pasted_at: float) -> bool:
    """The same, for a report that is seen long after it went out. True if there is more time now.

    The players have gone by the deadline that it states. That stands, if half the time was left.
    """
    stated, fresh = game.round.deadline, game.settings.next_deadline(pasted_at)
    game.round.announced_at = max(pasted_at, game.round.opened_at)
    game.round.save()
    if not stated or not fresh or stated >= min(fresh, pasted_at + game.settings.period / 2):
        return False
    _set(game, fresh)
    return fresh > game.now


def extend(game: LoadedGame, length: float) -> None:
    if game.round.deadline:
        _set(game, max(game.round.deadline, game.now) + length)


def has_extra_time(game: LoadedGame) -> bool:
    """Whether the deadline is later than the settings alone would make it, as after "!extend"."""
    round = game.round
    usual = game.settings.next_deadline(round.announced_at or round.deadline_set_at or game.now)
    return bool(usual and round.deadline and round.deadline > usual + MINUTE)


def resume(game: LoadedGame) -> None:
    """Gives back the time that was left at the pause, and at least enough for a reminder."""
    if game.round.deadline:
        left = game.round.deadline - (game.row.paused_at or game.now)
        _set(game, game.now + max(left, game.settings.reminder_lead))


def follow_settings(game: LoadedGame) -> None:
    """Moves the deadline to where new settings put it, but never so near as to surprise anyone."""
    round = game.round
    now = game.now if game.status is GameStatus.PLAYING else game.row.paused_at or game.now
    new = game.settings.next_deadline(round.announced_at or now)
    soonest = min(now + game.settings.reminder_lead, round.deadline or inf)
    _set(game, new and max(new, soonest))


def make_up(game: LoadedGame, lost: float) -> None:
    """Gives back the time that an outage took."""
    if game.round.deadline:
        soonest = game.now + min(lost, game.settings.reminder_lead)
        _set(game, max(game.round.deadline + lost, soonest))


def allow_for_newcomer(game: LoadedGame) -> None:
    """Starts the round's time again if less than half of it is left."""
    if game.round.deadline and game.round.deadline < game.now + game.settings.period / 2:
        restart(game)


def force(game: LoadedGame) -> None:
    """Has the round close as soon as the game is next tended."""
    game.round.forced = True
    game.round.save()
    game.wake()


def count_reminders(game: LoadedGame, sent: int) -> None:
    game.round.reminders = sent
    game.round.save()


def _set(game: LoadedGame, deadline: float | None) -> None:
    game.round.deadline, game.round.deadline_set_at = deadline, game.now
    game.round.reminders = 0
    game.round.save()
    game.wake()

"""Reminding those whom a game waits for."""

from math import inf

from ...durations import in_words
from ..messages import Notice, ToHost, ToModerator, ToPlayers, send
from ..model import deadlines
from ..model.game import LoadedGame
from ..model.turns import Once
from .readings import FRESH, unread_channels

_ADVICE = (
    'Reply with your orders, or "pass". If you cannot play for a while, write "!away until DATE".'
)


def remind_players(game: LoadedGame) -> float:
    """Sends the reminder or the last call if one is due. Returns the time of the next."""
    round, settings = game.round, game.settings
    if not round.announced_at or not round.deadline or not game.awaited:
        return inf
    times = [round.deadline - settings.reminder_lead]
    if settings.grace_period:
        times.append(round.deadline)
    passed = sum(time <= game.now for time in times)
    is_last_call = passed > 1
    ends = round.deadline + (settings.grace_period if is_last_call else 0)
    if passed > round.reminders and game.now < ends:
        # A reminder must not cross with orders that are lying unread.
        if unread_channels(game, times[passed - 1]):
            return game.now + FRESH
        deadlines.count_reminders(game, passed)
        if is_last_call:
            grace = in_words(settings.grace_period)
            title = "last call"
            text = f"The deadline has passed. You have a grace of {grace} from then."
        else:
            title, text = "your orders are due", f"Orders are due {deadlines.in_words(game)}."
        notice = Notice(text, _ADVICE, title=f"Round {round.number}: {title}")
        send(ToPlayers(game, game.awaited), notice)
    return min(times[passed:], default=inf)


def remind_reviewer(game: LoadedGame) -> float:
    """Reminds the moderator of a round that awaits release, and later tells the host.

    Nobody else knows of it, so forgetting it would end the game. Returns when to look again.
    """
    closed, chief, settings = game.last_closed(), game.moderator, game.settings
    if not closed or not closed.closed_at or not chief:
        return inf
    soon, late = closed.closed_at + settings.reminder_lead, closed.closed_at + settings.period
    title, turn = f"Round {closed.number} awaits release", game.turn(chief)
    if game.now >= soon and turn.first_time(Once.REVIEW):
        send(ToModerator(game), Notice('The players are waiting. Reply "release".', title=title))
    if game.now >= late and turn.first_time(Once.LATE_REVIEW):
        text = f"The moderator has not answered. To send it: pbp game do {game.name} release"
        send(ToHost(game.context, game.name), Notice(text, title=title))
    return min((time for time in (soon, late) if time > game.now), default=inf)

"""Reminding the players whom a round waits for."""

from math import inf

from ...durations import in_words
from ..messages import Notice, ToPlayers, ToThread, send
from ..model import deadlines
from ..model.game import LoadedGame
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
        refusing = [seat for seat in game.awaited if seat.bouncing and not seat.address]
        if refusing and game.has_messages and not game.hides_who_is_due:
            send(ToThread(game, [seat.account or "" for seat in refusing]), notice)
    return min(times[passed:], default=inf)

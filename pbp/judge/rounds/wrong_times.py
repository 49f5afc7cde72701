"""Recovering from a clock that was ahead, and has been set back."""

import logging

from ...durations import HOUR, MINUTE
from ...store import health, transaction
from ..messages import Notice, ToEveryone, send
from ..model import deadlines, rounds, times, waking
from ..model.context import Context
from ..model.game import LoadedGame
from .each_game import for_each

SLACK = MINUTE
"""A clock that is off by less is not wrong."""
WORTH_TELLING = 2 * HOUR
"""A deadline that is late by less stays as the players were told it."""
log = logging.getLogger("pbp")


def correct(context: Context) -> None:
    """Corrects the stored times that lie impossibly far ahead, and the deadlines set from them."""
    with transaction():
        if (latest := times.latest_work()) > context.now + WORTH_TELLING:
            health.move_cursor(health.CLOCK, latest)
        corrected = times.bring_back(context.now, context.now + SLACK)
        late = times.games_with_deadline_set_after(context.now + WORTH_TELLING)
        for_each(context, late, _set_deadline_again)
        if corrected or late:
            log.warning("The clock is behind the times that pbp has stored; they are corrected.")
            waking.wake_all(context.now)


def _set_deadline_again(game: LoadedGame) -> None:
    deadlines.restart(game)
    if due := deadlines.in_words(game):
        text = f"The judge's clock has been set back, so orders are now due {due}."
        rounds.log(game, text)
        send(ToEveryone(game), Notice(text, title=f"Round {game.round.number}: the deadline"))

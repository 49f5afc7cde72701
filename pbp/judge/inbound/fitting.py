"""Which of its author's games a private post is for, when it does not say."""

import re

from ...reading import Reading
from ...store.models import Seat
from ..model.game import LoadedGame

GAME_NAME = r"\w[\w.-]*\w|\w"
"""Finds a game's name among words, without the full stop of its sentence."""
MOST_GAMES_TRIED = 10
_MOST_GAMES_ASKED = 3
AsRead = tuple[LoadedGame, Seat, Reading]
"""A post as it reads for one seat."""


def names_in(subject: str) -> set[str]:
    """The words of a subject that could be a game's name, in lower case."""
    return set(re.findall(GAME_NAME, subject.lower()))


def best_fits(readings: list[AsRead]) -> list[AsRead]:
    """The games in which the post reads best; just the first, if it holds nothing of any."""
    best = max(map(_fit, readings), default=0)
    chosen = [one for one in readings if _fit(one) == best]
    return chosen[: _MOST_GAMES_ASKED if best else 1]


def fits_just_one(readings: list[AsRead]) -> bool:
    """Whether there is only one game, or the post holds something of only one."""
    return len(readings) == 1 or sum(_fit(one) > 0 for one in readings) == 1


def _fit(as_read: AsRead) -> int:
    """How well a post reads in some game: 0 if it holds nothing of that game's."""
    reading = as_read[2]
    if reading.orders or reading.questions or reading.cancels or reading.traits:
        return 2
    has_something = reading.problems or reading.commands or reading.requests or reading.ruling
    return 1 if has_something or reading.notes_an_order else 0

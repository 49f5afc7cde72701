"""Offering to send a moderator's words to the player whom they seem to be for."""

import re

from ...store.models import Seat
from ..messages import Notice
from ..model import privacy
from ..model.game import Barred, LoadedGame
from ..model.questions import AboutCommand
from ..model.seat_words import seat_words
from ..posts import Result

_LONGEST = 2000
"""In characters. A longer text is not quoted back."""


def offer(game: LoadedGame, author: Seat, result: Result, text: str, subject: str) -> Notice | None:
    """A question whose yes is a "!press", if a moderator's private post was nothing but words."""
    if result.barred is not Barred.NO_SEAT or not result.is_empty or result.answers:
        return None
    if game.seats_of(author):  # The words may have been meant as that seat's turn.
        return None
    words = privacy.made_public(text.strip())
    if not words or len(words) > _LONGEST:
        return None
    seat = _only_seat_named(game, words, subject)
    if not seat or seat.bot or not game.reaches(seat):
        return None
    return Notice(
        f"I have passed no words on. Shall I send these to {seat.name} alone, just as they stand? "
        "Reply yes if so.",
        [words],
        'To send others, write "!press SEAT: TEXT". "!adjust" changes a sheet, and "!help" lists '
        "all your commands.",
        title=f"Shall I pass this on to {seat.name}?",
        asks=AboutCommand(command=f"press {seat.name}: {words}"),
    )


def _only_seat_named(game: LoadedGame, words: str, subject: str) -> Seat | None:
    """The subject counts too, since an answer to "A question from Aster" need not name Aster."""
    named = {name for name in game.seats if _has(subject, name)}
    for word, seats in seat_words(game).items():
        if _has(words, word):
            named.update(seats)
    return game.seats[named.pop()] if len(named) == 1 else None


def _has(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE))

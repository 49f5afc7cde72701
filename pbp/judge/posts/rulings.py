"""A game master's post to a round under review. All but its commands is a ruling."""

import re
from dataclasses import replace

from ...errors import Refusal
from ...reading import Inquiry, Reading
from ..model import readers
from ..model.docket import OpenDocket
from ..model.game import LoadedGame
from ..model.status import GameStatus
from .submission import Result, Submission

_LONGEST_ANSWER = 10
"""In words. A first line that is longer is more than a yes or a no."""


def as_a_ruling(sent: Submission, inquiries: list[Inquiry]) -> Submission | None:
    """The post with nothing read into it but commands; None if it only asks the judge something."""
    reading, text = sent.reading, sent.reading.ruling
    rest = " ".join(text.split())
    for inquiry in inquiries:
        rest = rest.replace(" ".join(inquiry.text.split()), "")
    if not re.search(r"\w", re.sub(r"(?i)\bjudge\b", "", rest)):
        return None
    first, _, below = text.partition("\n")
    is_answer = sent.seen and reading.answer and len(first.split()) <= _LONGEST_ANSWER
    if is_answer and not re.search(r"[\d:]", first):
        plain = Reading(text=reading.text, answer=reading.answer, ruling=below.strip())
    else:
        plain = Reading(text=reading.text, ruling=text)
    return replace(sent, reading=replace(plain, commands=reading.commands))


def take(game: LoadedGame, result: Result) -> None:
    """Adds the post's rulings to the docket. If they are refused, the round is not released."""
    if game.status is not GameStatus.REVIEW:
        return
    docket = OpenDocket(game)
    for text in result.contents.rulings:
        drafts = readers.drafts_in(game, text, bool(docket.result.cases))
        try:
            if drafts:
                docket.add(drafts)
                result.docket = docket
        except Refusal as refusal:
            result.ruling_refused = refusal
            others = [c for c in result.contents.commands if not c.lower().startswith("release")]
            result.contents = result.contents.but(commands=others)
            return
    if not result.contents.commands:
        result.docket = docket

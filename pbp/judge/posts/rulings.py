"""A game master's post to a round under review. All but its commands is a ruling."""

import re
from dataclasses import replace

from ...errors import Refusal
from ...reading import Answer, Inquiry, Reading
from ..model import readers
from ..model.docket import OpenDocket
from ..model.game import LoadedGame
from ..model.status import GameStatus
from .submission import Result, Submission

_LONGEST_ANSWER = 10
"""In words. A first line that is longer is more than a yes or a no."""
_YES_OR_NO = re.compile(r"(?:yes|yeah|yep|ok|okay|sure|no|nope)\s*(?:[,.!-]|$)", re.IGNORECASE)
_PLAIN_YES = re.compile(
    r"yes(?:[\s,.!-]+(?:please|thanks|just|send|release|publish|it|out|as|is|anyway|now))*[\s.!]*",
    re.IGNORECASE,
)


def as_a_ruling(sent: Submission, inquiries: list[Inquiry]) -> Submission | None:
    """The post with nothing read into it but commands; None if it is only for the judge."""
    reading, text = sent.reading, sent.reading.ruling
    rest = " ".join(text.split())
    for inquiry in inquiries:
        rest = rest.replace(" ".join(inquiry.text.split()), "")
    if not re.search(r"\w", re.sub(r"(?i)\bjudge\b", "", rest)):
        return None
    first, _, below = text.partition("\n")
    is_short = len(first.split()) <= _LONGEST_ANSWER and not re.search(r"[\d:]", first)
    if sent.seen and is_short and (reading.answer or _YES_OR_NO.match(first)):
        answer = reading.answer or (Answer(yes=True) if _PLAIN_YES.fullmatch(first) else None)
        if not answer and not below.strip():
            return None  # It is asked again.
        plain = Reading(text=reading.text, answer=answer, ruling=below.strip())
    else:
        plain = Reading(text=reading.text, ruling=text)
    limits_met = [problem for problem in reading.problems if not problem.line]
    return replace(sent, reading=replace(plain, commands=reading.commands, problems=limits_met))


def take(game: LoadedGame, result: Result) -> None:
    """Adds the post's rulings to the docket. If they are refused, the round is not released."""
    if game.status is not GameStatus.REVIEW:
        return
    docket = OpenDocket(game)
    for text in result.contents.rulings:
        try:
            if drafts := readers.drafts_in(game, text, bool(docket.result.cases)):
                docket.add(drafts)
                result.docket = docket
        except Refusal as refusal:
            result.ruling_refused = refusal
            others = [c for c in result.contents.commands if not c.lower().startswith("release")]
            result.contents = result.contents.but(commands=others)
            return
    if not result.contents.commands:
        result.docket = docket

"""A game master's post to a round under review. All but its commands is a ruling."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...errors import Refusal
from ...reading import Answer, Inquiry, Reading
from ...store.models import Seat
from .. import commands
from ..model import readers
from ..model.contents import Contents
from ..model.docket import MOST_CHARACTERS, Draft, OpenDocket
from ..model.game import LoadedGame
from ..model.status import GameStatus
from .submission import Result, Submission, Timing

_LONGEST_ANSWER = 10
"""In words. A first line that is longer is more than a yes or a no."""
_LONGEST_SIGNATURE = 3
_LONGEST_COVERING_NOTE = 30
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
    if len(below.split()) <= _LONGEST_SIGNATURE and (command := commands.bare(first)):
        return replace(
            sent, reading=Reading(text=reading.text, commands=[command, *reading.commands])
        )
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


def may_rule(game: LoadedGame, seat: Seat) -> bool:
    """Whether this is a moderator, and a round is under review."""
    return bool(seat.moderator and game.status is GameStatus.REVIEW)


def is_for_the_docket(game: LoadedGame, seat: Seat, sent: Submission, contents: Contents) -> bool:
    """Whether a game master's private post has rulings, or is a mail with no text at all."""
    is_empty = not (sent.reading.text or sent.by_host)
    return may_rule(game, seat) and sent.sealed and bool(contents.rulings or is_empty)


def is_for_another_docket(game: LoadedGame, seat: Seat, sent: Submission) -> bool:
    """Whether a ruling answers an older mail than the docket, so that its numbers may mislead."""
    if sent.timing is not Timing.LATE or not sent.reading.ruling:
        return False
    drafts, _ = readers.drafts_in(game, seat, sent.reading.ruling[:MOST_CHARACTERS], True)
    return bool(drafts)


def refused_as_late(game: LoadedGame, contents: Contents) -> Result:
    number = OpenDocket(game).round.number
    why = Refusal(
        f"It answers a message from before round {number} closed, so it may be for other cases. "
        f'If it is for round {number}, send it again in reply to this. "!docket" shows the cases.'
    )
    return Result(contents, ruling_refused=why)


def take(game: LoadedGame, seat: Seat, result: Result) -> None:
    """Adds the post's rulings to the docket. If they are refused, the round is not released."""
    docket, given = OpenDocket(game), result.contents.commands
    try:
        for text in result.contents.rulings:
            ruling, result.closing = readers.without_closing(text)
            drafts, result.remark = readers.drafts_in(game, seat, ruling, bool(docket.result.cases))
            if any(map(commands.amends, given)) and _is_a_covering_note(drafts):
                drafts, result.remark = [], drafts[0].text
            if not drafts:
                continue
            # A fresh start comes ahead of the rulings in its mail, wherever it is written.
            others = [line for line in given if not commands.clears_the_docket(line)]
            opening, lines = docket.opening, docket.lines_on_cases
            docket.add(drafts, afresh=others != given)
            result.replaced_lines = docket.no_longer(lines) if others == given else []
            result.docket, given = docket, others
            result.replaced_opening = opening if opening != docket.opening else ""
    except Refusal as refusal:
        result.ruling_refused = refusal
        given = [line for line in given if not commands.releases(line)]
    result.contents = result.contents.but(commands=given)
    if not given:
        result.docket = docket


def _is_a_covering_note(drafts: Sequence[Draft]) -> bool:
    """Whether a mail that brings a file says no more than "Some house rules, attached"."""
    if len(drafts) != 1 or drafts[0].case is not None or drafts[0].lines:
        return False
    return len(drafts[0].text.split()) <= _LONGEST_COVERING_NOTE

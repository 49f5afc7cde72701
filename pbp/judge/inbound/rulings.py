"""Reading a game master's private post as a ruling, and answering it."""

from dataclasses import replace

from ...messages import PrivateMessage
from ...reading import (
    Mail,
    Reading,
    read_mail,
    read_private_message,
    ruling_in_mail,
    ruling_in_post,
    ruling_in_text,
)
from ...store.models import Seat
from ..messages import Bundle, Message, Notice, ToMailbox, dockets, send
from ..messages.reports import Report
from ..model import readers
from ..model.docket import MOST_CHARACTERS, OpenDocket
from ..model.game import LoadedGame
from ..model.history import result_of
from ..model.status import GameStatus
from ..posts import Result, may_rule, releases

_CHANGES_ADD_UP = "Changes under no number add up. To take one back, write its opposite."
_HOW_TO_RELEASE = 'The report has not gone out. To send it, reply "!release".'


def read_as(game: LoadedGame, seat: Seat, mail: Mail) -> Reading:
    """Reads a person's mail. While a round is under review, a moderator's may be a ruling."""
    reading = read_mail(readers.reader_for(game, seat), mail)
    if may_rule(game, seat) and reading.text:  # Without any, it was automatic or past a limit.
        reading.ruling = ruling_in_mail(mail, _headings(game), reading.commands)
    return reading


def read_message_as(game: LoadedGame, seat: Seat, message: PrivateMessage) -> Reading:
    """The same, for a private message."""
    reading = read_private_message(readers.reader_for(game, seat), message)
    if may_rule(game, seat) and reading.text and not message.damage:
        reading.ruling = ruling_in_post(message.body, _headings(game), reading.commands)
    return reading


def _headings(game: LoadedGame) -> list[str]:
    """The first line of each case of the round under review."""
    closed = game.last_closed()
    assert closed, "only a round that has closed is under review"
    result = result_of(closed)
    return [dockets.heading_of(result, n + 1) for n in range(len(result.cases))]


def preview(game: LoadedGame, result: Result, answers: list[Message]) -> Message:
    """What a ruling came to, the answers to its commands, and the report as it now stands."""
    answers = [*(Notice(line.why) for line in result.contents.lines), *answers]
    if result.remark:
        remark = f'I took this as meant for me, and left it out: "{result.remark}"'
        answers.append(Notice(remark, _CHANGES_ADD_UP if game.status is GameStatus.REVIEW else ""))
    if result.closing:
        closing = f'I took this as meant for me, and left it out: "{result.closing}"'
        is_released = any(map(releases, result.contents.commands))
        answers.append(Notice(closing, "" if is_released else _HOW_TO_RELEASE))
    if result.replaced_opening:
        answers.append(
            Notice(f'This opening is no longer in the report: "{result.replaced_opening}"')
        )
    if result.replaced_lines:
        lead = "A new ruling on a case replaces all that stood under its number. So this is gone:"
        answers.append(Notice(lead, result.replaced_lines))
    if result.ruling_refused or not result.docket:
        text = f"I did not take this ruling, and the round is not released. {result.ruling_refused}"
        return Bundle(Notice(text), *answers, title="Your ruling was not taken")
    number = result.docket.round.number
    if game.status is not GameStatus.REVIEW:
        if not game.last_closed(number):
            return Bundle(*answers, Notice("Your rulings on it are void."), title="Your command")
        heading = Notice(title=f"Round {number} is released")
        taken = dockets.rulings_so_far(result.docket, is_open=False)
        return Bundle(heading, *answers, taken, title=heading.title)
    docket = OpenDocket(game)  # A command may have added to it.
    heading = Notice(
        title=f"Round {number}: your rulings {'to mend' if docket.waiting else 'so far'}"
    )
    if not any(map(releases, result.contents.commands)):  # Or the question about that says it.
        answers.append(Notice(dockets.only_told(game, docket)))
    report = Report(game, ["This is the report as it now stands. Only you have it."])
    return Bundle(heading, *answers, dockets.rulings_so_far(docket), report, title=heading.title)


def without_a_public_ruling(game: LoadedGame, seat: Seat | None, reading: Reading) -> Reading:
    """A post in the thread. One that looks like a ruling releases nothing, and is answered."""
    if not seat or not may_rule(game, seat):
        return reading
    posted = ruling_in_text(reading.text, reading.commands)[:MOST_CHARACTERS]
    drafts, _ = readers.drafts_in(game, seat, posted, has_cases=True)
    if not any(draft.case is not None or draft.lines for draft in drafts):
        return reading
    notice = Notice(
        "Your post in the thread looks like a ruling. Those count only in private, so the round is "
        "not released. Please reply with it.",
        title="Your post was not taken as a ruling",
    )
    send(ToMailbox(game, seat), notice)
    return replace(reading, commands=[line for line in reading.commands if not releases(line)])

"""Reading a game master's mail as a ruling, and answering it."""

from ...reading import Mail, Reading, read_mail, ruling_in_mail, ruling_in_text
from ...store.models import Seat
from ..messages import Bundle, Message, Notice, ToMailbox, dockets, send
from ..messages.reports import Report
from ..model import readers
from ..model.docket import MOST_CHARACTERS, OpenDocket
from ..model.game import LoadedGame
from ..model.history import result_of
from ..model.status import GameStatus
from ..posts import Result


def read_as(game: LoadedGame, seat: Seat, mail: Mail) -> Reading:
    """Reads a person's mail. While a round is under review, a moderator's may be a ruling."""
    reading = read_mail(readers.reader_for(game, seat), mail)
    closed = game.last_closed() if _is_ruling(game, seat) else None
    if closed and reading.text:  # Without any, it was automatic or past a limit.
        result = result_of(closed)
        headings = [dockets.heading_of(result, n + 1) for n in range(len(result.cases))]
        reading.ruling = ruling_in_mail(mail, headings, reading.commands)
    return reading


def _is_ruling(game: LoadedGame, seat: Seat | None) -> bool:
    return bool(seat and seat.moderator and game.status is GameStatus.REVIEW)


def preview(game: LoadedGame, result: Result, answers: list[Message]) -> Message:
    """What a ruling came to, the answers to its commands, and the report as it now stands."""
    answers = [*(Notice(line.why) for line in result.contents.lines), *answers]
    if result.ruling_refused or not result.docket:
        text = f"I did not take this ruling, and the round is not released. {result.ruling_refused}"
        return Bundle(Notice(text), *answers, title="Your ruling was not taken")
    if game.status is not GameStatus.REVIEW:
        heading = Notice(title=f"Round {result.docket.round.number} is released")
        taken = dockets.rulings_so_far(result.docket, is_open=False)
        return Bundle(heading, *answers, taken, title=heading.title)
    docket = OpenDocket(game) if answers else result.docket  # A command may have added to it.
    state = "to mend" if docket.waiting else "so far"
    heading = Notice(title=f"Round {docket.round.number}: your rulings {state}")
    report = Report(game, ["This is the report as it now stands. Only you have it."])
    return Bundle(heading, *answers, dockets.rulings_so_far(docket), report, title=heading.title)


def turn_away_from_thread(game: LoadedGame, seat: Seat | None, reading: Reading) -> None:
    """Tells a game master, in private, that a ruling which they posted in public was not taken."""
    if not _is_ruling(game, seat):
        return
    posted = ruling_in_text(reading.text, reading.commands)[:MOST_CHARACTERS]
    drafts = readers.drafts_in(game, posted, has_cases=True)
    if any(draft.case is not None or draft.lines for draft in drafts):
        text = (
            "Your post in the thread looks like a ruling. Those count only by mail: reply with it."
        )
        send(ToMailbox(game, seat), Notice(text, title="Your post was not taken as a ruling"))

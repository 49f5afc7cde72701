"""Mail that arrives after one that was written later. The one written last stands."""

from collections import Counter
from math import inf

from ...durations import DAY
from ...store.models import Seat
from ..model.contents import Contents, Verdict
from ..model.game import LoadedGame
from ..model.orders import Orders
from ..model.readers import reader_for
from ..model.turns import LoadedTurn
from . import second_posts, topics
from .submission import Result, Submission


def would_undo_a_newer(game: LoadedGame, seat: Seat, sent: Submission, contents: Contents) -> bool:
    """Whether the post would replace or undo what one with a later date has done."""
    if sent.written_at is None:
        return False
    turn, written = game.turn(seat), sent.written_at
    # A date that has yet to come is a wrong clock's, and compares only with others like it.
    latest = game.now + DAY if written <= game.now + DAY else inf
    said = turn.topics
    for topic in _topics(contents.commands, bool(contents.traits), bool(contents.rulings)):
        if any(written < said.get(other, -inf) <= latest for other in topics.undone_by(topic)):
            return True
    if game.barred(seat) or not contents.bears_on_orders:
        return False
    is_a_public_list = not sent.sealed and not contents.cancels and not contents.clears
    if is_a_public_list and second_posts.is_beside(reader_for(game, seat), turn, contents, False):
        return False
    return _depends_on_the_sequence(turn, contents, written, latest)


def note_topics(turn: LoadedTurn, sent: Submission, result: Result) -> None:
    """Notes when the post's commands and its description were written."""
    ran = [answer.command for answer in result.answers if not answer.refusal]
    described = bool(result.contents.traits) and not result.description_refused
    if sent.written_at is not None and (found := _topics(ran, described, bool(result.docket))):
        turn.note_topics(found, sent.written_at)


def _topics(commands: list[str], describes: bool, rules: bool) -> list[str]:
    found = [topic for line in commands if (topic := topics.topic_of(line))]
    if describes:
        found.append(topics.DESCRIPTION)
    if rules:
        found.append(topics.RULING)
    return found


def _depends_on_the_sequence(
    turn: LoadedTurn, contents: Contents, written: float, latest: float
) -> bool:
    """Whether other orders would stand, had the post arrived before those written after it."""
    newer = turn.written_between(written, latest)
    if not newer:
        return False
    if any(set(contents.confirms) & set(turn.contents_of(post).confirms) for post in newer):
        return True
    # Whatever its date, an answer was written after its question.
    contents = contents.but(answer=None, confirms=[], declines=[])
    as_written = turn.orders_with(contents, ahead_of=newer)
    return _live(as_written) != _live(turn.orders_with(contents))


def _live(orders: Orders) -> Counter[tuple[Verdict, str]]:
    live = (Verdict.TAKEN, Verdict.ASKED)
    return Counter((e.verdict, e.line.key) for e in orders.entries if e.verdict in live)

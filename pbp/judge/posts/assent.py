"""What is less than a plain yes, such as "ok" or "looks right", and what it may agree to."""

from ...reading import Answer, Tone, Wish
from ...store.models import Seat
from ..model.contents import Contents, Verdict
from ..model.game import LoadedGame
from ..model.questions import AboutCommand, AboutHeldPost, AboutOrders
from ..model.readers import reader_for
from . import holding, mentions, topics
from .answering import picked
from .chatting import LikelyYes, is_short
from .submission import Hold, Note, Result, Submission

_EASILY_UNDONE = (
    *("help", "rules", "status", "history", "preview", "clear", "wait", "ready", "away", "back"),
    *("delegate", "undelegate", "every", "ask"),
)
"""The commands that an "ok" may confirm."""


def weigh(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    """Takes the answer out of the result's contents, if it is not enough for what was asked."""
    answer, seen = sent.reading.answer, sent.seen
    if not answer or answer.is_a_plain_yes or not (answer.yes or answer.picks):
        return
    if isinstance(seen, AboutHeldPost):
        _about_a_held_post(game, seat, seen, answer, result)
    elif isinstance(seen, AboutCommand):
        _about_a_command(seen, answer, result)
    elif answer.tone is not Tone.PLAIN and not answer.picks and sent.proven:
        _about_orders(game, seat, sent, answer, result)


def _about_a_command(seen: AboutCommand, answer: Answer, result: Result) -> None:
    name = topics.name_of(seen.command)
    if name in _EASILY_UNDONE and answer.tone is Tone.SOFT and not answer.picks:
        return
    result.contents = result.contents.but(answer=None)
    if name == "resign":  # Without its "confirm", it asks again.
        result.notes.append(Note.NEEDS_A_PLAIN_YES)
        result.contents = result.contents.but(commands=[*result.contents.commands, name])


def _about_a_held_post(
    game: LoadedGame, seat: Seat, seen: AboutHeldPost, answer: Answer, result: Result
) -> None:
    turn = game.turn(seat)
    held = turn.held.contents if turn.held and turn.held.ticket == seen.ticket else Contents()
    is_weighty = any(topics.name_of(line) not in _EASILY_UNDONE for line in held.commands)
    cannot_be_split = answer.picks and held.but(lines=[]).asks_for_something
    if not (seen.sender or is_weighty or cannot_be_split):
        return
    result.contents = rest = result.contents.but(answer=None)
    if not rest.asks_for_something:
        result.hold = Hold.NO_PLAIN_YES


def _about_orders(
    game: LoadedGame, seat: Seat, sent: Submission, answer: Answer, result: Result
) -> None:
    turn, reading = game.turn(seat), sent.reading
    before = turn.orders_before(None if sent.sealed else turn.public_post(sent.source))
    shown = sent.seen.orders if isinstance(sent.seen, AboutOrders) else []
    is_asked = any(line.asked_as in shown for line in before.awaiting_a_yes)
    only_eases_in = any(request.wish is not Wish.READY for request in reading.requests)
    may_mean_the_rest = answer.tone is Tone.APPROVING and before.taken
    if is_asked and not only_eases_in and not may_mean_the_rest:
        return
    result.contents = rest = result.contents.but(answer=None)
    says_more = rest.bears_on_orders or rest.commands or reading.requests or reading.inquiries
    if says_more or holding.is_stale(sent) or game.barred(seat) or turn.own_held_post:
        return
    # An "ok" to "the round stays open" does not ask to close it, and nor does talk in a thread.
    is_held = turn.row.doubt_at is not None or turn.row.reopened
    asked_to_wait = turn.row.waiting and not turn.row.reopened
    is_for_the_judge = sent.sealed or is_held or is_asked
    if before.taken and is_for_the_judge and not asked_to_wait and "ready" not in sent.ran:
        result.contents = rest.but(commands=["ready"])


def keep_waiting(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    """Holds the round for a post that may have been misread.

    Only "!ready" itself lets a round close on that, or on an open question. Everyday words do not.
    """
    turn, commands, change = game.turn(seat), result.contents.commands, result.change
    if change and sent.sealed:
        result.mentions = mentions.left_as_story(reader_for(game, seat), change.contents)
    is_guessed = isinstance(sent.reading.answer, LikelyYes) and result.contents.confirms
    is_misread = is_guessed or _may_be_misread(sent, result)
    if is_guessed:
        result.notes.append(Note.TAKEN_AS_A_YES)
    if is_misread:
        turn.doubt()
    if "ready" not in commands or "ready" in sent.reading.commands:
        return
    if turn.orders.awaiting_a_yes:
        result.notes.append(Note.STILL_ASKING)
    if turn.orders.awaiting_a_yes or is_misread or (change and change.refused):
        result.contents = result.contents.but(commands=[c for c in commands if c != "ready"])


def _may_be_misread(sent: Submission, result: Result) -> bool:
    """Whether a private post speaks of the seat's orders in words that were left as story."""
    contents, text, change = result.contents, sent.reading.text, result.change
    if not (sent.sealed and change and change.after.taken):
        return False
    left = [line.text for line in result.mentions]
    if left and is_short(text):
        return True
    if any(mentions.speaks_of_orders(said) or mentions.is_jotted(said, text) for said in left):
        return True
    if contents.bears_on_orders or not contents.story:
        return False
    is_asked = isinstance(sent.seen, AboutOrders) and is_short(contents.story)
    return is_asked or mentions.speaks_of_orders(contents.story)


def part_of(game: LoadedGame, seat: Seat, held: Contents, answer: Answer) -> Contents:
    """A held post, less the orders that get a no. Those that get no answer become questions."""
    reader, lines = reader_for(game, seat), held.having(Verdict.TAKEN, Verdict.ASKED)
    numbered = [line.key for line in lines]
    chosen, others = (picked(reader, some, numbered, lines) for some in (answer.items, answer.but))
    agreed, declined = (chosen, others) if answer.yes else ([], chosen)
    if not answer.items and declined:
        agreed = lines
    kept = []
    for line in held.lines:
        if line in declined or (answer.only and agreed and line in lines and line not in agreed):
            continue
        is_open = line.verdict is Verdict.TAKEN and line not in agreed
        kept.append(holding.as_a_question(line) if is_open else line)
    return held.but(lines=kept)

"""What is less than a plain yes, such as "ok" or "looks right", and what it may agree to."""

from ...reading import Answer, Inquiry, Tone, Wish
from ...store.models import Seat
from ..model.contents import Contents, Line, Verdict
from ..model.game import LoadedGame
from ..model.questions import AboutCommand, AboutHeldPost, AboutOrders
from ..model.readers import reader_for
from . import holding, mentions, reservations, topics, unread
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


def point_out(
    game: LoadedGame, seat: Seat, sent: Submission, result: Result, answered: list[Inquiry]
) -> None:
    """Finds the words of a private post that did nothing, and that its author should be shown."""
    reader, turn = reader_for(game, seat), game.turn(seat)
    if result.change:
        result.mentions = mentions.left_as_story(reader, result.change.contents)
    left = unread.sentences(reader, sent.reading, result.contents, answered)
    is_asked, shown = _leaves_a_question(game, seat, sent, result), []
    if unread.is_short(sent.reading):
        is_awaited = is_asked or not turn.row.posted
        shown = unread.to_quote(reader, left, is_awaited or bool(result.contents.shaped_as_orders))
    if is_asked and not shown and not result.contents.orders:
        shown = [Line(verdict=Verdict.STORY, text=text) for text in left[:1]]  # It may answer that.
    result.mentions += shown


def _leaves_a_question(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> bool:
    """Whether a question that was put before a private post is still open after it."""
    turn, change = game.turn(seat), result.change
    if not (sent.sealed and change):
        return False
    asked = change.before.awaiting_a_yes
    if unread.is_short(sent.reading):  # A refusal may ask too: "Which building?".
        asked = asked + change.before.having(Verdict.REFUSED)
    still_open = {line.key for line in turn.orders.having(Verdict.ASKED, Verdict.REFUSED)}
    return bool(turn.own_held_post) or any(line.key in still_open for line in asked)


def keep_waiting(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    """Holds the round for a post that may have been misread.

    Only "!ready" itself lets a round close on that, or on an open question. Everyday words do not,
    and nor does a "!ready" beside words that may have been the answer.
    """
    turn, commands, change = game.turn(seat), result.contents.commands, result.change
    left = result.mentions or result.contents.having(Verdict.STORY)
    may_have_answered = left and _leaves_a_question(game, seat, sent, result)
    is_guessed = isinstance(sent.reading.answer, LikelyYes) and result.contents.confirms
    is_misread = is_guessed or may_have_answered or _may_be_misread(game, seat, sent, result)
    if is_guessed:
        result.notes.append(Note.TAKEN_AS_A_YES)
    if is_misread:
        turn.doubt()
    others = [line for line in commands if topics.name_of(line) != "ready"]
    if others == commands:
        return
    if any(topics.name_of(line) == "ready" for line in sent.reading.commands):
        if may_have_answered:
            result.notes.append(Note.NOT_READY)
            result.contents = result.contents.but(commands=others)
        return
    if turn.orders.awaiting_a_yes:
        result.notes.append(Note.STILL_ASKING)
    if turn.orders.awaiting_a_yes or is_misread or (change and change.refused):
        result.contents = result.contents.but(commands=others)


def _may_be_misread(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> bool:
    """Whether a private post speaks of the seat's orders in words that were left as story."""
    contents, text, change = result.contents, sent.reading.text, result.change
    if not (sent.sealed and change and change.after.taken):
        return False
    left = [line.text for line in result.mentions]
    if is_short(text) and any(line.is_a_mention for line in contents.lines) and left:
        return True
    if left and unread.is_short(sent.reading):
        reader = reader_for(game, seat)
        if any(unread.is_an_instruction(reader, said) for said in left):
            return True
    if any(mentions.speaks_of_orders(said) or mentions.is_jotted(said, text) for said in left):
        return True
    if contents.bears_on_orders or not contents.story:
        return False
    is_asked = isinstance(sent.seen, AboutOrders) and is_short(contents.story)
    return is_asked or mentions.speaks_of_orders(contents.story)


def less_reservations(
    game: LoadedGame, seat: Seat, sent: Submission, held: Contents, rest: Contents
) -> Contents:
    """A held post after a yes. An order that the words after it may take back is asked about."""
    taken = held.having(Verdict.TAKEN)
    doubted = reservations.in_doubt(reader_for(game, seat), sent.reading, rest, taken)
    lines = [holding.as_a_question(line) if line in doubted else line for line in held.lines]
    return held.but(lines=lines)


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

"""Taking a post: its answer to a question, its description, its orders and its commands."""

from ...errors import Refusal
from ...store.models import Post, Seat
from .. import commands
from ..commands import Answer, Call
from ..model import lifecycle, previews, seats
from ..model.changes import Change
from ..model.contents import Contents, Verdict
from ..model.game import Barred, LoadedGame
from ..model.orders import Orders, surplus
from ..model.questions import AboutCommand, AboutHeldPost, AboutOrders
from ..model.status import GameStatus
from ..model.turns import stored_contents
from . import holding, second_posts
from .reading import contents_of
from .submission import Hold, Note, Result, Submission, Timing

MOST_REPEATS = 2
"""How often in a row the same private post without an order is answered."""


def submit(game: LoadedGame, sent: Submission) -> Result:
    """Judges one post, or one revision of a post. It sends nothing to the post's author."""
    contents, seat = contents_of(game, sent), sent.author
    if sent.timing is Timing.CLOSED:
        return _edit_of_a_closed_round(sent, contents)
    if not seat:
        return Result(contents, answers=_run_commands(game, sent, contents))
    if sent.sealed and _is_a_loop(game, seat, sent, contents):
        return Result(contents, ignored=True)
    result = Result(contents)
    if contents.answer is not None and isinstance(sent.seen, AboutCommand | AboutHeldPost):
        _answer_about_a_post(game, seat, sent, result)
        if result.hold:
            return result
    if why := holding.must_hold(game, seat, sent, result.contents):
        return holding.hold(game, seat, result.contents, why)
    _describe(game, seat, result)
    result.barred = game.barred(seat, sent.sealed)
    if not result.barred:
        _take_orders(game, seat, sent, result)
    elif result.barred is Barred.NOT_SEALED:  # Clearing gives nothing away, so it works in public.
        clearing = Result(Contents(clears=contents.clears))
        _take_orders(game, seat, sent, clearing)
        result.change = clearing.change
    elif result.barred is Barred.NOT_DUE and result.contents.bears_on_orders:
        result.notes += _welcome_back(game, seat)  # The seat whose turn it is may never post.
    result.answers = _run_commands(game, sent, result.contents)
    if result.answers:
        result.preview = None  # A command may have changed what it showed.
    if sent.timing is Timing.UNDATED and contents.commands:
        result.notes.append(Note.COMMANDS_NOT_RUN)
    return result


def withdraw(game: LoadedGame, seat: Seat, source: str) -> Result:
    """Takes back a seat's public post of the open round, which has been deleted."""
    turn = game.turn(seat)
    post = turn.public_post(source)
    assert post, "only a post that was submitted can be withdrawn"
    change = turn.revise(post, None)
    result = Result(change=change, notes=[Note.POST_DELETED])
    _weigh(game, seat, change, result)
    return result


def _is_a_loop(game: LoadedGame, seat: Seat, sent: Submission, contents: Contents) -> bool:
    """Counts posts with the same text and no order, as a machine sends that answers every mail."""
    cancels = any(not cancel.quiet for cancel in contents.cancels)
    answers = contents.answer is not None and sent.seen
    acts = contents.orders or cancels or answers or contents.keeps_both or contents.commands
    return game.turn(seat).count_repeats(None if acts else sent.reading.text) > MOST_REPEATS


def _answer_about_a_post(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    """Applies a yes or no to a command or to a held post. A yes makes that a part of this post."""
    turn, agreed, rest = game.turn(seat), result.contents.answer, result.contents.but(answer=None)
    if isinstance(sent.seen, AboutCommand):
        earlier = Contents(commands=[sent.seen.command])
    elif isinstance(sent.seen, AboutHeldPost) and (held := turn.held):
        if held.ticket != sent.seen.ticket:
            result.hold = Hold.SUPERSEDED
            return
        earlier = held.contents
        turn.drop_held()
        turn.drop_settled_doubt()
        game.wake()
    else:
        return
    if agreed:
        result.contents = earlier.followed_by(rest)
    else:
        result.contents = rest
        if not rest.bears_on_orders:
            result.notes.append(Note.DECLINED)


def _describe(game: LoadedGame, seat: Seat, result: Result) -> None:
    if game.status is GameStatus.OVER or seat.moderator:
        result.contents = result.contents.but(traits={})
    elif result.contents.traits:
        try:
            seats.describe(game, seat, result.contents.traits)
        except Refusal as refusal:
            result.description_refused = refusal


def _take_orders(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    turn = game.turn(seat)
    contents = holding.with_held_orders(turn, sent, result.contents)
    edited = None if sent.sealed else turn.public_post(sent.source)
    before = turn.orders_before(edited)
    if contents.answer is not None:
        contents = _with_answers(sent, contents, before)
        confirms = contents.confirms
        # In public, whoever was never asked anything is saying it to another player.
        was_asked = sent.sealed or _questions_seen(sent)
        if not confirms and (turn.orders.questions or (was_asked and not contents.bears_on_orders)):
            result.notes.append(Note.NO_OPEN_QUESTION)
    if contents.keeps_both and not before.having(Verdict.REPLACED):
        result.notes.append(Note.NOTHING_TO_KEEP)
    if contents.orders and before.entries:
        failing = previews.preview(game, seat, before.taken).failing if before.taken else []
        contents = second_posts.placed(contents, before, failing)
    result.contents = contents
    if edited:
        result.change = turn.revise(edited, contents)
    else:
        result.change = turn.add(contents, sent.source, sent.sealed)
    if contents.bears_on_orders:
        result.notes += _welcome_back(game, seat)
    _weigh(game, seat, result.change, result)


def _questions_seen(sent: Submission) -> list[str]:
    return sent.seen.orders + sent.seen.numbered if isinstance(sent.seen, AboutOrders) else []


def _with_answers(sent: Submission, contents: Contents, before: Orders) -> Contents:
    """The post with the keys of what its yes or no is to, or without an answer if it is to nothing.

    Only a number can name a note. A no by mail can take back a yes.
    """
    answer, lines = sent.reading.answer, before.questions
    seen = sent.seen if isinstance(sent.seen, AboutOrders) else AboutOrders(orders=[])
    meant, declined = seen.orders, []
    if answer and answer.numbers:
        lines += before.having(Verdict.STORY)
        meant, declined = seen.with_numbers(answer.numbers), seen.with_numbers(answer.but)
    if contents.answer is False and sent.sealed and not contents.shaped_as_orders:
        lines += [entry.line for entry in before.entries if entry.was_confirmed]
    confirms = [line.key for line in lines if line.key in meant]
    if not confirms:
        return contents.but(answer=None)
    return contents.but(confirms=confirms, declines=declined)


def _weigh(game: LoadedGame, seat: Seat, change: Change, result: Result) -> None:
    """Tries the orders that now stand, and holds the round if anything is in doubt."""
    if change.contents.bears_on_orders or change.alters_orders:
        result.preview = previews.preview(game, seat, change.after.taken)
        result.failing = result.preview.failing
    game.turn(seat).weigh(change, result.failing)
    game.wake()


def _welcome_back(game: LoadedGame, seat: Seat) -> list[Note]:
    """Brings back a player who had gone quiet, and a game that had stopped for lack of posts."""
    notes = []
    if seats.reclaim(seat):
        notes.append(Note.SEAT_RECLAIMED)
    if lifecycle.revive(game):
        notes.append(Note.GAME_REVIVED)
    elif game.status is GameStatus.PAUSED:
        notes.append(Note.GAME_PAUSED)
    return notes


def _run_commands(game: LoadedGame, sent: Submission, contents: Contents) -> list[Answer]:
    if sent.timing is Timing.UNDATED:
        return []
    untouched = [line for line in contents.commands if line in sent.done]
    call = Call(
        game,
        sent.author,
        sent.source,
        sent.sealed,
        sent.by_host,
        sent.account,
        text=sent.reading.text,
        edited_out=tuple(line for line in sent.ran if line not in untouched),
    )
    return commands.run(call, [line for line in contents.commands if line not in untouched])


def _edit_of_a_closed_round(sent: Submission, contents: Contents) -> Result:
    """Refuses whatever the edit has added."""
    same = (Post.round_id == sent.round_id) & (Post.source == sent.source)
    post = Post.get_or_none(same, ~Post.sealed)
    was = stored_contents(post) if post else Contents()
    added = Contents(
        lines=surplus(contents.shaped_as_orders, was.lines, lambda line: line.key),
        commands=[line for line in contents.commands if line not in sent.done],
    )
    return Result(added, barred=Barred.ROUND_CLOSED)

"""Taking a post: its answer to a question, its description, its orders and its commands."""

from dataclasses import replace

from ...errors import Refusal
from ...reading import Inquiry, Reading, Tone
from ...store.models import Post, Seat
from .. import commands
from ..commands import Answer, Call
from ..model import lifecycle, previews, privacy, seats
from ..model.changes import Change
from ..model.contents import Contents, Effect, Verdict
from ..model.game import Barred, LoadedGame
from ..model.orders import Orders, surplus
from ..model.questions import AboutCommand, AboutHeldPost, AboutOrders
from ..model.readers import reader_for
from ..model.status import GameStatus
from ..model.turns import stored_contents
from . import (
    additions,
    assent,
    holding,
    inquiring,
    limits,
    overtaking,
    proposals,
    requests,
    rulings,
    second_posts,
)
from .answering import is_too_soft, reading_meant, with_answers, with_reservations
from .chatting import is_short
from .limits import Limit
from .reading import bare_command, contents_of, public_command
from .submission import Hold, Note, Result, Submission, Timing

MOST_REPEATS = 2
"""How often in a row the same private post without an order is answered."""


def submit(game: LoadedGame, sent: Submission) -> Result:
    """Judges one post, or one revision of a post. It sends nothing to the post's author."""
    sent = replace(sent, reading=reading_meant(game, sent))
    inquiries = inquiring.for_the_judge(game, sent)
    if sent.sealed and (command := bare_command(sent.reading)):
        sent = replace(sent, reading=Reading(text=sent.reading.text, commands=[command]))
    if sent.reading.ruling:
        ruling = rulings.as_a_ruling(sent, inquiries)
        if ruling:
            sent, inquiries = ruling, []
        else:
            sent = replace(sent, reading=replace(sent.reading, ruling=""))
    if inquiries:
        sent = replace(sent, reading=inquiring.without(sent.reading, inquiries))
    result = _submit(game, sent, inquiries)
    if inquiries and not result.ignored:
        result.told = commands.run(_call(game, sent), inquiring.as_commands(sent, inquiries))
    return result


def _submit(game: LoadedGame, sent: Submission, inquiries: list[Inquiry]) -> Result:
    contents, seat = contents_of(game, sent), sent.author
    if sent.timing is Timing.CLOSED:
        return _edit_of_a_closed_round(sent, contents)
    if not seat:
        return Result(contents, answers=_run_commands(game, sent, contents))
    if sent.sealed and _is_a_loop(game, seat, sent, contents):
        return Result(contents, ignored=True)
    if game.status is GameStatus.OVER or seat.moderator:
        contents = contents.but(traits={})
    if rulings.is_for_another_docket(game, seat, sent):
        return rulings.refused_as_late(game, contents)
    result, is_confirmed = Result(contents), False
    assent.weigh(game, seat, sent, result)
    requests.apply(game, seat, sent, result)
    if result.contents.answer is not None and isinstance(sent.seen, AboutCommand | AboutHeldPost):
        is_confirmed = _answer_about_a_post(game, seat, sent, result)
    if result.hold:
        return result
    if not is_confirmed and (why := holding.must_hold(game, seat, sent, result.contents)):
        return holding.hold(game, seat, sent, result.contents, why)
    result.barred = game.barred(seat, sent.sealed)
    if is_confirmed or not holding.is_stale(sent):
        _count(game, seat, sent, result)
    elif result.contents.story and not result.barred and game.shows_stories and sent.tells_a_story:
        result.notes.append(Note.STORY_NOT_KEPT)
    if sent.sealed and not result.barred:
        assent.point_out(game, seat, sent, result, inquiries)
    assent.keep_waiting(game, seat, sent, result)
    result.answers = _run_commands(game, sent, result.contents)
    overtaking.note_topics(game.turn(seat), sent, result)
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
    answer = sent.reading.answer
    answers = answer and sent.seen and (answer.tone is Tone.PLAIN or answer.picks)
    asks = any(map(requests.adds_up, sent.reading.requests)) and game.turn(seat).orders.taken
    acts = contents.orders or cancels or answers or contents.keeps_both or contents.commands or asks
    return game.turn(seat).count_repeats(None if acts else sent.reading.text) > MOST_REPEATS


def _answer_about_a_post(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> bool:
    """Applies a yes or no to a command or to a held post. A yes makes that a part of this post.

    True if it is a yes to a held post that still awaited one, which no date can put in doubt.
    """
    turn, agreed, rest = game.turn(seat), result.contents.answer, result.contents.but(answer=None)
    is_awaited = False
    if isinstance(sent.seen, AboutCommand):
        earlier = Contents(commands=[sent.seen.command], files=sent.seen.files)
    elif isinstance(sent.seen, AboutHeldPost) and (held := turn.held):
        if held.ticket != sent.seen.ticket:
            result.hold = Hold.SUPERSEDED
            return False
        earlier, is_awaited = held.contents, held.awaited
        if (answer := sent.reading.answer) and answer.picks:
            earlier, agreed = assent.part_of(game, seat, earlier, answer), True
        elif agreed:
            earlier = assent.less_reservations(game, seat, sent, earlier, rest)
        turn.drop_held()
        turn.drop_settled_doubt()
        game.wake()
    else:
        return False
    if not agreed:
        result.contents = rest
        if not rest.bears_on_orders:
            result.notes.append(Note.DECLINED)
        return False
    result.contents = earlier.followed_by(rest)
    if is_awaited and sent.written_at is not None:
        turn.date_back_to(sent.written_at)  # Or a slow clock would earn a question every time.
    return is_awaited


def _count(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    """Applies the post's description, its orders and its rulings."""
    if result.contents.traits:
        try:
            seats.describe(game, seat, result.contents.traits)
        except Refusal as refusal:
            result.description_refused = refusal
        result.barred = game.barred(seat, sent.sealed)  # It may have ended a set-up round.
    if not result.barred:
        _take_orders(game, seat, sent, result)
    elif result.barred is Barred.NOT_SEALED:  # Clearing gives nothing away, so it works in public.
        clearing = Result(Contents(clears=result.contents.clears))
        _take_orders(game, seat, sent, clearing)
        result.change = clearing.change
    elif result.barred is Barred.NOT_DUE and result.contents.bears_on_orders:
        result.notes += _welcome_back(game, seat)  # The seat whose turn it is may never post.
    if rulings.is_for_the_docket(game, seat, sent, result.contents):
        rulings.take(game, seat, result)


def _take_orders(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    turn = game.turn(seat)
    contents = holding.with_held_orders(turn, sent, result.contents)
    edited = None if sent.sealed else turn.public_post(sent.source)
    before = turn.orders_before(edited)
    if contents.answer is not None:
        answered = with_answers(game, sent, contents, before)
        contents = with_reservations(game, sent, answered, before)
        if contents.confirms != answered.confirms:
            result.notes.append(Note.MAY_TAKE_BACK)
        result.notes += _notes_on_the_answer(sent, answered, before, turn.orders)
    if contents.keeps_both and not before.having(Verdict.REPLACED):
        result.notes.append(Note.NOTHING_TO_KEEP)
    if contents.orders and before.entries:
        if not edited and second_posts.is_beside(
            reader_for(game, seat), turn, contents, sent.sealed
        ):
            contents = contents.but(effect=Effect.ADD)
        failing = previews.preview(game, seat, before.taken).failing if before.taken else []
        contents = second_posts.with_smaller_numbers(sent.reading, contents, before, failing)
        contents = second_posts.placed(contents, before, failing)
        contents = second_posts.in_the_old_place(contents, before)
    if before.taken and (sent.sealed or not before.sealed):  # It names the orders that stand.
        contents = additions.made_plain(sent.reading, contents, before)
    if before.having(Verdict.REFUSED):
        contents = second_posts.with_mended(reader_for(game, seat), contents, before)
    result.contents = contents = proposals.settled(contents, before)
    limit = limits.passed_by(turn, contents, edited)
    makes_room = limit in (Limit.POSTS, Limit.LENGTH) and contents.clears and not edited
    if limit and not makes_room:
        _refuse(game, seat, limit, result)
        return
    if edited:
        result.change = turn.revise(edited, contents)
    else:
        kept = contents.but(files={}, story=contents.story if sent.tells_a_story else "")
        result.change = turn.add(kept, sent.source, sent.sealed, sent.written_at)
    is_a_story = contents.story and not is_short(contents.story)
    if is_a_story and game.shows_stories and not sent.tells_a_story:
        result.notes.append(Note.STORY_STAYS_PRIVATE)
    if makes_room:
        turn.forget_all_but(result.change.post)
    if contents.bears_on_orders:
        result.notes += _welcome_back(game, seat)
    _weigh(game, seat, result.change, result)


def _notes_on_the_answer(
    sent: Submission, contents: Contents, before: Orders, now: Orders
) -> list[Note]:
    shown = _questions_seen(sent)
    waiting = [line for line in before.awaiting_a_yes if line.asked_as in shown]
    if is_too_soft(sent):
        notes = [Note.TAKEN_AS_A_YES] if contents.confirms else []
        is_left = any(line.asked_as not in contents.confirms for line in waiting)
        return [*notes, Note.NEEDS_A_PLAIN_YES] if is_left else notes
    if contents.confirms:
        return []
    answer = sent.reading.answer
    if waiting and answer and (answer.picks or answer.count):
        return [Note.PICKS_NOTHING]
    # In public, whoever was never asked anything is saying it to another player.
    was_asked = sent.sealed or shown
    is_due = now.questions or (was_asked and not contents.bears_on_orders)
    return [Note.NO_OPEN_QUESTION] if is_due else []


def _refuse(game: LoadedGame, seat: Seat, limit: Limit, result: Result) -> None:
    """Leaves the seat's orders as they are, with time to put that right."""
    result.over_limit = limit
    if result.contents.clears:  # It is a part of the post, so it has not happened either.
        others = [line for line in result.contents.commands if not commands.clears(line)]
        result.contents = result.contents.but(commands=others)
    if result.contents.bears_on_orders:
        game.turn(seat).doubt()
        game.wake()


def _questions_seen(sent: Submission) -> list[str]:
    return sent.seen.orders + sent.seen.numbered if isinstance(sent.seen, AboutOrders) else []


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
    if sent.timing is Timing.UNDATED or not contents.commands:
        return []
    done = set(map(public_command, sent.done))
    untouched = [line for line in contents.commands if line in done]
    edited_out = tuple(line for line in sent.ran if public_command(line) not in untouched)
    call = replace(_call(game, sent), edited_out=edited_out, files=contents.files)
    return commands.run(call, [line for line in contents.commands if line not in untouched])


def _call(game: LoadedGame, sent: Submission) -> Call:
    text = privacy.made_public(sent.reading.text)
    call = Call(game, sent.author, sent.source, sent.sealed, sent.by_host, sent.account, text)
    return replace(call, budget=sent.budget)


def _edit_of_a_closed_round(sent: Submission, contents: Contents) -> Result:
    """Refuses whatever the edit has added."""
    same = (Post.round_id == sent.round_id) & (Post.source == sent.source)
    post = Post.get_or_none(same, ~Post.sealed)
    was = stored_contents(post) if post else Contents()
    done = set(map(public_command, sent.done))
    added = Contents(
        lines=surplus(contents.shaped_as_orders, was.lines, lambda line: line.key),
        commands=[line for line in contents.commands if line not in done],
    )
    return Result(added, barred=Barred.ROUND_CLOSED)

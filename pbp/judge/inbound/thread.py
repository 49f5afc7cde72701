"""The adapter for a thread: whose one revision of one post is, and which round it is for."""

from dataclasses import replace

from ...messages import ThreadPost
from ...reading import read_thread_post
from ...store import health, inbox
from ...store.models import ForumPost, Inbox, Post, Seat
from ...store.statuses import InboxStatus
from ..messages import Notice, ToThread, send, thread, wording
from ..model import accounts, rounds, status_posts
from ..model.contents import Verdict
from ..model.context import Context
from ..model.game import Barred, LoadedGame
from ..model.readers import reader_for
from ..model.status import GameStatus
from ..posts import Account, Result, Submission, Timing, submit, withdraw
from ..posts.chatting import with_chatty_answer
from . import own_posts, replies, rulings, sign_ups, spectators
from .outcome import Outcome
from .saved_pages import posts as saved_posts
from .sign_ups import Heard
from .visits import Visit

_OWN = Outcome("the judge's own")
_SPECTATORS = Outcome("a spectator's")


def judge_post(context: Context, message: Inbox) -> Outcome:
    game = _game_of(context, message)
    if game.has_moved:
        return Outcome("the game has moved")
    if message.received_at <= (game.setup.moved_at or 0) and not _is_known(game, message):
        return Outcome("from a thread that the game has left")
    if message.note and _is_outdated(message):  # Only one that was judged before has a note.
        return Outcome("edited again since")
    if message.digest == inbox.DELETED:
        status_posts.deleted(game, message.source)
        return _deleted(game, _source(message))
    post = _post_in(game, message)
    known = _placed(game, message, post)
    if saved_posts.was_ever_saved(message):
        _withdraw_from_others(game, post, _source(message))
    marks = own_posts.marks_in(post)
    _note_own_messages(game, post, marks, known.sequence)
    if marks and (post.damage or _is_by_judge(game, post)):
        return _OWN
    if not known.round_id:
        return Outcome("older than the game")
    seat = _author(game, post)
    reading = read_thread_post(reader_for(game, seat), post)
    # The reader skips what is between markers. Whoever pasted it may have written more around it.
    is_edit = seat and game.turn(seat).public_post(_source(message))
    if marks and not (
        reading.bears_on_orders or reading.notes_an_order or reading.commands or is_edit
    ):
        return _OWN
    if not seat and (post.is_by_a_guest or post.damage or _is_by_judge(game, post)):
        return _SPECTATORS
    timing = _timing(game, message, post, known)
    visit = Visit(game, seat, post, reading, known.sequence, message.received_at, timing)
    return _judge_visit(replace(visit, is_saved=inbox.is_saved(message)), message, known)


def _post_in(game: LoadedGame, message: Inbox) -> ThreadPost:
    post = ThreadPost.model_validate_json(bytes(message.data))
    return saved_posts.with_known_account(game, post) if inbox.is_saved(message) else post


def _withdraw_from_others(game: LoadedGame, post: ThreadPost, source: str) -> None:
    """Takes a post away from any seat that an earlier revision gave as its author."""
    author = _author(game, post)
    for seat in game.seats.values():
        counted = game.turn(seat).public_post(source)
        if counted and not counted.deleted and seat is not author:
            _withdraw(game, seat, source)


def _note_own_messages(game: LoadedGame, post: ThreadPost, marks: list[str], sequence: int) -> None:
    """Notes where the judge's questions, status post and report stand, if this post has any."""
    if not marks:
        return
    thread.place_questions(game, marks, sequence)
    if _is_by_judge(game, post):
        status_posts.seen(game, marks, post)
    if game.round.mark in marks and game.round.first_post is None:
        rounds.place_in_thread(game, sequence)


def _judge_visit(visit: Visit, message: Inbox, known: ForumPost) -> Outcome:
    """Takes a member's post as a sign-up, as a spectator's question, or as a turn."""
    game, seat, post, reading = visit.game, visit.held, visit.post, visit.reading
    sign_up = sign_ups.read(visit)
    if not seat and (report := spectators.report_look_alike(visit, sign_up)):
        return report
    if heard := sign_ups.hear(visit, sign_up):
        if visit.is_saved:
            saved_posts.note_deed(visit, heard.note)
        _submit_the_rest(visit, heard, message, known)
        return Outcome(heard.note)
    if not seat and not reading.commands:
        visit = replace(visit, reading=spectators.with_question(visit, sign_up))
    result = _submit(visit, message, known)
    outcome = _understood(seat, result) + "".join(f"; !{one.command}" for one in result.answers)
    if not seat and result.answers and (seat := _author(game, post)):
        # They have just joined, so the rest of the post is a player's.
        reading = replace(read_thread_post(reader_for(game, seat), post), traits={})
        known.commands = [answer.command for answer in result.answers]
        if reading.bears_on_orders or reading.notes_an_order or reading.commands != known.commands:
            _submit(replace(visit, held=seat, reading=reading), message, known)
    return Outcome(outcome)


def _submit_the_rest(visit: Visit, heard: Heard, message: Inbox, known: ForumPost) -> None:
    """Takes the orders and commands that a player's post has beside its sign-up."""
    if not (seat := _author(visit.game, visit.post)):
        return
    reading = sign_ups.rest_of(visit, heard, seat)
    is_an_edit = visit.game.turn(seat).public_post(_source(message))
    has_more = reading.bears_on_orders or reading.commands or reading.traits
    is_begun = visit.game.status is not GameStatus.GATHERING
    if has_more or is_an_edit or (is_begun and reading.notes_an_order):
        _submit(replace(visit, held=seat, reading=reading), message, known)


def apologise(context: Context, message: Inbox) -> None:
    """Tells a player that their post raised a fault."""
    if message.digest == inbox.DELETED:
        return
    game = _game_of(context, message)
    post = _post_in(game, message)
    seat = _author(game, post)
    if seat and not _is_by_judge(game, post) and game.turn(seat).may_apologise():
        apology = Notice(replies.APOLOGY)
        if not seat.moderator:
            game.turn(seat).doubt()
            apology.receipt_for = seat
        send(ToThread(game, [post.author], post), apology)
        replies.nudge(game, seat, [apology])


def _submit(visit: Visit, message: Inbox, known: ForumPost) -> Result:
    game, seat, post = visit.game, visit.held, visit.post
    reading = saved_posts.without_a_new_address(visit) if visit.is_saved else visit.reading
    seen = None
    if seat and (reading.answer or reading.as_an_answer):
        seen = thread.questions_put(game, seat, above=known.sequence)
    sent = Submission(
        seat,
        _source(message),
        rulings.without_a_public_ruling(game, seat, reading),
        sealed=False,
        timing=visit.timing,
        seen=seen,
        written_at=saved_posts.written_at(visit, _source(message)),
        account=Account(post.author, post.author_id),
        done=tuple(known.commands),
        ran=tuple(known.ran),
        round_id=known.round_id,
    )
    result = submit(game, with_chatty_answer(game, sent))
    known.commands = reading.commands
    answers = [*result.answers, *result.told]
    known.ran = known.ran + [answer.command for answer in answers if not answer.refusal]
    known.save()
    if result.hold:
        saved_posts.ask_about_held(visit, result)
        return result
    if visit.is_saved:
        saved_posts.note_deeds(visit, result)
    unanswered = sign_ups.answer_refusals(visit, result)
    if seat:
        replies.in_public(game, seat, unanswered, post.author, post)
    elif messages := replies.answers_in(unanswered):
        spectators.answer(visit, messages)
    return result


def _deleted(game: LoadedGame, source: str) -> Outcome:
    same = (Post.round_id == game.round.id) & (Post.source == source)
    row = Post.get_or_none(same, ~Post.sealed, ~Post.deleted)
    if row:
        _withdraw(game, game.seats[row.seat], source)
    return Outcome("deleted")


def _withdraw(game: LoadedGame, seat: Seat, source: str) -> None:
    if game.status is not GameStatus.OVER:
        replies.in_public(game, seat, withdraw(game, seat, source), seat.account or seat.name)


def _game_of(context: Context, message: Inbox) -> LoadedGame:
    return LoadedGame.named(context, health.game_of_thread(message.channel))


def _source(message: Inbox) -> str:
    return f"post {message.source}"


def _is_known(game: LoadedGame, message: Inbox) -> bool:
    same = (ForumPost.game_id == game.row.id) & (ForumPost.post == message.source)
    return ForumPost.select().where(same).exists()


def _is_outdated(message: Inbox) -> bool:
    """Whether a later revision was judged while this one was set aside."""
    same = (Inbox.channel == message.channel) & (Inbox.source == message.source)
    return (
        Inbox.select().where(same, Inbox.id > message.id, Inbox.status == InboxStatus.DONE).exists()
    )


def _placed(game: LoadedGame, message: Inbox, post: ThreadPost) -> ForumPost:
    """The post's row. The first time that it is judged, it is given to the open round."""
    known: ForumPost = ForumPost.get(
        ForumPost.game_id == game.row.id, ForumPost.post == message.source
    )
    if known.round_id is None:
        known.round_id = 0 if _predates(game, post, known) else game.round.id
        known.save()
    return known


def _predates(game: LoadedGame, post: ThreadPost, known: ForumPost) -> bool:
    """Whether the post is older than the game. The board's clock is the last resort."""
    if (last := game.setup.last_post) is not None:
        return bool(known.sequence <= last)
    since = game.setup.moved_at or game.row.created_at
    return post.posted_at is not None and post.posted_at < int(since)


def _timing(game: LoadedGame, message: Inbox, post: ThreadPost, known: ForumPost) -> Timing:
    if known.round_id != game.round.id:
        return Timing.CLOSED
    if game.setup.last_post is None and post.posted_at is None:
        earlier = (Inbox.channel == message.channel) & (Inbox.received_at < message.received_at)
        earlier &= Inbox.received_at > (game.setup.moved_at or 0)
        if not Inbox.select().where(earlier).exists():  # The first reading of a private thread.
            return Timing.UNDATED
    if game.row.restored_at:  # It may have been made for a round that the backup has not.
        return Timing.EARLY
    if inbox.is_saved(message) and saved_posts.is_for_a_void_round(game, known):
        return Timing.EARLY
    first = game.round.first_post
    return Timing.EARLY if first is None or known.sequence < first else Timing.OPEN


def _is_by_judge(game: LoadedGame, post: ThreadPost) -> bool:
    user = game.board.user if game.board else None
    return bool(user and user.casefold() == post.author.casefold())


def _author(game: LoadedGame, post: ThreadPost) -> Seat | None:
    return accounts.holder_of(game, post.author, post.author_id)


def _understood(seat: Seat | None, result: Result) -> str:
    """What was made of a post, for the host."""
    if result.barred is Barred.ROUND_CLOSED:
        return "an edit after its round closed"
    if not seat:
        return _SPECTATORS.note
    if result.hold:
        return "held for its author's yes, since they have also written in private"
    if result.barred:
        return "no orders can be given here"
    parts = []
    for line in result.lines:
        if line.verdict is Verdict.ASKED:
            parts.append(f"asked about {line.order}")
        elif line.verdict is Verdict.REFUSED:
            parts.append(f"not understood: {wording.as_problem(line)}")
        elif line.verdict is Verdict.STORY:
            if line.order:
                parts.append(f"left as story: {line.order}")
        else:
            parts.append(line.key if line.verdict is Verdict.TAKEN else f"overruled: {line.key}")
    parts += [cancel.text for cancel in result.contents.cancels if cancel.text]
    if result.contents.answer is not None:
        parts.append("yes" if result.contents.answer else "no")
    return "; ".join(parts) or "no orders"

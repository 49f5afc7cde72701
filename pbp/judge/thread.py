"""Judging one revision of one post in a game's thread."""

from dataclasses import replace

from .. import markers
from ..markup import TooDeep, parse_bbcode, to_text
from ..messages import ThreadPost, ThreadView
from ..reading import Question, Reading, read_thread_post
from ..store import health, inbox, transaction
from ..store.models import Game, Inbox, Post, Round, Seat, Sighting
from . import commands, outgoing, posts
from .commands import Call
from .desk import Desk
from .orders import READING, orders_of
from .table import Table, game_named

_OWN = "the judge's own"


def reading_start(game: Game) -> int:
    """Where in the thread to read from: the last report seen, since later posts may yet change."""
    seen = Round.select(Round.first_post).where(
        Round.game_id == game.id, Round.first_post.is_null(False), Round.status != "void"
    )
    latest: Round | None = seen.order_by(Round.number.desc(), Round.id.desc()).first()
    if latest and latest.first_post:
        return int(latest.first_post)
    old = Sighting.select().where(Sighting.game_id == game.id, Sighting.round_id == 0)
    last_old: Sighting | None = old.order_by(Sighting.sequence.desc()).first()
    return int(last_old.sequence) if last_old else 0


def store(desk: Desk, game: Game, view: ThreadView, since: int, started: float) -> None:
    """`started` is when the reading began."""
    with transaction():
        # Beside the daemon, `forum sync` may have stored a later reading, which this would undo.
        name = health.thread_in(game)
        if started < (health.get(name).cursor or 0) <= desk.now:
            return
        health.move_cursor(name, started)
        if inbox.store_thread(game, view, since, desk.now):
            table = Table(desk, Game.one(id=game.id))
            text = (
                "More was posted than the feed holds, so I may have missed some posts. "
                "If your orders for this round are not among the latest, please post them again."
            )
            outgoing.remark(table, table.say(text))
            outgoing.tell_moderator(table, "Posts may have been missed", text)
            for seat in table.players_due:
                table.turn(seat.name).doubt_at = desk.now
                table.turn(seat.name).save()


def account_of(game: Game, since: int) -> list[tuple[ThreadPost, str]]:
    """Each post from `since` on, as last seen, and what became of it."""
    sightings = Sighting.select().where(Sighting.game_id == game.id, Sighting.sequence >= since)
    found = []
    for sighting in sightings.order_by(Sighting.sequence):
        its = (Inbox.channel == health.thread_in(game)) & (Inbox.source == sighting.post)
        revisions = list(Inbox.select().where(its).order_by(Inbox.id))
        texts = [bytes(revision.data) for revision in revisions if revision.data]
        last = revisions[-1]
        outcome = {"done": last.note, "new": "not judged yet"}.get(last.status)
        outcome = outcome or f"set aside as in-{last.id}: {last.note}"
        edited = len(texts) > 1 and last.digest != inbox.DELETED
        found.append((ThreadPost.model_validate_json(texts[-1]), "(edited) " * edited + outcome))
    return found


def judge_post(desk: Desk, message: Inbox) -> str:
    """Returns what became of it, for the log and for `pbp forum sync`."""
    table = Table(desk, game_named(message.channel.partition(" ")[2]))
    sighting = Sighting.get(Sighting.game_id == table.game.id, Sighting.post == message.source)
    source = f"post {message.source}"
    if message.digest == inbox.DELETED:
        return _delete(table, source)
    post = ThreadPost.model_validate_json(bytes(message.data))
    edited = sighting.round_id is not None
    if not edited:
        sighting.round_id = 0 if _predates(table.game, post, sighting) else table.round.id
        sighting.save()
    marks = _marks(post)
    if table.round.mark in marks and table.round.first_post is None:
        table.round.first_post = sighting.sequence
        table.round.save()
        table.wake()
    if marks and (post.damage or _is_by_judge(table, post)):
        return _OWN
    if not sighting.round_id:
        return "older than the game"
    seat = _author(table, post)
    reading = read_thread_post(table.reader_for(seat), post)
    # The reader skips what is between markers. Whoever pasted it may have written more around it.
    if marks and not (reading.bears_on_orders or reading.commands):
        return _OWN
    if sighting.round_id != table.round.id:
        changed = reading.orders and _changes_orders(sighting, source, reading)
        if seat and changed and table.first_time(seat, "old"):
            text = "you edited a post of a round that has closed. Please make a new post."
            outgoing.remark(table, table.say(f"{seat.name}: {text}"))
        return "an edit after its round closed"
    fresh = [command for command in reading.commands if command not in sighting.commands]
    sighting.commands = [*sighting.commands, *fresh]
    sighting.save()
    may_be_old = _may_be_old(table, post, message)
    if may_be_old and fresh:
        text = f"{post.author}: if a command above was meant for this game, please post it again."
        outgoing.remark(table, table.say(text))
        fresh = []
    call = Call(table, seat, "thread", source, post=post)
    answers = commands.run(call, fresh, first=True)
    outcome = "a spectator's"
    if seat:
        first = table.round.first_post
        if may_be_old or first is None or sighting.sequence < first:
            reading = _as_questions(table, reading)
        outcome = _take(table, seat, reading, source, edited, message.received_at)
    answers += commands.run(call, fresh, first=False)
    for answer in answers:
        outgoing.remark(table, f"{table.say(f'For {post.author}:')}\n{answer}")
    return outcome + "".join(f"; !{command}" for command in fresh)


def _take(
    table: Table, seat: Seat, reading: Reading, source: str, edited: bool, read_at: float
) -> str:
    notices = posts.describe_seat(table, seat, reading.traits)
    closed = posts.closed_to(table, seat)
    if table.settings.sealed and not closed:
        closed = "In this game orders are sealed: please send them by mail."
    if closed:
        if reading.orders and not seat.moderator and table.first_time(seat, "closed"):
            outgoing.remark(table, table.say(f"{seat.name}: {closed}"))
        return "no orders can be given here"
    before = orders_of(table, seat.name)
    # A yes counts only for a question that was put, in the thread, before it was read.
    put = not before.sealed and before.asked_at < read_at
    asked = before.asked if put else []
    receipt = posts.take(table, seat, reading, source, False, asked)
    after = orders_of(table, seat.name)
    changed = (before.taken, before.questions, before.problems) != (
        after.taken,
        after.questions,
        after.problems,
    )
    news = changed if edited else receipt.reading.bears_on_orders
    orders = posts.recount(table, seat, doubt_counts=news)
    if news or reading.sheet:
        page = receipt.page(orders)
        faulty = news and (orders.in_doubt or any(line["skipped"] for line in page["lines"]))
        if orders.sealed and (faulty or page["differences"]):
            asks = {"questions": orders.asked}
            title = f"Round {table.state.round}: your orders"
            outgoing.mail(table, seat, title, table.render("receipt", page), asks=asks)
        elif faulty or page["differences"] or receipt.notices:
            outgoing.remark(table, table.render("remark", page, "thread"))
    for notice in notices:
        if not notice.startswith("Noted"):
            outgoing.remark(table, table.say(f"{seat.name}: {notice}"))
    return understood(receipt.reading)


def understood(reading: Reading) -> str:
    parts = [order.text for order in reading.orders]
    parts += [f"asked about {question.order}" for question in reading.questions]
    parts += [cancel.source for cancel in reading.cancels]
    parts += [f"not understood: {problem}" for problem in reading.problems]
    parts += [] if reading.answer is None else ["yes" if reading.answer else "no"]
    return "; ".join(parts) or "no orders"


def _may_be_old(table: Table, post: ThreadPost, message: Inbox) -> bool:
    """Undated, and in the first reading of a private thread, it may be older than the game."""
    if "last_post" in table.game.setup or post.posted_at is not None:
        return False
    earlier = (Inbox.channel == message.channel) & (Inbox.received_at < message.received_at)
    return not Inbox.select().where(earlier).exists()


def _as_questions(table: Table, reading: Reading) -> Reading:
    why = f"you posted it before round {table.state.round} was opened here"
    early = [
        Question(order, reading.heard.get(order.text, order.text), why) for order in reading.orders
    ]
    return replace(reading, orders=[], heard={}, questions=early + reading.questions, sheet=None)


def _predates(game: Game, post: ThreadPost, sighting: Sighting) -> bool:
    """What was in the thread when the game was created did, whatever the board's clock says."""
    if "last_post" in game.setup:
        return bool(sighting.sequence <= game.setup["last_post"])
    return post.posted_at is not None and post.posted_at < int(game.created_at)


def _is_by_judge(table: Table, post: ThreadPost) -> bool:
    board = table.desk.config.forums.get(table.game.board or "")
    return bool(board and board.user and board.user.casefold() == post.author.casefold())


def _marks(post: ThreadPost) -> list[str]:
    """The marks of the judge's messages that the post is, as opposed to quotes."""
    try:
        text = to_text(parse_bbcode(post.body), reading=True) if "pbp" in post.body else ""
    except TooDeep:
        return []
    lines = (line for line in text.split("\n") if not line.startswith(">"))
    return [mark for line in lines for opens, mark in markers.find(line) if opens]


def _author(table: Table, post: ThreadPost) -> Seat | None:
    """By account number once it is known, so that taking a player's old name gains nothing."""
    found = []
    for seat in table.people:
        if seat.account_id and post.author_id:
            found += [seat] * (seat.account_id == post.author_id)
        elif seat.account and seat.account.casefold() == post.author.casefold():
            seat.account_id = post.author_id or seat.account_id
            seat.save()
            found.append(seat)
    return min(found, key=lambda seat: seat.moderator, default=None)


def _changes_orders(sighting: Sighting, source: str, reading: Reading) -> bool:
    ran = Post.get_or_none(Post.round_id == sighting.round_id, Post.source == source)
    return not ran or READING.validate_json(ran.reading).orders != reading.orders


def _delete(table: Table, source: str) -> str:
    post = Post.get_or_none(Post.round_id == table.round.id, Post.source == source, ~Post.deleted)
    if post and table.game.status != "over":
        seat = table.seats[post.seat]
        before = orders_of(table, seat.name).taken
        post.deleted = True
        post.save()
        orders = posts.recount(table, seat, doubt_counts=False)
        if not orders.in_doubt:
            table.turn(seat.name).doubt_at = None
            table.turn(seat.name).save()
        if orders.taken != before and not orders.sealed:
            left = "; ".join(order.text for order in orders.taken) or "none"
            outgoing.remark(
                table, table.say(f"{seat.name}: a post was deleted. Your orders are now: {left}.")
            )
    return "deleted"

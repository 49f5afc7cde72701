"""Making a thread's status post, and keeping it edited.

Its edits have a channel of their own, so none can stand in the way of a report or stop a deadline.
"""

import hashlib
import logging
import secrets

from ...messages import Bulletin
from ...store import health, outbox, transaction
from ...store.failures import is_storage_failure
from ...store.models import Outbox, Seat, StatusPost
from ...store.statuses import OutboxStatus
from ..model import status_posts
from ..model.game import LoadedGame
from ..model.public_orders import public_orders
from ..model.status import GameStatus
from ..model.status_posts import Standing
from .message import Medium, Notice, Viewer
from .status_text import ROOM_FOR_ORDERS, StatusText, listed, seats_shown

TITLE = "The status post"
log = logging.getLogger("pbp")


def keep_up(game: LoadedGame) -> None:
    """Queues the post if the thread has none, or an edit if it is out of date."""
    is_in_between = game.row.restored_at or game.round.withheld
    if not game.posts_in_thread or game.has_moved or is_in_between:
        return
    try:
        with transaction():
            _keep_up(game)
    except Exception as error:  # A game can do without it, so it must not get stuck on it.
        if is_storage_failure(error):
            raise
        log.exception("%s: the status post could not be written", game.name)
        if (row := status_posts.find(game)) and row.state == Standing.CURRENT:
            status_posts.forbid(game, row)


def make_first(game: LoadedGame) -> None:
    """Queues the post ahead of the judge's first other post in the thread."""
    if not status_posts.find(game):
        keep_up(game)


def confirmations(game: LoadedGame, answered: set[str]) -> list[str]:
    """While the post cannot show them, a line for each seat whose orders in the thread are new.

    `answered` are the seats that are about to get a receipt, which names their orders anyway.
    """
    row = status_posts.find(game)
    if not row or status_posts.shows_turns(row) or game.row.restored_at or game.has_moved:
        return []
    seats, digests, lines = seats_shown(game), {}, []
    for seat in seats:
        orders = public_orders(game, seat)
        if not orders.taken:
            continue
        given = [(entry.post, entry.line.key, entry.verdict) for entry in orders.entries]
        digests[seat.name] = _digest(repr(given))
        is_new = row.confirmed.get(seat.name) != digests[seat.name]
        if is_new and seat.name not in answered and not game.turn(seat).row.reopened:
            texts = listed(orders.taken, ROOM_FOR_ORDERS // len(seats))
            lines.append(f"{_name_of(seat)}: {'; '.join(texts)}")
    status_posts.confirm(row, digests)
    return lines


def leave(game: LoadedGame, new_thread: str | None) -> None:
    """Says in the thread where the game goes on. It is called before the game leaves it.

    A new post says so at the thread's end, and the status post in its place. If the old thread is
    locked or gone, both are dropped.
    """
    where = f"in another thread: {new_thread}" if new_thread else "by mail."
    notice = Notice(f"Posts here no longer count. The game goes on {where}")
    bbcode = notice.bbcode(Viewer.of(game, Medium.THREAD))
    if row := status_posts.find(game):
        _withdraw(game, row)
        if row.post:
            _put(game, Bulletin(title=TITLE, bbcode=bbcode, mark=row.mark, revises=row.post))
    if game.row.thread and game.posts_in_thread:
        mark = secrets.token_hex(5)
        _put(game, Bulletin(title=TITLE, bbcode=bbcode, mark=mark, thread=game.row.thread))
    status_posts.forget(game)


def _withdraw(game: LoadedGame, row: StatusPost) -> None:
    """Takes the latest version out of the outbox, if it has not gone yet."""
    latest = _latest(row)
    if latest and latest.status == OutboxStatus.PENDING:
        outbox.discard(latest, game.now)


def _keep_up(game: LoadedGame) -> None:
    row = status_posts.find(game)
    if row:
        _catch_up(game, row)
    if not row or row.state == Standing.GONE:
        if _may_make_one(game, row):
            _queue(game, status_posts.begin(game, row))
    elif row.post and (row.state != Standing.FORBIDDEN or status_posts.may_try_again(game, row)):
        _queue(game, row)


def _catch_up(game: LoadedGame, row: StatusPost) -> None:
    """Notes what follows from the fate of the latest version."""
    if row.state not in (Standing.UNSEEN, Standing.BEHIND, Standing.FORBIDDEN):
        return
    latest = _latest(row)
    if not latest or latest.status == OutboxStatus.PENDING:
        return
    if row.state != Standing.UNSEEN:
        if latest.status == OutboxStatus.SENT and row.digest:
            status_posts.move(row, Standing.CURRENT)
    elif latest.status != OutboxStatus.SENT:
        status_posts.move(row, Standing.HELD)
    elif (health.get(health.thread_in(game.row)).success_at or 0) > (latest.left_at or 0):
        status_posts.move(row, Standing.GONE)  # It was deleted before any reading could show it.


def _may_make_one(game: LoadedGame, gone: StatusPost | None) -> bool:
    if game.status is GameStatus.OVER:
        return False
    if not gone:
        return True
    # What the thread has yet to take is more urgent, and shows whether it takes posts at all.
    own = (Outbox.game_id == game.row.id) & (Outbox.channel == health.board_out(_board(game)))
    is_behind = Outbox.select().where(outbox.PENDING, own).exists()
    return status_posts.may_try_again(game, gone) and not is_behind


def _queue(game: LoadedGame, row: StatusPost) -> None:
    """Queues the post as it should be now, unless it is so already. Pictures are slow to draw."""
    text = StatusText(game)
    timeless = text.bbcode(as_of="")
    source = _digest(timeless, text.view)
    if source == row.source:
        return
    images = text.images()
    digest, outbox_id = _digest(timeless, *(image.png for image in images)), row.outbox_id
    if digest != row.digest:
        bbcode = text.bbcode(as_of=game.settings.in_words(game.now))
        _withdraw(game, row)
        post = Bulletin(title=TITLE, bbcode=bbcode, mark=row.mark, images=images, revises=row.post)
        outbox_id = _put(game, post)
    status_posts.queued(row, outbox_id, source, digest)


def _put(game: LoadedGame, post: Bulletin) -> int:
    channel = health.board_out(_board(game))
    if post.revises or post.thread:
        channel, post.thread = health.edits_out(_board(game)), game.row.thread or ""
    return outbox.put(channel, game.name, post, f"[{game.name}] {TITLE}", game.now, game.row.id)


def _latest(row: StatusPost) -> Outbox | None:
    columns = Outbox.select(Outbox.id, Outbox.status, Outbox.left_at)
    latest: Outbox | None = columns.where(Outbox.id == row.outbox_id).first()
    return latest


def _board(game: LoadedGame) -> str:
    assert game.row.board, "a game that posts in a thread has a board"
    return str(game.row.board)


def _name_of(seat: Seat) -> str:
    return str(seat.account or seat.name)


def _digest(*parts: str | bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else part.encode(errors="replace"))
    return digest.hexdigest()[:24]

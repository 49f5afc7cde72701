"""Readings of a thread: where one starts, storing it, and what became of each post."""

from ...messages import ThreadPost, ThreadView
from ...store import health, inbox, transaction
from ...store.models import ForumPost, Game, Inbox, Round
from ...store.statuses import InboxStatus
from ..messages import Notice, ToModerator, ToThread, send
from ..model import lifecycle, saved_pages
from ..model.context import Context
from ..model.game import LoadedGame
from ..model.history import Setup
from ..model.status import RoundStatus
from ..seats import starting
from .saved_pages.superseding import supersede

_GAP = Notice(
    "More was posted than the feed holds, so I may have missed some posts. "
    "If your orders for this round are not among the latest, please post them again.",
    title="Posts may have been missed",
)


def start_of(game: Game) -> int:
    """Where the judge reads from. All that it has had only from saved pages is read again."""
    resume_at = saved_pages.of(game).resume_at
    return last_report_in(game) if resume_at is None else resume_at


def last_report_in(game: Game) -> int:
    """The place of the last report that was seen in the thread. Later posts may yet change."""
    seen = Round.select(Round.first_post).where(
        Round.game_id == game.id, Round.first_post.is_null(False), Round.status != RoundStatus.VOID
    )
    latest: Round | None = seen.order_by(Round.number.desc(), Round.id.desc()).first()
    if latest and latest.first_post:
        return int(latest.first_post)
    old = ForumPost.select().where(ForumPost.game_id == game.id, ForumPost.round_id == 0)
    last_old: ForumPost | None = old.order_by(ForumPost.sequence.desc()).first()
    return int(last_old.sequence) if last_old else 0


def is_resting(context: Context, game: Game) -> bool:
    """Whether saved pages stand in for the thread, and it is too soon to try fetching it again."""
    retry_at = health.get(health.thread_in(game)).retry_at
    return retry_at > context.now and saved_pages.stand_in(game)


def is_unseen(game: Game) -> bool:
    """Whether the next reading only finds where the thread ends. Nothing is posted before it."""
    return _setup_of(game).is_unseen


def pages_of(game: Game) -> dict[int, str]:
    """The pages at which to start, as the last reading left them."""
    return _setup_of(game).pages


def _setup_of(game: Game) -> Setup:
    return Setup.load(Game.select(Game.setup).where(Game.id == game.id).scalar())


def store(context: Context, row: Game, view: ThreadView, since: int, started: float) -> None:
    """Puts a reading into the inbox. It began at the place `since`, at the time `started`."""
    with transaction():
        # Beside the daemon, `forum sync` may have stored a later reading, which this would undo.
        name = health.thread_in(row)
        if started < (health.get(name).cursor or 0) <= context.now:
            return
        now = Game.get_by_id(row.id)
        if now.thread != row.thread:  # It has moved since the reading began.
            return
        health.move_cursor(name, started)
        lifecycle.note_pages(now, view.engine, view.pages)
        if saved_pages.of(row).are_the_last_word:
            supersede(LoadedGame.by_id(context, row.id), view, since)
        if is_unseen(row):
            starting.start_after(LoadedGame.by_id(context, row.id), view)
        elif inbox.store_thread(row, view, since, context.now):
            game = LoadedGame.by_id(context, row.id)
            send(ToThread(game), _GAP)
            send(ToModerator(game), _GAP)
            for seat in game.players_due:
                game.turn(seat).doubt()


def lines_about(game: Game, since: int) -> list[str]:
    posts = account_of(game, since)
    return [f"post {post.id}, by {post.author}: {outcome}" for post, outcome in posts]


def account_of(game: Game, since: int) -> list[tuple[ThreadPost, str]]:
    """Each post from `since` on, as last seen, and what became of it."""
    posts = ForumPost.select().where(ForumPost.game_id == game.id, ForumPost.sequence >= since)
    found = []
    for post in posts.order_by(ForumPost.sequence):
        its = (Inbox.channel == health.thread_in(game)) & (Inbox.source == post.post)
        revisions = list(Inbox.select().where(its).order_by(Inbox.id))
        texts = [bytes(revision.data) for revision in revisions if revision.data]
        last = revisions[-1]
        outcome = {InboxStatus.DONE: last.note, InboxStatus.NEW: "not judged yet"}.get(
            InboxStatus(last.status)
        )
        outcome = outcome or f"set aside as in-{last.id}: {last.note}"
        if len(texts) > 1 and last.digest != inbox.DELETED:
            outcome = f"(edited) {outcome}"
        found.append((ThreadPost.model_validate_json(texts[-1]), outcome))
    return found

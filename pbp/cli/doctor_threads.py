"""The part of pbp doctor that shows the posts which it finds in a thread."""

from collections.abc import Sequence
from pathlib import Path

from ..budget import OverLimit, counting
from ..config import Config
from ..errors import Refusal
from ..judge.model.game import LIVE
from ..judge.seats.starting import board_of
from ..markup import parse_bbcode, to_text
from ..messages import ThreadPost
from ..store.models import Game
from ..textfiles import read_bytes
from .app import printable

MOST_THREADS = 3
"""Of one board, so that a host with many games does not flood it."""
_LONGEST_EXCERPT = 90


def threads_on(board: str) -> list[str]:
    """The threads of a board's newest games."""
    games = Game.select(Game.thread).where(Game.board == board, Game.thread.is_null(False), LIVE)
    return [str(game.thread) for game in games.order_by(Game.id.desc()).limit(MOST_THREADS)]


async def posts_found(settings: Config, thread: str, working: Sequence[str]) -> str:
    """Describes the last page of a thread, or a saved page if `thread` is no address.

    The login is used only on the `working` boards, since a wrong password must not be tried twice.
    """
    from ..channels.forums import open_board

    if "://" not in thread:
        return _saved(settings, Path(thread))
    name = board_of(settings, thread)
    config = settings.forums[name]
    if name not in working:
        config = config.model_copy(update={"user": None, "password_file": None})
    board = open_board(config)
    try:
        view = await board.read(thread, None)
    finally:
        await board.close()
    engine = view.engine or ("your layout" if config.layout else config.engine)
    last = max(view.pages, default=0)
    where = f"page {last}, the last that it finds" if last else "its last page"
    return _listing(f"{engine}, {_count(view.posts)} on {where}", view.posts)


def _saved(settings: Config, path: Path) -> str:
    from ..pages import BadPage, posts_of_saved_page

    layouts = [layout for board in settings.forums.values() for layout in board.layouts]
    if not settings.forums:
        raise Refusal("Give its board in the configuration first, under [forums.NAME].")
    try:
        posts = posts_of_saved_page(read_bytes(path), layouts)
    except BadPage as error:
        raise Refusal(str(error)) from None
    return _listing(_count(posts), posts)


def _count(posts: Sequence[ThreadPost]) -> str:
    return "1 post" if len(posts) == 1 else f"{len(posts)} posts"


def _listing(heading: str, posts: Sequence[ThreadPost]) -> str:
    lines = [heading]
    for post in posts:
        account = f" (account {post.author_id})" if post.author_id else ""
        lines.append(printable(f"     post {post.id}, by {post.author}{account}: {_excerpt(post)}"))
    return "\n".join(lines)


def _excerpt(post: ThreadPost) -> str:
    """The start and the end of a post's own words. A signature would show at the end."""
    if post.damage:
        return f"(not read: {post.damage})"
    try:
        with counting():
            text = to_text(parse_bbcode(post.body), reading=True)
    except OverLimit as error:
        return f"(not read: {error})"
    lines = (" ".join(line.split()) for line in text.split("\n") if not line.startswith(">"))
    words = " / ".join(filter(None, lines))
    if len(words) <= _LONGEST_EXCERPT + len(" … "):
        return words
    half = _LONGEST_EXCERPT // 2
    return f"{words[:half]} … {words[-half:]}"

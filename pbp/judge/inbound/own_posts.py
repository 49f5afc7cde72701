"""Finding the judge's own messages among a thread's posts, whoever pasted them."""

from collections.abc import Iterable, Set

from ... import markers
from ...budget import OverLimit, counting
from ...markup import parse_bbcode, to_text
from ...messages import ThreadPost
from ...store.models import Round
from ..model import saved_pages
from ..model.game import LoadedGame


def marks_in(post: ThreadPost) -> list[str]:
    """The marks of the judge's messages that the post is, as opposed to quotes."""
    try:
        with counting():
            text = to_text(parse_bbcode(post.body), reading=True) if "pbp" in post.body else ""
    except OverLimit:
        return []
    lines = (line for line in text.split("\n") if not line.startswith(">"))
    return [mark for line in lines for opens, mark in markers.find(line) if opens]


def first_with(posts: Iterable[ThreadPost], marks: Set[str]) -> ThreadPost | None:
    """The first post that is a message with one of these marks.

    Posts that only name a mark share the work that one post may take.
    """
    likely = (post for post in posts if any(mark in post.body for mark in marks))
    with counting():
        return next((post for post in likely if not marks.isdisjoint(marks_in(post))), None)


def marks_of(game: LoadedGame) -> set[str]:
    """The marks of a game's reports, and of its invitation if that was for pasting."""
    reports = Round.select(Round.mark).where(Round.game_id == game.row.id)
    invitation = saved_pages.of(game.row).invitation
    return {round.mark for round in reports} | ({invitation} if invitation else set())

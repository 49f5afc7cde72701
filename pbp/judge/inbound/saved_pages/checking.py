"""Whether saved pages show all that has been posted since the last reading, and nothing older."""

from dataclasses import dataclass

from ....errors import Refusal
from ....messages import ThreadPost
from ....pages import SavedThread
from ....store import health, inbox
from ....store.models import ForumPost, Inbox
from ...model.game import LoadedGame
from ...model.status import GameStatus
from .. import own_posts, readings

MOST_POSTS = 1000
_WITH_A_REPORT = (GameStatus.PLAYING, GameStatus.PAUSED, GameStatus.IDLE)
_AGAIN = "post anything in the thread, and save it again."


@dataclass(frozen=True)
class Stretch:
    """The part of the pages that counts."""

    posts: list[ThreadPost]
    whole_from: int
    """From this place in the thread on, a post that is not among them has been deleted."""
    report: ThreadPost | None
    """The post that opens the round, if the round has one yet."""
    is_the_first: bool
    """Nothing has been read before, so the game starts at the first of the posts."""


def place_of(post: ThreadPost) -> int:
    assert post.sequence is not None, "a page's posts are numbered"
    return post.sequence


def stretch_of(game: LoadedGame, saved: SavedThread) -> Stretch:
    """Raises a Refusal that says which page is wanted."""
    start = readings.last_report_in(game.row)
    seen = ForumPost.select().where(ForumPost.game_id == game.row.id, ForumPost.sequence >= start)
    known = [post for post in seen.order_by(ForumPost.sequence) if post.digest != inbox.DELETED]
    posts = [post for post in saved.posts if place_of(post) >= start]
    if len(posts) > MOST_POSTS:
        raise Refusal(f"There are more than {MOST_POSTS:,} posts. Leave out the earliest pages.")
    if known:
        _require_no_older(game, posts, known[-1])
    report = _report_in(game, saved, posts)
    if not seen.exists() and game.setup.last_post is None:
        first = place_of(_opening_in(game, saved, report))
        return Stretch([post for post in posts if place_of(post) >= first], first, report, True)
    # The last round's posts can no longer change, but none may be skipped that came after them.
    whole_from = known[-1].sequence if known and game.round.first_post is None else start
    if not saved.reaches(whole_from):
        wanted = next((post for post in known if post.sequence >= whole_from), None)
        where = _named(game, wanted) if wanted else "the start of the game"
        raise Refusal(
            f"The pages start with page {saved.first_page}, and must go back to {where}. "
            f"Send them again, together with page {saved.first_page - 1} and any earlier page "
            "that it takes."
        )
    return Stretch(posts, whole_from, report, False)


def _report_in(game: LoadedGame, saved: SavedThread, posts: list[ThreadPost]) -> ThreadPost | None:
    """Pages without the round's report are older than the round, and show none of its posts."""
    if game.status not in _WITH_A_REPORT or game.round.withheld:
        return None
    if report := own_posts.first_with(posts, {game.round.mark}):
        return report
    what = f"my report that opens round {game.round.number}"
    seen_at = game.round.first_post
    if seen_at and not saved.reaches(seen_at):
        raise Refusal(
            f"The pages start with page {saved.first_page}, after {what}. Send all the pages at "
            "once, from the one with that report to the last."
        )
    raise _lacking(what, saved)


def _opening_in(game: LoadedGame, saved: SavedThread, report: ThreadPost | None) -> ThreadPost:
    """The game's earliest post in its first pages. Rounds may have closed since, unread."""
    if not report and game.status is not GameStatus.GATHERING:
        raise Refusal("No round is open for orders. Send the page once my next report is pasted.")
    if opening := own_posts.first_with(saved.posts, own_posts.marks_of(game)) or report:
        return opening
    raise _lacking("my invitation to the game", saved)


def _lacking(what: str, saved: SavedThread) -> Refusal:
    earlier = ""
    if saved.first_page > 1:
        earlier = f" If it stands before page {saved.first_page}, send all from there on at once."
    return Refusal(
        f"I cannot find {what} in it.{earlier} If that is not in the thread yet, paste it whole, "
        "from the attachment of my mail. Then reload the thread, and save it anew."
    )


def _require_no_older(game: LoadedGame, posts: list[ThreadPost], newest: ForumPost) -> None:
    """Only a new post can show that a page is later than one which had more, or other words."""
    last = place_of(posts[-1]) if posts else 0
    if last < newest.sequence:
        raise Refusal(
            f"It ends before {_named(game, newest)}, which I have read already, so it seems to be "
            f"an older save. Save the thread anew. If that post has been deleted, {_AGAIN}"
        )
    if last > newest.sequence and not _revisions(game, posts[-1].id):
        return
    for post in posts:
        digests, same = _revisions(game, post.id), inbox.digests_of(post)
        if digests and digests[-1] not in same and any(one in same for one in digests):
            raise Refusal(
                f"It has post {post.id}, by {post.author}, as that was before its last change, so "
                "it seems to be an older save. Save the thread anew. If the post has really been "
                f"changed back, {_AGAIN}"
            )


def _revisions(game: LoadedGame, post: str) -> list[str]:
    """The digest of each revision of a post that has been read, oldest first."""
    its = (Inbox.channel == health.thread_in(game.row)) & (Inbox.source == post)
    return [row.digest for row in Inbox.select(Inbox.digest).where(its).order_by(Inbox.id)]


def _named(game: LoadedGame, known: ForumPost) -> str:
    post, _ = readings.account_of(game.row, known.sequence)[0]
    return f"post {post.id}, by {post.author}"

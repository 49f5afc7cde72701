"""Taking saved files as a reading of a game's thread."""

import hashlib
from collections.abc import Sequence

from ....budget import Budget, counting
from ....errors import Refusal
from ....messages import ThreadPost, ThreadView
from ....pages import BadPage, SavedThread, read_saved_thread
from ....pages.archives import SavedFile, pages_in
from ....store import inbox, transaction
from ....store.models import ForumPost, Round, Seat
from ...messages.saved_pages import host_command
from ...model import accounts, deadlines, lifecycle, rounds, saved_pages
from ...model.context import Context
from ...model.game import LoadedGame
from ...model.saved_pages import Supplied
from ...model.status import GameStatus, RoundStatus
from .. import own_posts, readings
from .checking import Stretch, place_of, stretch_of

STEPS = 4_000_000
"""The work that turning all the pages' posts into text may take."""


def take_from_the_host(context: Context, name: str, files: Sequence[SavedFile]) -> int:
    """Returns the place in the thread from which the files were read. Raises a Refusal."""
    pages, saved = _read(LoadedGame.named(context, name), files)  # It is slow, so without the lock.
    with transaction():
        return _take(LoadedGame.named(context, name), pages, saved, None).first_post


def take(game: LoadedGame, files: Sequence[SavedFile], moderator: Seat) -> None:
    """Queues the posts in a moderator's files, or raises a Refusal and changes nothing."""
    _take(game, *_read(game, files), moderator)


def _read(game: LoadedGame, files: Sequence[SavedFile]) -> tuple[list[SavedFile], SavedThread]:
    if game.has_moved or game.status is GameStatus.OVER:
        raise Refusal(f"{game.name} is {'at another host' if game.has_moved else 'over'}.")
    if not game.row.thread or not game.board:
        raise Refusal(f"{game.name} has no thread on any of my boards.")
    if game.board.engine == "feed":
        raise Refusal(
            "This board is read through its feed, whose posts I cannot match with a page's. "
            'Saved pages need a board whose engine is named, or is "auto".'
        )
    budget = Budget(STEPS)
    try:
        pages = pages_in(files)
        with counting(budget):
            saved = read_saved_thread([page.data for page in pages], game.board, game.row.thread)
    except BadPage as error:
        raise Refusal(str(error)) from None
    if budget.is_spent:
        raise Refusal("The pages are too long or too intricate to read. Leave out the earliest.")
    return pages, saved


def _take(
    game: LoadedGame, pages: list[SavedFile], saved: SavedThread, moderator: Seat | None
) -> Supplied:
    stretch = stretch_of(game, saved)
    if moderator and stretch.report:
        _require_no_player(game, stretch.report)
    digest = _digest_of(pages)
    supplied = Supplied(
        by=_name_of(moderator),
        taken_at=game.now,
        saved_by=_saved_by(game, pages, digest, stretch),
        round_mark=game.round.mark,
        first_post=place_of(stretch.posts[0]) if stretch.posts else stretch.whole_from,
        last_author=saved.posts[-1].author,
        void=_void_in(game, stretch),
    )
    saved_pages.take(game, supplied, digest, readings.start_of(game.row))
    lifecycle.note_pages(game.row, saved.engine, {})
    rounds.log(game, f"The thread was read from a saved page, which {supplied.by} supplied.")
    if stretch.is_the_first:
        lifecycle.start_after(game, stretch.whole_from - 1)
        rounds.place_in_thread(game, place_of(stretch.report or stretch.posts[0]))
    if stretch.report and game.status is GameStatus.PLAYING:
        _start_clock(game, stretch.report, stretch.posts, supplied.saved_by)
    view = ThreadView(stretch.posts, complete=True)
    inbox.store_thread(game.row, view, stretch.whole_from, game.now, is_saved=True)
    return supplied


def _require_no_player(game: LoadedGame, report: ThreadPost) -> None:
    """A moderator who is known only by address shows their account by pasting the report."""
    if any(one.account and not saved_pages.seat_played_by(game, one) for one in game.moderators):
        return
    for seat in game.seats.values():
        if accounts.is_theirs(seat, report.author, report.author_id):
            raise Refusal(
                f"My report was pasted by {report.author}, who plays {seat.name}, and I take no "
                "saved page from a moderator who plays. If that is not you, tell me your own "
                'account, with "!moderator add @Name". Otherwise ask the host to save the page '
                f"and run: {host_command(game.name)}"
            )


def _void_in(game: LoadedGame, stretch: Stretch) -> tuple[int, int] | None:
    void = Round.select(Round.mark).where(
        Round.game_id == game.row.id, Round.status == RoundStatus.VOID
    )
    taken_back = own_posts.first_with(stretch.posts, {round.mark for round in void})
    if not taken_back or not stretch.report:
        return None
    return place_of(taken_back), place_of(stretch.report)


def _name_of(moderator: Seat | None) -> str:
    if not moderator:
        return "the host"
    return f"{moderator.name} ({moderator.account})" if moderator.account else str(moderator.name)


def _digest_of(pages: Sequence[SavedFile]) -> str:
    digests = {hashlib.sha256(page.data).digest() for page in pages}
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def _saved_by(game: LoadedGame, pages: Sequence[SavedFile], digest: str, stretch: Stretch) -> float:
    """The latest time at which the oldest of the pages can have been saved."""
    times = [page.saved_at for page in pages if page.saved_at]
    if stretch.report:  # They were saved after it was written, so an earlier time is a wrong one.
        times = [time for time in times if time >= game.round.opened_at]
    return min([game.now, saved_pages.of(game.row).files.get(digest, game.now), *times])


def _start_clock(
    game: LoadedGame, report: ThreadPost, posts: list[ThreadPost], saved_by: float
) -> None:
    """Runs the round's time from when its report was pasted, which may be days before it is seen.

    A first round's time is running already, though its report has yet to be seen.
    """
    same = (ForumPost.game_id == game.row.id) & (ForumPost.post == report.id)
    if game.round.announced_at and (game.last_closed() or ForumPost.select().where(same).exists()):
        return
    later = (post for post in posts if place_of(post) > place_of(report))
    if report.posted_at:
        pasted_at = min(report.posted_at, saved_by)
    elif any(post.author != report.author for post in later):
        pasted_at = game.round.opened_at
    else:  # For all that the page shows, nobody has had a chance to see it.
        pasted_at = saved_by
    if deadlines.start_clock_at(game, pasted_at):
        due = deadlines.in_words(game)
        saved_pages.add_news(game, f"The report may have come late, so orders are now due {due}.")

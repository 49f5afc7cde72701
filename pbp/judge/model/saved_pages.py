"""What a game knows of the saved pages that stand in for its thread. Only this module writes it."""

from pydantic import Field

from ...addresses import same_mailbox
from ...durations import MINUTE
from ...store import health
from ...store.models import Game, Seat
from . import seats
from .game import LoadedGame, is_same_person
from .status import GameStatus
from .stored import Stored, Versioned

FRESH = 10 * MINUTE
"""For so long after a page has come, a round may close on it because of some later mail."""
MOST_NEWS = 100
_FILES_REMEMBERED = 20


class Supplied(Stored):
    """One reading from saved pages."""

    by: str
    """Who supplied them, as the public is told it."""
    taken_at: float
    saved_by: float
    """They cannot have been saved later than this. How much earlier is not known."""
    round_mark: str
    """Of the round that was open. Its id would not survive an export."""
    first_post: int
    """The place in the thread from which they were read."""
    last_author: str
    """Of the last post in them."""
    void: tuple[int, int] | None = None
    """After an undo, the places of the report that was taken back and of the reopening."""


class SavedPages(Versioned):
    latest: Supplied | None = None
    resume_at: int | None = None
    """Where the judge's own reading left off. None once it has read the thread again."""
    is_pending: bool = False
    """The game has not been tended to the end since the latest came."""
    suppliers: list[str] = Field(default_factory=list)
    """Of the readings that have not been announced."""
    news: list[str] = Field(default_factory=list)
    """What those have done besides giving orders."""
    announced: tuple[str, str] = ("", "")
    """The mark of the round of the last announcement, and a digest of the orders in it."""
    files: dict[str, float] = Field(default_factory=dict)
    """The `saved_by` of the latest readings, by the digest of their files."""
    invitation: str = ""
    """The mark of the first post to be pasted while seats were open. The game starts there."""
    explained: float | None = None
    """When the outage began that the moderator has been told of."""
    asked: str = ""
    """The occasion on which a page was last asked for."""

    @property
    def are_the_last_word(self) -> bool:
        """Whether the thread was last read from saved pages, and not by the judge itself."""
        return self.resume_at is not None


def of(row: Game) -> SavedPages:
    """From the database, since the daemon's rows have only a few of their columns."""
    return SavedPages.load(Game.select(Game.saved_pages).where(Game.id == row.id).scalar())


def note(game: LoadedGame, **changes: object) -> None:
    Game.update(saved_pages=of(game.row).but(**changes).dump()).where(
        Game.id == game.row.id
    ).execute()


def note_paste(game: LoadedGame, mark: str) -> None:
    """Notes a post that goes to the moderator for pasting, if it is the game's invitation."""
    if game.status is GameStatus.GATHERING and not of(game.row).invitation:
        note(game, invitation=mark)


def take(game: LoadedGame, supplied: Supplied, digest: str, resume_at: int) -> None:
    before = of(game.row)
    files = list((before.files | {digest: supplied.saved_by}).items())[-_FILES_REMEMBERED:]
    note(
        game,
        latest=supplied,
        resume_at=resume_at,
        is_pending=True,
        suppliers=list(dict.fromkeys([*before.suppliers, supplied.by])),
        files=dict(files),
    )
    health.rest(health.thread_in(game.row), game.now)
    game.wake()


def add_news(game: LoadedGame, line: str) -> None:
    """Keeps a line for the next announcement. Past a limit, that only says that there was more."""
    news = of(game.row).news
    if len(news) < MOST_NEWS:
        note(game, news=[*news, line])
    else:
        note(game, news=[*news[:MOST_NEWS], "There was more, which is too much to list."])


def supersede(game: LoadedGame) -> None:
    """Notes that the judge has read the thread itself. The players lost no time meanwhile."""
    note(game, resume_at=None)
    health.forget_failure(health.thread_in(game.row))
    game.wake()


def forget(game: LoadedGame) -> None:
    """For a game that leaves its thread. What has yet to be announced still is."""
    note(game, resume_at=None, files={}, invitation="", explained=None)


def stand_in(row: Game) -> bool:
    """Whether the thread cannot be fetched, and was last read from saved pages."""
    is_failing = health.get(health.thread_in(row)).failing_since
    return bool(is_failing) and of(row).are_the_last_word


def cover(game: LoadedGame, moment: float) -> bool:
    """Whether pages have just come that may have been saved after some moment."""
    pages = of(game.row)
    if not pages.latest or pages.latest.round_mark != game.round.mark:
        return False
    is_fresh = pages.is_pending or 0 <= game.now - pages.latest.taken_at < FRESH
    return is_fresh and pages.latest.saved_by >= moment


def leave_no_time(game: LoadedGame) -> bool:
    """Whether the pages have come so late that no doubt about their posts can hold the round."""
    deadline, settings = game.round.deadline, game.settings
    grace = settings.grace_period if game.awaited else 0
    return bool(deadline and deadline + grace + settings.settle <= game.now and stand_in(game.row))


def are_needed(game: LoadedGame) -> bool:
    """Whether only saved pages can move the game on, as far as can be seen.

    With a login it is otherwise: the reports wait for the board too, and no page could hold them.
    """
    if not game.board or game.board.engine == "feed" or game.posts_in_thread:
        return False
    channel = health.get(health.thread_in(game.row))
    if not channel.failing_since or not channel.error:
        return False
    was_never_read = not channel.success_at and game.setup.last_post is None
    return was_never_read or channel.reported or stand_in(game.row)


def seat_played_by(game: LoadedGame, moderator: Seat) -> Seat | None:
    """A seat that has a moderator's account or mailbox. No page is taken from them then."""
    for seat in game.seats.values():
        has_account = seat.account_id and seat.account_id == moderator.account_id
        has_mailbox = moderator.address and (
            same_mailbox(seat.address, moderator.address)
            or seats.writes_from(game, seat, moderator.address)
        )
        if is_same_person(seat, moderator) or has_account or has_mailbox:
            return seat
    return None


def suppliers(game: LoadedGame) -> list[Seat]:
    """The moderators who may mail a page."""
    return [one for one in game.moderators if one.address and not seat_played_by(game, one)]

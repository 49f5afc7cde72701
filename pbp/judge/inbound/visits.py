"""A post in a thread, as it was read, with whose it is."""

from dataclasses import dataclass

from ...messages import ThreadPost
from ...reading import Reading
from ...store.models import Seat
from ..model.game import LoadedGame
from ..posts import Timing


@dataclass(frozen=True)
class Visit:
    game: LoadedGame
    held: Seat | None
    """The seat that its author has."""
    post: ThreadPost
    reading: Reading
    sequence: int
    """The post's place in the thread."""
    read_at: float
    timing: Timing
    is_saved: bool = False
    """It comes from a saved page, which may have been altered."""

    @property
    def may_be_old(self) -> bool:
        """Whether it may be older than the game."""
        return self.timing is Timing.UNDATED

    @property
    def person(self) -> Seat:
        """Its author. Without a seat, that is a row which is not stored."""
        return self.held or Seat(account=self.post.author, account_id=self.post.author_id or None)

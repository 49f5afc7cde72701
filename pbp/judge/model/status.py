"""The states of a game and of a round. `lifecycle` moves a game between them, `rounds` a round."""

from enum import StrEnum


class GameStatus(StrEnum):
    GATHERING = "gathering"
    """Some seats are still open."""
    PLAYING = "playing"
    PAUSED = "paused"
    """Stopped by the moderator."""
    IDLE = "idle"
    """Stopped for lack of posts, until one comes."""
    REVIEW = "review"
    """A round has closed, and only the moderator has its results."""
    OVER = "over"


class RoundStatus(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    UNDONE = "undone"
    VOID = "void"
    """Opened by a round that was then undone."""

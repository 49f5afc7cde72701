"""Whether all that was posted up to some moment has been read."""

from dataclasses import dataclass

from ...store import health
from ..model.game import LoadedGame

FRESH = 30
"""A thread counts as just re-read for this many seconds."""


@dataclass(frozen=True)
class WaitForChannels:
    """The game cannot go on before its channels have done their work."""

    to_read: frozenset[str] = frozenset()


def unread_channels(game: LoadedGame, moment: float) -> WaitForChannels | None:
    """None if the game's channels are working, and have been read past `moment`."""
    reads, _ = game.channels()
    for channel in map(health.get, reads):
        stale = channel.name != health.MAIL_IN and channel.ended_at < game.now - FRESH
        if channel.failing_since or stale or (channel.success_at or 0) < moment:
            # One at a time: while mail is down, leave the board in peace.
            return WaitForChannels(frozenset([channel.name]))
    return None

"""Whether all that was posted up to some moment has been read."""

from dataclasses import dataclass

from ...store import health
from ..model import saved_pages
from ..model.game import LoadedGame

FRESH = 30
"""A thread or a box counts as just re-read for this many seconds."""


@dataclass(frozen=True)
class WaitForChannels:
    """The game cannot go on before its channels have done their work."""

    to_read: frozenset[str] = frozenset()


def unread_channels(
    game: LoadedGame, moment: float, to_close: bool = False
) -> WaitForChannels | None:
    """None if the game's channels are working, and have been read past `moment`.

    A thread must also have been read just now, and so must a board's box for a round to close.
    A saved page counts as its reading, but only while it cannot be fetched.
    """
    reads, _ = game.channels()
    for channel in map(health.get, reads):
        is_thread = channel.name == health.thread_in(game.row)
        if is_thread and to_close and not game.players_due and saved_pages.are_needed(game):
            continue  # Or the moderator would have to send a page for each turn of a bot.
        if is_thread and saved_pages.of(game.row).are_the_last_word:
            if channel.failing_since and saved_pages.cover(game, moment):
                continue
            return WaitForChannels(frozenset([channel.name]))
        is_box = health.board_of_messages(channel.name) is not None
        must_be_fresh = to_close if is_box else channel.name != health.MAIL_IN
        stale = must_be_fresh and channel.ended_at < game.now - FRESH
        if channel.failing_since or stale or (channel.success_at or 0) < moment:
            # One at a time: while mail is down, leave the board in peace.
            return WaitForChannels(frozenset([channel.name]))
    return None

"""Each channel's cursor, last success and current failure."""

from typing import Any

from ..durations import HOUR
from ..messages import ChannelError
from .models import Channel, Game

MAIL_IN, MAIL_OUT = "mail in", "mail out"
FILES = "files"
"""Where posts go that must be pasted into a thread by hand."""
DAEMON = "daemon"
"""No channel: its cursor is set if the last run was a daemon's, and not a `run --once`."""


def thread_in(game: Game) -> str:
    return f"thread {game.name}"


def game_of_thread(channel: str) -> str:
    """The reverse of `thread_in`: the game's name."""
    return channel.partition(" ")[2]


def board_out(board: str) -> str:
    return f"board {board}"


def get(name: str) -> Channel:
    return Channel.get_or_none(Channel.name == name) or Channel(name=name)


def move_cursor(name: str, cursor: Any) -> None:
    channel = get(name)
    channel.cursor = cursor
    channel.save()


def succeeded(name: str, at: float, ended_at: float) -> float | None:
    """Returns when the outage began, if this ends one."""
    channel = get(name)
    outage = channel.failing_since
    channel.success_at, channel.failing_since, channel.retry_at = at, None, 0
    channel.ended_at = ended_at
    channel.failures, channel.error, channel.reported = 0, "", False
    channel.save()
    return outage


def retry_all_now() -> None:
    """A restart may have brought a mended configuration."""
    Channel.update(retry_at=Channel.not_before).execute()


def failed(name: str, error: ChannelError, now: float) -> Channel:
    channel = get(name)
    channel.failing_since = channel.failing_since or now
    channel.failures += 1
    channel.error = str(error)
    channel.not_before = now + error.retry_after
    channel.retry_at = max(channel.not_before, now + min(2 ** min(channel.failures, 20), HOUR / 4))
    channel.save()
    return channel

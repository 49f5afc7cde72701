"""Each channel's cursor, last success and current failure."""

from typing import Any

from ..durations import HOUR, MINUTE
from ..messages import ChannelError, LoginRefused
from .models import Channel, Game
from .prepared import Prepared

MAIL_IN, MAIL_OUT = "mail in", "mail out"
FILES = "files"
"""Where posts go that must be pasted into a thread by hand."""
SITE = "site"
"""The folder of all games' sites. `stale_sites` keeps this row, and one for each stale site."""
DAEMON = "daemon"
"""No channel: its cursor is set if the last run was a daemon's, and not a `run --once`."""
CLOCK = "clock"
"""No channel: its cursor is the time that the clock showed before it was last set back."""
LONGEST_BACK_OFF = HOUR
FREE_LOGINS = 3
"""After so many refusals of one password, even a restart waits its turn to try it."""
_EDITS = "edits on "
_UNKNOWN_LOGIN = "?"
_MESSAGES_IN, _MESSAGES_OUT = "messages from ", "messages to "
_NAMED = Prepared(Channel, lambda name: Channel.select().where(Channel.name == name))


def thread_in(game: Game) -> str:
    return f"thread {game.name}"


def game_of_thread(channel: str) -> str:
    """The reverse of `thread_in`: the game's name."""
    return channel.partition(" ")[2]


def is_a_thread(channel: str) -> bool:
    return channel.startswith("thread ")


def is_read(channel: str) -> bool:
    """Whether the channel brings messages in."""
    return channel == MAIL_IN or channel.startswith(("thread ", _MESSAGES_IN))


def board_out(board: str) -> str:
    return f"board {board}"


def edits_out(board: str) -> str:
    """The edits of status posts. No game waits for this channel."""
    return _EDITS + board


def sends_edits(channel: str) -> bool:
    return channel.startswith(_EDITS)


def messages_in(board: str) -> str:
    """The judge's box of private messages on a board. `boxes` keeps its cursor."""
    return _MESSAGES_IN + board


def board_of_messages(channel: str) -> str | None:
    """The reverse of `messages_in`; None for any other channel."""
    return channel.removeprefix(_MESSAGES_IN) if channel.startswith(_MESSAGES_IN) else None


def messages_out(board: str) -> str:
    return _MESSAGES_OUT + board


def sends_messages(channel: str) -> bool:
    """Whether the channel sends a board's private messages."""
    return channel.startswith(_MESSAGES_OUT)


def get(name: str) -> Channel:
    return _NAMED.first(name) or Channel(name=name)


def move_cursor(name: str, cursor: Any) -> None:
    channel = get(name)
    channel.cursor = cursor
    channel.save()


def succeeded(name: str, at: float, ended_at: float) -> float | None:
    """Returns when the outage began, if this ends one."""
    channel = get(name)
    outage = channel.failing_since
    channel.success_at = at if at <= ended_at else None  # The clock was set back meanwhile.
    channel.ended_at, channel.failing_since, channel.refused_login = ended_at, None, None
    channel.retry_at = channel.not_before = 0
    channel.failures, channel.error, channel.reported = 0, "", False
    channel.save()
    return outage


def retry_all_now() -> None:
    """A restart may have brought a mended configuration."""
    Channel.update(retry_at=Channel.not_before).execute()


def failed(name: str, error: ChannelError, now: float) -> Channel:
    """Notes a failure, and when the channel is next tried."""
    channel = get(name)
    is_password = isinstance(error, LoginRefused) and name in (MAIL_IN, MAIL_OUT)
    if is_password and not channel.refused_login:
        channel.refused_login, channel.failures = _UNKNOWN_LOGIN, 0
    channel.failing_since = channel.failing_since or now
    channel.failures += 1
    channel.error = str(error)
    channel.not_before = now + error.retry_after
    doublings = min(channel.failures, 20)
    if is_password:  # Providers lock an account that is tried too often.
        wait = min(MINUTE * 4 ** (doublings - 1), LONGEST_BACK_OFF)
        if channel.failures >= FREE_LOGINS:
            channel.not_before = now + wait
            channel.error += " It is tried less often until it changes, or 'pbp doctor' passes."
    else:
        wait = min(2**doublings, HOUR / 4)
    channel.retry_at = max(channel.not_before, now + wait)
    channel.save()
    return channel


def rest(name: str, now: float) -> None:
    """Tries a failing channel only seldom, and tells nobody of it, since something stands in."""
    failing = (Channel.name == name) & Channel.failing_since.is_null(False)
    retry_at = max(now + LONGEST_BACK_OFF, get(name).not_before)
    Channel.update(retry_at=retry_at, reported=True).where(failing).execute()


def with_refused_login() -> list[Channel]:
    mail = Channel.select().where(Channel.name.in_([MAIL_IN, MAIL_OUT]))
    return list(mail.where(Channel.refused_login.is_null(False)))


def note_login(channel: Channel, hint: str) -> None:
    """Remembers which login was refused. Another one may be tried at once."""
    if channel.refused_login == _UNKNOWN_LOGIN:
        channel.refused_login = hint
        channel.save()
    elif channel.refused_login != hint:
        forget_refused_login(channel.name)


def forget_refused_login(name: str) -> None:
    refused = (Channel.name == name) & Channel.refused_login.is_null(False)
    Channel.update(refused_login=None, retry_at=0, not_before=0).where(refused).execute()


def forget_failure(name: str) -> None:
    """For a channel that has nothing left to send, and so no way to show that it works again."""
    Channel.update(failing_since=None, reported=False).where(Channel.name == name).execute()


def retry_now(name: str) -> None:
    Channel.update(retry_at=0, not_before=0).where(Channel.name == name).execute()

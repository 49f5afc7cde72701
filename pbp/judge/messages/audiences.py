"""Whom a message can be sent to."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...store.models import Seat
from ..model.context import Context
from ..model.game import LoadedGame


@dataclass(frozen=True)
class ToMailbox:
    """One mail, with a reply key of its own. Without an address, nothing is sent."""

    game: LoadedGame
    seat: Seat | None
    address: str | None = None
    """If it is not the seat's own."""
    answering: str | None = None
    """The Message-ID of the mail that it answers, which may be empty."""


@dataclass(frozen=True)
class ToAuthor:
    """The reply to a seat's mail. These are limited, so that no two programs talk for ever."""

    game: LoadedGame
    seat: Seat
    answering: str
    proven: bool = True


@dataclass(frozen=True)
class ToThread:
    """The game's thread, if it has one."""

    game: LoadedGame
    accounts: Sequence[str] = ()
    """Those whom it is for, if not everyone."""


@dataclass(frozen=True)
class ToPlayers:
    """By mail to those who have an address, and in the thread for the others."""

    game: LoadedGame
    seats: Sequence[Seat]


@dataclass(frozen=True)
class ToEveryone:
    """By mail to the players and the moderator, and in the thread."""

    game: LoadedGame
    but: Seat | None = None


@dataclass(frozen=True)
class ToModerator:
    """To each moderator, always in private. The host stands in if none can be mailed."""

    game: LoadedGame


@dataclass(frozen=True)
class ToHost:
    """To the log, and by mail if the configuration has the host's address."""

    context: Context
    game: str = ""


Audience = ToMailbox | ToAuthor | ToThread | ToPlayers | ToEveryone | ToModerator | ToHost

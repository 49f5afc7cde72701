"""Whom a message can be sent to."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...messages import Member, ThreadPost
from ...store.models import Seat
from ..model.context import Context
from ..model.game import LoadedGame


@dataclass(frozen=True)
class ToMailbox:
    """One mail, with a reply key of its own. A seat without an address gets a private message.

    If the judge cannot reach the seat in either way, nothing is sent.
    """

    game: LoadedGame
    seat: Seat | None
    address: str | None = None
    """If it is not the seat's own."""
    answering: str | None = None
    """The Message-ID of the mail that it answers, which may be empty."""


@dataclass(frozen=True)
class ToAuthor:
    """The reply to a seat's private post. These are limited, so that no programs talk for ever."""

    game: LoadedGame
    seat: Seat
    answering: str | None
    """The Message-ID of its mail; None if it was a private message, which is answered by one."""
    proven: bool = True


@dataclass(frozen=True)
class ToMember:
    """A private message to someone who holds no seat in what it is about."""

    context: Context
    board: str
    member: Member
    game: LoadedGame | None = None
    """The game that it tells of, as the public sees it."""
    key: str = ""


@dataclass(frozen=True)
class ToAddress:
    """A mail that is about no game, in answer to one with that Message-ID."""

    context: Context
    address: str
    answering: str
    key: str = ""


@dataclass(frozen=True)
class ToThread:
    """The game's thread, if it has one."""

    game: LoadedGame
    accounts: Sequence[str] = ()
    """Those whom it is for, if not everyone. The board notifies them, where it has a way."""
    answering: ThreadPost | None = None
    """Their post that it answers."""


@dataclass(frozen=True)
class ToPlayers:
    """In private to those whom the judge reaches, and in the thread for the others."""

    game: LoadedGame
    seats: Sequence[Seat]


@dataclass(frozen=True)
class ToEveryone:
    """By mail to the players and the moderator, and in the thread.

    It is a private message only where the thread's copy lacks some secret, or could be missed.
    """

    game: LoadedGame
    but: Seat | None = None


@dataclass(frozen=True)
class ToModerator:
    """To each moderator, always in private. The host stands in if none can be reached."""

    game: LoadedGame


@dataclass(frozen=True)
class ToHost:
    """To the log, and by mail if the configuration has the host's address."""

    context: Context
    game: str = ""


Audience = (
    ToMailbox
    | ToAuthor
    | ToMember
    | ToAddress
    | ToThread
    | ToPlayers
    | ToEveryone
    | ToModerator
    | ToHost
)

"""What a command is, what it is handed, and what comes of it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from ...errors import Refusal
from ...store.models import Seat
from ..messages import Message, wording
from ..model.game import MODERATOR, LoadedGame


@dataclass(frozen=True)
class Account:
    """The forum account that a post came from."""

    name: str
    id: str


@dataclass(frozen=True)
class Call:
    game: LoadedGame
    caller: Seat | None
    """None for a spectator, and for the host."""
    source: str = ""
    sealed: bool = True
    """It was written in private."""
    by_host: bool = False
    """It was typed at the host's command line, perhaps for a seat."""
    account: Account | None = None
    text: str = ""
    """The whole post that it stands in."""
    edited_out: tuple[str, ...] = ()
    """The commands that were carried out for this post, and that an edit has changed since."""

    @property
    def seat(self) -> Seat:
        assert self.caller, "the table of commands lets only players get this far"
        return self.caller

    @property
    def is_host(self) -> bool:
        return self.by_host and not self.caller

    @property
    def is_moderator(self) -> bool:
        return self.is_host or bool(self.caller and self.game.moderates(self.caller))

    @property
    def authority(self) -> str:
        return "the host" if self.is_host else MODERATOR

    def require_turn(self, seat: Seat) -> None:
        """Raises a Refusal unless the seat can give orders now."""
        if barred := self.game.barred(seat):
            raise Refusal(wording.why_barred(self.game, seat, barred))


class Who(Enum):
    """Who may give a command."""

    ANYONE = auto()
    TABLE = auto()
    """The players and the moderator."""
    PLAYER = auto()
    MODERATOR = auto()


@dataclass(frozen=True)
class Command:
    usage: str
    pattern: str
    """Must match the whole command. Its groups are handed to `run`, after the call."""
    run: Callable[..., Message | None]
    """Returns the answer, or raises a Refusal before it has changed anything."""
    help: str
    who: Who = Who.PLAYER
    timely: bool = False
    """It bears on one round, so it is held if it replies to an earlier round's mail."""
    adds_up: bool = False
    """Given twice it counts twice, so an edit of it is not run."""
    after_end: bool = False
    in_review: bool = False
    """It shows nothing of a round, so players may give it while one awaits release."""
    bare: bool = True
    """If it is a whole private post, the "!" may be left off."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def match(self, line: str) -> re.Match[str] | None:
        return re.fullmatch(rf"(?:{self.pattern})\s*[.!]*", line.strip(), re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Answer:
    """What came of one command."""

    command: str
    message: Message | None = None
    refusal: Refusal | None = None

"""What a command is, and what it is handed."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from ...messages import ThreadPost
from ...store.models import Seat
from ..table import MODERATOR, Table


@dataclass
class Call:
    table: Table
    caller: Seat | None
    """None for a spectator, and for the host at the command line."""
    medium: Literal["mail", "thread", "terminal"]
    source: str
    post: ThreadPost | None = None
    asks: dict[str, Any] | None = None
    """Set by a command whose answer puts a question."""

    @property
    def seat(self) -> Seat:
        assert self.caller, "the table of commands lets only players get this far"
        return self.caller

    @property
    def is_host(self) -> bool:
        return self.medium == "terminal" and not self.caller

    @property
    def is_moderator(self) -> bool:
        return self.is_host or bool(self.caller and self.table.moderates(self.caller))

    @property
    def authority(self) -> str:
        return "the host" if self.is_host else MODERATOR

    def acknowledge(self, *parts: str) -> str:
        """An answer that a thread can do without."""
        return "" if self.medium == "thread" else self.table.say(*parts)


@dataclass(frozen=True)
class Command:
    usage: str
    pattern: str
    """Must match the whole command. Its groups are handed to `run`, after the call."""
    run: Callable[..., str]
    """Returns the answer as BBCode, or raises a Refusal."""
    help: str
    who: Literal["anyone", "table", "player", "moderator"] = "player"
    timely: bool = False
    """It bears on one round, so it is held if it replies to an earlier round's mail."""
    first: bool = False
    """It runs before the orders in the same post."""
    after_end: bool = False
    in_review: bool = False
    """It shows nothing of a round, so players may give it while one awaits release."""
    bare: bool = True
    """By mail, the "!" may be left off."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def match(self, line: str) -> re.Match[str] | None:
        return re.fullmatch(rf"(?:{self.pattern})\s*[.!]*", line.strip(), re.IGNORECASE | re.DOTALL)

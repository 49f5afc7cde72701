"""What an organiser has asked for, and the words that are left to read."""

import re
from dataclasses import dataclass, field

ME, BOT, OPEN = "me", "bot", "open"
"""In place of a player: the organiser, a bot, or whoever signs up."""
LAST_THREAD = "same"
"""In place of an address: the thread of the organiser's last game."""
TAKEN = "\x00"
"""Stands where words have been understood."""
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
COUNTS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)}
COUNT = rf"\d{{1,3}}|{'|'.join(COUNTS)}"


@dataclass(frozen=True)
class WantedSeat:
    name: str = ""
    """Empty if only its player was named."""
    player: str = ""
    """An address, an @account, ME, BOT or OPEN; empty if it was not said."""


@dataclass
class Wanted:
    rules: str = ""
    name: str = ""
    thread: str = ""
    settings: dict[str, str | bool] = field(default_factory=dict)
    """By the names of the judge's settings, and spelt as they are."""
    seats: list[WantedSeat] = field(default_factory=list)
    count: int | None = None
    """How many seats there are in all."""
    people: int | None = None
    """How many there are beside the bots'."""
    more_open: int = 0
    """How many are open, beside those that were named."""
    bots: int = 0
    bots_fill_up: bool = False
    seats_as_in: str | None = None
    """The game whose seats and players to take; empty for the organiser's last."""
    own_account: str = ""
    co_moderators: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    """The words that said none of this. Some may name a preset or an option of the rules."""
    unread: list[str] = field(default_factory=list)
    """Those of them that are more than small talk."""


class Sentence:
    """Some words, from which each part is taken out once it has been understood."""

    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"(?<![\w@/])(?:{pattern})(?![\w@])", self.text, re.IGNORECASE)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := self.find(pattern):
            self.cut(*found.span())
        return found

    def cut(self, start: int, end: int) -> None:
        self.text = f"{self.text[:start]}{TAKEN}{self.text[end:]}"


def as_a_count(word: str) -> int:
    """The number that a word stands for. An article is 1."""
    return COUNTS.get(word.lower()) or (int(word) if word.isdecimal() else 1)

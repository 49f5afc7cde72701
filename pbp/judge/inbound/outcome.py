"""What became of a message in the inbox."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    note: str
    """For the log, and for `pbp forum sync`. It never has a sealed order."""
    keep: bool = True
    """Whether the message is worth its room in the database."""


def ignored(why: str) -> Outcome:
    """A mail that is no player's. It stays in the mailbox, and need not be stored as well."""
    return Outcome(f"ignored: {why}", keep=False)


REPEAT = ignored("it has counted before")
OVER_THE_RATION = ignored("too many mails today that anyone could have written")

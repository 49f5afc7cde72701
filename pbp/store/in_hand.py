"""A note of the work in hand, from which the next process learns what this one died of.

It is a small file beside the database. A row would cost a commit for each message, and could not
be taken back when the disk is full, which is no fault of the message.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Kind(StrEnum):
    """What is being worked on. Each is a row: of the inbox, the outbox, or the games."""

    INCOMING = "in"
    OUTGOING = "out"
    GAME = "game"
    THREAD = "thread"
    SITE = "site"


@dataclass(frozen=True)
class Work:
    kind: Kind
    row_id: int

    def __str__(self) -> str:
        is_message = self.kind in (Kind.INCOMING, Kind.OUTGOING)
        return f"{self.kind}-{self.row_id}" if is_message else f"a {self.kind}"


OVERDUE = 10
"""Seconds. No known work takes half as long."""
_WIDTH = 48
_LINES = {Kind.INCOMING: 0, Kind.GAME: 0, Kind.SITE: 0, Kind.OUTGOING: 1, Kind.THREAD: 1}
"""The judge's thread has one line of the file, and the channels' event loop has the other."""
_file: int | None = None
_began: dict[int, float] = {}


@contextmanager
def noting(database: Path) -> Iterator[None]:
    """Keeps the note while the block runs. It is for the one process that judges."""
    global _file
    _file = os.open(path_of(database), os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        for line in set(_LINES.values()):
            _write(line, "")
        yield
    finally:
        os.close(_file)
        _file = None
        _began.clear()


@contextmanager
def holding(work: Work) -> Iterator[None]:
    """Notes the work while the block runs. The note stays if the block ends the process."""
    line = _LINES[work.kind]
    _began[line] = time.monotonic()
    _write(line, f"{work.kind} {work.row_id} {_began[line]:.0f}")
    is_fatal = False
    try:
        yield
    except SystemExit:
        is_fatal = True
        raise
    finally:
        del _began[line]
        if not is_fatal:
            _write(line, "")


def longest_held() -> float:
    """For how many seconds this process has had its oldest work in hand."""
    now = time.monotonic()
    return now - min(list(_began.values()), default=now)


def noted(database: Path) -> list[Work]:
    """What the process that judges has in hand, or had when it died."""
    return list(_read(database))


def overdue(database: Path) -> list[Work]:
    """What has been in hand for too long. All processes share the monotonic clock."""
    return [work for work, began in _read(database).items() if time.monotonic() - began > OVERDUE]


def path_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.in-hand")


def _read(database: Path) -> dict[Work, int]:
    found = {}
    with suppress(FileNotFoundError):
        for line in path_of(database).read_text("ascii", "replace").splitlines():
            with suppress(ValueError):
                kind, row_id, began = line.split()
                found[Work(Kind(kind), int(row_id))] = int(began)
    return found


def _write(line: int, text: str) -> None:
    if _file is not None:
        with suppress(OSError):  # On a full disk the database's own error says more.
            os.pwrite(_file, f"{text:<{_WIDTH - 1}}\n".encode(), line * _WIDTH)

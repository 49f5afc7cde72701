"""Telling a fault in one message or game from a failure of the machine."""

import errno
import sqlite3
from collections.abc import Iterator

_FULL = "its disk is full"
_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "its disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program keeps it locked",
    sqlite3.SQLITE_LOCKED: "another program keeps it locked",
    sqlite3.SQLITE_PROTOCOL: "another program keeps it locked",
    sqlite3.SQLITE_READONLY: "it is read-only, so check its owner and permissions",
    sqlite3.SQLITE_PERM: "it is read-only, so check its owner and permissions",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, so check its folder, permissions and disk",
    sqlite3.SQLITE_CORRUPT: "it is damaged, so stop pbp and run 'pbp restore' with a backup",
}


def storage_failure(error: BaseException) -> str:
    """What is wrong with the database, if that is what led to the error; else nothing.

    The first cause counts: SQLite rolls back by itself on a full disk, and then the rollback of
    each open transaction fails too.
    """
    for cause in reversed(list(_chain(error))):
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            return _FULL
        primary_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if primary_code in _CAUSES:
            return _CAUSES[primary_code]
    return ""


def is_storage_failure(error: BaseException) -> bool:
    """A full disk or a locked database is no fault of the message, which must stay queued."""
    return bool(storage_failure(error))


def summary(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"[:500]


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__

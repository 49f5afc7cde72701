"""Telling a fault in one message or game from a failure of the machine."""

import sqlite3

from peewee import InterfaceError, OperationalError


def is_storage_failure(error: BaseException | None) -> bool:
    """A full disk or a locked database is no fault of the message, which must stay queued."""
    while error:
        if isinstance(
            error, OperationalError | InterfaceError | sqlite3.OperationalError | MemoryError
        ):
            return True
        error = error.__context__
    return False


def summary(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"[:500]

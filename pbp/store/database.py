"""Opening the database, and bringing it up to date."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from peewee import DatabaseError
from playhouse.migrations import Runner

from ..errors import Refusal
from .models import db

MIGRATIONS = Path(__file__).parent / "migrations"
_PRAGMAS = {"journal_mode": "wal", "synchronous": "full"}


def connect(path: Path) -> None:
    """Opens the process's one database. Each thread gets its own connection to it."""
    disconnect()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds reply keys and the dice's secrets.
        applied = _applied(path)
        known = {file.stem for file in MIGRATIONS.glob("[0-9]*.py")}
        if applied - known:
            raise Refusal(f"{path} was written by a newer pbp; upgrade pbp to open it.")
        db.init(str(path), pragmas=_PRAGMAS, timeout=60)
        if known - applied:
            with lock(path, "migration", wait=True):
                if applied:
                    copy(path, path.with_name(f"{path.name}.before-{min(known - applied)}"))
                Runner(db, str(MIGRATIONS)).up()
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot open the database {path}: {cause}.") from None


def disconnect() -> None:
    if not db.deferred and not db.is_closed():
        db.close()


def transaction() -> AbstractContextManager[Any]:
    """Takes the write lock at once, so that the daemon and the command line queue up."""
    atomic: AbstractContextManager[Any] = (
        db.atomic() if db.in_transaction() else db.atomic("IMMEDIATE")
    )
    return atomic


def copy(source: Path, target: Path) -> None:
    """A consistent copy, even while another process writes. It appears whole or not at all."""
    partial = target.with_name(target.name + ".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = delete")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def lock(path: Path, purpose: str, wait: bool = False) -> Iterator[None]:
    """One process at a time. The system lets go of it however the process ends."""
    with path.with_name(f"{path.name}.{purpose}.lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            raise Refusal(f"Another 'pbp run' is using {path}; stop it first.") from None
        yield


def _applied(path: Path) -> set[str]:
    """Read without peewee, whose pragmas would write to a database that must be left alone."""
    with closing(sqlite3.connect(path, timeout=60)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if "schema_migration" in tables:
            return {name for (name,) in connection.execute("SELECT name FROM schema_migration")}
    if tables:
        raise Refusal(f"{path} is not a pbp database; point 'database' at another file.")
    return set()

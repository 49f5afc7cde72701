"""Opening the database, and bringing it up to date."""

import fcntl
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from peewee import DatabaseError, OperationalError, SqliteDatabase
from playhouse.migrations import Runner

from ..errors import Refusal
from . import in_hand
from .failures import storage_failure
from .models import TABLES, db

MIGRATIONS = Path(__file__).parent / "migrations"
_PRAGMAS = {
    "journal_mode": "wal",
    "synchronous": "full",
    "wal_autocheckpoint": 100,  # In pages. By default the WAL grows to 4 MB, and stays there.
    "journal_size_limit": 500_000,
    "cache_size": -500,  # In KiB. The system caches the file too, and can take that memory back.
}
_PATIENCE = 90
"""Seconds to wait for the write lock, which is longer than the judge may hang with it."""
log = logging.getLogger("pbp")


def connect(path: Path) -> None:
    """Opens the process's one database. Each thread gets its own connection to it."""
    disconnect()
    with _opening(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds reply keys and the dice's secrets.
        behind = _pending(path, path)
        db.init(str(path), pragmas=_PRAGMAS, timeout=_PATIENCE)
        if behind:
            with lock(path, "migration", wait=True):
                if (pending := _pending(path, path)) and len(pending) < len(_known()):
                    copy(path, path.with_name(f"{path.name}.before-{pending[0]}"))
                migrate(db, path, path)


def migrate(database: SqliteDatabase, path: Path, name: Path) -> None:
    """Brings a file up to date, and shrinks it. `name` is what to call it in an error."""
    pending = _pending(path, name)
    if not pending:
        return
    Runner(database, str(MIGRATIONS)).up()
    if len(pending) == len(_known()):  # It is new, and has no room to give back.
        return
    try:
        shrink(database)
    except OperationalError as error:  # Shrinking takes room of its own, and nothing depends on it.
        log.warning("Cannot shrink the database: %s.", storage_failure(error) or error)


def shrink(database: SqliteDatabase) -> None:
    """Writes the file anew without its empty room, and empties the WAL."""
    database.execute_sql("VACUUM")  # type: ignore[no-untyped-call]
    database.pragma("wal_checkpoint", "truncate")


@contextmanager
def other(path: Path, name: Path | None = None) -> Iterator[None]:
    """Points the models at another file, brought up to date, for one transaction."""
    database = SqliteDatabase(str(path))
    try:
        migrate(database, path, name or path)
        with database.bind_ctx(TABLES), database.atomic():
            yield
    finally:
        database.close()


def lacks(path: Path, name: Path, migration: str) -> bool:
    """Whether a database was written before a migration existed."""
    return migration in _pending(path, name)


def restore(backup: Path, path: Path, prepare: Callable[[], None]) -> Path | None:
    """Puts a backup in the database's place. Returns where the database that was there went.

    `prepare` works on the backup's copy first, so that no daemon ever finds it unprepared.
    """
    disconnect()
    with _opening(backup), closing(_read_only(backup)) as connection:
        if len(_pending(backup, backup)) == len(_known()):
            raise Refusal(f"{backup} is empty.")
        if connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise Refusal(f"{backup} is damaged; try an earlier backup.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with lock(path, "run"):
        copy(backup, fresh := path.with_name(f"{path.name}.restored"))
        with other(fresh, backup):
            prepare()
        in_hand.path_of(path).unlink(missing_ok=True)
        names = (path.with_name(f"{path.name}.replaced-{n}") for n in count(1))
        aside = next(name for name in names if not name.exists()) if path.exists() else None
        for ending in ("", "-wal", "-shm"):  # Moved, not copied: it may be too damaged to open.
            if (file := Path(f"{path}{ending}")).exists():
                file.replace(f"{aside}{ending}") if aside else file.unlink()
        fresh.replace(path)
    return aside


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
        with (
            _opening(source),
            closing(_read_only(source)) as old,
            closing(sqlite3.connect(partial)) as new,
        ):
            old.backup(new)
            new.execute("PRAGMA journal_mode = delete")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def lock(path: Path, purpose: str, wait: bool = False) -> Iterator[None]:
    """One process at a time. The system lets go of it however the process ends."""
    with _lock_file(path, purpose).open("a") as file:
        if wait:
            fcntl.flock(file, fcntl.LOCK_EX)
        elif not _try_lock(file, fcntl.LOCK_EX):
            time.sleep(0.2)  # It may be only `is_running` that has it.
            if not _try_lock(file, fcntl.LOCK_EX):
                raise Refusal(f"Another 'pbp run' is using {path}; stop it first.")
        yield


def is_running(path: Path) -> bool:
    """Whether some `pbp run` is using the database."""
    try:
        with _lock_file(path, "run").open() as file:
            return not _try_lock(file, fcntl.LOCK_SH)
    except FileNotFoundError:
        return False


def _lock_file(path: Path, purpose: str) -> Path:
    return path.with_name(f"{path.name}.{purpose}.lock")


def _try_lock(file: TextIO, kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = storage_failure(error) or getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot open the database {path}: {cause}.") from None


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=_PATIENCE)


def _known() -> set[str]:
    return {file.stem for file in MIGRATIONS.glob("[0-9]*.py")}


def _pending(path: Path, name: Path) -> list[str]:
    """Read without peewee, whose pragmas would write to a database that must be left alone."""
    with closing(_read_only(path)) as connection:
        tables = {table for (table,) in connection.execute("SELECT name FROM sqlite_master")}
        if tables and "schema_migration" not in tables:
            raise Refusal(f"{name} is not a pbp database.")
        rows = connection.execute("SELECT name FROM schema_migration") if tables else ()
        applied = {migration for (migration,) in rows}
    if applied - _known():
        raise Refusal(f"{name} was written by a newer pbp; upgrade pbp to open it.")
    return sorted(_known() - applied)

"""Format 8: a game remembers the saved pages that its thread was read from."""

from typing import Any

Database = Any
"""peewee's, whose `execute_sql` has no types."""


def up(migrator: Any, db: Database) -> None:
    db.execute_sql("ALTER TABLE game ADD COLUMN saved_pages TEXT NOT NULL DEFAULT ''")

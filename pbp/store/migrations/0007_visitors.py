"""Format 7: a game remembers what it has told those who sign up or look on."""

from typing import Any

Database = Any
"""peewee's, whose `execute_sql` has no types."""


def up(migrator: Any, db: Database) -> None:
    db.execute_sql("ALTER TABLE game ADD COLUMN visitors TEXT NOT NULL DEFAULT ''")

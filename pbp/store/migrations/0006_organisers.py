"""A game knows the organiser who started it, and requests for games await their yes."""

from typing import Any

Database = Any
"""peewee's, whose `execute_sql` has no types."""

SCHEMA = (
    "ALTER TABLE game ADD COLUMN organiser VARCHAR(255)",
    """CREATE TABLE proposal (
        id INTEGER NOT NULL PRIMARY KEY, token VARCHAR(255) NOT NULL,
        organiser VARCHAR(255) NOT NULL, request TEXT NOT NULL, created_at REAL NOT NULL)""",
    "CREATE UNIQUE INDEX proposal_token ON proposal (token)",
)


def up(migrator: Any, db: Database) -> None:
    for statement in SCHEMA:
        db.execute_sql(statement)

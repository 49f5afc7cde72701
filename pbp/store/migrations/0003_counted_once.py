"""Format 3: a mail counts once, and work that ends the process is noticed."""

from typing import Any

Database = Any
"""peewee's, whose `execute_sql` has no types."""

SCHEMA = (
    "ALTER TABLE game ADD COLUMN restored_at REAL",
    "ALTER TABLE game ADD COLUMN moved_to VARCHAR(255)",
    "ALTER TABLE game ADD COLUMN unrecorded_until REAL",
    "ALTER TABLE round ADD COLUMN deadline_set_at REAL NOT NULL DEFAULT 0",
    "UPDATE round SET deadline_set_at = COALESCE(announced_at, opened_at)",
    "ALTER TABLE inbox ADD COLUMN junk INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE outbox ADD COLUMN to_stranger INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE outbox ADD COLUMN unexplained_at REAL",
    "ALTER TABLE channel ADD COLUMN refused_login VARCHAR(255)",
    """CREATE TABLE seen_mail (
        id INTEGER NOT NULL PRIMARY KEY, game_id INTEGER NOT NULL,
        fingerprint VARCHAR(255) NOT NULL)""",
    "CREATE INDEX seen_mail_fingerprint ON seen_mail (fingerprint)",
    """CREATE TABLE suspect (
        id INTEGER NOT NULL PRIMARY KEY, kind VARCHAR(255) NOT NULL, row_id INTEGER NOT NULL,
        deaths INTEGER NOT NULL, retry_at REAL NOT NULL)""",
)


def up(migrator: Any, db: Database) -> None:
    for statement in SCHEMA:
        db.execute_sql(statement)

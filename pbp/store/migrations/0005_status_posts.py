"""Format 5: a thread has a status post, and a reply in it names those whom it should notify."""

from typing import Any

Database = Any
"""peewee's, whose `execute_sql` has no types."""

SCHEMA = (
    "ALTER TABLE thread_reply ADD COLUMN mentions TEXT NOT NULL DEFAULT '[]'",
    """CREATE TABLE status_post (
        id INTEGER NOT NULL PRIMARY KEY,
        game_id INTEGER NOT NULL,
        state VARCHAR(255) NOT NULL,
        mark VARCHAR(255) NOT NULL,
        post VARCHAR(255) NOT NULL,
        link TEXT NOT NULL,
        source VARCHAR(255) NOT NULL,
        digest VARCHAR(255) NOT NULL,
        outbox_id INTEGER,
        round_id INTEGER,
        made INTEGER NOT NULL,
        reported INTEGER NOT NULL,
        confirmed TEXT NOT NULL)""",
    "CREATE UNIQUE INDEX status_post_game_id ON status_post (game_id)",
)


def up(migrator: Any, db: Database) -> None:
    for statement in SCHEMA:
        db.execute_sql(statement)

"""Format 4: a game has a secret of its own, rulings, and options and names that can change."""

import secrets
from typing import Any

Database = Any
"""peewee's, whose `execute_sql` has no types."""

SCHEMA = (
    "ALTER TABLE game ADD COLUMN secret VARCHAR(255) NOT NULL DEFAULT ''",
    "ALTER TABLE game ADD COLUMN options_version INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE game ADD COLUMN renames TEXT NOT NULL DEFAULT ''",
    """UPDATE game SET options_version = COALESCE(
        (SELECT MIN(rules_version) FROM round WHERE round.game_id = game.id), 1)""",
    "ALTER TABLE round ADD COLUMN game_secret VARCHAR(255)",
    "ALTER TABLE round ADD COLUMN options TEXT",
    "ALTER TABLE round ADD COLUMN next_options TEXT",
    "ALTER TABLE round ADD COLUMN docket TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE round ADD COLUMN table_rolls TEXT NOT NULL DEFAULT ''",
)


def up(migrator: Any, db: Database) -> None:
    for statement in SCHEMA:
        db.execute_sql(statement)
    for (game_id,) in db.execute_sql("SELECT id FROM game").fetchall():
        db.execute_sql("UPDATE game SET secret = ? WHERE id = ?", (secrets.token_hex(32), game_id))

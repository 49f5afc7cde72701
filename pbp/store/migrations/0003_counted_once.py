"""Format 3: a mail counts once, and work that ends the process is noticed."""

from typing import Any

from pbp.addresses import mailbox_of
from pbp.fingerprints import fingerprint, keys_in
from pbp.rawmail import Headers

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
    "ALTER TABLE seat ADD COLUMN mailbox VARCHAR(255)",
    "ALTER TABLE seat ADD COLUMN other_mailboxes TEXT",
    "CREATE INDEX seat_mailbox ON seat (mailbox)",
    "CREATE INDEX seat_other_mailboxes ON seat (other_mailboxes)",
    "ALTER TABLE turn ADD COLUMN topics TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE post ADD COLUMN written_at REAL",
    """CREATE TABLE ration (
        id INTEGER NOT NULL PRIMARY KEY, kind VARCHAR(255) NOT NULL,
        mailbox VARCHAR(255) NOT NULL, at REAL NOT NULL)""",
)
MOST_MAILS = 50_000
MOST_BYTES = 500_000_000
"""The newest mails are recorded, up to these. An older one can only earn a question."""


def up(migrator: Any, db: Database) -> None:
    for statement in SCHEMA:
        db.execute_sql(statement)
    seats = db.execute_sql("SELECT id, address FROM seat WHERE address IS NOT NULL").fetchall()
    for seat_id, address in seats:
        db.execute_sql("UPDATE seat SET mailbox = ? WHERE id = ?", (mailbox_of(address), seat_id))
    _record_mails(db)


def _record_mails(db: Database) -> None:
    """Records the mails that have counted. Those that were ignored were not kept."""
    judged = db.execute_sql(
        "SELECT id, length(data) FROM inbox WHERE channel = 'mail in' AND status = 'done' "
        "AND length(data) > 0 ORDER BY id DESC LIMIT ?",
        (MOST_MAILS,),
    ).fetchall()
    read = 0
    for mail_id, size in judged:
        read += size
        if read > MOST_BYTES:
            break
        query = "SELECT CAST(data AS BLOB) FROM inbox WHERE id = ?"
        raw = bytes(db.execute_sql(query, (mail_id,)).fetchone()[0])
        known_by = fingerprint(raw)
        for game_id in _games_of(db, Headers.of(raw)):
            insert = "INSERT INTO seen_mail (game_id, fingerprint) VALUES (?, ?)"
            db.execute_sql(insert, (game_id, known_by))


def _games_of(db: Database, headers: Headers) -> list[int]:
    """The games whose exports must take the mail's record along; [0] if there is none."""
    for key in keys_in(headers)[:10]:
        query = "SELECT game_id FROM reply_key WHERE token = ?"
        if found := db.execute_sql(query, (key,)).fetchone():
            return [found[0]]
    query = "SELECT DISTINCT game_id FROM seat WHERE address = ? ORDER BY game_id DESC LIMIT 10"
    return [game_id for (game_id,) in db.execute_sql(query, (headers.sender,))] or [0]

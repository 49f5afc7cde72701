"""Moving whole games between databases. An export is a database that holds one game."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from peewee import SqliteDatabase, chunked, fn

from ..errors import Refusal
from . import health
from .database import copy, migrate, transaction
from .models import (
    TABLES,
    ForumPost,
    Game,
    Inbox,
    Outbox,
    Post,
    ReplyKey,
    Round,
    Seat,
    SeenMail,
    ThreadReply,
    Turn,
    db,
)

Rows = dict[type[Any], list[dict[str, Any]]]
_SEQUENCE = (
    *(Game, Seat, Round, Outbox, Turn, Post),
    *(ReplyKey, ThreadReply, ForumPost, SeenMail, Inbox),
)
_REFERENCES = {
    "game_id": Game,
    "seat_id": Seat,
    "round_id": Round,
    "opens_id": Round,
    "receipt_id": Outbox,
}


def export_game(game: Game, target: Path) -> None:
    with db.atomic():
        rows = rows_of(game)
    target.touch(mode=0o600, exist_ok=False)
    with _other(target):
        insert(rows)


def import_game(source: Path) -> str:
    """Returns the game's name. Players' keys go on working if the judge's address is the same."""
    with tempfile.TemporaryDirectory() as folder:
        # On a copy, since an export from an older pbp has to be migrated first.
        copy(source, scratch := Path(folder, "export.db"))
        with _other(scratch, source):
            games = list(Game.select())
            if len(games) != 1:
                raise Refusal(f"{source} holds {len(games)} games; an export holds one.")
            rows = rows_of(games[0])
    name: str = games[0].name
    with transaction():
        if Game.select().where(fn.LOWER(Game.name) == name.lower()).exists():
            raise Refusal(f"There is a game named '{name}' here already.")
        insert(rows)
    return name


@contextmanager
def _other(path: Path, name: Path | None = None) -> Iterator[None]:
    other = SqliteDatabase(str(path))
    try:
        migrate(other, path, name or path)
        with other.bind_ctx(TABLES), other.atomic():
            yield
    finally:
        other.close()


def rows_of(game: Game) -> Rows:
    rounds = Round.select(Round.id).where(Round.game_id == game.id)
    belongs = {
        Game: Game.id == game.id,
        Turn: Turn.round_id.in_(rounds),
        Post: Post.round_id.in_(rounds),
        Inbox: Inbox.channel == health.thread_in(game),
    }
    rows: Rows = {}
    table: Any
    for table in _SEQUENCE:
        condition = table.game_id == game.id if hasattr(table, "game_id") else belongs[table]
        rows[table] = list(table.select().where(condition).order_by(table.id).dicts())
    return rows


def insert(rows: Rows) -> None:
    """Every row gets a new id, and every reference follows it."""
    moved: dict[Any, dict[int, int]] = {}
    for table, found in rows.items():
        start = (table.select(fn.MAX(table.id)).scalar() or 0) + 1
        moved[table] = {row["id"]: start + n for n, row in enumerate(found)}
    for table, found in rows.items():
        renumbered = [
            row
            | {key: moved[to].get(row[key]) for key, to in _REFERENCES.items() if row.get(key)}
            | {"id": moved[table][row["id"]]}
            for row in found
        ]
        for batch in chunked(renumbered, 200):
            table.insert_many(batch).execute()

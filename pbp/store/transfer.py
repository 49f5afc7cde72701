"""Moving whole games between databases. An export is a database that holds one game."""

import tempfile
from pathlib import Path
from typing import Any

from peewee import chunked, fn

from ..errors import Refusal
from . import health, inbox
from .database import copy, lacks, other
from .models import (
    ForumPost,
    Game,
    Inbox,
    Outbox,
    Post,
    ReplyKey,
    Round,
    Seat,
    SeenMail,
    StatusPost,
    ThreadReply,
    Turn,
    db,
)

Rows = dict[type[Any], list[dict[str, Any]]]
_SEQUENCE = (
    *(Game, Seat, Round, Outbox, Turn, Post),
    *(ReplyKey, ThreadReply, StatusPost, ForumPost, SeenMail, Inbox),
)
_REFERENCES = {
    "game_id": Game,
    "seat_id": Seat,
    "round_id": Round,
    "opens_id": Round,
    "receipt_id": Outbox,
    "outbox_id": Outbox,
}


def export_game(game: Game, target: Path) -> None:
    """Writes a new file, which appears whole or not at all."""
    with db.atomic():
        rows = rows_of(game)
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with other(partial):
            insert(rows)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def read_export(source: Path) -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        # On a copy, since an export from an older pbp has to be migrated first.
        copy(source, scratch := Path(folder, "export.db"))
        has_no_record_of_mail = lacks(scratch, source, "0003_counted_once")
        with other(scratch, source):
            games = list(Game.select())
            if len(games) != 1:
                raise Refusal(f"{source} holds {len(games)} games; an export holds one.")
            if has_no_record_of_mail:  # Every mail that counted was answered.
                games[0].unrecorded_until = Outbox.select(fn.MAX(Outbox.created_at)).scalar()
                games[0].save()
            return rows_of(games[0])


def import_game(rows: Rows) -> Game:
    """Adds a game, in the caller's transaction. It takes the place of what its move left here."""
    name = rows[Game][0]["name"]
    if namesake := Game.get_or_none(fn.LOWER(Game.name) == name.lower()):
        if namesake.moved_to is None or namesake.seed != rows[Game][0]["seed"]:
            raise Refusal(f"There is a game named '{name}' here already.")
        if not namesake.moved_to:  # Nobody was told, so mail for it may have been passed over.
            own = Outbox.select(fn.MAX(Outbox.created_at)).where(Outbox.game_id == namesake.id)
            inbox.queue_mail_again(since=own.scalar() or 0)
        table: Any
        for table in reversed(_SEQUENCE):
            table.delete().where(_belongs_to(namesake, table)).execute()
    insert(rows)
    game: Game = Game.get(Game.name == name)
    return game


def rows_of(game: Game) -> Rows:
    rows: Rows = {}
    table: Any
    for table in _SEQUENCE:
        own = table.select().where(_belongs_to(game, table))
        rows[table] = list(own.order_by(table.id).dicts())
    return rows


def _belongs_to(game: Game, table: Any) -> Any:
    """For a query: the game's rows in a table."""
    if table is Game:
        return Game.id == game.id
    if table is Inbox:
        return Inbox.channel == health.thread_in(game)
    if table in (Turn, Post):
        return table.round_id.in_(Round.select(Round.id).where(Round.game_id == game.id))
    return table.game_id == game.id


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

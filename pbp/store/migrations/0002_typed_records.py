"""Format 2: the judge's records get types of their own, and counters get columns.

Every post keeps the effect that it had, and every key in a mail that was sent keeps its question.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

Json = dict[str, Any]
Database = Any
"""peewee's, whose `execute_sql` has no types."""

SCHEMA = (
    "ALTER TABLE seat ADD COLUMN unproven_replies INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE round ADD COLUMN withheld INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE turn ADD COLUMN reopened INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE turn ADD COLUMN handed_over INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE turn ADD COLUMN receipt_lost INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE turn ADD COLUMN held TEXT",
    "ALTER TABLE turn ADD COLUMN presses INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE turn ADD COLUMN address_requests INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE turn ADD COLUMN apologies INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE turn ADD COLUMN last_text VARCHAR(255) NOT NULL DEFAULT ''",
    "ALTER TABLE turn ADD COLUMN repeats INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE post RENAME COLUMN reading TO contents",
    "ALTER TABLE sighting RENAME TO forum_post",
    "ALTER TABLE forum_post ADD COLUMN ran TEXT NOT NULL DEFAULT '[]'",
    "UPDATE forum_post SET ran = commands",
    "DROP INDEX sighting_game_id_post",
    "DROP INDEX sighting_game_id_sequence",
    "CREATE UNIQUE INDEX forum_post_game_id_post ON forum_post (game_id, post)",
    "CREATE INDEX forum_post_game_id_sequence ON forum_post (game_id, sequence)",
    """CREATE TABLE thread_reply (
        id INTEGER NOT NULL PRIMARY KEY, game_id INTEGER NOT NULL, round_id INTEGER NOT NULL,
        seat VARCHAR(255), bbcode TEXT NOT NULL, asks TEXT, mark VARCHAR(255), sequence INTEGER)""",
    "CREATE INDEX thread_reply_game_id_mark ON thread_reply (game_id, mark)",
)
BATCH = 500


def up(migrator: Any, db: Database) -> None:
    for statement in SCHEMA:
        db.execute_sql(statement)
    _convert(db, "game", ["setup"], lambda row: {"setup": _record(**json.loads(row["setup"]))})
    _convert(db, "round", ["edits", "log"], _round)
    _convert(db, "post", ["contents", "confirms"], _post)
    _join_clears_to_their_posts(db)
    _hold_posts(db)
    _convert(db, "reply_key", ["token", "asks"], _key, "asks IS NOT NULL")
    _convert(db, "turn", ["told"], _turn)
    _thread_replies(db)
    migrator.migrate(
        migrator.drop_column("post", "confirms"), migrator.drop_column("game", "remarks")
    )


def _record(**fields: Any) -> str:
    return json.dumps({"version": 1, **fields}, separators=(",", ":"))


def _rows(db: Database, table: str, columns: list[str], where: str = "1") -> Iterator[Json]:
    """A table's rows by rising id, a batch at a time, so that they may be changed meanwhile."""
    names, last = ["id", *columns], 0
    query = f"SELECT {', '.join(names)} FROM {table} WHERE id > ? AND {where} ORDER BY id LIMIT ?"
    while batch := db.execute_sql(query, (last, BATCH)).fetchall():
        yield from (dict(zip(names, row, strict=True)) for row in batch)
        last = batch[-1][0]


def _update(db: Database, table: str, row_id: int, values: Json) -> None:
    columns = ", ".join(f"{name} = ?" for name in values)
    db.execute_sql(f"UPDATE {table} SET {columns} WHERE id = ?", (*values.values(), row_id))


def _convert(
    db: Database, table: str, columns: list[str], convert: Callable[[Json], Json], where: str = "1"
) -> None:
    for row in _rows(db, table, columns, where):
        _update(db, table, row["id"], convert(row))


def _round(row: Json) -> Json:
    edits: list[Json] = []
    for edit in json.loads(row["edits"]):
        if edit.pop("upgraded", False):
            edits.append({"kind": "upgrade"})
        if "outcome" in edit:
            edits.append({"kind": "ending", **edit})
        elif edit.get("reason") == "the player's description":
            edits.append({"kind": "description", "seat": edit["seat"], "fields": edit["fields"]})
        elif edit:
            edits.append({"kind": "adjustment", **edit})
    log = json.loads(row["log"])
    return {
        "edits": _record(entries=edits) if edits else "",
        "log": _record(entries=log) if log else "",
    }


def _post(row: Json) -> Json:
    contents = _contents(json.loads(row["contents"])) | {"confirms": json.loads(row["confirms"])}
    return {"contents": json.dumps(contents)}


def _contents(reading: Json) -> Json:
    heard, cancels = reading["heard"], reading["cancels"]
    lines = [
        {"verdict": "taken", "text": heard.get(order["text"], order["text"]), "order": order}
        | {"prose": order["text"] in heard}
        for order in reading["orders"]
    ]
    lines += [
        {"verdict": "asked", "text": asked["source"], "order": asked["order"], "why": asked["why"]}
        for asked in reading["questions"]
    ]
    for verdict, problems in (("refused", reading["problems"]), ("story", reading["passed"])):
        lines += [
            {"verdict": verdict, "text": one["line"], "why": one["why"], "hint": one["nearest"]}
            for one in problems
        ]
    adds = reading["adds"] or any(not cancel["quiet"] for cancel in cancels)
    return {
        "version": 1,
        "lines": lines,
        "effect": "add" if adds else "replace",
        "cancels": [
            {"text": one["source"], "verb": one["verb"], "args": one["args"], "quiet": one["quiet"]}
            for one in cancels
        ],
        **{key: reading[key] for key in ("answer", "story", "sheet", "traits", "commands")},
    }


def _join_clears_to_their_posts(db: Database) -> None:
    """Makes each public `!clear` a part of its post. It was a row of its own, "SOURCE clear".

    The post takes that row's place. One that came before it had been cleared, so it gives nothing.
    """
    columns = ["round_id", "seat", "source", "deleted"]
    for clear in _rows(db, "post", columns, "NOT sealed AND source LIKE '% clear'"):
        source = clear["source"].removesuffix(" clear")
        own = (
            "SELECT id, contents, deleted FROM post WHERE round_id = ? AND seat = ? AND source = ?"
        )
        post = db.execute_sql(own, (clear["round_id"], clear["seat"], source)).fetchone()
        contents: Json = {"version": 1}
        if post:
            post_id, stored, deleted = post
            if post_id > clear["id"] and not deleted:
                contents = json.loads(stored)
            db.execute_sql("DELETE FROM post WHERE id = ?", (post_id,))
        cleared = json.dumps(contents | {"clears": True})
        _update(db, "post", clear["id"], {"source": source, "contents": cleared})


def _hold_posts(db: Database) -> None:
    """Moves each seat's latest held mail from its key to its turn. The token is its ticket."""
    columns = ["token", "asks", "round_id", "seat_id"]
    for key in _rows(db, "reply_key", columns, """asks LIKE '{"held":%'"""):
        (seat,) = db.execute_sql("SELECT name FROM seat WHERE id = ?", (key["seat_id"],)).fetchone()
        its_turn = "SELECT id, told FROM turn WHERE round_id = ? AND seat = ?"
        if turn := db.execute_sql(its_turn, (key["round_id"], seat)).fetchone():
            contents = _contents(json.loads(key["asks"])["held"])
            contents["clears"] = any(
                line.lower().startswith("clear") for line in contents["commands"]
            )
            late = "held" in json.loads(turn[1])
            held = _record(ticket=key["token"], contents=contents, proven=late, awaited=late)
            _update(db, "turn", turn[0], {"held": held})


def _key(row: Json) -> Json:
    asks = json.loads(row["asks"])
    if "held" in asks:
        return {"asks": _record(kind="held post", ticket=row["token"])}
    if "command" in asks:
        return {"asks": _record(kind="command", command=asks["command"])}
    if "questions" in asks:
        return {"asks": _record(kind="orders", orders=asks["questions"])}
    invitation = asks["invitation"]
    if "from" in invitation:
        return {"asks": _record(kind="address", old=invitation.pop("from"), **invitation)}
    return {"asks": _record(kind="seat", **invitation)}


def _turn(row: Json) -> Json:
    told = json.loads(row["told"])
    things = [thing for thing in told if thing in ("review", "late review")]
    return {
        "told": _record(things=things) if things else "",
        "reopened": "undone" in told,
        "presses": sum(thing.startswith("press ") for thing in told),
        "address_requests": sum(thing.startswith("address ") for thing in told),
        "apologies": told.count("fault"),
    }


def _thread_replies(db: Database) -> None:
    """Makes rows of the replies that wait for the thread, and of the questions that are in it.

    It is not known which post put a question. Any yes that is still to be judged may answer it, as
    it would have in format 1, unless replies are waiting: then it counts as put with those.
    """
    insert = "INSERT INTO thread_reply VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
    for game in _rows(db, "game", ["round_id", "remarks"], "thread IS NOT NULL"):
        place, waiting = (game["id"], game["round_id"]), json.loads(game["remarks"])
        for bbcode in waiting:
            db.execute_sql(insert, (*place, None, bbcode, None, None, None))
        for seat, (orders, receipt_id) in _public_questions(db, game["round_id"]).items():
            mark, sequence = (None, None) if waiting and not receipt_id else ("", 0)
            asks = _record(kind="orders", orders=orders)
            db.execute_sql(insert, (*place, seat, "", asks, mark, sequence))


def _public_questions(db: Database, round_id: int) -> dict[str, tuple[list[str], int | None]]:
    """For each seat with no sealed post: all that it may have been asked, and in which message."""
    found: dict[str, tuple[list[str], int | None]] = {}
    query = """
        SELECT post.seat, post.contents, turn.receipt_id FROM post
        JOIN turn ON turn.round_id = post.round_id AND turn.seat = post.seat
        WHERE post.round_id = ? AND NOT post.deleted AND post.seat NOT IN
            (SELECT seat FROM post WHERE round_id = ? AND sealed AND NOT deleted)"""
    for seat, contents, receipt_id in db.execute_sql(query, (round_id, round_id)).fetchall():
        for line in json.loads(contents).get("lines", []):
            if line["verdict"] == "asked" or line.get("prose"):
                found.setdefault(seat, ([], receipt_id))[0].append(line["order"]["text"])
    return found

"""What is stored takes little room, and comes back as it was."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from peewee import OperationalError

from pbp import store
from pbp.judge.inbound import queues
from pbp.messages import Arrival
from pbp.store import database, inbox, outbox
from pbp.store.compressed import LONGEST_MESSAGE, MARK, SHORTEST, CompressedText
from pbp.store.models import Inbox, Outbox, Post, Round, db
from tests.club import Club, write

FORMAT_1 = Path(__file__).parents[1] / "compatibility/format-1.db.gz"
MESSAGES = [b"", b"short", b"\xff\x00" * SHORTEST, b"x" * (LONGEST_MESSAGE + 1), MARK + b"as if"]


def stored_size(field):
    query = f"SELECT sum(length(CAST({field.name} AS BLOB))) FROM {field.model._meta.table_name}"
    return db.execute_sql(query).fetchone()[0]


def values(field):
    return [value for (value,) in field.model.select(field).order_by(field.model.id).tuples()]


@pytest.fixture
def format_1(tmp_path):
    (tmp_path / "pbp.db").write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    yield tmp_path / "pbp.db"
    store.disconnect()


def test_a_round_is_stored_in_little_more_than_half_its_length(game):
    game.play(Aster="build 2 farms\nbuild 1 boat\ngather")
    for field in (Round.state, Round.report, Round.result, Post.contents, Inbox.data):
        assert stored_size(field) < 0.6 * sum(len(value or "") for value in values(field)), field


@pytest.mark.parametrize("text", [None, "", "short", "Zoë \x00 🎲" * SHORTEST])
def test_any_text_comes_back_as_it_was(text):
    field = CompressedText()
    assert field.python_value(field.db_value(text)) == text


def test_any_message_comes_back_as_it_was(club):
    inbox.store_mail([Arrival(str(n), raw) for n, raw in enumerate(MESSAGES)], None, club.now)
    assert values(Inbox.data) == MESSAGES


def test_the_queue_names_the_sender_of_a_long_mail(club):
    raw = write("Aster", Random(0).randbytes(100_000).hex())
    inbox.store_mail([Arrival("1", raw)], None, club.now)
    assert [item.what for item in queues.waiting(club.context)] == ["from aster@example.org"]


@pytest.mark.parametrize("finish", [outbox.sent, outbox.discard])
def test_a_message_that_has_gone_gives_back_its_room(club, finish):
    about = {"channel": "mail out", "destination": "a@example.org", "created_at": 0, "due_at": 0}
    before = db.pragma("page_count")
    for _ in range(40):
        rows = [Outbox.create(**about, title="Report", payload="x" * 7_000) for _ in range(5)]
        for row in rows:
            finish(row, club.now)
    assert db.pragma("page_count") - db.pragma("freelist_count") - before < 25
    assert values(Outbox.id) == list(range(1, 201))
    assert (set(values(Outbox.payload)), set(values(Outbox.left_at))) == ({""}, {club.now})


def test_an_older_database_shrinks_and_keeps_every_value(format_1):
    fields = (Round.state, Round.report, Inbox.data)
    with closing(sqlite3.connect(format_1)) as old, old:
        old.executemany(
            "INSERT INTO inbox (channel, source, digest, data, size, received_at, status, note)"
            " VALUES ('mail in', '', '', ?, 0, 0, 'dropped', '')",
            [(raw,) for raw in MESSAGES if len(raw) <= LONGEST_MESSAGE],
        )
        queries = [f"SELECT {f.name} FROM {f.model._meta.table_name} ORDER BY id" for f in fields]
        kept = [[value for (value,) in old.execute(query)] for query in queries]
    size = format_1.stat().st_size
    store.connect(format_1)
    assert [values(field) for field in fields] == kept
    assert format_1.stat().st_size + Path(f"{format_1}-wal").stat().st_size < size / 2


def test_an_upgrade_needs_no_room_to_shrink(format_1, monkeypatch, caplog):
    def full(_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(database, "shrink", full)
    club = Club(format_1.parent)
    assert "Cannot shrink the database" in caplog.text
    assert club.verify("isles").faults == []


def test_the_wal_stays_small(club):
    for n in range(100):
        inbox.store_mail([Arrival(str(n), Random(n).randbytes(20_000))], None, club.now)
    assert (club.folder / "pbp.db-wal").stat().st_size <= 500_000

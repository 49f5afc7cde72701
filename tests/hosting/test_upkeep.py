"""Faults, status, backups, exports and the public record."""

import json
import shutil
import sqlite3

import pytest

from pbp import store
from pbp.errors import Refusal
from pbp.judge.audit import status
from pbp.judge.inbound import intake, queues
from pbp.judge.rounds import clock
from pbp.messages import Arrival
from pbp.store import database, inbox
from pbp.store.failures import storage_failure
from pbp.store.models import TABLES, Inbox, ReplyKey, Round, db
from pbp_rules.four_islands import FourIslands
from tests.club import SEATS, Club, address, write
from tests.hosting.test_command_line import call


def test_mail_that_raises_is_set_aside_and_the_next_is_judged(game, monkeypatch):
    preview = FourIslands.preview

    def faulty(self, view, seat, orders):
        assert seat != "Aster", "a bug"
        return preview(self, view, seat, orders)

    with monkeypatch.context() as patch:
        patch.setattr(FourIslands, "preview", faulty)
        game.deliver(write("Aster", "gather", game.last("Aster")))
        game.reply("Brine", "breed")
    assert (game.orders("Aster"), game.orders("Brine")) == ([], ["breed"])
    assert "a bug" in game.last("host").text
    assert "has changed nothing" in game.last("Aster").text
    report = call("--config", game.path, "status", "--json")
    assert (report.exit_code, json.loads(report.stdout)["queues"]["set_aside"]) == (1, 1)
    assert "in-1 (set aside" in call("--config", game.path, "queue", "list").stdout
    call("--config", game.path, "queue", "retry", "in-1")
    game.run()
    assert game.orders("Aster") == ["gather"]
    assert status.status(game.context)["ok"]


def test_dropped_message_is_kept_and_troubles_nobody(game):
    Inbox.create(
        channel="mail in", source="1", digest="", data=b"From: a@b.c", received_at=1, status="aside"
    )
    call("--config", game.path, "queue", "drop", "all")
    assert (queues.waiting(game.context), Inbox.get().status) == ([], "dropped")


def test_ruleset_that_raises_stops_no_other_game_and_loses_nothing(club, monkeypatch):
    resolve = FourIslands.resolve

    def faulty(self, state, orders, dice):
        assert self.options.housing, "a bug"
        return resolve(self, state, orders, dice)

    with monkeypatch.context() as patch:
        patch.setattr(FourIslands, "resolve", faulty)
        club.new("broken", options={"housing": False})
        club.play("broken", Aster="build 1 farm")
        club.new()
        club.play()
        club.wind("2h")
    assert (club.show("broken")["round"], club.show()["round"]) == (1, 2)
    assert sum(mail.to == address("host") for mail in club.received) == 1
    assert "broken is stuck" in status.status(club.context)["problems"][0]
    club.run()
    assert club.show("broken")["sheets"]["Aster"]["tech"] == 80


def test_full_disk_loses_nothing(game):
    """SQLite's page limit raises the very error that a full disk does."""
    arrivals = [Arrival(seat, write(seat, "build 1 farm", game.last(seat))) for seat in SEATS]

    def work():
        inbox.store_mail(arrivals, "cursor", game.now)
        while intake.judge_next(game.context):
            pass
        clock.tend(game.context, game.loaded().row.id)

    db.execute_sql("VACUUM")
    failures = 0
    while game.show()["round"] == 1:
        db.pragma("max_page_count", db.pragma("page_count") + failures)
        try:
            work()
        except Exception as error:
            assert storage_failure(error) == "its disk is full"
            failures += 1
    assert failures > 1
    assert [message.status for message in Inbox.select()] == ["done"] * 4
    store.disconnect()
    assert len(game.run()) == 9
    assert {sheet["tech"] for sheet in game.show()["sheets"].values()} == {80}


def test_sending_limit_delays_mail_and_loses_none(tmp_path):
    club = Club(tmp_path, mail="per_minute = 3")
    assert len(club.new()) == 3
    assert (len(club.wind("30s")), len(club.wind("31s"))) == (0, 1)


def test_status_names_who_is_late_and_notices_that_nothing_runs(game):
    game.reply("Aster", "gather")
    game.wind("7d1h")
    found = status.status(game.context)
    assert (found["ok"], found["games"][0]["late"]) == (True, ["Brine", "Cinder", "Dusk"])
    assert found["channels"][0]["last_success"].startswith("2027-01-11")
    game.now += 2 * 86400
    assert "is 'pbp run' running?" in status.status(game.context)["problems"][0]


def test_backup_beside_a_writer_and_restore(game):
    game.play(Aster="build 1 farm")
    opener = game.last("Brine")
    with (
        database.lock(game.folder / "pbp.db", "run"),
        sqlite3.connect(game.folder / "pbp.db") as writer,
    ):
        writer.execute("UPDATE game SET name = 'half-written'")
        call("--config", game.path, "backup", game.folder / "copy.db")
        writer.rollback()
        with pytest.raises(Refusal, match="stop it first"):
            call("--config", game.path, "restore", game.folder / "copy.db")
    writer.close()
    store.disconnect()
    (game.folder / "pbp.db").write_bytes(b"ruined" * 999)
    assert (
        "pbp.db.replaced-1"
        in call("--config", game.path, "restore", game.folder / "copy.db").stdout
    )
    game.open()
    game.reply("Brine", "gather", to=opener)
    assert (game.show()["round"], game.orders("Brine"), game.verify().faults) == (2, ["gather"], [])


def test_restore_refuses_what_is_no_backup(game):
    for file in ("pbp.toml", "missing.db"):
        with pytest.raises(Refusal, match="Cannot open the database"):
            call("--config", game.path, "restore", game.folder / file)
    game.open()
    assert game.show()["round"] == 1


def test_exported_game_goes_on_at_another_host(game, tmp_path_factory):
    game.play(Aster="build 1 farm")
    [receipt] = game.reply("Aster", "Tonight we attack Brine by swimming.")
    call("--config", game.path, "game", "export", "isles", file := game.folder / "isles.pbp")
    other = Club(tmp_path_factory.mktemp("other"))
    other.new("local")
    call("--config", other.path, "game", "import", file)
    with pytest.raises(Refusal, match="here already"):
        call("--config", other.path, "game", "import", file)
    other.reply("Aster", "yes", to=receipt)
    assert other.orders("Aster") == ["attack brine by swimming"]
    assert (other.verify().replayed, other.verify().faults, other.show("local")["round"]) == (
        1,
        [],
        1,
    )


def test_database_from_a_newer_pbp_is_refused_untouched(game):
    db.execute_sql("INSERT INTO schema_migration (name, applied) VALUES ('9999_future', '')")
    store.disconnect()
    before = (game.folder / "pbp.db").read_bytes()
    with pytest.raises(Refusal, match="newer pbp"):
        game.open()
    assert (game.folder / "pbp.db").read_bytes() == before


def test_older_database_is_copied_before_it_is_migrated(game, monkeypatch):
    later = shutil.copytree(database.MIGRATIONS, game.folder / "migrations")
    (later / "9000_more.py").write_text(
        "def up(migrator, db):\n    db.execute_sql('CREATE TABLE more (x)')\n"
    )
    monkeypatch.setattr(database, "MIGRATIONS", later)
    game.open()
    assert "more" in db.get_tables()
    with sqlite3.connect(game.folder / "pbp.db.before-9000_more") as old:
        assert old.execute("SELECT name FROM game").fetchall() == [("isles",)]
        assert not old.execute("SELECT 1 FROM sqlite_master WHERE name = 'more'").fetchall()


def test_migrations_make_the_tables_that_the_models_describe(club):
    for table in TABLES:
        columns = {column.name: column.null for column in db.get_columns(table._meta.table_name)}
        assert columns == {name: field.null for name, field in table._meta.columns.items()}
        assert {i.name for i in db.get_indexes(table._meta.table_name)} == {
            i._name for i in table._meta.fields_to_index()
        }


def test_public_record_holds_nothing_private_and_verifies_offline(game):
    game.play(Aster="build 1 farm")
    game.reply("Aster", "build 7 statues")
    text = call("--config", game.path, "game", "record", "isles").stdout
    private = ["@", "7 statue", game.loaded().round.secret, game.loaded().row.seed]
    assert not [word for word in private + [key.token for key in ReplyKey.select()] if word in text]
    (file := game.folder / "record.json").write_text(text)
    assert "All agree" in call("--config", "/nowhere", "verify", file).stdout
    for honest, forged, fault in [
        (Round.get().secret, "00" * 32, "not the one that was promised"),
        ('"count":1', '"count":2', "not as they read"),
        ('\\"tech\\":80', '\\"tech\\":81', "does not start from"),
    ]:
        file.write_text(text.replace(honest, forged))
        with pytest.raises(Refusal, match=fault):
            call("verify", file)


def test_hosts_template_overrides_ours_inside_the_sandbox(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/receipt.bbcode").write_text("Aye, {{ seat }}.")
    (tmp_path / "own/status.bbcode").write_text("{{ view.__class__.__mro__ }}")
    club = Club(tmp_path)
    club.path.write_text('templates = "own"\n' + club.path.read_text())
    club.open()
    club.new()
    assert "Aye, Aster." in club.reply("Aster", "gather")[0].text
    club.reply("Aster", "status")
    assert "SecurityError" in club.last("host").text

"""Sites are written a little at a time, in their own folders, and never stop the judge."""

import asyncio
import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from pbp.daemon import service, sites
from pbp.daemon.database_thread import DatabaseThread
from pbp.errors import Refusal
from pbp.judge.audit import archive
from pbp.judge.audit.status import status
from pbp.judge.model.game import LoadedGame
from pbp.store import public_folder, stale_sites
from pbp.store.models import Game
from tests.club import write
from tests.hosting.test_command_line import call
from tests.site import poisoned
from tests.site.pages import SITE, Mapped, files, now

ROOT = Path(__file__).parents[2]


def turn_sites(club, on):
    club.path.write_text(club.path.read_text().replace(SITE, "") + (SITE if on else ""))
    club.open()


def replaced_by(club, step):
    """The names of the files that a step writes."""
    folder = club.folder / "site/isles"
    before = {file.name: file.open() for file in folder.iterdir()}
    step()
    kept = set()
    for name, file in before.items():
        with file:
            if os.fstat(file.fileno()).st_nlink:
                kept.add(name)
    return set(files(club)) - kept - {sites.WRITTEN}


def test_only_what_changed_is_made_again(club, install, monkeypatch):
    club.new(rules=install(Mapped))
    for _ in range(4):
        club.play()
    monkeypatch.setattr(Mapped, "drawn", [])
    with monkeypatch.context() as patch:
        patch.setattr(archive, "record_of_game", None)
        assert replaced_by(club, lambda: club.reply("Aster", "dig")) == {"index.html"}
    assert Mapped.drawn == []
    pages = {"report-004.html", "report-005.html", "005-map.png"}
    assert replaced_by(club, club.play) == {"index.html", "record.json", *pages}
    assert set(Mapped.drawn) == {6}


def test_a_restart_loads_no_idle_game(game, monkeypatch):
    game.run()
    loaded = []
    monkeypatch.setattr(LoadedGame, "__init__", lambda _game, _context, row: loaded.append(row))
    game.open()
    game.wind("1h")
    assert (loaded, stale_sites.next_due(game.now)) == ([], None)


def test_turning_sites_on_catches_up_with_every_game(game):
    turn_sites(game, on=False)
    game.play()
    assert "games.example.org" not in game.last("Aster").text
    game.new("done")
    game.host("end", "done")
    game.run()
    assert "Round 1 is open" in now(game)
    turn_sites(game, on=True)
    assert game.run() == []
    assert "Round 2 is open" in now(game) and "over" in now(game, "done")


def test_what_was_deleted_or_damaged_is_made_again(game):
    game.play()
    whole = files(game)
    shutil.rmtree(game.folder / "site")
    game.run()
    assert files(game) == whole
    (game.folder / "site/isles/report-000.html").unlink()
    game.reply("Aster", "gather")
    assert files(game)["report-000.html"] == whole["report-000.html"]
    (game.folder / "site/isles" / sites.WRITTEN).write_bytes(b"\xff{")
    game.reply("Brine", "gather")
    assert files(game)[sites.WRITTEN] == whole[sites.WRITTEN]


def test_a_long_game_is_written_a_page_to_a_step(club, install, monkeypatch):
    club.new(rules=install(Mapped))
    for _ in range(3):
        club.play()
    whole = files(club)
    shutil.rmtree(club.folder / "site")
    monkeypatch.setattr(sites, "STEP", 0)
    stale_sites.follow(club.context.config.site)
    pages = []
    while sites.step(club.context):
        pages.append(sum(name.endswith(".html") for name in files(club)))
    assert (pages, files(club)) == ([1, 2, 3, 4, 4, 5], whole)


def test_a_single_run_reads_its_mail_between_sites(game, monkeypatch):
    shutil.rmtree(game.folder / "site")
    game.path.write_text(game.path.read_text().replace("[mail]", '[mail]\npoll = "1s"'))
    game.open()
    clock, step = [0], sites.step
    mail = [write("Aster", "gather", game.last("Aster"))]

    def slow_step(context):
        clock[0] += 2
        if mail:
            game.deliver(mail.pop())
        return step(context)

    monkeypatch.setattr(sites, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(sites, "step", slow_step)
    assert len(game.run()) == 1
    assert "Waiting for Brine," in now(game)


def test_the_daemon_follows_a_hosts_command(game, monkeypatch):
    monkeypatch.setattr(service, "SWEEP", 0.05)
    monkeypatch.setattr(sites, "PAUSE", 0.05)

    async def pause_while_serving():
        worker = DatabaseThread(game.context, lambda: game.now)
        serving = asyncio.create_task(service.serve(worker))
        await asyncio.sleep(0.1)
        game.host("pause")
        async with asyncio.timeout(60):
            while "paused" not in now(game):
                await asyncio.sleep(0.02)
        signal.raise_signal(signal.SIGTERM)
        await serving
        await worker.close()

    asyncio.run(pause_while_serving())
    assert "The game is paused" in now(game)


def test_every_user_can_read_the_files_whatever_the_umask(club):
    usual = os.umask(0o077)
    try:
        club.new()
    finally:
        os.umask(usual)
    site = club.folder / "site"
    modes = {(path.is_dir(), path.stat().st_mode & 0o777) for path in (site, *site.rglob("*"))}
    assert modes == {(True, 0o755), (False, 0o644)}


def test_a_folder_that_cannot_be_written_delays_no_mail_and_is_mended(club):
    (club.folder / "site").write_text("in the way")
    assert len(club.new()) == 4 and club.failures == []
    assert len(club.reply("Aster", "gather")) == 1
    [problem] = status(club.context)["problems"]
    assert "site is not a folder" in problem
    doctor = call("--config", club.path, "doctor")
    assert doctor.exit_code == 1 and f"FAIL site: {problem}" in doctor.stdout
    (club.folder / "site").unlink()
    club.run()
    assert "Waiting for Brine," in now(club) and status(club.context)["ok"]
    assert call("--config", club.path, "doctor").exit_code == 0


def test_a_full_disk_leaves_whole_files_and_is_tried_again_later(game, monkeypatch):
    def full(_descriptor, _mode):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = files(game)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fchmod", full)
        assert len(game.play()) >= 4
    assert files(game) == before
    assert "No space left" in status(game.context)["problems"][0]
    assert not sites.step(game.context)
    game.now += 60
    while sites.step(game.context):
        pass
    assert "Round 2 is open" in now(game) and status(game.context)["ok"]


def test_sites_leave_room_for_the_database(game, monkeypatch):
    monkeypatch.setattr(public_folder, "KEPT_FREE", 10**18)
    assert len(game.reply("Aster", "gather")) == 1
    assert "Waiting for Aster" in now(game)
    assert "is full, or nearly" in status(game.context)["problems"][0]


def test_a_site_that_raises_stops_no_other(club, install):
    class Faulty(Mapped):
        def chart_figures(self, view):
            return {"Share": {"Aster": 10 // (len(view.seats) - 2)}}

    club.new("sound", rules=install(Faulty))
    club.new("faulty", rules="toy", seats=["Aster", "Eve"])
    club.play("sound", Aster="dig", Brine="dig")
    club.play("faulty")
    [problem] = status(club.context)["problems"]
    assert problem.startswith("The site of faulty cannot be written: ZeroDivisionError")
    assert "is open" in now(club, "sound")


@pytest.mark.parametrize("how", ["kill", "spin"])
def test_a_site_that_ends_the_process_twice_is_set_aside(club, how):
    club.now = time.time()
    club.new("sound")
    club.new(how, seats=["Ann", "Bo", "Cy", "Di"])
    club.deliver(write("Aster", "gather", club.last("Aster")))
    club.deliver(write("Ann", "gather", club.last("Ann")))
    command = [sys.executable, "-m", poisoned.__name__, "--config", club.path, "run", "--once"]
    ends = [
        subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0 for _ in range(3)
    ]
    assert ends == [False, False, True]
    club.now = time.time()
    assert "Waiting for Brine," in now(club, "sound")
    [problem] = status(club.context)["problems"]
    assert problem.startswith(f"The site of {how} cannot be written: pbp died")
    assert len(club.run()) == 2 and "Waiting for Ann," in now(club, how)
    club.wind("2h")
    assert "Waiting for Bo," in now(club, how) and status(club.context)["ok"]


def test_no_link_is_followed_out_of_a_games_folder(game):
    outside = game.folder / "outside"
    outside.mkdir()
    (outside / "index.html").write_text("the host's")
    for name in ("index.html", ".pbp-partial"):
        (game.folder / "site/isles" / name).unlink(missing_ok=True)
        (game.folder / "site/isles" / name).symlink_to(outside / "index.html")
    game.reply("Aster", "gather")
    assert "Waiting for Brine," in now(game)
    shutil.rmtree(game.folder / "site/isles")
    (game.folder / "site/isles").symlink_to(outside)
    game.reply("Brine", "gather")
    assert "is a link" in status(game.context)["problems"][0]
    assert {f.name: f.read_text() for f in outside.iterdir()} == {"index.html": "the host's"}


@pytest.mark.parametrize("name", ["..", "../escaped"])
def test_an_imported_games_name_cannot_lead_out_of_the_folder(game, name):
    Game.update(name=name).execute()
    game.run()
    assert "cannot be the name" in status(game.context)["problems"][0]
    assert not (game.folder / "index.html").exists() and not (game.folder / "escaped").exists()


def test_archive_says_why_it_cannot_write(game):
    command = ["--config", game.path, "game", "archive", "isles", "--out"]
    with pytest.raises(Refusal, match=r"Cannot write in .*pbp\.toml: Not a directory"):
        call(*command, game.path)
    in_use = public_folder.opened(game.folder / "site", "isles")
    with in_use, pytest.raises(Refusal, match="Another pbp is writing"):
        call(*command, game.folder / "site/isles")

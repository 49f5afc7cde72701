"""Whether pbp slows or swells as games pile up, and how soon it starts."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from pbp import store
from pbp.durations import DAY
from pbp.judge.inbound import intake
from pbp.messages import Arrival
from pbp.store import inbox, transfer
from pbp.store.models import Game, ReplyKey, db
from tests.club import Club, write
from tests.servers.rig import until

from .rows import Row, ratio
from .speed_mail import installation

LIBRARIES = "import aioimaplib, aiosmtplib, peewee, playhouse.migrations, email.parser"


def installed(folder: Path, games: int, round: int) -> Club:
    """One game played to `round`, among copies of a game in round 3."""
    club = Club(folder)
    club.now = time.time() - DAY  # Times ahead of the daemon's clock would wake every game.
    club.new(deadline="none")
    club.play(**dict.fromkeys(club.show()["waiting_for"], "build 5 farms"))
    club.play()
    rows = transfer.rows_of(club.loaded().row)
    with store.transaction():
        for number in range(games - 1):
            rows[Game][0]["name"] = f"copy{number}"
            for n, key in enumerate(rows[ReplyKey]):
                key["token"] = f"{number}-{n}"
            transfer.insert(rows)
    while club.show()["round"] < round:
        club.play()
    return club


def judging(club: Club, opener: object) -> float:
    """The CPU time of judging one mail, which is then taken back."""
    with db.atomic() as transaction:
        inbox.store_mail(
            [Arrival("bench", write("Aster", "build 2 statues\ngather", opener))], None, club.now
        )
        start = time.process_time()
        intake.judge_next(club.context)
        spent = time.process_time() - start
        assert club.orders("Aster")
        transaction.rollback()
    return spent


def resident(pid: int) -> float:
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def scale() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        clubs = [installed(Path(small), 10, 3), installed(Path(large), 10_000, 300)]
        times: list[list[float]] = [[], []]
        for _ in range(10):
            for club, found in zip(clubs, times, strict=True):
                club.open()
                found += [judging(club, club.last("Aster")) for _ in range(20)]
        few, many = map(median, times)
        yield Row(
            "Judging a mail with 10,000 games, in round 300",
            f"{many * 1000:.2f} ms",
            f"10 games, round 3: {few * 1000:.2f} ms",
            ratio(many, few),
        )
        store.disconnect()
        with installation() as host:
            Path(large, "pbp.db").rename(host.folder / "pbp.db")
            daemon = host.start()
            until(lambda: "mail in is working" in host.log.read_text())
            with subprocess.Popen(
                [sys.executable, "-c", f"{LIBRARIES}; input()"], stdin=subprocess.PIPE
            ) as idle:
                time.sleep(10)
                ours, theirs = resident(daemon.pid), resident(idle.pid)
                idle.communicate(b"\n")
    beside = f"importing the libraries: {theirs:.0f} MiB"
    yield Row("Idle memory with 10,000 games", f"{ours:.0f} MiB", beside, ratio(ours, theirs))


def start_up() -> Iterator[Row]:
    commands = (
        [Path(sys.executable).with_name("pbp"), "--help"],
        [sys.executable, "-c", LIBRARIES],
    )
    times: list[list[float]] = [[], []]
    for _ in range(21):
        for command, found in zip(commands, times, strict=True):
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            found.append(time.perf_counter() - start)
    ours, theirs = map(median, times)
    beside = f"importing the libraries: {theirs * 1000:.0f} ms"
    yield Row("`pbp --help`", f"{ours * 1000:.0f} ms", beside, ratio(ours, theirs))

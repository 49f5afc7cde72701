"""pbp against a bare script, over a real Dovecot."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.club import SEATS, write
from tests.servers.conftest import Host
from tests.servers.rig import PASSWORD, Dovecot, until

from .rows import Row, ratio

ORDERS = "The gulls are loud.\n\nbuild 3 farms\nbuild 2 statues\nbreed"
GAMES = 500
QUIET = 3
"""Seconds without mail before the last order. Dovecot delays its news of a second mail."""


class TimedRig(Dovecot):
    last_sent = 0.0

    async def handle_DATA(self, *arguments: object) -> str:
        self.last_sent = time.time()
        return await super().handle_DATA(*arguments)


@contextmanager
def installation() -> Iterator[Host]:
    with TimedRig() as rig, tempfile.TemporaryDirectory() as folder:
        rig.configure(Path(folder))
        host = Host(Path(folder), rig)
        try:
            yield host
        finally:
            host.stop()


def bare(host: Host, job: str, *more: object) -> list[str]:
    ports, script = host.rig.ports, Path(__file__).with_name("bare.py")
    arguments = (job, ports["imaps"], ports["smtps"], host.rig.dir / "ca.pem", PASSWORD, *more)
    return [sys.executable, str(script), *map(str, arguments)]


def cpu_of(command: list[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def throughput() -> Iterator[Row]:
    once = [sys.executable, "-m", "pbp", "run", "--once"]
    with installation() as host:
        for number in range(GAMES):
            host.new(f"game{number}", moderator=False)
        subprocess.run(once, cwd=host.folder, check=True)
        host.rig.deliver(*[write(mail.to, ORDERS, mail) for mail in host.rig.sent])
        host.rig.sent.clear()
        ours = cpu_of(once, host.folder)
        assert len(host.rig.sent) == GAMES * 8
        same = [
            {name: str(mail.message[name]) for name in ("To", "Subject", "Date", "Message-ID")}
            | {"plain": mail.text, "html": mail.html}
            | {"paste": "".join(part.get_content() for part in mail.message.iter_attachments())}
            for mail in host.rig.sent
        ]
        (file := host.folder / "mails.json").write_text(json.dumps(same))
        theirs = cpu_of(bare(host, "relay", file), host.folder)
    yield Row(
        f"CPU for {GAMES} games: {GAMES * 4:,} mails in, {GAMES * 8:,} out",
        f"{ours:.1f} s",
        f"a bare script on `EmailMessage`: {theirs:.1f} s",
        ratio(ours, theirs),
    )


def latency() -> Iterator[Row]:
    with installation() as host:
        rig, ours, theirs = host.rig, [], []
        host.new(moderator=False)
        host.start()
        until(lambda: len(rig.sent) == 4)
        with subprocess.Popen(bare(host, "idle"), stdout=subprocess.PIPE, text=True) as client:
            client.stdout.readline()
            for _ in range(7):
                for seat, opener in [(seat, rig.mail_to(seat)[-1]) for seat in SEATS]:
                    is_last = seat == SEATS[-1]
                    time.sleep(QUIET if is_last else 0)
                    expected = len(rig.sent) + (1 + len(SEATS) if is_last else 1)
                    # "!ready", since an order that the seat cannot afford would hold the round.
                    rig.deliver(write(seat, f"{ORDERS}\n!ready", opener))
                    delivered = time.time()
                    woken = float(client.stdout.readline())
                    until(lambda expected=expected: len(rig.sent) == expected)
                ours.append(rig.last_sent - delivered)
                theirs.append(woken - delivered)
            client.kill()
    yield Row(
        "Last order delivered until the last report is sent",
        f"{median(ours):.2f} s",
        f"IDLE wakes a bare client: {median(theirs):.2f} s",
        f"{median(ours) - median(theirs):.2f} s more",
    )

"""An installation on Maildirs, with a clock that tests wind, and players who reply to its mail."""

import asyncio
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from functools import cache, cached_property
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pbp import config, rulesets, store
from pbp.channels.maildir import open_maildir
from pbp.daemon import service
from pbp.daemon.database_thread import DatabaseThread
from pbp.durations import seconds
from pbp.judge.audit import overview
from pbp.judge.audit.orders import orders_in_round
from pbp.judge.audit.record import record_of_game
from pbp.judge.audit.verify import verify
from pbp.judge.inbound import terminal
from pbp.judge.model.context import Context
from pbp.judge.model.game import LoadedGame, game_named
from pbp.judge.model.settings import Settings
from pbp.judge.seats import starting
from pbp.reading import open_mail
from pbp.store.models import db

JUDGE = "judge@example.org"
SEATS = ("Aster", "Brine", "Cinder", "Dusk")
MONDAY = datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp()


def pbp(*arguments, cwd=None, stdin=None, env=None):
    """Runs the real command line."""
    command = [sys.executable, "-m", "pbp", *map(str, arguments)]
    environment = os.environ | (env or {})
    return subprocess.run(
        command, cwd=cwd, input=stdin, env=environment, capture_output=True, text=True
    )


def address(who):
    return who if "@" in who else f"{who.lower().replace(' ', '')}@example.org"


@dataclass
class Received:
    raw: bytes

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @cached_property
    def to(self):
        return re.search(rb"^To: (\S+)", self.raw, re.MULTILINE)[1].decode()

    @cached_property
    def subject(self):
        return open_mail(self.raw).subject

    @cached_property
    def text(self):
        parts = message_from_bytes(self.raw).walk()
        plain = next(part for part in parts if part.get_content_type() == "text/plain")
        return plain.get_payload(decode=True).decode().replace("\r\n", "\n")

    @property
    def words(self):
        """The text on one line, without the padding of its tables."""
        return " ".join(self.text.split())

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    @property
    def first_screen(self):
        lines = self.text.split("\n")
        underlines = [n for n, line in enumerate(lines) if line and not line.strip("-")]
        return "\n".join(lines[: underlines[1] - 1]).strip()


def write(sender, text, answering=None, subject="Orders", quote="> ", **headers):
    """A player's mail, as bytes. It quotes the mail that it answers."""
    mail = EmailMessage(policy=policy.SMTP)
    mail["From"], mail["To"] = address(sender), JUDGE
    mail["Message-ID"] = make_msgid(domain="example.org")
    mail["Subject"] = f"Re: {answering.subject}" if answering else subject
    if answering:
        mail["In-Reply-To"] = open_mail(answering.raw).message_id
        text += "\n\n" + "\n".join(quote + line for line in answering.text.split("\n"))
    for name, value in headers.items():
        mail[name.replace("_", "-")] = value
    mail.set_content(text)
    return mail.as_bytes()


@cache
def empty_database():
    """The bytes of a new database, so that the migrations need not run for each test."""
    with TemporaryDirectory() as folder:
        store.connect(path := Path(folder, "pbp.db"))
        store.disconnect()
        return path.read_bytes()


class Club:
    def __init__(self, folder, mail="", extra=""):
        self.folder, self.now, self.received = folder, MONDAY, []
        self.path = folder / "pbp.toml"
        self.path.write_text(
            f'host_address = "host@example.org"\n[mail]\naddress = "{JUDGE}"\n'
            f'maildir = {{ inbox = "in", outbox = "out" }}\n{mail}\n{extra}\n'
        )
        self._dice = Random(0)
        self._written = 0
        if not (folder / "pbp.db").exists():
            (folder / "pbp.db").touch(mode=0o600)
            (folder / "pbp.db").write_bytes(empty_database())
        self.open()

    def take_over(self, other):
        """Goes on from where another club stopped, which is quicker than playing up to there."""
        store.disconnect()
        (self.folder / "pbp.db").write_bytes((other.folder / "pbp.db").read_bytes())
        for name in ("in", "out"):
            open_maildir(self.folder / name)
        self.now, self.received, self.failures = other.now, list(other.received), other.failures
        self._dice.setstate(other._dice.getstate())
        self.open()

    def open(self):
        """Reads the configuration again, as after a restart."""
        settings = config.load(self.path)
        store.connect(settings.database)
        db.pragma("synchronous", "off", permanent=True)  # The crash tests use the real command.
        self._context = Context(settings, self.now, self._dice.randbytes)

    @property
    def context(self):
        return self._context.at(self.now)

    def new(
        self,
        name="isles",
        rules="four-islands",
        seats=SEATS,
        *,
        preset=None,
        options=None,
        start=None,
        moderator=None,
        thread=None,
        view=None,
        **settings,
    ):
        """`seats` are names, or give each name an address, an @account, bot or open."""
        players = list(seats.items()) if isinstance(seats, dict) else seats
        players = [(seat, address(seat)) if isinstance(seat, str) else seat for seat in players]
        moderators = [moderator] if isinstance(moderator, str) else moderator or []
        plan = starting.Plan(
            name,
            rulesets.configure(rules, preset, options or {}),
            players,
            start or {},
            moderator=[address(who) for who in moderators],
            thread=thread,
            settings=Settings(**settings),
            seed="seed",
        )
        starting.create(self.context, plan, view)
        return self.run()

    def run(self):
        """One `run --once`. Returns the mail that it sent; `failures` are its channels'."""

        async def once():
            worker = DatabaseThread(self._context, lambda: self.now)
            try:
                return await service.run_once(worker)
            finally:
                await worker.close()

        self.now += 1
        self.failures = asyncio.run(once())
        new = (self.folder / "out/new").glob("*") if (self.folder / "out").is_dir() else []
        fresh = []
        for file in sorted(new, key=lambda file: int(file.name.split("Q")[1].split(".")[0])):
            fresh.append(Received(file.read_bytes()))
            file.unlink()
        self.received += fresh
        return fresh

    def wind(self, duration):
        self.now += seconds(duration)
        return self.run()

    def deliver(self, raw):
        """Puts a mail in the judge's mailbox, without running the judge."""
        open_maildir(self.folder / "in")
        self._written += 1
        (self.folder / f"in/new/{self._written:06}").write_bytes(raw)

    def send(self, raw):
        self.deliver(raw)
        return self.run()

    def last(self, who):
        return next(mail for mail in reversed(self.received) if mail.to == address(who))

    def reply(self, who, text, to=None, **keywords):
        """Answers `to`, or else the last mail that `who` got. Returns what the judge sends."""
        return self.send(write(who, text, to or self.last(who), **keywords))

    def play(self, name="isles", **orders):
        """One round: every player awaited passes, but for those named."""
        for seat in self.show(name)["waiting_for"]:
            self.deliver(write(seat, orders.get(seat, "pass"), self.last(seat)))
        return self.run()

    def loaded(self, name="isles"):
        return LoadedGame.named(self.context, name)

    def show(self, name="isles"):
        return overview.details(self.loaded(name))

    def orders(self, seat, name="isles", round=None):
        return orders_in_round(self.loaded(name), round)[seat].orders

    def questions(self, seat, name="isles"):
        return orders_in_round(self.loaded(name), None)[seat].questions

    def host(self, command, name="isles", seat=None):
        """As `pbp game do`."""
        return terminal.do(self.context, name, command, seat)

    def verify(self, name="isles"):
        return verify(record_of_game(game_named(name), public=False))

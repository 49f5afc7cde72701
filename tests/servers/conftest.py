import subprocess
import sys
import time

import pytest

from pbp import config, rulesets, store
from pbp.judge.audit import overview
from pbp.judge.model.context import Context
from pbp.judge.model.game import LoadedGame
from pbp.judge.seats import starting
from tests.club import SEATS, address, pbp
from tests.servers.rig import Dovecot, Pymap, needs_dovecot


class Host:
    """An installation driven through the real command line, in real time."""

    def __init__(self, folder, rig):
        self.folder, self.rig, self.daemons = folder, rig, []
        self.log = folder / "daemon.log"

    def pbp(self, *arguments):
        return pbp(*arguments, cwd=self.folder)

    def context(self):
        settings = config.load(self.folder / "pbp.toml")
        store.connect(settings.database)
        return Context(settings, time.time())

    def new(self, name="isles", moderator=True):
        rules = rulesets.configure("four-islands")
        plan = starting.Plan(name, rules, [(seat, address(seat)) for seat in SEATS])
        plan.moderator = ["mod@example.org"] * moderator
        starting.create(self.context(), plan)

    def show(self, name="isles"):
        return overview.details(LoadedGame.named(self.context(), name))

    def start(self, program=("-m", "pbp"), **keywords):
        with self.log.open("a") as log:
            command = [sys.executable, *program, "run"]
            self.daemons.append(subprocess.Popen(command, cwd=self.folder, stderr=log, **keywords))
        return self.daemons[-1]

    def stop(self):
        for daemon in self.daemons:
            daemon.kill()
            daemon.wait()
        store.disconnect()


def _host(kind, folder):
    with kind() as rig:
        rig.configure(folder, "tls" if kind is Dovecot else "none")
        host = Host(folder, rig)
        yield host
        host.stop()


@pytest.fixture
def dovecot(tmp_path):
    yield from _host(Dovecot, tmp_path)


@pytest.fixture
def pymap(tmp_path):
    yield from _host(Pymap, tmp_path)


@pytest.fixture(params=[Pymap, pytest.param(Dovecot, marks=needs_dovecot)])
def either(request, tmp_path):
    yield from _host(request.param, tmp_path)

"""The daemon plays games over Dovecot through a seeded mix of faults.

PBP_FAULTS=1000 makes the long run, and PBP_SEED picks another mix. The seed fixes the sequence of
faults, and not the moment at which each one strikes.
"""

import os
import re
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

import pytest

from pbp import rulesets
from pbp.errors import Refusal
from pbp.judge.audit.record import record_of_game
from pbp.judge.audit.status import status
from pbp.judge.audit.verify import verify
from pbp.judge.inbound import queues
from pbp.judge.inbound.queues import State
from pbp.judge.model.game import LIVE
from pbp.judge.model.history import result_of
from pbp.judge.model.settings import Settings
from pbp.judge.seats import starting
from pbp.store import inbox, suspects
from pbp.store.in_hand import Kind
from pbp.store.models import Game, Inbox, Round
from tests import poisoned
from tests.club import SEATS, Received, address, write
from tests.servers.conftest import Host
from tests.servers.rig import Dovecot, needs_dovecot, until

ROUNDS, GAMES_AT_ONCE, DEADLINE = 4, 2, 1
REFUSALS = {
    "the account's quota": ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:RefuseQuota"),
    "the account's sender": ("RCPT", "553 5.7.1 <judge@example.org>: Sender address rejected"),
    "all mail, for no reason": ("DATA", "554 Transaction failed"),
    "a recipient, for now": ("RCPT", "450 4.7.1 rate limit exceeded for this recipient"),
    "a recipient, for good": ("RCPT", "550 5.1.1 No such user"),
    "a mail, for its size": ("DATA", "552 5.3.4 Message size exceeds fixed limit"),
}


class Refusing(Dovecot):
    """Refuses some of the judge's mails when it is told to, and notes when it took each."""

    def __init__(self):
        super().__init__()
        self.refusal, self.refusals_left, self.taken_at = None, 0, []

    def _refuses(self, stage):
        if self.refusals_left and self.refusal[0] == stage:
            self.refusals_left -= 1
            return self.refusal[1]
        return None

    async def handle_RCPT(self, *arguments):
        return self._refuses("RCPT") or await super().handle_RCPT(*arguments)

    async def handle_DATA(self, server, session, envelope):
        if refusal := self._refuses("DATA"):
            return refusal
        self.taken_at.append((Received(envelope.original_content), time.time()))
        return await super().handle_DATA(server, session, envelope)


class Table:
    """Players who answer every report, and a host who does what `pbp queue list` asks for.

    In the games named "timed" nobody answers, so those go by their deadlines.
    """

    def __init__(self, host, random):
        self.host, self.rig, self.random = host, host.rig, random
        self.context, self.daemon = host.context(), None
        self.given, self.mails, self.answered = defaultdict(dict), [], set()
        self.poison, self.poisoned, self.retried = None, 0, Counter()
        self._numbers, self._looked_at = count(1), 0

    def play(self, new_games=True):
        if not self.daemon or self.daemon.poll() is not None:  # As systemd would.
            self.daemon = self.host.start([poisoned.__file__])
        if new_games:
            self._start_games()
        self._reply()
        self._see_to_the_queues()

    def play_until(self, condition, new_games=True):
        until(lambda: self.play(new_games) or condition(), patience=180)

    def _start_games(self):
        live = Counter(game.name.rstrip("0123456789") for game in Game.select().where(LIVE))
        if live["played"] < GAMES_AT_ONCE:
            self._start("played", ROUNDS, Settings())
        if not live["timed"]:
            self._start("timed", 2, Settings(deadline=f"{DEADLINE}s", grace=0))

    def _start(self, kind, rounds, settings):
        rules = rulesets.configure("four-islands", None, {"round_limit": rounds})
        players = [(seat, address(seat)) for seat in SEATS]
        plan = starting.Plan(f"{kind}{next(self._numbers)}", rules, players, settings=settings)
        starting.create(self.context.at(time.time()), plan)

    def _reply(self):
        fresh = self.rig.sent[self._looked_at :]
        self._looked_at += len(fresh)
        for mail in fresh:
            name, number = opened_by(mail)
            if not name.startswith("played") or (name, number, mail.to) in self.answered:
                continue
            self.answered.add((name, number, mail.to))
            seat = mail.to.partition("@")[0].title()
            if self.poison:
                self.rig.deliver(write(seat, f"also breed\npoison: {self.poison}", mail))
                self.poison = None
            self.given[name, number][seat] = [f"build {self.random.randint(1, 9)} statue"]
            # "Also", so that a mail which counted twice would show as two orders.
            # "!ready", since an order that the seat cannot afford would hold the round.
            text = f"also {self.given[name, number][seat][0]}\n!ready"
            self.mails.append(write(seat, text, mail))
            self.rig.deliver(self.mails[-1])

    def _see_to_the_queues(self):
        context = self.context.at(time.time())
        for item in queues.waiting(context):
            if item.state not in (State.SET_ASIDE, State.UNDELIVERABLE, State.STUCK):
                continue
            is_incoming = item.work.kind is Kind.INCOMING
            if is_incoming and b"poison: " in bytes(Inbox.get_by_id(item.work.row_id).data):
                self.poisoned += queues.drop(context, [item.id])
                continue
            if item.state is State.STUCK:  # Two kills may strike while the same game is tended.
                assert item.why == suspects.CAUSE
            with suppress(Refusal):  # The last retry may have cleared it since it was listed.
                self.retried[item.state.value] += queues.retry(context, [item.id])


def opened_by(mail):
    """The game and the round that a mail announces; no name, for any other mail."""
    found = re.match(r"\[(\w+)\] (?:Round (\d+) results|.*: round 1 is open)", mail.subject)
    return (found[1], int(found[2] or 0) + 1) if found else ("", 0)


def kill(table):
    before = len(table.rig.sent)
    table.play_until(lambda: len(table.rig.sent) > before)  # So that it dies at work.
    time.sleep(table.random.uniform(0, 0.1))
    table.daemon.kill()
    table.daemon.wait()


def kill_the_server(table):
    table.rig.kill()
    table.rig.start()


def deliver_again(table):
    raw = table.random.choice(table.mails[-20:])
    table.rig.deliver(b"X-Migrated: yes\r\n" + raw)


def move_away_and_back(table):
    with table.rig.imap() as client:
        client.create("Archive")
        for origin, target in (("INBOX", "Archive"), ("Archive", "INBOX")):
            client.select(origin)
            uids = client.uid("SEARCH", "ALL")[1][0].split()
            assert client.uid("MOVE", table.random.choice(uids[-20:]), target)[0] == "OK"


def refuse(name, table):
    table.rig.refusal, table.rig.refusals_left = REFUSALS[name], table.random.randint(1, 2)
    if name == "all mail, for no reason":
        table.rig.refusals_left += 3
    table.play_until(lambda: not table.rig.refusals_left)


def poison(how, table):
    table.poison, before = how, table.poisoned
    table.play_until(lambda: table.poisoned > before)


FAULTS = {
    "a kill": (kill, 30),
    "a kill of Dovecot": (kill_the_server, 4),
    "a mail delivered again": (deliver_again, 15),
    "a mail moved away and back": (move_away_and_back, 15),
    **{f"a refusal of {name}": (partial(refuse, name), 5) for name in REFUSALS},
    "a mail that kills": (partial(poison, "kill"), 3),
    "a mail that hangs": (partial(poison, "hang"), 1),
    "a mail that raises": (partial(poison, "raise"), 2),
}
"""Each with its weight."""


def mix(random, total):
    """Every fault once, and the rest by weight."""
    weights = [weight for _, weight in FAULTS.values()]
    names = [*FAULTS, *random.choices(list(FAULTS), weights, k=total - len(FAULTS))]
    random.shuffle(names)
    return names


@pytest.fixture
def host(tmp_path):
    with Refusing() as rig:
        rig.configure(tmp_path, extra='poll = "1s"')
        host = Host(tmp_path, rig)
        yield host
        host.stop()


@needs_dovecot
def test_no_fault_loses_an_order_doubles_one_or_stops_a_game(host):
    random = Random(int(os.environ.get("PBP_SEED", "9")))
    faults = mix(random, int(os.environ.get("PBP_FAULTS", "20")))
    table, rig = Table(host, random), host.rig
    table.play_until(lambda: table.mails)
    for name in faults:
        FAULTS[name][0](table)
        before = len(rig.sent)
        table.play_until(lambda before=before: len(rig.sent) > before)

    def is_all_done():
        return not Game.select().where(LIVE).exists() and not queues.waiting(table.context)

    table.play_until(is_all_done, new_games=False)
    assert not inbox.has_new()
    assert status(table.context.at(time.time()))["problems"] == []
    rounds = sum(check_game(game, table) for game in Game.select())
    check_mails(rig.sent)
    repeats = len(rig.sent) - len({mail.message["Message-ID"] for mail in rig.sent})
    print(
        f"\n{dict(Counter(faults))}\n{len(host.daemons)} starts, {Game.select().count()} games, "
        f"{rounds} rounds, {len(table.mails)} orders, {len(rig.sent)} mails, {repeats} repeats; "
        f"the host dropped {table.poisoned} and retried {dict(table.retried)}"
    )


def check_game(game, table):
    """Checks a finished game against what its players sent and got. Returns its rounds."""
    played = Round.select().where(Round.game_id == game.id, Round.status == "closed")
    is_timed = game.name.startswith("timed")
    assert [round.number for round in played] == list(range(1, (2 if is_timed else ROUNDS) + 1))
    own = [(m, at) for m, at in table.rig.taken_at if m.subject.startswith(f"[{game.name}]")]
    for round in played:
        reports = [(mail.to, at) for mail, at in own if opened_by(mail)[1] == round.number]
        assert {to for to, _ in reports} == set(map(address, SEATS))
        if is_timed:
            assert round.closed_at >= min(at for _, at in reports) + DEADLINE
        else:
            ran = result_of(round).orders
            orders = {seat: [one.order.text for one in ran[seat]] for seat in ran}
            assert orders == table.given[game.name, round.number]
    assert verify(record_of_game(game)).faults == []
    return len(played)


def check_mails(sent):
    """No order got two receipts or a question, and a repeated mail kept its Message-ID."""
    ids = defaultdict(set)
    for mail in sent:
        title = mail.subject.partition(" #")[0]
        assert "are these your orders" not in title
        if opened_by(mail)[0] or title.endswith(": your orders"):
            ids[mail.to, title].add(mail.message["Message-ID"])
    assert {len(found) for found in ids.values()} == {1}

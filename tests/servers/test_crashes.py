"""The daemon is killed at random moments. PBP_KILLS=200 makes the long run."""

import os
import time
from collections import Counter, defaultdict
from random import Random

from pbp.judge.audit.record import record_of_game
from pbp.judge.audit.verify import verify
from pbp.judge.model.game import game_named
from pbp.judge.model.history import result_of
from pbp.store.models import Inbox, Outbox, Round
from tests.club import SEATS, write
from tests.servers.rig import needs_dovecot, until

GAMES = ("north", "south", "east")


@needs_dovecot
def test_sigkill_loses_nothing_and_doubles_nothing(dovecot):
    rig, random = dovecot.rig, Random(9)
    answered, given = set(), defaultdict(dict)

    def players_reply():
        for mail in list(rig.sent):
            name, _, title = mail.subject[1:].partition("] ")
            seat = mail.to.partition("@")[0].title()
            opens = "is open" in title or "results" in title
            if opens and seat in SEATS and mail.message["Message-ID"] not in answered:
                answered.add(mail.message["Message-ID"])
                number = int(title.split()[1]) + 1 if "results" in title else 1
                # "Also", so that a mail which was judged twice would show as two orders.
                # "!ready", since an order that the seat cannot afford would hold the round.
                given[name, number][seat] = [f"build {random.randint(1, 9)} statue"]
                rig.deliver(write(seat, f"also {given[name, number][seat][0]}\n!ready", mail))

    def progress():
        return (
            Inbox.select().count(),
            Inbox.select().where(Inbox.status == "done").count(),
            len(rig.sent),
        )

    for name in GAMES:
        dovecot.new(name)
    kills = int(os.environ.get("PBP_KILLS", "8"))
    for _ in range(kills):
        players_reply()
        before, daemon = progress(), dovecot.start()
        until(
            lambda before=before: progress() != before
        )  # So that it dies at work, not while starting.
        time.sleep(random.uniform(0, 0.25))
        daemon.kill()
        daemon.wait()
    assert dovecot.pbp("run", "--once").returncode == 0
    players_reply()
    assert dovecot.pbp("run", "--once").returncode == 0

    ids = defaultdict(set)
    for mail in rig.sent:
        ids[mail.to, mail.subject.partition(" #")[0]].add(mail.message["Message-ID"])
    assert {len(found) for found in ids.values()} == {1}
    assert not Outbox.select().where(Outbox.status != "sent")
    assert not Inbox.select().where(Inbox.status != "done")
    closed = 0
    for name in GAMES:
        game = game_named(name)
        rounds = list(Round.select().where(Round.game_id == game.id, Round.status == "closed"))
        assert [round.number for round in rounds] == sorted(n for g, n in given if g == name)
        for round in rounds:
            ran = result_of(round).orders
            assert {seat: [one.order.text for one in ran[seat]] for seat in ran} == given[
                name, round.number
            ]
            assert (
                sum(subject == f"[{name}] Round {round.number} results" for _, subject in ids) == 5
            )
        assert verify(record_of_game(game)).faults == []
        closed += len(rounds)
    repeats = sum(n - 1 for n in Counter(mail.message["Message-ID"] for mail in rig.sent).values())
    print(
        f"{kills} kills, {closed} rounds, {len(answered)} orders, "
        f"{len(rig.sent)} mails, {repeats} repeats"
    )

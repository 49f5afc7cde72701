"""Nothing is lost when a server, the disk or a ruleset fails."""

import asyncio
import os
import shutil
import socket
import time

import pytest

from pbp.channels import imap
from pbp.channels.mail import open_mail_channel
from pbp.daemon import service
from pbp.daemon.database_thread import DatabaseThread
from pbp.daemon.loop import Loop
from pbp.store import health, inbox
from pbp.store.models import Inbox, Outbox, Post
from tests.club import SEATS, address, write
from tests.servers.rig import HOST, needs_dovecot, until


async def once(host):
    worker = DatabaseThread(host.context())
    try:
        return await service.run_once(worker)
    finally:
        await worker.close()


@needs_dovecot
def test_imap_server_killed_during_idle(dovecot):
    rig = dovecot.rig
    rig.configure(dovecot.folder, extra='poll = "1h"')
    dovecot.new()
    dovecot.start()
    until(lambda: len(rig.sent) == 5)
    rig.kill()
    until(lambda: "Cannot use the IMAP server" in dovecot.log.read_text())
    rig.start()
    rig.deliver(write("Aster", "gather", rig.sent[0]))
    until(lambda: len(rig.sent) == 6)
    assert "Aster" not in dovecot.show()["waiting_for"]


async def test_connection_that_falls_silent_is_replaced(pymap, monkeypatch):
    monkeypatch.setattr(imap, "TIMEOUT", 1)
    monkeypatch.setattr(imap, "RENEW_IDLE", 0.2)
    links = []

    async def relay(reader, writer):
        link = {"silent": False}
        links.append(link)
        far_reader, far_writer = await asyncio.open_connection(HOST, pymap.rig.ports["imap"])

        async def pump(source, sink):
            while data := await source.read(65536):
                if not link["silent"]:
                    sink.write(data)
            sink.close()

        await asyncio.gather(
            pump(reader, far_writer), pump(far_reader, writer), return_exceptions=True
        )

    async with await asyncio.start_server(relay, HOST, 0) as proxy:
        pymap.rig.configure(pymap.folder, "none", imap_port=proxy.sockets[0].getsockname()[1])
        mailbox, _ = open_mail_channel(pymap.context().config.mail)
        cursor = [cursor async for _, cursor in mailbox.fetch(None)][-1]
        links[0]["silent"] = True
        pymap.rig.deliver(write("Aster", "gather"))
        await mailbox.wait(asyncio.Event())
        monkeypatch.setattr(imap, "TIMEOUT", 30)
        arrivals = [arrival async for batch, _ in mailbox.fetch(cursor) for arrival in batch]
        await mailbox.close()
    assert (len(links), len(arrivals)) == (2, 1)


@needs_dovecot
async def test_changed_uidvalidity_loses_nothing_and_repeats_nothing(dovecot):
    rig = dovecot.rig
    dovecot.new()
    await once(dovecot)
    first = write("Aster", "also build 1 farm", rig.mail_to("Aster")[0])
    rig.deliver(first)
    await once(dovecot)
    rig.deliver(write("Brine", "gather", rig.mail_to("Brine")[0]))
    rig.kill()
    maildir = rig.dir / "mail/judge/Maildir"
    for file in maildir.glob("dovecot*"):
        file.unlink()
    (maildir / "dovecot-uidlist").write_text("3 V77 N1\n")
    shutil.chown(maildir / "dovecot-uidlist", maildir.stat().st_uid)
    rig.start()
    assert await once(dovecot) == []
    assert Inbox.select().where(Inbox.source.startswith("77/")).count() == 1
    assert [post.seat for post in Post.select()] == ["Aster", "Brine"]


@needs_dovecot
async def test_backlog_of_5000_mails(dovecot):
    rig = dovecot.rig
    dovecot.new()
    await once(dovecot)
    orders = {
        n: write(seat, "gather", rig.mail_to(seat)[0])
        for n, seat in zip((0, 999, 2500, 4999), SEATS, strict=True)
    }
    new = rig.dir / "mail/judge/Maildir/new"
    for n in range(5000):
        file = new / f"{1_700_000_000 + n}.backlog"
        file.write_bytes(orders.get(n, f"From: seller{n}@example.net\r\n\r\nBuy now!\r\n".encode()))
        os.chown(file, new.stat().st_uid, -1)
    context = dovecot.context()
    Inbox._meta.database.pragma("synchronous", "off", permanent=True)
    worker = DatabaseThread(context)
    assert await service.run_once(worker) == []
    await worker.close()
    assert Inbox.select().where(Inbox.status == "done").count() == 4
    assert Inbox.select().order_by(Inbox.id.desc()).first().id == 5000
    assert not inbox.has_new()
    assert dovecot.show()["round"] == 2


@needs_dovecot
async def test_mail_over_the_limit_is_refused_without_being_fetched(dovecot):
    rig = dovecot.rig
    dovecot.new()
    await once(dovecot)
    rig.deliver(write("Aster", "gather", rig.sent[0]) + (b"x" * 998 + b"\r\n") * 25_100)
    await once(dovecot)
    assert "larger than 25 MB" in rig.sent[-1].text
    assert len(Inbox.get().data) < 10_000


async def test_smtp_4xx_delays_one_recipient_and_keeps_their_sequence(pymap):
    rig = pymap.rig
    rig.refuse[address("Dusk")] = "450 4.2.0 Greylisted"
    pymap.new("one")
    pymap.new("two")
    assert await once(pymap) == []
    assert (len(rig.sent), rig.mail_to("Dusk")) == (8, [])
    rig.refuse.clear()
    await once(pymap)
    assert [mail.subject[:5] for mail in rig.mail_to("Dusk")] == ["[one]", "[two]"]


async def test_smtp_5xx_is_kept_and_reported_to_the_moderator(pymap):
    rig = pymap.rig
    rig.refuse[address("Dusk")] = "550 5.1.1 No such user"
    pymap.new()
    await once(pymap)
    assert "No such user" in rig.mail_to("mod")[-1].text
    assert address("Dusk") in pymap.pbp("queue", "list").stdout
    rig.refuse.clear()
    assert pymap.pbp("queue", "retry", "all").returncode == 0
    await once(pymap)
    assert len(rig.mail_to("Dusk")) == 1


async def test_providers_quota_delays_mail_and_loses_none(pymap):
    rig = pymap.rig
    rig.refuse[address("Cinder")] = "550 5.4.5 Daily user sending limit exceeded"
    pymap.new()
    [failure] = await once(pymap)
    assert ("takes no mail for now" in str(failure), len(rig.sent)) == (True, 2)
    rig.refuse.clear()
    await once(pymap)
    assert len(rig.sent) == 5
    assert not Outbox.select().where(Outbox.status != "sent")


def test_readiness_and_the_watchdog(pymap):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        path = pymap.rig.dir / "notify"
        systemd.bind(str(path))
        systemd.settimeout(60)
        pymap.new()
        daemon = pymap.start(
            env=os.environ | {"NOTIFY_SOCKET": str(path), "WATCHDOG_USEC": "300000"}
        )
        assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        daemon.terminate()
        until(lambda: systemd.recv(64) == b"STOPPING=1")
        assert daemon.wait() == 0


def test_start_with_a_wrong_password_fails_and_restarts_seldom_try_it(pymap):
    pymap.rig.configure(pymap.folder, "none", password="wrong")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(path := pymap.rig.dir / "notify"))
        for _ in range(health.FREE_LOGINS + 1):
            assert pymap.start(env=os.environ | {"NOTIFY_SOCKET": str(path)}).wait() == 1
        systemd.setblocking(False)
        with pytest.raises(BlockingIOError):
            systemd.recv(64)
    assert pymap.log.read_text().count("refused the login") == health.FREE_LOGINS + 1
    pymap.rig.configure(pymap.folder, "none")
    pymap.new()
    assert health.get(health.MAIL_IN).failures == health.FREE_LOGINS
    pymap.start()
    until(lambda: len(pymap.rig.sent) == 5)


@pytest.mark.parametrize(("stalled_for", "fed"), [(5, True), (3600, False)])
async def test_watchdog_is_not_fed_while_a_loop_is_stuck(pymap, monkeypatch, stalled_for, fed):
    messages = []
    monkeypatch.setattr(service.systemd, "notify", messages.append)
    worker = DatabaseThread(pymap.context())
    loop = Loop(worker, service.open_routes(worker)[0])
    loop.working_since = time.monotonic() - stalled_for
    await service.feed_watchdog([loop])
    await worker.close()
    assert messages == ["WATCHDOG=1"] * fed

"""`pbp doctor --send`."""

import asyncio

import pytest

from pbp.channels import round_trip
from pbp.cli.doctor import examine
from pbp.store.models import Inbox
from tests.club import JUDGE, write
from tests.servers.proxy import ImapProxy, fetched_by
from tests.servers.rig import needs_dovecot, until

pytestmark = needs_dovecot


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(round_trip, "LOOK_EVERY", 0.02)


class Filing(list):
    """Takes the place of a rig's `sent`, to do something with each mail."""

    def __init__(self, action):
        self.action = action

    def append(self, mail):
        self.action(mail.raw)


def test_plain_doctor_sends_nothing_and_names_the_flag_and_the_junk_folder(dovecot):
    assert "no Junk folder was found" in dovecot.pbp("doctor").stdout
    with dovecot.rig.imap() as client:
        client.create("Junk")
    said = dovecot.pbp("doctor").stdout
    assert ("Junk folder 'Junk'" in said, "--send" in said, dovecot.rig.sent) == (True, True, [])


def test_doctor_says_why_mail_is_not_vouched_for(dovecot):
    rig = dovecot.rig
    rig.configure(dovecot.folder, extra='authserv_id = "mx.host.org"')
    header = b"Authentication-Results: mx.other.org; dmarc=pass header.from=example.org\r\n"
    rig.sent = Filing(lambda raw: rig.deliver(header + raw))
    assert 'set authserv_id = "mx.other.org"' in dovecot.pbp("doctor", "--send").stdout


def test_mail_arrives_beside_a_running_daemon_which_ignores_it(dovecot):
    rig = dovecot.rig
    dovecot.new()
    dovecot.start()
    until(lambda: len(rig.sent) == 5)
    rig.relays = True
    result = dovecot.pbp("doctor", "--send")
    assert (result.returncode, "seconds, in the inbox" in result.stdout) == (0, True)
    rig.deliver(write("Aster", "gather", rig.mail_to("Aster")[0]))
    until(lambda: len(rig.mail_to("Aster")) == 2)
    assert [mail.to for mail in rig.sent[5:]] == [JUDGE, "aster@example.org"]
    assert [message.status for message in Inbox.select()] == ["ignored", "done"]


async def test_mail_that_lands_in_junk_is_found_and_no_older_mail_is_read(dovecot, capsys):
    rig = dovecot.rig

    def file(raw):
        with rig.imap() as client:
            client.create("Junk")
            client.append("Junk", None, None, raw)

    rig.deliver(write("Aster", "gather"), write("Brine", "gather"))
    file(write("seller", "Buy now!"))
    rig.sent, proxy = Filing(file), ImapProxy(rig.ports["imap"])
    assert await examine(rig.configure(dovecot.folder, "none", imap_port=proxy.port), send=True)
    await asyncio.to_thread(proxy.stop)
    assert "but in the Junk folder" in capsys.readouterr().out
    assert [uid for command in proxy.commands for uid in fetched_by(command)] == [2, 2]


async def test_mail_that_never_comes_is_a_failure_with_advice(dovecot, capsys, monkeypatch):
    monkeypatch.setattr(round_trip, "PATIENCE", 0.1)
    assert not await examine(dovecot.folder / "pbp.toml", send=True)
    assert "did not arrive" in capsys.readouterr().out


async def test_bounce_is_not_taken_for_the_mail(dovecot, capsys):
    rig = dovecot.rig
    rig.sent = Filing(lambda raw: rig.deliver(b"From: MAILER-DAEMON@example.net\r\n\r\n" + raw))
    assert not await examine(dovecot.folder / "pbp.toml", send=True)
    assert "was returned" in capsys.readouterr().out


async def test_refused_mail_is_a_failure_in_the_servers_words(dovecot, capsys):
    dovecot.rig.refuse[JUDGE] = "550 5.1.1 No such user"
    assert not await examine(dovecot.folder / "pbp.toml", send=True)
    assert "No such user" in capsys.readouterr().out

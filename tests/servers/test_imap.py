"""Reading from an IMAP server that misbehaves, and from its Junk folder."""

import asyncio
import json
import re
import ssl

import pytest

from pbp import config
from pbp.channels import backoff
from pbp.channels.mail import open_mail_channel
from pbp.messages import ChannelError, LoginRefused
from tests.club import JUDGE, write
from tests.servers.proxy import HangUp, ImapProxy, fetched_by
from tests.servers.rig import PASSWORD, Dovecot, needs_dovecot

pytestmark = needs_dovecot
KEY = "kabcdefghij23456"


class Rig(Dovecot):
    extra = "namespace inbox {\n inbox = yes\n mailbox Dross {\n special_use = \\Junk\n }\n}\n"


class Reader:
    """The judge's mailbox behind a proxy, with the cursor that the daemon would keep."""

    def __init__(self, rig, folder):
        self.rig, self.folder, self.cursor = rig, folder, None
        self.proxy = ImapProxy(rig.ports["imap"])
        self.open("none")

    def open(self, security):
        path = self.rig.configure(self.folder, security, imap_port=self.proxy.port)
        self.mailbox, _ = open_mail_channel(config.load(path).mail)

    async def fetch(self):
        found = []
        async for arrivals, cursor in self.mailbox.fetch(self.cursor):
            found += arrivals
            self.cursor = json.loads(json.dumps(cursor))
        return found

    async def read(self):
        """The UID of each arrival, negative for a failure."""
        return [uid_of(a) * (-1 if a.failure else 1) for a in await self.fetch()]

    def deliver(self, how_many):
        self.rig.deliver(*(write("Aster", "gather") for _ in range(how_many)))

    def file(self, folder, *mails):
        with self.rig.imap() as client:
            client.create(folder)
            for raw in mails:
                client.append(folder, None, None, raw)

    def expunge(self, uid):
        with self.rig.imap() as client:
            client.select()
            client.uid("store", str(uid), "+FLAGS", r"\Deleted")
            client.expunge()


def uid_of(arrival):
    return int(arrival.source.rpartition("/")[2])


def keyed(text="gather"):
    return write("Aster", text, subject=f"Re: round 1 {KEY}")


@pytest.fixture
async def reader(tmp_path):
    with Rig() as rig:
        reader = Reader(rig, tmp_path)
        yield reader
        await reader.mailbox.close()
        reader.proxy.stop()


@pytest.fixture
def wind(monkeypatch):
    """Moves the clock on which the tries back off. It otherwise stands still."""

    class Clock:
        now = 0

        def monotonic(self):
            return self.now

        def __call__(self, seconds):
            self.now += seconds

    monkeypatch.setattr(backoff, "time", clock := Clock())
    return clock


def says_no(bad):
    return lambda command: "NO Cannot read it" if bad & set(fetched_by(command)) else None


def leaves_out(bad):
    def script(command):
        if uids := fetched_by(command):
            rest = ",".join(str(uid) for uid in uids if uid not in bad)
            return re.sub(r"[\d,]+", rest, command, count=1) if rest else "OK Done"
        return None

    return script


def hangs_up(bad):
    def script(command):
        if bad & set(fetched_by(command)):
            raise HangUp

    return script


def refuses_size_too(bad):
    return lambda command: says_no(bad)(command + " BODY")


FAULTS = [says_no, leaves_out, hangs_up, refuses_size_too]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("bad", [{1}, {2, 3}, {4}])
async def test_mail_that_is_not_handed_over_is_told_once_and_comes_later(reader, wind, fault, bad):
    reader.deliver(4)
    reader.proxy.script = fault(bad)
    first = await reader.fetch()
    assert [(uid_of(a), bool(a.failure), bool(a.raw)) for a in first] == [
        (uid, uid in bad, uid not in bad) for uid in (1, 2, 3, 4)
    ]
    reader.deliver(1)
    assert await reader.read() == [5]
    reader.proxy.script = lambda _: None
    wind(3600)
    later = await reader.fetch()
    assert {a.source for a in later if a.raw} == {a.source for a in first if a.failure}
    assert await reader.read() == []


@pytest.mark.parametrize("fault", [says_no, hangs_up])
async def test_refused_mail_is_tried_less_and_less_often(reader, wind, fault):
    reader.deliver(2)
    reader.proxy.script = fault({1})
    assert await reader.read() == [-1, 2]
    reader.proxy.commands.clear()
    for _ in range(120):
        wind(60)
        assert await reader.read() == []
    assert 3 < reader.proxy.count("UID FETCH 1 .*BODY") < 10
    assert reader.proxy.count("LOGIN") < 10


async def test_mail_file_that_dovecot_cannot_open(reader):
    reader.deliver(3)
    file = sorted((reader.rig.dir / "mail/judge/Maildir/new").iterdir())[1]
    file.chmod(0)
    first = await reader.fetch()
    [failed] = [arrival for arrival in first if arrival.failure]
    assert (len(first), "Internal error" in failed.failure) == (3, True)
    for file in (reader.rig.dir / "mail/judge/Maildir/cur").iterdir():
        file.chmod(0o600)
    await reader.mailbox.close()
    reader.open("none")
    assert [arrival.source for arrival in await reader.fetch()] == [failed.source]


async def test_mail_that_is_deleted_meanwhile_is_no_failure(reader):
    reader.deliver(3)
    pending = [2]
    reader.proxy.script = lambda c: fetched_by(c) and pending and reader.expunge(pending.pop())
    assert await reader.read() == [1, 3]


async def test_refused_mail_that_is_deleted_is_forgotten(reader):
    reader.deliver(1)
    reader.proxy.script = says_no({1})
    assert await reader.read() == [-1]
    reader.expunge(1)
    assert await reader.read() == []
    assert reader.cursor["refused"] == []


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize(("old", "new"), [(0, 20), (1, 1)])
async def test_every_mail_refused_is_the_account(reader, fault, old, new):
    reader.deliver(old)
    await reader.fetch()
    reader.deliver(new)
    reader.proxy.script = fault(set(range(100)))
    with pytest.raises(ChannelError, match="hands over no mail"):
        await reader.fetch()
    assert reader.proxy.count("LOGIN") <= 4
    reader.proxy.script = lambda _: None
    assert await reader.read() == list(range(old + 1, old + new + 1))


async def test_cursor_of_the_first_release_reads_nothing_again(reader):
    reader.deliver(3)
    validity = int((await reader.fetch())[0].source.partition("/")[0])
    reader.cursor = {"box": f"{JUDGE} INBOX", "validity": validity, "uid": 2, "rescan": 0}
    [arrival] = await reader.fetch()
    assert (arrival.source, arrival.rescanned) == (f"{validity}/3", False)


async def test_thousands_of_lines_at_once_do_not_overflow_the_library(reader):
    reader.deliver(1)
    noise = b"* OK Still here\r\n" * 3000
    reader.proxy.rewrite = lambda data: noise + data if data.startswith(b"* SEARCH") else data
    assert await reader.read() == [1]


def hangs_up_on(pattern):
    def script(command):
        if re.match(pattern, command):
            raise HangUp

    return script


@pytest.mark.parametrize(
    ("script", "logins"),
    [(lambda command: command == "IDLE" and "NO Not today", 1), (hangs_up_on("IDLE"), 4)],
)
async def test_server_that_refuses_idle_is_polled(reader, wind, script, logins):
    reader.proxy.script = script
    polled = asyncio.Event()
    polled.set()
    for _ in range(20):
        await reader.fetch()
        await reader.mailbox.wait(polled)
    assert (reader.proxy.count("IDLE"), reader.proxy.count("LOGIN")) == (3, logins)
    assert "refuses IDLE, so it is polled" in await reader.mailbox.describe()


def disables_login(data):
    return data.replace(b"IMAP4rev1", b"IMAP4rev1 LOGINDISABLED")


async def test_logindisabled_in_the_clear_sends_no_password(reader):
    reader.proxy.rewrite = disables_login
    with pytest.raises(ChannelError, match=r"LOGINDISABLED.*starttls"):
        await reader.mailbox.connect()
    assert reader.proxy.commands == ["CAPABILITY"]


async def test_logindisabled_over_tls_uses_plain_only_if_it_is_offered(reader):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(reader.rig.dir / "server.pem")
    reader.proxy.stop()
    reader.proxy = ImapProxy(reader.rig.ports["imap"], tls)
    reader.open("tls")
    reader.proxy.rewrite = lambda data: disables_login(data).replace(b" AUTH=PLAIN", b"")
    with pytest.raises(ChannelError, match=r"LOGINDISABLED.*oauth"):
        await reader.mailbox.connect()
    reader.proxy.rewrite = disables_login
    await reader.mailbox.connect()
    assert (reader.proxy.count("LOGIN"), reader.proxy.count("AUTHENTICATE PLAIN")) == (0, 1)


async def test_wrong_password_is_sent_once_and_read_again_when_mended(reader):
    (reader.folder / "mail-password").write_text("mistaken")
    with pytest.raises(LoginRefused, match="AUTHENTICATIONFAILED") as caught:
        await reader.mailbox.connect()
    assert (reader.proxy.count("LOGIN"), "restart" in str(caught.value)) == (1, False)
    (reader.folder / "mail-password").write_text(PASSWORD)
    reader.deliver(1)
    await reader.mailbox.connect()
    assert reader.proxy.count("UID") == 0


async def test_refusal_never_shows_the_password_and_says_to_restart(reader, monkeypatch):
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(reader.folder))
    reader.proxy.script = lambda command: command.startswith("LOGIN") and f"NO Bad: {command}"
    with pytest.raises(LoginRefused, match=r"restart the service.*Bad: LOGIN") as caught:
        await reader.mailbox.connect()
    assert "pass\\" not in str(caught.value)


@pytest.mark.parametrize(
    ("command", "answer", "advice"),
    [
        ("LOGIN", "NO [UNAVAILABLE] Back soon", "Back soon"),
        ("LOGIN", "NO User is authenticated but not connected.", "IMAP is turned on"),
        ("SELECT", "BAD User is authenticated but not connected.", "IMAP is turned on"),
        ("SELECT", "NO No such mailbox", "check 'folder'"),
    ],
)
async def test_failure_that_is_not_the_passwords_names_its_cause(reader, command, answer, advice):
    reader.proxy.script = lambda sent: sent.startswith(command) and answer
    with pytest.raises(ChannelError, match=advice) as caught:
        await reader.mailbox.connect()
    assert not isinstance(caught.value, LoginRefused)


@pytest.mark.parametrize("name", ["Dross", "Junk", "INBOX.spam", '"Courrier ind&AOk-sirable"'])
async def test_junk_is_read_for_keys_and_bounces_and_left_as_it_is(reader, name):
    assert await reader.read() == []
    bounce = f"From: MAILER-DAEMON@example.net\r\n\r\nIt failed: {KEY}\r\n".encode()
    reader.file(name, write("seller", "Buy now!"), keyed(), bounce, write("seller", "Buy!"))
    reader.deliver(2)
    found = await reader.fetch()
    assert [(uid_of(a), a.junk) for a in found] == [(2, True), (3, True), (1, False), (2, False)]
    assert len({arrival.source for arrival in found}) == 4
    assert reader.proxy.count(r"UID FETCH \S*4\S* .*PEEK\[\]") == 0
    with reader.rig.imap() as client:
        assert (
            b"MESSAGES 4 RECENT 4 UNSEEN 4" in client.status(name, "(MESSAGES RECENT UNSEEN)")[1][0]
        )
    reader.proxy.commands.clear()
    assert await reader.read() == []
    assert [command.split()[0] for command in reader.proxy.commands] == ["NOOP", "STATUS", "UID"]


async def test_folder_that_is_marked_as_junk_goes_before_a_usual_name(reader):
    reader.file("Dross")
    reader.file("Spam", keyed())
    assert await reader.read() == []
    assert (await reader.mailbox.describe()).endswith("the Junk folder 'Dross'")


async def test_mail_that_comes_while_junk_is_read_is_not_missed(reader):
    reader.file("Junk", keyed())
    pending = [1]
    reader.proxy.script = lambda c: fetched_by(c) and pending and reader.deliver(pending.pop())
    assert [arrival.junk for arrival in await reader.fetch()] == [True, False]
    waiting = asyncio.ensure_future(reader.mailbox.wait(asyncio.Event()))
    await asyncio.to_thread(reader.deliver, 1)
    await asyncio.wait_for(waiting, 60)
    assert await reader.read() == [2]


@pytest.mark.parametrize("command", ["LIST", "STATUS", "EXAMINE"])
@pytest.mark.parametrize("kills", [False, True])
async def test_failing_junk_folder_does_not_stop_the_inbox(reader, wind, command, kills):
    reader.file("Junk", keyed())
    reader.proxy.script = lambda sent: sent.startswith(command) and "NO Broken"
    if kills:
        reader.proxy.script = hangs_up_on(command)
    for uid in range(1, 7):
        reader.deliver(1)
        assert await reader.read() == [uid]
    assert reader.proxy.count("LOGIN") <= 4
    reader.proxy.script = lambda _: None
    wind(3600)
    assert [arrival.junk for arrival in await reader.fetch()] == [True]


async def test_junk_folder_that_is_made_anew_is_read_again(reader):
    reader.file("Junk", keyed())
    await reader.fetch()
    with reader.rig.imap() as client:
        client.delete("Junk")
    assert await reader.read() == []
    reader.file("Junk", keyed("breed"))
    [arrival] = await reader.fetch()
    assert b"breed" in arrival.raw

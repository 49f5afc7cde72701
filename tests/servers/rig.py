"""Real mail servers on loopback: Dovecot or pymap for IMAP, behind an aiosmtpd submission front."""

import asyncio
import grp
import imaplib
import logging
import os
import pwd
import shutil
import signal
import smtplib
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.club import JUDGE, Received, address

HOST, PASSWORD = "127.0.0.1", 'a "pass" word'
DOVECOT = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
needs_dovecot = pytest.mark.skipif(
    not DOVECOT and not os.environ.get("CI"), reason="Dovecot is not installed"
)
logging.getLogger("mail.log").setLevel(logging.ERROR)

DOVECOT_CONFIG = """\
base_dir = {dir}/run
state_dir = {dir}/state
log_path = {dir}/dovecot.log
listen = 127.0.0.1
protocols = imap lmtp
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
ssl_cert = <{dir}/server.pem
ssl_key = <{dir}/server.pem
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
mail_max_userip_connections = 100
passdb {{
  driver = static
  args = password={{PLAIN.hex}}{password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={dir}/mail/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {imap}
  }}
  inet_listener imaps {{
    port = {imaps}
  }}
}}
service lmtp {{
  inet_listener lmtp {{
    port = {lmtp}
  }}
}}
"""


def until(condition, patience=60):
    """Waits for something to happen. The limit only keeps a failing test from hanging."""
    give_up = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return result


@contextmanager
def reserved_port():
    """A port that our server can listen on, and that the kernel gives to nobody else meanwhile.

    One that is released until the server starts may go to any socket that asks for a free port.
    """
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((HOST, 0))
        yield holder.getsockname()[1]


def greets(port):
    with suppress(OSError), socket.create_connection((HOST, port), 2) as connection:
        return connection.recv(512).startswith(b"* OK")


class Rig:
    """`sent` has every mail that the front accepted; `refuse` maps a recipient to an SMTP reply."""

    def __init__(self):
        self.sent, self.refuse, self.server = [], {}, None

    def __enter__(self):
        with ExitStack() as stack:
            # A killed server's workers may still be writing while the folder is removed.
            folder = tempfile.TemporaryDirectory(prefix="pbp-rig-", ignore_cleanup_errors=True)
            self.dir = Path(stack.enter_context(folder))
            names = ("imap", "imaps", "lmtp", "smtp", "smtps")
            self.ports = {name: stack.enter_context(reserved_port()) for name in names}
            authority = trustme.CA()
            certificate = authority.issue_cert(HOST)
            authority.cert_pem.write_to_path(self.dir / "ca.pem")
            certificate.private_key_and_cert_chain_pem.write_to_path(self.dir / "server.pem")
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            certificate.configure_cert(tls)
            for name, option in (("smtp", "tls_context"), ("smtps", "ssl_context")):
                options = {
                    option: tls,
                    "authenticator": self._authenticate,
                    "auth_require_tls": False,
                }
                front = Controller(
                    self,
                    HOST,
                    self.ports[name],
                    server_hostname="localhost",
                    ready_timeout=30,
                    **options,
                )
                front.start()
                stack.callback(front.stop)
            stack.callback(self.kill)
            self.start()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def kill(self):
        """Ends the IMAP server and its workers at once, as a crash would."""
        if self.server:
            with suppress(ProcessLookupError):
                os.killpg(self.server.pid, signal.SIGKILL)
            self.server.wait()
            self.server = None

    def configure(
        self, folder, security="tls", extra="", password=PASSWORD, trusted=True, imap_port=None
    ):
        secure = "s" * (security == "tls")
        (folder / "mail-password").write_text(password + "\n")
        ports = {
            "imap": imap_port or self.ports["imap" + secure],
            "smtp": self.ports["smtp" + secure],
        }
        lines = ['host_address = "host@example.org"', "[mail]", f'address = "{JUDGE}"']
        lines += [f'ca_file = "{self.dir}/ca.pem"'] * trusted
        for name, port in ports.items():
            lines.append(f'{name} = {{ host = "{HOST}", port = {port}, security = "{security}" }}')
        lines += ['password_file = "mail-password"'] * ("[mail.oauth]" not in extra)
        (folder / "pbp.toml").write_text("\n".join([*lines, extra, ""]))
        return folder / "pbp.toml"

    def mail_to(self, who):
        return [mail for mail in list(self.sent) if mail.to == address(who)]

    def imap(self, user=JUDGE):
        client = imaplib.IMAP4(HOST, self.ports["imap"])
        client.login(user, PASSWORD)
        return client

    def _authenticate(self, _server, _session, _envelope, _mechanism, login):
        return AuthResult(success=login.password == PASSWORD.encode(), handled=False)

    async def handle_RCPT(self, _server, session, envelope, to, _options):
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if to not in self.refuse:
            envelope.rcpt_tos.append(to)
        return self.refuse.get(to, "250 OK")

    async def handle_DATA(self, _server, _session, envelope):
        self.sent.append(Received(envelope.original_content))
        return "250 OK"


class Pymap(Rig):
    def start(self):
        program = Path(sys.executable).with_name("pymap")
        command = [program, "--host", HOST, "--port", str(self.ports["imap"]), "--no-tls"]
        command += [
            "--no-service",
            "managesieve",
            "dict",
            "--demo-user",
            JUDGE,
            "--demo-password",
            PASSWORD,
        ]
        self.server = subprocess.Popen(command, cwd=self.dir, start_new_session=True)
        until(lambda: greets(self.ports["imap"]))

    def deliver(self, *mails):
        with self.imap() as client:
            for raw in mails:
                client.append("INBOX", None, None, raw)


class Dovecot(Rig):
    """With `relays`, the judge's mail really goes into the players' mailboxes."""

    relays = False
    extra = ""

    def start(self):
        assert DOVECOT, "CI must install dovecot-imapd and dovecot-lmtpd"
        # Dovecot will not handle mail as root.
        owner = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        text = DOVECOT_CONFIG.format(
            dir=self.dir, password=PASSWORD.encode().hex(), **names, **self.ports
        )
        (self.dir / "dovecot.conf").write_text(self.extra + text)
        (self.dir / "run/master.pid").unlink(missing_ok=True)
        for path in (self.dir, *self.dir.iterdir()):
            os.chown(path, owner.pw_uid, owner.pw_gid)
        drop = (
            {}
            if os.geteuid()
            else {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        )
        command = [DOVECOT, "-F", "-c", self.dir / "dovecot.conf"]
        self.server = subprocess.Popen(command, cwd=self.dir, start_new_session=True, **drop)
        until(lambda: greets(self.ports["imap"]))

    def deliver(self, *mails, to=JUDGE):
        with smtplib.LMTP(HOST, self.ports["lmtp"], "localhost", timeout=60) as lmtp:
            for raw in mails:
                lmtp.sendmail("player@example.org", [to], raw)

    def mailbox(self, who):
        """What a player finds over IMAP."""
        with self.imap(address(who)) as client:
            if client.select(readonly=True)[1] == [b"0"]:
                return []
            parts = client.fetch("1:*", "(BODY.PEEK[])")[1]
        return [Received(part[1]) for part in parts if isinstance(part, tuple)]

    async def handle_DATA(self, server, session, envelope):
        if self.relays:
            await asyncio.to_thread(
                self.deliver, envelope.original_content, to=envelope.rcpt_tos[0]
            )
        return await super().handle_DATA(server, session, envelope)

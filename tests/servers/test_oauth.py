"""OAuth2 against a token endpoint on loopback, and Dovecot's own XOAUTH2."""

import base64
import hashlib
import json
import re
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from aiosmtpd.smtp import AuthResult

from pbp.channels.oauth import Tokens
from pbp.config import OAuth
from pbp.messages import LoginRefused
from tests.club import JUDGE, write
from tests.servers.conftest import Host
from tests.servers.rig import HOST, Dovecot, needs_dovecot

pytestmark = needs_dovecot


class Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        form = {
            k: v[0]
            for k, v in parse_qs(
                self.rfile.read(int(self.headers["Content-Length"])).decode()
            ).items()
        }
        state = self.server.state
        if self.path == "/introspect":
            return self.answer(200, {"active": form["token"] == state["access"], "email": JUDGE})
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        redeems = (
            form.get("code") == "the-code"
            and base64.urlsafe_b64encode(digest).decode()[:-1] == state["challenge"]
        )
        if not redeems and form.get("refresh_token") != state["refresh"]:
            return self.answer(400, {"error": "invalid_grant"} | state.get("error", {}))
        state["refresh"] += "+"
        return self.answer(
            200, {"access_token": "ACCESS", "refresh_token": state["refresh"], "expires_in": 3600}
        )

    def answer(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class OAuthRig(Dovecot):
    def start(self):
        self.state = {"access": "ACCESS", "refresh": "REFRESH", "challenge": None}
        self.web = [ThreadingHTTPServer((HOST, 0), Provider) for _ in range(2)]
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        tls.load_cert_chain(self.dir / "server.pem")
        self.web[0].socket = tls.wrap_socket(self.web[0].socket, server_side=True)
        for server in self.web:
            server.state = self.state
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        (self.dir / "oauth2.conf").write_text(
            f"introspection_url = http://{HOST}:{self.web[1].server_port}/introspect\n"
            "introspection_mode = post\nactive_attribute = active\nactive_value = true\n"
        )
        self.extra = (
            "auth_mechanisms = xoauth2\n"
            "passdb "
            f"{{\n driver = oauth2\n mechanisms = xoauth2\n args = {self.dir}/oauth2.conf\n}}\n"
        )
        super().start()

    def kill(self):
        super().kill()
        for server in self.web:
            server.shutdown()
            server.server_close()

    async def auth_XOAUTH2(self, _server, arguments):
        expected = f"user={JUDGE}\1auth=Bearer {self.state['access']}\1\1"
        return AuthResult(
            success=base64.b64decode(arguments[1]).decode() == expected, handled=False
        )


@pytest.fixture
def host(tmp_path):
    with OAuthRig() as rig:
        site = f"https://{HOST}:{rig.web[0].server_port}"
        oauth = (
            '[mail.oauth]\nclient_id = "pbp"\ntoken_file = "token"\nscope = '
            f'"mail"\nauthorize_url = "{site}/authorize"\ntoken_url = "{site}/token"'
        )
        rig.configure(tmp_path, extra=oauth)
        host = Host(tmp_path, rig)
        yield host
        host.stop()


def test_login_obtains_a_token_that_reads_and_sends_mail(host):
    command = [sys.executable, "-um", "pbp", "login"]
    with subprocess.Popen(
        command, cwd=host.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as login:
        page = next(line for line in login.stdout if re.match("https://", line))
        query = parse_qs(urlsplit(page).query)
        host.rig.state["challenge"] = query["code_challenge"][0]
        login.communicate(f"http://localhost/?code=the-code&state={query['state'][0]}\n")
    assert login.returncode == 0
    host.new()
    assert host.pbp("run", "--once").returncode == 0
    host.rig.deliver(write("Aster", "gather", host.rig.sent[0]))
    assert host.pbp("run", "--once").returncode == 0
    assert "Aster" not in host.show()["waiting_for"]
    token = host.folder / "token"
    assert (token.read_text(), token.stat().st_mode & 0o777) == ("REFRESH+++\n", 0o600)


@pytest.mark.parametrize(
    ("refresh", "access", "cause"),
    [("OLD", "ACCESS", "invalid_grant"), ("REFRESH", "OTHER", "refused the login")],
)
def test_refused_token_says_to_log_in_again(host, refresh, access, cause):
    (host.folder / "token").write_text(refresh)
    host.rig.state["access"] = access
    [sentence] = host.pbp("run", "--once").stderr.splitlines()
    assert cause in sentence
    assert "pbp login" in sentence
    assert "ACCESS" not in sentence


def test_microsofts_refusal_of_a_token_names_its_cause(host):
    (host.folder / "token").write_text("OLD")
    said = "AADSTS50194: Not a multi-tenant application.\r\nTrace ID: 1234"
    host.rig.state["error"] = {"error": "invalid_request", "error_description": said}
    [sentence] = host.pbp("run", "--once").stderr.splitlines()
    assert "AADSTS50194" in sentence
    assert "(tenant) ID in place of 'common'" in sentence
    assert "1234" not in sentence


def tokens(site):
    """Nothing is ever sent to `site`."""
    urls = {"authorize_url": f"https://{site}/authorize", "token_url": f"https://{HOST}:1/token"}
    return Tokens(OAuth(client_id="pbp", token_file="token", scope="mail", **urls), None)


@pytest.mark.parametrize(
    ("site", "forced"), [("login.microsoftonline.com", False), ("accounts.google.com", True)]
)
def test_consent_is_not_forced_on_microsoft(site, forced):
    assert ("prompt=consent" in tokens(site).consent_page()[0]) == forced


@pytest.mark.parametrize(
    ("pasted", "advice"),
    [
        ("http://localhost/?error=access_denied&error_description=AADSTS90094%3a+No", "administr"),
        ("AADSTS50011", "redirect address"),
        ("http://localhost/", "no code from this login"),
    ],
)
async def test_error_from_the_browser_names_its_cause(pasted, advice):
    with pytest.raises(LoginRefused, match=advice):
        await tokens(HOST).redeem(pasted, "state", "verifier")

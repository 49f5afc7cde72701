"""What each refusal of an SMTP server is taken to be about."""

import asyncio

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from pbp.channels import smtp
from pbp.channels.mail import open_mail_channel
from pbp.channels.refusals import ACCOUNT, Stage, smtp_concern
from pbp.config import MailConfig
from pbp.messages import ChannelError, Concern, Letter, LoginRefused, Undeliverable
from tests.club import JUDGE
from tests.servers.rig import HOST, PASSWORD, reserved_port

ANN = "ann@example.net"
MESSAGE, DESTINATION, UNCLEAR = Concern.MESSAGE, Concern.DESTINATION, Concern.UNCLEAR

OUR_ACCOUNT = [
    "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; verdict is RefuseQuota",
    "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
    "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
    "554 5.2.252 SendAsDenied",
    "550 5.1.8 Access denied, bad outbound sender",
    "550 5.1.90 Your message can't be sent",
    "550 5.2.251 Sender throttled due to continuous mailbox full errors",
    "550 5.2.254 Sender throttled due to continuous invalid recipients errors",
    "550 5.7.705 Access denied, tenant has exceeded threshold",
    "550 5.4.5 Daily user sending limit exceeded",
    f"553 5.7.1 <{JUDGE}>: Sender address rejected: not owned by user judge",
    f"550 5.1.0 <{JUDGE}>: Sender address rejected: User unknown in virtual mailbox table",
    f"450 4.7.1 <{ANN}>: Recipient address rejected: Rate limit reached, retry later",
    f"554 5.7.1 <{ANN}>: Relay access denied",
    f"550 5.7.1 Unable to relay for {ANN}",
    f"550 Verification failed for <{JUDGE}>\nUnrouteable address\nSender verify failed",
    "550 Domain example.org has exceeded the max emails per hour (100/100 (100%)) allowed.",
    "550 5.4.6 Unusual sending activity detected. Please try after sometime.",
    "551 5.7.1 Not authorised to send from this header address",
    "550 Request failed; Mailbox unavailable",
    "454 Throttling failure: Daily message quota exceeded",
    f"554 Email address is not verified. The following identities failed the check: {JUDGE}",
    "554 5.7.1 <DATA>: Data command rejected: only 10 messages per day",
    "530 5.7.0 Authentication required",
    "421 4.3.2 Service not available",
]
OTHERS = [
    ("RCPT", "550 5.1.1 No such user", DESTINATION),
    ("RCPT", "550 5.1.1 <rate-limit@example.net> is not here", DESTINATION),
    ("RCPT", "550 5.1.10 RESOLVER.ADR.RecipientNotFound", DESTINATION),
    ("RCPT", "550 Unrouteable address", DESTINATION),
    ("RCPT", "552 5.2.2 Mailbox size limit exceeded", DESTINATION),
    ("RCPT", "452 4.2.2 Over quota", DESTINATION),
    ("RCPT", "450 4.2.0 Greylisted", DESTINATION),
    ("RCPT", "450 4.7.1 Sorry, rate limit exceeded for this recipient", DESTINATION),
    ("DATA", "450 4.7.1 Sorry, rate limit exceeded for this\n4.7.1 recipient", DESTINATION),
    ("DATA", f"554 The following identities failed the check: {ANN}", DESTINATION),
    ("MAIL", "552 5.3.4 Message size exceeds fixed limit", MESSAGE),
    ("MAIL", "552 Requested action aborted", MESSAGE),
    ("DATA", "552 Error: Too much mail data", MESSAGE),
    ("DATA", "554 5.6.0 Malformed", MESSAGE),
    ("MAIL", "550 No", ACCOUNT),
    ("RCPT", "421 Closing", ACCOUNT),
    ("RCPT", "550 Administrative prohibition", UNCLEAR),
    ("RCPT", f"554 5.7.1 <{ANN}>: Recipient address rejected: Access denied", UNCLEAR),
    ("RCPT", "550 Blocked at [10.4.1.1], see https://example.net/rate-limit", UNCLEAR),
    ("DATA", "554 5.7.1 Rejected as spam", UNCLEAR),
    ("DATA", "554 5.7.9 Message not accepted for policy reasons", UNCLEAR),
    ("DATA", "451 4.3.0 Queue file write error", UNCLEAR),
    ("DATA", "421 Closing", UNCLEAR),
]


@pytest.mark.parametrize("reply", OUR_ACCOUNT)
def test_refusal_of_the_account_is_known_at_every_stage(reply):
    found = {smtp_concern(stage, int(reply[:3]), reply[4:], JUDGE, ANN) for stage in Stage}
    assert found == {ACCOUNT}


@pytest.mark.parametrize(("stage", "reply", "about"), OTHERS)
def test_refusal_blames_only_what_it_names(stage, reply, about):
    assert smtp_concern(Stage[stage], int(reply[:3]), reply[4:], JUDGE, ANN) is about


class Front:
    """An SMTP server. `next` has, by command, what it does once in place of saying OK."""

    def __init__(self):
        self.next, self.sent, self.logins = {}, [], 0
        self.login_refusal = "535 5.7.8 Not you"

    def authenticate(self, _server, _session, _envelope, _mechanism, login):
        self.logins += 1
        if login.password == PASSWORD.encode():
            return AuthResult(success=True)
        said = f"{self.login_refusal} {login.password.decode()}"
        return AuthResult(success=False, handled=False, message=said)

    async def _answer(self, command, server):
        answer = self.next.pop(command, "250 OK")
        if answer == "hang up":
            server.transport.abort()
        elif answer == "fall silent":
            await asyncio.Event().wait()
        elif answer == "take time":
            await asyncio.sleep(0.2)
            return "250 OK"
        return answer

    async def handle_MAIL(self, server, _session, envelope, sender, _options):
        envelope.mail_from = sender
        return await self._answer("MAIL", server)

    async def handle_RCPT(self, server, _session, envelope, to, _options):
        envelope.rcpt_tos.append(to)
        return await self._answer("RCPT", server)

    async def handle_DATA(self, server, _session, envelope):
        if (answer := await self._answer("DATA", server)) == "250 OK":
            self.sent.append(envelope.rcpt_tos)
        return answer


@pytest.fixture
async def front(tmp_path):
    front = Front()
    with reserved_port() as port:
        options = {"authenticator": front.authenticate, "auth_require_tls": False}
        server = Controller(front, HOST, port, ready_timeout=30, data_size_limit=20_000, **options)
        server.start()
        front.password = tmp_path / "password"
        front.password.write_text(PASSWORD)
        place = {"host": HOST, "port": port, "security": "none"}
        settings = MailConfig(address=JUDGE, password_file=front.password, imap=place, smtp=place)
        _, front.sender = open_mail_channel(settings)
        yield front
        await front.sender.close()
        server.stop()


def letter(text="Hello", to=ANN):
    return Letter(to=to, subject="News", bbcode=text, message_id="<1@example.org>", written_at=0)


@pytest.mark.parametrize("stage", ["MAIL", "RCPT", "DATA"])
async def test_refused_account_stops_the_channel(front, stage):
    front.next[stage] = "550 5.1.8 Access denied, bad outbound sender"
    with pytest.raises(ChannelError, match="bad outbound sender"):
        await front.sender.send(letter())
    await front.sender.send(letter())
    assert front.sent == [[ANN]]


@pytest.mark.parametrize(
    ("stage", "answer", "concern", "final"),
    [
        ("RCPT", "550 5.1.1 No such user", DESTINATION, True),
        ("RCPT", "450 4.7.1 Rate limit exceeded for this recipient", DESTINATION, False),
        ("DATA", "554 No", UNCLEAR, True),
        ("DATA", "451 Later", UNCLEAR, False),
        ("DATA", "421 Closing", UNCLEAR, False),
        ("RCPT", "hang up", UNCLEAR, False),
        ("DATA", "hang up", UNCLEAR, False),
    ],
)
async def test_refused_mail_leaves_the_way_open_for_the_next(front, stage, answer, concern, final):
    front.next[stage] = answer
    with pytest.raises(Undeliverable) as caught:
        await front.sender.send(letter())
    assert (caught.value.concern, caught.value.final) == (concern, final)
    await front.sender.send(letter(to="bob@example.net"))
    assert front.sent == [["bob@example.net"]]


async def test_mail_over_the_size_limit_fails_alone(front):
    with pytest.raises(Undeliverable, match="552") as caught:
        await front.sender.send(letter("word " * 5000))
    assert (caught.value.concern, caught.value.final) == (MESSAGE, True)
    await front.sender.send(letter())


@pytest.mark.parametrize("how", ["hang up", "fall silent", "421 4.4.2 Idle for too long"])
async def test_kept_connection_that_went_stale_is_replaced(front, monkeypatch, how):
    await front.sender.send(letter())
    monkeypatch.setattr(smtp, "STALE_TIMEOUT", 0.2 if how == "fall silent" else 60)
    front.next["MAIL"] = how
    await front.sender.send(letter())
    assert (len(front.sent), front.logins) == (2, 2)


async def test_end_of_data_has_a_timeout_of_its_own(front, monkeypatch):
    assert smtp.DATA_TIMEOUT >= 600
    front.next["DATA"] = "take time"
    await front.sender.send(letter())
    monkeypatch.setattr(smtp, "DATA_TIMEOUT", 0.05)
    front.next["DATA"] = "fall silent"
    with pytest.raises(Undeliverable) as caught:
        await front.sender.send(letter())
    assert (caught.value.concern, caught.value.final) == (UNCLEAR, False)


async def test_wrong_password_is_sent_once_and_read_again_when_mended(front):
    front.password.write_text("mistaken")
    with pytest.raises(LoginRefused, match=r"check the password.*Not you") as caught:
        await front.sender.send(letter())
    assert (front.logins, "mistaken" in str(caught.value)) == (1, False)
    front.password.unlink()
    with pytest.raises(ChannelError, match="Cannot read"):
        await front.sender.send(letter())
    front.password.write_text(PASSWORD)
    await front.sender.send(letter())


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("SmtpClientAuthentication is disabled for the Tenant.", "turn on Authenticated SMTP"),
        ("basic authentication is disabled.", "takes no password"),
    ],
)
async def test_microsofts_refusal_of_a_login_names_its_cause(front, words, advice):
    front.password.write_text("mistaken")
    front.login_refusal = f"535 5.7.139 Authentication unsuccessful, {words}"
    with pytest.raises(LoginRefused, match=advice) as caught:
        await front.sender.send(letter())
    assert "check the password" not in str(caught.value)

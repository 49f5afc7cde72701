"""Sending through an SMTP server, over one connection for as long as there is mail."""

from contextlib import suppress

from aiosmtplib import SMTP, SMTPAuthenticationError, SMTPException, SMTPResponseException

from ..addresses import ascii_domain
from ..config import MailConfig, tls_context
from ..durations import MINUTE
from ..messages import ChannelError, Concern, Letter, Undeliverable
from .advice import with_advice
from .compose import compose
from .failures import connection_failure, in_brief
from .login import Login
from .refusals import Stage, smtp_concern

TIMEOUT = 5.0 * MINUTE
"""For the greeting and each command (RFC 5321, section 4.5.3.2)."""
DATA_TIMEOUT = 10.0 * MINUTE
"""For the end of DATA. A server that is given up on sooner may deliver the mail twice."""
STALE_TIMEOUT = 30.0
"""For the first answer on a kept connection, where giving up costs only a new one."""
_UNKNOWN_MECHANISM = 504
_FAILURES = (SMTPException, OSError, ValueError)


class SmtpSender:
    def __init__(self, config: MailConfig, login: Login) -> None:
        assert config.smtp
        self._config, self._server, self._login = config, config.smtp, login
        self._tls = tls_context(config.ca_file)
        self._client: SMTP | None = None

    async def send(self, letter: Letter) -> None:
        try:
            to, message = ascii_domain(letter.to), compose(letter, self._config.address)
        except (UnicodeError, ValueError) as error:
            raise Undeliverable(f"It cannot be written as mail: {error}.", final=True) from error
        stage = Stage.MAIL
        try:
            client = await self._begin(to, len(message))
            stage = Stage.RCPT
            await client.rcpt(to, encoding="utf-8")
            stage = Stage.DATA
            await client.data(message, timeout=DATA_TIMEOUT)
        except SMTPResponseException as error:
            await self._reset()
            raise self._refusal(stage, error, to) from error
        except _FAILURES as error:
            self._drop()
            if stage is Stage.MAIL:
                raise connection_failure("SMTP", self._server, error) from error
            if isinstance(error, ValueError):  # The library will not write such an address.
                raise Undeliverable(f"It cannot be addressed: {error}.", final=True) from error
            # This very mail may be what the server chokes on, so it must not hold up the rest.
            raise Undeliverable(
                f"The server gave no answer to {stage.name}: {in_brief(error)}.",
                final=False,
                concern=Concern.UNCLEAR,
            ) from error

    async def connect(self) -> SMTP:
        """Logs in, unless there is a connection already. Raises ChannelError."""
        if self._client and self._client.is_connected:
            return self._client
        server, login = self._server, self._login
        proof = await login.proof()
        # Both are set outright: left to itself, the library logs in unencrypted if it must.
        self._client = client = SMTP(
            hostname=server.host,
            port=server.port,
            use_tls=server.security == "tls",
            start_tls=server.security == "starttls",
            tls_context=self._tls,
            timeout=TIMEOUT,
            local_hostname=ascii_domain(self._config.address).rpartition("@")[2],
        )
        try:
            await client.connect()
            await client.ehlo()
            if login.tokens:
                await client.auth_xoauth2(login.user, proof)
            elif client.supports_extension("auth"):  # A host's own relay may ask for no login.
                await self._log_in(client, proof)
        except SMTPAuthenticationError as error:
            self._drop()
            words = f"{error.code} {error.message}"
            if error.code < 500:
                raise login.put_off("SMTP", server, words) from None
            raise login.refused("SMTP", server, words) from None
        except _FAILURES as error:
            self._drop()
            raise connection_failure("SMTP", server, error) from error
        return client

    async def close(self) -> None:
        if self._client and self._client.is_connected:
            with suppress(*_FAILURES):
                await self._client.quit(timeout=2)
        self._drop()

    async def _log_in(self, client: SMTP, password: str) -> None:
        """Tries the password once. The library's own `login` tries it with every mechanism."""
        mechanisms = {
            "plain": client.auth_plain,
            "login": client.auth_login,
            "cram-md5": client.auth_crammd5,
        }
        offered = [name for name in mechanisms if name in client.server_auth_methods]
        if self._server.security == "none":  # Only this one keeps the password off the wire.
            offered.sort(key=lambda name: name != "cram-md5")
        for name in offered:
            try:
                await mechanisms[name](self._login.user, password)
                return
            except SMTPAuthenticationError as error:
                if error.code != _UNKNOWN_MECHANISM:
                    raise
        raise SMTPException("it takes no password; check 'security', or use [mail.oauth]")

    async def _begin(self, to: str, size: int) -> SMTP:
        """Starts a mail with MAIL, on a new connection if the kept one has gone stale."""
        if (kept := self._client) and kept.is_connected:
            try:
                await self._mail(kept, to, size, STALE_TIMEOUT)
                return kept
            except _FAILURES:
                # A refusal too may be this connection's alone: its login or its count ran out.
                self._drop()
        client = await self.connect()
        await self._mail(client, to, size, TIMEOUT)
        return client

    async def _mail(self, client: SMTP, to: str, size: int, timeout: float) -> None:
        sender = ascii_domain(self._config.address)
        options = [f"SIZE={size}"] if client.supports_extension("size") else []
        if not (to + sender).isascii():
            if not client.supports_extension("smtputf8"):
                if not sender.isascii():
                    raise SMTPException("it takes only ASCII addresses; check 'address'")
                raise Undeliverable("The server takes only ASCII addresses.", final=True)
            options.append("SMTPUTF8")
        await client.mail(sender, options=options, encoding="utf-8", timeout=timeout)

    async def _reset(self) -> None:
        """Forgets a refused mail, so that the connection can carry the next."""
        if self._client:
            try:
                await self._client.rset(timeout=STALE_TIMEOUT)
            except _FAILURES:
                self._drop()

    def _refusal(self, stage: Stage, error: SMTPResponseException, to: str) -> Exception:
        said = with_advice(f"{error.code} {' '.join(error.message.split())[:300]}")
        sender = ascii_domain(self._config.address)
        about = smtp_concern(stage, error.code, error.message, sender, to)
        if isinstance(about, Concern):
            return Undeliverable(f"The server said {said}.", error.code >= 500, concern=about)
        self._drop()
        return ChannelError(f"The SMTP server {self._server} takes no mail for now: {said}.")

    def _drop(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

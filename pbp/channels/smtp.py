"""Sending through an SMTP server, over one connection for as long as there is mail."""

import re
from contextlib import suppress

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPException,
    SMTPNotSupported,
    SMTPRecipientsRefused,
    SMTPResponseException,
)

from ..addresses import ascii_domain
from ..config import MailConfig, tls_context
from ..messages import ChannelError, Letter, Undeliverable
from .compose import compose
from .failures import connection_failure
from .login import Login

TIMEOUT = 30.0
# Refusals that are about the judge's own account, whichever recipient they are given for.
_OUR_ACCOUNT = re.compile(
    r"5\.4\.5|sending (limit|quota)|daily (user )?(sending )?(limit|quota)"
    r"|submissionquota|rate limit"
    r"|too many (messages|mails|emails)|relay(ing)? (access )?(denied|not permitted)"
    r"|authentication required",
    re.IGNORECASE,
)


class SmtpSender:
    def __init__(self, config: MailConfig, login: Login) -> None:
        assert config.smtp
        self._config, self._server, self._login = config, config.smtp, login
        self._tls = tls_context(config.ca_file)
        self._client: SMTP | None = None

    async def send(self, letter: Letter) -> None:
        sender = self._config.address
        try:
            to, message = ascii_domain(letter.to), compose(letter, sender)
        except (UnicodeError, ValueError) as error:
            raise Undeliverable(f"It cannot be written as mail: {error}.", final=True) from error
        try:
            client = await self.connect()
            options = [] if to.isascii() else ["SMTPUTF8"]
            await client.sendmail(ascii_domain(sender), [to], message, mail_options=options)
        except SMTPRecipientsRefused as error:
            raise self._refusal(error.recipients[0]) from error
        except SMTPDataError as error:
            raise self._refusal(error) from error
        except SMTPNotSupported as error:
            raise Undeliverable("The server takes only ASCII addresses.", final=True) from error
        except (SMTPException, OSError) as error:
            self._drop()
            raise connection_failure("SMTP", self._server, error) from error

    async def connect(self) -> SMTP:
        """Raises ChannelError."""
        if self._client and self._client.is_connected:
            return self._client
        server, login = self._server, self._login
        token = await login.tokens.access() if login.tokens else None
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
            if token:
                await client.auth_xoauth2(login.user, token)
            elif client.supports_extension("auth"):  # A host's own relay may ask for no login.
                await client.login(login.user, login.password)
        except SMTPAuthenticationError as error:
            self._drop()
            if error.code < 500:
                raise ChannelError(
                    f"The SMTP server {server} cannot log in now: {_said(error)}"
                ) from error
            raise login.refused("SMTP", server) from error
        except (SMTPException, OSError) as error:
            self._drop()
            raise connection_failure("SMTP", server, error) from error
        return client

    async def close(self) -> None:
        if self._client and self._client.is_connected:
            with suppress(SMTPException, OSError):
                await self._client.quit(timeout=2)
        self._drop()

    def _refusal(self, error: SMTPResponseException) -> Exception:
        if error.code in (421, 530) or _OUR_ACCOUNT.search(error.message):
            self._drop()
            return ChannelError(
                f"The SMTP server {self._server} takes no mail for now: {_said(error)}"
            )
        return Undeliverable(f"The server said {_said(error)}", final=error.code >= 500)

    def _drop(self) -> None:
        if self._client:
            self._client.close()
            self._client = None


def _said(error: SMTPResponseException) -> str:
    return f"{error.code} {' '.join(error.message.split())[:200]}"

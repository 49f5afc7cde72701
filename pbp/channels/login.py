"""How the judge proves itself to its mail servers: a password, or an OAuth2 access token."""

from base64 import b64encode

from ..config import MailConfig, Server, restart_note, secret
from ..errors import Refusal
from ..messages import ChannelError, LoginRefused
from .advice import advice_on, with_advice


class Login:
    def __init__(self, config: MailConfig) -> None:
        self.user, self._file = config.login, config.password_file
        self._last = secret(self._file) if self._file else ""
        self.tokens = None
        if config.oauth:
            from .oauth import Tokens  # Most hosts need not load an HTTP client.

            self.tokens = Tokens(config.oauth, config.ca_file)

    async def proof(self) -> str:
        """The access token, or the password as its file holds it now. Raises ChannelError."""
        try:
            if self.tokens:
                self._last = await self.tokens.access()
            elif self._file:
                self._last = secret(self._file)
        except Refusal as refusal:
            raise ChannelError(str(refusal)) from None
        return self._last

    def encoded(self, proof: str) -> str:
        """A token as the mechanism XOAUTH2 sends it, or a password as PLAIN does (RFC 4616)."""
        if self.tokens:
            return b64encode(f"user={self.user}\1auth=Bearer {proof}\1\1".encode()).decode()
        return b64encode(f"\0{self.user}\0{proof}".encode()).decode()

    def refused(self, protocol: str, server: Server, words: str) -> LoginRefused:
        """The error for a login that the server holds to be wrong."""
        if self._file:
            fix = advice_on(words) or f"check the password in {self._file}"
            fix += restart_note(self._file)
        else:
            fix = advice_on(words) or (
                f"check that {protocol} is enabled for it, or run 'pbp login' again"
            )
        if self.tokens:
            self.tokens.forget()
        return LoginRefused(
            f"The {protocol} server {server} refused the login of {self.user}; {fix}. "
            f'It said: "{self.without_secret(words)}".'
        )

    def put_off(self, protocol: str, server: Server, words: str) -> ChannelError:
        """The error for a login that failed for a reason of the server's own."""
        if self.tokens:
            self.tokens.forget()  # It may be another account's, until `pbp login` is run.
        why = with_advice(self.without_secret(words))
        return ChannelError(f"The {protocol} server {server} cannot log in now: {why}.")

    def without_secret(self, words: str) -> str:
        """A server's words on one line. Some servers repeat the command that they refuse."""
        if last := self._last:
            escaped = last.replace("\\", "\\\\").replace('"', '\\"')
            for form in (self.encoded(last), b64encode(last.encode()).decode(), escaped, last):
                words = words.replace(form, "***")
        return " ".join(words.split())[:300].rstrip(".")

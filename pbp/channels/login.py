"""How the judge proves itself to its mail servers: a password, or an OAuth2 access token."""

from ..config import MailConfig, Server, secret
from ..messages import LoginRefused


class Login:
    def __init__(self, config: MailConfig) -> None:
        self.user, self._config = config.login, config
        self.password = secret(config.password_file) if config.password_file else ""
        self.tokens = None
        if config.oauth:
            from .oauth import Tokens  # Most hosts need not load an HTTP client.

            self.tokens = Tokens(config.oauth, config.ca_file)

    def refused(self, protocol: str, server: Server) -> LoginRefused:
        fix = f"check the password in {self._config.password_file}"
        if self.tokens:
            self.tokens.forget()
            fix = f"check that {protocol} is enabled for it, or run 'pbp login' again"
        return LoginRefused(
            f"The {protocol} server {server} refused the login of {self.user}; {fix}."
        )

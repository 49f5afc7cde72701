"""OAuth2 for mail (RFC 6749): trading a refresh token for access, and obtaining one."""

import base64
import hashlib
import logging
import os
import re
import secrets
import time
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

import httpx

from ..config import OAuth, restart_note, secret, tls_context
from ..errors import Refusal
from ..messages import ChannelError, LoginRefused
from .advice import advice_on

REDIRECT = "http://localhost"
_MICROSOFT = re.compile(r"\b(microsoftonline|login\.live|outlook\.office(365)?)\.")
log = logging.getLogger("pbp")


class Tokens:
    """`token_file` holds the refresh token. A provider may replace it, and then so does this."""

    def __init__(self, config: OAuth, ca_file: Path | None) -> None:
        self._config, self._tls = config, tls_context(ca_file)
        self._access, self._expires = "", 0.0

    async def access(self) -> str:
        if time.monotonic() >= self._expires:
            try:
                refresh = secret(self._config.token_file)
            except Refusal as refusal:
                raise LoginRefused(f"{refusal} Run 'pbp login' to obtain a token.") from None
            await self._ask({"grant_type": "refresh_token", "refresh_token": refresh}, refresh)
        return self._access

    def forget(self) -> None:
        self._expires = 0

    def consent_page(self) -> tuple[str, str, str]:
        """Where the mailbox's owner agrees, and the state and verifier (RFC 7636) for `redeem`."""
        state, verifier = secrets.token_urlsafe(12), secrets.token_urlsafe(48)
        challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest())
        query = {
            "client_id": self._config.client_id,
            "response_type": "code",
            "redirect_uri": REDIRECT,
            "scope": self._config.scope,
            "state": state,
            "code_challenge": challenge.decode().rstrip("="),
            "code_challenge_method": "S256",
        }
        if _MICROSOFT.search(f"{self._config.authorize_url} {self._config.scope}"):
            # Asking for consent anew fails where only an administrator may give it.
            query["prompt"] = "select_account"
        else:  # Google gives a refresh token only with these two.
            query |= {"access_type": "offline", "prompt": "consent"}
        return f"{self._config.authorize_url}?{urlencode(query)}", state, verifier

    async def redeem(self, landed_at: str, state: str, verifier: str) -> None:
        """Trades the code in `landed_at`, where the browser was sent, for a refresh token.

        Microsoft shows some errors on a page of its own, whose text may be given instead.
        """
        query = {
            key: values[0] for key, values in parse_qs(urlsplit(landed_at.strip()).query).items()
        }
        if "code" not in query or query.get("state") != state:
            said = _reason(query)
            if advice := advice_on(said or landed_at):
                raise LoginRefused(f"The provider refused ({said or landed_at[:200]}); {advice}.")
            why = said or "it has no code from this login"
            raise LoginRefused(f"That address is of no use: {why}. Run 'pbp login' again.")
        grant = {
            "grant_type": "authorization_code",
            "code": query["code"],
            "redirect_uri": REDIRECT,
        }
        await self._ask(grant | {"code_verifier": verifier}, "")

    async def _ask(self, grant: dict[str, str], refresh: str) -> None:
        config = self._config
        grant["client_id"] = config.client_id
        if config.client_secret_file:
            grant["client_secret"] = secret(config.client_secret_file)
        try:
            async with httpx.AsyncClient(verify=self._tls, timeout=30) as client:
                response = await client.post(config.token_url, data=grant)
            answer: dict[str, Any] = dict(response.json())
            if response.is_error:
                raise self._refusal(response.status_code, answer)
            self._access = str(answer["access_token"])
            self._expires = time.monotonic() + float(answer.get("expires_in", 600)) - 60
        except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
            raise ChannelError(
                f"No access token from {config.token_url}: {type(error).__name__}."
            ) from error
        if (new := answer.get("refresh_token", refresh)) != refresh:
            self._keep(str(new), must=not refresh)
        elif not refresh:
            raise LoginRefused("The provider gave no refresh token; check 'scope'.")

    def _refusal(self, status: int, answer: dict[str, Any]) -> ChannelError:
        config, said = self._config, _reason(answer)
        if status not in (400, 401) or answer.get("error") == "temporarily_unavailable":
            return ChannelError(f"No access token from {config.token_url}: {said or status}.")
        fix = advice_on(said) or "run 'pbp login'"
        if config.client_secret_file and answer.get("error") == "invalid_client":
            fix = advice_on(said) or "check client_id and client_secret_file"
            fix += restart_note(config.client_secret_file)
        return LoginRefused(f"{config.token_url} refused the token ({said}); {fix}.")

    def _keep(self, token: str, must: bool) -> None:
        file = self._config.token_file
        # The daemon and `pbp doctor` may renew it at the same moment.
        partial = file.with_name(f"{file.name}.{os.getpid()}.partial")
        try:
            partial.touch(mode=0o600)
            partial.write_text(token + "\n", "utf-8")
            partial.replace(file)
        except OSError as error:
            if must:
                raise
            log.warning("Cannot renew %s (%s), so it will expire in time.", file, error.strerror)


def _reason(answer: dict[str, Any]) -> str:
    """An error's name and description, without the trace that Microsoft ends them with."""
    description = str(answer.get("error_description") or "").partition("Trace ID:")[0]
    parts = (str(answer.get("error") or ""), " ".join(description.split())[:300].rstrip("."))
    return ": ".join(filter(None, parts))

"""HTTP to one board: capped in size and time, and never to anywhere else."""

import asyncio
import ssl
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any

import httpx
from selectolax.lexbor import LexborHTMLParser

from ...config import BoardConfig, is_under, tls_context
from ...durations import DAY, MINUTE
from ...messages import ChannelError, Concern, Image
from ...pages.documents import decoded, parse_page
from ..failures import cause_among, in_brief
from ..refusals import ACCOUNT, http_concern
from .unchanged import Kept, KeptPages, time_of

LARGEST_RESPONSE = 10_000_000
TIMEOUT = 30.0
"""For a whole exchange, so that a board which drips its answer cannot hold up the others."""
MOST_REDIRECTS = 5


class PageError(ChannelError):
    """One page has failed, and the rest of the board may be well."""


@dataclass
class Response:
    url: str
    status: int
    data: bytes
    charset: str | None = None
    redirected: bool = False

    @cached_property
    def text(self) -> str:
        return decoded(self.data, self.charset)

    @cached_property
    def page(self) -> LexborHTMLParser:
        return parse_page(self.text)


class Web:
    """A browser's session. A refusal such as 403 is returned, as it has a page that says why."""

    def __init__(self, config: BoardConfig) -> None:
        try:
            self.home = httpx.URL(config.url).join(".")
        except httpx.InvalidURL as error:
            raise ChannelError(f"{config.url} is not a board's address: {error}.") from None
        # Other people's programs may share the site, and must not be sent the login.
        self._folder = self.home.path if config.can_post else "/"
        secure = self.home.scheme == "https"
        self._client = httpx.AsyncClient(
            verify=tls_context(config.ca_file)
            if secure
            else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            # phpBB ends a session whose User-Agent changes.
            headers={"User-Agent": _user_agent(), "Accept-Encoding": "gzip"},
            timeout=None,
            trust_env=False,
        )
        self.cookies, self.headers = self._client.cookies, self._client.headers
        # A member's pages hold tokens, which must be fresh.
        self._kept = None if config.can_post else KeptPages()

    async def get(self, address: str) -> Response:
        return await self._exchange("GET", address)

    async def post(
        self, address: str, fields: Mapping[str, str], images: Sequence[tuple[str, Image]] = ()
    ) -> Response:
        """Each image comes with the name of its field."""
        files = [(field, (image.name, image.png, "image/png")) for field, image in images]
        return await self._exchange("POST", address, data=fields, files=files or None)

    async def put(self, address: str, fields: Mapping[str, str]) -> Response:
        return await self._exchange("PUT", address, data=fields)

    async def delete(self, address: str) -> Response:
        return await self._exchange("DELETE", address)

    def forget_pages(self) -> None:
        """Has each page sent whole the next time, whatever the board says of its changes."""
        if self._kept:
            self._kept.forget()

    async def close(self) -> None:
        await self._client.aclose()

    async def _exchange(self, method: str, address: str, **content: Any) -> Response:
        try:
            request = self._client.build_request(method, self.home.join(address), **content)
            async with asyncio.timeout(TIMEOUT):
                for hops in range(MOST_REDIRECTS + 1):
                    self._stay_home(request.url)
                    kept = self._ask_if_changed(request)
                    response = await self._client.send(request, stream=True)
                    try:
                        if not response.next_request:
                            return await self._take(response, kept, redirected=hops > 0)
                        request = response.next_request
                    finally:
                        await response.aclose()
        except TimeoutError:
            raise self._failure("it did not answer in time") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self._failure(_cause(error)) from error
        raise self._page_failure("it redirects without end")

    def _stay_home(self, url: httpx.URL) -> None:
        same_site = (url.scheme, url.netloc) == (self.home.scheme, self.home.netloc)
        if not (same_site and is_under(url.path, self._folder)):
            elsewhere = url.copy_with(query=None, fragment=None, userinfo=b"")
            raise self._page_failure(
                f"it leads to {elsewhere}; if the board has moved, mend its 'url'"
            )

    def _ask_if_changed(self, request: httpx.Request) -> Kept | None:
        """Makes a request conditional if its page is kept, and returns that."""
        for name in ("If-None-Match", "If-Modified-Since"):  # A redirect has inherited them.
            request.headers.pop(name, None)
        kept = self._kept.get(str(request.url)) if self._kept else None
        if kept:
            request.headers.update(kept.conditions)
        return kept

    async def _take(
        self, response: httpx.Response, kept: Kept | None, redirected: bool
    ) -> Response:
        status, address = response.status_code, str(response.url)
        if status == 304 and kept:
            return Response(address, 200, kept.data, kept.charset, redirected)
        wait = _seconds(response.headers.get("Retry-After", ""))
        is_challenge = "cf-mitigated" in response.headers
        about = http_concern(status, wait > 0, is_challenge)
        if about is ACCOUNT:
            if status == 429 and not wait:
                wait = MINUTE
            why = challenged_by("Cloudflare") if is_challenge else f"it answered HTTP {status}"
            raise self._failure(why, wait)
        if about is Concern.UNCLEAR:
            raise self._page_failure(f"it answered HTTP {status}")
        data = bytearray()
        async for chunk in response.aiter_bytes():
            data += chunk
            if len(data) > LARGEST_RESPONSE:
                raise self._page_failure(
                    f"its answer is larger than {LARGEST_RESPONSE // 10**6} MB"
                )
        charset = response.charset_encoding
        if self._kept and status == 200:
            self._kept.keep(address, response.headers, bytes(data), charset)
        return Response(address, status, bytes(data), charset, redirected)

    def _failure(self, why: str, retry_after: float = 0) -> ChannelError:
        return ChannelError(f"Cannot use the board {self.home}: {why}.", retry_after)

    def _page_failure(self, why: str) -> PageError:
        return PageError(str(self._failure(why)))


def challenged_by(challenger: str) -> str:
    return (
        f"{challenger} answered with a challenge, which only a browser can pass; ask the board's "
        "owner to exempt this machine's address, or follow the thread through saved pages"
    )


def _user_agent() -> str:
    return f"pbp-judge/{version('pbp-judge')} (a program that follows the threads of its games)"


def _seconds(retry_after: str) -> float:
    """Capped, so that one wild header cannot stop a game for good."""
    if retry_after.strip().isdecimal():
        return min(float(retry_after), DAY)
    until = time_of(retry_after)
    return min(max(until - time.time(), 0), DAY) if until else 0


def _cause(error: Exception) -> str:
    cause = cause_among(error, ssl.SSLCertVerificationError)
    if isinstance(cause, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({cause.verify_message}); check 'url', or set ca_file"
        )
    if isinstance(error, httpx.ConnectError):
        return "it cannot be reached; check 'url' and the network"
    return in_brief(error)

"""A mail's headers and parts, found in time that grows only with its length. Nothing here raises.

It serves where a mail may be anyone's, or past the reader's limits. Stored fingerprints are made of
what it finds, so for the same mail it must always find the same.
"""

import binascii
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_tz
from functools import cached_property

HEADER_BYTES = 200_000
LONGEST_LINE = 998
KEY = re.compile(r"(?<![a-z0-9])k[a-z2-7]{15}(?![a-z0-9])", re.IGNORECASE | re.ASCII)
"""The shape of a reply key."""

_PART_HEADER_BYTES = 2_000
_MOST_PARTS = 200
_MOST_LEVELS = 8
_FIELD = re.compile(rb"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
_END_OF_HEADERS = re.compile(rb"^(?![!-9;-~]++[ \t]*+:|[ \t]|From )", re.MULTILINE)
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"|\((?:[^()\\]|\\.|\([^()]*+\))*+\)')
_BRACKETED = re.compile(r"<([^<>]*+)>")
_ADDRESS = re.compile(r"[^\s@<>,;:]++@[^\s@<>,;:]++")
_NOT_BASE64 = bytes(n for n in range(256) if not re.fullmatch(rb"[A-Za-z0-9+/]", bytes([n])))


@dataclass(frozen=True)
class Headers:
    fields: list[tuple[str, bytes]]
    """Each name in lower case, with its value as it was sent, from the top down."""

    @classmethod
    def of(cls, raw: bytes) -> "Headers":
        """The headers within the first `HEADER_BYTES` of a mail or a part."""
        head = plain_lines(raw[:HEADER_BYTES].removeprefix(BOM_UTF8))
        head = head[: _start_of_body(head, 0, len(head))]
        return cls([(name.decode().lower(), value) for name, value in _FIELD.findall(head)])

    @cached_property
    def _by_name(self) -> dict[str, list[bytes]]:
        found: dict[str, list[bytes]] = {}
        for name, value in self.fields:
            found.setdefault(name, []).append(value)
        return found

    def all(self, name: str) -> list[bytes]:
        return self._by_name.get(name, [])

    def first(self, name: str) -> str:
        """The topmost header of a name, unfolded; "" if there is none."""
        return " ".join(b"".join(self.all(name)[:1]).decode(errors="replace").split())

    @property
    def sender(self) -> str:
        """The one address in From, in lower case; "" if there is none, or several."""
        value = self.first("from")
        if len(self.all("from")) != 1 or len(value) > LONGEST_LINE:
            return ""
        found = []
        for mailbox in _QUOTED.sub(" ", value).split(","):
            # Whatever stands before the brackets is a name, even if it has an "@".
            written = " ".join(_BRACKETED.findall(mailbox)) if "<" in mailbox else mailbox
            found += _ADDRESS.findall(written)
        return found[0].lower() if len(found) == 1 else ""

    @property
    def kind(self) -> str:
        """The media type, such as "text/plain"."""
        return self.first("content-type").partition(";")[0].strip().lower() or "text/plain"

    def parameter(self, name: str) -> str:
        """A parameter of Content-Type, such as the charset."""
        pattern = rf'(?i); ?{name} ?= ?(?:"([^"]{{1,200}})"|([^ ;"]{{1,200}}))'
        found = re.search(pattern, self.first("content-type")[:_PART_HEADER_BYTES])
        return found[1] or found[2] if found else ""


@dataclass(frozen=True)
class Part:
    headers: Headers
    content: bytes
    """Without its transfer encoding."""


def plain_lines(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def time_in(date: str) -> float | None:
    """The moment that a Date header names; None if it names none."""
    with suppress(ValueError, OverflowError, IndexError):
        if fields := parsedate_tz(date[:200]):
            year, month, day, hour, minute, second = fields[:6]
            local = datetime(year, month, day, hour, minute, min(second, 59), tzinfo=UTC)
            return local.timestamp() - (fields[9] or 0)
    return None


def parts(raw: bytes) -> Iterator[Part]:
    """Each part that has no parts of its own. What lies too deep or too far comes as one."""
    data = plain_lines(raw.removeprefix(BOM_UTF8))
    pending, found = [(0, len(data), 0)], 0
    while pending:
        start, end, level = pending.pop()
        most = _PART_HEADER_BYTES if level else HEADER_BYTES
        headers = Headers.of(data[start : min(end, start + most)])
        body = _start_of_body(data, start, end)
        inner = []
        if headers.kind.startswith("multipart/") and level < _MOST_LEVELS and found < _MOST_PARTS:
            inner = _between_boundaries(data, body, end, headers.parameter("boundary"))
        found += len(inner)
        pending += [(first, last, level + 1) for first, last in reversed(inner)]
        if not inner:
            yield Part(headers, _decoded(data[body:end], headers))


def _start_of_body(data: bytes, start: int, end: int) -> int:
    """After the headers. Where the blank line is missing, any line that is no header ends them."""
    found = _END_OF_HEADERS.search(data, start, end)
    if not found:
        return end
    return found.start() + 1 if data.startswith(b"\n", found.start(), end) else found.start()


def _between_boundaries(data: bytes, start: int, end: int, boundary: str) -> list[tuple[int, int]]:
    """Where each part of a multipart starts and ends."""
    if not boundary:
        return []
    line = re.compile(b"\n--" + re.escape(boundary.encode()) + rb"(--)?[ \t]*+(?![^\n])")
    spans: list[tuple[int, int]] = []
    opened = None
    for found in line.finditer(data, max(start - 1, 0), end):
        if opened is not None:
            spans.append((opened, max(opened, found.start())))
        if found[1]:
            return spans
        opened = min(found.end() + 1, end)
        if len(spans) >= _MOST_PARTS:
            break
    return spans if opened is None else [*spans, (opened, end)]


def _decoded(content: bytes, headers: Headers) -> bytes:
    encoding = headers.first("content-transfer-encoding").lower()
    if encoding == "quoted-printable":
        return binascii.a2b_qp(content)
    if encoding == "base64":
        digits = content.translate(None, _NOT_BASE64)
        if len(digits) % 4 == 1:  # It was cut short, and one digit alone is no byte.
            digits = digits[:-1]
        return binascii.a2b_base64(digits + b"==")
    return content

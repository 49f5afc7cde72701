"""The last answers of a board, kept so that it need not send a page again that has not changed."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from time import monotonic

from ...durations import HOUR

MOST_BYTES = 4_000_000
"""For one board. Pages are kept compressed."""
LONGEST_TRUST = HOUR
"""A board may not count an edit as a change, so each page is fetched whole this often."""


@dataclass(frozen=True)
class Kept:
    conditions: dict[str, str]
    """The headers that ask whether it has changed."""
    packed: bytes
    charset: str | None
    since: float

    @property
    def data(self) -> bytes:
        return zlib.decompress(self.packed)


class KeptPages:
    def __init__(self) -> None:
        self._pages: dict[str, Kept] = {}

    def get(self, address: str) -> Kept | None:
        kept = self._pages.get(address)
        return kept if kept and monotonic() - kept.since < LONGEST_TRUST else None

    def forget(self) -> None:
        self._pages.clear()

    def keep(
        self, address: str, headers: Mapping[str, str], data: bytes, charset: str | None
    ) -> None:
        """Keeps a page that can be asked about, and forgets the oldest if there is no room."""
        self._pages.pop(address, None)
        if not (conditions := _conditions(headers)):
            return
        self._pages[address] = Kept(conditions, zlib.compress(data, 1), charset, monotonic())
        while sum(len(kept.packed) for kept in self._pages.values()) > MOST_BYTES:
            del self._pages[next(iter(self._pages))]


def _conditions(headers: Mapping[str, str]) -> dict[str, str]:
    conditions = {}
    if tag := headers.get("ETag"):
        conditions["If-None-Match"] = tag
    changed, sent = (time_of(headers.get(name, "")) for name in ("Last-Modified", "Date"))
    # A date has whole seconds, so it would miss a post made in the second of the answer.
    if changed and (not sent or changed < sent):
        conditions["If-Modified-Since"] = headers["Last-Modified"]
    return {name: value for name, value in conditions.items() if value.isascii()}


def time_of(header: str) -> float | None:
    """The time in an HTTP date, or None if it is not one."""
    date = parsedate_tz(header)
    try:
        return mktime_tz(date) if date else None
    except (OverflowError, ValueError):
        return None

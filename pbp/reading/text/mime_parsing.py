"""The standard library's MIME parser, kept from the inputs on which it is slow."""

import re
from email.errors import MessageDefect
from email.feedparser import BytesFeedParser
from email.message import Message
from email.policy import Policy, compat32

from ...budget import spend
from ...markup import MOST_LEVELS
from .. import limits

_CHUNK = 8192
_PARSED_HEADERS = ("content-type", "content-disposition", "content-transfer-encoding")
_NUL = re.compile("\0|%00")


class _Defects(list[MessageDefect]):
    """The parser makes an object for every faulty line among the headers."""

    def append(self, defect: MessageDefect) -> None:
        spend(100)
        super().append(defect)


class _Part(Message):
    """A part that checks the limits as the parser builds it, whatever its headers look like."""

    def __init__(self, policy: Policy = compat32) -> None:
        super().__init__(policy)
        self.depth = 0
        self.defects = _Defects()

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, _Part)
        payload.depth = self.depth + 1
        if payload.depth > MOST_LEVELS:
            raise limits.OverLimit(f"its parts are nested more than {MOST_LEVELS} levels deep")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        spend(8)
        if name.lower() in _PARSED_HEADERS:
            if len(value) > limits.MIME_HEADER:
                raise limits.OverLimit(
                    f"it has a MIME header of more than {limits.MIME_HEADER:,} characters"
                )
            # Each look-up of a parameter goes over the whole header again at every semicolon.
            spend(len(value) * 2 + value.count(";") * (30 + len(value) // 100))
            value = _NUL.sub("", value)
        super().set_raw(name, value)


def parsed(raw: bytes) -> Message:
    """Parses a mail a little at a time, so that it can stop at a limit. Raises OverLimit."""
    parts: list[_Part] = []

    def new_part(policy: Policy = compat32) -> _Part:
        spend(100)
        # The parser makes one to try this function, and one for the whole mail.
        if len(parts) >= limits.MIME_PARTS + 2:
            raise limits.OverLimit(f"it has more than {limits.MIME_PARTS:,} parts")
        parts.append(_Part(policy))
        return parts[-1]

    spend(_lines_in(raw) * 3)  # In advance, so that too many are refused before any is parsed.
    parser = BytesFeedParser(new_part)
    for start in range(0, len(raw), _CHUNK):
        chunk = raw[start : start + _CHUNK]
        # Each line is compared with the boundary of every part around it.
        if steps_a_line := parts[-1].depth // 4:
            spend(_lines_in(chunk) * steps_a_line)
        parser.feed(chunk)
    return parser.close()


def _lines_in(data: bytes) -> int:
    return data.count(b"\n") + data.count(b"\r") - data.count(b"\r\n")

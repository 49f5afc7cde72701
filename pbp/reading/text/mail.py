"""A raw mail, opened: who sent it, and what it answers."""

import re
from contextlib import suppress
from dataclasses import dataclass
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.utils import getaddresses
from functools import cached_property

from ...markup import TooDeep
from ...textfiles import decode
from .. import limits
from . import mime
from .automatic import is_automatic

_BLANK_LINE = re.compile(rb"\n\r?\n")


@dataclass
class Mail:
    """Opening reads the headers alone, so a stranger's attachment costs nothing."""

    raw: bytes
    headers: Message
    size: int
    """More than the length of `raw` if only the headers were fetched."""

    def values(self, name: str) -> list[str]:
        """A header's values as they were sent, unfolded."""
        found = (v for k, v in self.headers.raw_items() if k.lower() == name)
        return [" ".join(decode(v.encode("ascii", "surrogateescape")).split()) for v in found]

    @cached_property
    def sender(self) -> str:
        """The one address in From, in lower case; "" if there is none, or several."""
        values = self.values("from")
        if len(values) != 1 or len(values[0]) > 998:
            return ""
        with suppress(RecursionError):
            found = [address for _, address in getaddresses(values) if "@" in address]
            return found[0].lower() if len(found) == 1 else ""
        return ""

    @cached_property
    def subject(self) -> str:
        subject = "".join(self.values("subject")[:1])[:2000]
        with suppress(MessageError, ValueError):
            pieces = decode_header(subject)
            return "".join(p if isinstance(p, str) else decode(p, label) for p, label in pieces)
        return subject

    @property
    def message_id(self) -> str:
        return "".join(self.values("message-id")[:1])

    @cached_property
    def automatic(self) -> bool:
        return is_automatic(self.values, self.sender, self.subject)

    @cached_property
    def parsed(self) -> Message:
        """The mail with all its parts. Raises OverLimit."""
        limits.check_size(self.size)
        return mime.parse(self.raw)

    def opening_text(self) -> str:
        """The start of the body, or "" if it cannot be read."""
        with suppress(limits.OverLimit, TooDeep):
            return self.texts()[0].lstrip()[:10_000]
        return ""

    def texts(self) -> list[str]:
        """The body, then each attached text file. Quotes in HTML come as lines of ">"."""
        return mime.texts(self.parsed)


def open_mail(raw: bytes, size: int = 0) -> Mail:
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    end = _BLANK_LINE.search(raw, 0, limits.HEADER_BYTES)
    head = raw[: end.end() if end else limits.HEADER_BYTES]
    return Mail(raw, BytesParser().parsebytes(head, headersonly=True), max(size, len(raw)))

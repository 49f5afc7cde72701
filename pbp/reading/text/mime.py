"""A raw mail, opened: who sent it, what it answers, and the text of its parts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.utils import getaddresses
from functools import cached_property

from ...markup import MOST_LEVELS, TooDeep, parse_html, to_text
from ...textfiles import decode
from .. import limits
from .automatic import is_automatic

_BLANK_LINE = re.compile(rb"\n\r?\n")
_BOUNDARY = re.compile(rb"boundary\s*=", re.IGNORECASE)
_PART = re.compile(rb"\n--\S[^\n]{0,80}\r?\n(?=content-|\r?\n)", re.IGNORECASE)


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

    def parsed(self) -> Message:
        return BytesParser().parsebytes(self.raw)

    def opening_text(self) -> str:
        """The start of the body, or "" if it cannot be read."""
        with suppress(limits.OverLimit, TooDeep):
            return self.texts()[0].lstrip()[:10_000]
        return ""

    def texts(self) -> list[str]:
        """The body, then each attached text file. Quotes in HTML come as lines of ">"."""
        limits.check_size(self.size)
        # The parser's time grows with parts times levels, so both are counted before it runs.
        if len(_BOUNDARY.findall(self.raw)) > MOST_LEVELS:
            raise limits.OverLimit(f"its parts are nested more than {MOST_LEVELS} levels deep")
        if len(_PART.findall(self.raw)) > limits.MIME_PARTS:
            raise limits.OverLimit(f"it has more than {limits.MIME_PARTS:,} parts")
        try:
            parts = list(_parts(self.parsed()))
        except (RecursionError, MessageError, LookupError, TypeError, UnicodeError) as error:
            raise limits.OverLimit("its MIME structure is damaged") from error
        body = "\n".join(text for text, attached in parts if not attached)
        return [body, *(text for text, attached in parts if attached)]


def open_mail(raw: bytes, size: int = 0) -> Mail:
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    end = _BLANK_LINE.search(raw, 0, limits.HEADER_BYTES)
    head = raw[: end.end() if end else limits.HEADER_BYTES]
    return Mail(raw, BytesParser().parsebytes(head, headersonly=True), max(size, len(raw)))


def _parts(part: Message) -> Iterator[tuple[str, bool]]:
    """Each piece of text, and whether it is an attachment."""
    kind = part.get_content_type()
    if kind.startswith("message/"):
        return
    if part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        if kind == "multipart/alternative":
            yield from _best([list(_parts(child)) for child in children])
        else:
            yield from _in_sequence(children)
        return
    name = (part.get_filename() or "").lower()
    attached = bool(name) or part.get_content_disposition() == "attachment"
    # A multipart whose boundary is lost still holds its text.
    is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    if not (name.endswith(".txt") or (is_text and (not name or "." not in name))):
        return
    data = part.get_payload(decode=True)
    text = decode(data if isinstance(data, bytes) else b"", part.get_content_charset())
    if kind == "text/html":
        text = to_text(parse_html(text), reading=True)
    elif str(part.get_param("format", "")).lower() == "flowed":
        text = _unflow(text, str(part.get_param("delsp", "")).lower() == "yes")
    yield text, attached


def _in_sequence(parts: list[Message]) -> Iterator[tuple[str, bool]]:
    """The pieces of each part. A picture after a colon is named, since the colon leads to it."""
    last = ""
    for part in parts:
        if part.get_content_maintype() == "image" and last.rstrip().endswith(":"):
            last = "(a picture)"
            yield last, False
        for last, attached in _parts(part):
            yield last, attached


def _best(versions: list[list[tuple[str, bool]]]) -> list[tuple[str, bool]]:
    """The richest version, which alone shows struck text, unless only a plainer marks quotes."""

    def merit(version: list[tuple[str, bool]]) -> tuple[bool, bool]:
        text = "\n".join(text for text, _ in version)
        return bool(text.strip()), bool(re.search(r"^>", text, re.MULTILINE))

    return max(reversed(versions), key=merit, default=[])


def _unflow(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, at the same depth of quoting."""
    pieces: list[str] = []
    flowing: int | None = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        if flowing != depth or content == "-- ":
            pieces.append("\n> " if depth else "\n")
        soft = content.endswith(" ") and content != "-- "
        pieces.append(content[:-1] if soft and delete_space else content)
        flowing = depth if soft else None
    return "".join(pieces)[1:]

"""The body of a mail: its MIME parts, and their text."""

import re
from collections.abc import Iterator
from email.errors import MessageError
from email.message import Message
from email.parser import BytesParser

from ...markup import MOST_LEVELS, parse_html, to_text
from ...textfiles import decode
from .. import limits

_BOUNDARY = re.compile(rb"boundary\s*=", re.IGNORECASE)
_PART = re.compile(rb"\n--\S[^\n]{0,80}\r?\n(?=content-|\r?\n)", re.IGNORECASE)
_DAMAGE = (RecursionError, MessageError, LookupError, TypeError, UnicodeError)
_DAMAGED = "its MIME structure is damaged"


def parse(raw: bytes) -> Message:
    """A mail with all its parts. Raises OverLimit."""
    # The parser's time grows with parts times levels, so both are counted before it runs.
    if len(_BOUNDARY.findall(raw)) > MOST_LEVELS:
        raise limits.OverLimit(f"its parts are nested more than {MOST_LEVELS} levels deep")
    if len(_PART.findall(raw)) > limits.MIME_PARTS:
        raise limits.OverLimit(f"it has more than {limits.MIME_PARTS:,} parts")
    try:
        return BytesParser().parsebytes(raw)
    except _DAMAGE as error:
        raise limits.OverLimit(_DAMAGED) from error


def texts(mail: Message) -> list[str]:
    """The body, then each attached text file. Raises OverLimit."""
    try:
        parts = list(_parts(mail))
    except _DAMAGE as error:
        raise limits.OverLimit(_DAMAGED) from error
    body = "\n".join(text for text, attached in parts if not attached)
    return [body, *(text for text, attached in parts if attached)]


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

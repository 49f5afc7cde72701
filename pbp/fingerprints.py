"""What a mail is known by, however it was moved, copied or encoded since.

Fingerprints are stored, so the way in which they are made never changes.
"""

import hashlib
import re
from contextlib import suppress
from email.errors import MessageError
from email.header import decode_header

from .rawmail import KEY, Headers, Part, parts, plain_lines, time_in

_ONE_BYTE_CHARSET = re.compile(r"iso-8859-\d\d?|windows-125\d|koi8-[ru]", re.IGNORECASE)
_LONGEST_RECODED = 1_000_000


def fingerprint(raw: bytes) -> str:
    """The SHA-256 of a mail's sender, Message-ID, Date, reply keys and decoded body."""
    headers = Headers.of(raw)
    written = time_in(headers.first("date"))
    facts = (
        headers.sender,
        headers.first("message-id").replace(" ", "").strip("<>"),
        headers.first("date") if written is None else f"{written:.0f}",
        " ".join(keys_in(headers)),
    )
    digest = hashlib.sha256("\n".join(facts).encode())
    for part in parts(raw):
        digest.update(hashlib.sha256(_as_written(part)).digest())
    return digest.hexdigest()


def keys_in(headers: Headers) -> list[str]:
    """What looks like a reply key, in the first header that has any."""
    for name in ("in-reply-to", "subject", "to", "cc", "references"):
        text = _subject(headers) if name == "subject" else headers.first(name)
        if found := KEY.findall(text):
            return [key.lower() for key in found]
    return []


def _subject(headers: Headers) -> str:
    subject = headers.first("subject")[:2000]
    with suppress(MessageError, ValueError):
        pieces = (piece for piece, _ in decode_header(subject))
        return "".join(p if isinstance(p, str) else p.decode("latin-1") for p in pieces)
    return subject


def _as_written(part: Part) -> bytes:
    """A part's content, less what servers and mailbox files change."""
    content, charset = part.content, part.headers.parameter("charset")
    if _ONE_BYTE_CHARSET.fullmatch(charset) and len(content) <= _LONGEST_RECODED:
        with suppress(LookupError):
            content = content.decode(charset, "replace").encode()
    return (b"\n" + plain_lines(content)).replace(b"\n>From ", b"\nFrom ").strip()

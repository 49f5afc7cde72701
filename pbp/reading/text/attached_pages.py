"""Web pages that are attached to a mail. They are other people's words, and never its text."""

import binascii
import re
from email.message import Message

from ...textfiles import PAGE_NAME

_PIECE_OF_THE_BODY = re.compile(r"ATT\d+\.html?", re.I)
"""What Exchange makes of the text that follows an attachment."""
_ARCHIVE = re.compile(
    rb"\A(?:bplist.{0,2000}?WebMainResource|From: <Saved by |PK\x03\x04.*?\.(?:html?|mht|weba))",
    re.I | re.S,
)
_ONLY_ON_THE_WEB = re.compile(rb"<script\b|<form\b|<!-- saved from url", re.I)
_OFFICE_FILE = re.compile(r"\.(?:docx|xlsx|pptx|od[tsp]|epub)$", re.I)


def page_in(part: Message, name: str) -> bytes | None:
    """The content of a part, if it is a saved page. A phone may give one no ending, or any."""
    if not name and part.get_content_disposition() != "attachment":
        return None
    if _PIECE_OF_THE_BODY.fullmatch(name) or _OFFICE_FILE.search(name):
        return None
    if PAGE_NAME.search(name):
        return _content(part)
    if part.is_multipart():  # Such as a forwarded mail.
        return None
    data = _content(part)
    is_html = data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    is_a_page = _ARCHIVE.match(data) or (is_html and _ONLY_ON_THE_WEB.search(data))
    return data if is_a_page else None


def _content(part: Message) -> bytes:
    """MHTML is MIME itself, so under some types the parser has taken it apart with the mail."""
    if not part.is_multipart():
        data = part.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""
    pieces = [piece for piece in part.walk() if not piece.is_multipart()]
    if str(part.get("content-transfer-encoding")).strip().lower() == "base64":
        return binascii.a2b_base64(b"".join(map(_content, pieces)) + b"==")
    html = (piece for piece in pieces if piece.get_content_type() == "text/html")
    return next(map(_content, html), b"")

"""The body of a mail: its MIME parts, and their text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from functools import partial

from ...budget import counting, spend
from ...markup import parse_html, to_text
from ...textfiles import decode
from .. import limits
from .attached_pages import page_in
from .mime_parsing import parsed

_DAMAGE = (RecursionError, MessageError, LookupError, TypeError, ValueError)
_NARROW = ("", "us-ascii", "utf-8", "iso-8859-1", "windows-1252")


def parse(raw: bytes) -> Message:
    """A mail with all its parts. Raises OverLimit."""
    with counting(), _refusing_damage():
        return parsed(raw)


def texts(mail: Message, in_full: bool = False) -> list[str]:
    """The body, then each attached text file. Raises OverLimit.

    With `in_full`, HTML keeps the words of its quotes and the numbers of its lists.
    """
    with counting(), _refusing_damage():
        parts = list(_parts(mail, in_full))
    body = "\n".join(text for text, attached in parts if not attached)
    return [body, *(text for text, attached in parts if attached)]


def files(mail: Message, suffixes: tuple[str, ...]) -> dict[str, bytes]:
    """The attached files whose names end so, by those names. Raises OverLimit."""
    with _refusing_damage():
        return dict(_files(mail, suffixes))


def _files(part: Message, suffixes: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    if part.get_content_maintype() == "message":
        return
    if part.is_multipart():
        for child in part.get_payload():
            if isinstance(child, Message):
                yield from _files(child, suffixes)
        return
    with suppress(*_DAMAGE):
        name = _name_of(part)
        data = part.get_payload(decode=True) if name.lower().endswith(suffixes) else None
        if isinstance(data, bytes):
            yield name, data


def pages(mail: Message) -> list[tuple[str, bytes]]:
    """The attached web pages, each with its name. Raises OverLimit."""
    with _refusing_damage():
        return list(_pages(mail))


def _pages(part: Message) -> Iterator[tuple[str, bytes]]:
    name = _name_of(part)
    if (page := page_in(part, name)) is not None:
        yield name, page
    elif part.is_multipart() and part.get_content_maintype() != "message":
        for child in part.get_payload():
            if isinstance(child, Message):
                yield from _pages(child)


def _name_of(part: Message) -> str:
    """An attachment's name, without any folders. One that makes no sense is taken as missing."""
    with suppress(*_DAMAGE):
        pieces = decode_header(_written_name(part))
        name = "".join(p if isinstance(p, str) else decode(p, label) for p, label in pieces)
        return " ".join(re.split(r"[/\\]", name)[-1].split())[-100:]
    return ""


def _written_name(part: Message) -> str:
    """As `get_filename`, which would decode by any codec that the sender names, however slow."""
    name = part.get_param("filename", header="content-disposition") or part.get_param("name") or ""
    if isinstance(name, tuple):
        return decode(name[2].encode("raw-unicode-escape"), name[0]).strip()
    return name.strip()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except limits.OverLimit:
        raise
    except _DAMAGE as error:
        raise limits.OverLimit("its MIME structure is damaged") from error


def _parts(part: Message, in_full: bool) -> Iterator[tuple[str, bool]]:
    """Each piece of text, and whether it is an attachment."""
    kind = part.get_content_type()
    if kind.startswith("message/"):
        return
    if kind.startswith(("text/", "multipart/")) and page_in(part, _name_of(part)) is not None:
        return
    if part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        if kind == "multipart/alternative":
            yield from _best([list(_parts(child, in_full)) for child in children])
        else:
            yield from _in_sequence(children, in_full)
        return
    name = _parameter(partial(_written_name, part))
    attached = bool(name) or part.get_content_disposition() == "attachment"
    # A multipart whose boundary is lost still holds its text.
    is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    if not (name.endswith(".txt") or (is_text and (not name or "." not in name))):
        return
    if name.endswith(".toml.txt"):  # A rulebook, whose lines are nobody's orders.
        return
    text = _decoded(part)
    if kind == "text/html":
        text = _html_in_full(text) if in_full else to_text(parse_html(text), reading=True)
    elif _parameter(partial(part.get_param, "format")) == "flowed":
        text = _unflow(text, _parameter(partial(part.get_param, "delsp")) == "yes")
    yield text, attached


def _html_in_full(html: str) -> str:
    tree = parse_html(html, numbers_lists=True)
    for struck in [node for node in tree.walk() if node.tag == "s"]:
        struck.children = []
    return to_text(tree)


def _parameter(look_up: Callable[[], object]) -> str:
    """A header's parameter in lower case. One that makes no sense is taken as missing."""
    with suppress(*_DAMAGE):
        return str(look_up() or "").lower()
    return ""


def _decoded(part: Message) -> str:
    charset = _parameter(part.get_content_charset)
    payload = part.get_payload(decode=True)
    data = payload if isinstance(payload, bytes) else b""
    # One emoji makes a string take four bytes for every character, in each copy of it.
    is_narrow = charset in _NARROW and data.isascii() and b"\0" not in data
    spend(len(data) // (40 if is_narrow else 3) + data.count(b"\n") + data.count(b"\r"))
    return decode(data, charset)


def _in_sequence(parts: list[Message], in_full: bool) -> Iterator[tuple[str, bool]]:
    """The pieces of each part. A picture after a colon is named, since the colon leads to it."""
    last = ""
    for part in parts:
        spend(len(last) // 200)
        if part.get_content_maintype() == "image" and last.rstrip().endswith(":"):
            last = "(a picture)"
            yield last, False
        for last, attached in _parts(part, in_full):
            yield last, attached


def _best(versions: list[list[tuple[str, bool]]]) -> list[tuple[str, bool]]:
    """The richest version, which alone shows struck text, unless only a plainer marks quotes."""

    def merit(version: list[tuple[str, bool]]) -> tuple[bool, bool]:
        text = "\n".join(text for text, _ in version)
        spend(len(text) // 200)
        return bool(text.strip()), text.startswith(">") or "\n>" in text

    return max(reversed(versions), key=merit, default=[])


def _unflow(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, at the same depth of quoting."""
    spend(text.count("\n"))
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

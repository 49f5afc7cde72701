"""The lines of an IMAP server's replies, as data. A literal comes as a bytearray of its own."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass

_LISTED = re.compile(rb'\(([^)]*)\) +(?:NIL|"\\?(.)") +("(?:[^"\\]|\\.)*"|\S+)', re.IGNORECASE)
_UID = re.compile(rb"\bUID (\d+)", re.IGNORECASE)
_SIZE = re.compile(rb"\bRFC822\.SIZE (\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Listed:
    """A folder."""

    name: str
    separator: str
    attributes: frozenset[str]
    """In lower case."""


@dataclass(frozen=True)
class Fetched:
    """The answer to a FETCH, by UID. It may leave out any mail."""

    sizes: dict[int, int]
    texts: dict[int, bytes]
    refusal: str
    """The server's words, if it did not say OK."""


def said(lines: Sequence[bytes]) -> str:
    return " ".join(b"".join(lines[-1:]).decode("utf-8", "replace").split())[:200]


def number(name: str, lines: Sequence[bytes]) -> int:
    if found := re.search(rb"\b%b (\d+)" % name.encode(), b" ".join(lines), re.IGNORECASE):
        return int(found[1])
    raise ValueError(f"it gave no {name} for the folder")


def listed(lines: Sequence[bytes]) -> list[Listed]:
    folders = []
    for n, line in enumerate(lines[:-1]):
        found = _LISTED.match(line)
        if not found or isinstance(line, bytearray):
            continue
        name = found[3]
        if isinstance(lines[n + 1], bytearray):
            name = lines[n + 1]
        elif name.startswith(b'"'):
            name = re.sub(rb"\\(.)", rb"\1", name[1:-1])
        attributes = frozenset(found[1].decode("latin-1").lower().split())
        separator = (found[2] or b"").decode("latin-1")
        folders.append(Listed(name.decode("utf-8", "replace"), separator, attributes))
    return folders


def fetched(result: str, lines: Sequence[bytes]) -> Fetched:
    sizes: dict[int, int] = {}
    texts: dict[int, bytes] = {}
    for n, line in enumerate(lines[:-1]):
        if isinstance(line, bytearray):
            # Its UID comes before it or after it. An empty one stands for a mail that is gone.
            uid = _UID.search(lines[n - 1]) or _UID.search(lines[n + 1])
            if uid and line:
                texts[int(uid[1])] = bytes(line)
        elif (uid := _UID.search(line)) and (size := _SIZE.search(line)):
            sizes[int(uid[1])] = int(size[1])
    return Fetched(sizes, texts, "" if result == "OK" else f"{result} {said(lines)}")


def wire_name(name: str) -> str:
    """A folder's name in modified UTF-7 (RFC 3501, section 5.1.3)."""

    def encode(found: re.Match[str]) -> str:
        return f"&{base64.b64encode(found[0].encode('utf-16-be'), b'+,').decode().rstrip('=')}-"

    return re.sub(r"[^ -~]+", encode, name.replace("&", "&-"))


def plain_name(name: str) -> str:
    """The reverse of `wire_name`."""

    def decode(found: re.Match[str]) -> str:
        if not found[1]:
            return "&"
        return f"+{found[1].replace(',', '/')}-".encode().decode("utf-7", "replace")

    return re.sub(r"&([A-Za-z0-9+,]*)-", decode, name)

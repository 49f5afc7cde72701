"""Text as people's editors and mail programs save it."""

import codecs
import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any
from unicodedata import normalize

from .errors import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_MISLABELS = {"ascii", "iso8859-1", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"}
NOT_CHARSETS = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "undefined"}
"""Python decodes these too, but no text is written in them, and some take quadratic time."""
PAGE_NAME = re.compile(r"\.(?:x?html?|mht(?:ml)?|webarchive)$", re.I)
"""How the name of a web page ends, as a browser saves it."""


def decode(data: bytes, label: str | None = None) -> str:
    """The text in `data`, with plain line ends. The bytes are trusted above their label."""
    text = _decode(data, label)
    if not text.isascii():
        text = text.encode("utf-8", "replace").decode()
    if "\r\r\n" in text:
        text = re.sub(r"\r(?<!\r\r)\r++\n", "\n", text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, label: str | None) -> str:
    for mark, charset in _MARKS:
        if data.startswith(mark):
            return data.decode(charset, "replace")
    head = data[:400]
    if head.count(0) * 4 > len(head):
        big_endian = head[0::2].count(0) > head[1::2].count(0)
        return data.decode("utf-16-be" if big_endian else "utf-16-le", "replace")
    # Other charsets' accented letters are almost never valid UTF-8. ASCII, though, may be the
    # disguise of ISO-2022-JP or UTF-7.
    if not data.isascii():
        with suppress(UnicodeDecodeError):
            return data.decode()
    with suppress(LookupError, ValueError):
        charset = codecs.lookup(label or "ascii").name
        if charset not in _MISLABELS | NOT_CHARSETS:
            return data.decode(charset, "replace")
    damaged = data.decode("utf-8", "replace")
    sound = len(damaged) - len(damaged.encode("ascii", "ignore")) - damaged.count("\ufffd")
    return damaged if sound > damaged.count("\ufffd") else data.decode("cp1252", "replace")


def composed(text: str) -> str:
    """The text with each letter and its accents as one character, where a Mac may save two."""
    if text.isascii():
        return text
    # Letter by letter, because normalising takes the square of the length of a run of accents.
    return re.sub(".[\u0300-\u036f]{1,4}", lambda found: normalize("NFC", found[0]), text)


def read_bytes(path: Path, most: int = -1) -> bytes:
    """A file's content, or its first `most` bytes."""
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def read_table(path: Path) -> dict[str, Any]:
    """A TOML or JSON file."""
    text = re.sub("[\u00a0\u202f]", " ", decode(read_bytes(path))).replace("\u200b", "")
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    try:
        table = json.loads(text, object_pairs_hook=_unique) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = " Use straight quotes, not curly ones." if re.search("[“”‘’]", text) else ""
        kind = "JSON" if is_json else "TOML"
        raise Refusal(f"{path} is not valid {kind}: {error}.{hint}") from None
    if not isinstance(table, dict):
        raise Refusal(f"{path} must hold one object with keys, not a list or a value.")
    return table


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key '{key}' is given twice")
        table[key] = value
    return table

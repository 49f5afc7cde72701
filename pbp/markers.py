"""The two lines that frame everything that the judge writes.

By them the reader knows the judge's own words, however they were quoted or pasted. So that a person
sees a title first, the opening marker stands below the title, and ends in a checksum of it.
"""

import re
import unicodedata
import zlib

_MARKER = re.compile(r"\bpbp[\s\-]{1,3}(ref|end)[\s\-]{1,3}([0-9a-f]{10})\b", re.IGNORECASE)
_CHECKSUM = re.compile(r"-([0-9a-f]{6})\b", re.IGNORECASE)
_HEADING = re.compile(r"\[h\][^\n]{1,150}?\[/h\]|\[b\]\[u\][^\n]{1,150}?\[/u\]\[/b\]")
_TAG = re.compile(r"\[[^\[\]]{0,300}\]")
_UNTITLED = "[b]From the judge[/b]"


def wrap(bbcode: str, mark: str) -> str:
    """Frames a message, and gives it a title if it opens with no heading.

    `mark` is ten hexadecimal digits. Any marker already in the text, a player's, is spoilt.
    """
    title, body = _UNTITLED, _MARKER.sub(r"pbp \1: \2", bbcode)
    if heading := _HEADING.match(body):
        title, body = heading[0], body[heading.end() :].lstrip("\n")
    opening, closing = f"pbp-ref-{mark}-{checksum(title)}", f"pbp-end-{mark}"
    return f"{title}\n[color=#999999]{opening}[/color]\n{body}\n[color=#999999]{closing}[/color]"


def find(text: str) -> list[tuple[bool, str]]:
    """Each marker in `text`, as (whether it opens a message, its mark)."""
    return [(kind.lower() == "ref", mark.lower()) for kind, mark in _MARKER.findall(text)]


def checksum(title: str) -> str:
    """Six hexadecimal digits for a title's letters and digits, whatever marks or tags it has."""
    plain = unicodedata.normalize("NFKD", _TAG.sub("", title)).lower()
    return f"{zlib.crc32(re.sub('[^a-z0-9]', '', plain).encode()) % 16**6:06x}"


def checksum_in(line: str) -> str | None:
    """The checksum of a title, if the line's first marker has one."""
    marker = _MARKER.search(line)
    found = _CHECKSUM.match(line, marker.end()) if marker else None
    return found[1].lower() if found else None

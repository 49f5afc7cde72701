"""The first and last line of everything that the judge writes.

By them the reader knows the judge's own words, however they were quoted or pasted.
"""

import re

_MARKER = re.compile(r"\bpbp[\s\-]{1,3}(ref|end)[\s\-]{1,3}([0-9a-f]{10})\b", re.IGNORECASE)


def wrap(bbcode: str, mark: str) -> str:
    """`mark` is ten hexadecimal digits. Any marker already in the text, a player's, is spoilt."""
    body = _MARKER.sub(r"pbp \1: \2", bbcode)
    return f"[color=#999999]pbp-ref-{mark}[/color]\n{body}\n[color=#999999]pbp-end-{mark}[/color]"


def find(text: str) -> list[tuple[bool, str]]:
    """Each marker in `text`, as (whether it opens a message, its mark)."""
    return [(kind.lower() == "ref", mark.lower()) for kind, mark in _MARKER.findall(text)]

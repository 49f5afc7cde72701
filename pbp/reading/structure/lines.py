"""A line without its bullet and decoration."""

import re
from enum import Enum, auto

from ...budget import spend
from ...smilies import SMILEY, without_smilies

COMMAND = re.compile(r"\s*!\s?(?=[^\W\d])|\s*(?=(?:every|each) (?:round|turn) ?:)", re.IGNORECASE)
_BULLET = re.compile(
    r"\s*(?:(?P<sign>:[a-z_]{2,12}:|\[[ x*]?\]|o(?=\s{2}|\t)|\"(?=\s[^\"]*$)"
    r"|[^\w\s\"'(\[{@!¡¿<.#=|`]{1,4})\s*"
    r"|(?P<count>\d\u20e3|#\d{1,3}[.):]?|0\d(?=\s+[^\W\d])|\(?\d{1,3}\s?(?:\.\)|[.)])(?!\d)|\d{1,3}\s?[:-](?=\s)|\(?[a-zA-Z]\)"
    r"|(?:[a-h]|[IVX]{1,4}|[ivx]{1,4})\.(?=\s))\s*)"
)
_INLINE_NUMBER = re.compile(r"(?<!\S)\(?(\d{1,2}|[a-h])[.)] (?=[^\W\d])")
_OPENS_A_SERIES = re.compile(r"(?:[^:]{0,80}:)?\W{0,9}[1a][.)] |[^)]{0,200}\b[1a]\) ")
_DECORATION = re.compile(r"^[\s*_~=#<>`|]+|(?<![\s*_~=#<>`|])[\s*_~=#<>`|]+$")
_EMPHASIS = re.compile(r"\*\*|__|`|(?<!\w)[*_](?=[^\W\d])|(?<=[^\W\d])[*_](?![\w*])")
_LABEL_END = re.compile(r":| (?:[-–—|=]|->|=>|>>) ")
_POSTSCRIPT = re.compile(r"^\s*p\.? ?s\b\.?:? ", re.IGNORECASE)
_ANSWERED = re.compile(r"^(\W{0,4}[^\W\d]+)\?(?= +(?:\d|(?:yes|no|none)\W{0,3}$))", re.IGNORECASE)
"""A line of a form that is put as a question: "Raid? No"."""
_STRUCK = re.compile(r"~~[^~\n]{1,300}~~")
_BOX = re.compile(r"^[\s\-*•]{0,9}(?:[\[(](?P<mark>[ xX✓✔*]?)[\])]|(?P<sign>[☐☑☒✅✓✔⬜❌✗]))\s*")
_DIVIDER = re.compile(r"\s*[^\w\s]{1,40}\s*[^\W\d]+\s*[-=~*_#—–]{2,40}\s*")


class Box(Enum):
    """A tick box ahead of a line."""

    TICKED = auto()
    EMPTY = auto()


def box_of(raw: str) -> Box | None:
    found = _BOX.match(raw)
    if not found:
        return None
    return Box.EMPTY if (found["sign"] or found["mark"]) in " ☐⬜❌✗" else Box.TICKED


def is_divider(raw: str) -> bool:
    """Whether the line is one word between rules, as "--- BREAK ---" is. Bold type is not."""
    return bool(_DIVIDER.fullmatch(raw)) and not re.fullmatch(
        r"\s*(?:[-*] )?(\*\*|__)\w+\1\s*", raw[:80]
    )


def undecorated(raw: str, keeps_smilies: bool = False) -> tuple[str, str | None]:
    """The text, and the style of its bullet if it has one."""
    spend(10 + len(raw) // 3)
    raw = _EMPHASIS.sub("", _STRUCK.sub("", raw))
    if not keeps_smilies:
        raw = without_smilies(raw)
    raw = _BOX.sub("* ", raw, 1)
    raw = _POSTSCRIPT.sub("PS: ", raw)
    raw = _ANSWERED.sub(r"\1:", raw)
    numbers = _INLINE_NUMBER.findall(raw[:2000])
    # "1) this 2) that" on one line, but not "height 1. Weight 2. Speed 3"
    if numbers[:2] in (["1", "2"], ["a", "b"]) and _OPENS_A_SERIES.match(raw):
        first = _INLINE_NUMBER.sub("", raw, 1)
        return _INLINE_NUMBER.sub("; ", first).strip(), "1"
    bullet = _BULLET.match(raw)
    text = _DECORATION.sub("", raw[bullet.end() :] if bullet else raw)
    return text, bullet and (bullet["sign"] or "1")


def with_smilies(story: str, post: str) -> str:
    """A post's story with its smilies again, which were taken out for reading its orders."""
    lines = filter(SMILEY.search, post.split("\n")) if story else ()
    typed = {undecorated(raw)[0]: undecorated(raw, keeps_smilies=True)[0] for raw in lines}
    return "\n".join(line and typed.get(line, line) for line in story.split("\n"))


def split_label(text: str) -> tuple[str, str]:
    """ "Step 1 - dig" and "Orders: dig" as their label and the rest, which may be empty."""
    found = _LABEL_END.search(text)
    return (text[: found.start()], text[found.end() :].strip()) if found else (text, "")

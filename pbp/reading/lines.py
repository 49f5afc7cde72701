"""A line without its bullet and decoration."""

import re

COMMAND = re.compile(r"\s*!\s?(?=[^\W\d])|\s*(?=(?:every|each) (?:round|turn) ?:)", re.IGNORECASE)
_BULLET = re.compile(
    r"\s*(?:(?P<sign>:[a-z_]{2,12}:|\[[ x*]?\]|o(?=\s{2}|\t)|\"(?=\s[^\"]*$)"
    r"|[^\w\s\"'(\[{@!<.#=|`]{1,4})\s*"
    r"|(?P<count>\d\u20e3|#\d{1,3}[.):]?|\(?\d{1,3}\s?(?:\.\)|[.)])(?!\d)|\d{1,3}\s?[:-](?=\s)|\(?[a-zA-Z]\)"
    r"|(?:[a-h]|[IVX]{1,4}|[ivx]{1,4})\.(?=\s))\s*)"
)
_INLINE_NUMBER = re.compile(r"(?<!\S)\(?(\d{1,2}|[a-h])[.)] (?=[^\W\d])")
_DECORATION = re.compile(r"^[\s*_~=#<>`|]+|(?<![\s*_~=#<>`|])[\s*_~=#<>`|]+$")
_EMPHASIS = re.compile(r"\*\*|__|`|(?<!\w)[*_](?=[^\W\d])|(?<=[^\W\d])[*_](?![\w*])")
_LABEL_END = re.compile(r":| (?:[-–—|=]|->|=>|>>) ")
_POSTSCRIPT = re.compile(r"^\s*p\.? ?s\b\.?:? ", re.IGNORECASE)
_STRUCK = re.compile(r"~~[^~\n]{1,300}~~")


def undecorated(raw: str) -> tuple[str, str | None]:
    """The text, and the style of its bullet if it has one."""
    raw = _EMPHASIS.sub("", _STRUCK.sub("", raw))
    raw = _POSTSCRIPT.sub("PS: ", raw)
    numbers = _INLINE_NUMBER.findall(raw[:2000])
    if numbers[:2] in (["1", "2"], ["a", "b"]):  # "1) this 2) that" on one line
        first = _INLINE_NUMBER.sub("", raw, 1)
        return _INLINE_NUMBER.sub("; ", first).strip(), "1"
    bullet = _BULLET.match(raw)
    text = _DECORATION.sub("", raw[bullet.end() :] if bullet else raw)
    return text, bullet and (bullet["sign"] or "1")


def split_label(text: str) -> tuple[str, str]:
    """ "Step 1 - dig" and "Orders: dig" as their label and the rest, which may be empty."""
    found = _LABEL_END.search(text)
    return (text[: found.start()], text[found.end() :].strip()) if found else (text, "")

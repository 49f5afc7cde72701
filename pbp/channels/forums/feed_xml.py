"""Mending the slips that boards make in a feed's XML, any one of which would lose every post."""

import re

from ...textfiles import decode

LINE_BREAK = "\u2028"
"""Stands for a word processor's line or page break, which XML cannot hold."""
_ENCODING = re.compile(rb"<\?xml[^<>]{0,60}encoding=[\"']([\w-]{1,40})")
_START = re.compile(r"<\?xml\s[^<>]{0,200}>|(?=<(?:rss|feed|rdf:RDF)[\s>])")
_ENDS = ("</rss>", "</feed>", "</rdf:RDF>")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]+")
_CDATA_OR_AMPERSAND = re.compile(
    r"(?P<cdata><!\[CDATA\[.*?(?:\]\]>|\Z))"
    r"|&#(?P<number>[0-9]{1,7}|x[0-9a-fA-F]{1,6});"
    r"|&(?!(?:amp|lt|gt|quot|apos);)",
    re.DOTALL,
)


def mended(data: bytes) -> bytes:
    """The feed in UTF-8, without what XML forbids. One that was cut short stays broken."""
    declared = _ENCODING.search(data)
    text = decode(data, declared[1].decode() if declared else None)
    # A plugin's blank line or PHP's warning may stand before or after the document.
    if start := _START.search(text):
        text = text[start.end() :]
    end, tag = max((text.rfind(tag), tag) for tag in _ENDS)
    if end >= 0:
        text = text[: end + len(tag)]
    text = _FORBIDDEN.sub("", text.replace("\x0b", LINE_BREAK).replace("\x0c", LINE_BREAK))
    return _CDATA_OR_AMPERSAND.sub(_reference, text).encode()


def _stand_in(forbidden: str) -> str:
    return LINE_BREAK if forbidden in "\x0b\x0c" else ""


def _reference(found: re.Match[str]) -> str:
    """Escapes an ampersand that XML does not know, and replaces a forbidden character's number."""
    if found["cdata"]:
        return found[0]
    number = found["number"]
    if not number:
        return "&amp;"
    code = int(number[1:], 16) if number.startswith("x") else int(number)
    if code > 0x10FFFF:
        return ""
    return _stand_in(chr(code)) if _FORBIDDEN.match(chr(code)) else found[0]

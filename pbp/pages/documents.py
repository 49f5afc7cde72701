"""A page's bytes as a document, and the signs that it is not the page that was asked for."""

import codecs
import re
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser

from ..textfiles import NOT_CHARSETS

_DECLARED = re.compile(rb"""<meta[^>]{0,200}?charset\s*=\s*["']?([\w-]{1,30})""", re.I)
_SELF_CLOSED = re.compile(
    r"<(?!(?:area|base|br|col|hr|img|input|link|meta|source|wbr)\b)(\w+)"
    r"""((?:\s[^<>]*["'\s])?)/>""",
    re.I,
)
_END = re.compile(r"</(?:body|html)\b", re.I)
_BOX_TAG = re.compile(r"<(/?)(?:div|article|table)\b", re.I)
_HEAD_END = re.compile(r"</head\b", re.I)
_LOGIN = re.compile(r"""type=["']?password""", re.I)
_CHALLENGES = {
    "Cloudflare": r"cf[-_]chl|cf-browser-verification|<title>(Just a moment|Attention Required)",
    "Anubis": r"anubis_challenge",
    "DDoS-Guard": r"<title>DDoS-Guard",
    "Imperva": r"_Incapsula_Resource",
    "Sucuri": r"sucuri_cloudproxy_js|<title>Sucuri WebSite Firewall",
    "AWS": r"awsWafCookieDomainList",
    "Its firewall": r"(checking|verifying) your browser|verify(ing)? (that )?you are (a )?human",
}
_LARGEST_CHALLENGE = 200_000


class BadPage(Exception):
    """A page cannot be read as one of a thread. Its message is a sentence for a person."""


def decoded(data: bytes, charset: str | None = None) -> str:
    """A page's text. A saved page may have become UTF-8, whatever it says of itself."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if not charset and _is_utf8(data):
        return data.decode()
    declared = _DECLARED.search(data[:5000])
    with suppress(LookupError, ValueError):
        name = codecs.lookup(charset or (declared[1].decode() if declared else "cp1252")).name
        if name not in NOT_CHARSETS:
            return data.decode("cp1252" if name == "iso8859-1" else name, "replace")
    return data.decode("utf-8", "replace")


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def as_html(text: str) -> str:
    """Spells out XHTML's empty elements. Read as HTML, one <iframe/> would swallow the page."""
    return _SELF_CLOSED.sub(r"<\1\2></\1>", text)


def parse_page(text: str) -> LexborHTMLParser:
    return LexborHTMLParser(as_html(text))


def is_cut_short(text: str) -> bool:
    """Whether the page breaks off in its middle, as when a download or a server's script died."""
    head = _HEAD_END.search(text)
    if _END.search(text, head.end() if head else 0):
        return False
    ends = _BOX_TAG.findall(text)
    return ends.count("") > ends.count("/")


def challenger_of(text: str) -> str | None:
    """Who is asking for proof of a browser, if that is what a page without posts does."""
    if len(text) > _LARGEST_CHALLENGE or _LOGIN.search(text):
        return None
    return next((who for who, sign in _CHALLENGES.items() if re.search(sign, text, re.I)), None)

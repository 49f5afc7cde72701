"""Quotes and struck text that a forum engine marks with classes of its own, not with tags."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..budget import spend

_QUOTES = (
    ".bbcode_quote, .quote_container, "  # vBulletin 4 and 5
    ".bbCodeQuote, .bbCodeBlock--quote, "  # XenForo 1 and 2
    ".ipsQuote, div.blockquote, .quotemain, "  # Invision 4, 3 and 2
    ".quotecontent, .quotediv, "  # phpBB's subsilver2 and themes after it
    ".mycode_quote, .quote_body, "  # MyBB
    ".bbc_standard_quote, .bbc_alternate_quote, div.quote"  # SMF 2 and 1
)
_TITLES = ".quotetitle, .quotetop, .quoteheader, .quote_header, p.citation"
"""Each stands before its quote, not in it."""
_STRUCK = ".bbcode-s, .bbc_strike, .mycode_s"
_SAYS_QUOTE = re.compile(r"^quote\b|\b(wrote|said):?$", re.IGNORECASE)
_SAYS_SPOILER = re.compile(r"\W*(spoiler|hidden)\b", re.IGNORECASE)
_HIDDEN = re.compile(r"display: ?none", re.IGNORECASE)


def mark_quotes(page: LexborHTMLParser) -> None:
    """Marks each engine's quotes and struck text as `parse_html` knows them, and drops titles."""
    # Backwards, so that an element is never looked at after the one around it was removed.
    for title in reversed(page.css(_TITLES)):
        box = _next_element(title)
        if box and _is_spoiler(title, box):
            box.attrs["class"] = ""
        else:
            title.decompose()
    for title in reversed(page.css("div.smallfont")):
        _mark_vbulletin_3(title)
    for box in page.css(_QUOTES):
        if "spoiler" not in (box.attributes.get("class") or "").lower():
            box.attrs["class"] = "quote"
    for element in page.css(_STRUCK):
        element.attrs["style"] = "text-decoration: line-through"


def _mark_vbulletin_3(title: LexborNode) -> None:
    """Marks the table below a small title as a quote. No class says that it is one."""
    box = _next_element(title)
    if not box or _is_spoiler(title, box):
        return
    if box.tag == "table" or _SAYS_QUOTE.search(_words(title)):
        box.attrs["class"] = "quote"
        title.decompose()
    elif box.tag == "pre":
        title.decompose()


def _is_spoiler(title: LexborNode, box: LexborNode) -> bool:
    """Is this a spoiler? Boards build theirs from a quote's classes, to borrow its looks."""
    if _SAYS_QUOTE.search(_words(title)):
        return False
    if _SAYS_SPOILER.match(_words(title)) or title.css_first("input, button"):
        return True
    outermost = (box, next(box.iter(), box))
    return any(_HIDDEN.search(element.attributes.get("style") or "") for element in outermost)


def _words(element: LexborNode) -> str:
    text = element.text()
    spend(20 + len(text) // 10)
    return " ".join(text.split())


def _next_element(element: LexborNode) -> LexborNode | None:
    """The element that follows with no text in between."""
    node = element.next
    while node and not node.is_element_node:
        if node.is_text_node and (node.text_content or "").strip():
            return None
        node = node.next
    return node

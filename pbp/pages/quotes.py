"""Quotes and struck text that a forum engine marks with classes of its own, not with tags."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..budget import spend

_QUOTE_CLASS = re.compile(
    r"(?:^|\s)(?:quote[\w-]*|[\w-]*(?<!selectto)(?<!multi)quote(?:[-_]?(?:box|block))?)(?:\s|$)",
    re.IGNORECASE,
)
"""Every engine and theme has its own: quotemain, bbcode_quote, bbCodeBlock--quote, ipsQuote."""
_LONGEST_CLASSES = 200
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
    for title in reversed(page.css("div.smallfont, div:has(> label)")):
        _mark_vbulletin_3(title)
    for name in page.css("body * > div:first-child > strong"):
        _mark_by_attribution(name)
    for box in page.css("[class*=quote i]"):
        classes = (box.attributes.get("class") or "")[:_LONGEST_CLASSES]
        if _QUOTE_CLASS.search(classes) and "spoiler" not in classes.lower():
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


def _mark_by_attribution(name: LexborNode) -> None:
    """Marks the box that opens with vBulletin's "Originally Posted by NAME", in any theme."""
    line, before = name.parent, name.prev
    words = (before.text_content or "") if before else ""
    if line and line.parent and words.strip().lower() == "originally posted by":
        line.parent.attrs["class"] = "quote"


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

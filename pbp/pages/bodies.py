"""A post's HTML, back to the BBCode that its author meant."""

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..budget import OverLimit, counting, spend
from ..markup import Node, checked_html, inert, parse_html
from .quotes import mark_quotes

_FURNITURE = (
    # Attributions hold dates such as "2 minutes ago", which would pass for edits.
    "blockquote cite, aside.quote > .title, aside.onebox, "
    ".codebox > p, .codeblock > .title, .codeheader, .inline-attachment, .lightbox-wrapper, "
    "button, .bbcode_description, .bbcode_postedby, .ipsQuote_citation, .codetitle"
)
_CODE_BOXES = "div.codeblock, code.bbc_code, div.codecontent, div.code"
_SPOILER_TITLES = "summary, .bbCodeSpoiler-button-title, .SpoilerTitle"
_NAMED_SMILIES = {"Smile": ":)", "Wink": ";)", "Big Grin": ":D", "Tongue": ":P", "Sad": ":("}
"""MyBB puts a smiley's name where the others put what was typed."""
_ADDRESS = re.compile(r"http\S+|[\w./-]+\.(?:php|html)\S*")
"""phpBB shows a link to its own pages without the board's address."""
_CODE_TAG = re.compile(r"\[(?=(?:code|pre|php)\b)", re.I)


def text_of(element: LexborNode | None) -> str:
    return " ".join(element.text().split()) if element else ""


def read_body(html: str) -> tuple[str, str]:
    """The BBCode, and why it could not be read, if it could not."""
    try:
        return write_body(body_tree(html)), ""
    except OverLimit as error:
        return "", f"{error}."


def body_tree(html: str) -> Node:
    """Raises OverLimit."""
    with counting():
        return parse_html(_without_furniture(checked_html(html)))


def _without_furniture(html: str) -> str:
    """The HTML with what the board added taken out, and its quotes and code boxes marked."""
    page = LexborHTMLParser(html)
    mark_quotes(page)
    _keep_spoiler_titles(page)
    for element in reversed(page.css(_FURNITURE)):
        element.decompose()
    for image in page.css("img"):
        classes, alt = image.attributes.get("class") or "", image.attributes.get("alt") or ""
        if "smilie" in classes.split():
            alt = _NAMED_SMILIES.get(alt, "" if alt[:1].isalpha() else alt)
        image.attrs["alt"] = alt if re.search("smil|emoji", classes) else ""
    for link in page.css("a[href^=http]"):
        if _is_shortened(link):
            link.inner_html = escape(link.attributes["href"] or "")
    # A board's own spoiler tag hides its text until a click, and orders may be in it.
    for element in page.css("[style*=display]"):
        element.attrs["style"] = (element.attributes["style"] or "").replace("display", "")
    for box in reversed(page.css(_CODE_BOXES)):
        inside = box.inner_html or ""
        lines = re.split(r"<br>\n?", inside)
        spend(len(inside) // 10 + len(lines) * 100)
        text = "\n".join(_bare(line) for line in lines)
        box.inner_html = f"<pre>{escape(text)}</pre>"
    return page.html or ""


def _keep_spoiler_titles(page: LexborHTMLParser) -> None:
    """Makes a heading of each, since "Plans for later" changes what the lines below it mean."""
    for title in reversed(page.css(_SPOILER_TITLES)):
        words, box = text_of(title), title
        spend(20 + len(words))
        while box.parent and box.parent.tag in ("span", "button"):
            box = box.parent
        heading = page.create_node("div")
        heading.inner_html = escape(f"{words.rstrip(':')}:" if words else "")
        box.insert_before(heading)
        title.inner_html = ""


def _is_shortened(link: LexborNode) -> bool:
    """Whether the board has cut down an address that was typed whole, as in "!set thread URL"."""
    address = link.attributes["href"] or ""
    start, _, end = (part.strip() for part in text_of(link).partition("..."))
    return bool(_ADDRESS.fullmatch(start)) and start in address and address.endswith(end)


def write_body(tree: Node) -> str:
    return _write(tree, False).replace("\xa0", " ").strip()


def _bare(html: str) -> str:
    body = LexborHTMLParser(f"<body>{html}").body
    return body.text().strip("\n") if body else ""


def _write(node: Node | str, enclosed: bool) -> str:
    """A tag that the board left as text, such as [s] on phpBB, still says what its author meant.

    But none may end a real quote, strike or code box, or swallow the start of one.
    """
    if isinstance(node, str):
        return inert(node) if enclosed else _CODE_TAG.sub(inert("["), node)
    enclosed |= node.tag in ("quote", "s", "code")
    inner = "".join([_write(child, enclosed) for child in node.children])
    if node.tag == "hr":
        return "[hr]"
    if node.tag == "*":
        return f"[*]{inner.strip()}\n"
    return f"[{node.tag}]{inner}[/{node.tag}]" if node.tag else inner

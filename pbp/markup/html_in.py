"""HTML from mail programs and forums, read into the tree."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..budget import counting, spend
from .html_nesting import checked_html
from .tree import MOST_LEVELS, Node, TooDeep

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_TAGS = {
    **dict.fromkeys(("s", "strike", "del"), "s"),
    **dict.fromkeys(("ul", "ol"), "list"),
    **dict.fromkeys(("td", "th"), "td"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "h"),
    "li": "*",
    "table": "table",
    "tr": "tr",
    "blockquote": "quote",
    "pre": "code",
    "hr": "hr",
}
_LINES = {"div", "p", "dd", "dt", "dl", "section", "article", "center", "details", "summary"}
_UNSEEN = {"head", "style", "script", "title", "template", "noscript", "-comment"}
_QUOTES = re.compile(
    r"yahoo_quoted|^quote$|quoted-content|ydp\w{1,40}quoted|zmail_extra$|replyBody", re.I
)
_SPACE = re.compile(r"[ \t\r\n\f]+")
_NUMBERED = "numbered list"
_Exit = tuple[str, bool, bool]
"""An element's name, whether it opened a node, and whether it keeps its spaces."""


def parse_html(source: str, numbers_lists: bool = False) -> Node:
    """Keeps only lines, lists, tables, code, quotes and struck text. Raises OverLimit.

    With `numbers_lists`, an outermost numbered list becomes lines that start with their numbers.
    """
    from selectolax.lexbor import LexborHTMLParser  # Most mail has plain text, and needs none.

    builder = _Builder(numbers_lists)
    with counting():
        if body := LexborHTMLParser(checked_html(source)).body:
            builder.read(body)
    return builder.stack[0]


class _Builder:
    def __init__(self, numbers_lists: bool) -> None:
        self.numbers_lists = numbers_lists
        self.number = 0
        """Of the next item, inside a list that is being numbered."""
        self.stack = [Node()]
        self.line_open = False
        self.keeping_spaces = 0

    def read(self, body: "LexborNode") -> None:
        # Not recursive: mail programs nest their wrappers deeper than Python's stack.
        pending: list[LexborNode | _Exit] = [body]
        while pending:
            spend(3)
            item = pending.pop()
            if isinstance(item, tuple):
                self._leave(*item)
            elif item.tag == "-text":
                self._text(item.text_content or "")
            elif exit := self._enter(item):
                pending.append(exit)
                pending += reversed(list(item.iter(include_text=True)))

    def _enter(self, element: "LexborNode") -> _Exit | None:
        name, attributes = element.tag or "", element.attributes
        style = (attributes.get("style") or "").replace(" ", "").lower()
        if name in _UNSEEN or "display:none" in style:
            return None
        if name == "br":
            self._add("\n")
            return None
        if name == "img":
            alt = attributes.get("alt") or ""
            self._text(alt if len(alt) <= 12 else "")  # A smiley, such as "8)", was typed text.
            return None
        if self.numbers_lists and (exit := self._number(name, attributes)):
            return exit
        tag = _TAGS.get(name)
        if any(_QUOTES.search(attributes.get(key) or "") for key in ("class", "id", "name")):
            tag = "quote"
        elif "line-through" in style:
            tag = "s"
        elif tag == "quote" and "border:none" in style and "border-left" not in style:
            tag, name = None, "div"  # Gmail's indent button.
        # Word's paragraphs have no margin, and so are single lines.
        if name == "p" and ("Mso" in (attributes.get("class") or "") or "margin" in style):
            name = "div"
        if name in _LINES or (tag and tag != "s"):
            self._end_line(written=name in _LINES)
        if tag:
            node = Node(tag)
            self.stack[-1].children.append(node)
            self.stack.append(node)
            if len(self.stack) > MOST_LEVELS + 1:
                raise TooDeep
        keeps = name == "pre" or "white-space:pre" in style
        self.keeping_spaces += keeps
        return name, bool(tag), keeps

    def _number(self, name: str, attributes: Mapping[str, str | None]) -> _Exit | None:
        """Enters a numbered list or one of its items. None for any other element."""
        if self.stack[-1].tag in ("list", "*"):
            return None
        given = attributes.get("start") or attributes.get("value") or ""
        first = int(given) if given.isdecimal() and len(given) < 4 else None
        if name == "ol" and not self.number:
            self.number = first or 1
            return _NUMBERED, False, False
        if name != "li" or not self.number:
            return None
        self._end_line(written=True)
        self.number = (first or self.number) + 1
        self._add(f"{self.number - 1}. ")
        self.line_open = False  # Or a paragraph in the item would start below its number.
        return "div", False, False

    def _leave(self, name: str, opened: bool, keeps: bool) -> None:
        if name == _NUMBERED:
            self.number = 0
        self.keeping_spaces -= keeps
        if opened and self.stack.pop().tag != "s":
            self.line_open = False
        elif name in _LINES:
            self._end_line(written=True)
            if name == "p" and self.stack[-1].tag not in ("*", "td"):
                self._add("\n")

    def _text(self, text: str) -> None:
        if not self.keeping_spaces:
            spend(len(text) // 8)
            text = _SPACE.sub(" ", text)
            last = self.stack[-1].children[-1:]
            if not self.line_open or (last and isinstance(last[0], str) and last[0][-1] == " "):
                text = text.lstrip(" ")
        if text:
            self._add(text)

    def _add(self, text: str) -> None:
        self.stack[-1].children.append(text)
        self.line_open = not text.endswith("\n")

    def _end_line(self, written: bool) -> None:
        if self.line_open and written:
            self._add("\n")
        self.line_open = False

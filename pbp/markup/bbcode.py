"""BBCode, in and out."""

import re
from collections.abc import Collection

from ..budget import spend
from .text import to_text
from .tree import MOST_LEVELS, Node, TooDeep

PORTABLE = frozenset({"b", "i", "u", "color", "code", "quote", "list", "url", "img"})
"""The tags that phpBB, MyBB and SMF all render as installed."""

_JOINER = "\u2060"
_TAG = re.compile(
    r"\[(/?)(\*|[a-z][a-z0-9]{0,9})(?:([= ])([^\[\]\n]{0,300}))?(:[a-z0-9]+)?\]", re.I
)
_SAME = {
    **dict.fromkeys(("strike", "del"), "s"),
    **dict.fromkeys(("ul", "ol", "olist"), "list"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "heading"), "h"),
    **dict.fromkeys(("hide", "spoil", "ispoiler"), "spoiler"),
    **dict.fromkeys(("pre", "php"), "code"),
    "li": "*",
    "th": "td",
    "colour": "color",
    "centre": "center",
    "strong": "b",
    "em": "i",
}
_STYLES = {"size", "font", "align", "left", "right", "justify", "indent", "sub", "sup", "tt"}
_STYLES |= {"highlight", "glow", "shadow", "email", "user", "mention", "icode", "tbody", "thead"}
_KNOWN = PORTABLE | _STYLES | {"s", "h", "hr", "*", "spoiler", "table", "tr", "td", "center"}
_CODE_END = re.compile(r"\[/(?:code|pre|php)\]", re.I)


def inert(text: str) -> str:
    """`text` such that no forum, nor `parse_bbcode`, finds a tag in it. It looks the same."""
    return text.replace("[" + _JOINER, "[").replace("[", "[" + _JOINER)


def as_code(text: str) -> str:
    """A code box. MyBB trims its text, which would move a table's headings off their columns."""
    guard = _JOINER if text.startswith(" ") else ""
    return f"[code]{guard}{inert(text)}[/code]"


def parse_bbcode(source: str) -> Node:
    """Unknown tags stay text. A closing quote tag that nothing opened is a `/quote` node."""
    spend(source.count("[") * 8)
    stack = [Node()]
    at = 0

    def text(piece: str) -> None:
        if piece:
            stack[-1].children.append(piece.replace("[" + _JOINER, "["))

    while found := _TAG.search(source, at):
        text(source[at : found.start()])
        at = found.end()
        spend(len(stack) // 4)
        tag = _SAME.get(found[2].lower(), found[2].lower())
        # "[i think so]" is a remark in brackets, not a tag with attributes.
        if tag not in _KNOWN or (found[3] == " " and "=" not in found[4]):
            text(found[0])
        elif found[1]:
            _close(stack, tag)
        elif tag == "code":
            end = _CODE_END.search(source, at)
            body = source[at : end.start() if end else None].replace("[" + _JOINER, "[")
            stack[-1].children.append(Node("code", "", [body.removeprefix(_JOINER).strip("\n")]))
            at = end.end() if end else len(source)
        else:
            _open(stack, Node(tag, (found[4] or "").strip("\"' "), closed=tag in ("*", "hr")))
    text(source[at:])
    return stack[0]


def _open(stack: list[Node], node: Node) -> None:
    if node.tag == "*":
        inner = next((n for n in reversed(stack) if n.tag in ("*", "list")), None)
        if inner and inner.tag == "*":
            _close(stack, "*")
    stack[-1].children.append(node)
    if node.tag != "hr":
        stack.append(node)
    if len(stack) > MOST_LEVELS + 1:
        raise TooDeep


def _close(stack: list[Node], tag: str) -> None:
    for depth in range(len(stack) - 1, 0, -1):
        if stack[depth].tag == tag:
            stack[depth].closed = True
            del stack[depth:]
            return
        # Misnested styling must not end a quote or a strike early, and so bring it to life.
        if stack[depth].tag == "quote" or (stack[depth].tag == "s" and tag != "quote"):
            break
    if tag == "quote":
        stack[-1].children.append(Node("/quote"))


def to_bbcode(node: Node, tags: Collection[str] = ()) -> str:
    """BBCode that uses only the portable tags and `tags`, with all text inert."""
    return _write(node, PORTABLE | set(tags)).strip("\n")


def _write(node: Node | str, tags: Collection[str]) -> str:
    if isinstance(node, str):
        return inert(node)
    tag = node.tag
    if tag == "table" and tag not in tags:
        return as_code(to_text(node))
    if tag == "code":
        return as_code(to_text(node))
    inner = "".join([_write(child, tags) for child in node.contents()])
    if tag == "*":
        return f"\n[*]{inner.strip()}"
    if tag == "list":
        return f"[list]{inner}\n[/list]"
    if tag == "h":
        return f"[b][u]{inner}[/u][/b]"
    if tag == "hr":
        return "[hr]" if tag in tags else "-" * 24
    if tag == "spoiler" and tag not in tags:
        return f"[b]{inert(node.arg)}[/b]\n{inner}" if node.arg else inner
    if tag in tags or tag in ("tr", "td"):
        arg = re.sub(r"[\[\]\"\n]", "", node.arg)
        return f"[{tag}{'=' * bool(arg)}{arg}]{inner}[/{tag}]"
    return inner

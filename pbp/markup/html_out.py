"""The tree as HTML for a phone's mail program: inline styles only, and nothing fetched."""

import re
from html import escape

from .tree import BLOCKS, Node

_CELL = "padding:3px 8px 3px 0;border-bottom:1px solid #8884;vertical-align:top"
_ELEMENTS = {
    "b": ("b", ""),
    "i": ("i", ""),
    "u": ("u", ""),
    "s": ("s", ""),
    "*": ("li", "margin:2px 0"),
    "tr": ("tr", ""),
    "td": ("td", _CELL),
    "h": (
        "h2",
        "font-size:1.1em;margin:18px 0 6px;padding-bottom:2px;border-bottom:2px solid #4a7fb5",
    ),
    "list": ("ul", "margin:4px 0 8px;padding-left:22px"),
    "table": ("table", "border-collapse:collapse;width:100%;margin:4px 0 8px;font-size:.9em"),
    "quote": ("div", "margin:6px 0;padding:2px 10px;border-left:3px solid #8886"),
    "center": ("div", "text-align:center"),
    "code": (
        "pre",
        "margin:6px 0;padding:8px 10px;background:#8882;border-radius:4px;white-space:pre-wrap;"
        "font:.9em/1.45 Menlo,Consolas,monospace",
    ),
}
_PAGE = (
    "font:16px/1.45 -apple-system,Segoe UI,Roboto,sans-serif;max-width:40em;overflow-wrap:anywhere"
)


def to_html(node: Node) -> str:
    """One `div`. An `img` node names a picture that travels with it, and is left out."""
    return f'<div style="{_PAGE}">{_inner(node)}</div>'


def _inner(node: Node) -> str:
    children = node.contents()
    blocks = [isinstance(child, Node) and child.tag in BLOCKS for child in children]
    pieces = []
    for n, child in enumerate(children):
        if isinstance(child, Node):
            pieces.append(_element(child))
            continue
        # Blocks bring their own margins.
        if n and blocks[n - 1]:
            child = child.lstrip("\n")
        if blocks[n + 1 : n + 2] == [True] or (node.tag == "*" and n == len(children) - 1):
            child = child.rstrip("\n")
        text = escape(child, quote=False)
        pieces.append(text if node.tag == "code" else text.replace("\n", "<br>\n"))
    return "".join(pieces)


def _element(node: Node) -> str:
    if node.tag == "hr":
        return '<hr style="border:0;border-top:1px solid #8886;margin:14px 0">'
    if node.tag == "img":
        return ""
    inner = _inner(node)
    if node.tag == "color" and re.fullmatch(r"#?\w+", node.arg):
        return f'<span style="color:{node.arg}">{inner}</span>'
    if node.tag == "url" and re.match(r"https?://", node.arg):
        return f'<a href="{escape(node.arg)}">{inner}</a>'
    if node.tag == "spoiler":
        return f"<div><b>{escape(node.arg)}</b><br>{inner}</div>" if node.arg else inner
    if node.tag not in _ELEMENTS:
        return inner
    name, style = _ELEMENTS[node.tag]
    return f'<{name} style="{style}">{inner}</{name}>' if style else f"<{name}>{inner}</{name}>"

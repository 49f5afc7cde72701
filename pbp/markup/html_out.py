"""The tree as HTML for a phone's mail program. Nothing is fetched.

Its styles are inline, since some programs drop all others. Only dark mode needs `stylesheet`.
"""

import re
from html import escape

from .. import markers
from .colours import for_dark_page, is_colour
from .tree import BLOCKS, Node

_CELL = "border-bottom:1px solid #8884;vertical-align:top"
_TABLE = "border-collapse:collapse;margin:4px 0 8px"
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
_DARK_LINK = "#8ab4f8"
_NUMBER = re.compile(r"[-+−▲▼×]?\d[\d,./-]{0,14}[kMBT%]?|-")
_NARROW = 3
"""A table of so many columns is no wider than it needs, which keeps a label near its number."""
_WIDE = 6
"""A table of so many columns fits a phone only in small type, set close."""
_LONGEST_WORD = 14
"""A cell with a longer one may break it, to keep the table on the screen."""


def to_html(node: Node) -> str:
    """One `div`. An `img` node names a picture that travels with it, and is left out."""
    return f'<div style="{_PAGE}">{_inner(node)}</div>'


def stylesheet(node: Node) -> str:
    """The CSS for a page that holds `to_html(node)`. It suits links and colours to dark mode."""
    colours = {one.arg.lower() for one in node.walk() if one.tag == "color" and is_colour(one.arg)}
    rules = [f".c{c[1:]}{{color:{for_dark_page(c)}!important}}" for c in sorted(colours)]
    dark = f"a{{color:{_DARK_LINK}}}{''.join(rules)}"
    return f":root{{color-scheme:light dark}}\n@media (prefers-color-scheme:dark){{{dark}}}"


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
    if node.tag == "table":
        return _table(node)
    inner = _inner(node)
    if node.tag == "color" and re.fullmatch(r"#?\w+", node.arg):
        return _coloured(node, inner)
    if node.tag == "url" and re.match(r"https?://", node.arg):
        return f'<a href="{escape(node.arg)}">{inner}</a>'
    if node.tag == "spoiler":
        titled = f'<div style="margin:6px 0"><b>{escape(node.arg)}</b><br>{inner}</div>'
        return titled if node.arg else inner
    if node.tag not in _ELEMENTS:
        return inner
    name, style = _ELEMENTS[node.tag]
    return f'<{name} style="{style}">{inner}</{name}>' if style else f"<{name}>{inner}</{name}>"


def _coloured(node: Node, inner: str) -> str:
    if " " not in inner and markers.find(inner):
        return f'<span style="color:{node.arg};font-size:10px">{inner}</span>'
    dark = f' class="c{node.arg[1:].lower()}"' if is_colour(node.arg) else ""
    return f'<span{dark} style="color:{node.arg}">{inner}</span>'


def _table(node: Node) -> str:
    """Columns of numbers are set to the right, and no number or short label is ever broken."""
    rows = [row.nodes("td") for row in node.nodes("tr")]
    texts = [[_text(cell) for cell in row] for row in rows]
    width = max(map(len, rows), default=0)
    numeric = [_is_numeric([row[n] for row in texts if n < len(row)]) for n in range(width)]
    if width <= _NARROW:
        size, gap = "min-width:60%", 12
    elif width < _WIDE:
        size, gap = "width:100%;font-size:.9em", 10
    else:
        size, gap = "width:100%;font-size:.8em", 6
    lines = []
    for row, row_texts in zip(rows, texts, strict=True):
        cells = []
        for n, (cell, text) in enumerate(zip(row, row_texts, strict=True)):
            is_a_label = n == 0 and width <= _NARROW and len(text) <= _LONGEST_WORD
            style = _cell_style(text, numeric[n], is_a_label, gap if n < width - 1 else 0)
            cells.append(f'<td style="{style}">{_inner(cell)}</td>')
        lines.append(f"<tr>{''.join(cells)}</tr>")
    table = f'<table style="{_TABLE};{size}">{"".join(lines)}</table>'
    return f'<div style="overflow-x:auto">{table}</div>'


def _is_numeric(column: list[str]) -> bool:
    """Whether most of a column's cells are numbers. The first may be its heading."""
    filled = [text for text in column[1:] if text] or column
    return 2 * sum(bool(_NUMBER.fullmatch(text)) for text in filled) > len(filled)


def _cell_style(text: str, is_numeric: bool, is_a_label: bool, gap: int) -> str:
    style = f"padding:3px {gap}px 3px 0;{_CELL}"
    if is_numeric:
        style += ";text-align:right"
    if is_a_label or _NUMBER.fullmatch(text):
        style += ";white-space:nowrap"
    elif all(len(word) <= _LONGEST_WORD for word in text.split()):
        style += ";overflow-wrap:normal"
    return style


def _text(node: Node) -> str:
    return "".join(c if isinstance(c, str) else _text(c) for c in node.children).strip()

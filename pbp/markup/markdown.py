"""The tree as Markdown, in Discourse's dialect: a line break in the text is one on the page."""

import re
from urllib.parse import quote

from .bbcode import inert
from .text import to_text
from .tree import BLOCKS, Node

_STYLES = ("b", "i", "s")
"""As HTML, because asterisks do not count beside punctuation or across lines."""
_ACTIVE = re.compile(r"[\\`*_\[\]<>|~#&$!]|^[-+=]|(?<!\D)[.)](?=\s|$)", re.M)
_SUMMONS = re.compile(r"(?:(?<![^\W_])@|:)(?=[^\s\u2060])")
"""A mention or an emoji, which Discourse finds even behind a backslash. An address is neither."""


def to_markdown(node: Node) -> str:
    """Text stays text: it makes no emphasis, link, tag, mention or HTML."""
    return _children(node).strip()


def _children(node: Node) -> str:
    written, after_block = "", False
    children: list[Node | str] = []
    for child in node.children:  # What a line starts with can only be told from all of its text.
        if isinstance(child, str) and children and isinstance(children[-1], str):
            children[-1] += child
        else:
            children.append(child)
    for child in children:
        text = _text(child) if isinstance(child, str) else _element(child)
        is_block = isinstance(child, Node) and child.tag in BLOCKS
        if is_block or after_block:
            written, text = written.rstrip() + "\n\n", text.lstrip()
        elif not written or written.endswith("\n"):
            text = text.lstrip(" ")
        written += text
        after_block = is_block or (after_block and not text)
    return written


def _text(text: str) -> str:
    text = re.sub(r"\n[ \t]+", "\n", text.replace("\r", "\n"))  # An indent would start code.
    text = _SUMMONS.sub("\\g<0>\u2060", inert(text))
    indent = " " if text[:1] in (" ", "\t") else ""
    return indent + _ACTIVE.sub(r"\\\g<0>", text.lstrip(" \t"))


def _element(node: Node) -> str:
    tag = node.tag
    if tag == "code":
        code = to_text(node)
        fence = "`" * max([2, *map(len, re.findall("`+", code))]) + "`"
        return f"{fence}text\n{code}\n{fence}"
    if tag == "list":
        return "\n".join("- " + to_markdown(item).replace("\n", "\n  ") for item in node.nodes("*"))
    if tag == "table":
        return _table(node)
    if tag in ("hr", "img"):
        return "---" if tag == "hr" else ""
    inner = _children(node)
    if tag == "h":
        return "### " + " ".join(inner.split())
    if tag == "quote":
        return "\n".join(f"> {line}".rstrip() for line in inner.strip().split("\n"))
    if tag == "spoiler":
        title = re.sub(r"[^\w ,.'-]", "", node.arg) or "Details"
        return f'[details="{title}"]\n{inner.strip()}\n[/details]'
    if tag == "url" and re.match(r"https?://", node.arg):
        return f"[{inner}]({quote(node.arg, safe=':/?#&=%')})"
    if tag in _STYLES and not any(inside.tag in BLOCKS for inside in node.walk()):
        lines = inner.split("\n")
        return "\n".join(f"<{tag}>{line}</{tag}>" if line.strip() else line for line in lines)
    return inner


def _table(node: Node) -> str:
    rows = [
        [" ".join(_children(cell).split()) for cell in row.nodes("td")] for row in node.nodes("tr")
    ]
    width = max(map(len, rows), default=0)
    rows[1:1] = [["---"] * width]
    lines = ("| " + " | ".join(row + [""] * (width - len(row))) + " |" for row in rows)
    return "\n".join(lines) if width else ""

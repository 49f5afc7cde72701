"""The tree as plain text."""

from ..budget import spend
from .tree import BLOCKS, Node


def to_text(node: Node, reading: bool = False) -> str:
    """With `reading`, the form that the reader takes: no struck text and no decoration."""
    return _write(node, reading).strip("\n")


def _write(node: Node, reading: bool) -> str:
    tag = node.tag
    if reading and tag == "s":
        return ""
    if tag == "table":
        return _table(node, reading)
    inner = _children(node, reading)
    if tag == "quote":
        if reading:
            return ">"
        return "\n".join(f"> {line}".rstrip() for line in inner.strip("\n").split("\n"))
    if tag == "*":
        return "- " + inner.strip().replace("\n", "\n" if reading else "\n  ")
    if tag == "h" and not reading:
        return f"{inner}\n{'-' * min(len(inner), 36)}"
    if tag == "hr":
        return "-" * 24
    if tag == "spoiler":
        return f"{node.arg}:\n{inner.strip()}\n" if node.arg else inner
    if tag == "url" and node.arg and node.arg != inner and not reading:
        return f"{inner} ({node.arg})"
    if tag == "img":
        return ""
    return inner.strip("\n") if tag in BLOCKS else inner


def _children(node: Node, reading: bool) -> str:
    pieces: list[str] = []
    after_block = False
    for child in node.children:
        text = child if isinstance(child, str) else _write(child, reading)
        if not text or (node.tag == "list" and text.isspace()):
            continue
        is_block = isinstance(child, Node) and (child.tag in BLOCKS or child.tag == "*")
        apart = pieces and (pieces[-1].endswith("\n") or text.startswith("\n"))
        if pieces and (is_block or after_block) and not apart:
            pieces.append("\n")
        spend(1 + len(text) // 200)  # Each level copies all the text below it.
        pieces.append(text)
        after_block = is_block
    return "".join(pieces)


def _table(node: Node, reading: bool) -> str:
    groups = [node, *node.nodes("tbody", "thead")]
    rows = [
        [_children(cell, reading).strip() for cell in row.nodes("td")]
        for group in groups
        for row in group.nodes("tr")
    ]
    if not any(rows):
        return _children(node, reading)
    if any("\n" in cell for row in rows for cell in row):  # Laid out with a table, not tabular.
        return "\n".join(cell for row in rows for cell in row)
    if reading:
        return "\n".join(" | ".join(filter(None, row)) for row in rows)
    columns = range(max(map(len, rows)))
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in columns]
    return "\n".join(
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)).rstrip()
        for row in rows
    )

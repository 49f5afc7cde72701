"""Putting the long parts of a forum post out of the way, by whatever means its board has."""

import re
from enum import StrEnum
from textwrap import wrap

from jinja2 import pass_context
from jinja2.runtime import Context

from ..markup import Node, as_code, inert, parse_bbcode, to_bbcode, to_text

BOX_WIDTH = 40
"""In characters, which is what a phone shows of a code box."""
_WIDEST_ROW = 52
"""A table's row up to this width is better scrolled to than broken."""
_UNTITLED = "More"
_KEPT_IN_A_SPOILER = ("s", "hr", "table", "center")


class Folding(StrEnum):
    NONE = ""
    """It is not for a thread, so all of it is written out."""
    SPOILER = "spoiler"
    SITE = "site"
    """The long parts are left out, for a link to the game's site."""
    BOX = "box"
    """They go into code boxes, which phpBB, MyBB and SMF keep short, with a scroll bar."""


@pass_context
def folded(context: Context, bbcode: str, title: str = "", stays: bool = False) -> str:
    """A long part of a post. With `stays`, it is in the post even if the site has it too.

    Without a title, its first heading is one.
    """
    folding = Folding(context.get("folding") or "")
    if folding is Folding.NONE:
        return bbcode
    if not bbcode.strip() or (folding is Folding.SITE and not stays):
        return ""
    part = parse_bbcode(bbcode.strip())
    first = part.children[0] if part.children else ""
    if not title and isinstance(first, Node) and first.tag == "h":
        title, part = to_text(Node(children=first.children)), Node(children=part.children[1:])
    if folding is Folding.SPOILER:  # A board's own spoiler tag may not nest.
        heading = re.sub(r'[\[\]"\n]', "", title) or _UNTITLED
        return f"[spoiler={heading}]{to_bbcode(part, _KEPT_IN_A_SPOILER)}[/spoiler]\n"
    return f"[b]{inert(title or _UNTITLED)}[/b]\n{as_code(_as_narrow_text(part))}\n"


def _as_narrow_text(part: Node) -> str:
    """Plain text with its sentences wrapped, since phpBB's box does not wrap them."""
    rows = {row for n in part.walk() if n.tag == "table" for row in to_text(n).split("\n")}
    lines: list[str] = []
    for line in to_text(part).split("\n"):
        if len(line) <= (_WIDEST_ROW if line in rows else BOX_WIDTH):
            is_second_blank = not line and lines and not lines[-1]
            if not is_second_blank:
                lines.append(line)
        else:
            indent = "> " if line.startswith("> ") else "  "
            lines += wrap(
                line,
                BOX_WIDTH,
                subsequent_indent=indent,
                break_long_words=False,
                break_on_hyphens=False,
            )
    return "\n".join(lines)

"""A rulebook that was pasted into a private message, since few boards let one be attached."""

import re

from ..budget import OverLimit, counting
from ..markup import Node, parse_bbcode, to_bbcode, to_text

_TITLE = re.compile(r"^[ \t]*title[ \t]*=", re.IGNORECASE | re.MULTILINE)
_FIRST_LINE = re.compile(r"^[ \t]*(?:#|\w{1,40}[ \t]*=[ \t]*[\"“'\d\[{])", re.MULTILINE)
_HEADING = re.compile(r"\[\W?(?:sheet|things|actions)\b", re.IGNORECASE)


def take_rulebook(body: str) -> tuple[str, str]:
    """A message's BBCode without its rulebook, and that rulebook's text, if it has one.

    A rulebook is a code box with a title and a heading in it. Without a box, it runs from its first
    line to the end of what the author wrote.
    """
    if not _HEADING.search(body):
        return body, ""
    try:
        with counting():
            tree = parse_bbcode(body)
            for box in tree.nodes("code"):
                if _is_a_rulebook(text := _as_typed(box)):
                    tree.children.remove(box)
                    return to_bbcode(tree, {"s"}), text
            return _without_a_box(body, tree)
    except OverLimit:  # The reading will say so.
        return body, ""


def _without_a_box(body: str, tree: Node) -> tuple[str, str]:
    own = [child for child in tree.children if isinstance(child, str) or child.tag != "quote"]
    text = _as_typed(Node(children=own))
    first = _FIRST_LINE.search(text)
    if not first or not _is_a_rulebook(text[first.start() :]):
        return body, ""
    return text[: first.start()], text[first.start() :]


def _is_a_rulebook(text: str) -> bool:
    return bool(_TITLE.search(text) and _HEADING.search(text))


def _as_typed(node: Node) -> str:
    return to_text(node, reading=True) + "\n"

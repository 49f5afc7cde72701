"""Posts for a person to paste into a thread."""

import re

from ..markup import Node, parse_bbcode, to_text
from ..messages import Markup, Paste
from .dialects import Dialect, dialect_of
from .guards import ADDRESS
from .parts import ROOM_FOR_A_PICTURE, mark_of_part, split

_ROOM_FOR_A_LINK = 30
"""For the tags that XenForo and vBulletin put around an address before they measure a post."""
_WIDEST_NUMBER = 9999
"""Stands for a part's number while it is not yet known how many there are."""
_LONGEST_TITLE = 150
"""A longer heading is not repeated above each part."""
_SURELY_TOO_LONG = 10
"""A message of so many times a post's room is not first written whole, which takes long."""
_UNTITLED = Node("h", children=["From the judge"])


def paste_ready(bbcode: str, mark: str, dialect: Dialect, pictures: int = 0) -> Paste:
    """The message as posts that each fit the board. The first has the markers of `mark`.

    There is room left for the tags of so many `pictures`.
    """
    room = max(dialect.longest - ROOM_FOR_A_PICTURE * pictures, dialect.longest // 2)

    def fits(post: Node) -> bool:
        text = dialect.to_paste(post, mark)
        as_a_browser_sends_it = text.replace("\n", "\r\n")
        links = _ROOM_FOR_A_LINK * len(re.findall(ADDRESS, text))
        return dialect.length(as_a_browser_sends_it) + links <= room

    tree = parse_bbcode(bbcode)
    posts = [tree]
    if len(bbcode) > _SURELY_TOO_LONG * room or not fits(tree):
        title, body = _title_and_body(tree)
        parts = split(body, lambda part: fits(_titled(part, title, _WIDEST_NUMBER, _WIDEST_NUMBER)))
        posts = [_titled(part, title, n, len(parts)) for n, part in enumerate(parts, 1)]
    texts = [dialect.to_paste(post, mark_of_part(mark, n)) for n, post in enumerate(posts)]
    return Paste(parts=texts, markup=dialect.MARKUP)


def in_one_piece(bbcode: str, mark: str, dialect: Dialect | None = None) -> str:
    """The message as one post of BBCode, however long. It is in the dialect, if that is BBCode."""
    if not dialect or dialect.MARKUP is not Markup.BBCODE:
        dialect = dialect_of(None)
    return dialect.to_paste(parse_bbcode(bbcode), mark)


def _title_and_body(tree: Node) -> tuple[Node, Node]:
    first = tree.children[0]
    if isinstance(first, Node) and first.tag == "h" and len(to_text(first)) <= _LONGEST_TITLE:
        return first, Node(children=tree.children[1:])
    return _UNTITLED, tree


def _titled(part: Node, title: Node, number: int, count: int) -> Node:
    heading = Node("h", children=[*title.children, f" (part {number} of {count})"])
    return Node(children=[heading, "\n", *part.children])

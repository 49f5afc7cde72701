"""BBCode and HTML to one small tree, and that tree to text, HTML or a forum's markup."""

from .bbcode import as_code, inert, parse_bbcode, to_bbcode
from .html_in import parse_html
from .html_nesting import checked_html
from .html_out import stylesheet, to_html
from .text import to_text
from .tree import MOST_LEVELS, Node, TooDeep

__all__ = [
    "MOST_LEVELS",
    "Node",
    "TooDeep",
    "as_code",
    "checked_html",
    "inert",
    "parse_bbcode",
    "parse_html",
    "stylesheet",
    "to_bbcode",
    "to_html",
    "to_text",
]

"""What an HTML parser would make of a text's tags, estimated before it runs."""

import re
from typing import NamedTuple

from ..budget import spend
from .tree import MOST_LEVELS, TooDeep

_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))"
    r"|<(?P<end>/?)(?P<name>[a-z][^\s/>]*+)(?P<rest>(?:[^=>]++|=\s*+(?:\"[^\"]*+\"|'[^']*+')?)*+)"
    r"|<[!?/][^>]*+",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_ATTRIBUTE_ENDS = " \t\r\n\f/\"'"
_EMPTY = {"br", "hr", "img", "wbr", "meta", "link", "col", "input", "area", "base", "source"}
_END_OPTIONAL = {"p", "li", "td", "th", "tr", "dd", "dt", "tbody", "thead", "option", "o:p"}
_HOLD_TEXT = {"style", "script", "title", "textarea", "xmp", "iframe", "noembed", "noframes"}
_REOPENED = {"a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong"}
_REOPENED |= {"tt", "u"}
"""Left open, each of these is copied into every paragraph that follows, attributes and all."""
_MOST_ALIKE = 3
"""Of elements with the same attributes, the HTML standard reopens only so many."""
_MOST_WRAPPERS = 10 * MOST_LEVELS
_STEPS_A_TAG = 14


class _Open(NamedTuple):
    name: str
    tag: str
    copying: int
    """The steps that it takes to copy this element and those around it, where they are reopened."""


def check_nesting(source: str) -> None:
    """Charges the parser's work, which grows with the square of the depth. Raises OverLimit.

    Where it is not plain that a closing tag closes its element, the element counts as open.
    """
    spend(len(source) // 8 + source.count("=") // 4)
    stack = [_Open("", "", 0)]
    text_of = ""
    for tag in _TOKEN.finditer(source):
        name = (tag["name"] or "").lower()
        if tag["end"] and text_of in ("", name):
            text_of = ""
            _close(stack, name)
        elif name and not tag["end"]:
            if name in _HOLD_TEXT and not text_of:
                text_of = name
            _open(stack, name, tag[0])
        spend(_STEPS_A_TAG + len(stack) // 16 + stack[-1].copying)


def _open(stack: list[_Open], name: str, tag: str) -> None:
    attributes = sum(map(tag.count, _ATTRIBUTE_ENDS))  # At most so many.
    spend(attributes**2 // 200)  # Each is compared with all those before it.
    if name in _EMPTY or (name in _END_OPTIONAL and stack[-1].name == name):
        return
    copying = stack[-1].copying
    if name in _REOPENED and sum(outer.tag == tag for outer in stack[-20:]) < _MOST_ALIKE:
        copying += 5 + len(tag) // 40 + attributes
    stack.append(_Open(name, tag, copying))
    if len(stack) > _MOST_WRAPPERS:
        raise TooDeep


def _close(stack: list[_Open], name: str) -> None:
    for depth in range(len(stack) - 1, 0, -1):
        if stack[depth].name == name:
            del stack[depth:]
            return
        if name in _REOPENED or stack[depth].name not in _END_OPTIONAL:
            return

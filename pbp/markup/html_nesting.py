"""The HTML parser's work, estimated before it runs: it grows with the square of the depth."""

import re
from typing import NamedTuple

from ..budget import spend
from .tree import MOST_LEVELS, TooDeep

_VALUE = r"""(?:"[^"]*+"?|'[^']*+'?|[^ \t\r\n\f>]*+)"""
_ATTRIBUTE = rf"[^ \t\r\n\f/>][^ \t\r\n\f/>=]*+(?:[ \t\r\n\f]*+=[ \t\r\n\f]*+{_VALUE})?"
_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))"
    rf"|<(?P<end>/?)(?P<name>[a-z][^ \t\r\n\f/>]*+)(?:[ \t\r\n\f/]++|{_ATTRIBUTE}){{0,50000}}>?"
    r"|<[!?/][^>]*+>?",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_ATTRIBUTE_ENDS = " \t\r\n\f/\"'"
_EMPTY = {"br", "hr", "img", "wbr", "meta", "link", "col", "input", "area", "base", "source"}
_END_OPTIONAL = {"p", "li", "td", "th", "tr", "dd", "dt", "tbody", "thead", "o:p"}
_LEFT_OUT = {"option", "optgroup", "selectedcontent"}
"""Lexbor is quadratic in a list's options, and writes out of bounds for one inside `<svg>`."""
_HOLD_TEXT = {"style", "script", "title", "textarea", "xmp", "iframe", "noembed", "noframes"}
_REOPENED = {"a", "b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong"}
_REOPENED |= {"tt", "u"}
"""Left open, each of these is copied into every paragraph that follows, attributes and all."""
_MOST_ALIKE = 3
"""Of elements with the same attributes, the HTML standard reopens only so many."""
_MOST_WRAPPERS = 10 * MOST_LEVELS
_STEPS_A_TAG = 12


class _Open(NamedTuple):
    name: str
    tag: str
    copying: int
    """The steps that it takes to copy this element and those around it, where they are reopened."""


def checked_html(source: str) -> str:
    """The same page with no "<" in a comment, an attribute or a script. Raises OverLimit.

    The parser then meets only the tags that were counted here, and its work is charged for them.
    Where it is not plain that a closing tag closes its element, the element counts as open.
    """
    spend(len(source) // 8 + source.count("<") * 2)
    stack, pieces, at = [_Open("", "", 0)], [], 0
    while token := _TOKEN.search(source, at):
        name = (token["name"] or "").lower()
        if name in _LEFT_OUT:
            name = ""
        is_kept = name or token[0][:9].lower() == "<!doctype"
        pieces += [source[at : token.start()], f"<{_escaped(token[0][1:])}" if is_kept else "<!>"]
        at = token.end()
        if name:
            # Each attribute is compared with all those before it.
            spend(_most_attributes(token[0]) ** 2 // 200)
        if name and token["end"]:
            _close(stack, name)
        elif name in _HOLD_TEXT and token[0].endswith("/>"):
            pieces.append(f"</{name}>")  # Only inside a drawing would it close itself.
        elif name in _HOLD_TEXT:
            end = _end_of_text(source, at, name)
            pieces.append(_escaped(source[at:end]))
            at = end
        elif name:
            _open(stack, name, token[0])
        spend(_STEPS_A_TAG + len(stack) // 16 + stack[-1].copying)
    return "".join([*pieces, source[at:]])


def _end_of_text(source: str, start: int, name: str) -> int:
    closing = re.compile(rf"</{name}[ \t\r\n\f/>]", re.IGNORECASE | re.ASCII).search(source, start)
    return closing.start() if closing else len(source)


def _escaped(text: str) -> str:
    return text.replace("<", "&lt;")


def _most_attributes(tag: str) -> int:
    return sum(map(tag.count, _ATTRIBUTE_ENDS))


def _open(stack: list[_Open], name: str, tag: str) -> None:
    if name in _EMPTY or (name in _END_OPTIONAL and stack[-1].name == name):
        return
    copying = stack[-1].copying
    if name in _REOPENED and sum(outer.tag == tag for outer in stack[-20:]) < _MOST_ALIKE:
        copying += 5 + len(tag) // 40 + _most_attributes(tag)
    stack.append(_Open(name, tag, copying))
    if len(stack) > _MOST_WRAPPERS:
        raise TooDeep


def _close(stack: list[_Open], name: str) -> None:
    for depth in range(len(stack) - 1, 0, -1):
        spend(1)
        if stack[depth].name == name:
            del stack[depth:]
            return
        if name in _REOPENED or stack[depth].name not in _END_OPTIONAL:
            return

"""Turns BBCode into HTML as a board does. It shares no code with the judge's own parser."""

import re
from dataclasses import dataclass, field
from html import escape

TAG = re.compile(r"\[(/?)(\w+)(?:[= ]([^\]\n]*))?\]")
VERBATIM = ("code", "plain", "noparse", "img")
BLOCKS = ("quote", "code", "spoiler", "list", "table")


@dataclass
class OpenTag:
    name: str
    option: str = ""
    typed: str = ""
    html: list = field(default_factory=list)


def to_html(text, tags, line_break="<br />\n"):
    """Renders the tags in `tags`. One that is unknown or unpaired stays as it was typed.

    `tags` gives each name a template, or a function, of `option` and `inner`. Both are HTML.
    """
    stack, at = [OpenTag("")], 0

    def write(words):
        stack[-1].html.append(escape(words, quote=False).replace("\n", line_break))

    while found := TAG.search(text, at):
        write(text[at : found.start()])
        at = found.end()
        closes, name, option = found[1], found[2].lower(), (found[3] or "").strip("\"'")
        end = re.compile(rf"\[/{name}\]", re.IGNORECASE).search(text, at)
        if name not in tags:
            write(found[0])
        elif closes and name == stack[-1].name:
            tag = stack.pop()
            stack[-1].html.append(_filled(tags[name], tag.option, "".join(tag.html)))
            at = _past_block(name, text, at)
        elif closes or not end:
            write(found[0])
        elif name in VERBATIM:
            inner = escape(text[at : end.start()].strip("\n"), quote=False)
            stack[-1].html.append(_filled(tags[name], option, inner))
            at = _past_block(name, text, end.end())
        else:
            stack.append(OpenTag(name, option, escape(found[0])))
            at = _past_block(name, text, at)
    write(text[at:])
    return "".join(tag.typed + "".join(tag.html) for tag in stack)


def as_list(option, inner):
    """The function for `[list]`, whose items have no closing tag."""
    items = [re.sub(r"(<br ?/?>\s*)+$", "", item) for item in inner.split("[*]")[1:]]
    kind = "ol" if option else "ul"
    return f"<{kind}>" + "".join(f"<li>{item}</li>\n" for item in items) + f"</{kind}>"


def _filled(tag, option, inner):
    if callable(tag):
        return tag(escape(option), inner)
    return tag.format(option=escape(option), inner=inner)


def _past_block(name, text, at):
    """A board drops the line break that follows a block's tag."""
    return at + 1 if name in BLOCKS and text.startswith("\n", at) else at

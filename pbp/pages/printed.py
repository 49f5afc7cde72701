"""The print views of phpBB, MyBB and SMF. They have no ids, so their posts are counted from 1."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .. import urls
from ..messages import ThreadPost
from .bodies import text_of
from .documents import BadPage
from .posts import new_post

_EMPTY_LINE = re.compile(r"<br ?/?>\s*<br ?/?>")


class _Printed(NamedTuple):
    author: str
    account: str | None
    body: LexborNode | None


def printed_in(text: str, page: LexborHTMLParser) -> list[ThreadPost]:
    """The posts of a print view, or none if the page is not one. Raises BadPage."""
    posts = []
    for number, one in enumerate([*_phpbb(page), *_mybb(text), *_smf(page)], 1):
        if not one.author or not one.body:
            raise BadPage("A post of this print view lacks its author or text.")
        posts.append(new_post(str(number), one.author, one.account, one.body.inner_html or ""))
    return posts


def _phpbb(page: LexborHTMLParser) -> Iterator[_Printed]:
    for box in page.css("div.post:has(> .date):has(> .author)"):
        yield _Printed(text_of(box.css_first(".author strong")), "", box.css_first(".content"))


def _mybb(text: str) -> Iterator[_Printed]:
    """Only comments mark its posts. An empty line parts each one's heading from its text."""
    for piece in text.split("<!-- start: printthread_post -->")[1:]:
        post = piece.partition("<!-- end: printthread_post -->")[0]
        heading, *below = _EMPTY_LINE.split(post.rpartition('<hr size="1"')[0], maxsplit=1)
        head, body = LexborHTMLParser(heading), LexborHTMLParser(below[0]).body if below else None
        for link in head.css("a[href]"):
            if account := urls.account_in(link.attributes["href"] or ""):
                yield _Printed(text_of(link), account, body)
                break
        else:
            yield _Printed(text_of(head.body), None, body)


def _smf(page: LexborHTMLParser) -> Iterator[_Printed]:
    headers, bodies = page.css("#posts > .postheader"), page.css("#posts > .postbody")
    for header, body in zip(headers, bodies, strict=False):
        yield _Printed(text_of(header.css_first("br ~ strong")), "", body)

"""The posts of a topic page, by its layout."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .. import urls
from ..layouts import Layout
from ..messages import GUEST, PARTS, ThreadPost, as_guest
from .bodies import read_body
from .documents import BadPage
from .merged import unmerged
from .picking import Part, ancestors_of

_NUMBER = re.compile(r"(?<!\d)(\d{1,15})/?$")
_PARAGRAPH = re.compile(r"(?:(?<=<)|(?<=</))p(?=[ >])")
_IN_A_COMMENT = "it is a comment below a post. To give orders, write a post of your own."


def boxes_in(page: LexborHTMLParser, layout: Layout) -> list[LexborNode]:
    """The box of each post. Nothing that stands in a post's text counts as one."""
    found = {box.mem_id: box for box in page.css(layout.post)}
    bodies = {body.mem_id for box in found.values() if (body := _body_of(box, layout))}
    boxes = [box for box in found.values() if bodies.isdisjoint(ancestors_of(box))]
    outer = {around for box in boxes for around in ancestors_of(box)}
    return [box for box in boxes if box.mem_id not in outer]


def posts_in(boxes: Sequence[LexborNode], layout: Layout) -> list[ThreadPost]:
    """The posts in the page's order. Raises BadPage if any is not as the layout has it."""
    posts: dict[str, ThreadPost] = {}
    for box in boxes:
        for post in _posts_of(box, layout):
            first = posts.setdefault(post.id, post)
            # An advertisement is often made from the post above it, number and all.
            is_an_advertisement = layout.engine and not post.author_id
            if post != first and not is_an_advertisement:
                raise BadPage(f"Two of its posts have the number {post.id}.")
    return list(posts.values())


def new_post(number: str, name: str, account: str | None, html: str) -> ThreadPost:
    """`account` is None for a guest, and "" for a member whose number is not shown."""
    text, damage = read_body(html)
    return ThreadPost(
        id=number,
        author=as_guest(name) if account is None else name,
        author_id=account or "",
        body=text,
        sequence=int(number) * PARTS,
        damage=damage,
    )


def with_members(posts: Sequence[ThreadPost], layout: Layout) -> list[ThreadPost]:
    """A whole reading's posts. Raises BadPage if all seem to be guests', which give no orders.

    A board that hides every account still keeps its guests from taking a member's name.
    """
    if not all(post.is_by_a_guest for post in posts):
        return list(posts)
    if layout.may_hide_accounts:
        return [one.model_copy(update={"author": one.author.removesuffix(GUEST)}) for one in posts]
    if len(posts) > 1:
        raise BadPage("No post names its author's account.")
    return list(posts)


def comments_in(boxes: Sequence[LexborNode], layout: Layout) -> list[ThreadPost]:
    """The comments below the posts, as posts that give no orders, so that their authors are told.

    A page shows only the last few of them, so an order in one could vanish at any time.
    """
    found = []
    for comment in (one for box in boxes for one in Part(box).select(layout.comments)):
        frame = Part(comment)
        number, name = _number_in(frame.values(layout.id)), frame.value(layout.author)
        if number and name and not frame.select(layout.hidden):
            post = new_post(number, name, _account_in(frame, layout), "")
            found.append(post.model_copy(update={"damage": _IN_A_COMMENT}))
    return found


def _posts_of(box: LexborNode, layout: Layout) -> list[ThreadPost]:
    """None if it is hidden or no post at all, and several if they were merged."""
    body = _body_of(box, layout)
    written = [*Part(box).select(layout.signature), *Part(box).select(layout.comments)]
    frame = Part(box, without=written, emptied=body)
    number, name = _number_in(frame.values(layout.id)), frame.value(layout.author)
    is_an_advertisement = not number and not (body and name)
    if is_an_advertisement or frame.select(layout.hidden):
        return []
    for part, found in (("number", number), ("author", name), ("text", body)):
        if not found:
            raise BadPage(f"It looks like {layout.name}, but a post's {part} cannot be found.")
    assert body
    html = _own_html(body, layout)
    post = new_post(number, name, _account_in(frame, layout), html)
    post.posted_at = next(filter(None, map(_time_in, frame.values(layout.date))), None)
    return unmerged(post, html) if layout.merges else [post]


def _body_of(box: LexborNode, layout: Layout) -> LexborNode | None:
    outside_signatures = Part(box, without=Part(box).select(layout.signature))
    for selector in layout.body:
        if found := outside_signatures.select(selector):
            return found[0]
    return None


def _own_html(body: LexborNode, layout: Layout) -> str:
    """The text without what the board added to it, and with the layout's quotes marked."""
    inside = Part(body)
    quotes = inside.select(layout.quotes)
    added = inside.select(layout.signature) + inside.select(layout.furniture)
    own = _changed_copy(body, quotes, added) if quotes or added else body
    html = own.inner_html or ""
    return _PARAGRAPH.sub("div", html) if layout.paragraphs_are_lines else html


def _changed_copy(
    body: LexborNode, quotes: Sequence[LexborNode], added: Sequence[LexborNode]
) -> LexborNode:
    """The elements are the page's own, since a selector may name what is around the text."""
    copy = body.clone()
    to_mark, to_remove = {one.mem_id for one in quotes}, {one.mem_id for one in added}
    _itself, *pairs = zip(body.css("*"), copy.css("*"), strict=True)
    for element, copied in reversed(pairs):
        if element.mem_id in to_remove:
            copied.decompose()
        elif element.mem_id in to_mark:
            copied.attrs["class"] = "quote"
    return copy


def _number_in(values: Iterable[str]) -> str:
    found = next(filter(None, map(_NUMBER.search, values)), None)
    return str(int(found[1])) if found else ""


def _account_in(frame: Part, layout: Layout) -> str | None:
    """The number of the author's account, "" if it is not shown, or None for a guest."""
    is_linked = False
    for value in frame.values(layout.account):
        if number := value if value.isdecimal() else urls.account_in(value):
            return None if number == "0" else number
        is_linked = True
    if layout.member:
        return "" if frame.select(layout.member) else None
    return "" if is_linked else None


def _time_in(value: str) -> float | None:
    """Only an exact time is of use. What a page shows in words is in an unknown zone."""
    if value.isdecimal():
        return float(value) if len(value) in (9, 10) else None
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    return moment.timestamp() if moment.tzinfo else None

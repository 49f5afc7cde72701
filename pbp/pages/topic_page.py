"""One page of a thread: which layout it has, its posts, and its place among the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from selectolax.lexbor import LexborHTMLParser

from ..layouts import Layout
from ..messages import PARTS, ThreadPost
from .documents import BadPage, challenger_of, is_cut_short
from .pager import Pager, own_address, pager_in
from .picking import Part
from .posts import boxes_in, comments_in, posts_in, with_members


class NoPosts(BadPage):
    """No layout finds a post in the page."""


@dataclass(frozen=True)
class TopicPage:
    layout: Layout
    posts: list[ThreadPost]
    """As the page shows them. Some boards repeat the thread's first post atop every page."""
    comments: list[ThreadPost]
    pager: Pager
    address: str
    """The one that it gives as its own, or ""."""

    def goes_back_to(self, since: int) -> bool:
        """Whether every post from that place in the thread on is in this page or a later one."""
        places = [post.sequence or 0 for post in self.posts if not self._is_on_top(post)]
        if not places or places != sorted(places):
            return False
        # Without that very post, older ones prove little, since they may have been pinned.
        return since in places or places[-1] < since

    def _is_on_top(self, post: ThreadPost) -> bool:
        return (post.sequence or 0) // PARTS == (self.posts[0].sequence or 0) // PARTS


def joined(pages: Sequence[TopicPage]) -> list[ThreadPost]:
    """The posts of a run of pages, each once and oldest first. Raises BadPage."""
    found = {post.id: post for page in pages for post in (*page.posts, *page.comments)}
    posts = sorted(found.values(), key=lambda post: post.sequence or 0)
    return with_members(posts, pages[-1].layout)


def has_posts(page: LexborHTMLParser, layouts: Sequence[Layout]) -> bool:
    return any(page.css_first(layout.post) for layout in layouts)


def read_topic_page(
    text: str, page: LexborHTMLParser, layouts: Sequence[Layout], address: str = ""
) -> TopicPage:
    """Reads a page by the first layout that fits it. `address` is where it came from, if known.

    Raises BadPage.
    """
    failures = []
    for layout in layouts:
        try:
            if found := _read_as(layout, page, address):
                if is_cut_short(text):
                    raise BadPage("The page breaks off before its end.")
                return found
        except BadPage as failure:
            failures.append(failure)
    if failures:
        raise failures[0]
    if challenger := challenger_of(text):
        raise BadPage(f"{challenger} shows a check for browsers in place of the thread.")
    raise NoPosts("No posts can be found in it.")


def _read_as(layout: Layout, page: LexborHTMLParser, address: str) -> TopicPage | None:
    boxes = boxes_in(page, layout)
    posts = posts_in(boxes, layout)
    if not posts or not page.root:
        return None
    frame = Part(page.root, without=boxes)
    if frame.select(layout.parts):
        raise BadPage(f"It looks like {layout.name}, but a post lacks its number, author or text.")
    if frame.select(layout.unordered):
        raise BadPage("It shows the posts as a tree or by votes, and not oldest first.")
    numbers = list(dict.fromkeys((post.sequence or 0) // PARTS for post in posts))
    if len(numbers) > 2 and all(one > other for one, other in pairwise(numbers)):
        raise BadPage("It shows the newest post first.")
    own = own_address(frame)
    pager = pager_in(frame, layout, address or own, len(boxes))
    return TopicPage(layout, posts, comments_in(boxes, layout), pager, own)

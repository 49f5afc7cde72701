"""Pages that a person has saved from a browser, joined into one reading of their thread."""

from collections.abc import Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser

from .. import urls
from ..budget import Budget, OverLimit, counting
from ..config import BoardConfig
from ..layouts import AUTO, Layout
from ..markup import checked_html
from ..messages import ThreadPost
from . import discourse
from .documents import BadPage, as_html, decoded
from .posts import with_members
from .printed import printed_in
from .topic_page import NoPosts, TopicPage, has_posts, joined, read_topic_page

_TOGETHER = "All the pages must come at once, even those that were sent before."
PAGE_STEPS = 4_000_000
"""The work that the markup of all the pages may take, before any post in them is read."""


@dataclass(frozen=True)
class SavedThread:
    posts: list[ThreadPost]
    """An unbroken run of posts up to the thread's last, oldest first."""
    engine: str
    first_page: int
    """The number of the earliest page. Discourse has no pages, and counts its posts instead."""

    def reaches(self, since: int) -> bool:
        """Whether the pages go back to that place in the thread, or to its start."""
        if self.first_page == 1:
            return True
        # A first post that is older than that proves nothing, since it may top every page.
        first, *others = (post.sequence or 0 for post in self.posts)
        return first == since or any(place <= since for place in others)


def posts_of_saved_page(data: bytes, layouts: Sequence[Layout]) -> list[ThreadPost]:
    """The posts of any one topic page or print view. Raises BadPage."""
    text, page = _opened(data, Budget(PAGE_STEPS))
    if topic := discourse.preloaded_in(page):
        return [post.read() for post in topic.post_stream.posts if post.is_shown]
    if not has_posts(page, layouts) and (posts := printed_in(text, page)):
        return posts
    found = read_topic_page(text, page, layouts)
    return with_members(found.posts, found.layout)


def read_saved_thread(pages: Sequence[bytes], board: BoardConfig, thread: str) -> SavedThread:
    """Joins a thread's last pages, given in any order. Raises BadPage."""
    budget = Budget(PAGE_STEPS)
    opened = [_opened(data, budget) for data in pages]
    is_discourse = any(discourse.is_discourse(page) for _, page in opened)
    if is_discourse and board.engine in (AUTO, "discourse", "feed"):
        saved = _from_discourse([page for _, page in opened], thread)
    else:
        saved = _from_pages([_topic_page(text, page, board, thread) for text, page in opened])
    if not saved.posts:
        raise NoPosts("No posts can be found in it.")
    return saved


def _opened(data: bytes, budget: Budget) -> tuple[str, LexborHTMLParser]:
    text = decoded(data)
    try:
        with counting(budget):
            checked = checked_html(as_html(text))
    except OverLimit as error:
        raise BadPage(f"The page was not read: {error}.") from None
    return text, LexborHTMLParser(checked)


def _topic_page(text: str, page: LexborHTMLParser, board: BoardConfig, thread: str) -> TopicPage:
    if not has_posts(page, board.layouts) and printed_in(text, page):
        raise BadPage("It is a print view, whose posts have no numbers. Save the ordinary page.")
    try:
        found = read_topic_page(text, page, board.layouts)
    except NoPosts as error:
        raise NoPosts(f"{error} Save the thread's own pages, from {thread}") from None
    _require_same_topic(urls.topic_in(found.address), thread)
    return found


def _require_same_topic(topic: str | None, thread: str) -> None:
    wanted = urls.topic_in(thread)
    if topic and wanted and topic != wanted:
        raise BadPage(f"It is a page of another thread. The game's thread is {thread}")


def _from_pages(pages: Sequence[TopicPage]) -> SavedThread:
    numbered: dict[int, TopicPage] = {}
    for page in pages:
        number = _number_of(page)
        if numbered.setdefault(number, page).posts != page.posts:
            raise BadPage(f"There are two different copies of page {number}. Send the newer one.")
    first, newest = min(numbered), max(numbered)
    last = max(max([page.pager.last, *page.pager.links_from(at)]) for at, page in numbered.items())
    if last > newest:
        wanted = f"Save every page up to its last. {_TOGETHER}"
        raise BadPage(f"The thread goes on after page {newest}. {wanted}")
    if missing := [number for number in range(first, newest) if number not in numbered]:
        raise BadPage(f"Page {missing[0]} is missing between the others. {_TOGETHER}")
    posts = joined([numbered[at] for at in sorted(numbered)])
    return SavedThread(posts, numbered[newest].layout.engine, first)


def _number_of(page: TopicPage) -> int:
    """A page that does not say its number is the one that its pager has no link to."""
    pager = page.pager
    if pager.number:
        return pager.number
    if not pager.links and not pager.previous:
        return 1
    if pager.links and not pager.next and len(pager.links) == max(pager.links):
        return max(pager.links) + 1
    between = [at + 1 for at in pager.links if at + 1 not in pager.links and at + 2 in pager.links]
    if len(between) == 1 and len(pager.links) == max(pager.links) - 1:
        return between[0]
    raise BadPage("It does not say which page of the thread it is.")


def _from_discourse(pages: Sequence[LexborHTMLParser], thread: str) -> SavedThread:
    stream: set[int] = set()
    posts: dict[int, discourse.Post] = {}
    for page in pages:
        topic = discourse.preloaded_in(page)
        if not topic:
            raise BadPage(
                "It lacks the posts as Discourse sends them. Go to the thread's last post, "
                "reload the page, and save it as HTML."
            )
        _require_same_topic(str(topic.id) if topic.id else None, thread)
        stream.update(topic.post_stream.stream)
        posts |= {post.id: post for post in topic.post_stream.posts}
    before = [number for number in stream if number < min(posts, default=0)]
    if missing := sorted(stream - posts.keys() - set(before)):
        place = sorted(stream).index(missing[0]) + 1
        raise BadPage(
            f"The thread's post {place} is not in it, as Discourse sends only some twenty at a "
            "time. Go to that post, reload the page, and save that one too."
        )
    shown = [posts[number].read() for number in sorted(posts) if posts[number].is_shown]
    return SavedThread(shown, "discourse", len(before) + 1)

"""Forums: reading a thread and posting in it. One file per engine."""

from ...config import BoardConfig
from ...messages import ChannelError, ThreadPost
from .board import Board
from .discourse import Discourse
from .feed import Feed, read_feed
from .mybb import MyBB
from .phpbb import PhpBB
from .smf import Smf
from .web import parse_page
from .xenforo import XenForo

__all__ = ["Board", "open_board", "read_saved"]

_ENGINES: dict[str, type[Board]] = {
    "phpbb": PhpBB,
    "mybb": MyBB,
    "smf": Smf,
    "discourse": Discourse,
    "xenforo": XenForo,
    "feed": Feed,
}


def open_board(config: BoardConfig) -> Board:
    return _ENGINES[config.engine](config)


def read_saved(data: bytes, is_feed: bool) -> list[ThreadPost]:
    """The posts of a saved feed, topic page or print view, oldest first."""
    if is_feed:
        return read_feed(data)
    page = parse_page(data)
    for engine in (PhpBB, MyBB, Smf):
        if posts := engine.posts_in(page) or engine.printed_in(page):
            return posts
    raise ChannelError(
        "No posts were found: save a topic page of phpBB, MyBB or SMF in the default theme."
    )

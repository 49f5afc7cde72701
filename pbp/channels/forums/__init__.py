"""Forums: reading a thread and posting in it. One file per engine."""

from ...config import BoardConfig
from ...layouts import AUTO, layouts_for
from ...messages import ChannelError, ThreadPost
from ...pages import BadPage, posts_of_saved_page
from .board import Board
from .discourse import Discourse
from .feed import Feed, read_feed
from .mybb import MyBB
from .phpbb import PhpBB
from .public import PublicBoard
from .smf import Smf
from .xenforo import XenForo

__all__ = ["Board", "open_board", "read_saved"]

_ENGINES: dict[str, type[Board]] = {
    "phpbb": PhpBB,
    "mybb": MyBB,
    "smf": Smf,
    "discourse": Discourse,
    "feed": Feed,
}


def open_board(config: BoardConfig) -> Board:
    if config.engine == "xenforo" and config.can_post:
        return XenForo(config)
    return _ENGINES.get(config.engine, PublicBoard)(config)


def read_saved(data: bytes, is_feed: bool) -> list[ThreadPost]:
    """The posts of a saved feed, topic page or print view, oldest first."""
    if is_feed:
        return read_feed(data)
    try:
        return posts_of_saved_page(data, layouts_for(AUTO))
    except BadPage as error:
        raise ChannelError(str(error)) from None

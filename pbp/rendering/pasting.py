"""BBCode for a person to paste into a thread."""

from .. import markers
from ..config import BoardConfig
from ..markup import parse_bbcode, to_bbcode


def paste_ready(bbcode: str, mark: str, board: BoardConfig | None) -> str:
    """The message between its markers, with only the tags that `board` renders."""
    return markers.wrap(to_bbcode(parse_bbcode(bbcode), board.tags if board else ()), mark)

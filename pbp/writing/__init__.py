"""A message as posts in a board's own markup, for the judge to make or a moderator to paste."""

from .dialects import Dialect, dialect_of
from .guards import without_mentions
from .parts import ROOM_FOR_A_PICTURE, mark_of_part, split
from .pasting import in_one_piece, paste_ready

__all__ = [
    "ROOM_FOR_A_PICTURE",
    "Dialect",
    "dialect_of",
    "in_one_piece",
    "mark_of_part",
    "paste_ready",
    "split",
    "without_mentions",
]

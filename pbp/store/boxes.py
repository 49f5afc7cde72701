"""The judge's box of private messages on a board: how far it has been read, and storing it."""

import hashlib
from collections.abc import Sequence

from pydantic import BaseModel

from ..messages import PrivateMessage
from . import health
from .database import transaction
from .models import Inbox

MOST_KEPT = 20
"""How many stored messages are left on the board, where a restored backup finds them again.

A box holds 50 on phpBB as installed.
"""


class Box(BaseModel):
    """The cursor of a box."""

    last: int | None = None
    """The id of the last message that was stored; None until the box has once been read."""
    last_old: int = 0
    """The id of the last that the first reading found. Those are never deleted."""
    kept: list[int] = []
    """The later ones that are still on the board."""
    why_off: str = ""
    """Why the board seems to offer the judge no private messages."""

    @property
    def surplus(self) -> list[int]:
        """The messages to delete from the board."""
        return self.kept[:-MOST_KEPT]


def get(board: str) -> Box:
    return Box.model_validate(health.get(health.messages_in(board)).cursor or {})


def store(board: str, messages: Sequence[PrivateMessage], now: float) -> Box:
    """Queues the messages that are new. The cursor moves in the same transaction.

    After an outage they are dated to its start, since a report may have gone out meanwhile.
    """
    with transaction():
        box, came_at = get(board), health.get(health.messages_in(board)).failing_since or now
        new = [message for message in messages if message.id > (box.last or 0)]
        for message in new:
            data = message.model_dump_json().encode()
            Inbox.create(
                channel=health.messages_in(board),
                source=str(message.id),
                digest=hashlib.sha256(data).hexdigest(),
                data=data,
                received_at=came_at,
            )
        ids = [message.id for message in new]
        if box.last is None:
            box = Box(last=max(ids, default=0), last_old=max(ids, default=0))
        else:
            box.last, box.kept = max([box.last, *ids]), box.kept + ids
        _save(board, box)
    return box


def note_deleted(board: str, ids: Sequence[int]) -> None:
    with transaction():
        box = get(board)
        box.kept = [kept for kept in box.kept if kept not in ids]
        _save(board, box)


def note_off(board: str, why: str) -> None:
    """Notes that a box which has never been read is not there, though the login works."""
    _save(board, Box(why_off=why))


def _save(board: str, box: Box) -> None:
    health.move_cursor(health.messages_in(board), box.model_dump())

"""Giving back the room that strangers' mail took."""

from peewee import fn

from .database import shrink
from .models import Inbox, db
from .statuses import InboxStatus

NOTES_KEPT = 1000
"""An ignored mail is forgotten when so many messages have come after it."""
LEAST_WASTE = 2_000_000
"""Bytes. Less than this, or than a quarter of the file, is left for new rows to fill."""


def tidy() -> None:
    """Forgets old ignored mail, and shrinks the file if much of it is empty."""
    newest = Inbox.select(fn.MAX(Inbox.id)).scalar() or 0
    old = (Inbox.status == InboxStatus.IGNORED) & (Inbox.id <= newest - NOTES_KEPT)
    if Inbox.select().where(old).exists():
        Inbox.delete().where(old).execute()
    free = db.pragma("freelist_count")
    if free * db.pragma("page_size") > LEAST_WASTE and free > db.pragma("page_count") / 4:
        shrink(db)

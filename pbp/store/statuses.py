"""The states of a message in each of the two queues."""

from enum import StrEnum


class InboxStatus(StrEnum):
    NEW = "new"
    DONE = "done"
    IGNORED = "ignored"
    """It changed nothing, and only a note of it is kept for a while."""
    ASIDE = "aside"
    """It could not be judged, and waits for the host."""
    DROPPED = "dropped"


class OutboxStatus(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    FAILED = "failed"
    """It was refused for good, and waits for the host."""
    DROPPED = "dropped"

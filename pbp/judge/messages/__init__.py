"""All that the judge says, as types; and `send`, the one way into the outbox."""

from .audiences import (
    ToAddress,
    ToAuthor,
    ToEveryone,
    ToHost,
    ToMailbox,
    ToMember,
    ToModerator,
    ToPlayers,
    ToThread,
)
from .message import Acknowledgement, Bundle, Medium, Message, Notice, Viewer
from .sending import send

__all__ = [
    "Acknowledgement",
    "Bundle",
    "Medium",
    "Message",
    "Notice",
    "ToAddress",
    "ToAuthor",
    "ToEveryone",
    "ToHost",
    "ToMailbox",
    "ToMember",
    "ToModerator",
    "ToPlayers",
    "ToThread",
    "Viewer",
    "send",
]

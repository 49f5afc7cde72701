"""What crosses between the channels and the judge."""

from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

LARGEST_MAIL = 25_000_000


@dataclass(frozen=True)
class Arrival:
    """A raw mail from a mailbox."""

    source: str
    """Its place in the mailbox, such as UIDVALIDITY and UID."""
    raw: bytes
    size: int = 0
    """Set if the mail is too large, and `raw` holds only its headers."""
    rescanned: bool = False
    """The mailbox was renumbered, so this may have been read before under another `source`."""


class _Message(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", defer_build=True)


class Image(_Message):
    name: str
    png: bytes
    caption: str


class Letter(_Message):
    """A mail to send."""

    to: str
    subject: str
    bbcode: str
    message_id: str
    written_at: float
    reply_to: str = ""
    in_reply_to: str = ""
    answers: bool = False
    """A reply to the recipient's mail, as opposed to news (RFC 3834 marks them differently)."""
    paste: str = ""
    """BBCode to attach, for pasting into a forum."""
    images: list[Image] = []


class Bulletin(_Message):
    """A post to make in a thread. `bbcode` has no markers yet: each part gets its own."""

    title: str
    bbcode: str
    mark: str
    images: list[Image] = []


class ThreadPost(_Message):
    """A post as a forum shows it."""

    id: str
    author: str
    body: str
    """BBCode, whatever the forum's own markup."""
    author_id: str = ""
    sequence: int | None = None
    """Its place in the thread, if the forum numbers its posts in sequence."""
    posted_at: float | None = None
    damage: str = ""
    """Why `body` may not be what was typed. Such a post gives no orders."""


@dataclass(frozen=True)
class ThreadView:
    """One reading of a thread: an unbroken run of posts up to its last, oldest first."""

    posts: list[ThreadPost]
    complete: bool
    """It reaches back as far as was asked. If not, older posts are out of sight, not deleted."""


class ChannelError(Exception):
    """A whole channel has failed, in a sentence for the host. It is tried again later."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class LoginRefused(ChannelError):
    """The password is wrong. Trying it again could lock the account."""


class Undeliverable(Exception):
    """One message was refused; the channel itself works."""

    def __init__(self, message: str, final: bool, retry_after: float = 0) -> None:
        super().__init__(message)
        self.final = final
        self.retry_after = retry_after

"""What crosses between the channels and the judge."""

from dataclasses import dataclass, field
from enum import Enum, auto

from pydantic import BaseModel, ConfigDict, field_validator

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
    junk: bool = False
    """It was found in the Junk folder, where only a reply with a key is wanted."""
    failure: str = ""
    """Why the server would not hand it over. If it does later, it comes under the same `source`."""


class _Message(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", defer_build=True)


class Image(_Message):
    name: str
    png: bytes
    caption: str
    leads: bool = True
    """In a post it stands below the title, and otherwise at the end."""


class Markup(Enum):
    """What a post is written in. Each value is how the name of a file of it ends."""

    BBCODE = ".bbcode"
    MARKDOWN = ".md"
    TEXT = ".txt"


class Paste(_Message):
    """A message for a person to paste into a thread."""

    parts: list[str]
    """Whole posts, in order."""
    markup: Markup = Markup.BBCODE

    def files(self, stem: str) -> dict[str, str]:
        """Each part by a file name. The names sort in order."""
        count, ending = len(self.parts), self.markup.value
        if count == 1:
            return {stem + ending: self.parts[0]}
        return {
            f"{stem}-part-{number:0{len(str(count))}}-of-{count}{ending}": part
            for number, part in enumerate(self.parts, 1)
        }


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
    paste: Paste | None = None
    """What to attach."""
    images: list[Image] = []

    @field_validator("paste", mode="before")
    @classmethod
    def _from_one_piece(cls, paste: object) -> object:
        """A letter that an earlier version queued has BBCode here, or ""."""
        if isinstance(paste, str):
            return Paste(parts=[paste]) if paste else None
        return paste


class Member(_Message):
    """An account on a board."""

    name: str
    id: str = ""


class Mention(_Message):
    """Someone whom the board should notify of a post."""

    member: Member
    post: str = ""
    """The id of their post that it answers, if it answers one."""
    opening: str = ""
    """The first words of that post, in plain text, for a board that notifies only of quotes."""


class Bulletin(_Message):
    """A post to make in a thread. `bbcode` has no markers yet: each part gets its own."""

    title: str
    bbcode: str
    mark: str
    images: list[Image] = []
    mentions: list[Mention] = []
    mentions_lead: bool = True
    """They stand below the title, and otherwise at the end."""
    revises: str = ""
    """The id of the judge's post with this mark, if this takes its place."""
    thread: str = ""
    """The thread of the post that it revises, which the game may have left since."""
    paste: Paste | None = None
    """The posts that it comes to, if a person has to make them."""


class PrivateLetter(_Message):
    """A private message to send on a board. `bbcode` has no markers yet."""

    to: Member
    subject: str
    """At most 70 characters, so that every board keeps it whole in a reply."""
    bbcode: str
    mark: str


class PrivateMessage(_Message):
    """A private message in the judge's box on a board."""

    id: int
    """Later messages have higher ids."""
    author: Member
    subject: str
    body: str
    """BBCode, as a `ThreadPost` has it."""
    files: dict[str, bytes] = {}
    damage: str = ""
    """Why `body` may not be what was typed. Such a message gives no orders."""


GUEST = " (guest)"
"""Ends the name of whoever posts without an account."""
PARTS = 100
"""A post's `sequence` is its number times this, which leaves room for posts merged into it."""


def as_guest(name: str) -> str:
    """A guest types any name at all, and must not pass for the account that has it."""
    return name + GUEST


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
    link: str = ""
    """The address at which a browser shows it, if that is known."""

    @property
    def is_by_a_guest(self) -> bool:
        return not self.author.strip() or self.author.endswith(GUEST)


@dataclass(frozen=True)
class ThreadView:
    """One reading of a thread: an unbroken run of posts up to its last, oldest first."""

    posts: list[ThreadPost]
    complete: bool
    """It reaches back as far as was asked. If not, older posts are out of sight, not deleted."""
    engine: str = ""
    """The engine that the pages were recognised as, if any."""
    pages: dict[int, str] = field(default_factory=dict)
    """The addresses of the pages that the next reading needs, by their numbers."""


class ChannelError(Exception):
    """A whole channel has failed, in a sentence for the host. It is tried again later."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class LoginRefused(ChannelError):
    """The password is wrong. Trying it again could lock the account."""


class Concern(Enum):
    """What a refusal is about. One that is about the judge's own account is a ChannelError."""

    MESSAGE = auto()
    """This message alone, such as its size."""
    DESTINATION = auto()
    """Its recipient or its thread."""
    UNCLEAR = auto()
    """The server did not say. Only whether it takes other mail can tell."""


class Undeliverable(Exception):
    """One message was refused. `final`: by the server's own word, trying again is of no use."""

    def __init__(
        self,
        message: str,
        final: bool,
        retry_after: float = 0,
        concern: Concern = Concern.DESTINATION,
    ) -> None:
        super().__init__(message)
        self.final, self.retry_after, self.concern = final, retry_after, concern


class PostGone(Undeliverable):
    """The post that was to be edited is no longer in its thread."""

    def __init__(self) -> None:
        why = "The judge cannot edit its post: it is no longer in the thread."
        super().__init__(why, final=True, concern=Concern.MESSAGE)

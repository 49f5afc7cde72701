"""The tables. Times are seconds since the epoch, which are UTC by definition.

JSON is kept as text, because games' numbers outgrow every database's integers. Where a column holds
one of the judge's records, its docstring names the type. A change here needs a new migration.
"""

import json
from typing import TYPE_CHECKING, Any, cast

from peewee import (
    BigIntegerField,
    BooleanField,
    CharField,
    DoubleField,
    Field,
    IntegerField,
    TextField,
)

from ..addresses import mailbox_of
from .compressed import CompressedMessage, CompressedText
from .row import Row
from .row import db as db
from .statuses import InboxStatus, OutboxStatus

# peewee's fields are generic only in its type stubs.
if TYPE_CHECKING:
    _AnyField = Field[Any]
else:
    _AnyField = Field


class JsonField(_AnyField):
    field_type = "TEXT"

    def db_value(self, value: Any) -> str | None:
        return None if value is None else json.dumps(value, separators=(",", ":"))

    def python_value(self, value: str | None) -> Any:
        return None if value is None else json.loads(value)


class Game(Row):
    name = CharField(unique=True)
    rules = CharField()
    options = TextField()
    """Those that it began with."""
    options_version = IntegerField(default=1)
    """The version of the rules that they were stored under."""
    secret = CharField(default="")
    """Behind the hidden dice and the seals. It is revealed when the game ends."""
    renames = TextField(default="")
    """`Renames`, or nothing."""
    setup = TextField()
    """A `Setup`."""
    settings = TextField()
    status = CharField()
    """A `GameStatus`."""
    seed = CharField()
    """For the bots. The dice never use it."""
    round_id = IntegerField(default=0)
    board = CharField(null=True)
    thread = TextField(null=True)
    silent_rounds = IntegerField(default=0)
    """Rounds in a row in which some player was due and none posted."""
    created_at = DoubleField()
    paused_at = DoubleField(null=True)
    wake_at = DoubleField(null=True, index=True)
    fault = TextField(null=True)
    restored_at = DoubleField(null=True)
    """When it came out of a backup, until its players have been told."""
    moved_to = CharField(null=True)
    """Set if it has moved to another host: that judge's address, or empty if it is the same."""
    unrecorded_until = DoubleField(null=True)
    """Mail written before this may have counted at a host that kept no `SeenMail` of it."""
    visitors = TextField(default="")
    """`Visitors`, or nothing."""
    organiser = CharField(null=True)
    """The `Organiser.key` of whoever started it by message."""
    saved_pages = TextField(default="")
    """`SavedPages`, or nothing."""


class Seat(Row):
    """One person's tenure of a seat, or a moderator's of the game."""

    game_id = IntegerField(index=True)
    name = CharField()
    moderator = BooleanField(default=False)
    address = CharField(null=True, index=True)
    mailbox = CharField(null=True, index=True)
    """What `address` shares with its other spellings. `save` keeps it up to date."""
    other_mailboxes = TextField(null=True, index=True)
    """Those that the player has confirmed as theirs too, oldest first, one to a line."""
    account = CharField(null=True, index=True)
    account_id = CharField(null=True)
    bot = BooleanField(default=False)
    vacant = BooleanField(default=False)
    retired = BooleanField(default=False)
    bouncing = BooleanField(default=False)
    standing = JsonField(default=list)
    delegated = JsonField(default=list)
    away_until = DoubleField(null=True)
    missed = IntegerField(default=0)
    """Turns missed in a row."""
    on_time = IntegerField(default=0)
    late = IntegerField(default=0)
    result = CharField(null=True)
    replies = IntegerField(default=0)
    unproven_replies = IntegerField(default=0)
    """Counted apart, so that forged mail cannot use up the player's own replies."""
    replies_since = DoubleField(default=0)

    def save(self, *args: Any, **keywords: Any) -> Any:
        mailbox = mailbox_of(self.address) if self.address else None
        if mailbox != self.mailbox:
            self.mailbox = mailbox
        return super().save(*args, **keywords)


class Round(Row):
    game_id = IntegerField()
    number = IntegerField()
    status = CharField()
    """A `RoundStatus`."""
    secret = CharField()
    commitment = CharField()
    """The SHA-256 of the secret, as it was published."""
    rules_version = IntegerField()
    state = CompressedText()
    """The state that the round starts from, after `edits`."""
    edits = TextField(default="")
    """`Edits`, or nothing."""
    log = TextField(default="")
    """A `Log`, or nothing."""
    game_secret = CharField(null=True)
    """The game's own secret, if it is no longer the one that the game began with."""
    options = TextField(null=True)
    """`RoundOptions`, if the round is played under others than the game began with."""
    next_options = TextField(null=True)
    """The `RoundOptions` that a moderator has set for the rounds after it."""
    docket = TextField(default="")
    """A `Docket`, or nothing."""
    table_rolls = TextField(default="")
    """`TableRolls`, or nothing."""
    mark = CharField()
    report = CompressedText(default="")
    """The public post that opened the round."""
    withheld = BooleanField(default=False)
    """That post has not been sent, because only bots were playing."""
    first_post = BigIntegerField(null=True)
    """Where in the thread that post stands."""
    opened_at = DoubleField()
    announced_at = DoubleField(null=True)
    deadline = DoubleField(null=True)
    deadline_set_at = DoubleField(default=0)
    """If this is in the future, the deadline was set by a clock that was wrong."""
    reminders = IntegerField(default=0)
    forced = BooleanField(default=False)
    """A moderator has called for the close."""
    closed_at = DoubleField(null=True)
    result = cast("Field[str | None]", CompressedText(null=True))

    class Meta:
        indexes = ((("game_id", "number"), False),)


class Turn(Row):
    """A seat's part in a round."""

    round_id = IntegerField()
    seat = CharField()
    posted = BooleanField(default=False)
    waiting = BooleanField(default=False)
    reopened = BooleanField(default=False)
    """It is `waiting` only because the round was undone, so new orders end the wait."""
    handed_over = BooleanField(default=False)
    """The seat got a new holder in this round."""
    doubt_at = DoubleField(null=True)
    """When a post last left something in doubt, which holds the round."""
    receipt_id = IntegerField(null=True)
    """The message that tells the player of that doubt."""
    receipt_lost = BooleanField(default=False)
    """That message bounced, or was over the day's limit."""
    held = TextField(null=True)
    """A `HeldPost`."""
    told = TextField(default="")
    """A `Told`, or nothing."""
    presses = IntegerField(default=0)
    address_requests = IntegerField(default=0)
    apologies = IntegerField(default=0)
    last_text = CharField(default="")
    """The digest of the last mail, if it held no order."""
    repeats = IntegerField(default=0)
    """How many mails in a row have had that text."""
    topics = TextField(default="")
    """A `Topics`, or nothing."""

    class Meta:
        indexes = ((("round_id", "seat"), True),)


class Post(Row):
    """A mail or forum post that counts for a seat, as it was read."""

    round_id = IntegerField()
    seat = CharField()
    source = CharField()
    sealed = BooleanField()
    contents = CompressedText()
    """Its `Contents`."""
    received_at = DoubleField()
    written_at = DoubleField(null=True)
    """For a mail, what its Date says."""
    deleted = BooleanField(default=False)

    class Meta:
        indexes = ((("round_id", "seat"), False),)


class ReplyKey(Row):
    token = CharField(unique=True)
    game_id = IntegerField()
    seat_id = IntegerField(null=True)
    round_id = IntegerField()
    address = CharField(index=True)
    asks = TextField(null=True)
    """An `Ask`: what a `yes` in reply agrees to."""
    created_at = DoubleField()


class ThreadReply(Row):
    """A part of the judge's next post in a thread. If it asks something, it is kept after that."""

    game_id = IntegerField()
    round_id = IntegerField()
    seat = CharField(null=True)
    """The seat whose receipt it is."""
    bbcode = TextField()
    asks = TextField(null=True)
    """An `Ask`."""
    mark = CharField(null=True)
    """Of the post that it went into."""
    sequence = BigIntegerField(null=True)
    """That post's place in the thread, once it has been seen there."""
    mentions = JsonField(default=list)
    """Each `Mention` of someone whom it is for."""

    class Meta:
        indexes = ((("game_id", "mark"), False),)


class StatusPost(Row):
    """The post in a game's thread that the judge keeps edited."""

    game_id = IntegerField(unique=True)
    state = CharField()
    """A `Standing`."""
    mark = CharField()
    post = CharField(default="")
    """Its id on the board, once a reading has shown it."""
    link = TextField(default="")
    source = CharField(default="")
    """The digest of the text and the view that its latest version was made from."""
    digest = CharField(default="")
    """Of that version's text and pictures."""
    outbox_id = IntegerField(null=True)
    """That version."""
    round_id = IntegerField(null=True)
    """The last round in which it was made anew, or in which an edit was forbidden."""
    made = IntegerField(default=0)
    """How many the thread has had."""
    reported = BooleanField(default=False)
    """The moderator has been told that it cannot be edited."""
    confirmed = JsonField(default=dict)
    """For each seat, the digest of the orders that a short reply has confirmed in its stead."""


class ForumPost(Row):
    """The latest revision seen of a post in a game's thread. The inbox keeps every one."""

    game_id = IntegerField()
    post = CharField()
    sequence = BigIntegerField()
    digest = CharField()
    round_id = IntegerField(null=True)
    """None until it is judged; 0 if it is older than the game."""
    commands = JsonField(default=list)
    """Those of this revision, which an edit that leaves them alone must not run again."""
    ran = JsonField(default=list)
    """Those of any revision that were carried out."""

    class Meta:
        indexes = ((("game_id", "post"), True), (("game_id", "sequence"), False))


class SeenMail(Row):
    """A mail that has counted in a game, and must not count again. It travels with the game."""

    game_id = IntegerField()
    fingerprint = CharField(index=True)


class Ration(Row):
    """An answer of the last day to a mail that anyone could have written."""

    kind = CharField()
    """A `Rationed`."""
    mailbox = CharField()
    at = DoubleField()


class Proposal(Row):
    """A game that an organiser has asked for, and has been shown."""

    token = CharField(unique=True)
    organiser = CharField()
    """An `Organiser.key`."""
    request = TextField()
    """A `Request`; or nothing, once it has been answered."""
    created_at = DoubleField()


class Inbox(Row):
    channel = CharField()
    source = CharField()
    digest = CharField(index=True)
    data = CompressedMessage()
    size = BigIntegerField(default=0)
    junk = BooleanField(default=False)
    """It was found in the Junk folder."""
    received_at = DoubleField()
    status = CharField(default=InboxStatus.NEW, index=True)
    """An `InboxStatus`."""
    note = TextField(default="")


class Outbox(Row):
    channel = CharField()
    destination = CharField()
    game_id = IntegerField(null=True)
    opens_id = IntegerField(null=True, index=True)
    """The round that this announces."""
    title = TextField()
    payload = TextField()
    to_stranger = BooleanField(default=False)
    """It is for someone who has no seat, so it goes after the players' mail."""
    status = CharField(default=OutboxStatus.PENDING)
    """An `OutboxStatus`."""
    attempts = IntegerField(default=0)
    created_at = DoubleField()
    due_at = DoubleField()
    left_at = DoubleField(null=True, index=True)
    """When it was sent, or first refused for a reason of its own."""
    unexplained_at = DoubleField(null=True)
    """When it was last refused in words that could as well be about the whole account."""
    note = TextField(default="")

    class Meta:
        indexes = ((("status", "channel", "destination"), False),)


class Channel(Row):
    name = CharField(unique=True)
    cursor = JsonField(null=True)
    success_at = DoubleField(null=True)
    """For a channel that is read: everything that came before this time is in the inbox."""
    ended_at = DoubleField(default=0)
    """When that reading ended."""
    failing_since = DoubleField(null=True)
    failures = IntegerField(default=0)
    retry_at = DoubleField(default=0)
    not_before = DoubleField(default=0)
    """Unlike `retry_at`, this is the server's own wish, which binds even `run --once`."""
    error = TextField(default="")
    reported = BooleanField(default=False)
    refused_login = CharField(null=True)
    """A hint of the password that was last refused, by which a new one is noticed."""


class Suspect(Row):
    """Work that was in hand when the process died."""

    kind = CharField()
    """A `Kind`, which says the table that `row_id` is in."""
    row_id = IntegerField()
    deaths = IntegerField(default=0)
    retry_at = DoubleField(default=0)


TABLES = (
    *(Game, Seat, Round, Turn, Post, ReplyKey, ThreadReply, ForumPost, SeenMail),
    *(StatusPost, Inbox, Outbox, Channel, Suspect, Ration, Proposal),
)

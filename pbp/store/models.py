"""The tables. Times are seconds since the epoch, which are UTC by definition.

JSON is kept as text, because games' numbers outgrow every database's integers. A change here
needs a new file in migrations/.
"""

import json
from typing import TYPE_CHECKING, Any

from peewee import (
    BigIntegerField,
    BlobField,
    BooleanField,
    CharField,
    DoubleField,
    Field,
    IntegerField,
    TextField,
)

from .row import Row
from .row import db as db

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
    setup = JsonField()
    """What `verify` starts from: the seats given, their starting fields and the first round."""
    settings = TextField()
    status = CharField()
    """gathering, playing, paused, idle (paused for lack of posts), review or over."""
    seed = CharField()
    """For the bots. The dice never use it."""
    round_id = IntegerField(default=0)
    board = CharField(null=True)
    thread = TextField(null=True)
    remarks = JsonField(default=list)
    """What the next post in the thread will say."""
    silent_rounds = IntegerField(default=0)
    created_at = DoubleField()
    paused_at = DoubleField(null=True)
    wake_at = DoubleField(null=True, index=True)
    fault = TextField(null=True)


class Seat(Row):
    """One person's tenure of a seat, or the moderator's of the game."""

    game_id = IntegerField(index=True)
    name = CharField()
    moderator = BooleanField(default=False)
    address = CharField(null=True, index=True)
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
    replies_since = DoubleField(default=0)


class Round(Row):
    game_id = IntegerField()
    number = IntegerField()
    status = CharField(default="open")
    """open, closed, undone, or void (opened by a round that was then undone)."""
    secret = CharField()
    commitment = CharField()
    """The SHA-256 of the secret, as it was published."""
    rules_version = IntegerField()
    state = TextField()
    """The state that the round starts from, after `edits`."""
    edits = JsonField(default=list)
    log = JsonField(default=list)
    """What moderators did."""
    mark = CharField()
    report = TextField(default="")
    """The public post that opened the round."""
    first_post = BigIntegerField(null=True)
    """Where in the thread that post stands."""
    opened_at = DoubleField()
    announced_at = DoubleField(null=True)
    deadline = DoubleField(null=True)
    reminders = IntegerField(default=0)
    forced = BooleanField(default=False)
    """A moderator has called for the close."""
    closed_at = DoubleField(null=True)
    result = TextField(null=True)

    class Meta:
        indexes = ((("game_id", "number"), False),)


class Turn(Row):
    """A seat's part in a round."""

    round_id = IntegerField()
    seat = CharField()
    posted = BooleanField(default=False)
    waiting = BooleanField(default=False)
    doubt_at = DoubleField(null=True)
    receipt_id = IntegerField(null=True)
    told = JsonField(default=list)
    """The things that are said once a round, and have been."""

    class Meta:
        indexes = ((("round_id", "seat"), True),)


class Post(Row):
    """A mail or forum post that counts for a seat, as it was read."""

    round_id = IntegerField()
    seat = CharField()
    source = CharField()
    sealed = BooleanField()
    reading = TextField()
    confirms = JsonField(default=list)
    """The questions that its `yes` or `no` answered."""
    received_at = DoubleField()
    deleted = BooleanField(default=False)

    class Meta:
        indexes = ((("round_id", "seat"), False),)


class ReplyKey(Row):
    token = CharField(unique=True)
    game_id = IntegerField()
    seat_id = IntegerField(null=True)
    round_id = IntegerField()
    address = CharField(index=True)
    asks = JsonField(null=True)
    """What a `yes` in reply agrees to."""
    created_at = DoubleField()


class Sighting(Row):
    """The latest revision seen of a post in a game's thread. The inbox keeps every one."""

    game_id = IntegerField()
    post = CharField()
    sequence = BigIntegerField()
    digest = CharField()
    round_id = IntegerField(null=True)
    """None until it is judged; 0 if it is older than the game."""
    commands = JsonField(default=list)
    """Those already run, which an edit must not run again."""

    class Meta:
        indexes = ((("game_id", "post"), True), (("game_id", "sequence"), False))


class Inbox(Row):
    channel = CharField()
    source = CharField()
    digest = CharField(index=True)
    data = BlobField()
    size = BigIntegerField(default=0)
    received_at = DoubleField()
    status = CharField(default="new", index=True)
    """new, done, aside or dropped."""
    note = TextField(default="")


class Outbox(Row):
    channel = CharField()
    destination = CharField()
    game_id = IntegerField(null=True)
    opens_id = IntegerField(null=True, index=True)
    """The round that this announces."""
    title = TextField()
    payload = TextField()
    status = CharField(default="pending")
    """pending, sent, failed or dropped."""
    attempts = IntegerField(default=0)
    created_at = DoubleField()
    due_at = DoubleField()
    left_at = DoubleField(null=True, index=True)
    """When it was sent, or first refused for a reason of its own."""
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


TABLES = (Game, Seat, Round, Turn, Post, ReplyKey, Sighting, Inbox, Outbox, Channel)

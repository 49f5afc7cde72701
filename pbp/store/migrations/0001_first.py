"""Format 1: the first tables."""

from typing import Any

from peewee import (
    AutoField,
    BigIntegerField,
    BlobField,
    BooleanField,
    CharField,
    Database,
    DoubleField,
    IntegerField,
    Model,
    TextField,
)


def up(migrator: Any, db: Database) -> None:
    class Row(Model):
        id = AutoField()

        class Meta:
            database = db
            legacy_table_names = False

    class Game(Row):
        name = CharField(unique=True)
        rules = CharField()
        options = TextField()
        setup = TextField()
        settings = TextField()
        status = CharField()
        seed = CharField()
        round_id = IntegerField()
        board = CharField(null=True)
        thread = TextField(null=True)
        remarks = TextField()
        silent_rounds = IntegerField()
        created_at = DoubleField()
        paused_at = DoubleField(null=True)
        wake_at = DoubleField(null=True, index=True)
        fault = TextField(null=True)

    class Seat(Row):
        game_id = IntegerField(index=True)
        name = CharField()
        moderator = BooleanField()
        address = CharField(null=True, index=True)
        account = CharField(null=True, index=True)
        account_id = CharField(null=True)
        bot = BooleanField()
        vacant = BooleanField()
        retired = BooleanField()
        bouncing = BooleanField()
        standing = TextField()
        delegated = TextField()
        away_until = DoubleField(null=True)
        missed = IntegerField()
        on_time = IntegerField()
        late = IntegerField()
        result = CharField(null=True)
        replies = IntegerField()
        replies_since = DoubleField()

    class Round(Row):
        game_id = IntegerField()
        number = IntegerField()
        status = CharField()
        secret = CharField()
        commitment = CharField()
        rules_version = IntegerField()
        state = TextField()
        edits = TextField()
        log = TextField()
        mark = CharField()
        report = TextField()
        first_post = BigIntegerField(null=True)
        opened_at = DoubleField()
        announced_at = DoubleField(null=True)
        deadline = DoubleField(null=True)
        reminders = IntegerField()
        forced = BooleanField()
        closed_at = DoubleField(null=True)
        result = TextField(null=True)

        class Meta:
            indexes = ((("game_id", "number"), False),)

    class Turn(Row):
        round_id = IntegerField()
        seat = CharField()
        posted = BooleanField()
        waiting = BooleanField()
        doubt_at = DoubleField(null=True)
        receipt_id = IntegerField(null=True)
        told = TextField()

        class Meta:
            indexes = ((("round_id", "seat"), True),)

    class Post(Row):
        round_id = IntegerField()
        seat = CharField()
        source = CharField()
        sealed = BooleanField()
        reading = TextField()
        confirms = TextField()
        received_at = DoubleField()
        deleted = BooleanField()

        class Meta:
            indexes = ((("round_id", "seat"), False),)

    class ReplyKey(Row):
        token = CharField(unique=True)
        game_id = IntegerField()
        seat_id = IntegerField(null=True)
        round_id = IntegerField()
        address = CharField(index=True)
        asks = TextField(null=True)
        created_at = DoubleField()

    class Sighting(Row):
        game_id = IntegerField()
        post = CharField()
        sequence = BigIntegerField()
        digest = CharField()
        round_id = IntegerField(null=True)
        commands = TextField()

        class Meta:
            indexes = ((("game_id", "post"), True), (("game_id", "sequence"), False))

    class Inbox(Row):
        channel = CharField()
        source = CharField()
        digest = CharField(index=True)
        data = BlobField()
        size = BigIntegerField()
        received_at = DoubleField()
        status = CharField(index=True)
        note = TextField()

    class Outbox(Row):
        channel = CharField()
        destination = CharField()
        game_id = IntegerField(null=True)
        opens_id = IntegerField(null=True, index=True)
        title = TextField()
        payload = TextField()
        status = CharField()
        attempts = IntegerField()
        created_at = DoubleField()
        due_at = DoubleField()
        left_at = DoubleField(null=True, index=True)
        note = TextField()

        class Meta:
            indexes = ((("status", "channel", "destination"), False),)

    class Channel(Row):
        name = CharField(unique=True)
        cursor = TextField(null=True)
        success_at = DoubleField(null=True)
        ended_at = DoubleField()
        failing_since = DoubleField(null=True)
        failures = IntegerField()
        retry_at = DoubleField()
        not_before = DoubleField()
        error = TextField()
        reported = BooleanField()

    db.create_tables([Game, Seat, Round, Turn, Post, ReplyKey, Sighting, Inbox, Outbox, Channel])

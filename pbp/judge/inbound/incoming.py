"""A mail that is being judged, and whether it has counted before."""

from functools import cached_property

from ...durations import DAY, MINUTE
from ...fingerprints import fingerprint
from ...rawmail import time_in
from ...reading import open_mail
from ...store import inbox
from ...store.models import Inbox, ReplyKey, SeenMail
from ...store.prepared import Prepared
from ..messages import keys
from ..model.context import Context
from ..model.game import LoadedGame
from . import vouching

_SEEN = Prepared(SeenMail, lambda mail: SeenMail.select().where(SeenMail.fingerprint == mail))

_FAST_CLOCK = 15 * MINUTE
"""How far ahead a writer's clock may be."""


class Incoming:
    """Each fact is worked out when it is first needed, so a stranger's mail costs few of them."""

    def __init__(self, context: Context, message: Inbox) -> None:
        self.context, self.source, self.junk = context, f"mail {message.id}", bool(message.junk)
        self.mail = open_mail(bytes(message.data), message.size)
        self.follows_its_pages = message.digest == inbox.BEHIND_PAGES

    @property
    def subject(self) -> str:
        return self.mail.subject

    @property
    def answering(self) -> str:
        """The Message-ID that a reply to it names."""
        return self.mail.message_id

    def files(self, suffixes: tuple[str, ...]) -> dict[str, bytes]:
        return self.mail.files(suffixes)

    @cached_property
    def keys(self) -> list[ReplyKey]:
        """The keys that it brings back: first the one of the mail that it directly answers."""
        mail = self.mail
        recipients = [*mail.values("to"), *mail.values("delivered-to"), *mail.values("cc")]
        references = " ".join(mail.values("references")).split()[::-1]
        return keys.in_text(
            " ".join([*mail.values("in-reply-to"), mail.subject, *recipients, *references])
        )

    @cached_property
    def fails_dmarc(self) -> bool:
        return vouching.fails_dmarc(self.context.config, self.mail)

    # Counting once

    @cached_property
    def _fingerprint(self) -> str:
        return fingerprint(self.mail.raw)

    @cached_property
    def _was_seen(self) -> bool:
        return bool(_SEEN.rows(self._fingerprint))

    @property
    def is_a_repeat(self) -> bool:
        """Whether it has counted. With no Message-ID and no Date, it may be the same words anew."""
        return self._was_seen and bool(self.mail.message_id or self.mail.headers.first("date"))

    def record(self, game: LoadedGame | None) -> None:
        """Notes that it has counted in a game, or was answered there or outside any."""
        SeenMail.create(game_id=game.row.id if game else 0, fingerprint=self._fingerprint)

    def may_have_counted(self, game: LoadedGame, key: ReplyKey | None) -> bool:
        """Whether it may be a repeat, though that cannot be known."""
        return self._was_seen or self._is_unrecorded(game, key, _FAST_CLOCK)

    def is_from_a_past_round_elsewhere(self, game: LoadedGame, key: ReplyKey | None) -> bool:
        """Whether it was surely written before the game came here, for a round that has closed."""
        written = self.sent_at
        if written is None or not self._is_unrecorded(game, key):
            return False
        if written > game.now + DAY or written < (key or game.row).created_at - DAY:
            return False  # Its writer's clock is wrong, so it may be new.
        return bool(key.round_id != game.round.id if key else written < game.round.opened_at)

    def _is_unrecorded(self, game: LoadedGame, key: ReplyKey | None, margin: float = 0) -> bool:
        """Whether it may have reached a former host, which kept no record of what counted."""
        until, written = game.row.unrecorded_until, self.sent_at
        if until is None or written is None or (key and key.created_at > until):
            return False
        return bool(written <= until + margin or (key and written > game.now + DAY))

    @property
    def sent_at(self) -> float | None:
        """By its Date, or by the stamp of the first server that it passed if that is earlier."""
        stamps = [time_in(stamp.rpartition(";")[2]) for stamp in self.mail.values("received")[-1:]]
        return min(filter(None, [self.mail.written_at, *stamps]), default=None)

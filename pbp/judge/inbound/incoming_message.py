"""A board's private message that is being judged, and whether it has counted before."""

import hashlib
from functools import cached_property

from peewee import fn

from ... import rulebooks
from ...messages import PrivateMessage
from ...rawmail import KEY
from ...reading import take_rulebook
from ...store import boxes, health
from ...store.models import Game, Inbox, ReplyKey, SeenMail
from ..messages import keys
from ..model.context import Context
from ..model.game import LoadedGame
from .fitting import names_in

PASTED = f"rulebook{rulebooks.SUFFIX}"
"""What a rulebook is called that stands in the message itself."""


class IncomingMessage:
    answering = None
    """It has no Message-ID, and is answered by a private message."""

    def __init__(self, context: Context, row: Inbox) -> None:
        self.context, self.source, self.received_at = context, f"message {row.id}", row.received_at
        self.board = health.board_of_messages(row.channel) or ""
        self._whole = PrivateMessage.model_validate_json(bytes(row.data))
        self.subject = self._whole.subject

    @cached_property
    def _parts(self) -> tuple[str, str]:
        return take_rulebook(self._whole.body)

    @cached_property
    def message(self) -> PrivateMessage:
        """The message without any rulebook that was pasted into it."""
        return self._whole.model_copy(update={"body": self._parts[0]})

    def files(self, suffixes: tuple[str, ...]) -> dict[str, bytes]:
        """What was attached. Few boards allow that, so a pasted rulebook counts as a file too."""
        files = self._whole.files | ({PASTED: self._parts[1].encode()} if self._parts[1] else {})
        return {name: data for name, data in files.items() if name.lower().endswith(suffixes)}

    @cached_property
    def keys(self) -> list[ReplyKey]:
        return keys.in_text(self.subject)

    @property
    def is_a_reply(self) -> bool:
        """Whether its subject has a key, even one that a restore has lost."""
        return any(f"#{token}" in self.subject for token in KEY.findall(self.subject))

    def names(self, game: str) -> bool:
        """Whether its subject has a game's name."""
        return game.lower() in names_in(self.subject)

    @property
    def names_some_game(self) -> bool:
        named = (Game.board == self.board) & fn.LOWER(Game.name).in_(names_in(self.subject))
        return Game.select().where(named).exists()

    # Counting once

    @cached_property
    def _fingerprint(self) -> str:
        whole = self._whole
        return hashlib.sha256(f"{whole.id} {whole.author.id} {whole.body}".encode()).hexdigest()

    @property
    def is_a_repeat(self) -> bool:
        """Whether it has counted, as it may have at the host that a game came from."""
        return SeenMail.select().where(SeenMail.fingerprint == self._fingerprint).exists()

    @property
    def may_be_old(self) -> bool:
        """Whether it lay in the box before that was first read, for who knows how long."""
        return self._whole.id <= boxes.get(self.board).last_old

    def record(self, game: LoadedGame | None) -> None:
        """Notes that it has counted, in a game or outside any."""
        SeenMail.create(game_id=game.row.id if game else 0, fingerprint=self._fingerprint)

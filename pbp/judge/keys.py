"""Reply keys: each mail carries one that names the game, the seat and the round."""

import base64
import re
import secrets
from typing import Any

from ..reading import Mail
from ..store.models import ReplyKey, Seat
from .table import Table

PATTERN = re.compile(r"(?<![a-z0-9])k[a-z2-7]{15}(?![a-z0-9])", re.IGNORECASE)


def issue(table: Table, seat: Seat | None, address: str, asks: dict[str, Any] | None) -> str:
    token = "k" + base64.b32encode(secrets.token_bytes(10)).decode().lower()[:15]
    ReplyKey.create(
        token=token,
        game_id=table.game.id,
        seat_id=seat.id if seat else None,
        round_id=table.round.id,
        address=address,
        asks=asks,
        created_at=table.now,
    )
    return token


def returned(mail: Mail) -> list[ReplyKey]:
    """The keys that a mail brings back: first the one of the mail that it directly answers."""
    recipients = [*mail.values("to"), *mail.values("delivered-to"), *mail.values("cc")]
    references = " ".join(mail.values("references")).split()[::-1]
    return in_text(" ".join([*mail.values("in-reply-to"), mail.subject, *recipients, *references]))


def in_text(text: str) -> list[ReplyKey]:
    tokens = list(dict.fromkeys(token.lower() for token in PATTERN.findall(text)))[:50]
    return [key for token in tokens for key in ReplyKey.find(token=token)]

"""Reply keys: each mail carries one that names the game, the seat, the round and its question."""

import base64
import secrets

from ...rawmail import KEY
from ...store.models import ReplyKey, Seat
from ...store.prepared import Prepared
from ..model.game import LoadedGame
from ..model.questions import Ask

_MOST_LOOKED_UP = 50
_WITH_TOKEN = Prepared(ReplyKey, lambda token: ReplyKey.select().where(ReplyKey.token == token))


def new_token() -> str:
    return "k" + base64.b32encode(secrets.token_bytes(10)).decode().lower()[:15]


def issue(game: LoadedGame, seat: Seat | None, address: str, asks: Ask | None) -> str:
    token = new_token()
    ReplyKey.create(
        token=token,
        game_id=game.row.id,
        seat_id=seat.id if seat else None,
        round_id=game.round.id,
        address=address,
        asks=asks.dump() if asks else None,
        created_at=game.now,
    )
    return token


def spend(key: ReplyKey) -> None:
    """Closes the key's question, so that it cannot be answered twice."""
    key.asks = None
    key.save()


def in_text(text: str) -> list[ReplyKey]:
    """The keys in a text, in its sequence."""
    found = dict.fromkeys(token.lower() for token in KEY.findall(text))
    tokens = list(found)[:_MOST_LOOKED_UP]
    return [key for token in tokens if (key := _WITH_TOKEN.first(token))]

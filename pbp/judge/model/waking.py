"""When games are next tended. None of this loads a game, so it works for one that is stuck."""

from ...store.models import Game
from ...store.prepared import Prepared

_DUE = Prepared(
    Game, lambda now: Game.select(Game.id).where(Game.wake_at <= now).order_by(Game.wake_at)
)
_WAKE = Prepared(
    Game, lambda id, now: Game.update(wake_at=now).where(Game.id == id, Game.fault.is_null())
)


def games_due(now: float) -> list[int]:
    return [game.id for game in _DUE.rows(now)]


def next_wake(now: float) -> float | None:
    later = Game.select(Game.wake_at).where(Game.wake_at > now).order_by(Game.wake_at)
    game: Game | None = later.first()
    return game.wake_at if game else None


def wake(game_id: int, now: float) -> None:
    """Has a game tended now, unless it is stuck and waits for its next try."""
    _WAKE.run(game_id, now)


def wake_all(now: float) -> None:
    """Has every game tended now that was to be tended later."""
    Game.update(wake_at=now).where(Game.wake_at > now).execute()


def mark_stuck(game: Game, fault: str, retry_at: float) -> None:
    game.fault, game.wake_at = fault, retry_at
    game.save()


def retry_stuck(now: float) -> None:
    Game.update(wake_at=now).where(Game.fault.is_null(False)).execute()

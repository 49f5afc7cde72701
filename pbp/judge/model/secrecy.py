"""What a game's secrets keep a moderator who plays from doing, and the judge from saying."""

from collections.abc import Sequence

from ...store.models import Seat
from .game import LoadedGame

OUT_OF_SIGHT = "A moderator who plays can change only numbers that they see. Ask the host."


def is_in_the_dark(game: LoadedGame, person: Seat) -> bool:
    """Whether someone plays a seat that does not see the whole state."""
    views = (game.rules.view(game.state, seat.name) for seat in game.seats_of(person))
    return any(view != game.state for view in views)


def may_change(
    game: LoadedGame, moderator: Seat, seats: Sequence[str], keys: Sequence[str]
) -> bool:
    """Whether a moderator may change some fields. A refusal could tell of a hidden one."""
    if not is_in_the_dark(game, moderator):
        return True
    rules, own = game.rules, game.seats_of(moderator)[0]
    sheets = rules.sheets(rules.view(game.state, own.name))
    if sheets == rules.sheets(game.state) and not game.keeps_secrets:
        return True
    return all(key in sheets.get(seat, {}) for seat in seats for key in keys)


def answers_in_private(game: LoadedGame) -> bool:
    """Whether an answer to a post in the thread could show what only its seat may know."""
    if not game.keeps_secrets:
        return False
    public = game.rules.view(game.state, None)
    return any(game.rules.view(game.state, seat) != public for seat in game.state.seats)

"""Which game and seat a private message is for: by its key, by its subject, or by its author."""

from dataclasses import dataclass

from ...store.models import Game, ReplyKey, Seat
from ..messages.private_letters import last_key
from ..model import accounts
from ..model.game import LoadedGame
from ..model.status import GameStatus
from .fitting import MOST_GAMES_TRIED
from .incoming_message import IncomingMessage


@dataclass(frozen=True)
class Places:
    seats: list[tuple[LoadedGame, Seat]]
    """Those that it may be for, the likeliest first."""
    in_doubt: bool = False
    """It speaks of a game in which its author cannot play now, or answers an unknown message."""
    ended: bool = False
    """The first is in a game that is over. Its commands are for that, and its orders may not be."""

    @property
    def is_in_a_game(self) -> bool:
        return any(game.status is not GameStatus.OVER for game, _ in self.seats)


def of(incoming: IncomingMessage) -> Places:
    author = incoming.message.author
    rows = accounts.games_of(incoming.board, author.name, author.id)
    live = [row for row in rows if row.status != GameStatus.OVER]
    live.sort(key=lambda row: -_last_written_in(row, incoming))  # Where a bare yes belongs.
    keyed = [row for key in incoming.keys[:1] for row in rows if row.id == key.game_id]
    named = keyed or [row for row in rows if incoming.names(row.name)]
    is_lost = incoming.is_a_reply and not incoming.keys
    if running := [row for row in named if row in live]:
        return Places(_seats(incoming, running), in_doubt=is_lost)
    if named or not live:
        over = (named or rows)[:1]
        return Places(_seats(incoming, over + live), in_doubt=True, ended=bool(over))
    return Places(_seats(incoming, live), incoming.is_a_reply or incoming.names_some_game)


def own_key(incoming: IncomingMessage, game: LoadedGame) -> ReplyKey | None:
    """The message's key, if that was sent to its author in this game."""
    author = incoming.message.author
    for key in incoming.keys:
        person = game.person(key.seat_id)
        if person and accounts.is_theirs(person, author.name, author.id):
            return key
    return None


def _last_written_in(row: Game, incoming: IncomingMessage) -> int:
    """How lately the judge wrote to the author about a game, as the id of that message's key."""
    key = last_key(row.id, incoming.message.author.name)
    return key.id if key else 0


def _seats(incoming: IncomingMessage, rows: list[Game]) -> list[tuple[LoadedGame, Seat]]:
    """A moderator who plays writes as the player, except while a round awaits their rulings."""
    author, found = incoming.message.author, []
    for row in rows[:MOST_GAMES_TRIED]:
        game = LoadedGame(incoming.context, row)
        seat = accounts.holder_of(game, author.name, author.id)
        if game.status is GameStatus.REVIEW:
            own = (m for m in game.moderators if accounts.is_theirs(m, author.name, author.id))
            seat = next(own, seat)
        if seat:
            found.append((game, seat))
    return found

"""Whose a forum account is. Its number decides, once it is known, so an old name gains nothing."""

from peewee import fn

from ...store.models import Game, Seat
from .game import LIVE, LoadedGame

_MOST_GAMES = 200


def is_theirs(person: Seat, name: str, number: str) -> bool:
    if person.account_id and number:
        return bool(person.account_id == number)
    return bool(person.account and person.account.casefold() == name.casefold())


def holder_of(game: LoadedGame, name: str, number: str) -> Seat | None:
    """The person in a game who has an account. A moderator who plays is taken as the player."""
    found = [person for person in game.people if is_theirs(person, name, number)]
    for person in found:
        if number and not person.account_id:
            person.account_id = number
            person.save()
    return min(found, key=lambda person: person.moderator, default=None)


def games_of(board: str, name: str, number: str) -> list[Game]:
    """The games of this host's on a board in which an account has a place, newest first."""
    by_name = Seat.account_id.is_null() & (fn.LOWER(Seat.account) == fn.LOWER(name))
    seated = Seat.select(Seat.game_id).where(~Seat.retired, (Seat.account_id == number) | by_name)
    games = Game.select().where(Game.board == board, Game.moved_to.is_null(), Game.id.in_(seated))
    return list(games.order_by(Game.id.desc()).limit(_MOST_GAMES))


def unconfirmed(board: str) -> list[Seat]:
    """The people whose accounts have only been typed, and have yet to be found or missed."""
    games = Game.select(Game.id).where(Game.board == board, LIVE)
    typed = Seat.account.is_null(False) & Seat.account_id.is_null()
    return list(Seat.select().where(typed, ~Seat.retired, ~Seat.bouncing, Seat.game_id.in_(games)))


def confirm(person: Seat, name: str, number: str) -> None:
    """Notes how the board spells someone's account, and its number."""
    person.account, person.account_id = name, number
    person.save()


def note_reached(game_id: int, name: str) -> None:
    """Notes that an account has taken a private message, so that the next refusal is news."""
    same = (Seat.game_id == game_id) & (Seat.account == name)
    Seat.update(bouncing=False).where(same, Seat.bouncing).execute()

"""A newcomer's own doing: taking a seat, changing it, and dropping out before they have played."""

from collections.abc import Mapping, Sequence

from ...errors import Refusal
from ...store.models import Seat
from ..messages import Notice, ToMailbox, send, wording
from ..messages import visitors as thread
from ..model import rounds, seats, visitors
from ..model.game import LoadedGame, is_same_person
from ..model.secrecy import seats_have_secrets
from ..model.status import GameStatus
from . import choosing, joining
from .choosing import NoSeat

_MOST_LISTED = 4
"""More open seats than this are only counted."""


def is_a_newcomer(game: LoadedGame, seat: Seat) -> bool:
    """Whether a player has yet to play, and so may still change their mind.

    Whoever takes the last seat starts the game, and has until their first orders.
    """
    if seat.moderator or game.status is GameStatus.OVER:
        return False
    turn = game.turn(seat).row
    return game.status is GameStatus.GATHERING or (turn.handed_over and not turn.posted)


def holder(seat: str, person: Seat) -> Seat:
    """The row by which someone would hold a seat. It is not stored yet."""
    contacts = ("address", "other_mailboxes", "account", "account_id")
    return Seat(name=seat, **{key: getattr(person, key) for key in contacts})


def check(game: LoadedGame, new: Seat, held: Seat | None = None) -> None:
    """Raises NoSeat unless someone can have a seat, perhaps in place of the one that they hold."""
    moves = visitors.of(game, new).moves
    if moves >= visitors.MOST_MOVES:
        raise NoSeat("You have changed seats too often. Please ask the moderator.")
    if (held or moves) and seats_have_secrets(game):
        raise NoSeat("Each seat has its secrets, so only the moderator can give you another.")
    if not game.reaches(new) and not wording.takes_accounts(game):
        why = "In this game I must be able to write to you in private."
        raise NoSeat(f"{why} {wording.how_to_get_in(game)}")
    try:
        joining.check_may_take(game, new)
    except Refusal as refusal:
        raise NoSeat(str(refusal)) from None


def take(
    game: LoadedGame,
    new: Seat,
    traits: Mapping[str, str],
    *,
    held: Seat | None = None,
    wanted: Sequence[str] = (),
    in_public: bool = False,
) -> None:
    """Seats someone who has passed `check`. `wanted` are the seats that they asked for."""
    passed_over = choosing.passed_over(game, wanted, new.name)
    why = choosing.why_not(game, passed_over) if passed_over else ""
    if held:
        traits = _give_up(game, held) | dict(traits)
    notices = joining.hand_over(game, new, traits)
    is_first = not visitors.of(game, new).moves
    visitors.note(game, new, moves=visitors.of(game, new).moves + 1, asked=None)
    instead = f" instead of {held.name}" if held else ""
    news = f"A new player takes the seat of {new.name}{instead}."
    line = [f"You play {new.name}{instead}." if new.account else news]
    if in_public:  # Otherwise these answer words that the thread has not seen.
        line = [why, *line, *notices]
    is_told = thread.confirm(game, new, " ".join(filter(None, line)), _still_open(game))
    if is_told or not game.row.thread:
        text = f"{new.account} takes the seat of {new.name}{instead}." if new.account else news
        _mail_the_others(game, new, Notice(text, title=f"{new.name} has a new player"))
    if is_first and not held:
        joining.introduce_to_moderator(game, new)
    joining.welcome(game, new, notices, knows=in_public and is_told)


def drop_out(game: LoadedGame, seat: Seat) -> bool:
    """Opens a newcomer's seat again, with no mark on their record. True if the thread is told."""
    _give_up(game, seat)
    news = f"The player of {seat.name} has dropped out."
    line = "You are out." if seat.account else news
    is_told = thread.tell(game, seat, f"{line} {seat.name} is open again.")
    if is_told or not game.row.thread:
        notice = Notice(news, wording.how_to_join(game), title=f"{seat.name} is open")
        _mail_the_others(game, seat, notice)
    return is_told


def _give_up(game: LoadedGame, seat: Seat) -> dict[str, str]:
    """Empties a seat. Returns what its player had written of it, if that could be taken back."""
    seats.hand_over(game, Seat(name=seat.name, vacant=True))
    return rounds.take_back_descriptions(game, seat.name)


def _still_open(game: LoadedGame) -> str:
    names = [seat.name for seat in game.open_seats]
    if len(names) > _MOST_LISTED:
        return f"{len(names)} seats are still open."
    return f"Still open: {', '.join(names)}." if names else ""


def _mail_the_others(game: LoadedGame, person: Seat, notice: Notice) -> None:
    """Tells those who have an address. The others read the thread."""
    for other in game.each_person_once:
        if other.address and not is_same_person(other, person):
            send(ToMailbox(game, other), notice)

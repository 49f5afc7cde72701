"""Giving a seat to someone, and opening it again."""

from collections.abc import Mapping

from ...api import possessive
from ...errors import Refusal
from ...store.models import Seat
from ..messages import Notice, ToEveryone, ToMailbox, send, wording
from ..messages.reports import Report
from ..model import deadlines, seats
from ..model.careers import record_of
from ..model.game import LoadedGame
from ..model.status import GameStatus
from . import renaming, requirements
from .starting import begin_if_full

_UNTIL_THEN = (
    'The game begins when every seat is taken. Until then, "!join SEAT" moves you to another, and '
    '"!resign" takes you out.'
)


def seat_player(game: LoadedGame, new: Seat, traits: dict[str, str], why: str = "") -> None:
    """Gives a seat to a person or a bot on a moderator's word, and tells everyone concerned."""
    notices = hand_over(game, new, traits)
    who = new.account or ("A bot" if new.bot else "A new player")
    text = f"{who} takes the seat of {new.name}."
    send(ToEveryone(game, but=new), Notice(why, text, title=f"{new.name} has a new player"))
    if not new.bot:
        introduce_to_moderator(game, new)
        welcome(game, new, notices)
    elif game.status is GameStatus.GATHERING:
        begin_if_full(game)


def hand_over(game: LoadedGame, new: Seat, traits: Mapping[str, str]) -> list[str]:
    """Seats someone, in a new seat if need be. Returns what came of their description of it."""
    if new.name not in game.seats:
        renaming.add_seat(game, new)
    seats.hand_over(game, new)
    if not traits:
        return []
    try:
        seats.describe(game, new, traits)
    except Refusal as refusal:
        return [str(refusal)]
    return [wording.noted(traits)]


def welcome(game: LoadedGame, new: Seat, notices: list[str], knows: bool = False) -> None:
    """Starts the game if it is full, or else tells a new player what they need to know.

    `knows`: the thread has told them which seat they have.
    """
    if game.status is GameStatus.GATHERING:
        if begin_if_full(game) or knows:
            return
        text = f"You play {new.name}. {_UNTIL_THEN}"
        send(ToMailbox(game, new), Notice(text, *notices, title="You have a seat"))
    elif game.status is GameStatus.REVIEW:
        text = f"You play {new.name}. Your first round opens with the next report."
        send(ToMailbox(game, new), Notice(text, *notices, title="You have a seat"))
    else:
        deadlines.allow_for_newcomer(game)
        send(ToMailbox(game, new), Report(game, notices, afresh=True))


def check_may_take(game: LoadedGame, new: Seat) -> None:
    """Raises a Refusal unless someone can have this seat, which may be a new one."""
    if new.name in game.seats:
        requirements.check_may_play(game, new)
    else:
        renaming.check_new_seat(game, new)


def vacate(game: LoadedGame, name: str, why: str) -> None:
    """Opens a seat to a new player, and announces it."""
    seats.hand_over(game, Seat(name=name, vacant=True))
    send(ToEveryone(game), Notice(why, wording.how_to_join(game), title=f"{name} is open"))


def introduce_to_moderator(game: LoadedGame, new: Seat) -> None:
    """Shows the moderators a new player's record, in private."""
    record = record_of(new, game.row)
    notice = Notice(
        f"{new.account or new.address} now plays {new.name}.",
        f"Their record: {record.punctuality}.",
        title=f"{possessive(new.name)} new player",
    )
    # A board's message box is small, so it gets nothing that the thread shows as well.
    is_news = not new.account or record.on_time or record.late
    for moderator in game.moderators:
        if moderator.address or is_news:
            send(ToMailbox(game, moderator), notice)

"""Taking a seat, and leaving one."""

import re

from ...errors import Refusal
from ...store.models import Seat
from ..messages import Notice, ToEveryone, ToMailbox, ToPlayers, send, wording
from ..messages.reports import Report
from ..model import deadlines, seats
from ..model.careers import record_of
from ..model.game import LoadedGame
from ..model.readers import traits_in
from ..model.status import GameStatus
from .starting import begin_if_full


def choose(game: LoadedGame, wish: str, text: str) -> tuple[Seat, dict[str, str]]:
    """The open seat that `wish` names, or else the first; and the choices made for it in `text`."""
    free = game.open_seats
    if not free or game.status is GameStatus.OVER:
        raise Refusal(f"{game.name} has no open seat.")
    named = [
        seat
        for seat in game.seats.values()
        if re.search(rf"(?<!\w){re.escape(seat.name)}(?!\w)", wish, re.IGNORECASE)
    ]
    if named and not named[0].vacant:
        raise Refusal(f"{named[0].name} is taken. Open: {', '.join(s.name for s in free)}.")
    seat = (named or free)[0]
    rest = re.sub(rf"(?i)(?:as\s+)?{re.escape(seat.name)}|\bwith\b", "", wish).replace(",", "\n")
    return seat, traits_in(game, seat, f"{rest}\n\n{text}")


def seat_player(game: LoadedGame, new: Seat, traits: dict[str, str], why: str = "") -> None:
    """Gives a seat to a person or a bot, and tells everyone concerned."""
    seats.hand_over(game, new)
    notices = _describe(game, new, traits)
    who = new.account or ("A bot" if new.bot else "A new player")
    text = f"{who} takes the seat of {new.name}."
    send(ToEveryone(game, but=new), Notice(why, text, title=f"{new.name} has a new player"))
    if new.bot:
        if game.status is GameStatus.GATHERING:
            begin_if_full(game)
        return
    _introduce_to_moderator(game, new)
    if game.status is GameStatus.GATHERING:
        if not begin_if_full(game):
            text = f"You play {new.name}. The game begins when every seat is taken."
            send(ToMailbox(game, new), Notice(text, *notices, title="You have a seat"))
    elif game.status is not GameStatus.REVIEW:
        deadlines.allow_for_newcomer(game)
        send(ToMailbox(game, new), Report(game, notices, afresh=True))


def vacate(game: LoadedGame, name: str, why: str) -> None:
    """Opens a seat to a new player, and announces it."""
    seats.hand_over(game, Seat(name=name, vacant=True))
    send(ToEveryone(game), Notice(why, wording.how_to_join(game), title=f"{name} is open"))


def _describe(game: LoadedGame, new: Seat, traits: dict[str, str]) -> list[str]:
    if not traits:
        return []
    try:
        seats.describe(game, new, traits)
    except Refusal as refusal:
        return [str(refusal)]
    return [wording.noted(traits)]


def _introduce_to_moderator(game: LoadedGame, new: Seat) -> None:
    # A thread is never told an address.
    if told := [one for one in game.moderators if one.address or new.account]:
        notice = Notice(
            f"{new.account or new.address} now plays {new.name}.",
            f"Their record: {record_of(new, game.row).punctuality}.",
            title=f"{new.name}'s new player",
        )
        send(ToPlayers(game, told), notice)

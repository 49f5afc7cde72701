"""Telling the moderator of a player whom the judge cannot reach."""

from ...store.models import Seat
from ..model import seats
from ..model.game import LoadedGame
from .audiences import ToHost, ToModerator
from .message import Notice
from .sending import send


def report_bounce(game: LoadedGame, address: str, why: str) -> None:
    """Reports an address that fails, once until its player is heard from again."""
    for seat in game.people:
        if seat.address == address and seats.set_bouncing(seat, True):
            parts = [f"Mail to {seat.name} did not arrive: {why}."]
            if not game.moderates(seat):
                command = f"replace {seat.name} with ADDRESS"
                how = f'write "!{command}"'
                if not game.moderator:
                    how = f'run: pbp game do {game.name} "{command}"'
                parts.append(f"If they have a new address, {how}.")
            _report(game, seat, Notice(*parts, title=f"Mail to {seat.name} is bouncing"))


def report_lost_question(game: LoadedGame, seat: Seat) -> None:
    """Reports that a question holds the round. Its order may be sealed, so it is not named."""
    number = game.round.number
    until = "its deadline" if game.round.deadline else "they answer"
    notice = Notice(
        f"I have a question about {seat.name}'s orders, and it could not be delivered. "
        f"Round {number} waits until {until}.",
        f'If you can reach the player, have them write "!preview". To go on without an answer, '
        f'write "!close round {number}".',
        title=f"A question did not reach {seat.name}",
    )
    _report(game, seat, notice)


def _report(game: LoadedGame, seat: Seat, notice: Notice) -> None:
    is_the_moderators = game.moderates(seat) and seat.address
    send(ToHost(game.context, game.name) if is_the_moderators else ToModerator(game), notice)

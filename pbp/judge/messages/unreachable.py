"""Telling the moderator of a player whom the judge cannot reach."""

from ...api import possessive
from ...store.models import Seat
from ..model import seats
from ..model.game import LoadedGame
from .audiences import ToHost, ToModerator, ToThread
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


def report_refused_message(game: LoadedGame, account: str, why: str, again: bool) -> None:
    """Reports an account that takes no private message, once until one goes through.

    Its holder is told in the thread, since only they can make room.
    """
    people = [one for one in game.people if one.account == account and game.has_messages]
    newly_failing = [one for one in people if seats.set_bouncing(one, True)]
    if not newly_failing:
        return
    seat = newly_failing[0]
    then = "I will try again." if again else "It will not be sent again."
    title = f"A private message did not reach {account}"
    _report(game, seat, Notice(f"{title} ({seat.name}). {why} {then}", title=title))
    if not game.hides_who_is_due:  # Or it would show whom the judge has a reason to write to.
        text = "I could not send you a private message. Please see that your box takes new ones."
        send(ToThread(game, [account]), Notice(text))


def report_no_way_in(game: LoadedGame) -> None:
    """Reports that a sealed round waits, since some player has lost their only way to the judge."""
    notice = Notice(
        f"Orders are sealed, and I cannot use this board's private messages, so round "
        f"{game.round.number} waits. The host can mend that, or the moderator can write "
        '"!set sealed off".',
        title="Sealed orders cannot reach me",
    )
    send(ToThread(game), notice)
    send(ToHost(game.context, game.name), notice)


def report_lost_question(game: LoadedGame, seat: Seat) -> None:
    """Reports that a question holds the round. Its order may be sealed, so it is not named."""
    number = game.round.number
    until = "its deadline" if game.round.deadline else "they answer"
    notice = Notice(
        f"I have a question about {possessive(seat.name)} orders, and it could not be delivered. "
        f"Round {number} waits until {until}.",
        f'If you can reach the player, have them write "!preview". To go on without an answer, '
        f'write "!close round {number}".',
        title=f"A question did not reach {seat.name}",
    )
    _report(game, seat, notice)


def _report(game: LoadedGame, seat: Seat, notice: Notice) -> None:
    is_the_moderators = game.moderates(seat) and game.reaches(seat)
    send(ToHost(game.context, game.name) if is_the_moderators else ToModerator(game), notice)

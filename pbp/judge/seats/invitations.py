"""Confirming an address by a yes: a newcomer's, or a player's new or further one."""

from ...addresses import spelt_plainly
from ...errors import Refusal
from ...store.models import Seat
from ..messages import Notice, ToMailbox, ToPlayers, send
from ..messages.reports import Report
from ..model import seats
from ..model.game import LoadedGame, is_same_person
from ..model.questions import AboutAddress, AboutSeat, Invitation
from ..model.status import GameStatus
from . import choosing, signing_up
from .choosing import WhichSeat


def invite_to_seat(game: LoadedGame, address: str, words: str, text: str) -> Notice:
    """The question for someone who asks to join. Raises a Refusal if they cannot."""
    if _has_seat(game, address):
        raise Refusal("You have a seat in this game already.")
    wish, doubt = choosing.wish_in(game, words), ""
    try:
        seat = choosing.choose(game, wish)
    except WhichSeat as which:
        if not which.is_unclear:
            raise
        seat, doubt = game.open_seats[0], f"{which} Reply with the name of the one that you want."
    signing_up.check(game, Seat(name=seat.name, address=address))
    is_named = seat.name == wish.unknown or (seat.name in wish.seats and not wish.or_any)
    return Notice(
        doubt,
        f"Reply yes to play {seat.name} in {game.name}, a game of {game.rules.title}.",
        "If you did not ask to join, ignore this mail.",
        title="Confirm your seat",
        asks=AboutSeat(
            seat=seat.name,
            named=is_named or bool(doubt or wish.ruled_out),
            traits=choosing.traits_for(game, seat, words, text),
        ),
    )


def invite_to_address(game: LoadedGame, seat: Seat, address: str) -> None:
    notice = Notice(
        f"Reply yes to get the mail for {seat.name} in {game.name} here.",
        title="Confirm your new address",
        asks=AboutAddress(old=seat.address),
    )
    send(ToMailbox(game, seat, address), notice)


def seat_on_offer(game: LoadedGame, invitation: AboutSeat) -> Seat:
    """The seat that an invitation is for. If that is taken and was not asked for, another."""
    seat = game.seats.get(invitation.seat)
    if not seat:  # Its player has named it, and it is made when they say yes.
        return Seat(name=invitation.seat, vacant=True)
    if seat.vacant or invitation.named:
        return seat
    return next(iter(game.open_seats), seat)


def accept(
    game: LoadedGame,
    invitation: Invitation,
    holder: Seat | None,
    address: str,
    traits: dict[str, str],
) -> Seat | None:
    """Acts on a yes from `address`. Returns the seat that it now has; None if it came too late.

    `holder` is whoever asked for a change of address, if they are still in the game.
    """
    if isinstance(invitation, AboutAddress):
        if not holder or holder.address != invitation.old:
            return None
        _move(game, holder, address)
        return holder
    seat = seat_on_offer(game, invitation)
    if not seat.vacant or _has_seat(game, address) or game.status is GameStatus.OVER:
        return None
    new = Seat(name=seat.name, address=address)
    try:
        signing_up.check(game, new)
    except Refusal:  # The game has changed since the invitation.
        return None
    signing_up.take(game, new, invitation.traits | traits)
    return new


def add_address(seat: Seat, address: str) -> Notice:
    """Lets the seat's player reply from a further address. Returns the news for their own."""
    forgotten = seats.add_mailbox(seat, address)
    return Notice(
        f"Replies from {address} now count as {seat.name}'s. I still write to this address.",
        f"To make room, I have forgotten {', '.join(forgotten)}." if forgotten else "",
        f'To have me forget every address but this one, write "!address {seat.address}".',
        title="Another address is known",
    )


def decline_address(address: str) -> Notice:
    return Notice(f"Mail from {address} does not count as yours.", title="Not your address")


def _has_seat(game: LoadedGame, address: str) -> bool:
    taken = [spelt_plainly(seat.address) for seat in game.seats.values() if seat.address]
    return spelt_plainly(address) in taken


def _move(game: LoadedGame, holder: Seat, address: str) -> None:
    # A thread is never told an address.
    where = address if holder.address else "the address that you gave"
    notice = Notice(f"Mail now goes to {where}.", title="Your address has changed")
    send(ToPlayers(game, [holder]), notice)
    for moderator in game.moderators:
        if is_same_person(moderator, holder):
            seats.move_address(moderator, address)
    seats.move_address(holder, address)
    send(ToMailbox(game, holder), Report(game, ["This is your address from now on."], afresh=True))

"""Commands by which people come and go."""

from ...config import mail_address
from ...errors import Refusal
from ...store.models import Seat
from ..messages import Acknowledgement, Message, Notice
from ..messages.message import Confirmation
from ..seats import choosing, invitations, joining, signing_up
from ..seats.choosing import LONGEST_WISH, NoSeat
from .call import Call, Command, Who

_STEPS_A_CHARACTER = 100


def join(call: Call, words: str | None) -> None:
    """Seats a forum account, or moves a newcomer. An address must be confirmed first."""
    game, account, words = call.game, call.account, (words or "")[:LONGEST_WISH]
    held = call.caller if call.caller and not call.caller.moderator else None
    if held and not signing_up.is_a_newcomer(game, held):
        raise Refusal("You have a seat in this game already.")
    person = held or (account and Seat(account=account.name, account_id=account.id or None))
    if not person:
        name = " as NAME" if game.rules.takes_newcomers(game.state) else ""
        raise Refusal(f'Send a new mail that says "join {game.name}{name}".')
    call.charge(len(call.text) * _STEPS_A_CHARACTER)  # The post is read again, for its traits.
    wish = choosing.wish_in(game, words)
    seat = choosing.choose(game, wish, held)
    if seat is held:
        raise NoSeat(f"You have a seat in this game already: {seat.name}.")
    new = signing_up.holder(seat.name, person)
    signing_up.check(game, new, held)
    traits = choosing.traits_for(game, seat, words, call.text)
    signing_up.take(game, new, traits, held=held, wanted=wish.seats, in_public=not call.sealed)


def resign(call: Call, confirmed: str | None) -> Message:
    game, name = call.game, call.seat.name
    if not confirmed:
        return Confirmation(f"Do you want to give up {name} for good?", "resign confirm")
    if signing_up.is_a_newcomer(game, call.seat):
        signing_up.drop_out(game, call.seat)
    else:
        joining.vacate(game, name, f"The player of {name} has resigned.")
    return Acknowledgement("You have left the game. Thank you for playing.")


def address(call: Call, text: str) -> Message:
    game, mail = call.game, call.game.context.config.mail
    if not call.caller or not mail:
        raise Refusal("Only someone at the table, in a game with mail, has an address to change.")
    try:
        new = mail_address(text.strip("<>"))
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if new == mail.address or not game.turn(call.seat).may_request_address():
        raise Refusal("I cannot write to that address now.")
    invitations.invite_to_address(game, call.seat, new)
    return Notice("I have written to the new address. It takes over once you reply yes from there.")


COMMANDS = (
    Command(
        "join [SEAT]",
        r"join(?:\s+(.*))?",
        join,
        "Take an open seat, change to one, or name a new one if the game takes newcomers.",
        Who.ANYONE,
        bare=False,
    ),
    Command(
        "resign", r"resign(?:\s+(confirm))?", resign, "Leave the game. You are asked to confirm."
    ),
    Command(
        "address NEW",
        r"(?:change\s+)?(?:my\s+)?address(?:\s+to|\s+is)?:?\s+([^\s@]{1,200}+@\S{1,255}?)",
        address,
        "Move to another mail address, once it is confirmed.",
        Who.TABLE,
    ),
)

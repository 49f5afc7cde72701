"""Commands by which people come and go."""

from ...config import mail_address
from ...errors import Refusal
from ...store.models import Seat
from .. import joining, outgoing
from ..games import how_to_join
from .call import Call, Command


def join(call: Call, wish: str | None) -> str:
    """By mail a newcomer has no key yet, so `joining.request` sees to them."""
    table, post = call.table, call.post
    if call.caller and not call.caller.moderator:
        raise Refusal("You have a seat in this game already.")
    if not post or table.settings.sealed:
        raise Refusal(f'Send a new mail that says "join {table.game.name}".')
    seat, traits = joining.choose(table, post.body, wish or "")
    joining.seat_player(
        table, Seat(name=seat.name, account=post.author, account_id=post.author_id or None), traits
    )
    return ""


def resign(call: Call, confirmed: str | None) -> str:
    table, seat = call.table, call.seat
    if not confirmed:
        call.asks = {"command": "resign confirm"}
        how = 'Write "!resign confirm"' if call.medium != "mail" else "Reply yes"
        return table.say(f"Do you want to give up {seat.name} for good? {how} if so.")
    joining.hand_over(table, Seat(name=seat.name, vacant=True))
    text = f"The player of {seat.name} has resigned."
    outgoing.announce(table, f"{seat.name} is open", text, how_to_join(table))
    return call.acknowledge("You have left the game. Thank you for playing.")


def address(call: Call, text: str) -> str:
    table = call.table
    if not call.caller or not table.desk.config.mail:
        raise Refusal("Only someone at the table, in a game with mail, has an address to change.")
    try:
        new = mail_address(text.strip("<>"))
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    if new == table.desk.config.mail.address or not any(
        table.first_time(call.seat, f"address {n}") for n in range(3)
    ):
        raise Refusal("I cannot write to that address now.")
    body = table.say(f"Reply yes to get the mail for {call.seat.name} in {table.game.name} here.")
    asks = {"invitation": {"from": call.seat.address}}
    outgoing.mail(table, call.seat, "Confirm your new address", body, to=new, asks=asks)
    return table.say(
        "I have written to the new address. It takes over once you reply yes from there."
    )


COMMANDS = (
    Command("join [SEAT]", r"join(?:\s+(.*))?", join, "Take an open seat.", "anyone", bare=False),
    Command(
        "resign", r"resign(?:\s+(confirm))?", resign, "Leave the game. You are asked to confirm."
    ),
    Command(
        "address NEW",
        r"(?:change\s+)?(?:my\s+)?address(?:\s+to|\s+is)?:?\s+(\S+@\S+?)",
        address,
        "Move to another mail address, once it is confirmed.",
        "table",
    ),
)

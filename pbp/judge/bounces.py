"""Players who cannot be reached."""

import re

from ..reading import Mail
from ..store.models import Game
from . import keys, outgoing
from .desk import Desk
from .table import Table

_FAILURE = re.compile(
    rb"^(action:\s*failed|x-failed-recipients:|subject:\s*failure notice)", re.I | re.M
)


def judge_automatic(desk: Desk, mail: Mail) -> str:
    """Automatic mail is never answered. A bounce is known by the key that it brings back."""
    head = mail.raw[:200_000]
    if _FAILURE.search(head) and (returned := keys.in_text(head.decode("latin-1"))):
        table = Table(desk, Game.one(id=returned[0].game_id))
        unreachable(table, returned[0].address, "their mail server returned it")
        return "a bounce"
    return "ignored: automatic"


def unreachable(table: Table, address: str, why: str) -> None:
    """Reported once, until the player is heard from again."""
    for seat in table.people:
        if seat.address == address and not seat.bouncing:
            seat.bouncing = True
            seat.save()
            title, text = (
                f"Mail to {seat.name} is bouncing",
                f"Mail to {seat.name} did not arrive: {why}.",
            )
            if table.moderates(seat):
                outgoing.alert_host(table.desk, f"[{table.game.name}] {title}", text)
            else:
                fix = f'If they have a new address, write "!replace {seat.name} with ADDRESS".'
                outgoing.tell_moderator(table, title, text, fix)

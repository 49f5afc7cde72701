"""Commands that only ask."""

from ...errors import Refusal
from ..messages import Message, views
from ..messages.receipts import Receipt
from ..messages.reports import PastReport
from .call import STEPS_A_PAGE, Call, Command, Who


def rules(call: Call) -> Message:
    call.charge(STEPS_A_PAGE)
    return views.RulesInBrief(call.game)


def status(call: Call) -> Message:
    call.charge(STEPS_A_PAGE)
    return views.Status(call.game)


def history(call: Call, number: str | None) -> Message:
    call.charge(2 * STEPS_A_PAGE)
    if not number:
        return views.History(call.game)
    played = call.game.last_closed(int(number))
    if not played:
        raise Refusal(f"Round {number} has not been played.")
    return PastReport(call.game, played)


def preview(call: Call) -> Message:
    call.require_turn(call.seat)
    call.charge_preview(call.seat)
    receipt = Receipt(call.game, call.seat)
    receipt.private = True
    return receipt


COMMANDS = (
    Command(
        "rules", "rules", rules, "The orders, and the rules in brief.", Who.TABLE, after_end=True
    ),
    Command(
        "status",
        "status",
        status,
        "The sheets, who is to post, and by when.",
        Who.TABLE,
        after_end=True,
    ),
    Command(
        "history [N]",
        r"history(?:\s+(?:round\s+)?(\d{1,6}))?",
        history,
        "The latest rounds in brief, or one in full.",
        Who.TABLE,
        after_end=True,
    ),
    Command(
        "preview", "preview", preview, "Your orders as they stand, and the sheet they lead to."
    ),
)

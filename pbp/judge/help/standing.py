"""How the game stands, and what there is to do in it."""

import re

from ...reading.result import Inquiry
from ..messages import Message, Notice, views
from ..messages.receipts import Receipt
from ..messages.reports import PastReport
from ..model import readers, suggestions
from .asker import Asker

_OF_THE_LEAD = re.compile(r"\b(?:winning|lead|leading|ahead|score|standings)\b", re.IGNORECASE)


def status(asker: Asker, inquiry: Inquiry) -> Message | None:
    """The holdings of the seat that a question names, or else the game's status."""
    shown = asker.game.rules.sheets(asker.view)
    named = readers.names_in(inquiry.text, asker.view.seats).names
    if named and named[0] in shown:
        return views.Holdings(asker.game, named[0])
    if named:
        return Notice(f"The rules do not let me show you what {named[0]} has.")
    if _OF_THE_LEAD.search(inquiry.text):
        return views.Standings(asker.game)
    is_about_a_thing = re.search(r"(?i)\b(?:does|has|is) an? ", inquiry.text)
    return None if is_about_a_thing else views.Status(asker.game)


def full_report(asker: Asker, inquiry: Inquiry) -> Message:
    number = re.search(r"\b\d{1,6}\b", inquiry.text)
    played = asker.game.last_closed(int(number[0]) if number else None)
    if not played:
        return Notice(f"{'That round has not' if number else 'No round has'} been played yet.")
    return PastReport(asker.game, played)


def own_orders(asker: Asker, inquiry: Inquiry) -> Message:
    if not asker.seat or asker.game.barred(asker.seat):
        return views.Status(asker.game)
    receipt = Receipt(asker.game, asker.seat)
    if receipt.shows_secrets and not asker.in_private:
        return Notice('Not all of that is public. "!preview" shows it, by mail if you have mail.')
    return receipt


def start(asker: Asker, inquiry: Inquiry) -> Message:
    return views.Status(asker.game) if asker.game.state.outcome else views.Opening(asker.game)


def rules(asker: Asker, inquiry: Inquiry) -> Message:
    return views.RulesInBrief(asker.game)


def choices(asker: Asker, inquiry: Inquiry) -> Message:
    return views.Reference(asker.game)


def advice(asker: Asker, inquiry: Inquiry) -> Message:
    """The report's suggestions with their reasons, or what to add to the orders that stand."""
    game = asker.game
    if not asker.seat or game.barred(asker.seat):
        return views.Status(game)
    if not asker.sees_own_view:
        return Notice("Advice could give away what only you can see. Please ask by mail.")
    advised = suggestions.advice_for(game, asker.seat, asker.orders)
    alerts = game.rules.alerts(asker.view, asker.seat.name)
    if not advised:
        return Notice(alerts, 'I have nothing more to suggest. "What can I do?" lists the orders.')
    lead = "Beside your orders, I suggest:" if asker.orders else "I suggest:"
    lines = [f"{one.order}: {one.reason}" for one in advised]
    return Notice(alerts, lead, lines, 'To order them all, write "do what you suggested".')

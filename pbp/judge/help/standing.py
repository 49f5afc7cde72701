"""How the game stands, and what there is to do in it."""

import re

from ...reading.result import Inquiry
from ..messages import Bundle, Message, Notice, views
from ..messages.receipts import Receipt
from ..messages.reports import PastReport
from ..model import readers, suggestions
from . import topics
from .asker import Asker

_OF_THE_LEAD = re.compile(
    r"(?i)\b(?:win|winning|lead|leading|ahead|behind|losing|catch|score|standings)\b"
)
_OF_A_PLAN = re.compile(r"(?i)\b(?:going to|gonna|plan\w*|intend\w*|will|about to|next)\b")
_OF_THE_ASKER = re.compile(r"(?i)\b(?:i|we)\b")


def status(asker: Asker, inquiry: Inquiry) -> Message | None:
    """The holdings of the seat that a question names, or else the game's status."""
    shown = asker.game.rules.sheets(asker.view)
    named = readers.names_in(inquiry.text, asker.view.seats).names
    if named and named[0] in shown:
        return views.Holdings(asker.game, named[0])
    if named:
        return Notice(f"The rules do not let me show you what {named[0]} has.")
    if _OF_THE_LEAD.search(inquiry.text):
        goal = topics.named(asker, "goal")
        return Bundle(views.Standings(asker.game), Notice(goal.text if goal else ""))
    is_about_a_thing = re.search(r"(?i)\b(?:does|has|is) an? ", inquiry.text)
    return None if is_about_a_thing else views.Status(asker.game)


def rival_in(asker: Asker, inquiry: Inquiry) -> str | None:
    """The first other seat that a question names."""
    named = readers.names_in(inquiry.text, asker.view.seats).names
    return next((name for name in named if name != asker.name), None)


def plans_of_a_rival(asker: Asker, inquiry: Inquiry) -> Message | None:
    """Says that nobody is told what another seat will do, and what is in sight all the same."""
    rival = rival_in(asker, inquiry)
    if not rival or not _OF_A_PLAN.search(inquiry.text) or _OF_THE_ASKER.search(inquiry.text):
        return None
    alerts = asker.game.rules.alerts(asker.view, asker.name) if asker.name else []
    seen = [alert for alert in alerts if rival in alert]
    text = f"I cannot tell you what {rival} will do: that is known only when the round closes."
    return Notice(f"{text} This much is in sight:" if seen else text, seen)


def full_report(asker: Asker, inquiry: Inquiry) -> Message:
    """A round in full; or only the orders of the seat that the question names."""
    number = re.search(r"\b\d{1,6}\b", inquiry.text)
    played = asker.game.last_closed(int(number[0]) if number else None)
    if not played:
        return Notice(f"{'That round has not' if number else 'No round has'} been played yet.")
    if rival := rival_in(asker, inquiry):
        result = asker.game.result_of(played)
        orders = [one.order.text for _, one in asker.sight.orders(result).get(rival, [])]
        none = "gave no orders that you can see." if result.seals else "gave no orders."
        verb = "ordered:" if orders else none
        return Notice(f"In round {played.number}, {rival} {verb}", orders)
    return PastReport(asker.game, played)


def own_orders(asker: Asker, inquiry: Inquiry) -> Message:
    if not asker.seat or asker.game.barred(asker.seat):
        return views.Status(asker.game)
    receipt = Receipt(asker.game, asker.seat)
    if receipt.shows_secrets and not asker.in_private:
        return Notice('Not all of that is public. "!preview" shows it, in private if I can.')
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
        return Notice(f"Advice could give away what only you can see. Please ask {game.privately}.")
    advised = suggestions.advice_for(game, asker.seat, asker.orders)
    game.turn(asker.seat).note_advice([one.order for one in advised])
    alerts = game.rules.alerts(asker.view, asker.seat.name)
    if not advised:
        return Notice(alerts, 'I have nothing more to suggest. "What can I do?" lists the orders.')
    lead = "Beside your orders, I suggest:" if asker.orders else "I suggest:"
    lines = [f"{one.order}: {one.reason}" for one in advised]
    return Notice(alerts, lead, lines, 'To order them all, write "do what you suggested".')

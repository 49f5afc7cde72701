"""How a fight would go."""

import re

from ... import rulebooks
from ...api import Choice, Order
from ...reading.result import Inquiry
from ..messages import Message, Notice
from ..model import readers
from . import topics
from .asker import Asker

_OF_A_FIGHT = re.compile(
    r"\b(?:beat|defeat|conquer|odds|chances?|forecast|strong enough|attack\w*|invade|fight|battle"
    r"|weakest|strongest|bout|win if|(?:win|lose|survive|hold)(?: (?:this|that|it|out|now))?\W*$)",
    re.IGNORECASE,
)
_MOST_NAMES = 3
_MOST_RIVALS = 3
"""A question that names nobody is answered for every rival, if there are only so many."""


def forecast(asker: Asker, inquiry: Inquiry) -> Message | None:
    """The likely result against whatever the question names, or of the fights that are in sight."""
    rules, seat = asker.game.rules, asker.name
    if not seat or asker.game.state.outcome:
        return None
    named = _named(asker, inquiry)
    if not (named or inquiry.orders or _OF_A_FIGHT.search(inquiry.text)):
        return None  # It only has the shape of a forecast, as "Can I take a break?" has.
    if not named and _is_about_an_action_without_a_target(asker, inquiry):
        return None
    supposed = [
        order for order in inquiry.orders[:_MOST_NAMES] if _is_a_purchase(asker, seat, order)
    ]
    orders = [*asker.orders, *supposed]
    with_those = f"With {'; '.join(map(str, supposed))}:" if supposed else ""
    named_rivals = [name for name in named if name in asker.view.seats]
    if len(named_rivals) > 1:
        sentences = _against_each(asker, seat, orders, named_rivals)
        if sentences:
            return Notice(with_those, sentences)
    for against in named if named_rivals else [*named, None]:
        if sentences := rules.forecast_fights(asker.view, seat, orders, against):
            return Notice(with_those, *sentences)
    rivals = [other for other in asker.view.seats if other != seat]
    if not named and len(rivals) <= _MOST_RIVALS:
        sentences = _against_each(asker, seat, orders, rivals)
        if sentences:
            return Notice(with_those, sentences)
    if battle := topics.named(asker, "battle"):
        whom = "" if named else f' Name whom you would fight, as in "would I beat {rivals[0]}?"'
        return Notice(f"I see no such fight to forecast.{whom}", battle.text)
    return None


def _is_about_an_action_without_a_target(asker: Asker, inquiry: Inquiry) -> bool:
    """Whether it names such an action of a rulebook, whose topic has the odds."""
    if not rulebooks.of(asker.game.rules):
        return False
    named = {topic.name for topic in topics.named_in(asker, inquiry) if not topic.price}
    forms = [form for form in asker.grammar.forms if form.verb in named]
    return bool(forms) and not any(slot.name == "target" for form in forms for slot in form.slots)


def _against_each(asker: Asker, seat: str, orders: list[Order], rivals: list[str]) -> list[str]:
    each = (asker.game.rules.forecast_fights(asker.view, seat, orders, rival) for rival in rivals)
    return list(dict.fromkeys(text for sentences in each for text in sentences))


def danger(asker: Asker, inquiry: Inquiry) -> Message | None:
    """What the report would warn the seat of, and how the fights that are in sight would go."""
    rules, seat = asker.game.rules, asker.name
    if not seat or asker.game.state.outcome:
        return None
    fights = rules.forecast_fights(asker.view, seat, asker.orders)
    seen = list(dict.fromkeys([*rules.alerts(asker.view, seat), *fights]))
    caveat = "What the others order this round is known only when it closes."
    if not seen:
        return Notice(f"I see no threat to you now. {caveat}")
    return Notice("This is what I see that concerns you:", seen, caveat)


def _named(asker: Asker, inquiry: Inquiry) -> list[str]:
    """The names in a question that could be fought. Those that are no seat's are more exact."""
    slots = (slot for form in asker.grammar.forms for slot in form.slots)
    found = []
    for slot in {id(slot.names): slot for slot in slots if isinstance(slot, Choice)}.values():
        found += readers.names_in(inquiry.text, slot.names).names
    seats = asker.view.seats
    found += readers.names_in(inquiry.text, seats).names
    things = {topic.name.casefold() for topic in asker.topics if topic.price}
    others = [name for name in found if name not in seats and name.casefold() not in things]
    rivals = [name for name in found if name in seats and name != asker.name]
    return list(dict.fromkeys([*others[-_MOST_NAMES:], *rivals[:_MOST_RIVALS]]))


def _is_a_purchase(asker: Asker, seat: str, order: Order) -> bool:
    """Whether an order that the question supposes would cost something, and start no war."""
    if not asker.sees_own_view or asker.grammar.form(order).hostile:
        return False
    ledger = asker.game.rules.preview(asker.view, seat, [order]).ledger
    return any(entry.line == 0 and entry.amount < 0 for entry in ledger)

"""What a seat can pay for."""

import re
from collections import Counter
from collections.abc import Mapping

from ...api import Topic
from ...reading.result import Inquiry
from ..messages import Message, Notice
from ..model import readers
from . import topics
from .asker import Asker

_MOST_LISTED = 30
_OF_ANYTHING = re.compile(r"(?i)\b(?:afford|buy|build|spend|pay)\b")


def what_is_affordable(asker: Asker, inquiry: Inquiry) -> Message | None:
    """Whether the things that a question names can be paid for; or else all that can."""
    things = [topic for topic in asker.topics if topic.price]
    if named := [topic for topic in topics.named_in(asker, inquiry) if topic.price]:
        return _yes_or_no(asker, inquiry, named)
    means = _means(asker)
    if not things:
        return None
    if means is None:
        prices = [f"{thing.name}: {_amounts(asker, thing.price)}" for thing in things]
        return Notice("These are the prices:", prices[:_MOST_LISTED])
    keys = dict.fromkeys(key for thing in things for key in thing.price)
    purse = _amounts(asker, {key: means.get(key, 0) for key in means if key in keys})
    opening = f"After your orders you have {purse} left." if asker.orders else f"You have {purse}."
    lines = [
        f"{thing.name}{f' (up to {count:,})' if count > 1 else ''}: {_amounts(asker, thing.price)}"
        for thing in things
        if (count := _count(thing, means))
    ]
    rules = [
        topic.text for topic in topics.named_in(asker, inquiry) if topic.name.lower() not in means
    ]
    if rules and not _OF_ANYTHING.search(inquiry.text):  # As in "What can I research?"
        return Notice(*rules)
    if not lines:
        return Notice(f"{opening} That buys nothing this round.")
    return Notice(f"{opening} That pays for any one line of these:", lines[:_MOST_LISTED])


def _yes_or_no(asker: Asker, inquiry: Inquiry, things: list[Topic]) -> Message:
    """Whether the seat can pay for all of these together, in the numbers that it asks about."""
    means = _means(asker)
    counts = readers.names_in(inquiry.text, {thing.name: thing.aliases for thing in things}).counts
    is_capped = any(t.most is not None and counts.get(t.name, 1) > t.most for t in things)
    if means is None or is_capped or len(counts) < len(things) or "how " in inquiry.text.lower():
        return Notice(*(with_means(asker, thing) for thing in things))
    total: Counter[str] = Counter()
    for thing in things:
        total.update({key: price * counts[thing.name] for key, price in thing.price.items()})
    cost = f"That costs {_amounts(asker, total)}"
    beside = " beside your orders" if asker.orders else ""
    if lacking := total - Counter(means):
        return Notice(f"No. {cost}, and{beside} you lack {_amounts(asker, lacking)}.")
    return Notice(f"Yes. {cost}, which you can pay{beside}.")


def with_means(asker: Asker, topic: Topic) -> str:
    """A topic's text, and for a thing with a price, how many of it the seat can pay for."""
    means = _means(asker) if topic.price and topic.most != 0 else None
    if means is None:
        return topic.text
    beside = "Beside your orders, you" if asker.orders else "You"
    if count := _count(topic, means):
        return f"{topic.text} {beside} can pay for {count:,} this round."
    lacking = {key: price - means.get(key, 0) for key, price in topic.price.items()}
    lack = _amounts(asker, {key: amount for key, amount in lacking.items() if amount > 0})
    return f"{topic.text} {beside} cannot pay for one this round: you lack {lack}."


def _means(asker: Asker) -> dict[str, int] | None:
    """The seat's sheet, less what its orders cost."""
    if asker.sheet is None or not asker.name or asker.game.state.outcome:
        return None
    means = dict(asker.sheet)
    if asker.orders and asker.sees_own_view:
        for entry in asker.game.rules.preview(asker.view, asker.name, asker.orders).ledger:
            if entry.seat == asker.name and entry.line is not None and entry.amount < 0:
                means[entry.key] = means.get(entry.key, 0) + entry.amount
    return means


def _count(thing: Topic, means: Mapping[str, int]) -> int:
    counts = [means.get(key, 0) // price for key, price in thing.price.items() if price > 0]
    if thing.most is not None:
        counts.append(thing.most)
    return max(0, min(counts, default=1))


def _amounts(asker: Asker, amounts: Mapping[str, int]) -> str:
    return ", ".join(f"{amount:,} {asker.label(key)}" for key, amount in amounts.items())

"""Keeping reply keys and mail addresses out of text that others will read."""

import re

from ...api import Order
from ...store.models import ReplyKey

HIDDEN_ADDRESS, HIDDEN_KEY = "(address hidden)", "(key hidden)"
_ADDRESS = re.compile(r"(?<![\w.+%=-])[\w.+%=-]++@(?:[\w-]++\.)+[^\W\d_]{2}[\w-]*+")
# Nothing is asked of what stands before it, since an encoded subject writes "#" as "=23".
_KEY = re.compile(r"k[a-z2-7]{15}(?![a-z0-9])", re.IGNORECASE | re.ASCII)
_MOST_LOOKED_UP = 500


def made_public(text: str) -> str:
    """The text without any reply key or address."""
    if "@" in text:
        text = _ADDRESS.sub(HIDDEN_ADDRESS, text)
    return without_keys(text)


def without_keys(text: str) -> str:
    """Hides the keys that were issued. A word such as "knowledgeability" only looks like one."""
    keys = {word.lower() for word in _KEY.findall(text)}
    if not keys:
        return text
    if len(keys) <= _MOST_LOOKED_UP:
        keys = {key.token for key in ReplyKey.select().where(ReplyKey.token.in_(keys))}
    return _KEY.sub(lambda found: HIDDEN_KEY if found[0].lower() in keys else found[0], text)


def public_order(order: Order) -> Order:
    """The order, with its free text made public."""
    text = made_public(order.text)
    if text == order.text:
        return order
    args = {
        slot: made_public(value) if isinstance(value, str) else value
        for slot, value in order.args.items()
    }
    return Order(order.verb, args, text)

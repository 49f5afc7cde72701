"""What a phrasing leaves open: the order that a request is about, and what that is to become."""

import re
from dataclasses import replace

from ..api import Order
from . import english
from .lexicon import Reader
from .name_lists import may_be_listed, with_rating
from .references import names_something
from .result import LAST, Request, Wish
from .surroundings import Read
from .text.numbers import number_at
from .text.words import tokenize

_PLACES = re.compile(
    r"(?:the|my|that) (first|second|third|fourth|fifth|last) (?:one|order|line|bit|part)"
)
_VAGUE = re.compile(r"that (?:bit|part|line|one)")


def filled(
    reader: Reader, read: Read, wish: Wish, groups: dict[str, str], source: str
) -> Request | None:
    """The request, if what its phrasing left open are words of the game's."""
    target, new = groups.get("target", ""), groups.get("new", "")
    if unit := groups.get("unit"):
        if not (names_something(reader, target) and names_something(reader, unit)):
            return None
        target = f"{target} {unit}"
    request = Request(wish, source, target, new, _number(groups.get("number", "one")))
    if place := _PLACES.fullmatch(target):
        places = ("last", "first", "second", "third", "fourth", "fifth")
        request = replace(request, target="", place=places.index(place[1]) or -1)
    elif wish is Wish.DROP and _VAGUE.fullmatch(target):
        request = replace(request, target="", place=LAST, sure=False)
    elif target and not names_something(reader, target):
        return None
    if wish is Wish.STOP_STANDING and target and read(f"stop {target}").orders:
        return None  # The game has an order of its own for that.
    if wish is Wish.STANDING:
        orders = _standing_orders(reader, read, new)
        return replace(request, orders=orders) if orders else None
    if wish is Wish.SWAP:
        if not names_something(reader, new):
            return None
        return replace(request, orders=tuple(read(new).orders))
    if wish is Wish.SET and may_be_listed(reader, target):  # It may rate a name that no order has.
        return replace(request, orders=_rating(reader, read, target, request.number))
    if wish is Wish.PASS:
        return replace(request, orders=tuple(read("pass").orders))
    return request


def _rating(reader: Reader, read: Read, name: str, level: int) -> tuple[Order, ...]:
    bare = " ".join(word for word in name.split() if word not in english.ARTICLES)
    orders = read(f"{bare} {level}").orders
    return tuple(order for order in orders if with_rating(reader, order, name, level) == order)


def _standing_orders(reader: Reader, read: Read, text: str) -> tuple[Order, ...]:
    """The orders that the words plainly are, unless one is risky or lasts by itself."""
    grammar = reader.grammar
    if any("every round" in form.fillers for form in grammar.forms):
        return ()
    reading = read(text)
    is_plain = not (reading.questions or reading.problems or reading.noted or reading.cancels)
    if not is_plain or any(map(grammar.is_risky, reading.orders)):
        return ()
    return tuple(order for order in reading.orders if order.verb != "pass")


def _number(text: str) -> int:
    found = number_at(tokenize(text), 0)
    return found[0] if found else 2  # "A couple"

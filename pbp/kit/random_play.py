"""Orders drawn at random from a grammar."""

from random import Random

from ..api import Choice, Form, Grammar, Number, Order, Slot
from ..api.grammar import RELATIONS, Comparison, Condition, Value

MOST_ORDERS = 4
# Players do type such numbers. It is past 64 bits, and too large to count up to.
HUGE = 10**30
_NEW_NAME = "marigold"
_TEXTS = ("Marigold", "Old Tom", "Zoë of the Marsh", "the lamps burn low tonight")


def random_orders(grammar: Grammar, random: Random) -> list[Order]:
    """One post's orders: all well formed, but perhaps unaffordable, repeated or at odds."""
    forms = _usable(grammar)
    count = random.randint(0, MOST_ORDERS) if forms else 0
    orders = [_order(random.choice(forms), random) for _ in range(count)]
    return orders or [grammar.order("pass")]


def one_of_each(grammar: Grammar, random: Random) -> list[Order]:
    """An order of every form, in a random sequence."""
    forms = _usable(grammar)
    return [_order(form, random) for form in random.sample(forms, len(forms))]


def _order(form: Form, random: Random) -> Order:
    filled = [slot for slot in form.slots if slot.required or random.random() < 0.6]
    return form.order({slot.name: _value(slot, random) for slot in filled})


def _usable(grammar: Grammar) -> list[Form]:
    """Not a form that needs a name where there is none to choose."""
    return [
        form
        for form in grammar.forms
        if form.verb != "pass"
        and all(_names(s) for s in form.slots if s.required and isinstance(s, Choice | Condition))
    ]


def _names(slot: Choice | Condition) -> list[str]:
    return [*slot.names, *[_NEW_NAME] * (isinstance(slot, Choice) and slot.open)]


def _value(slot: Slot, random: Random) -> Value | None:
    if isinstance(slot, Number):
        return _number(slot, random)
    if not isinstance(slot, Choice | Condition):
        return random.choice(_TEXTS)
    if not (names := _names(slot)):
        return None
    some = random.sample(names, random.randint(1, min(3, len(names))))
    if isinstance(slot, Condition):
        return [_comparison(name, random) for name in some]
    if not slot.many:
        return some[0]
    rated = [name for name in some if name in slot.rated and random.random() < 0.8]
    return [f"{name} {random.randint(1, 9)}" if name in rated else name for name in some]


def _comparison(name: str, random: Random) -> str:
    relation = random.choice(list(RELATIONS))
    return str(Comparison(name, relation, random.randint(0, 100), random.random() < 0.3))


def _number(slot: Number, random: Random) -> Value:
    """Mostly small, so that many orders can be paid for; now and then the limit."""
    if slot.words and random.random() < 0.15:
        return random.choice(list(slot.words))
    high = max(HUGE, slot.low) if slot.high is None else slot.high
    if random.random() < 0.08:
        return high
    span = random.choice((2, 2, 2, 10, 10, 100, 5000))
    return random.randint(slot.low, min(high, slot.low + span))

"""Words that point at an order without giving it: "the huts", "the raid on Gull"."""

from collections.abc import Iterator, Sequence

from ..api import Choice, Condition, Form, Number, Order
from ..api.grammar import Value
from ..budget import spend
from . import english
from .lexicon import Reader
from .text.numbers import count_at, number_at
from .text.words import Token, said_in, singular, tidy, tokenize

_SMALL_WORDS = english.FILLERS | english.word_set(
    "that those these this one ones order orders bit part line another thing stuff business"
)
_UNCOUNTED = english.word_set(
    """if unless when until because since cost costs leaves leaving left is are was were had ago
    second seconds minute minutes hour hours day days week weeks month months year years round
    rounds turn turns time times"""
)
"""Beside these, a number is part of a condition, a price, a stock or a time."""
_LOOSE_COUNTS = english.word_set("a an one another some")
_LONGEST = 10
"""In words."""
_SHORTEST_START = 4
"""In letters: the first word of a name may stand for it, as "siege" does for "siege tower"."""


def names_something(reader: Reader, text: str) -> bool:
    """Whether the words could point at some order of the game's, and say nothing else."""
    tokens = tokens_of(text)
    if len(tokens) > _LONGEST:
        return False
    return any(_covers(reader, form, None, tokens) for form in reader.grammar.forms)


def counts_something_unknown(reader: Reader, text: str) -> bool:
    """Whether a few words want a number of what the game has no name for: "get 2 zeppelins".

    After "a" or "some", which any story has, only a misspelt name counts.
    """
    tokens, lexicon = tokens_of(text), reader.lexicon
    if len(tokens) > _LONGEST or any(token.text in _UNCOUNTED for token in tokens):
        return False
    tokens = [token for token in tokens if token.text not in english.AFTER_A_COUNT]
    for at, noun in enumerate(tokens[1:], 1):
        count = tokens[at - 1]
        is_a_count = count.kind == "number" or (count.text != "one" and number_at([count], 0))
        is_a_noun = noun.kind == "word" and len(noun.text) > 2 and noun.text not in _SMALL_WORDS
        if is_a_count and is_a_noun:
            return not (noun.text in lexicon.labels or lexicon.thing_at(tokens, at))
        if count.text in _LOOSE_COUNTS and is_a_noun and lexicon.has_misspelt_thing_at(tokens, at):
            return True
    return False


def refers_to(reader: Reader, text: str, order: Order) -> bool:
    """Whether every one of the words is true of the order."""
    form = form_of(reader, order)
    return bool(form and _covers(reader, form, order, tokens_of(text)))


def form_of(reader: Reader, order: Order) -> Form | None:
    """The order's form, unless the game no longer has it."""
    forms = reader.grammar.forms
    return next((f for f in forms if f.verb == order.verb and f.fits(order.args)), None)


def has_a_condition(reader: Reader, order: Order) -> bool:
    form = form_of(reader, order)
    slots = form.slots if form else ()
    return any(isinstance(slot, Condition) and slot.name in order.args for slot in slots)


def is_risky(reader: Reader, order: Order) -> bool:
    return not form_of(reader, order) or reader.grammar.is_risky(order)


def number_slot(reader: Reader, order: Order) -> Number | None:
    """The slot that "make that 4" would change."""
    form = form_of(reader, order)
    slots = form.slots if form else ()
    return next((s for s in slots if isinstance(s, Number) and s.name in order.args), None)


def with_values(reader: Reader, order: Order, text: str) -> Order | None:
    """The order with the number and the names in the text. None if it has no place for them."""
    form, tokens, at = form_of(reader, order), tokens_of(text), 0
    number, values = number_slot(reader, order), dict[str, Value]()
    while form and at < len(tokens):
        free = (slot for slot in _choices(form) if slot.name not in values)
        named = ((slot, reader.lexicon.names(slot).at(tokens, at)) for slot in free)
        slot, name = next(((slot, name) for slot, name in named if name), (None, None))
        if slot and name:
            values[slot.name], at = [name.value] if slot.many else name.value, name.end
        elif number and number.name not in values and (count := count_at(tokens, at)):
            if not allows(number, count[0]):
                return None
            values[number.name], at = count
        elif tokens[at].text in _SMALL_WORDS:
            at += 1
        else:
            return None
    return form.order(order.args | values) if form and values else None


def counted(text: str) -> tuple[int, str] | None:
    """The number that the words open with, and the rest of them: "two of the huts"."""
    tokens = tokens_of(text)
    found = count_at(tokens, 0)
    return (found[0], said_in(tokens[found[1] :])) if found and found[1] < len(tokens) else None


def allows(slot: Number, number: int) -> bool:
    return slot.low <= number and (slot.high is None or number <= slot.high)


def tokens_of(text: str) -> list[Token]:
    return [token for token in tokenize(tidy(text[:200])) if token.kind != "mark"]


def _choices(form: Form) -> list[Choice]:
    return [slot for slot in form.slots if isinstance(slot, Choice)]


def _nouns_of(form: Form) -> set[str]:
    """The words for what an order makes, as "camp" is for "settle", alias "pitch camp"."""
    return {alias.rpartition(" ")[2] for alias in form.aliases if " " in alias} & set(form.fillers)


def _covers(reader: Reader, form: Form, order: Order | None, tokens: Sequence[Token]) -> bool:
    """Whether the form's words are all there is. With an order, they must be that order's."""
    at, has_a_word = 0, False
    while at < len(tokens):
        spend(10)
        if end := max(mention_ends(reader, form, order, tokens, at), default=0):
            at, has_a_word = end, True
        elif number := number_at(tokens, at):
            if order and number[0] not in order.args.values() and tokens[at].text != "one":
                return False
            at = number[1]
        elif tokens[at].text in _SMALL_WORDS:
            at += 1
        elif tokens[at].text in _nouns_of(form):
            at, has_a_word = at + 1, True
        else:
            return False
    return has_a_word


def mention_ends(
    reader: Reader, form: Form, order: Order | None, tokens: Sequence[Token], at: int
) -> Iterator[int]:
    """Where each verb or name of the form that begins at `at` ends."""
    word = tokens[at].text
    for verb in reader.lexicon.verbs.get(word, ()):
        after = tuple(token.text for token in tokens[at + 1 : at + 1 + len(verb.rest)])
        if verb.form.verb == form.verb and after == verb.rest:
            yield at + 1 + len(after)
    for slot in _choices(form):
        names = reader.lexicon.names(slot)
        found = [(name, at + 1) for name in names.by_word.get(singular(word), [])]
        if whole := names.at(tokens, at):
            found.append((whole.value, whole.end))
        elif len(word) >= _SHORTEST_START:
            found += [(name, at + 1) for name in slot.names if name.lower().startswith(f"{word} ")]
        for name, end in found:
            if not order or name in (order.word(slot.name), *order.words(slot.name)):
                yield end

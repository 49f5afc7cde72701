"""One name among the several that an order lists, as in "pack rope, lamp 2, map"."""

from ..api import Choice, Order
from . import english
from .lexicon import Reader
from .references import form_of, tokens_of

_SMALL_WORDS = english.ARTICLES | {"and"}


def may_be_listed(reader: Reader, text: str) -> bool:
    """Whether the words are nothing but names that some order of the game's can list."""
    slots = (slot for form in reader.grammar.forms for slot in form.slots)
    return any(isinstance(s, Choice) and s.many and _names(reader, s, text) for s in slots)


def with_names_changed(reader: Reader, order: Order, old: str, new: str = "") -> Order | None:
    """The order with the `old` names swapped for the `new`, or only taken out.

    None unless it lists them beside others. A new name takes over the old one's rating.
    """
    slot = _listing(reader, order, old)
    if not slot:
        return None
    gone, added = _names(reader, slot, old), _names(reader, slot, new)
    ratings = order.ratings(slot.name)
    if len(set(gone)) == len(ratings) or (new and not added):
        return None
    kept = [name for name, _ in ratings if name not in gone]
    listed = []
    for name, level in ratings:
        if name in kept:
            listed.append((name, level))
        elif name == gone[0]:
            listed += [(n, level if n in slot.rated else None) for n in added if n not in kept]
    return _with_list(reader, order, slot, listed)


def with_rating(reader: Reader, order: Order, text: str, level: int) -> Order | None:
    """The order with that level for the name in the text. None unless it rates that name."""
    slot = _listing(reader, order, text)
    names = _names(reader, slot, text) if slot else []
    if not slot or any(name not in slot.rated for name in names):
        return None
    ratings = [(name, level if name in names else was) for name, was in order.ratings(slot.name)]
    return _with_list(reader, order, slot, ratings)


def _listing(reader: Reader, order: Order, text: str) -> Choice | None:
    """The slot in which the order lists every name in the text."""
    form = form_of(reader, order)
    if not form:
        return None
    for slot in form.slots:
        if isinstance(slot, Choice) and slot.many:
            names = _names(reader, slot, text)
            if names and set(names) <= {name for name, _ in order.ratings(slot.name)}:
                return slot
    return None


def _names(reader: Reader, slot: Choice, text: str) -> list[str]:
    """The slot's names in the text; none if it says anything else."""
    tokens, at, found = tokens_of(text), 0, []
    while at < len(tokens):
        if name := reader.lexicon.names(slot).at(tokens, at):
            found.append(name.value)
            at = name.end
        elif tokens[at].text in _SMALL_WORDS:
            at += 1
        else:
            return []
    return found


def _with_list(
    reader: Reader, order: Order, slot: Choice, ratings: list[tuple[str, int | None]]
) -> Order:
    listed = [name if level is None else f"{name} {level}" for name, level in ratings]
    return reader.grammar.form(order).order(order.args | {slot.name: listed})

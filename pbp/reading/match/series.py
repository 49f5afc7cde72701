"""What the orders of one sentence share, as the place is shared in "2 huts and a well in A-1"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from ...api import Choice, Form, Slot
from ...api.grammar import Value
from .. import english
from ..lexicon import Reader
from .candidates import Candidate
from .found import unsaid
from .matches import Match, count_slot, thing_slot

_MOST_SIBLINGS = 30
_SAME_PLACE = english.word_set("there same")
_UNCLEAR_SUBJECT = "I took them to do as those named after them"
_UNCLEAR_SHARES = "I cannot tell how many go where"


def share_out(candidates: list[Candidate]) -> None:
    """Settles what a count means where one thing is ordered for several places.

    In "3 huts: 2 in A-1, 1 in B-2" the first is only a sum. In "2 huts in A-1 and B-2" the count
    may be for each place or for both.
    """
    for head in list(candidates):
        count, slot = head.match.count, count_slot(head.match.form)
        if not count or not slot or not isinstance(count.value, int) or _repeats_the_thing(head):
            continue
        parts = list(takewhile(_repeats_the_thing, _siblings(head, forward=True)))
        if not parts:
            continue
        if all(part.match.count and part.match.count.borrowed for part in parts):
            _ask_how_to_share(count.value, slot, [head, *parts])
        elif _has_a_place(head.match):
            continue
        elif count.value == sum(part.match.order().number(slot.name) for part in parts):
            candidates.remove(head)
        else:
            head.match = head.match.given(slot, count.value, _UNCLEAR_SHARES)


def take_the_later_form(candidate: Candidate) -> None:
    """In "move 2 carts and 3 mules from A to B", the carts too are moved from somewhere."""
    match = candidate.match
    if match.is_whole or not match.count:
        return
    for later in _siblings(candidate, forward=True):
        form = later.match.form
        if later.match.verb or form.verb != match.form.verb:
            return
        if later.match.is_whole and match.found.keys() <= {slot.name for slot in form.slots}:
            candidate.match = replace(match, form=form)
            return


def join_the_later_subject(reader: Reader, candidate: Candidate) -> None:
    """In "carts and mules go to A", the carts go there too, and are no purchase."""
    match = candidate.match
    if match.verb or match.count or not match.thing or len(match.found) > 1:
        return
    deed = _deed_of_the_last_subject(candidate)
    if not deed:
        return
    for form in (deed.form, *reader.grammar.forms):
        slot = thing_slot(form)
        if form.verb != deed.form.verb or not slot or match.thing.value not in slot.names:
            continue
        shared = {
            other.name: deed.found[other.name]._replace(borrowed=True, doubt=_UNCLEAR_SUBJECT)
            for other in form.slots
            if other.name in deed.found
        }
        joined = replace(match, form=form, found=shared | {slot.name: match.thing})
        if all(other is count_slot(form) for other in joined.missing):
            candidate.match = joined
            return
    # No form does the deed by kind. It is refused, so that the last subject is not offered alone.
    if deed.is_whole:
        candidate.match, candidate.carried = replace(match, form=deed.form, found={}), True


def _deed_of_the_last_subject(candidate: Candidate) -> Match | None:
    """The order whose verb follows a list of names that begins with the candidate."""
    last = candidate
    for later in _siblings(candidate, forward=True):
        between = candidate.sentence.words[last.match.end : later.match.start]
        if [word for word in between if word not in english.ARTICLES] not in (["and"], [","]):
            return None
        if later.match.verb:
            return None if later.match.opens_with_verb or later.match.count else later.match
        last = later
    return None


def share_the_manner(candidates: Sequence[Candidate]) -> None:
    """After "study law at night", a plain "study art" may be meant for the night as well."""
    stated: dict[tuple[Form, Slot], Value] = {}
    for match in (candidate.match for candidate in candidates):
        for slot in _manners(match.form):
            if slot.name in match.found:
                stated.setdefault((match.form, slot), match.args[slot.name])
    for candidate in candidates:
        for slot in _manners(candidate.match.form):
            value = stated.get((candidate.match.form, slot), slot.default)
            if slot.name not in candidate.match.found and value and value != slot.default:
                doubt = f'I took "{value}" from another of your orders'
                candidate.match = candidate.match.given(slot, value, doubt)


def _manners(form: Form) -> list[Slot]:
    """The slots that say how a list of things is to be done, and that have a default."""
    if not form.slots or not isinstance(form.slots[0], Choice) or not form.slots[0].many:
        return []
    return [slot for slot in form.slots[1:] if isinstance(slot, Choice) and slot.default]


def _ask_how_to_share(count: int, slot: Slot, places: list[Candidate]) -> None:
    if count <= 1 or {"each", "apiece", "both"} & set(places[0].sentence.words):
        return
    each = 1 if count == len(places) else count
    for place in places:
        place.match = place.match.given(slot, each, _UNCLEAR_SHARES)


def _has_a_place(match: Match) -> bool:
    """Whether its own words give more than a count and a thing."""
    return any(found not in (match.count, match.thing) for found in match.own_values.values())


def _repeats_the_thing(candidate: Candidate) -> bool:
    return bool(candidate.match.thing and candidate.match.thing.borrowed)


def from_the_order_it_repeats(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The thing in "2 huts in A-1 and 3 in B-2", and the count too in "a hut in A-1 and B-2"."""
    match, previous = candidate.match, candidate.previous
    thing, count = thing_slot(match.form), count_slot(match.form)
    if not previous or not candidate.carried or not thing or previous.match.form is not match.form:
        return None
    found = previous.match.found.get(slot.name)
    if not found:
        return None
    if slot is thing:
        return match.given(slot, found.value)
    if slot is count and match.thing and match.thing.borrowed:
        return match.given(slot, found.value)
    return None


def from_an_order_led_by_it(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """A value that stands ahead of a whole series, as in "A-1: 2 huts, 1 well"."""
    for earlier in _siblings(candidate, forward=False):
        if (value := _shared(earlier, candidate, slot)) is None:
            continue
        thing, own = earlier.match.thing, earlier.match.found[slot.name]
        says_same = _SAME_PLACE.intersection((candidate.tail + candidate.lead).plain)
        is_ahead = thing and own.end < thing.end
        return candidate.match.given(slot, value) if is_ahead or says_same else None
    return None


def from_a_later_order(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """A value that ends a whole series, as in "2 huts and a well in A-1"."""
    if not candidate.match.found:
        return None
    for later in _siblings(candidate, forward=True):
        if (value := _shared(later, candidate, slot)) is not None:
            if later.match.verb and not slot.required:
                return None
            return candidate.match.given(slot, value, unsaid(slot) if later.match.verb else "")
    return None


def from_an_earlier_order(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """A value that may or may not be meant to go on, as in "2 huts in A-1 and a well"."""
    if not slot.required or slot is thing_slot(candidate.match.form) or not candidate.match.found:
        return None
    for earlier in _siblings(candidate, forward=False):
        if (value := _shared(earlier, candidate, slot)) is not None:
            return candidate.match.given(slot, value, unsaid(slot))
    return None


def _siblings(candidate: Candidate, forward: bool) -> Iterator[Candidate]:
    other: Candidate | None = candidate
    for _ in range(_MOST_SIBLINGS):
        other = other and (other.following if forward else other.previous)
        if not other:
            return
        yield other


def _shared(other: Candidate, candidate: Candidate, slot: Slot) -> Value | None:
    """The value that another order's own words give for a slot, if this one could share it."""
    found, form = other.match.found.get(slot.name), candidate.match.form
    if not found or found.borrowed or not isinstance(slot, Choice) or slot is thing_slot(form):
        return None
    same_verb = other.match.form.verb == form.verb
    if slot.optional or not (same_verb or slot.guess is not None):
        return None
    names = found.value if isinstance(found.value, list) else [found.value]
    fits = isinstance(found.value, list) == slot.many and all(n in slot.names for n in names)
    return found.value if fits else None

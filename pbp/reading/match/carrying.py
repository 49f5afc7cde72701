"""Giving an order what it lacks: from the orders beside it, its heading, or the story around it."""

from collections.abc import Callable

from ...api import Choice, Condition, Count, Slot
from ..lexicon import Reader
from ..structure.passages import Heading
from . import series, story
from .amounts import with_an_amount_in_words
from .candidates import Candidate
from .found import unsaid
from .matches import Match, count_slot
from .values import Values

Source = Callable[[Reader, Candidate, Slot], Match | None]


def complete(reader: Reader, candidate: Candidate) -> None:
    """Fills each empty slot from the first source that has a value for it."""
    series.take_the_later_form(candidate)
    series.join_the_later_subject(reader, candidate)
    form = candidate.match.form
    # Counts and guesses come last, since they depend on what the order turns out to be for.
    for slot in sorted(form.slots, key=lambda s: s is count_slot(form) or s.guess is not None):
        for source in SOURCES:
            if slot.name in candidate.match.found:
                break
            candidate.match = source(reader, candidate, slot) or candidate.match
    if count := count_slot(form):
        candidate.match = with_an_amount_in_words(reader, candidate, count)


def _from_the_heading(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The place in "In A-1:" and the condition in "If I am hurt:", for the lines below."""
    headings = [heading for heading in candidate.passage.headings[:2] if _leads_in(heading)]
    if isinstance(slot, Condition) and headings:
        found = Values(reader, headings[0].sentence).condition(candidate.match.form, slot)
        return found and candidate.match.given(slot, found.value)
    if not isinstance(slot, Choice) or slot.optional:
        return None
    for heading in headings:
        values = story.mentioned(reader, heading.sentence, slot)
        if len(values) != 1 or values[0] in reader.seats:
            continue
        if heading.certain:
            return candidate.match.given(slot, values[0])
        if slot.required:
            return candidate.match.given(slot, values[0], unsaid(slot))
    return None


def _leads_in(heading: Heading) -> bool:
    return heading.passage.text.endswith(":") or len(heading.passage.text) < 16


def _from_the_plural(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The count in "the carts", where a count may be "all"."""
    thing = candidate.match.thing
    if isinstance(slot, Count) and "all" in slot.words and thing and thing.plural:
        is_vague = "some" in candidate.sentence.words[candidate.match.start : candidate.match.end]
        return candidate.match.given(slot, "all", "you did not say how many" if is_vague else "")
    return None


def _from_the_verb(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The first name that begins with the verb, as "lift cart" does in "a full lift"."""
    match = candidate.match
    if not isinstance(slot, Choice) or not slot.required or not match.verb:
        return None
    if not match.found and not candidate.previous:
        return None
    verb = candidate.sentence.words[match.verb_at]
    name = next((name for name in slot.names if name.startswith(f"{verb} ")), None)
    return match.given(slot, name, unsaid(slot)) if name and not slot.many else None


def _from_the_guess(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    if slot.required and slot.guess is not None:
        return candidate.match.given(slot, slot.guess, unsaid(slot))
    return None


SOURCES: tuple[Source, ...] = (
    series.from_the_order_it_repeats,
    series.from_an_order_led_by_it,
    series.from_a_later_order,
    _from_the_heading,
    series.from_an_earlier_order,
    story.from_a_field_nearby,
    story.from_a_name_nearby,
    story.from_a_thing_named_before,
    story.from_a_later_count,
    story.from_what_is_left,
    _from_the_plural,
    _from_the_verb,
    _from_the_guess,
)

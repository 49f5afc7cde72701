"""What the words around an order say of a value that it lacks. All of it is asked about."""

from collections.abc import Iterator

from ...api import Choice, Count, Number, Slot
from ...api.grammar import Value
from .. import english
from ..lexicon import Reader
from ..structure.lines import split_label
from ..structure.passages import Passage, Sentence
from ..text.words import words
from .candidates import Candidate
from .found import unsaid
from .matches import Match, thing_slot
from .values import Values

_NEARBY = 4
"""How many sentences to either side are searched for a name."""
_ALL_ON = english.phrases(
    r"(?:all|rest|everything|left|leftovers?|remaining)(?: \w+){0,3} (?:on|into|in|to)$"
)
_LONGEST_FIELD = 50
_NAME_FIELDS = english.word_set("target where location place destination who whom against")
_NUMBER_FIELDS = english.word_set("qty quantity amount number many")
_PRONOUNS = english.word_set("you your him her them their his it one there")


def from_a_name_nearby(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The only name for the slot that is near, as in "We sail for Gull. Attack!"."""
    match = candidate.match
    if not isinstance(slot, Choice) or slot.open or slot is thing_slot(match.form):
        return None
    if not (match.verb or match.count) or not _wants_a_name(reader, candidate, slot):
        return None
    looks_far = _names_seats(reader, slot) or slot.guess
    for sentence in _around(candidate.sentence) if looks_far else [candidate.sentence]:
        values = [v for v in mentioned(reader, sentence, slot) if not _is_spoken_for(match, v)]
        if len(values) > 1:
            return None
        if values:
            name = values[0][0] if isinstance(values[0], list) else values[0]
            return match.given(slot, values[0], f'I took "{name}" to be the {slot.name}')
    return None


def _is_spoken_for(match: Match, value: Value) -> bool:
    """Whether the order has the name already: "send them to A" does not start from A."""
    return any(own in (value, [value]) or [own] == value for own in match.args.values())


def _wants_a_name(reader: Reader, candidate: Candidate, slot: Choice) -> bool:
    """Whether the order's words leave room for a name from elsewhere."""
    match = candidate.match
    has_a_pronoun = bool(_PRONOUNS & set(candidate.sentence.words[match.start : match.end + 2]))
    is_for_a_seat = _names_seats(reader, slot)
    if slot.optional:
        if not is_for_a_seat or slot.before:
            return False
        return has_a_pronoun or _is_told_of_a_name(reader, candidate, slot)
    if slot.guess is not None:
        return slot.required and match.is_whole
    has_another_object = set(candidate.tail.plain[:1]) - _PRONOUNS - english.PREPOSITIONS
    return bool(match.verb) and not has_another_object and (is_for_a_seat or has_a_pronoun)


def _is_told_of_a_name(reader: Reader, candidate: Candidate, slot: Choice) -> bool:
    """Whether it is the one order of a sentence of story which holds a name for the slot."""
    if candidate.following or (candidate.previous and candidate.previous.match.found):
        return False
    is_told = candidate.lead or candidate.earlier
    return bool(is_told and mentioned(reader, candidate.sentence, slot))


def from_a_field_nearby(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The value in "Target: Gull" or "Dice: 4", on the line above or below "Raid"."""
    match = candidate.match
    if slot is thing_slot(match.form) or not match.verb:
        return None
    for passage in candidate.passage.touching:
        if value := _value_of_field(reader, passage, slot):
            return match.given(slot, value, f'I took the {slot.name} from "{passage.text}"')
    return None


def _value_of_field(reader: Reader, passage: Passage, slot: Slot) -> Value | None:
    if len(passage.text) > _LONGEST_FIELD:
        return None
    label, value = map(words, split_label(passage.text))
    if not 0 < len(value) <= 3 or any(map(reader.lexicon.is_verb, label)):
        return None
    if isinstance(slot, Choice) and {*label} & {slot.name, *slot.before, *_NAME_FIELDS}:
        names = mentioned(reader, passage.sentences[0], slot)
        return names[0] if len(names) == 1 else None
    if (
        isinstance(slot, Number)
        and {*label} & {slot.name, *_NUMBER_FIELDS}
        and value[0].isdecimal()
    ):
        number = int(value[0])
        return number if slot.low <= number <= (slot.high or number) else None
    return None


def from_a_thing_named_before(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The thing in "Huts are cheap, so we build two of them"."""
    match, sentence = candidate.match, candidate.sentence
    if slot is not thing_slot(match.form) or not isinstance(slot, Choice) or not match.verb:
        return None
    has_an_object = set(candidate.tail.plain[:1]) - english.PREPOSITIONS - _PRONOUNS - {"things"}
    if not match.count or has_an_object or sentence.word(match.count.end - 1) in ("a", "an"):
        return None
    named = Values(reader, sentence).mentions(slot, match.start - 40, match.start)
    if not named and sentence.before:
        named = mentioned(reader, sentence.before, slot)
    return match.given(slot, named[-1], unsaid(slot)) if named else None


def from_a_later_count(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The count in "Huts are cheap, so I take six" and "huts, as many as we can"."""
    match, sentence = candidate.match, candidate.sentence
    if not isinstance(slot, Count) or not match.thing or not match.thing.plural:
        return None
    values = Values(reader, sentence)
    for at in (candidate.tail + candidate.remarks).places:
        found = values.at(match.form, slot, at)
        if not found or found.fault or (sentence.words[at] in ("a", "an") and found.end == at + 1):
            continue
        if (name := reader.lexicon.thing_at(sentence.tokens, at - 1)) and name.end > at:
            continue  # The 7 of "J7".
        ends_a_clause = sentence.word(found.end) in ("", ".", "!", ",")
        stands_alone = ends_a_clause and sentence.word(at - 1).isalpha()
        points_back = sentence.words[found.end - 1] in ("them", "em")
        if isinstance(found.value, str) or points_back or stands_alone:
            return match.given(slot, found.value, "I am not sure how many you mean")
    return None


def from_what_is_left(reader: Reader, candidate: Candidate, slot: Slot) -> Match | None:
    """The count in "all my gold on huts", where a count may be "max"."""
    if not isinstance(slot, Count) or "max" not in slot.words or not candidate.match.thing:
        return None
    if not _ALL_ON.search((candidate.lead + candidate.strays).said):
        return None
    return candidate.match.given(slot, "max", "you did not give a number")


def mentioned(reader: Reader, sentence: Sentence, slot: Choice) -> list[Value]:
    """The different names for a slot in a sentence, but for the writer's own."""
    found: list[Value] = []
    for value in Values(reader, sentence).mentions(slot, 0, 200):
        if value != reader.seat and value not in found:
            found.append(value)
    return found


def _around(sentence: Sentence) -> Iterator[Sentence]:
    """The sentence, then those before it, then those after it in its passage."""
    yield sentence
    other: Sentence | None = sentence
    for _ in range(_NEARBY):
        other = other and other.before
        if other:
            yield other
    yield from sentence.passage.sentences[sentence.index + 1 : sentence.index + _NEARBY]


def _names_seats(reader: Reader, slot: Choice) -> bool:
    return any(seat in slot.names for seat in reader.seats)

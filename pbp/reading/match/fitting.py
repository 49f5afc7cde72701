"""Whether a value belongs to a slot of an order, where it stands."""

from typing import NamedTuple

from ...api import Choice, Comparison, Condition, Count, Number, Slot
from .. import english
from ..text.numbers import number_at
from ..text.words import singular
from .found import Found
from .matches import Match, thing_slot
from .stepping import past
from .values import Values

SUBJECTS = english.word_set("i we i'll we'll he she they will")
_BEFORE_VERB = english.DASHES | SUBJECTS | {",", "then"}
_TIMES = english.word_set("x × * ( [ times twice")
_BETWEEN_OBJECTS = english.PREPOSITIONS - {"of"}
_CIRCUMSTANCES = english.word_set("if when whenever while once until after before from first")
_REACH = 8


class Spot(NamedTuple):
    """A place in a sentence, and the order that has been read up to there."""

    values: Values
    match: Match
    at: int
    crossed: bool
    """A comma or a bracket stands between the order so far and this place."""

    def word(self, at: int) -> str:
        return self.values.sentence.word(at)

    @property
    def skipped(self) -> list[str]:
        """The words between the order so far and this place."""
        return self.values.words[self.match.end : self.at]


def needs_cue(slot: Slot) -> bool:
    """Whether a slot is filled only where one of its own words introduces or follows the value."""
    any_word = isinstance(slot, Choice) and slot.open
    is_loose = any_word or isinstance(slot, Condition)
    return (slot.optional or is_loose) and bool(slot.before or slot.after)


def fits(spot: Spot, slot: Slot, found: Found) -> bool:
    match = spot.match
    if not found.cued:
        if needs_cue(slot) or _has_anothers_cue(spot, slot):
            return _fits_without_its_cue(spot, slot, found)
        if slot.before and "from" in spot.skipped:
            return False
    if isinstance(slot, Count):
        return _count_after_thing(spot, found) if match.thing else _count_before_thing(spot)
    thing = thing_slot(match.form)
    if thing and match.count and not match.thing and not _follows_the_count(spot, match.count):
        return slot is not thing and not match.strays  # "... and 3 in B-2" names no thing.
    if slot is thing and _is_behind_another_object(spot):
        return False
    if isinstance(slot, Number):
        return found.cued or _bare_number_fits(spot, slot, found)
    if not match.verb and isinstance(slot, Choice) and not _may_do_without_verb(spot, slot, found):
        return False
    return not spot.crossed or _fits_after_a_comma(spot, slot, found)


def _has_anothers_cue(spot: Spot, slot: Slot) -> bool:
    """Whether the word before the value gives it to another slot."""
    match = spot.match
    before = spot.at - 1 - (spot.word(spot.at - 1) in english.ARTICLES)
    if before < (match.end if match.used else 0):
        return False
    others = (other for other in match.form.slots if other is not slot and other.before)
    found = (spot.values.at(match.form, other, before) for other in others)
    return any(one and one.cued for one in found)


def _fits_without_its_cue(spot: Spot, slot: Slot, found: Found) -> bool:
    """Whether it is such as "Guard: attack", "Fuel below 10: run" or "run below 10 fuel"."""
    match, after = spot.match, spot.word(found.end)
    if isinstance(slot, Choice):
        is_a_round = str(found.value)[-1].isdigit() and found.value not in slot.names  # "Turn 1:"
        return slot.fronted and not match.used and after == ":" and not is_a_round
    if not isinstance(slot, Condition) or not isinstance(found.value, list):
        return False
    compares = all(Comparison.parse(part).relation != "is" for part in found.value)
    if match.verb:
        return compares and not match.strays
    if match.used or not slot.fronted:
        return False
    # "Turn 1: dig" has no condition, and "fuel 40, crew 9" is a sheet.
    is_a_label = after == ":" and spot.word(spot.at) in slot.names
    return is_a_label or (compares and (after in english.DASHES or after == ","))


def _count_before_thing(spot: Spot) -> bool:
    return not (spot.crossed and spot.match.verb and spot.match.found)


def _count_after_thing(spot: Spot, found: Found) -> bool:
    """After the name, "x3" is a count, "10 gold" is a price and "one for each wind" is a remark."""
    match, tokens, at = spot.match, spot.values.tokens, spot.at
    word, after = spot.word(at), spot.word(found.end)
    if match.strays or (spot.crossed and word not in ("x", "×") and not _ends_an_item(spot, found)):
        return False
    if spot.word(at - 1) == ":" and number_at(tokens, max(0, match.start - 1)):
        return False  # "3 huts: 2 here, 1 there"
    in_digits = tokens[at].kind == "number"
    if word in _TIMES or spot.word(found.end - 1) in _TIMES or (in_digits and found.end > at + 1):
        return True
    if after == "%" or word in english.ARTICLES:
        return False
    if not (in_digits or tokens[at - 1].kind == "mark" or match.verb_at == at - 1):
        return False
    if not after.isalpha() or after in english.LINKS | english.THANKS | {"in", "at"}:
        return True
    return any(spot.values.at(match.form, slot, found.end) for slot in match.missing)


def _ends_an_item(spot: Spot, found: Found) -> bool:
    """Whether it is the count in "Huts, three; wells, two"."""
    is_plural = spot.match.thing is not None and spot.match.thing.plural
    return is_plural and spot.skipped == [","] and spot.word(found.end) in ("", ";", ".")


def _follows_the_count(spot: Spot, count: Found) -> bool:
    """Whether nothing but adjectives stands between the count and this place."""
    between = spot.values.words[count.end : spot.at]
    return _BETWEEN_OBJECTS.isdisjoint(between) and (english.DASHES - {"|"}).isdisjoint(between)


def _is_behind_another_object(spot: Spot) -> bool:
    """Whether the verb already had its object, as in "raise a toast to the hut"."""
    match = spot.match
    if not match.strays or match.strays[-1] < match.verb_at or match.names:
        return False
    return not _BETWEEN_OBJECTS.isdisjoint(spot.values.words[match.strays[0] + 1 : spot.at])


def _bare_number_fits(spot: Spot, slot: Number, found: Found) -> bool:
    """A number without a cue can only belong to the first number slot that needs none."""
    match = spot.match
    empty = (s for s in match.form.slots if isinstance(s, Number) and s.name not in match.found)
    if slot is not next((one for one in empty if not needs_cue(one)), None):
        return False
    if any(spot.word(at) in _CIRCUMSTANCES for at in (*match.strays, spot.at - 1)):
        return False  # In "dig if it is below 2" and "dig after 2 days", it is no amount.
    has_unit = singular(spot.word(found.end)) in spot.values.lexicon.fillers(match.form)
    if not match.used:
        return has_unit
    return not spot.crossed or has_unit or slot.required or isinstance(found.value, str)


def _may_do_without_verb(spot: Spot, slot: Choice, found: Found) -> bool:
    """Whether a name may stand ahead of its verb, or have none, as in "... and Dusk".

    Any word could be a new name, and a seat that a verb follows is the one who acts.
    """
    if slot.open:
        return slot.fronted
    if found.cued or found.value not in spot.values.reader.seats:
        return True
    ahead = (v for n in range(spot.at + 1, spot.at + _REACH) for v in spot.values.verbs.get(n, ()))
    return not any(verb.form is spot.match.form for verb in ahead)


def _fits_after_a_comma(spot: Spot, slot: Slot, found: Found) -> bool:
    values = spot.values
    if slot.fronted and past(values.words, _BEFORE_VERB, found.end) in values.verbs:
        return False  # In "go, if X, stay" it belongs to the order that follows.
    if found.cued or (isinstance(slot, Choice) and slot.rated):
        return True
    if not spot.match.found and "," in spot.skipped:
        return False  # "Raid, Gull!" calls on Gull.
    return not slot.optional or (spot.word(spot.at - 1) == "(" and spot.word(found.end) == ")")

"""Whether a match is worth a verdict: it has a verb, or enough else to do without one."""

from ...api import Choice, Condition, Number
from .. import english
from ..text.words import Tense
from .matches import Match, has_two_names
from .values import Values

_BEFORE_AN_ITEM = english.FILLERS | {"also", "another"}
_NEW_STARTS = english.TURNS | english.NEGATIONS | {";", "or", "then", '"'}
_EXCEPTING = english.phrases(
    r"(?:except(?: for)?|excluding|apart from|other than|(?:all|every\w+) but)(?: \w+){0,2}$"
)
_LONG_VERB = 7


def is_plausible(values: Values, match: Match, last: Match | None, carried: bool) -> bool:
    """`last` is the order before it in its sentence; `carried`, that the verb of that one, or of
    its heading, could be its own."""
    if match.verb:
        return _verb_is_enough(values, match)
    if _is_excepted(values, match):
        return False
    if match.form.bare:
        return not _only_describes(match) and not _opens_with_an_order(values, match)
    if match.strays and not match.count and not _names_a_mover(match):
        return False
    if carried and _is_a_further_item(values, match, last):
        return True
    return _thing_is_enough(values, match)


def _is_excepted(values: Values, match: Match) -> bool:
    """Whether it is what an order leaves out, as in "all except two huts"."""
    ahead = values.words[max(0, match.start - 5) : match.start]
    if _EXCEPTING.search(" ".join(ahead)):
        return True
    if not ahead or ahead[-1] not in ("leave", "leaving"):
        return False
    slots = (slot for form in values.reader.grammar.forms for slot in form.slots)
    return any(ahead[-1] in slot.before for slot in slots)


def _verb_is_enough(values: Values, match: Match) -> bool:
    assert match.verb
    if not match.verb.typo:
        is_telling = match.is_whole or len(match.used) > 1 or match.verb.main or match.form.risky
        return is_telling or _opens_a_clause(values, match)
    is_alone = len(values.words) < 3 or not match.form.slots
    is_telling = len(match.used) > 1 or is_alone or len(values.words[match.verb_at]) >= _LONG_VERB
    return is_telling and match.is_whole and not match.strays


def _is_a_further_item(values: Values, match: Match, last: Match | None) -> bool:
    """Whether it is another object of the same verb, or more of the order before it."""
    slots = [slot for slot in match.form.slots if slot.name in match.found]
    is_clean = _opens_a_clause(values, match) and not match.has_typo
    if last and goes_on(values, last, match):
        if any(isinstance(slot, Number | Condition) for slot in slots):
            return False
        return is_clean or any(isinstance(slot, Choice) and slot.rated for slot in slots)
    for slot in slots:
        is_a_target = match.args[slot.name] in values.reader.seats and not slot.before
        if isinstance(slot, Choice) and (is_a_target or not slot.optional):
            return is_clean or match.count is not None
    return False


def goes_on(values: Values, last: Match, match: Match) -> bool:
    """Whether a match only adds to the order before it, as in "2 huts, all of them in A-1"."""
    if match.verb or match.count or match.form is not last.form or match.form.bare:
        return False
    between = values.words[last.end : match.start]
    if not _NEW_STARTS.isdisjoint(between):
        return False
    shared = match.found.keys() & last.found.keys()
    return not shared or ("(" in between and all(last.args[n] == match.args[n] for n in shared))


def _thing_is_enough(values: Values, match: Match) -> bool:
    form = match.form
    if not match.is_whole or not match.found or (match.has_typo and not match.count):
        return False
    if form.risky:
        needed = [slot for slot in form.slots if not slot.optional] or form.slots
        goal = match.found.get(needed[-1].name)
        return form.implied and goal is not None and goal.cued
    if form.implied or (match.count and match.thing):
        return True
    names_a_seat = any(value in values.reader.seats for value in match.args.values())
    return len(match.found) > 1 and has_two_names(form) and not names_a_seat


def _opens_a_clause(values: Values, match: Match) -> bool:
    """Whether only small words stand between the match and the start of its clause."""
    for at in range(match.start - 1, max(-1, match.start - 8), -1):
        if values.words[at] not in _BEFORE_AN_ITEM:
            return values.words[at] in english.LINKS or values.words[at] in english.DASHES
    return True


def _opens_with_an_order(values: Values, match: Match) -> bool:
    """Whether its first name is also a verb that needs nothing more, or follows "Action:"."""
    verbs = [v for v in values.verbs.get(match.start, ()) if v.main and v.tense is Tense.BASE]
    label = values.words[: match.start]
    if len(label) == 2 and label[0] in {"action", *values.lexicon.leads}:
        return bool(verbs)
    return any(not any(slot.required for slot in verb.form.slots) for verb in verbs)


def _only_describes(match: Match) -> bool:
    """Whether it lacks the number that would make it an order, as "Height: towering" does."""
    for slot in match.form.slots:
        value = match.args.get(slot.name)
        if isinstance(slot, Choice) and isinstance(value, list) and value[0] in slot.rated:
            return True
    return not match.found


def _names_a_mover(match: Match) -> bool:
    """Whether it opens with who goes somewhere, as "Cart 1 trundles to A" does."""
    first = match.form.slots[0]
    if match.form.risky and match.thing and match.thing.plural:
        return match.thing.end <= match.strays[0]
    is_a_list = isinstance(first, Choice) and first.many and not first.before
    return match.form.risky and is_a_list and first.name in match.found

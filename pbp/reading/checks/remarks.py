"""What may follow an order that is taken: its cost, its place, its purpose or a remark."""

import re
from functools import lru_cache

from ...api import Choice
from .. import english
from ..lexicon import Lexicon, Reader
from ..match.candidates import Candidate
from ..structure.passages import Words
from ..text.numbers import number_at
from . import signs

_TRAILERS = english.THANKS | english.word_set(
    """again too also asap first then obviously finally instead quickly here there tho more each
    total yes y otherwise always you judge gm only ok okay lol haha xd lmao ofc ig tbh imo"""
)
_TAGS = re.compile(
    r"\bas (?:well|usual|always|before)\b|\bof course\b|\bthe rest of the time\b"
    r"|\bby the way\b|\binstead of(?: \w+)?$"
)
_PURPOSES = english.word_set("to for as like")
_REASONS = english.word_set("so because cuz cos coz since for to")
_FRACTIONS = english.word_set("half quarter third part except")
_NEVER_IN_A_TAIL = _FRACTIONS | english.word_set("your every each is are was were")
_ABILITY = english.word_set("can possible afford allows allow allowed fit able")
_REFUSALS = english.NEGATIONS | english.word_set("nope skip 0")
_OWNER = re.compile(r"of (me\b|myself|our |my |the |[A-Z])")
_ARROWS = {"->", "→", "=>"}
_COMPARING = set("<>%≤≥")


@lru_cache(maxsize=128)
def _cost(lexicon: Lexicon) -> re.Pattern[str]:
    units = {*lexicon.labels, *(label[0] for label in lexicon.labels)}
    unit = "|".join(map(re.escape, sorted(units, key=len, reverse=True))) or "$^"
    return re.compile(
        rf"(?:(?:for|costs?|costing|at|spending|using|with) )?(?:-?\d[\d,.]* ?(?:{unit})\b ?)+"
    )


def without_costs(reader: Reader, words: Words) -> str:
    """The words, less prices such as "for 20 gold" and "10g"."""
    return _cost(reader.lexicon).sub("", words.said)


def telling_tail(reader: Reader, candidate: Candidate) -> list[str]:
    """The tail's words, less costs and those that say nothing, such as "please" and "now"."""
    if not candidate.tail:
        return []
    said = _TAGS.sub("", signs.without_idioms(without_costs(reader, candidate.tail)))
    return [word for word in said.replace("next to", "by").split() if word not in _TRAILERS]


def is_allowed_tail(reader: Reader, candidate: Candidate, listed: bool) -> bool:
    """Whether the words that run on from an order are only its cost, its place or its purpose."""
    match, tail = candidate.match, telling_tail(reader, candidate)
    if not tail:
        return True
    if all(word.lstrip("-").isdigit() for word in tail):  # Columns of costs follow "2 huts".
        return bool(match.count and match.thing and match.count.end < match.thing.end)
    if tail[0] not in english.PREPOSITIONS or _may_change_the_order(reader, candidate, tail):
        return False
    if tail[0] == "of" and not _OWNER.match(candidate.tail.text):
        return False  # "A statue of Oru" is a statue, and "a wall of words" is no wall.
    if not match.found:
        return listed and tail[0] in _PURPOSES and not match.form.slots and match.form.prose
    return listed or candidate.is_counted_exactly


def _may_change_the_order(reader: Reader, candidate: Candidate, tail: list[str]) -> bool:
    """Whether a phrase has a time, a condition, a number or a name in it."""
    form, sentence, said = candidate.match.form, candidate.sentence, " ".join(tail)
    # A purpose may well speak of other times: "to feed us next round".
    is_a_purpose = tail[0] in ("to", "for") and len(tail) > 2 and not form.risky
    doubts = (signs.CONDITION, signs.UNSURE, signs.RETRACTION) if is_a_purpose else signs.TALK
    if signs.has(said, *doubts) or _NEVER_IN_A_TAIL.intersection(tail):
        return True
    telling = (at for at in candidate.tail.places if sentence.words[at] in tail)
    if any(number_at(sentence.tokens, at) for at in telling):
        return True
    if (tail[0] != "to" or form.risky) and signs.names_rival(reader, candidate.tail):
        return True
    if tail[0] != "to" and reader.lexicon.main_verbs.intersection(tail):
        return True
    if tail[0] in ("with", "using") and _names_another_deed(reader, candidate, tail):
        return True
    return _sets_another_measure(candidate, tail) or _may_be_a_value(reader, candidate, tail)


def _names_another_deed(reader: Reader, candidate: Candidate, tail: list[str]) -> bool:
    """Whether the tail has the verb or the object of another order, as "dig with a lift" may."""
    lexicon, tokens = reader.lexicon, candidate.sentence.tokens
    for word in tail:
        verbs = [verb for verb in lexicon.verbs.get(word, ()) if not verb.rest]
        if verbs and all(verb.form.verb != candidate.match.form.verb for verb in verbs):
            return True
    if not candidate.match.takes_conditions:
        return False
    return any(lexicon.thing_at(tokens, at) for at in candidate.tail.places)


def _sets_another_measure(candidate: Candidate, tail: list[str]) -> bool:
    """Whether it is such as "as many huts as we need", which is not as many as can be had."""
    count = candidate.match.count
    if tail[0] != "as" or not count or candidate.sentence.word(count.end - 1) != "many":
        return False
    return _ABILITY.isdisjoint(tail)


def _may_be_a_value(reader: Reader, candidate: Candidate, tail: list[str]) -> bool:
    """Whether the tail could be a name for an empty slot, as in "for Gul"."""
    if len(tail) != 2 or tail[1] in reader.lexicon.labels:
        return False
    match = candidate.match
    empty = (s for s in match.form.slots if isinstance(s, Choice) and s.name not in match.found)
    return any(not slot.before or tail[0] in slot.before for slot in empty)


def is_allowed_remark(reader: Reader, candidate: Candidate, remark: Words) -> bool:
    """Whether a remark leaves the order as it stands, as a cost or a reason does."""
    risky = candidate.match.form.risky
    if signs.has(remark, signs.RETRACTION) or is_refusal(remark) or remark.said == "done":
        return False
    if remark.first in _REASONS and len(remark.plain) > 2 and not risky:
        return True
    if signs.has(remark, signs.CONDITION, signs.UNSURE, signs.REPORTED, signs.EARLIER):
        return False
    if signs.has(remark, signs.LATER) and not _tells_the_result(remark):
        return False
    if _may_belong_to_the_order(reader, candidate, remark):
        return False
    if remark.is_set_off and (len(remark.plain) > 2 or remark.first == "to"):
        return True
    if signs.has(remark, signs.OTHERS, signs.SUPPOSED, signs.ADVICE):
        return False
    rivals = reader.seats_in([remark.sentence.tokens[n] for n in remark.places]) - {reader.seat}
    if remark.is_set_off:
        rivals -= set(map(str, candidate.match.args.values()))
    return not rivals


def _tells_the_result(remark: Words) -> bool:
    """Whether a later time is that of the order's effect: "(ready next round)"."""
    is_a_sum = not _ARROWS.isdisjoint(remark.marks) and remark.first.isdigit()
    return is_a_sum or bool(signs.ARRIVAL.search(remark.said))


def _may_belong_to_the_order(reader: Reader, candidate: Candidate, remark: Words) -> bool:
    """Whether a remark has a share, a comparison or a number that the order could have had."""
    match = candidate.match
    if match.form.risky and remark.has_any(_FRACTIONS):
        return True
    if match.takes_conditions and not _COMPARING.isdisjoint(remark.marks):
        return True
    follows_at_once = remark.places[0] <= match.end + 1
    is_no_price = without_costs(reader, remark).startswith(remark.first)
    if not (follows_at_once and remark.first[0].isdigit() and is_no_price):
        return False
    return bool(match.thing and not match.count) or (match.form.bare and len(remark.plain) == 1)


def is_refusal(remark: Words) -> bool:
    """Whether a remark is nothing but a no, as in "Raid: none"."""
    said = set(remark.plain) - english.THANKS
    return bool(said) and (said <= _REFUSALS or remark.said == "n a")

"""Amounts that are no number, such as "both" and "half". None of them passes for the default."""

from itertools import pairwise

from ...api import Number
from .. import english
from ..lexicon import Reader
from ..text.words import singular
from .candidates import Candidate
from .found import Found
from .matches import Match, thing_slot

_WHOLE = english.phrases(
    """all(?! (?:day|night|round|turn|costs?|the (?:same|way|while)))|everything|every|entire|whole;
    the (?:lot|rest|remainder)|remaining|whats left|max|maximum|as (?:many|much) as"""
)
_PART = english.phrases(
    """half|quarters?|thirds? of|(?:fourth|fifth)s? of|most|almost|nearly|few|several|lots|a lot;
    a (?:bit|little|bunch|load)|loads|plenty|spare|surplus|excess"""
)
_HELD_BACK = english.phrases(
    r"""(?:but|bar) (?:for )?(?:\d+|an?|the|my|our|some|one|two|three|four|five|six|ten)|but \w+$;
    except|minus|less|apart from|other than|keep\w*|sav(?:e|ing)|leav(?:e|ing)|hold\w*"""
)
_BOTH = english.phrases("both")
_OWN = english.word_set("my our")
_NO_NUMBER = "you did not give a number"


def with_an_amount_in_words(reader: Reader, candidate: Candidate, slot: Number) -> Match:
    """The match, with a doubt or a fault if it says how many in words that its slot lacks."""
    match = candidate.match
    if slot.default != 1 or match.has_free_text or not (match.verb or candidate.carried):
        return match
    said = _words_for_the_amount(candidate)
    found, text = match.found.get(slot.name), " ".join(said)
    if _PART.search(text) and not _is_a_figure(candidate, found):
        return _without_a_number(match, slot)
    if found and not thing_slot(match.form) and _is_only_a_share(candidate, found):
        return _without_a_number(match, slot)
    if found and not (found.borrowed and found.value == 1):
        return match
    if _BOTH.search(text):
        return match.given(slot, 2, 'I took "both" for 2')
    units = [word for word in said if _is_a_unit(reader, match, word)]
    if _WHOLE.search(text) or (units and not _OWN.isdisjoint(said)):
        most = next((word for word in ("all", "max") if word in slot.words), None)
        return match.given(slot, most, _NO_NUMBER) if most else _without_a_number(match, slot)
    if units and ("some" in said or singular(units[0]) != units[0]):
        return _without_a_number(match, slot)
    return match


def _words_for_the_amount(candidate: Candidate) -> list[str]:
    """The order's words but for its names, and those that run on from an order with no thing."""
    match = candidate.match
    if thing := match.thing:
        ahead = candidate.sentence.words[match.start : thing.end]
        name = str(thing.value).lower().split()
        return [word for word in ahead if word not in name and singular(word) not in name]
    after = [*candidate.tail.plain]
    for remark in candidate.remarks.pieces[:1]:  # "Sell brandy, all of it"
        after += remark.plain[:2]
    return [*candidate.label.plain[-3:], *candidate.own.plain, *after]


def _is_a_figure(candidate: Candidate, found: Found | None) -> bool:
    """Whether the amount is given outright, and is not the start of "a few" or "two thirds"."""
    if not found:
        return False
    if found.borrowed:
        return found.value != 1
    onwards = candidate.sentence.words[found.end - 1 : found.end + 2]
    return not (_PART.match(" ".join(onwards)) or _PART.match(" ".join(onwards[1:])))


def _is_only_a_share(candidate: Candidate, found: Found) -> bool:
    """Whether it is such as "50%", "1/2" or "all but one"."""
    if isinstance(found.value, str):
        following = candidate.sentence.after
        goes_on = following and following.index and _HELD_BACK.match(following.whole.said)
        return bool(goes_on or _HELD_BACK.search((candidate.tail + candidate.remarks).said))
    tokens = candidate.sentence.tokens[found.end - 1 : found.end + 2]
    after = [token.text for token in tokens[1:]]
    if after[:1] in (["%"], ["percent"]):
        return True
    is_joined = all(one.end == other.start for one, other in pairwise(tokens))
    return is_joined and len(after) == 2 and after[0] == "/" and after[1].isdigit()


def _is_a_unit(reader: Reader, match: Match, word: str) -> bool:
    """Whether a word names what the amount counts, as "ore" does in "sell my ore"."""
    lexicon, key = reader.lexicon, singular(word)
    is_a_meter = word in lexicon.labels or key in lexicon.labels
    return is_a_meter and key in lexicon.fillers(match.form) and not thing_slot(match.form)


def _without_a_number(match: Match, slot: Number) -> Match:
    """One of a thing can still be offered. A bare verb with a 1 would say nothing of the words."""
    if thing_slot(match.form):
        return match.given(slot, 1, "you did not say how many")
    fault = f'How many? The order is written "{match.form.usage()}".'
    return match.having(slot, Found(1, match.end, borrowed=True, fault=fault))

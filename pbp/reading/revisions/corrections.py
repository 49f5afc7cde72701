"""Words that change an order above: "no wait, four", "EDIT: 3 huts, not 4", "wells instead"."""

import re

from ...api import Choice, Number
from .. import english
from ..checks import signs
from ..checks.context import Post
from ..match.candidates import Candidate
from ..match.matches import Match, count_slot
from ..match.story import mentioned
from ..result import Cancel, Verdict
from ..structure.passages import Sentence, Words
from ..text.numbers import number_at
from ..text.words import singular, words
from .standing import REACH, Judged, Standing

_REPLACING = "instead; no wait; wait no; (?:make|change) (?:that|it|them|those); i meant?"
_REPLACES = english.phrases(_REPLACING)
_CORRECTING = english.phrases(
    f"""{_REPLACING}; actually; correction; (?:scratch|scrap) that; rather; second thoughts?; ^oops;
    ^(?:no|sorry|wait)$"""
)
_EDITING = english.phrases("edit(?:ed)?; eta; update")
_AMENDING = english.phrases(r"correction; actually; oops; i meant?; swap\w*; chang\w+; replac\w+")
_IN_A_RECOUNT = english.OPENERS | english.word_set(
    "no wait make change that it them those to of i mean meant not scratch scrap better rather"
)
_ADDING = english.word_set("also add another more")
_FURTHER_POINT = re.compile(r"(?:oh )?(?:and|also|and also|plus) i meant?(?: to)?")
_LONGEST_ANNOUNCEMENT = 10


def recount(standing: Standing, said: Words) -> bool:
    """Gives the last order a new number, as "no wait, four" does. False for any other words."""
    value = _lone_number(said)
    if value is None or said.sentence.is_question or not _announces(said):
        return False
    numbered = [one for one in standing.live[-REACH:] if _number_slot(one.match)]
    slot = _number_slot(numbered[-1].match) if numbered else None
    if not slot or value < slot.low or value > (slot.high or value):
        return False
    last = numbered[-1]
    last.give(slot, value)
    last.settle("words_after", "before_an_afterthought", "no_count")
    passage, its_own = said.sentence.passage, last.candidate.passage
    is_next = passage is its_own or (passage.above is its_own and not passage.follows_gap)
    is_in_other_talk = said.sentence is not last.candidate.sentence and (
        _lone_number(said.sentence.whole) is None
    )
    if is_in_other_talk or (len(numbered) > 1 and not is_next):
        last.ask("recounted", "I cannot tell which number you corrected")
    return True


def _number_slot(match: Match) -> Number | None:
    given = (s for s in match.form.slots if isinstance(s, Number) and s.name in match.found)
    return count_slot(match.form) or next(given, None)


def _announces(said: Words) -> bool:
    """Whether the words, or the short sentence before them, announce a correction."""
    clauses, before = [said, *said.pieces], said.sentence.before
    if before and len(before.tokens) < _LONGEST_ANNOUNCEMENT:
        clauses.append(before.whole)
    return any(_CORRECTING.search(one.said) or _EDITING.search(one.said) for one in clauses)


def _lone_number(said: Words) -> int | None:
    """The number in words that are nothing else but those of a correction: "4, not 3"."""
    sentence, value, end = said.sentence, None, 0
    for at in said.places:
        if at < end or sentence.tokens[at].kind == "mark":
            continue
        if number := number_at(sentence.tokens, at):
            end = number[1]
            if value is None and sentence.word(at - 1) != "not":
                value = number[0]
        elif sentence.words[at] not in _IN_A_RECOUNT:
            return None
    return value


def correct(standing: Standing, judged: Judged) -> bool:
    """Applies a candidate that is marked as a correction. False if it corrects nothing."""
    candidate, match, live = judged.candidate, judged.match, standing.live
    marks = _marks_of(standing.post, candidate)
    denies_a_number = match.count and re.match(
        r"not \w+$", (candidate.tail + candidate.remarks).said
    )
    corrects = denies_a_number or any(map(_CORRECTING.search, marks))
    if not corrects and not any(map(_EDITING.search, marks)):
        return False
    names = {name: match.args[name] for name in match.own_values if name in match.names}
    target = Cancel(candidate.source, match.form.verb, names, quiet=True)
    same = [one for one in live if target.covers(one.match.order())]
    if same and not candidate.sentence.whole.has_any(_ADDING):
        if "only" in candidate.tail.plain:
            standing.doubt_all("corrected", "you may have replaced it")
        _replace(standing, same[-1], judged, is_sure=len(same) == 1)
        return True
    if not live and (denies_a_number or any(map(signs.RECOUNTING.search, marks))):
        standing.cancels.append(target)
        standing.recounts = True
        return True
    if not live or candidate.governor is not candidate:
        return False
    if _is_a_further_point(candidate) and live[-1].match.form is not match.form:
        return False
    if any(map(_REPLACES.search, marks)):
        if "instead of" in candidate.sentence.whole.said:
            return True
        if _is_next_to(live[-1].candidate, candidate) or live[-1].match.form is match.form:
            _replace(standing, live[-1], judged, is_sure=False)
        else:
            live[-1].ask("corrected", "you may have replaced it")
        return True
    if corrects and live[-1].candidate.sentence is not candidate.sentence:
        live[-1].ask("corrected", "you may have replaced it")
        return True
    return False


def _is_a_further_point(candidate: Candidate) -> bool:
    """Whether it opens as "and I meant ..." does, which goes back to some earlier post."""
    ahead = (candidate.earlier + candidate.lead).said
    return bool(_FURTHER_POINT.fullmatch(ahead)) and "instead" not in candidate.sentence.words


def _is_next_to(earlier: Candidate, later: Candidate) -> bool:
    """Whether no more than a few words, such as "No, wait.", stand between their sentences."""
    before = later.sentence.before
    if later.sentence is earlier.sentence or before is earlier.sentence:
        return True
    if not before or before.before is not earlier.sentence:
        return False
    return _IN_A_RECOUNT.issuperset(before.whole.plain)


def _marks_of(post: Post, candidate: Candidate) -> list[str]:
    """The words around an order in which a correction would be announced."""
    governor, before = candidate.governor, candidate.sentence.before
    around = [governor.label, governor.lead, candidate.tail]
    if not (governor.previous and "instead" in governor.previous.tail.plain):
        around += [governor.earlier, *governor.earlier.pieces]
    if signs.RECOUNTING.match(governor.own.said):
        around.append(governor.own)
    is_announced = before and len(before.tokens) < _LONGEST_ANNOUNCEMENT and not governor.previous
    if before and is_announced and not any(map(post.is_listed, post.findings.in_sentence(before))):
        around.append(before.whole)
    return [one.said for one in around if one]


def _replace(standing: Standing, old: Judged, new: Judged, is_sure: bool) -> None:
    """Puts one order in another's place. What it does not say stays as the other had it."""
    if old.match.form is new.match.form:
        for slot in new.match.form.slots:
            kept = old.match.found.get(slot.name)
            if kept and slot.name not in new.match.own_values:
                new.give(slot, kept.value, kept.doubt)
    if not any(found.doubt for found in new.match.found.values()):
        new.settle("doubtful_value")
    if new.match.count:
        new.settle("no_count")
    if is_sure:
        new.settle("no_verb")
        new.corrects = old
        standing.withdraw(old, "corrected")
    else:
        new.ask("corrects", "I took it to replace the order before it")
        standing.set_aside(old, "corrected")


def doubt_what_it_edits(standing: Standing, sentence: Sentence, own: list[Judged]) -> None:
    """After an edit that was not plainly understood, the orders that it names are in doubt."""
    opening = " ".join(sentence.whole.plain[:4])
    if not (_EDITING.match(opening) or _AMENDING.search(opening)):
        return
    if own and all(one.verdict is Verdict.TAKE or one.superseded for one in own):
        return
    said = set(map(singular, sentence.words))
    earlier = [one for one in standing.live[-REACH:] if one.candidate.sentence is not sentence]
    named = [one for one in earlier if said & _words_of(one.match)]
    if not named and not own and sentence.whole.has_any(("that", "thats", "those")):
        named = earlier
    if not own and _renames(standing.post, sentence, (named or earlier)[-1:]):
        return
    is_denied = sentence.whole.first in english.NEGATIONS  # "No other changes."
    if not named and not own and not is_denied and _AMENDING.search(opening):
        named = [one for one in earlier if one.candidate.sentence is sentence.before]
    for one in named:
        one.ask("edited", "you went on to change something that I could not follow")


def _renames(post: Post, sentence: Sentence, orders: list[Judged]) -> bool:
    """Offers an order with the one new name that the sentence has for it: "I meant B-2"."""
    for one in orders:
        for slot in one.match.form.slots:
            if not isinstance(slot, Choice) or slot.name not in one.match.found:
                continue
            names = mentioned(post.reader, sentence, slot)
            new = [name for name in names if name != one.match.args[slot.name]]
            if len(new) == 1:
                one.give(slot, new[0])
                one.ask("edited", f"I took you to be changing the {slot.name}")
                return True
    return False


def _words_of(match: Match) -> set[str]:
    """The words by which an order might be spoken of."""
    said = words(match.order().text[:200])
    return {singular(word) for word in said[1:] or said if len(word) > 2}

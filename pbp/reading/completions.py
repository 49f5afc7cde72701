"""The answer to "Which target?" or "How many?", put into the line that was refused for it."""

import re
from typing import NamedTuple

from ..api import Choice, Number, Order, Slot
from . import english
from .checks import signs
from .lexicon import Reader
from .match.candidates import Candidate
from .match.finding import Finder
from .match.found import Found
from .match.matches import Match
from .match.values import Values
from .structure.passages import Passage, Sentence
from .surroundings import is_chat

_BESIDE_A_VALUE = english.FILLERS | english.word_set("i meant mean it them was should be obviously")
_OF_A_SLIP = english.phrases(
    r"""typo|(?:fat|clumsy) (?:thumbs?|fingers?)|autocorrect|spelling|(?:i )?cant (?:spell|type)"""
)
_CALLING = english.GREETINGS | english.word_set("good nice cool great perfect thanks thank cheers")
"""Beside one of these, a name only calls on that seat."""
_LONGEST = 12
"""In tokens."""


class Completion(NamedTuple):
    order: Order
    source: str
    """The sentence that gave the value."""
    is_sure: bool
    """Neither that sentence nor the refused line has words that could change the order."""


def completion(reader: Reader, refused: str, reply: str) -> Completion | None:
    """The refused order with the one value that it lacks, if the reply opens with that."""
    line = reply.strip().partition("\n")[0][:200]
    if not (re.search(r"\w", line) and re.search(r"\w", refused)):
        return None
    sentences = Passage([line]).sentences
    sentence = next((one for one in sentences if not is_chat(one.text)), None)
    amiss = [c for c in Finder(reader).find([Passage([refused])]).candidates if c.match.is_amiss]
    if not sentence or sentence.is_question or len(sentence.tokens) > _LONGEST or len(amiss) != 1:
        return None
    match = amiss[0].match
    faulty = [s for s in match.form.slots if s.name in match.found and match.found[s.name].fault]
    slot, *others = [*match.missing, *faulty]
    if others or match.has_free_text or not (value := _value_in(reader, sentence, match, slot)):
        return None
    start, found = value
    clause, remarks = _around(sentence, start, found.end)
    units = reader.lexicon.fillers(match.form)
    if not is_chat(" ".join(w for w in clause if w not in _BESIDE_A_VALUE and w not in units)):
        return None
    remarks = _OF_A_SLIP.sub("", remarks)
    if signs.has(remarks, signs.DENIED) or not _CALLING.isdisjoint(clause):
        return None
    is_disowned = not english.NEGATIONS.isdisjoint(clause)  # "No gulls", or "no, gulls".
    is_all = sentence is sentences[-1] or not _may_qualify(sentences[sentence.index + 1])
    is_sure = is_all and is_chat(remarks) and not found.typo and _says_no_more(amiss[0], slot)
    order = match.given(slot, found.value).order()
    return Completion(order, sentence.text, is_sure and not is_disowned)


def _value_in(
    reader: Reader, sentence: Sentence, match: Match, slot: Slot
) -> tuple[int, Found] | None:
    """The first value for the slot, and where it starts."""
    if not isinstance(slot, Choice | Number) or (isinstance(slot, Choice) and slot.open):
        return None
    values = Values(reader, sentence)
    for at, word in enumerate(sentence.words):
        found = None if word in english.ARTICLES else values.at(match.form, slot, at, typos=True)
        if found and not found.fault:
            return at, found
    return None


def _around(sentence: Sentence, start: int, end: int) -> tuple[list[str], str]:
    """The words up to the end of the value's clause, less the value, and those after that."""
    ends = english.CLAUSE_ENDS | english.DASHES
    size = len(sentence.words)
    stop = next((at for at in range(end, size) if sentence.words[at] in ends), size)
    clause = sentence.part([*range(start), *range(end, stop)])
    return list(clause.plain), sentence.part(range(stop, size)).said


def _may_qualify(following: Sentence) -> bool:
    return not following.is_question and signs.has(following.whole, *signs.TALK, signs.DENIED)


def _says_no_more(candidate: Candidate, slot: Slot) -> bool:
    """Whether the refused line had just the order, and a try at the value."""
    match = candidate.match
    left = candidate.lead + candidate.strays + candidate.tail
    unknown = [word for word in left.plain if word not in english.FILLERS | english.OPENERS]
    has_a_doubt = any(found.doubt for name, found in match.found.items() if name != slot.name)
    is_alone = not (candidate.earlier.plain or candidate.label or candidate.remarks.plain)
    is_plain = len(unknown) <= 2 and not signs.has(left, *signs.TALK, signs.DENIED)
    return is_alone and is_plain and not has_a_doubt and not match.has_typo

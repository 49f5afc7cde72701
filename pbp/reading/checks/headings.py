"""What a heading or a label may say, if the orders under it are to be taken."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from .. import english
from ..lexicon import Reader
from ..structure.passages import Words
from ..text.words import singular
from . import signs

_ORDER_WORDS = english.phrases(
    r"""orders?; actions?; moves?; commands?; decrees?; (?:my|our) (?:turn|go); purchases?; to ?do;
    (?:turn|round|item|step|day|year|t|r|rd) (?:\d+|one|two|three|four|five); in game terms;
    befehle; ordres; ordenes; ordens; ordini; rozkazy; mein zug; mon tour; m(?:i|io|eu) turno"""
)
_THIS_ROUND = english.phrases("this (?:turn|round); (?:for now|until then)$")
_SECTIONS = english.word_set(
    """economy economic military diplomacy diplomatic construction spending expenses domestic war
    foreign miscellaneous production infrastructure movement instructions priority technology army
    science"""
)
_PLAIN_WORDS = english.word_set(
    """here heres is are it this that these what whats goes go do doing did does will shall am as
    follows following below turn round post list shopping final whole full complete real actual
    official revised updated update eta summary short tl dr ooc mechanics mechanically resolved
    decided decides decision today tonight meanwhile really going things spoiler other others one
    thing double want like addendum everyone"""
)
_ALLOWED = _SECTIONS | _PLAIN_WORDS | english.OPENERS | english.FILLERS | english.OURS
STOCK = english.word_set("buildings structures")
"""As a heading, these may list what is ordered or what is owned."""
_OWN = english.OURS | english.word_set("orders actions edit update anyway doing")
_CLAUSE_ENDS = english.TURNS | {",", ";", "-", "–", "—"}
_ONLY_ENGLISH = english.word_set("the of for from with what my our his her their is and")
_CONCLUSION = re.compile(
    r"(?:^|[,;–—-] ?)(?:(?:so|therefore|hence),?(?: briefly| quickly| in short)?"
    r"|make it|make that):$",
    re.IGNORECASE,
)
_LONGEST_HEADING = 6
_LONGEST_SECTION = 3


def heads_orders(reader: Reader, heading: Words) -> bool:
    """Whether it plainly introduces the writer's orders for this round."""
    heading = deciding_part(heading)
    leads = reader.lexicon.leads
    said = " ".join(word for word in heading.plain if word not in leads)
    if _is_anothers(reader, heading) or signs.has(said, *signs.TALK, signs.DENIED, signs.OTHERS):
        return False
    if says_orders(heading) or leads.intersection(heading.plain[:2]) or _THIS_ROUND.search(said):
        return True
    if signs.has(said, signs.HOLDING) or heading.has_any(STOCK):
        return False
    if len(heading.plain) <= 2 and _is_own_or_numbered(reader, heading):
        return True
    return all(_is_allowed(reader, heading, at) for at in heading.places)


def says_orders(heading: Words) -> bool:
    return bool(heading and _ORDER_WORDS.search(heading.said))


def draws_a_conclusion(heading: Words) -> bool:
    """Whether its last clause hands over to the list, as in "No time to plan, so:"."""
    is_conditional = signs.has(heading.first, signs.CONDITION)
    return bool(_CONCLUSION.search(heading.sentence.text[-40:])) and not is_conditional


def is_foreign(heading: Words) -> bool:
    """Whether it has letters that English lacks, and none of English's small words."""
    has_other_letters = any(c.isalpha() and not c.isascii() for c in heading.text)
    is_possessive = "'s" in heading.text
    return has_other_letters and not is_possessive and not heading.has_any(_ONLY_ENGLISH)


def is_the_writers_own(heading: Words) -> bool:
    """Whether it ends any heading above it: "My orders:" does, and "Round 2:" does not."""
    return heading.has_any(_OWN) or signs.says_now(heading)


def is_a_section(reader: Reader, label: Words) -> bool:
    """Whether a label is a few words that say nothing against what follows, as "Fleet:" is."""
    if len(label.plain) > _LONGEST_SECTION or _is_anothers(reader, label):
        return False
    is_for_someone = label.first in ("for", "to", "from") and "the" not in label.plain
    is_numbered = any(word.isdigit() for word in label.plain[1:])
    has_signs = signs.has(label, *signs.TALK, signs.DENIED, signs.OTHERS, signs.HOLDING)
    return not (is_for_someone or is_numbered or has_signs)


def deciding_part(heading: Words) -> Words:
    """The part of a heading that heads: in "Sorry I was away, my orders:", the last clause."""
    clauses = heading.split(_CLAUSE_ENDS)
    for n in reversed(range(len(clauses))):
        is_own = clauses[n].has_any(english.OURS) and says_orders(clauses[n])
        if is_own or signs.says_now(clauses[n]):
            return sum(clauses[n + 1 :], clauses[n])
    if len(heading.plain) > _LONGEST_HEADING and says_orders(clauses[-1]):
        return clauses[-1]
    return heading


def _is_anothers(reader: Reader, heading: Words) -> bool:
    return "@" in heading.marks or signs.names_rival(reader, heading)


def _is_own_or_numbered(reader: Reader, heading: Words) -> bool:
    """Whether two words are such as "My play" or "Tour 1"."""
    if heading.first in ("my", "our") or reader.seats_in(heading.sentence.tokens[:2]):
        return True
    is_numbered = len(heading.plain) == 2 and heading.last.isdigit()
    return is_numbered and heading.first not in reader.lexicon.labels


def _is_allowed(reader: Reader, heading: Words, at: int) -> bool:
    """Whether a word is a plain one of headings, or one of the game's."""
    tokens, lexicon = heading.sentence.tokens, reader.lexicon
    word, one = tokens[at].text, singular(tokens[at].text)
    if tokens[at].kind != "word" or word in _ALLOWED or word in lexicon.labels:
        return True
    if any(v.main or (v.form.implied and not v.rest) for v in lexicon.verbs.get(word, ())):
        return True
    if one in lexicon.asides or one in lexicon.folk:
        return True
    if len(word) > 3 and (_stands_for(one, _SECTIONS) or _stands_for(one, lexicon.asides)):
        return True
    starts = range(max(heading.places[0], at - 3), at + 1)
    names = (lexicon.thing_at(tokens, n) or reader.seat_at(tokens, n) for n in starts)
    return any(name and name.end > at for name in names)


@lru_cache(maxsize=1024)
def _stands_for(word: str, others: frozenset[str]) -> bool:
    """Whether a word is short for one of the others, or a slip for a long one."""
    slips = (OSA.distance(word, other, score_cutoff=1) for other in others if len(other) > 5)
    return any(other.startswith(word) for other in others) or any(slip <= 1 for slip in slips)

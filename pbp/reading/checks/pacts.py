"""Sentences that offer, accept or decline a pact in everyday words, as "Deal, Gull" does.

A clause is matched by its shape: its words, with WE for the writer, RIVAL for another seat, PACT
for the game's name of a pact, and N for a number.
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from ...budget import spend
from .. import english
from ..lexicon import Reader
from ..structure.passages import Sentence, Words
from ..text.numbers import number_at
from ..text.words import singular
from . import signs

_LONGEST = 40
"""In tokens."""
_WRITERS = english.word_set("i we i'll we'll i'd we'd im we're")
_EMPTY = (english.OPENERS - {"let", "lets"}) | english.word_set(
    """gladly happily gratefully humbly formally hereby kind generous gracious mutual lasting new
    friend yes very much sure"""
)
"""Words that add nothing to an offer or to its answer."""

_ANSWERING = english.word_set(
    """accept accepts accepted agree agrees agreed deal offer decline declines refuse refuses reject
    rejects"""
)

_WHAT = "(?:offers?|proposals?|terms|deal|hand|it|both|PACT)"
_SMALL = "(?:an?|the|this|that|your|their|his|her|of|to|with|from|for|on|all|you|RIVAL|N|rounds?)"
_OBJECT = rf"(?: (?:{_WHAT}|{_SMALL}))*"
_WILLING = "(?:WE )?(?:(?:will|shall|do|am|are|would|like|want|happy|glad|to) )*"
_ACCEPTS = re.compile(
    rf"(?:{_WILLING}(?:accept|agree|take you up|take(?= (?:\w+ ){{1,2}}(?:offer|deal)))"
    rf"|WE (?:accepts|agrees)|(?:(?:RIVAL|your|the|{_WHAT}) )*(?:is )?accepted|agreed(?= RIVAL|$)"
    rf"|(?:(?:its|it is|you have|WE have) a )?deal(?= RIVAL|$)){_OBJECT}(?!\S)"
)
_DECLINES = re.compile(
    r"(?:WE )?(?:(?:will|shall|must|do|have to|politely|respectfully) )*"
    r"(?:(?:decline|refuse|reject)s?|(?:not|cannot|cant|wont|dont) (?:accept|agree)|no(?= |$))"
    rf"{_OBJECT}(?: you)?(?!\S)"
)
_MAKING = "(?:offer|propose|suggest|seek|request|ask|sign|make|form|have|call|be|become|enter)"
_TERMS = r"(?: (?:PACT|an?|of|to|with|for|between|and|you|me|us|WE|RIVAL|N|rounds?|against \S+))*"
_INVITING = (
    r"(?:lets|let us|(?:shall|can|could) WE|(?:will|would) you(?: like)?|do you want|wanna|want"
    r"|(?:how|what) about|what (?:do you say|say you)|care|fancy)"
)
_PROPOSES = re.compile(
    rf"(?:RIVAL )?(?:(?P<inviting>{_INVITING}) |WE (?:(?:would )?like|wants?|wish(?:es)?) "
    rf"|(?:WE )?(?:(?:will|shall) )?(?={_MAKING} )|WE {_MAKING}s )"
    rf"(?:(?:{_MAKING}|an?|to|for|of|into|that|you|my|our|WE|RIVAL|N|rounds?) )*PACT{_TERMS}(?!\S)"
)
_ONLY_A_PACT = re.compile(rf"(?:an? )?PACT{_TERMS}")
_REASONS = ("for", "so", "to")


class Stance(Enum):
    OFFERS = auto()
    ACCEPTS = auto()
    DECLINES = auto()


@dataclass
class Clause:
    words: Words
    shape: str = ""
    rivals: list[str] = field(default_factory=list)
    """Those that it names, but for one whom a pact is against."""
    verbs: list[str] = field(default_factory=list)
    """Those of the orders whose pacts it names."""
    number: int | None = None

    @property
    def is_a_call(self) -> bool:
        return self.shape == "RIVAL"


@dataclass(frozen=True)
class PactTalk:
    stance: Stance
    clause: Clause
    rivals: list[str]
    """Whom it names, or else whom its sentence calls on."""
    is_plain: bool
    """Its sentence has nothing else but calls and courtesies."""


def pact_talk_in(reader: Reader, sentence: Sentence) -> list[PactTalk]:
    if len(sentence.tokens) > _LONGEST or not _may_be_of_a_pact(reader, sentence):
        return []
    clauses = _clauses(reader, sentence)
    called = [rival for clause in clauses if clause.is_a_call for rival in clause.rivals]
    telling = [clause for clause in clauses if not clause.is_a_call]
    if telling and not called and (before := sentence.before) and len(before.tokens) <= 5:
        ahead = _clauses(reader, before)  # "Gull! We accept."
        called = ahead[0].rivals if [one.is_a_call for one in ahead] == [True] else []
    found = []
    for clause in telling:
        if said := _stance_of(clause, is_addressed=bool(called)):
            stance, rest = said
            is_plain = not rest and len(telling) == 1
            found.append(PactTalk(stance, clause, clause.rivals or called, is_plain))
    return found


def _may_be_of_a_pact(reader: Reader, sentence: Sentence) -> bool:
    """A quick test, which spares the sentences of a long story."""
    pact_words = reader.lexicon.pact_words
    if not pact_words:
        return False
    if sentence.words[0] == "no" or not _ANSWERING.isdisjoint(sentence.words):
        return True
    return not pact_words.isdisjoint(map(singular, sentence.words))


def _stance_of(clause: Clause, is_addressed: bool) -> tuple[Stance, str] | None:
    """What a clause does, and its words that go on past that."""
    shape, is_question = clause.shape, clause.words.sentence.is_question
    if found := _DECLINES.match(shape):
        is_of_an_offer = is_addressed or clause.rivals or not shape.startswith("no")
        return (Stance.DECLINES, shape[found.end() :]) if is_of_an_offer else None
    if not is_question and (found := _ACCEPTS.match(shape)):
        rest = shape[found.end() :]
        # "I accept my fate" and "I agree with Gull" are of no offer.
        names_it = re.search(r"\b(?:offers?|proposals?|PACT)\b", found[0])
        if names_it or not (rest or "agree with" in shape):
            return Stance.ACCEPTS, rest
    if found := _PROPOSES.match(shape):
        rest = shape[found.end() :]
        is_to_the_judge = is_question and not (is_addressed and found["inviting"])
        goes_astray = rest and found[0].split()[-1] not in _REASONS
        is_hedged = signs.has(rest, signs.CONDITION, *signs.ELSEWHEN)
        if not is_to_the_judge and (is_hedged or not goes_astray):
            return Stance.OFFERS, rest
    is_invited = is_question or shape.endswith(("with me", "with us"))
    if is_addressed and is_invited and _ONLY_A_PACT.fullmatch(shape):  # "Truce, Gull?"
        return Stance.OFFERS, ""
    return None


def _clauses(reader: Reader, sentence: Sentence) -> list[Clause]:
    """The sentence's clauses, less those that are only courtesies."""
    spend(10 + 2 * len(sentence.tokens))
    ends = english.CLAUSE_ENDS | {":", "–", "—"}
    clauses = (_shaped(reader, words) for words in sentence.whole.split(ends))
    return [clause for clause in clauses if clause.shape not in ("", "you")]  # "Thank you."


def _shaped(reader: Reader, words: Words) -> Clause:
    clause, tokens = Clause(words), words.sentence.tokens
    shape: list[str] = []
    end = 0
    for at in words.places:
        word = tokens[at].text
        if at < end or tokens[at].kind == "mark":
            continue
        if seat := reader.seat_at(tokens, at):
            word, end = "WE" if seat.value == reader.seat else "RIVAL", seat.end
            if word == "RIVAL" and shape[-1:] != ["against"]:
                clause.rivals.append(seat.value)
        elif word != "friend" and (pact := reader.lexicon.pacts.at(tokens, at)):
            word, end = "PACT", pact.end
            clause.verbs.append(pact.value)
        elif word not in english.ARTICLES and (number := number_at(tokens, at)):
            word, (clause.number, end) = "N", number
        elif word in _WRITERS:
            word = "WE"
        elif singular(word) == "turn":
            word = "round"
        if word not in _EMPTY and word not in english.CLAUSE_ENDS:
            shape.append(word)
    clause.shape = " ".join(shape)
    return clause

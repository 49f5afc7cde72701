"""What the matcher hands on: a possible order, its words, and the words left over."""

from dataclasses import dataclass, field
from functools import cached_property

from .. import english
from ..result import excerpt
from ..structure.passages import REACH, Passage, Sentence, Words
from ..text.words import Tense
from .matches import Match

_LONGEST_SOURCE = 160
_CONTINUING = english.FILLERS | english.word_set("also finally go just otherwise else maybe")
_AUXILIARIES = english.word_set("has have had is are am")
_NEW_STARTS = english.TURNS | {";", ".", "!", "(", '"'}
_TAIL_ENDS = english.CLAUSE_ENDS | english.DASHES
_BRACKETS = english.OPENING_BRACKETS | english.CLOSING_BRACKETS
_LABEL_ENDS = english.DASHES - {"@", "#"}


@dataclass(eq=False)
class Candidate:
    """A possible order. The words around it are named as in this sentence:

    Sorry I'm late, | today: | we shall | build 2 | fine | huts | by the sea | (20 wood)
    earlier           label    lead                 stray         tail         remarks
    """

    sentence: Sentence = field(repr=False)
    match: Match
    carried: bool = False
    """Its verb is that of the order before it, or of its heading."""
    previous: "Candidate | None" = field(default=None, repr=False)
    following: "Candidate | None" = field(default=None, repr=False)
    """These are its neighbours in the same sentence."""

    @property
    def passage(self) -> Passage:
        return self.sentence.passage

    @property
    def source(self) -> str:
        """The sentence, or as much of a long one as is near the order."""
        if len(self.sentence.text) <= _LONGEST_SOURCE:
            return excerpt(self.sentence.text)
        start = max(0, self.match.start - 6)
        near = excerpt(self.sentence.between(start, start + REACH), _LONGEST_SOURCE - 1)
        return f"…{near}" if start else near

    @property
    def own(self) -> Words:
        """From the order's first word to its last."""
        return self._words(self.match.start, min(self.match.end, self.match.start + REACH))

    @property
    def clause(self) -> Words:
        return self.label + self.lead + self.own + self.tail

    @cached_property
    def clause_start(self) -> int:
        at, words = self.match.start, self.sentence.words
        while at > self._floor and words[at - 1] not in english.CLAUSE_ENDS:
            at -= 1
        return at

    @cached_property
    def earlier(self) -> Words:
        """From the previous order, or the start of the sentence, up to its own clause."""
        return self._words(self._floor, self.clause_start)

    @cached_property
    def label(self) -> Words:
        places = range(self.clause_start, self.match.start)
        ends = [n + 1 for n in places if self.sentence.words[n] in _LABEL_ENDS]
        return self._words(self.clause_start, ends[-1] if ends else self.clause_start)

    @cached_property
    def lead(self) -> Words:
        """The clause's other words ahead of the verb, or ahead of the order if it has none."""
        start = self.clause_start + len(self.label.places)
        places = range(start, max(self.match.start, self.match.verb_at))
        return self.sentence.part(n for n in places if n not in self.match.used)

    @cached_property
    def strays(self) -> Words:
        return self.sentence.part(n for n in self.match.strays if n > self.match.verb_at)

    @cached_property
    def tail(self) -> Words:
        at, words = self.match.end, self.sentence.words
        while at < self._ceiling and words[at] not in _TAIL_ENDS:
            at += 1
        return self._words(self.match.end, at)

    @cached_property
    def remarks(self) -> Words:
        """From its tail to the next order's lead, or to the end of the sentence."""
        end = self._ceiling
        if self.following:
            end = min(end, self.following.clause_start + len(self.following.label.places))
        words = self._words(self.match.end + len(self.tail.places), end)
        if english.LINKS.issuperset(words.plain) and not words.has_any(("or", "nor")):
            return self.sentence.part(n for n in words.places if self.sentence.words[n] == "?")
        return words

    @cached_property
    def governor(self) -> "Candidate":
        """The order whose subject it shares: in "we dig and sow", the digging."""
        # No recursion, here or below: a sentence may hold more orders than Python nests calls.
        governor = self
        while governor.previous and governor._keeps_the_subject:
            governor = governor.previous
        return governor

    @cached_property
    def in_brackets(self) -> bool:
        nearest = self
        while nearest.previous and not nearest._last_bracket:
            nearest = nearest.previous
        return nearest._last_bracket in english.OPENING_BRACKETS

    @property
    def is_an_aside(self) -> bool:
        """Whether it is in brackets after an order that is not."""
        return self.in_brackets and self.previous is not None and not self.previous.in_brackets

    @property
    def is_spoken(self) -> bool:
        return self.sentence.quoted[self.match.start]

    @property
    def is_counted_exactly(self) -> bool:
        """Whether it has a number, which a figure of speech seldom has."""
        count = self.match.count
        return bool(count and self.sentence.word(count.end - 1) not in ("a", "an", "another"))

    @property
    def is_a_field(self) -> bool:
        """Whether it is written as a line of a sheet is: "Huts: 3"."""
        return not self.match.verb and ":" in self.own.marks and len(self.match.own_values) == 2

    @cached_property
    def _keeps_the_subject(self) -> bool:
        """Whether nothing between it and the order before it brings in a subject of its own."""
        is_a_participle = self.match.opens_with_verb and self.match.tense in (Tense.PAST, Tense.ING)
        continuing = _CONTINUING | _AUXILIARIES if is_a_participle else _CONTINUING
        if self.label or not continuing.issuperset(self.lead.plain):
            return False
        return _NEW_STARTS.isdisjoint(self.sentence.words[self._floor : self.match.start])

    @cached_property
    def _last_bracket(self) -> str:
        """The last bracket between it and the order before it, or "" if there is none."""
        for word in reversed(self.sentence.words[self._floor : self.match.start]):
            if word in _BRACKETS:
                return word
        return ""

    @property
    def _floor(self) -> int:
        return max(self.previous.match.end if self.previous else 0, self.match.start - REACH)

    @property
    def _ceiling(self) -> int:
        end = self.following.match.start if self.following else len(self.sentence.tokens)
        return min(end, self.match.end + REACH)

    def _words(self, start: int, end: int) -> Words:
        return self.sentence.part(range(start, end))

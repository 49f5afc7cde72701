"""What the checks know of the whole post, and of where in it a candidate stands."""

import re
from functools import cached_property

from ...api import Form
from ..lexicon import Reader
from ..match.candidates import Candidate
from ..match.finding import Findings
from ..structure.lines import Box
from ..structure.passages import Heading, Passage, Sentence, Words
from ..text.words import Tense, singular
from . import headings, signs
from .pacts import PactTalk, pact_talk_in
from .remarks import telling_tail
from .voices import Voice, is_courtesy, voice_of

_ROUND = re.compile(r"\b(?:turn|round|t) (\d{1,6})\b")
_FAREWELL = re.compile(r"(?:thanks|thank you|cheers|good luck|gl|done|end (?:of )?turn)(?: \w+)?")
_POINTING = ("this", "that", "these", "those", "it", "above", "below")
_LONGEST_OPENING = 6
"""In words: a sentence that only opens a line of orders, as "Right, here we go." does."""


class Post:
    def __init__(self, reader: Reader, findings: Findings) -> None:
        self.reader, self.findings = reader, findings
        # A sum, as in "3 huts: 2 here, 1 there", is no candidate but still has its neighbours.
        sums = [one.previous for one in findings.candidates if one.previous]
        self._voices = {one: voice_of(reader, one) for one in {*findings.candidates, *sums}}
        self._heads_orders: dict[Passage, bool] = {}
        self._whole_lines: dict[Passage, bool] = {}
        self._pact_talk: dict[Sentence, list[PactTalk]] = {}
        self._listed: set[Candidate] = set()
        self._find_listed()

    def voice(self, candidate: Candidate) -> Voice:
        return self._voices[candidate]

    def pact_talk(self, sentence: Sentence) -> list[PactTalk]:
        """What a sentence offers, accepts or declines."""
        if sentence not in self._pact_talk:
            self._pact_talk[sentence] = pact_talk_in(self.reader, sentence)
        return self._pact_talk[sentence]

    def is_only_of_a_pact(self, sentence: Sentence) -> bool:
        """Whether it offers, accepts or declines, and says nothing that could lead into a list."""
        talk = self.pact_talk(sentence)
        return bool(talk) and talk[0].is_plain and sentence.words[-1] != ":"

    def is_listed(self, candidate: Candidate | None) -> bool:
        """Whether it is stated on a line of orders, and not within a story."""
        return candidate in self._listed

    def is_prose(self, candidate: Candidate) -> bool:
        """Whether it is told in a sentence, as "We dig." is outside a list."""
        if not self.is_listed(candidate):
            return True
        is_told = self.voice(candidate) is not Voice.NOBODY
        return is_told and not self.is_in_a_list(candidate.passage)

    def fills_line(self, candidate: Candidate) -> bool:
        """Whether its line is nothing but orders, each with its verb or the one before it."""
        passage = candidate.passage
        if passage not in self._whole_lines:
            sentences = (s for s in passage.sentences if s in self.findings.by_sentence)
            self._whole_lines[passage] = all(map(self._is_nothing_but_orders, sentences))
        return self._whole_lines[passage]

    def says_now(self, candidate: Candidate) -> bool:
        """Whether its clause has "this round" or the like."""
        governor = candidate.governor
        ahead = governor.earlier + governor.label + governor.lead
        return signs.says_now(ahead + candidate.strays + candidate.tail)

    def label_of_line(self, candidate: Candidate) -> Words:
        """The label that opens its sentence."""
        return self.findings.in_sentence(candidate.sentence)[0].label

    def round_of(self, candidate: Candidate) -> int | None:
        """The round that its label or nearest numbered heading names."""
        first = self.findings.in_sentence(candidate.sentence)[0]
        for words in (first.label + first.lead, *(h.words for h in candidate.passage.headings)):
            if numbered := _ROUND.search(words.said):
                return int(numbered[1])
        return None

    def is_in_a_section(self, candidate: Candidate) -> bool:
        """Whether its label only names a part of a list, as in "- Fleet: build 2 ships".

        Outside a list, a label of one word may be the name of whoever said it.
        """
        passage, label = candidate.passage, candidate.label
        is_a_part = passage.bullet or self.is_under_orders(passage)
        if len(label.plain) > 1 and not candidate.match.form.risky:
            is_a_part = is_a_part or any(
                ": " in p.text or " - " in p.text for p in passage.touching
            )
        return bool(is_a_part) and headings.is_a_section(self.reader, label)

    def heads_orders(self, heading: Heading | None) -> bool:
        if heading and heading.passage not in self._heads_orders:
            self._heads_orders[heading.passage] = headings.heads_orders(self.reader, heading.words)
        return heading is not None and self._heads_orders[heading.passage]

    def is_under_orders(self, passage: Passage) -> bool:
        """Whether its heading says outright that orders follow."""
        if not passage.heading or not self.heads_orders(passage.heading):
            return False
        words, lexicon = passage.heading.words, self.reader.lexicon
        names_an_order = words.has_any(lexicon.main_verbs) or words.has_any(lexicon.leads)
        return names_an_order or headings.says_orders(words) or signs.says_now(words)

    def is_orders(self, passage: Passage | None) -> bool:
        """Whether the passage opens with a whole order."""
        opening = self.findings.in_sentence(passage.sentences[0]) if passage else []
        return any(self.is_listed(one) and not one.match.missing for one in opening)

    def touches_orders(self, passage: Passage) -> bool:
        return any(map(self.is_orders, passage.touching))

    def is_in_a_list(self, passage: Passage) -> bool:
        """Whether it has a bullet, a heading of orders, or an order on a line that touches it."""
        return bool(passage.bullet or self.is_under_orders(passage) or self.touches_orders(passage))

    @cached_property
    def rounds(self) -> set[int]:
        numbers = (self.round_of(candidate) for candidate in self.findings.candidates)
        return {number for number in numbers if number is not None}

    @cached_property
    def has_list(self) -> bool:
        """Whether its writer lists orders, and so tells the rest as a story."""
        return any(map(self._is_a_list_item, self._listed))

    @cached_property
    def has_one_list(self) -> bool:
        """Whether all its listed orders are under the same heading."""
        return len({one.passage.heading for one in self._listed}) == 1

    @cached_property
    def commanded(self) -> set[Form]:
        """The forms that some listed order gives with its verb first."""
        return {one.match.form for one in self._listed if one.match.opens_with_verb}

    @cached_property
    def has_ticks(self) -> bool:
        return any(sentence.passage.box is Box.TICKED for sentence in self.findings.by_sentence)

    @cached_property
    def is_disclaimed(self) -> bool:
        """Whether it says somewhere that it is not the writer's turn."""
        sentences = (s for s in self.findings.by_sentence if not (s.is_heading and s.after))
        return any(map(self._disclaims, sentences))

    @cached_property
    def has_firm_orders(self) -> bool:
        """Whether it has a verb with a value of its own, and so is more than talk."""
        matches = (candidate.match for candidate in self.findings.candidates)
        return any(match.verb and match.own_values and not match.missing for match in matches)

    @cached_property
    def looks_back(self) -> bool:
        """Whether it speaks anywhere of an earlier time."""
        return any(signs.has(s.whole, signs.EARLIER) for s in self.findings.by_sentence)

    @cached_property
    def ratings(self) -> int:
        """How many names it gives a number, in orders that need no verb."""
        return sum(one.match.ratings for one in self.findings.candidates if one.match.form.bare)

    @cached_property
    def before_the_orders(self) -> set[Candidate]:
        """The candidates ahead of the first list that is headed "Orders" or the like."""
        ahead: set[Candidate] = set()
        for candidate in self.findings.candidates:
            for words in (candidate.label, *(h.words for h in candidate.passage.headings[:1])):
                is_outright = words.has_any(("orders", "actions"))
                if is_outright and headings.heads_orders(self.reader, words):
                    return ahead
            ahead.add(candidate)
        return set()

    def _disclaims(self, sentence: Sentence) -> bool:
        """After a question that names no order, "just asking" is said of that question alone."""
        said = sentence.whole.said
        question = sentence if sentence.is_question or not sentence.index else sentence.before
        if question and question.is_question and not question.whole.has_any(_POINTING):
            is_of_orders = any(one.match.is_whole for one in self.findings.in_sentence(question))
            said = said if is_of_orders else said.replace("just asking", "")
        return bool(signs.DISCLAIMER.search(said))

    def _is_a_list_item(self, candidate: Candidate) -> bool:
        match = candidate.match
        if match.missing or match.form.bare or self.voice(candidate) is not Voice.NOBODY:
            return False
        if candidate.tail and not self.is_in_a_list(candidate.passage):
            return False
        if match.verb:
            return match.tense is Tense.BASE and not candidate.sentence.is_question
        return bool(match.count and not candidate.passage.after_sheet)

    def _find_listed(self) -> None:
        after_orders = True
        for sentence, candidates in self.findings.by_sentence.items():
            after_orders = after_orders or sentence.index == 0
            for candidate in candidates:
                is_first = candidate is candidates[0]
                is_expected = after_orders if is_first else self.is_listed(candidate.previous)
                if self._is_stated(candidate, is_expected):
                    self._listed.add(candidate)
            if candidates:
                after_orders = self.is_listed(candidates[0])
            elif after_orders:
                after_orders = self._only_opens_the_line(sentence)

    def _only_opens_the_line(self, sentence: Sentence) -> bool:
        if sentence.is_question or len(sentence.whole.plain) > _LONGEST_OPENING:
            return False
        said = sentence.whole.said
        is_an_excuse = signs.APOLOGY.match(said) or signs.DECLINING.fullmatch(said)
        return bool(is_an_excuse) or headings.heads_orders(self.reader, sentence.whole)

    def _is_stated(self, candidate: Candidate, is_expected: bool) -> bool:
        """Whether its clause begins as an order does.

        `is_expected`: it opens its line, or nothing but orders stands before it there.
        """
        if candidate.is_spoken or self.voice(candidate) is Voice.UNKNOWN:
            return False
        match, label = candidate.match, candidate.label
        if match.form.bare and is_expected and self._is_titled(candidate):
            ahead = candidate.earlier + label
            return not signs.has(ahead, *signs.TALK) and not signs.names_rival(self.reader, ahead)
        if label and not (candidate.previous and is_expected):
            if is_expected and self.is_in_a_section(candidate):
                return True
            is_outright = is_expected or headings.says_orders(label) or self._has_a_lead(label)
            return is_outright and headings.heads_orders(self.reader, label)
        if match.verb and candidate.sentence.word(candidate.clause_start - 1) == "(":
            return True
        return is_expected and bool(
            candidate.previous or is_courtesy(self.reader, candidate.earlier)
        )

    def _is_titled(self, candidate: Candidate) -> bool:
        """Whether a description has a label, such as a name or "Powers (3 slots):"."""
        fillers = self.reader.lexicon.fillers(candidate.match.form)
        opens_with_filler = singular(candidate.sentence.words[0]) in fillers
        return opens_with_filler or bool(candidate.label and not candidate.previous)

    def _has_a_lead(self, label: Words) -> bool:
        return label.has_any(self.reader.lexicon.leads)

    def _is_nothing_but_orders(self, sentence: Sentence) -> bool:
        candidates = self.findings.in_sentence(sentence)
        if not candidates:
            return sentence.index > 0 and bool(_FAREWELL.fullmatch(sentence.whole.said))
        if sentence.is_question and not candidates[-1].match.has_free_text:
            return False
        return all(map(self._is_bare, candidates))

    def _is_bare(self, candidate: Candidate) -> bool:
        first = candidate.governor.match
        commands = first.tense is Tense.BASE if first.verb else first.form.bare
        if not commands or candidate.match.missing or not self.is_listed(candidate):
            return False
        return not (candidate.strays or candidate.remarks or telling_tail(self.reader, candidate))

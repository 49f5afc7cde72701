"""Filling an order's slots from the words after its verb."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..api import Choice, Condition, Count, Form, Number, Order, Slot, Text
from ..api.grammar import Value
from . import english
from .compounds import condition_at, past, past_cue, ratings_at
from .lexicon import Lexicon, Name, names_of
from .text.numbers import count_at, number_at
from .text.words import Token, singular

_MOST_SKIPPED = 5
_MOST_STEPS = 2000
_VAGUE = {"few", "several", "many", "some", "lot", "lots", "bunch", "handful", "all"}
_NEVER_ADJECTIVES = english.NEGATIONS | english.PREPOSITIONS | english.MODALS | english.OTHERS
_NEVER_ADJECTIVES |= english.SEPARATORS | english.PASSIVES | {"or", "but", "that", "than", "it"}
_JOINS = (",", "and", "then", "to", "->", "+", "&", "-", "/")
_BEFORE_VERB = (",", ":", "then", "->", "=>", "→", "-", "–", "—", "i", "we")
_NEVER_NAMES = _NEVER_ADJECTIVES | english.FILLERS | {"if", "when", "while"}
_LONGEST_PREAMBLE = 12
_ASKED = ("you", "we", "they", "i")


@dataclass(frozen=True)
class Match:
    form: Form
    end: int
    args: dict[str, Value] = field(default_factory=dict)
    typos: int = 0
    doubt: str = ""
    """Why the order should be asked about, if it should."""
    fault: str = ""
    """Why it is no valid order, if it is not."""
    plural: bool = False
    strays: int = 0
    """Unknown words passed over, as adjectives."""
    cues: int = 0
    """Slots that were introduced by their own word, which settles "to A from B"."""

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.form.slots if slot.required and slot.name not in self.args]

    @property
    def uncounted(self) -> bool:
        counts = (slot for slot in self.form.slots if isinstance(slot, Count))
        return any(slot.name not in self.args for slot in counts)

    @property
    def conditional(self) -> bool:
        return any(isinstance(s, Condition) and s.name in self.args for s in self.form.slots)

    @property
    def rank(self) -> tuple[int, ...]:
        return -len(self.missing), -self.strays, self.end, not self.fault, -self.typos, self.cues

    def order(self) -> Order:
        return self.form.order(self.args)

    def guessed(self) -> "Match | None":
        """With each missing slot guessed, or None if one cannot be."""
        guesses = {slot.name: slot.guess for slot in self.missing if slot.guess is not None}
        if len(guesses) < len(self.missing):
            return None
        doubt = f"you did not give the {' or '.join(guesses)}" if guesses else self.doubt
        return replace(self, args=self.args | guesses, doubt=doubt)


def _has_ratings(slot: Slot) -> bool:
    return isinstance(slot, Choice) and bool(slot.rated)


class Matcher:
    """Matches orders in one line or sentence. In `prose`, adjectives pass and typos do not."""

    def __init__(self, lexicon: Lexicon, text: str, tokens: Sequence[Token], prose: bool) -> None:
        self.lexicon, self.text, self.tokens, self.prose = lexicon, text, tokens, prose
        self._steps = 0

    def word(self, at: int) -> str:
        return self.tokens[at].text if 0 <= at < len(self.tokens) else ""

    def fill(self, form: Form, at: int, args: dict[str, Value] | None = None) -> Match:
        """The fullest reading of `form` from `at`. It may still lack slots."""
        self._steps = 0
        best = max(self._extend(Match(form, at, args or {})), key=lambda match: match.rank)
        fillers = {singular(word) for word in form.fillers}
        end = best.end
        for n in range(best.end, min(best.end + _MOST_SKIPPED, len(self.tokens))):
            if singular(self.word(n)) in fillers:
                end = n + 1
            elif self.word(n) not in english.FILLERS or self.tokens[n].kind == "mark":
                break
        best = replace(best, end=end)
        if best.plural and best.uncounted and not best.doubt:
            return replace(best, doubt="you did not say how many")
        return best

    def without_opening_verb(self, forms: Sequence[Form], at: int) -> Iterator[Match]:
        """Readings from `at` in which the verb is left out, or comes after something else."""
        for form in forms:
            if form.bare:
                yield from self._bare(form, at)
            if form.leads or any(slot.fronted for slot in form.slots):
                led = past_cue(self.tokens, form.leads, at)
                start = past(self.tokens, _BEFORE_VERB, led) if led > at else at
                ahead = self._fronted(Match(form, start))
                for verb in self.lexicon.verbs_at(self.tokens, ahead.end) if ahead.end > at else ():
                    if verb.form is form and verb.tense == "base":
                        filled = self.fill(form, verb.end, ahead.args)
                        yield replace(filled, doubt=ahead.doubt or filled.doubt)
        if not at:
            yield from self._stray_condition(forms)

    def _bare(self, form: Form, at: int) -> Iterator[Match]:
        match = self.fill(form, at)
        verbs = self.lexicon.verbs_at(self.tokens, at)
        if match.args:
            # "Height: towering" describes; only "Height: 4" can do without a verb.
            described = any(
                isinstance(slot, Choice) and match.order().words(slot.name)[0] in slot.rated
                for slot in filter(_has_ratings, form.slots)
                if slot.name in match.args
            )
            if not described and all(self.fill(v.form, v.end).end <= match.end for v in verbs):
                yield match
            return
        # A name, or a few words of talk, may come before a whole list of ratings.
        for start in range(1, min(_LONGEST_PREAMBLE, len(self.tokens))) if not at else ():
            if self.word(start - 1) in self.lexicon.main_verbs:
                return
            match = self.fill(form, start)
            ratings = [pair for slot in match.args for pair in match.order().ratings(slot)]
            if sum(number is not None for _, number in ratings) >= 3:
                titled = start <= 5 and self.word(start) in (":", "-", "–", "—")
                yield match if titled else replace(match, doubt="it may be only part of your story")
                return

    def _fronted(self, match: Match) -> Match:
        """Fills the slots that stand ahead of the verb, and ends where the verb should be."""
        at = match.end
        for slot in match.form.slots:
            if not slot.fronted or slot.name in match.args:
                continue
            start = past_cue(self.tokens, slot.before, at)
            filled = self._value(match, slot, start) if start < len(self.tokens) else None
            if start > at and not filled and isinstance(slot, Condition):
                return self._untestable(match, start)
            if filled and start == at and self.word(filled.end) == ":":
                label = " ".join(token.text for token in self.tokens[at : filled.end])
                if english.ORDERS_HEADING.search(label):
                    continue
                filled = replace(filled, doubt="it may be a line of dialogue")
            elif not filled or start == at:
                continue
            return self._fronted(replace(filled, end=past(self.tokens, _BEFORE_VERB, filled.end)))
        return match

    def _untestable(self, match: Match, start: int) -> Match:
        """Passes over a condition that is in no terms of the game's."""
        for end in range(start + 1, min(start + _LONGEST_PREAMBLE, len(self.tokens))):
            if self.word(end) in (",", "then"):
                said = self.text[self.tokens[start].start : self.tokens[end - 1].end]
                doubt = f'I cannot test "{said}", so it would always apply'
                return replace(match, end=past(self.tokens, _BEFORE_VERB, end), doubt=doubt)
        return match

    def _stray_condition(self, forms: Sequence[Form]) -> Iterator[Match]:
        """A line with a condition was meant as an order, even if it has no verb that is known."""
        tested = [(f, s) for f in forms for s in f.slots if isinstance(s, Condition)]
        plain = [(form, slot) for form, slot in tested if not Match(form, 0).missing]
        if not plain or any(token.text in self.lexicon.verbs for token in self.tokens[:40]):
            return
        form, slot = plain[0]
        for at in range(min(_LONGEST_PREAMBLE, len(self.tokens))):
            if filled := self._slot(Match(form, at), slot, at, bare=False):
                yield replace(filled, end=len(self.tokens), fault="That is not an order I know.")
                return

    def _extend(self, match: Match) -> Iterator[Match]:
        yield match
        empty = [slot for slot in match.form.slots if slot.name not in match.args]
        fillers = {singular(word) for word in match.form.fillers}
        strays = match.strays
        for at in range(match.end, min(match.end + _MOST_SKIPPED + 1, len(self.tokens))):
            self._steps += 1
            if not empty or self._steps > _MOST_STEPS:
                return
            # A bare number can only belong to the first number slot that may go uncued.
            first = next(
                (s for s in empty if isinstance(s, Number) and not self._needs_cue(s)), None
            )
            for slot in empty:
                if isinstance(slot, Text) and any(s.required for s in empty if s is not slot):
                    continue
                if filled := self._slot(
                    match, slot, at, bare=slot is first or not isinstance(slot, Number)
                ):
                    yield from self._extend(filled)
            word = self.word(at)
            if match.strays > strays and word in english.PREPOSITIONS:
                return  # "A toast to the hut": that was no adjective, but the object.
            if word in _VAGUE and match.uncounted:
                match = replace(match, doubt="you did not say how many")
            elif (
                word in english.FILLERS
                or singular(word) in fillers
                or self.tokens[at].kind == "dot"
            ):
                continue
            elif word in (",", "(") and match.args:
                # "attack X, by sea" goes on; "buy a hut, 2 carts" does not give the hut a count.
                empty = [s for s in empty if s.required or s.before or _has_ratings(s)]
            elif self.prose and self.tokens[at].kind == "word" and word not in _NEVER_ADJECTIVES:
                if match.strays >= 3 or not any(slot.required for slot in empty):
                    return
                match = replace(match, strays=match.strays + 1)
            else:
                return

    @staticmethod
    def _needs_cue(slot: Slot) -> bool:
        any_word = isinstance(slot, Choice) and slot.open
        return (slot.optional or any_word) and bool(slot.before or slot.after)

    def _slot(self, match: Match, slot: Slot, at: int, bare: bool) -> Match | None:
        start = past_cue(self.tokens, slot.before, at)
        cued = start > at
        if (
            cued
            and self.word(start) in (":", "=", "the", "our", "my")
            and not isinstance(slot, Text)
        ):
            start += 1
        filled = self._value(match, slot, start) if start < len(self.tokens) else None
        many = number_at(self.tokens, start) if cued and slot.required and not filled else None
        if many and isinstance(slot, Choice) and many[1] < len(self.tokens):  # "by 40 carts"
            filled = self._value(match, slot, many[1])
        if not filled:
            return None
        if slot.fronted and self.word(at - 1) == ",":
            # In "go, if X, stay" it belongs to the order that follows.
            after = past(self.tokens, _BEFORE_VERB, filled.end)
            if next(self.lexicon.verbs_at(self.tokens, after), None):
                return None
        end = past_cue(self.tokens, slot.after, filled.end)
        if not cued and end == filled.end and (not bare or self._needs_cue(slot)):
            return None
        # "with 400 men" is no percentage.
        if slot.optional and slot.after and end == filled.end and self.word(end).isalpha():
            return None
        opened = "(" in (self.word(n) for n in range(match.end, at))
        return replace(
            filled, end=end + (opened and self.word(end) == ")"), cues=filled.cues + cued
        )

    def _value(self, match: Match, slot: Slot, at: int) -> Match | None:
        if isinstance(slot, Number):
            return self._number(match, slot, at)
        if isinstance(slot, Choice):
            return (self._ratings if slot.rated else self._choice)(match, slot, at)
        if isinstance(slot, Condition):
            found = condition_at(self.tokens, at, slot, typos=not self.prose)
            return found and replace(match, end=found[1], args=match.args | {slot.name: found[0]})
        # "Say not ..." and "Say you agree?" only begin as the order does.
        asked = self.word(at) in _ASKED and self.tokens[-1].text == "?"
        talk = (asked or self.word(at) == "not") and self.word(at - 1) == match.form.verb
        if self.word(at) in (":", "-") or self.prose or talk:
            return None
        text = " ".join(self.text[self.tokens[at].start :].split())
        return replace(match, end=len(self.tokens), args=match.args | {slot.name: text})

    def _number(self, match: Match, slot: Number, at: int) -> Match | None:
        if slot.words and (word := names_of(slot.words).at(self.tokens, at)):
            return replace(match, end=word.end, args=match.args | {slot.name: word.value})
        found = (count_at if isinstance(slot, Count) else number_at)(self.tokens, at)
        if not found:
            return None
        value, end = found
        if isinstance(slot, Count) and match.args:
            # After the name, "10 gold" is a price and "one for each wind" is a remark.
            marked = self.word(at) in ("x", "×", "*", "(", "[") or self.word(end - 1) in (
                "x",
                "times",
            )
            ends = not self.word(end).isalpha() or self.word(end) in english.SEPARATORS
            follows = any(
                self._value(match, s, end) for s in match.missing if end < len(self.tokens)
            )
            digits = self.tokens[at].kind == "number" and not self.prose
            if not (marked or self.word(at) == "twice" or (digits and (ends or follows))):
                return None
        fault = match.fault
        if value < slot.low or (slot.high is not None and value > slot.high):
            span = f"at least {slot.low}" if slot.high is None else f"{slot.low} to {slot.high}"
            fault = f"The {slot.name} must be {span}."
        return replace(match, end=end, args=match.args | {slot.name: value}, fault=fault)

    def _choice(self, match: Match, slot: Choice, at: int) -> Match | None:
        names = self.lexicon.names(slot)
        found: list[Name] = []
        while name := (
            self._any_name(match.form, slot, at)
            if slot.open
            else names.at(self.tokens, at, typos=not self.prose and not found)
        ):
            if name.typo and name.end == at + 1 and self.word(at) in self.lexicon.labels:
                break  # A word from the sheet is a price, however near it is to a name.
            found.append(name)
            at = name.end + (self.word(name.end) in _JOINS)
            if not slot.many or len(found) >= 200:
                break
        if not found:
            return None
        value: Value = [name.value for name in found] if slot.many else found[0].value
        return replace(
            match,
            end=found[-1].end,
            args=match.args | {slot.name: value},
            typos=match.typos + found[0].typo,
            doubt="a word may be misspelt" if found[0].unsure else match.doubt,
            plural=match.plural or (found[0].plural and slot.required),
        )

    def _any_name(self, form: Form, slot: Choice, at: int) -> Name | None:
        """A known name, or up to three words that are no other part of the order."""
        names = self.lexicon.names(slot)
        at += self.word(at) == "the" and not names.at(self.tokens, at)
        known = names.at(self.tokens, at)
        end = start = known.end if known else at
        while end < min(start + 3, len(self.tokens)):
            token = self.tokens[end]
            joined = end > at and token.start == self.tokens[end - 1].end  # "Guard2"
            if not (token.kind == "number" and joined) and (
                token.kind != "word" or self._has_a_part_in(form, slot, end)
            ):
                break
            if known and names.at(self.tokens, end):
                break
            end += 1
        if end == start:
            return known
        return Name(self.text[self.tokens[at].start : self.tokens[end - 1].end].lower(), end)

    def _has_a_part_in(self, form: Form, slot: Slot, at: int) -> bool:
        if self.word(at) in _NEVER_NAMES or self.word(at) in (form.verb, *form.fillers):
            return True
        return any(
            past_cue(self.tokens, other.before, at) > at
            or (isinstance(other, Number) and number_at(self.tokens, at))
            or (isinstance(other, Number) and names_of(other.words).at(self.tokens, at))
            or (
                isinstance(other, Choice)
                and not other.open
                and self.lexicon.names(other).at(self.tokens, at)
            )
            for other in form.slots
            if other is not slot
        )

    def _ratings(self, match: Match, slot: Choice, at: int) -> Match | None:
        found = ratings_at(self.lexicon, self.tokens, at, match.form, slot, typos=not self.prose)
        if not found.items:
            return None
        return replace(
            match,
            end=found.end,
            args=match.args | {slot.name: found.items},
            typos=match.typos + found.typos,
            doubt=found.doubt or match.doubt,
        )

"""Filling an order's slots from the words after its verb."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ..api import Choice, Count, Form, Number, Order, Slot, Text
from ..api.grammar import Value
from . import english
from .lexicon import Lexicon, Name, names_of
from .numbers import count_at, number_at
from .words import Token, singular, tidy, tokenize

_MOST_SKIPPED = 5
_MOST_STEPS = 2000
_VAGUE = {"few", "several", "many", "some", "lot", "lots", "bunch", "handful", "all"}
_NEVER_ADJECTIVES = english.NEGATIONS | english.PREPOSITIONS | english.MODALS | english.OTHERS
_NEVER_ADJECTIVES |= english.SEPARATORS | english.PASSIVES | {"or", "but", "that", "than", "it"}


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

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in self.form.slots if slot.required and slot.name not in self.args]

    @property
    def uncounted(self) -> bool:
        counts = (slot for slot in self.form.slots if isinstance(slot, Count))
        return any(slot.name not in self.args for slot in counts)

    @property
    def rank(self) -> tuple[int, ...]:
        return -len(self.missing), self.end, not self.fault, -self.typos, -self.strays

    def order(self) -> Order:
        return self.form.order(self.args)

    def guessed(self) -> "Match | None":
        """With each missing slot guessed, or None if one cannot be."""
        guesses = {slot.name: slot.guess for slot in self.missing if slot.guess is not None}
        if len(guesses) < len(self.missing):
            return None
        doubt = f"you did not give the {' or '.join(guesses)}" if guesses else self.doubt
        return replace(self, args=self.args | guesses, doubt=doubt)


@lru_cache(maxsize=2048)
def _cue(phrase: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(tidy(phrase)))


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

    def _extend(self, match: Match) -> Iterator[Match]:
        yield match
        empty = [slot for slot in match.form.slots if slot.name not in match.args]
        fillers = {singular(word) for word in match.form.fillers}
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
            if word in _VAGUE and match.uncounted:
                match = replace(match, doubt="you did not say how many")
            elif (
                word in english.FILLERS
                or singular(word) in fillers
                or self.tokens[at].kind == "dot"
            ):
                continue
            elif word in (",", "(") and match.args:
                if not any(s.required or s.before for s in empty):
                    return
                # "attack X, by sea" goes on; "buy a hut, 2 carts" does not give the hut a count.
                empty = [s for s in empty if s.required or s.before]
            elif self.prose and self.tokens[at].kind == "word" and word not in _NEVER_ADJECTIVES:
                if match.strays >= 3 or not any(slot.required for slot in empty):
                    return
                match = replace(match, strays=match.strays + 1)
            else:
                return

    @staticmethod
    def _needs_cue(slot: Slot) -> bool:
        return slot.optional and bool(slot.before or slot.after)

    def _past_cue(self, cues: Sequence[str], at: int) -> int:
        found = (
            len(cue)
            for cue in map(_cue, cues)
            if cue == tuple(token.text for token in self.tokens[at : at + len(cue)])
        )
        return at + max(found, default=0)

    def _slot(self, match: Match, slot: Slot, at: int, bare: bool) -> Match | None:
        start = self._past_cue(slot.before, at)
        cued = start > at
        if (
            cued
            and self.word(start) in (":", "=", "the", "our", "my")
            and not isinstance(slot, Text)
        ):
            start += 1
        filled = self._value(match, slot, start) if start < len(self.tokens) else None
        if not filled:
            return None
        end = self._past_cue(slot.after, filled.end)
        if not cued and end == filled.end and (not bare or self._needs_cue(slot)):
            return None
        # "with 400 men" is no percentage.
        if slot.optional and slot.after and end == filled.end and self.word(end).isalpha():
            return None
        opened = "(" in (self.word(n) for n in range(match.end, at))
        return replace(filled, end=end + (opened and self.word(end) == ")"))

    def _value(self, match: Match, slot: Slot, at: int) -> Match | None:
        if isinstance(slot, Number):
            return self._number(match, slot, at)
        if isinstance(slot, Choice):
            return self._choice(match, slot, at)
        if self.word(at) in (":", "-") or self.prose:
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
        while name := names.at(self.tokens, at, typos=not self.prose and not found):
            found.append(name)
            at = name.end + (self.word(name.end) in (",", "and", "then", "to", "->", "+", "&", "-"))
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

"""A grammar made ready for look-up, and who is writing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ..api import Choice, Condition, Form, Grammar, Number, Text
from .english import ARTICLES, FILLERS
from .names import Name, Names, names_of
from .text.words import Tense, Token, by_first_word, inflections, singular, words


class Verb(NamedTuple):
    """One way to write a form's verb."""

    form: Form
    tense: Tense
    rest: tuple[str, ...] = ()
    """The words of the phrase after its first, as "up" in "put up"."""
    main: bool = True
    """It is the form's own verb, and no alias."""
    typo: bool = False


class _Openings(NamedTuple):
    """What the values of a form may begin with."""

    any_word: bool
    cues: set[str]
    lists: list[Names]


@lru_cache(maxsize=2048)
def _conjugated(phrase: str) -> tuple[dict[str, Tense], tuple[str, ...]]:
    first, *rest = words(phrase)
    return inflections(first), tuple(word for word in rest if word not in ARTICLES)


@lru_cache(maxsize=1024)
def _singulars(phrases: tuple[str, ...]) -> frozenset[str]:
    """The words of the phrases, but for the small ones within a longer phrase."""
    said = (words(phrase) for phrase in phrases)
    return frozenset(singular(w) for one in said for w in one if len(one) == 1 or w not in FILLERS)


def has_text(form: Form) -> bool:
    return any(isinstance(slot, Text) for slot in form.slots)


class Lexicon:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._choices: dict[Choice, Names] = {}
        self._openings: dict[Form, _Openings] = {}

    @cached_property
    def verbs(self) -> dict[str, list[Verb]]:
        """The verbs, by their first word in each of its inflections."""
        verbs: dict[str, list[Verb]] = {}
        for form in self._grammar.forms:
            for phrase in (form.verb, *form.aliases):
                inflected, rest = _conjugated(phrase)
                for word, tense in inflected.items():
                    verbs.setdefault(word, []).append(Verb(form, tense, rest, phrase == form.verb))
        return verbs

    @cached_property
    def main_verbs(self) -> set[str]:
        return {words(form.verb)[0] for form in self._grammar.forms}

    @cached_property
    def text_verbs(self) -> dict[tuple[str, ...], Form]:
        """The forms that end in free text, by the words of each of their verbs."""
        return {
            tuple(word for word in words(phrase) if word not in ARTICLES): form
            for form in self._grammar.forms
            if has_text(form)
            for phrase in (form.verb, *form.aliases)
        }

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each meter's key, by each of its labels."""
        meters = self._grammar.meters
        return {" ".join(words(name)): m.key for m in meters for name in (m.label, *m.aliases)}

    @cached_property
    def folk(self) -> frozenset[str]:
        return _singulars(tuple(self._grammar.folk))

    @cached_property
    def gone(self) -> Names:
        return names_of(self._grammar.gone)

    @cached_property
    def pacts(self) -> Names:
        """The verbs of the orders that offer or accept a pact, by the words for each pact."""
        return names_of({form.verb: form.pact for form in self._grammar.forms if form.pact})

    @cached_property
    def pact_words(self) -> frozenset[str]:
        return _singulars(tuple(name for form in self._grammar.forms for name in form.pact))

    @cached_property
    def asides(self) -> frozenset[str]:
        """The words that may stand in or ahead of some order, and add nothing."""
        return frozenset().union(*(self.fillers(form) for form in self._grammar.forms))

    @cached_property
    def leads(self) -> frozenset[str]:
        """The words and phrases that may stand ahead of some order."""
        return frozenset(lead for form in self._grammar.forms for lead in form.leads)

    @cached_property
    def _things(self) -> list[Names]:
        slots = [slot for form in self._grammar.forms for slot in form.slots]
        needed = (slot for slot in slots if isinstance(slot, Choice) and slot.required)
        tested = (names_of(slot.names) for slot in slots if isinstance(slot, Condition))
        return list(dict.fromkeys([*map(self.names, needed), *tested]))

    @cached_property
    def _thing_starts(self) -> set[str]:
        """What the first word of any thing's name may be, in the singular."""
        return {start for names in self._things for start in (*names.starts, *names.by_word)}

    def names(self, slot: Choice) -> Names:
        if slot not in self._choices:
            self._choices[slot] = names_of(slot.names)
        return self._choices[slot]

    def may_open(self, form: Form, word: str) -> bool:
        """A quick test of whether a value of this form, or its cue, could begin with this word."""
        if form not in self._openings:
            self._openings[form] = self._openings_of(form)
        any_word, cues, lists = self._openings[form]
        if any_word or word in cues:
            return True
        key = singular(word)
        return any(key in names.starts for names in lists)

    def _openings_of(self, form: Form) -> _Openings:
        any_word, lists = False, [self.gone]
        for slot in form.slots:
            if isinstance(slot, Condition) or (isinstance(slot, Choice) and slot.open):
                any_word = True
            elif isinstance(slot, Choice):
                lists.append(self.names(slot))
            elif isinstance(slot, Number) and slot.words:
                lists.append(names_of(slot.words))
        cues = {cue for slot in form.slots for cue in by_first_word(tuple(slot.before))}
        return _Openings(any_word, cues, lists)

    def fillers(self, form: Form) -> frozenset[str]:
        """A form's fillers and leads, in the singular."""
        return _singulars((*form.fillers, *form.leads))

    def thing_at(self, tokens: Sequence[Token], at: int) -> Name | None:
        """The name at `at` of anything that some order needs, or the chief word of such a name."""
        key = singular(tokens[at].text)
        if key not in self._thing_starts:
            return None
        for names in self._things:
            if key in names.starts and (name := names.at(tokens, at)):
                return name
            if key in names.by_word:
                return Name(names.by_word[key][0], at + 1)
        return None

    def has_misspelt_thing_at(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether the word at `at` is a slip for such a name, and hardly another word."""
        found = (names.at(tokens, at, typos=True) for names in self._things)
        return any(name and name.typo and not name.unsure for name in found)

    def ending_in(self, word: str) -> list[str]:
        """The names whose chief word this is, as "hall" is of "town hall"."""
        return next(
            (n.by_word[singular(word)] for n in self._things if singular(word) in n.by_word), []
        )

    def gone_among(self, tokens: Sequence[Token], places: Iterable[int]) -> str | None:
        """The first name at any of these places that is no longer valid."""
        return next((name.value for at in places if (name := self.gone.at(tokens, at))), None)

    def is_verb(self, word: str, tense: Tense | None = None) -> bool:
        """Whether the word is a whole verb by itself."""
        verbs = self.verbs.get(word, ())
        return any(not verb.rest and tense in (None, verb.tense) for verb in verbs)

    def takes_free_text(self, word: str) -> bool:
        return any(has_text(verb.form) for verb in self.verbs.get(word, ()))

    def starts_a_command(self, word: str) -> bool:
        """Whether the word is the first of some verb, in its plain form."""
        return any(verb.tense is Tense.BASE for verb in self.verbs.get(word, ()))

    def misspelt_verbs(self, word: str) -> Iterator[Verb]:
        """The verbs that a word may be a slip for, as "biuld" is, or short for, as "bld" is."""
        if len(word) < 3 or word in self.verbs or not word.isalpha():
            return
        for spelling in self._plain_verbs.get(word[0], ()):
            if not _is_a_slip(word, spelling):
                continue
            # A changed letter easily makes another word ("bread"), unless an object follows.
            changed = len(spelling) == len(word) and sorted(spelling) != sorted(word)
            is_long = len(spelling) > (5 if changed else 4)
            for verb in self.verbs[spelling]:
                if (is_long or verb.form.slots) and not verb.rest and verb.tense is Tense.BASE:
                    yield verb._replace(typo=True)

    @cached_property
    def _plain_verbs(self) -> dict[str, list[str]]:
        """The verbs that are long enough to be known when misspelt, by their first letter."""
        found: dict[str, list[str]] = {}
        for word in self.verbs:
            if len(word) > 3 and self.is_verb(word, Tense.BASE):
                found.setdefault(word[0], []).append(word)
        return found


def _is_a_slip(word: str, verb: str) -> bool:
    if not set(word[1:]) & set("aeiouy"):
        letters = iter(verb)
        return word[-1] == verb[-1] and all(letter in letters for letter in word)
    slips = 2 if len(verb) > 6 and len(word) > 6 else 1
    return len(word) > 3 and OSA.distance(word, verb, score_cutoff=slips) <= slips


_lexicon = lru_cache(maxsize=128)(Lexicon)


@dataclass(frozen=True)
class Reader:
    """Whose post is being read, and under which grammar."""

    grammar: Grammar
    seat: str
    seats: Sequence[str]
    round: int = 1
    prose: bool = True
    aside_names: tuple[tuple[str, str], ...] = ()
    """Each name that a paragraph "To NAME:" may have, with its seat. Without any, that is story."""

    @cached_property
    def lexicon(self) -> Lexicon:
        return _lexicon(self.grammar)

    @cached_property
    def _seats(self) -> Names:
        """A seat also goes by whatever the grammar calls it."""
        aliases: dict[str, Sequence[str]] = dict.fromkeys(self.seats, ())
        for slot in (slot for form in self.grammar.forms for slot in form.slots):
            if isinstance(slot, Choice) and isinstance(slot.names, Mapping):
                aliases |= {seat: slot.names[seat] for seat in self.seats if seat in slot.names}
        return names_of(aliases)

    @cached_property
    def seat_words(self) -> frozenset[str]:
        """Every word of the seats' own names."""
        return frozenset(word for seat in self.seats for word in words(seat))

    @cached_property
    def seats_by_last_word(self) -> dict[str, str]:
        """The seats whose names have several words, by the last, if no other name has that."""
        said = {seat: words(seat) for seat in self.seats}
        uses = Counter(singular(word) for name in said.values() for word in name)
        longer = {name[-1]: seat for seat, name in said.items() if len(name) > 1}
        return {w: seat for w, seat in longer.items() if len(w) > 3 and uses[singular(w)] == 1}

    def seat_at(self, tokens: Sequence[Token], at: int) -> Name | None:
        return self._seats.at(tokens, at)

    def rival_at(self, tokens: Sequence[Token], at: int) -> Name | None:
        found = self.seat_at(tokens, at)
        return found if found and found.value != self.seat else None

    def seats_in(self, tokens: Sequence[Token]) -> set[str]:
        return {seat.value for n in range(len(tokens)) if (seat := self.seat_at(tokens, n))}

    def names_rival(self, tokens: Sequence[Token]) -> bool:
        return bool(self.seats_in(tokens) - {self.seat})

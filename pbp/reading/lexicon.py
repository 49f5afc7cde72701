"""A grammar made ready for look-up, and who is writing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..api import Choice, Form, Grammar
from .english import ARTICLES
from .text.words import Token, inflections, singular, words

_UNSAID = {"the", "a", "an"}


class Name(NamedTuple):
    value: str
    end: int
    typo: bool = False
    unsure: bool = False
    """The typo could as well be another word, as "tower" for "power"."""
    plural: bool = False


class Verb(NamedTuple):
    form: Form
    end: int
    tense: str
    typo: bool = False


@lru_cache(maxsize=4096)
def _variants(spelling: str) -> tuple[set[str], set[str], int]:
    """A name's keys, its spellings without spaces, and its length in words."""
    full = words(spelling)
    short = full if len(full) < 3 else [word for word in full if word not in _UNSAID]
    variants = (full, short, full[1:] if full[:1] == ["the"] else full)
    spellings = {"".join(variant) for variant in variants}
    keys = {"".join(map(singular, variant)) for variant in variants} | set(map(singular, spellings))
    return keys, spellings, len(full)


class Names:
    """Spaces, hyphens, articles and plurals make no difference to a name.

    The indexes wait until they are needed: a game may have a long new list in each round.
    """

    def __init__(self, aliases: Mapping[str, Sequence[str]]) -> None:
        self._aliases = aliases
        self.spelt = {name.lower(): name for name in aliases}
        """The canonical spellings alone."""

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        pairs = [(name, name) for name in self._aliases]
        return pairs + [(alias, name) for name, more in self._aliases.items() for alias in more]

    @cached_property
    def keys(self) -> dict[str, str]:
        pairs = reversed(self._pairs)  # The first to claim a key keeps it.
        return {key: name for spelling, name in pairs for key in _variants(spelling)[0] if key}

    @cached_property
    def spellings(self) -> set[str]:
        return {one for spelling, _ in self._pairs for one in _variants(spelling)[1]}

    @cached_property
    def longest(self) -> int:
        return 1 + max((_variants(spelling)[2] for spelling, _ in self._pairs), default=0)

    @cached_property
    def _starts(self) -> set[str]:
        return {key[:n] for key in self.keys for n in (1, 2, 3, 4)}

    @cached_property
    def _wordy(self) -> list[str]:
        return sorted(key for key in self.keys if key.isalpha() and len(key) > 3)

    def at(self, tokens: Sequence[Token], at: int, typos: bool = False) -> Name | None:
        """The longest name that starts at `at`."""
        if at >= len(tokens) or not (typos or singular(tokens[at].text)[:4] in self._starts):
            return None
        spans = list(self._spans(tokens, at))
        exact = next((span for span in reversed(spans) if span[0] in self.keys), None)
        # A longer name with a slip in it beats a shorter one that it starts with.
        for key, _, end in reversed(spans) if typos else ():
            if exact and end <= exact[2]:
                break
            if (near := self._near(key)) and not (exact and self.keys[near] == self.keys[exact[0]]):
                closer = any(OSA.distance(k, near) < OSA.distance(key, near) for k, _, _ in spans)
                if closer or (exact and not near.startswith(exact[0])):
                    continue
                unsure = len(near) < 6 and len(near) == len(key) and sorted(near) != sorted(key)
                return Name(self.keys[near], end, True, unsure or near[0] != key[0])
        if not exact:
            return None
        key, typed, end = exact
        plural = typed not in self.spellings and typed.endswith("s")
        return Name(self.keys[key], end, plural=plural)

    def _spans(self, tokens: Sequence[Token], at: int) -> Iterator[tuple[str, str, int]]:
        key = typed = ""
        for end, token in enumerate(tokens[at : at + self.longest + 1], at + 1):
            if token.kind == "dot" or (typed and token.text in ("'", "?") and self.longest > 5):
                continue
            follows_number = typed[-1:].isdigit() and token.kind == "number"
            if token.kind == "mark" or follows_number:
                return
            key, typed = key + singular(token.text), typed + token.text
            yield key, typed, end

    def _near(self, key: str) -> str | None:
        if not key.isalpha() or not 2 < len(key) < 60:
            return None
        slips = 1 if len(key) < 9 else 2
        found = process.extract(key, self._wordy, scorer=OSA.distance, score_cutoff=slips, limit=4)
        best = [name for name, distance, _ in found if distance == found[0][1]]
        return best[0] if len({self.keys[name] for name in best}) == 1 else None


@lru_cache(maxsize=256)
def _names(names: tuple[str, ...], aliases: tuple[tuple[str, ...], ...]) -> Names:
    return Names(dict(zip(names, aliases, strict=True)))


def names_of(names: Mapping[str, Sequence[str]] | Sequence[str]) -> Names:
    """Shared between grammars, which a game may make anew for every post."""
    if isinstance(names, Mapping):
        return _names(tuple(names), tuple(map(tuple, names.values())))
    return _names(tuple(names), ((),) * len(names))


@lru_cache(maxsize=2048)
def _conjugated(phrase: str) -> tuple[dict[str, str], list[str]]:
    first, *rest = words(phrase)
    return inflections(first), [word for word in rest if word not in ARTICLES]


class Lexicon:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._choices: dict[Choice, Names] = {}
        self.forms: dict[str, list[Form]] = {}
        for form in grammar.forms:
            self.forms.setdefault(form.verb, []).append(form)

    @cached_property
    def verbs(self) -> dict[str, list[tuple[Form, list[str], str]]]:
        """For each first word of a verb: its form, the words that follow it, and its tense."""
        verbs: dict[str, list[tuple[Form, list[str], str]]] = {}
        for form in self._grammar.forms:
            for phrase in (form.verb, *form.aliases):
                forms, rest = _conjugated(phrase)
                for inflected, tense in forms.items():
                    verbs.setdefault(inflected, []).append((form, rest, tense))
        return verbs

    @cached_property
    def main_verbs(self) -> set[str]:
        return {words(verb)[0] for verb in self.forms}

    @cached_property
    def labels(self) -> dict[str, str]:
        """Each meter's key, by each of its labels."""
        meters = self._grammar.meters
        return {" ".join(words(name)): m.key for m in meters for name in (m.label, *m.aliases)}

    def names(self, slot: Choice) -> Names:
        if slot not in self._choices:
            self._choices[slot] = names_of(slot.names)
        return self._choices[slot]

    def names_a_thing(self, form: Form, tokens: Sequence[Token], at: int, reach: int) -> bool:
        """A quick test of whether an order without its verb could start at `at`."""
        needed = (slot for slot in form.slots if isinstance(slot, Choice) and slot.required)
        places = range(at, min(at + reach, len(tokens)))
        return all(any(self.names(slot).at(tokens, n) for n in places) for slot in needed)

    def verbs_at(self, tokens: Sequence[Token], at: int, gap: int = 0) -> Iterator[Verb]:
        """The verbs that start at `at`. `gap` other words may come between those of a phrase."""
        for form, rest, tense in self.verbs.get(tokens[at].text, ()) if at < len(tokens) else ():
            end, spare = at + 1, gap
            for word in rest:
                while end < len(tokens) and tokens[end].kind == "word" and tokens[end].text != word:
                    spare -= tokens[end].text not in ARTICLES
                    if spare < 0 or end > at + 12:
                        break
                    end += 1
                if end >= len(tokens) or tokens[end].text != word:
                    break
                end += 1
            else:
                yield Verb(form, end, tense)

    def misspelt_verbs_at(self, tokens: Sequence[Token], at: int) -> Iterator[Verb]:
        word = tokens[at].text if at < len(tokens) else ""
        if len(word) < 4 or word in self.verbs:
            return
        near = process.extract(
            word, self.verbs.keys(), scorer=OSA.distance, score_cutoff=1, limit=9
        )
        for verb, _, _ in near:
            # A changed letter makes another word too easily ("bread"), unless an object follows.
            changed = len(verb) == len(word) and sorted(verb) != sorted(word)
            for form, rest, tense in self.verbs[verb]:
                needs_object = any(slot.required for slot in form.slots)
                plain = not rest and tense == "base" and verb[0] == word[0] and len(verb) > 3
                if plain and (needs_object or (not changed and len(verb) > 4)):
                    yield Verb(form, at + 1, tense, typo=True)


_lexicon = lru_cache(maxsize=128)(Lexicon)


@dataclass(frozen=True)
class Reader:
    """Whose post is being read, and under which grammar."""

    grammar: Grammar
    seat: str
    seats: Sequence[str]
    round: int = 1
    prose: bool = True

    @cached_property
    def lexicon(self) -> Lexicon:
        return _lexicon(self.grammar)

    @cached_property
    def _seats(self) -> Names:
        return names_of(self.seats)

    def seat_at(self, tokens: Sequence[Token], at: int) -> str | None:
        found = self._seats.at(tokens, at)
        return found.value if found else None

    def seats_in(self, tokens: Sequence[Token]) -> set[str]:
        return {seat for n in range(len(tokens)) if (seat := self.seat_at(tokens, n))}

    def names_rival(self, tokens: Sequence[Token]) -> bool:
        return bool(self.seats_in(tokens) - {self.seat})

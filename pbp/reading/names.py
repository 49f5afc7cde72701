"""Looking up a game's names, however they are spaced, inflected or misspelt."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from ..budget import spend
from .text.words import Token, odd_plurals, singular, words

_UNSAID = {"the", "a", "an"}


_Span = tuple[str, str, int]
"""Some tokens as a key and as typed, and the position after them."""


class Name(NamedTuple):
    value: str
    end: int
    typo: bool = False
    unsure: bool = False
    """The typo could as well be another word, as "tower" for "power"."""
    plural: bool = False


@lru_cache(maxsize=4096)
def _variants(spelling: str) -> tuple[set[str], set[str], int]:
    """A name's keys, its spellings without spaces, and its length in words."""
    full = words(spelling)
    short = full if len(full) < 3 else [word for word in full if word not in _UNSAID]
    variants = (full, short, full[1:] if full[:1] == ["the"] else full)
    spellings = {"".join(variant) for variant in variants}
    keys = {"".join(map(singular, variant)) for variant in variants} | set(map(singular, spellings))
    for n, word in enumerate(short):
        for plural in odd_plurals(word):
            keys.add("".join(map(singular, [*short[:n], plural, *short[n + 1 :]])))
    return keys, spellings, len(full)


class Names:
    """Spaces, hyphens, articles and plurals make no difference to a name.

    The indexes wait until they are needed: a game may have a long new list in each round.
    """

    def __init__(self, aliases: Mapping[str, Sequence[str]]) -> None:
        self._aliases = aliases
        self._near = lru_cache(maxsize=1024)(self._nearest)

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
    def starts(self) -> set[str]:
        """Every beginning of every key."""
        return {key[:n] for key in self.keys for n in range(1, len(key) + 1)}

    @cached_property
    def _wordy(self) -> list[str]:
        return sorted(key for key in self.keys if key.isalpha() and len(key) > 3)

    @cached_property
    def _by_ends(self) -> dict[str, list[str]]:
        """The keys by their first letter and by their last two. A slip spares one or the other."""
        found: dict[str, list[str]] = {}
        for key in self._wordy:
            found.setdefault(key[0], []).append(key)
            found.setdefault(key[-2:], []).append(key)
        return found

    @cached_property
    def by_word(self) -> dict[str, list[str]]:
        """The names of several words, by each word that could stand for the whole."""
        found: dict[str, list[str]] = {}
        for name in self._aliases:
            said = words(name)
            head = said[said.index("of") - 1] if "of" in said[1:] else "".join(said[-1:])
            if len(said) > 1 and head.isalpha() and len(head) > 2:
                found.setdefault(singular(head), []).append(name)
        return found

    def may_start(self, word: str) -> bool:
        """A quick test of whether a name could begin with this word."""
        return singular(word) in self.starts

    def like(self, word: str) -> list[str]:
        """The names that a word may be a part of, or a bad spelling of."""
        key = singular(word)
        if key in self.by_word:
            return self.by_word[key]
        spend(10 + len(key) // 4)
        near = process.extract(key, self._wordy, scorer=fuzz.ratio, score_cutoff=80)
        found = [self.keys[name] for name, _, _ in near] or self._one_slip_from(word)
        return list(dict.fromkeys(found))

    def _one_slip_from(self, word: str) -> list[str]:
        """The short names that a word misses by a letter. A ratio is too strict for those."""
        short = (name for name in self._aliases if len(name) == 4 and name.isalpha())
        alike = (name for name in short if name[0].lower() == word[0])
        return [name for name in alike if OSA.distance(word, name.lower()) == 1]

    def at(self, tokens: Sequence[Token], at: int, typos: bool = False) -> Name | None:
        """The longest name that starts at `at`."""
        if at >= len(tokens) or not (typos or singular(tokens[at].text) in self.starts):
            return None
        spend(12 if typos else 3)
        spans = list(self._spans(tokens, at, typos))
        exact = next((span for span in reversed(spans) if span[0] in self.keys), None)
        if typos and (misspelt := self._misspelt(spans, exact)):
            return misspelt
        if not exact:
            return None
        key, typed, end = exact
        plural = typed not in self.spellings
        return Name(self.keys[key], end, plural=plural)

    def _misspelt(self, spans: list[_Span], exact: _Span | None) -> Name | None:
        """The longest name with a slip in it, which beats a shorter one that it starts with."""
        for key, _, end in reversed(spans):
            if exact and end <= exact[2]:
                break
            near = self._near(key)
            if not near or (exact and self.keys[near] == self.keys[exact[0]]):
                continue
            closer = any(OSA.distance(k, near) < OSA.distance(key, near) for k, _, _ in spans)
            if closer or (exact and not near.startswith(exact[0])):
                continue
            unsure = len(near) < 6 and len(near) == len(key) and sorted(near) != sorted(key)
            return Name(self.keys[near], end, True, unsure or near[0] != key[0])
        return None

    def _spans(self, tokens: Sequence[Token], at: int, typos: bool) -> Iterator[_Span]:
        key = typed = ""
        for end, token in enumerate(tokens[at : at + self.longest + 1], at + 1):
            if token.kind == "dot" or (typed and token.text in ("'", "?") and self.longest > 5):
                continue
            follows_number = typed[-1:].isdigit() and token.kind == "number"
            if token.kind == "mark" or follows_number:
                return
            key, typed = key + singular(token.text), typed + token.text
            if not typos and key not in self.starts:
                return
            yield key, typed, end

    def _nearest(self, key: str) -> str | None:
        if len(key) < 3 or not key.isalpha():
            return None
        slips = 1 if len(key) < 9 else 2
        near = self._by_ends.get(key[0], []) + self._by_ends.get(key[-2:], [])
        alike = (name for name in near if abs(len(name) - len(key)) <= slips)
        found = {name: OSA.distance(key, name, score_cutoff=slips) for name in alike}
        least = min(slips, *found.values()) if found else 0
        best = [name for name, distance in found.items() if distance == least]
        return best[0] if len({self.keys[name] for name in best}) == 1 else None


@lru_cache(maxsize=256)
def _names(names: tuple[str, ...], aliases: tuple[tuple[str, ...], ...]) -> Names:
    return Names(dict(zip(names, aliases, strict=True)))


def names_of(names: Mapping[str, Sequence[str]] | Sequence[str]) -> Names:
    """Shared between grammars, which a game may make anew for every post."""
    if isinstance(names, Mapping):
        return _names(tuple(names), tuple(map(tuple, names.values())))
    return _names(tuple(names), ((),) * len(names))

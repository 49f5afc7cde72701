"""Which of some names a question mentions."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from . import english
from .names import Names, names_of
from .text.numbers import number_at
from .text.words import Token, singular, tidy, tokenize, words

_MERELY_ASK = (
    english.FILLERS
    | english.OPENERS
    | english.OURS
    | english.word_set(
        """what whats how hows much many is are was do does did can could would will you it that
        this there one any or if when happen happens mean means meaning cost costs price prices
        give gives get gets make makes work works exactly again about tell explain help dont
        understand need needed use used useful good difference between build buy yield produce
        take way afford who whos when where which am be have has actually really thing things
        lol yet still even im why wait than then so them they theirs his him he she got
        ever just now like kind kinds sort tho though ooh theres anything point better best
        she her allowed ones bottom top far"""
    )
)
_FIGURES = {
    "three numbers": re.compile(r"\b\d{1,4}/\d{1,4}/\d{1,4}\b"),
    "two numbers": re.compile(r"\b\d{1,4}/\d{1,4}\b"),
}
"""A topic with such an alias is named by any figure of that shape, such as "6/7/4"."""
_SHORTEST_SLIP = 5
_STEM = 5
_WORD = re.compile(r"\w+")


class Mentioned(NamedTuple):
    names: list[str]
    other_words: list[str]
    """The words that are neither a name nor such as any question has."""
    counts: dict[str, int]
    """For each name, the number that stands before it; or 1."""


def mentioned(
    text: str, names: Mapping[str, Sequence[str]] | Sequence[str], loosely: bool
) -> Mentioned:
    """The names in a text, in sequence. `loosely` allows typos, and one word of a longer name."""
    known = names_of(names)
    for alias, figure in _FIGURES.items():
        if known.at(tokenize(alias), 0):
            text = figure.sub(alias, text)
    tokens = tokenize(tidy(_spelled_out(text)))
    found, others, counts, at = [], [], {}, 0
    while at < len(tokens):
        token = tokens[at]
        if name := known.at(tokens, at):
            found.append(name.value)
            counts[name.value] = _count_before(tokens, at)
            at = name.end
            continue
        if token.kind == "word" and token.text not in _MERELY_ASK:
            alike = _alike(known, token) if loosely else []
            found += alike
            if not alike:
                others.append(token.text)
        at += 1
    return Mentioned(list(dict.fromkeys(found)), others, counts)


@lru_cache(maxsize=1024)
def stems(text: str) -> frozenset[str]:
    """The beginnings of a text's telling words, by which "ordains" and "ordaining" are alike."""
    said = words(_spelled_out(text))
    telling = (word for word in said if word not in _MERELY_ASK and word.isalpha())
    return frozenset(singular(word)[:_STEM] for word in telling)


def _spelled_out(text: str) -> str:
    return _WORD.sub(lambda word: english.SPELLED_OUT.get(word[0].lower(), word[0]), text)


def _count_before(tokens: Sequence[Token], at: int) -> int:
    before = at - 2 if at > 1 and tokens[at - 1].text == "more" else at - 1
    number = number_at(tokens[before : before + 1], 0) if before >= 0 else None
    return max(number[0], 1) if number else 1


def _alike(known: Names, token: Token) -> list[str]:
    """The names that a word is the last word of, or plainly a slip for."""
    if longer := known.by_word.get(singular(token.text)):
        return longer
    slip = known.at([token], 0, typos=True) if len(token.text) >= _SHORTEST_SLIP else None
    return [slip.value] if slip and not slip.unsure else []

"""Which of some names a question mentions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import english
from .names import Names, names_of
from .text.words import Token, singular, tidy, tokenize

_MERELY_ASK = (
    english.FILLERS
    | english.OPENERS
    | english.OURS
    | english.word_set(
        """what whats how hows much many is are was do does did can could would will you it that
        this there one any or if when happen happens mean means meaning cost costs price prices
        give gives get gets make makes work works exactly again about tell explain help dont
        understand need needed use used useful good difference between build buy yield produce
        take way afford who whos when where which am be have has"""
    )
)
_SHORTEST_SLIP = 5


class Mentioned(NamedTuple):
    names: list[str]
    other_words: list[str]
    """The words that are neither a name nor such as any question has."""


def mentioned(
    text: str, names: Mapping[str, Sequence[str]] | Sequence[str], loosely: bool
) -> Mentioned:
    """The names in a text, in sequence. `loosely` allows typos, and one word of a longer name."""
    known, tokens = names_of(names), tokenize(tidy(text))
    found, others, at = [], [], 0
    while at < len(tokens):
        token = tokens[at]
        if name := known.at(tokens, at):
            found.append(name.value)
            at = name.end
            continue
        if token.kind == "word" and token.text not in _MERELY_ASK:
            alike = _alike(known, token) if loosely else []
            found += alike
            if not alike:
                others.append(token.text)
        at += 1
    return Mentioned(list(dict.fromkeys(found)), others)


def _alike(known: Names, token: Token) -> list[str]:
    """The names that a word is the last word of, or plainly a slip for."""
    if longer := known.by_word.get(singular(token.text)):
        return longer
    slip = known.at([token], 0, typos=True) if len(token.text) >= _SHORTEST_SLIP else None
    return [slip.value] if slip and not slip.unsure else []

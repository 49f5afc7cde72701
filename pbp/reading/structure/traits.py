"""The "Label: text" lines by which players describe their seat."""

import re
from collections.abc import Iterator
from functools import cache

from ...api import Grammar, Trait
from ...budget import spend
from .. import english
from ..lexicon import Reader
from ..names import names_of
from ..text.words import tokenize, words

_label = cache(words)
_CHOOSING = {"my", "our", "is", "i", "choose", "pick"}
_CHOOSES = r"(?:'ll| will)? (?:(?:choose|pick|take|want|follow)s?|go(?:es)?(?: with| for)?)"
_PICKS = r" (?:(?:choose|pick)s?|go(?:es)? with) "


def trait_in(grammar: Grammar, text: str) -> tuple[Trait, str | None] | None:
    """The trait that a line gives, and its value; None if that is not one of its choices."""
    label, colon, value = text.partition(":")
    if len(label) >= 60 or not grammar.traits:
        return None
    said = words(label)
    if not said:
        return None
    for trait in grammar.traits:
        labels = list(map(_label, trait.labels))
        if colon and said in labels:
            if trait.choices and value.strip():
                return trait, _choice(trait, value)
            return trait, value.strip()
        # A choice needs no colon: "my colour is red".
        rest = [word for word in said if word not in _CHOOSING]
        named = any(label in (rest[: len(label)], rest[-len(label) :]) for label in labels)
        if not colon and named and len(rest) <= 3 and (chosen := _choice(trait, " ".join(rest))):
            return trait, chosen
    return None


def choices_in_story(reader: Reader, story: str) -> Iterator[tuple[Trait, str, str]]:
    """Each choice that a story seems to make, as in "so red for us", with those words."""
    for trait in reader.grammar.traits:
        if not trait.choices:
            continue
        spend(len(story) // 20)
        choice = f"({'|'.join(map(re.escape, trait.choices))})"
        who = _writer(reader)
        chooses = (
            rf"\b(?:{who}{_CHOOSES} {choice}|{choice} (?:for us|for me|it is))(?= ?(?:[.,!;]|$))"
        )
        if found := re.search(chooses, story, re.IGNORECASE | re.MULTILINE):
            yield trait, (found[1] or found[2]).lower(), found[0]


def is_chosen_outright(reader: Reader, story: str, said: str) -> bool:
    """Whether `said` is such as "I pick red", is the only such, and is bare or follows "so"."""
    before, _, after = story.partition(said)
    picks = re.compile(_writer(reader) + _PICKS, re.IGNORECASE)
    if picks.search(after) or not picks.match(said) or before.count('"') % 2:
        return False
    ahead = words(re.split(r"[.!?\n]", before[-200:])[-1])
    is_bare = english.OPENERS.issuperset(ahead) or ahead[-1] == "so"
    return is_bare and after.lstrip(" ")[:1] in ("", ".", "!", "\n")


def _writer(reader: Reader) -> str:
    """A pattern for the writer, who may go by the seat's name."""
    return f"(?:i|we|{re.escape(reader.seat)})"


def _choice(trait: Trait, text: str) -> str | None:
    tokens, names = tokenize(text[:200]), names_of(trait.choices or ())
    chosen = {name.value for n in range(len(tokens)) if (name := names.at(tokens, n, typos=True))}
    return chosen.pop() if len(chosen) == 1 else None

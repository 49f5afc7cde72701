"""Slot values of several parts: lists of ratings, and conditions."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ..api import Choice, Comparison, Condition, Form
from . import english
from .lexicon import Lexicon, Name, Names, names_of
from .text.numbers import number_at
from .text.words import Token, singular, tidy, tokenize

_MOST_RATINGS = 200
_MOST_COMPARISONS = 10
_JOINS = (",", "and", "+", "&", "/", "|", ";", "(", ")")
_BEFORE_RATING = (":", "=", "-", "–", "—", "|", ".", "+", "(", "x", "of", "is", "at", "level")
_NEVER_ITEMS = english.TRAILERS | english.LEADS | english.NEGATIONS | english.PREPOSITIONS
_NEVER_ITEMS |= english.OURS | english.COURTESIES | {"if", "when", "while", "cheers"}
_RELATIONS = {
    "below": ("below", "under", "less than", "lower than", "fewer than", "<"),
    "above": ("above", "over", "more than", "higher than", "greater than", "exceeds", ">"),
    "at most": ("at most", "up to", "no more than", "within", "<=", "≤"),
    "at least": ("at least", "no less than", ">=", "≥"),
    "is": ("exactly", "equals", "==", "="),
}
_OR = {"at most": ("or less", "or lower", "or fewer"), "at least": ("or more", "or higher")}
_VERBS = ("is", "are", "am", "has", "have", "falls", "drops", "goes", "gets")


@lru_cache(maxsize=2048)
def _cue(phrase: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(tidy(phrase)))


def past_cue(tokens: Sequence[Token], cues: Sequence[str], at: int) -> int:
    """The position after the longest of the phrases that starts at `at`, or else `at`."""
    found = (
        len(cue)
        for cue in map(_cue, cues)
        if cue == tuple(token.text for token in tokens[at : at + len(cue)])
    )
    return at + max(found, default=0)


def past(tokens: Sequence[Token], words: Collection[str], at: int, most: int = 3) -> int:
    """The position after a run of these words."""
    end = at
    while end < min(at + most, len(tokens)) and tokens[end].text in words:
        end += 1
    return end


@dataclass
class Ratings:
    end: int
    items: list[str] = field(default_factory=list)
    typos: int = 0
    doubt: str = ""


def ratings_at(
    lexicon: Lexicon, tokens: Sequence[Token], at: int, form: Form, slot: Choice, typos: bool
) -> Ratings:
    """Names with their numbers: "height 4, weight: 2, 3 reach, left-handed"."""
    found, names = Ratings(at), lexicon.names(slot)
    fillers = {word for filler in form.fillers for word in (filler, singular(filler))}
    depth = 0
    for _ in range(_MOST_RATINGS):
        name, number = _rating(names, tokens, at, slot, typos) or (None, None)
        # With no number to vouch for it, a near miss may be any word, and a verb the next order.
        if name and number is None and name.typo and form.bare and not found.items:
            break
        if name and (number is not None or [t.text for t in tokens[at : name.end]] != [form.verb]):
            found.items.append(name.value if number is None else f"{name.value} {abs(number)}")
            found.end, found.typos = name.end, found.typos + name.typo
            if name.unsure or (number or 0) < 0:
                found.doubt = "a word may be misspelt" if name.unsure else "a number is negative"
        elif found.items and at > found.end and (end := _stranger(lexicon, tokens, at, form)):
            said = " ".join(token.text for token in tokens[at:end])
            found.end, found.doubt = end, f'I do not know "{said}"'
        else:
            break
        depth += any(token.text == "(" for token in tokens[at - 1 : found.end]) and at > 0
        at = past(tokens, {*_JOINS, ":", *fillers}, found.end, 5)
        if depth and past(tokens, (")",), found.end) > found.end:
            found.end, depth = found.end + 1, 0
    return found


def _rating(
    names: Names, tokens: Sequence[Token], at: int, slot: Choice, typos: bool
) -> tuple[Name, int | None] | None:
    """A name, made to end where its number does, and that number."""
    if ahead := number_at(tokens, at):
        name = names.at(tokens, past(tokens, ("in", "of"), ahead[1], 1), typos)
        return (name, ahead[0]) if name and name.value in slot.rated else None
    if not (name := names.at(tokens, at, typos)):
        return None
    number = number_at(tokens, past(tokens, _BEFORE_RATING, name.end))
    if name.value not in slot.rated or not number:
        return name, None
    return name._replace(end=past_cue(tokens, ("d6", "dice", "die"), number[1])), number[0]


def _stranger(lexicon: Lexicon, tokens: Sequence[Token], at: int, form: Form) -> int | None:
    """The end of a list's item that is shaped like the others, but has no known name."""
    end = at
    while end < min(at + 4, len(tokens)) and tokens[end].text not in (*_JOINS, ".", "!"):
        word = tokens[end].text
        if word in _NEVER_ITEMS or word in lexicon.verbs or word in form.leads:
            return None
        end += 1
    ends = end == len(tokens) or tokens[end].text in (*_JOINS, ".", "!")
    return end if ends and 0 < sum(token.kind == "word" for token in tokens[at:end]) < 3 else None


def condition_at(
    tokens: Sequence[Token], at: int, slot: Condition, typos: bool
) -> tuple[list[str], int] | None:
    """Comparisons in canonical spelling, and the position after them."""
    parts: list[str] = []
    end = at
    while len(parts) < _MOST_COMPARISONS and (
        found := _comparison(names_of(slot.names), tokens, at, typos)
    ):
        parts.append(str(found[0]))
        end = found[1]
        if (at := past(tokens, ("and", "&"), end, 1)) == end:
            break
    return (parts, end) if parts else None


def _comparison(
    names: Names, tokens: Sequence[Token], at: int, typos: bool
) -> tuple[Comparison, int] | None:
    """ "fuel is below 10", or "I have under 10 fuel"."""
    at = past(tokens, ("the", "my", "our"), at, 1)
    name = names.at(tokens, at, typos)
    at = past(tokens, _VERBS, name.end if name else past(tokens, ("i", "im", "we"), at, 1), 1)
    end, relation = max((past_cue(tokens, cues, at), key) for key, cues in _RELATIONS.items())
    relation = relation if end > at else "is"
    half = past(tokens, ("half",), end, 1) > end
    if not (number := (50, end + 1) if half else number_at(tokens, end)):
        return None
    end = past_cue(tokens, ("%", "percent", "per cent"), number[1])
    percent = half or end > number[1]
    end = past(tokens, ("m", "metre", "metres", "meter", "meters"), end, 1)
    if not name and (name := names.at(tokens, end)):
        end = name.end
    for key, cues in _OR.items() if relation == "is" else ():
        if (after := past_cue(tokens, cues, end)) > end:
            relation, end = key, after
    return (Comparison(name.value, relation, number[0], percent), end) if name else None

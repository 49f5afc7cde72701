"""Lists of names that may each carry a number: "height 4, weight: 2, 3 reach, left-handed"."""

from collections.abc import Mapping
from typing import NamedTuple

from ...api import Choice, Form
from ...budget import spend
from .. import english
from ..lexicon import Lexicon
from ..names import Name, Names
from ..structure.passages import Sentence
from ..text.numbers import number_at
from .found import Found
from .stepping import past, past_phrase

_MOST = 200
_JOINS = english.word_set(", and + & / | ; ( ) [ ] : • · with plus")
_BEFORE_NUMBER = english.DASHES | english.word_set(
    """. + ( [ x of is are at to up until level lvl rank skill score stands in only just both all
    each"""
)
_AFTER_NUMBER = english.word_set("in into to of for on extra more point points dice die")
_NEVER_ITEMS = english.NEGATIONS | english.PREPOSITIONS | english.OURS | english.THANKS
_NEVER_ITEMS |= english.TURNS | english.ARTICLES
_NEVER_ITEMS |= english.word_set("if when then also too now again otherwise else she he they")
_MOST_WORDS_BETWEEN = 5
_LINKING = english.word_set("be is are of at")
_NEVER_BETWEEN = english.CLAUSE_ENDS | english.NEGATIONS | {"than"}
_AFTER_A_TOLD_NUMBER = english.CLAUSE_ENDS | english.THANKS | {"", "with"}

_Rating = tuple[Name, int | None]
"""A name, made to end where its number does, and that number."""


class _Item(NamedTuple):
    text: str
    """As an order spells it: "height 4"."""
    end: int
    typo: bool
    doubt: str


def ratings_at(
    lexicon: Lexicon, sentence: Sentence, at: int, form: Form, slot: Choice, typos: bool
) -> Found | None:
    """The list that begins at `at`. An unknown item in it is passed over, and raises a doubt."""
    words, names = sentence.words, lexicon.names(slot)
    if not (typos or names.may_start(words[at]) or number_at(sentence.tokens, at)):
        return None
    between_items = _JOINS | lexicon.fillers(form) | set(form.fillers)
    items: list[str] = []
    found, in_brackets = Found(items, at), False
    for _ in range(_MOST):
        spend(15)
        rating = _rating(names, sentence, at, slot, typos)
        if rating and form.bare and not items and _may_be_any_word(*rating):
            break
        item = rating and _item(names, sentence, at, form, slot, rating)
        if item:
            items.append(item.text)
            typo, doubt = found.typo or item.typo, item.doubt or found.doubt
            found = found._replace(end=item.end, typo=typo, doubt=doubt)
        elif items and at > found.end and (end := _stranger(lexicon, sentence, at, form)):
            doubt = f'I do not know "{" ".join(words[at:end])}"'
            found = found._replace(end=end, marks=found.marks + end - found.end, doubt=doubt)
        else:
            break
        if english.OPENING_BRACKETS.intersection(words[max(0, at - 1) : found.end]):
            in_brackets = True
        at = past(words, between_items, found.end, 5)
        if in_brackets and sentence.word(found.end) in english.CLOSING_BRACKETS:
            found, in_brackets = found._replace(end=found.end + 1), False
    return found if items else None


def _may_be_any_word(name: Name, number: int | None) -> bool:
    """Whether a name is only a near miss, with no number to vouch for it."""
    return number is None and (name.typo or name.plural)


def _item(
    names: Names, sentence: Sentence, at: int, form: Form, slot: Choice, rating: _Rating
) -> _Item | None:
    name, number = rating
    if number is None:
        name, number = _shared_number(names, sentence, name, slot) or rating
    if number is None and (told := _told_number(names, sentence, name, slot)):
        doubt = f"I took {told[0]} to be the {name.value}"
        return _Item(f"{name.value} {told[0]}", told[1], name.typo, doubt)
    if number is None:
        begins_an_order = sentence.words[at : name.end] == [form.verb]
        return None if begins_an_order else _Item(name.value, name.end, name.typo, _doubt(name, 0))
    doubt = _doubt(name, number)
    is_counted = name.plural and number_at(sentence.tokens, at) and not name.value.endswith("s")
    if is_counted and not slot.before:
        doubt = "it may be a number of things"
    if isinstance(slot.rated, Mapping) and _adds(sentence, at, name.end):
        start = slot.rated[name.value]
        number += start
        doubt = f"I added your points to the {start} that it starts at" if start else doubt
    return _Item(f"{name.value} {abs(number)}", name.end, name.typo, doubt)


def _shared_number(
    names: Names, sentence: Sentence, name: Name, slot: Choice
) -> tuple[Name, int] | None:
    """The number for the first name in "height and weight are both 3"."""
    at = name.end
    while name.value in slot.rated and sentence.word(at) in ("and", ",", "&"):
        other = names.at(sentence.tokens, at + 1)
        if not other:
            break
        at = other.end
    end = past(sentence.words, _BEFORE_NUMBER, at, 4)
    number = number_at(sentence.tokens, end)
    is_shared = number and {"both", "each", "all"} & set(sentence.words[at : number[1] + 1])
    return (name, number[0]) if number and is_shared and at > name.end else None


def _told_number(
    names: Names, sentence: Sentence, name: Name, slot: Choice
) -> tuple[int, int] | None:
    """The number that ends a clause about the name, as in "height ought to be about 7"."""
    if not isinstance(slot.rated, Mapping) or name.value not in slot.rated or name.typo:
        return None
    tokens = sentence.tokens
    for at in range(name.end, min(name.end + _MOST_WORDS_BETWEEN + 1, len(tokens))):
        if number := number_at(tokens, at):
            is_linked = not _LINKING.isdisjoint(sentence.words[name.end : at])
            ends = sentence.word(number[1]) in _AFTER_A_TOLD_NUMBER
            return number if is_linked and ends and number[0] >= 0 else None
        if tokens[at].text in _NEVER_BETWEEN or names.at(tokens, at):
            break
    return None


def _doubt(name: Name, number: int) -> str:
    if name.unsure:
        return "a word may be misspelt"
    return "a number is negative" if number < 0 else ""


def _adds(sentence: Sentence, at: int, end: int) -> bool:
    """Whether a rating's words add its number, as "+2 height" and "2 into height" do."""
    tokens, words = sentence.tokens, sentence.words[at:end]
    if "=" in words:
        return False
    if sentence.word(at - 1) == "+" and tokens[at].kind == "number":
        is_a_sign = tokens[at - 1].end == tokens[at].start
        words = ["+", *words] if is_a_sign else words
    return "+" in words or "into" in words or ("to" in words and words[-1].isalpha())


def _rating(names: Names, sentence: Sentence, at: int, slot: Choice, typos: bool) -> _Rating | None:
    """The name at `at`, with the number that stands ahead of it or after it."""
    tokens, words = sentence.tokens, sentence.words
    if ahead := number_at(tokens, at):
        name = names.at(tokens, past(words, _AFTER_NUMBER, ahead[1]), typos)
        if not name or name.value not in slot.rated:
            return None
        is_set_off = sentence.word(ahead[1]) in english.PREPOSITIONS
        return None if is_set_off and number_at(tokens, name.end) else (name, ahead[0])
    if not (name := names.at(tokens, at, typos and sentence.word(at) not in _NEVER_ITEMS)):
        return None
    number = number_at(tokens, past(words, _BEFORE_NUMBER, name.end, 4))
    if name.value not in slot.rated or not number:
        return name, None
    number = _result(sentence, number[1]) or number
    return name._replace(end=past_phrase(words, ("d6", "dice", "die"), number[1])), number[0]


def _result(sentence: Sentence, at: int) -> tuple[int, int] | None:
    """The number that a sum ends on, as in "3 -> 5" and "3 + 2 = 5", from after its first."""
    if sentence.word(at) in ("->", "→", "=>"):
        return number_at(sentence.tokens, at + 1)
    added = number_at(sentence.tokens, at + 1) if sentence.word(at) == "+" else None
    if added and sentence.word(added[1]) == "=":
        return number_at(sentence.tokens, added[1] + 1)
    return None


def _stranger(lexicon: Lexicon, sentence: Sentence, at: int, form: Form) -> int | None:
    """The end of a list's item that is shaped like the others, but has no known name."""
    tokens, end = sentence.tokens, at
    if sentence.word(at - 1) in english.OPENING_BRACKETS | english.CLOSING_BRACKETS | {":", "with"}:
        return None
    stops = {*_JOINS, ".", "!"} - {":"}
    while end < min(at + 4, len(tokens)) and tokens[end].text not in stops:
        word = tokens[end].text
        if word in _NEVER_ITEMS or word in lexicon.verbs or word in form.leads:
            return None
        end += 1
    ends = end == len(tokens) or tokens[end].text in stops
    return end if ends and 0 < sum(token.kind == "word" for token in tokens[at:end]) < 3 else None

"""The yes or no that may open a post."""

import re
from collections.abc import Callable

from .. import english
from ..lexicon import Reader
from ..result import Answer
from ..text.numbers import number_at
from ..text.words import tokenize, words

_YES = english.word_set("yes y yep yeah yup aye confirm confirmed correct affirmative")
_NO = english.word_set("no n nope nah nay negative")
_COURTESIES = english.THANKS | english.word_set(
    """you do did it go ahead thats that is right correct indeed sure ok okay i we meant mean to all
    both of them those dont not sorry judge definitely absolutely obviously course confirm confirmed
    lets two three four"""
)
_BESIDE_NUMBERS = english.THANKS | english.word_set(
    "to for on and but only just number numbers item items question questions note notes too also"
)
# A hyphen within a word, as in "yes-men", ends nothing.
_OPENING = re.compile(
    r"[\s*_]*+([^\W\d]+(?:[ ,']+[^\W\d]+){0,8}?)\s*+"
    r"(?:[.!;:–—]+|(?<= )-+|-+(?= )|$|,? (?=and\b|also\b))"
)
_NO_AND_THEN = re.compile(
    r"\s*(?:no|nope)(?:,? (?:sorry|wait))? ?(?:[,:–—]|-(?= )) *(?! |wait\b)", re.IGNORECASE
)
_QUALIFIED = re.compile(r"\W*(but|if|unless|only|not|except|wait)\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(?:[^.!;]|\.(?<=\d\.)){1,120}?(?:[.!;](?<!\d\.)|$|,? (?:and )?(?=also\b))")


def take_answer(
    reader: Reader, lines: list[str | None], is_order: Callable[[str], bool]
) -> Answer | None:
    """Removes and returns an opening yes or no, if nothing in its sentence could qualify it."""
    written = [n for n, line in enumerate(lines[:8]) if line and line.strip()]
    if written and english.GREETINGS.intersection(words((lines[written[0]] or "")[:40])[:1]):
        written = written[1:]
    if not written:
        return None
    if numbered := _take_numbered(lines, written):
        return numbered
    first = written[0]
    line = lines[first] or ""
    no = _NO_AND_THEN.match(line)
    if no and is_order(line[no.end() :]):
        lines[first] = line[no.end() :]
        return Answer(False)
    found = _OPENING.match(line[:200])
    said = words(found[1]) if found else []
    if not found or not said or said[0] not in _YES | _NO:
        return None
    yes, rest = said[0] in _YES, line[found.end() :]
    allowed = _COURTESIES | _YES | _NO | reader.lexicon.main_verbs
    allowed |= {word for seat in reader.seats for word in words(seat)}
    counts_some = {"two", "three", "four"} & set(said) and "all" not in said
    if set(said) - allowed or counts_some or _QUALIFIED.match(rest):
        return None
    if yes and english.NEGATIONS.intersection(said):
        return None
    lines[first] = rest
    return Answer(yes)


def _take_numbered(lines: list[str | None], written: list[int]) -> Answer | None:
    """Removes answers such as "yes to 1 and 3, no to 2", which may take a line each."""
    answers: dict[int, bool] = {}
    for n in written:
        line = lines[n] or ""
        found = _NUMBERED.match(line)
        given = _numbered_answers(found[0]) if found else {}
        if not found or not given or _QUALIFIED.match(line[found.end() :]):
            break
        answers |= given
        lines[n] = line[found.end() :]
    if not answers:
        return None
    agreed = tuple(number for number, yes in answers.items() if yes)
    declined = tuple(number for number, yes in answers.items() if not yes)
    return Answer(True, agreed, declined) if agreed else Answer(False, declined)


def _numbered_answers(text: str) -> dict[int, bool]:
    """Each number's answer, which stands either ahead of it or after it throughout."""
    tokens = [token for token in tokenize(text.replace(",", " , ")) if token.kind != "mark"]
    parts: list[int | bool] = []
    for at, token in enumerate(tokens):
        if token.text in _YES | _NO | {"not"}:
            parts.append(token.text in _YES)
        elif number := number_at(tokens[at : at + 1], 0):
            parts.append(number[0])
        elif token.text not in _BESIDE_NUMBERS:
            return {}
    if parts and not isinstance(parts[0], bool):
        parts.reverse()
    answers, yes = {}, None
    for part in parts:
        if isinstance(part, bool):
            yes = part
        elif yes is None:
            return {}
        else:
            answers[part] = yes
    return answers

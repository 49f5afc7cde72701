"""Changes that a ruling only tells, as in "Albion loses 2 gold", and so does not make."""

import re
from collections.abc import Iterator, Sequence

from ...api import Change
from .changes import Sign
from .table import EVERYONE, Table

_LOSING = r"los(?:es?|t|ing)|pay(?:s|ing)?|paid|spen(?:ds?|t)|forfeit(?:s|ed)?|drop(?:s|ped)?|fined"
_GAINING = (
    r"gain(?:s|ed|ing)?|gets?|got|receive[sd]?|earn(?:s|ed|ing)?|wins?|won|finds?|found"
    r"|collect(?:s|ed)?|awarded"
)
_VERB = re.compile(rf"\b(?:(?P<losing>{_LOSING})|(?P<costing>costs?)|{_GAINING})\s+", re.IGNORECASE)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNT = re.compile(
    rf"(?:another |an extra )?\+?(?P<count>\d[\d,]{{0,20}}|an?|{'|'.join(_COUNTS)}) "
    r"(?:more |extra )?(?P<first>\w+)(?: (?P<second>\w+))?",
    re.IGNORECASE,
)
_AND_MORE = re.compile(r",? and |, ", re.IGNORECASE)
_AFTER_A_THING = ("", "and", "but", "to", "in", "on", "at", "for", "from", "as", "too")
"""After "a gold", any other word may be the thing itself, as in "a gold medal"."""
_HELPING = re.compile(
    r"(?:(?:^|\s)(?:also|each|both|now|then|still|only|will|must|ha(?:s|ve)(?: to)?|is|are))+$"
)
_GOES_ON = re.compile(r"(?:^|[,;:(–—-]|\b(?:and|but|so))$")
_BETWEEN_SENTENCES = re.compile(r"[.!?]\s+|\n+")
_PRONOUNS = ("they", "he", "she")
_YOU = ("you", "you'll", "you’ll", "you've", "you’ve")
_MARKS = '*_"“”('
_LOOK_AROUND = 200
"""In characters."""
_LONGEST_SUBJECT = 8
"""In words."""


def told_changes(table: Table, text: str, about: Sequence[str]) -> Iterator[tuple[str, Change]]:
    """Each seat that the narration says gains or loses some of a number, with that change.

    `about` has the seat that "you" means: the one whose case it is, or to which it is said.
    """
    for verb in _VERB.finditer(text):
        before = text[max(verb.start() - _LOOK_AROUND, 0) : verb.start()]
        after = " ".join(text[verb.end() : verb.end() + _LOOK_AROUND].split())
        others, after = _object(table, after, about)
        if not (amounts := list(_amounts(table, after))):
            continue
        if verb["costing"]:  # "It costs Albion 2 gold."
            losers, gainers = others, []
        elif verb["losing"]:  # "Albion pays Bryn 2 gold."
            losers, gainers = _subject(table, before, about), others
        else:  # "It earns Albion 2 gold."
            losers, gainers = [], others or _subject(table, before, about)
        sides: dict[Sign, list[str]] = {"-": losers, "+": gainers}
        for key, amount in amounts:
            for sign, seats in sides.items():
                yield from ((seat, Change(key, sign, amount)) for seat in seats)


def _amounts(table: Table, text: str) -> Iterator[tuple[str, int]]:
    """The keys and the numbers that a text starts with, as in "1 brandy and two coins"."""
    while found := _AMOUNT.match(text):
        key, end = table.keys.find(f"{found['first']} {found['second']}"), found.end()
        following = ""
        if not key:
            key, end = table.keys.find(found["first"]), found.end("first")
            following = (found["second"] or "").lower()
        count = found["count"].lower()
        if key and count[0].isdecimal():
            yield key, int(count.replace(",", ""))
        elif key and count in _COUNTS:
            yield key, _COUNTS.index(count) + 1
        elif key and following in _AFTER_A_THING:
            yield key, 1
        if not (more := _AND_MORE.match(text, end)):
            return
        text = text[more.end() :]


def _object(table: Table, after: str, about: Sequence[str]) -> tuple[list[str], str]:
    """The seats that stand between a verb and its amount, and the text after them."""
    words = after.split()
    for length in range(1, min(_LONGEST_SUBJECT, len(words))):
        rest = " ".join(words[length:])
        if _AMOUNT.match(rest) and (seats := _named(table, words[:length], about)):
            return seats, rest
    return [], after


def _subject(table: Table, before: str, about: Sequence[str]) -> list[str]:
    """The seats that do what the verb after these words says. "The vicar" is none."""
    words = _HELPING.sub("", " ".join(before.casefold().split())).split()
    for length in range(min(_LONGEST_SUBJECT, len(words)), 0, -1):
        is_one_clause = ", and " not in " ".join(words[-length:])
        if is_one_clause and (seats := _named(table, words[-length:], about)):
            return seats
    *earlier, sentence = _BETWEEN_SENTENCES.split(before)
    sentence = _HELPING.sub("", " ".join(sentence.casefold().split()))
    if _GOES_ON.search(sentence):  # "Albion is caught, and loses 2 gold", or just "Lose 2 gold".
        return _first_named(table, sentence, about) or list(about)
    if sentence.split()[-1] in _PRONOUNS:
        named = _first_named(table, sentence, ()) or _first_named(table, "".join(earlier[-1:]), ())
        return named or list(about)
    return []


def _first_named(table: Table, sentence: str, about: Sequence[str]) -> list[str]:
    """The seats that a sentence names first, which are most likely its subject."""
    words = [word for word in sentence.casefold().split() if word != "all"]  # "All is lost".
    for start, word in enumerate(words):
        if word.strip(_MARKS) not in table.first_words and word not in _YOU:
            continue
        for end in range(min(start + _LONGEST_SUBJECT, len(words)), start, -1):
            if seats := _named(table, words[start:end], about):
                return seats
    return []


def _named(table: Table, words: Sequence[str], about: Sequence[str]) -> list[str]:
    name = " ".join(words).strip(_MARKS).casefold()
    if name.endswith((",", " and")):  # In "Albion robs Bryn and gains 2 gold", Bryn is no subject.
        return []
    if name in _YOU:
        return list(about)
    return list(table.with_sheets) if name in EVERYONE else table.seats_in(name)

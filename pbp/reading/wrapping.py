"""Telling a line that a mail program wrapped from one that its writer ended."""

import re

from ..api import Text
from . import english
from .lexicon import Reader
from .lines import COMMAND, undecorated
from .listed import LineReader
from .text.numbers import number_at
from .text.words import tokenize, words
from .trailing import Item

WRAP = 56
"""A line shorter than this was ended by its writer, not by a mail program."""
LONGEST_TEXT = 10_000
_DANGLING = english.NEGATIONS | english.MODALS | english.AUXILIARIES | english.PREPOSITIONS
_DANGLING |= english.ARTICLES | {"and", "or", "we", "they", "you", "i", "if", "then", "but", "that"}
_DANGLING -= {"up", "out", "off", "over", "down", "below", "next", "enough"}
_DANGLING -= {"plan", "plans", "no", "none", "nothing", "skip", "cancel"}


def unwrapped(reader: Reader, lines: list[str | None]) -> list[str | None]:
    """Rejoins an order that ends in free text, where a mail program has wrapped it."""
    wordy = [f for f in reader.grammar.forms if any(isinstance(slot, Text) for slot in f.slots)]
    if not wordy:
        return lines
    joined: list[str | None] = []
    flowing = False
    for line in lines:
        text, bullet = undecorated(line or "")
        found = LineReader(reader, text, False).read() if text else None
        if flowing and text and not (found or bullet or COMMAND.match(text)):
            joined[-1] = f"{joined[-1]} {text}"
            flowing = len(text) >= WRAP and len(joined[-1] or "") < LONGEST_TEXT
        else:
            joined.append(line)
            last = found.items[-1] if found else None
            flowing = isinstance(last, Item) and last.match.form in wordy and len(text) >= WRAP
    return joined


def runs_on(reader: Reader, paragraph: list[str], text: str) -> bool:
    """`text` can only be the rest of the paragraph's last sentence."""
    return _is_unfinished(paragraph) or _awaits_its_noun(reader, paragraph[-1], text)


def may_be_wrapped(paragraph: list[str], text: str) -> bool:
    above = paragraph[-1] if paragraph else ""
    return len(above) >= WRAP and above[-1].isalnum() and text[0].islower()


def dangles(line: str) -> bool:
    """Does it end on a word that no sentence ends on?"""
    answered = re.search(r":\s*\w+$", line[-30:])  # "Raids: none"
    return line[-1:].isalpha() and not answered and bool(set(words(line[-30:])[-1:]) & _DANGLING)


def _is_unfinished(paragraph: list[str]) -> bool:
    above = paragraph[-1]
    said = words(above[-60:])
    if not said or above[-1] in '.!?:)"':
        return sum(line.count('"') for line in paragraph[-5:]) % 2 == 1
    if english.RETRACTION.fullmatch(" ".join(said)):  # "Scrap that" is a whole sentence.
        return False
    greeting = said[0] in english.GREETINGS or len(said) < 4
    return (above[-1] == "," and not greeting) or dangles(above)


def _awaits_its_noun(reader: Reader, line: str, text: str) -> bool:
    """The story was wrapped between a count and what it counts."""
    above, verbs = tokenize(line[-20:]), reader.lexicon.verbs
    counts = len(above) > 1 and number_at(above, len(above) - 1)
    noun = text[0].islower() and text.split()[0] not in verbs
    return bool(counts and noun and above[-2].text in verbs)

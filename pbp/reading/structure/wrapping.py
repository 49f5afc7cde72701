"""Telling a line that a mail program wrapped from one that its writer ended."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .. import english
from ..text.words import words

WRAP = 56
"""A line shorter than this was ended by its writer, not by a mail program."""
_DANGLING = english.ARTICLES | english.word_set(
    """of to with on at in into onto against upon for from by near toward towards like as via and or
    but if that we they you i he she will shall would could should might may must can gonna not
    never dont wont cannot was were is are be write type say said whether unless"""
)


def dangles(line: str) -> bool:
    """Whether a line ends on a word that a sentence seldom ends on."""
    return line[-1:].isalpha() and _ending_dangles(line[-30:])


@lru_cache(maxsize=256)
def _ending_dangles(ending: str) -> bool:
    answered = re.search(r":\s*\w+$", ending)  # "Raids: never"
    said = words(ending)
    last = "".join(said[-1:])
    is_whole = last == "that" and set(said[-2:]) & english.CANCELS
    return not answered and not is_whole and last in _DANGLING


def is_unfinished(line: str) -> bool:
    """Whether the line's last sentence plainly goes on in the next."""
    if line.endswith(","):
        said = words(line[-60:])
        return len(said) >= 4 and said[0] not in english.GREETINGS
    return dangles(line)


def is_in_speech(lines: Sequence[str]) -> bool:
    """Whether a quotation was opened in the last few lines, and is not closed."""
    text = " ".join(lines[-5:])
    at = text.rfind('"')
    closes = at > 0 and text[at - 1] not in " (:" and not text[at + 1 : at + 2].isalnum()
    return text.count('"') % 2 == 1 and not closes


def may_be_wrapped(line: str, following: str) -> bool:
    return len(line) >= WRAP and line[-1].isalnum() and following[:1].islower()

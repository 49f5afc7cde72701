"""Requests that share a clause with other words: "ugh fine one less hut then so the well fits"."""

import re
from collections.abc import Iterator

from . import english, phrasings
from .lexicon import Reader
from .request_clauses import LISTS, Clause
from .request_values import filled
from .result import Wish
from .surroundings import Audience, Read, forbids, is_a_reason, is_chat
from .text.words import Token, said_in, tokenize

_OPENING = english.phrases(
    r"""do|take|use|follow|accept|go (?:ahead|with|for)|same|repeat|ditto|carry on|stop|quit|hold;
    make|change|swap|switch|replace|put|cancel|forget|scrap|scratch|drop|remove|get rid|undo;
    \w+ (?:less|fewer)|im done"""
)
"""The words at which such a request may begin."""
_UNLIKE_A_STORY = re.compile(r"suggest|recommend|(?:last|every) (?:round|turn)", re.IGNORECASE)
_DESCRIBES = re.compile(r"\b(?:is|are|was|were|its|thats|looks?|seems?|stays?)(?: the)?$")
_IS_SPOKEN_OF = re.compile(r" (?:was|were|would|did|is ?n|is not|won)", re.IGNORECASE)
_SAY_ENOUGH = (*LISTS, Wish.STOP_STANDING, Wish.WAIT)
"""These need name no order. Another that names none may be of anything: "one less mouth"."""
_LONGEST = 12
"""In words."""
_MOST_TRIED = 60


class Cutter:
    """Cuts a post's clauses around the requests inside them."""

    def __init__(self, reader: Reader, read: Read, audience: Audience, is_brief: bool) -> None:
        self.reader, self.read, self.audience, self.is_brief = reader, read, audience, is_brief
        self.tried = 0

    def pieces(self, line: str, clause: Clause) -> list[Clause]:
        """The words ahead of the clause's first request, that, and the rest. Empty without one."""
        text, mark = line[clause.start : clause.end], line[clause.end : clause.stop]
        if mark == ":" or not (self.is_brief or _UNLIKE_A_STORY.search(text)):
            return []
        tokens = [token for token in tokenize(text) if token.kind in ("word", "number")]
        if "?" in mark and not phrasings.POLITE.match(said_in(tokens)):
            return []
        for first, end in self._spans(tokens):
            if self._is_a_request(text, tokens, first, end):
                return _cut(clause, tokens, _with_its_lead(tokens, first), end)
        return []

    def _spans(self, tokens: list[Token]) -> Iterator[tuple[int, int]]:
        """The runs of words that could be a request, the earliest and longest first."""
        for first in range(len(tokens)):
            if not _OPENING.match(said_in(tokens[first : first + 2])):
                continue
            ahead = said_in(tokens[:first])
            if forbids(ahead) or _DESCRIBES.search(ahead):
                return
            for end in range(min(len(tokens), first + _LONGEST), first, -1):
                self.tried += 1
                if self.tried > _MOST_TRIED:
                    return
                yield first, end

    def _is_a_request(self, text: str, tokens: list[Token], first: int, end: int) -> bool:
        said = said_in(tokens[first:end])
        ahead, rest = text[: tokens[first].start], text[tokens[end - 1].end :]
        for phrasing, groups in phrasings.matching(phrasings.PHRASINGS, said):
            request = filled(self.reader, self.read, phrasing.wish, groups, said)
            if not request:
                continue
            if request.wish is Wish.FEWER and request.target:  # Else it would order one more.
                return not self._has_an_order(ahead)
            if self.audience is not Audience.JUDGE or _IS_SPOKEN_OF.match(rest):
                return False
            is_vague = not (request.target or request.new)
            if is_vague and phrasing.everyday and not is_chat(ahead):
                continue
            may_run_on = is_vague and (phrasing.everyday or request.wish not in _SAY_ENOUGH)
            ends_here = is_chat(rest) or is_a_reason(rest)
            if may_run_on and not ends_here:
                continue
            if ends_here and is_chat(ahead):
                return True
            whole = self.read(text)
            is_firm = whole.orders or any(not cancel.quiet for cancel in whole.cancels)
            is_read = is_firm and request.wish not in _SAY_ENOUGH
            return not (is_read or self._has_an_order(ahead))
        return False

    def _has_an_order(self, text: str) -> bool:
        return not is_chat(text) and bool(self.read(text).taken_or_asked)


def _with_its_lead(tokens: list[Token], first: int) -> int:
    """Where the words begin that ease into the request, as "can you" does."""
    starts = range(max(0, first - _LONGEST), first)
    leads = (at for at in starts if phrasings.LEAD.fullmatch(said_in(tokens[at:first]) + " "))
    return next(leads, first)


def _cut(clause: Clause, tokens: list[Token], first: int, end: int) -> list[Clause]:
    pieces, start = [], clause.start
    for at in (first, end):
        if 0 < at < len(tokens):
            stop = clause.start + tokens[at].start
            pieces.append(Clause(start, clause.start + tokens[at - 1].end, stop, is_cut=True))
            start = stop
    return [*pieces, clause._replace(start=start)] if pieces else []

"""Everyday words that only the judge can turn into orders: "make that 4", "same as last round"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..api import Order
from ..budget import spend
from . import phrasings
from .lexicon import Reader
from .phrasings import Phrasing
from .references import names_something, refers_to
from .result import Reading, Request, Wish, excerpt
from .structure.lines import COMMAND
from .structure.traits import trait_in
from .text.numbers import number_at
from .text.words import tokenize, words

_FIRST_LINES, _LAST_LINES = 10, 3
_LONGEST_LINE = 300
_BRIEF = 60
"""In words. In a longer post, whatever shares its line with other words may be story."""
_MOST_REQUESTS = 10
_MOST_JOINED = 3
"""How many clauses one request may be spread over, as in "make that 4, not 3"."""
_CLAUSE_END = re.compile(
    r"[.!?;]+(?=\s|$)|[,:(–—]| -+ | (?=!\w)"
    r"| (?=(?:and|but|plus|except|without|minus|if|unless|\+) )",
    re.IGNORECASE,
)
_QUALIFIES = re.compile(
    r"\W*(?:but|except|if|unless|when|once|until|only|or|maybe|next|not)\b", re.IGNORECASE
)
_HEDGES = re.compile(
    r"\b(?:if|unless|when|once|until|maybe|next|later|said|says|or)\b|:", re.IGNORECASE
)
_BUT = re.compile(r"^\s*but ", re.IGNORECASE)
_GOES_ON = re.compile(
    r"(?:and|plus|but|also|i|im|we|it|its|that|thats|because|since|so|as)\b", re.IGNORECASE
)
_POLITE = re.compile(r"(?:\w+ )?(?:can|could|would|will) (?:you|we|i) ")
_PLACES = re.compile(r"(?:the|my) (first|second|third|fourth|fifth|last) (?:one|order|line)")
_RECOUNTS = (Wish.SET, Wish.MORE, Wish.FEWER, Wish.DOUBLE, Wish.HALVE)
_CORRECTIONS = (*_RECOUNTS, Wish.SWAP, Wish.DROP, Wish.UNDO, Wish.RETRACT, Wish.CLEAR)
_LISTS = (Wish.REPEAT, Wish.SUGGESTED)
_PACE = (Wish.READY, Wish.WAIT)


class _Clause(NamedTuple):
    start: int
    end: int
    """Where its words end. The mark that closes it comes after."""
    stop: int


def take_requests(
    reader: Reader, lines: list[str | None], read: Callable[[str], Reading]
) -> list[Request]:
    """Removes and returns the requests in the lines that open and close a post.

    Words that are an order or a cancellation by themselves stay, as "make that 4 huts" does.
    """
    search = _Search(reader, lines, read)
    for n in _lines_to_search(reader, lines):
        search.in_line(n)
    return search.found


def _lines_to_search(reader: Reader, lines: list[str | None]) -> list[int]:
    """The short lines at either end, but for speech and for the free text of something else."""
    plain, in_free_text = [], False
    written = [n for n, line in enumerate(lines) if line and line.strip()]
    for n in written[:_FIRST_LINES] + written[_FIRST_LINES:][-_LAST_LINES:]:
        line = lines[n] or ""
        opening = words(line[:30])[:1]
        if opening and reader.lexicon.takes_free_text(opening[0]) and not _is_a_list(line):
            break
        if n and not (lines[n - 1] or "").strip():
            in_free_text = False
        if COMMAND.match(line) or trait_in(reader.grammar, line[:_LONGEST_LINE]):
            in_free_text = ":" in line
        elif not in_free_text and len(line) <= _LONGEST_LINE and '"' not in line:
            plain.append(n)
    return plain


def _is_a_list(line: str) -> bool:
    """Whether it is "do what you suggested", in a game that also has an order "do"."""
    said = " ".join(words(_CLAUSE_END.split(line[:_LONGEST_LINE])[0]))
    said = phrasings.TRAIL.sub("", said)
    lists = (one for one in phrasings.PHRASINGS if one.wish in _LISTS and not one.everyday)
    return any(one.pattern.fullmatch(said) for one in lists)


def _clauses(line: str) -> Iterator[_Clause]:
    start = 0
    for mark in _CLAUSE_END.finditer(line):
        if re.search(r"\w", line[start : mark.start()]):
            yield _Clause(start, mark.start(), mark.end())
            start = mark.end()
    if re.search(r"\w", line[start:]):
        yield _Clause(start, len(line), len(line))


class _Search:
    def __init__(
        self, reader: Reader, lines: list[str | None], read: Callable[[str], Reading]
    ) -> None:
        self.reader, self.lines, self.read = reader, lines, read
        self.found: list[Request] = []
        self.follows_orders = False
        self.is_brief = sum(len(line[:1000].split()) for line in lines[:100] if line) <= _BRIEF

    def in_line(self, n: int) -> None:
        line = self.lines[n] or ""
        clauses, kept, at = list(_clauses(line)), "", 0
        ahead = ""
        """The clauses so far that are no request."""
        while at < len(clauses) and len(self.found) < _MOST_REQUESTS:
            request, taken = self._longest(n, line, clauses[at:], ahead)
            text = line[clauses[at].start : clauses[at + taken - 1].stop]
            at += taken
            if request:
                self.found.append(request)
            else:
                ahead += text
            stays = not request or request.also_read_as is not None
            if request and kept.strip() and (not stays or _BUT.match(text)):
                kept = kept.rstrip(" ,") + ("" if kept.rstrip()[-1] in ".!?:" else ".") + " "
            if stays:
                kept += _BUT.sub("", text) if request else text
        if clauses and ahead != line[: clauses[-1].stop]:
            self.lines[n] = (kept + line[clauses[at - 1].stop :]).strip()

    def _longest(
        self, n: int, line: str, clauses: list[_Clause], ahead: str
    ) -> tuple[Request | None, int]:
        """The request that opens these clauses, and how many of them it takes."""
        for taken in range(min(_MOST_JOINED, len(clauses)), 0, -1):
            last = clauses[taken - 1]
            text = line[clauses[0].start : last.end]
            if re.search(r"[.!?;] ", text):
                continue
            mark, rest = line[last.end : last.stop], line[last.stop :]
            if request := self._request(n, text, ahead, mark, rest):
                return request, taken
        return None, 1

    def _request(self, n: int, text: str, ahead: str, mark: str, rest: str) -> Request | None:
        said = " ".join(words(text))
        if mark == ":" or ("?" in mark and not _POLITE.match(said)):
            return None
        for phrasing, groups in self._matches(said, ahead):
            request = self._filled(phrasing.wish, groups, excerpt(text.strip(" ,()")))
            if not request or self._is_about_this_post(n, request, ahead):
                continue
            is_clear = self._is_clear(n, phrasing, ahead, rest)
            is_clear = is_clear and not (mark == "," and self._is_story(rest))
            can_be_asked = request.wish in (*_RECOUNTS, Wish.SWAP, *_LISTS)
            is_hedged = _is_hedged(ahead, rest) or self._is_under_a_heading(n)
            if not is_clear and (phrasing.everyday or (is_hedged and not can_be_asked)):
                continue
            if checked := self._beside_its_own_reading(replace(request, sure=is_clear), text):
                return checked
        return None

    def _matches(self, said: str, ahead: str) -> Iterator[tuple[Phrasing, dict[str, str]]]:
        spend(150)
        lead = phrasings.LEAD.match(said)
        bare = said[lead.end() :] if lead else said
        wordings = dict.fromkeys([phrasings.TRAIL.sub("", bare), bare, said, *_after_a_no(said)])
        follows_a_list = any(request.wish in _LISTS for request in self.found)
        follows_a_yes = re.match(r"\W*(?:yes|yeah|yep|ok)\W*$", ahead, re.IGNORECASE)
        is_after_a_but = said.startswith("but ") and (follows_a_list or follows_a_yes)
        for phrasing in (*phrasings.PHRASINGS, *(phrasings.AFTER_A_BUT if is_after_a_but else ())):
            for wording in wordings:
                if found := phrasing.pattern.fullmatch(wording):
                    yield phrasing, {name: text for name, text in found.groupdict().items() if text}

    def _filled(self, wish: Wish, groups: dict[str, str], source: str) -> Request | None:
        """The request, if what its phrasing left open are words of the game's."""
        target, new = groups.get("target", ""), groups.get("new", "")
        request = Request(wish, source, target, new, _number(groups.get("number", "one")))
        if place := _PLACES.fullmatch(target):
            places = ("last", "first", "second", "third", "fourth", "fifth")
            request = replace(request, target="", place=places.index(place[1]) or -1)
        elif target and not names_something(self.reader, target):
            return None
        if wish is Wish.STOP_STANDING and target and self.read(f"stop {target}").orders:
            return None  # The game has an order of its own for that.
        if wish is Wish.STANDING:
            orders = self._standing_orders(new)
            return replace(request, orders=orders) if orders else None
        if wish is Wish.SWAP:
            if not names_something(self.reader, new):
                return None
            return replace(request, orders=tuple(self.read(new).orders))
        return request

    def _standing_orders(self, text: str) -> tuple[Order, ...]:
        """The orders that the words plainly are, unless one is risky or lasts by itself."""
        grammar = self.reader.grammar
        if any("every round" in form.fillers for form in grammar.forms):
            return ()
        reading = self.read(text)
        is_plain = not (reading.questions or reading.problems or reading.noted or reading.cancels)
        if not is_plain or any(map(grammar.is_risky, reading.orders)):
            return ()
        return tuple(order for order in reading.orders if order.verb != "pass")

    def _is_about_this_post(self, n: int, request: Request, ahead: str) -> bool:
        """Whether it corrects an order further up, which is left to `revisions`."""
        if request.wish not in _CORRECTIONS:
            return False
        is_by_name = request.wish in (Wish.DROP, Wish.FEWER) and request.target
        if self.follows_orders and not is_by_name:
            return True
        above = [line for line in self.lines[:n] if line and line.strip()]
        if len(above) >= _FIRST_LINES or any(len(line) > _LONGEST_LINE for line in above):
            return True
        reading = self.read("\n".join([*above, ahead]))
        orders = [*reading.orders, *(question.order for question in reading.questions)]
        self.follows_orders = bool(orders)
        if is_by_name:
            return any(refers_to(self.reader, request.target, order) for order in orders)
        return bool(orders)

    def _is_clear(self, n: int, phrasing: Phrasing, ahead: str, rest: str) -> bool:
        """Whether nothing around it could make it story, or hang it on a condition."""
        if self._is_under_a_heading(n):
            return False
        if _QUALIFIES.match(rest) and not self._opens_with_a_request(rest):
            return False
        if not _is_chat(ahead) and not (phrasing.wish in _PACE and self._is_orders(ahead)):
            return False
        return self.is_brief or not (phrasing.everyday or re.search(r"\w", rest))

    def _is_under_a_heading(self, n: int) -> bool:
        """Whether a line above it, such as "Next turn:", may say what it is."""
        above = (line.strip() for line in self.lines[max(0, n - _FIRST_LINES) : n] if line)
        return any(line.endswith(":") and not _is_chat(line[-_LONGEST_LINE:]) for line in above)

    def _is_story(self, rest: str) -> bool:
        """Whether the words after a comma make a character's of it: "Same again, barkeep"."""
        clause = _CLAUSE_END.split(rest.strip())[0]
        if _is_chat(clause) or _GOES_ON.match(clause) or self._opens_with_a_request(rest):
            return False
        return not self._is_orders(clause)

    def _is_orders(self, text: str) -> bool:
        reading = self.read(text)
        return bool(reading.orders) and not reading.story

    def _opens_with_a_request(self, text: str) -> bool:
        said = " ".join(words(_CLAUSE_END.split(text.strip())[0]))
        found = self._matches(said, ahead="yes")
        return any(self._filled(one.wish, groups, said) for one, groups in found)

    def _beside_its_own_reading(self, request: Request, text: str) -> Request | None:
        """The request, with what its words mean if there turns out to be nothing to correct."""
        if request.wish not in (*_RECOUNTS, Wish.SWAP, Wish.DROP):
            return request
        reading = self.read(text)
        orders = [*reading.orders, *(question.order for question in reading.questions)]
        if request.wish is Wish.DROP:
            is_firm = any(not cancel.quiet for cancel in reading.cancels)
            return replace(request, also_read_as=()) if is_firm else request
        if request.wish is Wish.SWAP and reading.orders and reading.cancels and request.target:
            return None
        is_an_order = orders and request.target and request.wish in (Wish.SET, Wish.MORE)
        if is_an_order or (reading.cancels and (request.target or request.new)):
            return replace(request, also_read_as=tuple(orders))
        return request


def _after_a_no(said: str) -> list[str]:
    """The words from "no" on, which may be a part of the request: "OK, no need to wait"."""
    found = re.search(r"\bno .*", said)
    is_its_start = found and phrasings.LEAD.fullmatch(said[: found.start()])
    return [phrasings.TRAIL.sub("", found[0])] if found and is_its_start else []


def _is_hedged(ahead: str, rest: str) -> bool:
    """Whether its own sentence has a condition, or gives it to another round or speaker."""
    return bool(_QUALIFIES.match(rest) or _HEDGES.search(re.split(r"[.!?] ", ahead)[-1]))


def _is_chat(text: str) -> bool:
    return bool(phrasings.CHAT.fullmatch("".join(f"{word} " for word in words(text))))


def _number(text: str) -> int:
    found = number_at(tokenize(text), 0)
    return found[0] if found else 2  # "A couple"

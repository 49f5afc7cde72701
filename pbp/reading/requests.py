"""Everyday words that only the judge can turn into orders: "make that 4", "same as last round"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from . import afterthoughts, phrasings
from .inner_requests import Cutter
from .lexicon import Reader
from .name_lists import may_be_listed
from .phrasings import Phrasing
from .references import refers_to
from .request_clauses import (
    CLAUSE_END,
    FIRST_LINES,
    LISTS,
    LONGEST_LINE,
    Clause,
    clauses_of,
    lines_to_search,
)
from .request_values import filled
from .result import RECOUNTS, Request, Wish, excerpt
from .structure.framing import announces_addition
from .surroundings import Audience, Read, has_story, is_a_reason, is_chat, is_hedged, qualifies
from .text.words import words

_BRIEF = 60
"""In words. In a longer post, whatever shares its line with other words may be story."""
_MOST_REQUESTS = 10
_MOST_CLAUSES, _MOST_MATCHES = 80, 25
"""How many clauses are tried, and how many that match a phrasing are looked into."""
_MOST_JOINED = 3
"""How many clauses one request may be spread over, as in "make that 4, not 3"."""
_RUNS_ON = "+"
"""Stands for the mark after a request whose clause has more words."""
_BUT = re.compile(r"^\s*but ", re.IGNORECASE)
_FULL_STOP = re.compile(r"[.;]+$")
_GOES_ON = re.compile(
    r"(?:and|plus|but|also|i|im|we|it|its|that|thats|because|since|so|as)\b", re.IGNORECASE
)
_ASKS_LEAVE = re.compile(r"(?:\w+ )?(?:can|could) i ")
_IN_GENERAL = re.compile(r"an? |orders$")
_SAID_OF_ORDERS = re.compile(r"cancel|scrap|scratch", re.IGNORECASE)
_ALSO = re.compile(r"\b(?:also|plus|too|as well)\b|^\W*(?:and|p\.?s)\b", re.IGNORECASE)
_OF_THE_LAST_POST = re.compile(r"\blast (?:e?mail|post|message)", re.IGNORECASE)
_TAKINGS_BACK = (Wish.UNDO, Wish.RETRACT, Wish.CLEAR)
_CORRECTIONS = (*RECOUNTS, Wish.SWAP, Wish.DROP, *_TAKINGS_BACK)
_PACE = (Wish.READY, Wish.WAIT)
_COMMANDS = (*_PACE, Wish.STANDING, Wish.STOP_STANDING)


def take_requests(
    reader: Reader, lines: list[str | None], read: Read, audience: Audience
) -> list[Request]:
    """Removes and returns the requests in the lines that open and close a post.

    Words that are an order or a cancellation by themselves stay, as "make that 4 huts" does.
    """
    search = _Search(reader, list(lines), read, audience, among_story=False)
    search.run()
    is_signed = bool(search.lines and search.lines[-1] == lines[-1])
    if search.has_everyday_words and has_story(search.lines, read, may_be_signed=is_signed):
        search = _Search(reader, list(lines), read, audience, among_story=True)
        search.run()
    lines[:] = search.lines
    return search.found


class _Search:
    def __init__(
        self,
        reader: Reader,
        lines: list[str | None],
        read: Read,
        audience: Audience,
        among_story: bool,
    ) -> None:
        self.reader, self.lines, self.read = reader, lines, read
        self.audience, self.among_story = audience, among_story
        self.clauses_tried = self.matches_tried = 0
        self.has_everyday_words = False
        self.is_taking_back = False
        """The clause before this one was "no wait" or the like."""
        self.found: list[Request] = []
        self.left_in: list[Request] = []
        """Those whose words stay in the post, to be read in the usual way as well."""
        self.follows_orders = False
        self.is_brief = sum(len(line[:1000].split()) for line in lines[:100] if line) <= _BRIEF
        self.cutter = Cutter(reader, read, audience, self.is_brief)

    def run(self) -> None:
        for n in lines_to_search(self.reader, self.lines):
            self._in_line(n)
        if self.is_taking_back:  # "Make that 4. Hmm, no."
            self.found = afterthoughts.with_last_word_in_doubt(self.found)
        self._remove_the_superseded()
        if self._is_spent:  # What was not searched could qualify any of them.
            self.found = [replace(request, sure=False) for request in self.found]

    def _remove_the_superseded(self) -> None:
        """Takes out the words of requests that the post went on to repeat or to correct."""
        standing = [one.source for one in self.found if one.also_read_as is not None]
        for source in (request.source for request in self.left_in):
            if source in standing:
                standing.remove(source)
            elif holding := [n for n, line in enumerate(self.lines) if line and source in line]:
                self.lines[holding[0]] = (self.lines[holding[0]] or "").replace(source, "", 1)

    @property
    def _is_spent(self) -> bool:
        is_long = self.clauses_tried >= _MOST_CLAUSES or self.matches_tried >= _MOST_MATCHES
        return is_long or len(self.found) >= _MOST_REQUESTS

    def _in_line(self, n: int) -> None:
        line = self.lines[n] or ""
        clauses, kept, at = list(clauses_of(line)), "", 0
        ahead = ""
        """The clauses so far that are no request."""
        while at < len(clauses) and not self._is_spent:
            self.clauses_tried += 1
            request, taken = self._longest(n, line, clauses[at:], ahead)
            if not request and (pieces := self.cutter.pieces(line, clauses[at])):
                clauses[at : at + 1] = pieces
                continue
            text = line[clauses[at].start : clauses[at + taken - 1].stop]
            at += taken
            self._enter(request, text)
            if not request:
                ahead += text
            stays = not request or request.also_read_as is not None or self._is_kept(request, text)
            if request and kept.strip() and (not stays or _BUT.match(text)):
                kept = kept.rstrip(" ,") + ("" if kept.rstrip()[-1] in ".!?:" else ".") + " "
            if stays:
                kept += _BUT.sub("", text) if request else text
            if request and at < len(clauses):
                following = line[clauses[at].start : clauses[at].stop]
                stop = _FULL_STOP.search(following)
                would_leave_a_gap = stays and not stop and at + 1 < len(clauses)
                if not would_leave_a_gap and self._is_only_its_reason(request, following):
                    at += 1
                    if stays and stop:  # Or two sentences would be read and quoted as one.
                        kept = kept.rstrip(" ,") + stop[0]
        if at and ahead != line[: clauses[at - 1].stop]:
            self.lines[n] = (kept + line[clauses[at - 1].stop :]).strip()

    def _enter(self, request: Request | None, text: str) -> None:
        """Takes in the next clause, which may be an afterthought on the requests before it."""
        corrects = self.is_taking_back or afterthoughts.takes_back(text)
        self.is_taking_back = corrects and not request and is_chat(text)
        if request:
            self.found = afterthoughts.with_request(self.found, request, corrects)
            if request.also_read_as is not None:
                self.left_in.append(request)
        elif corrects and not self.is_taking_back and not _ALSO.search(text):
            self.found = afterthoughts.with_doubt(self.found)

    def _gives_its_reason(self, request: Request, text: str) -> bool:
        """Whether the words after a request by mail say why. "Forget it" stays in doubt."""
        is_vague = not request.target and request.wish not in (Wish.SET, Wish.FEWER, Wish.SWAP)
        is_talk = is_vague and not _SAID_OF_ORDERS.search(request.source)
        may_have_one = request.wish in (*_CORRECTIONS, Wish.STOP_STANDING) and not is_talk
        return may_have_one and self.audience is Audience.JUDGE and is_a_reason(text)

    def _is_only_its_reason(self, request: Request, text: str) -> bool:
        if request.in_story or not self._gives_its_reason(request, text):
            return False
        reading = self.read(text)
        return not (reading.bears_on_orders or reading.notes_an_order or reading.inquiries)

    def _is_kept(self, request: Request, text: str) -> bool:
        """Whether its words stay in the story, where they would do nothing by themselves."""
        return request.in_story and not self.read(text).bears_on_orders

    def _longest(
        self, n: int, line: str, clauses: list[Clause], ahead: str
    ) -> tuple[Request | None, int]:
        """The request that opens these clauses, and how many of them it takes."""
        for taken in range(min(_MOST_JOINED, len(clauses)), 0, -1):
            last = clauses[taken - 1]
            text = line[clauses[0].start : last.end]
            if re.search(r"[.!?;] ", text):
                continue
            mark, rest = line[last.end : last.stop], line[last.stop :]
            if last.is_cut:
                mark = _RUNS_ON
            if request := self._request(n, text, ahead, mark, rest):
                return request, taken
        return None, 1

    def _request(self, n: int, text: str, ahead: str, mark: str, rest: str) -> Request | None:
        said = " ".join(words(text))
        if mark == ":" or ("?" in mark and not phrasings.POLITE.match(said)):
            return None
        for phrasing, groups in self._matches(said, ahead, rest):
            request = filled(
                self.reader, self.read, phrasing.wish, groups, excerpt(text.strip(" ,()"))
            )
            if not request:
                continue
            self.matches_tried += 1
            if (
                phrasings.POLITE.match(said)
                and request.wish is Wish.DROP
                and _IN_GENERAL.match(request.target)
            ):
                return None  # "Can I cancel an attack?" asks for a rule.
            if self._is_about_this_post(n, request, ahead):
                continue
            is_clear = self._is_clear(n, phrasing, ahead, rest)
            is_clear = is_clear and not self._runs_into_a_story(request, mark, rest)
            can_be_asked = request.wish in (*RECOUNTS, Wish.SWAP, *LISTS)
            has_a_catch = is_hedged(ahead, rest) or self._is_under_a_heading(n)
            if not is_clear and has_a_catch and (phrasing.everyday or not can_be_asked):
                continue
            if not is_clear and phrasing.everyday:
                if not self._is_worth_a_question(request, rest):
                    continue
                request = replace(request, in_story=True)
            elif not is_clear and mark == _RUNS_ON and request.wish in _CORRECTIONS:
                request = replace(request, in_story=not self.read(text).bears_on_orders)
            if request.wish in LISTS and self._is_an_addition(n, ahead, text):
                request = replace(request, adds=True)
            is_sure = request.sure and is_clear and not (phrasing.vague or _ASKS_LEAVE.match(said))
            request = replace(request, sure=is_sure, everyday=phrasing.everyday)
            if request.wish in LISTS and not is_clear and self._is_clear(n, phrasing, ahead, ""):
                request = replace(request, has_a_change=self._only_changes_it(rest))
            placed = self._in_its_post(n, phrasing, request)
            if placed and (checked := self._beside_its_own_reading(placed, text)):
                self.has_everyday_words |= phrasing.everyday
                return checked
        return None

    def _only_changes_it(self, rest: str) -> bool:
        """Whether the words after a request are "but" and some orders, with no condition."""
        change = _BUT.sub("", rest)
        if change == rest or is_hedged(change, change):
            return False
        return bool(self.read(change).taken_or_asked)

    def _is_worth_a_question(self, request: Request, rest: str) -> bool:
        """Whether everyday words count among unknown ones, lest an order stay in silence."""
        if request.wish is Wish.DROP and any(one.wish in LISTS for one in self.found):
            return True
        if not (self.is_brief and self.audience is Audience.JUDGE):
            return False
        if request.wish in LISTS:
            return self._opens_with_a_request(rest)
        if request.wish is Wish.DROP:  # "Not 2 huts" is more often half of a correction.
            return "not" not in words(request.source)
        return request.wish in (*_TAKINGS_BACK, Wish.STOP_STANDING)

    def _is_an_addition(self, n: int, ahead: str, text: str) -> bool:
        return bool(_ALSO.search(ahead + text)) or announces_addition([*self.lines[:n], ahead])

    def _in_its_post(self, n: int, phrasing: Phrasing, request: Request) -> Request | None:
        """The request as the rest of its post leaves it: sure, in doubt, or only story."""
        is_a_reply = self.audience is Audience.QUOTED
        if not phrasing.everyday:
            is_sure = request.wish in _PACE or not (is_a_reply or self._continues_a_story(n))
            return request if is_sure else replace(request, sure=False)
        if not (self.among_story or is_a_reply):
            return request
        if request.wish is Wish.WAIT and not is_a_reply:  # To wait harms nobody's orders.
            return request
        if request.wish is Wish.STOP_STANDING and self.is_brief and not is_a_reply:
            return replace(request, sure=False, in_story=True)
        if request.wish in _COMMANDS or (self.among_story and is_a_reply):
            return None
        return replace(request, sure=False, in_story=True)

    def _continues_a_story(self, n: int) -> bool:
        """Whether the line right above it is story."""
        above = (self.lines[n - 1] or "") if n else ""
        return len(above) > LONGEST_LINE or has_story([above], self.read)

    def _matches(
        self, said: str, ahead: str, rest: str
    ) -> Iterator[tuple[Phrasing, dict[str, str]]]:
        follows_a_list = any(request.wish in LISTS for request in self.found)
        follows_a_yes = re.match(r"\W*(?:yes|yeah|yep|ok)\W*$", ahead, re.IGNORECASE)
        is_after_a_but = said.startswith("but ") and (follows_a_list or follows_a_yes)
        known = [*phrasings.PHRASINGS, *(phrasings.AFTER_A_BUT if is_after_a_but else ())]
        last = self.found[-1] if self.found else None
        corrects = last and (self.is_taking_back or afterthoughts.takes_back(said))
        if last and last.wish in RECOUNTS:
            if corrects:
                known += [*phrasings.AFTER_A_RECOUNT, *phrasings.AFTER_A_NO_WAIT]
            elif is_chat(rest):
                known += phrasings.AFTER_A_RECOUNT
            if said.startswith("and ") and last.wish is Wish.SET and last.target:
                known += phrasings.AFTER_AN_AND
        if last and last.wish in afterthoughts.REMOVALS and corrects:
            known += phrasings.AFTER_A_REMOVAL
        if self.audience is not Audience.JUDGE:
            known = [phrasing for phrasing in known if not phrasing.private]
        return phrasings.matching(known, said)

    def _is_about_this_post(self, n: int, request: Request, ahead: str) -> bool:
        """Whether it corrects an order further up, which is left to `revisions`."""
        if request.wish not in _CORRECTIONS or _OF_THE_LAST_POST.search(request.source):
            return False
        is_by_name = request.wish in (Wish.DROP, Wish.FEWER) and request.target
        if self.follows_orders and not is_by_name:
            return True
        above = [line for line in self.lines[:n] if line and line.strip()]
        if len(above) >= FIRST_LINES or any(len(line) > LONGEST_LINE for line in above):
            return True
        before = "\n".join([*above, ahead])
        for earlier in self.left_in:
            if earlier.wish is request.wish:  # It is that request which it repeats or corrects.
                before = before.replace(earlier.source, "", 1)
        orders = self.read(before).taken_or_asked
        self.follows_orders = bool(orders)
        if not orders or not is_by_name:
            return bool(orders)
        if any(refers_to(self.reader, request.target, order) for order in orders):
            return True
        return self._is_part_of_an_order(before, request)

    def _is_part_of_an_order(self, before: str, request: Request) -> bool:
        """Whether its words alter the order ahead of them: "move the carts except 2 mules"."""
        endings = [request.source]
        if request.wish is Wish.DROP:
            endings.append(f"except {request.target}")
        bare, start = self.read(before).taken_or_asked, before.rstrip(" .\n")
        return any(self.read(f"{start} {ending}").taken_or_asked != bare for ending in endings)

    def _is_clear(self, n: int, phrasing: Phrasing, ahead: str, rest: str) -> bool:
        """Whether nothing around it could make it story, or hang it on a condition."""
        if self._is_under_a_heading(n):
            return False
        if qualifies(rest) and not self._opens_with_a_request(rest):
            return False
        may_follow_orders = phrasing.wish in (*_PACE, Wish.RETRACT)
        if not is_chat(ahead) and not (may_follow_orders and self._is_orders(ahead)):
            return False
        return self.is_brief or not (phrasing.everyday or re.search(r"\w", rest))

    def _is_under_a_heading(self, n: int) -> bool:
        """Whether a line above it, such as "Next turn:", may say what it is."""
        above = (line.strip() for line in self.lines[max(0, n - FIRST_LINES) : n] if line)
        return any(line.endswith(":") and not is_chat(line[-LONGEST_LINE:]) for line in above)

    def _runs_into_a_story(self, request: Request, mark: str, rest: str) -> bool:
        """Whether the next words make a character's of it: "Same again, barkeep"."""
        if mark not in (",", _RUNS_ON):
            return False
        clause = CLAUSE_END.split(rest.strip())[0]
        if is_chat(clause) or self._opens_with_a_request(rest):
            return False
        if self._gives_its_reason(request, clause) or (mark == "," and _GOES_ON.match(clause)):
            return False
        return not self._is_orders(clause)

    def _is_orders(self, text: str) -> bool:
        reading = self.read(text)
        return bool(reading.orders) and not reading.story

    def _opens_with_a_request(self, text: str) -> bool:
        said = " ".join(words(CLAUSE_END.split(text.strip())[0]))
        found = self._matches(said, ahead="yes", rest=text)
        return any(filled(self.reader, self.read, one.wish, groups, said) for one, groups in found)

    def _beside_its_own_reading(self, request: Request, text: str) -> Request | None:
        """The request, with what its words mean if there turns out to be nothing to correct."""
        if request.wish in _PACE and len(words(text)) <= 2 and self.read(text).orders:
            return None  # The game has an order "go" or "wait".
        if request.wish not in (*RECOUNTS, Wish.SWAP, Wish.DROP):
            return request
        reading = self.read(text)
        orders = reading.taken_or_asked
        if request.wish is Wish.DROP:
            is_firm = any(not cancel.quiet for cancel in reading.cancels)
            return replace(request, also_read_as=()) if is_firm else request
        if request.wish is Wish.SWAP and reading.orders and reading.cancels and request.target:
            is_listed = may_be_listed(self.reader, request.target)
            return replace(request, also_read_as=orders) if is_listed else None
        is_an_order = orders and request.target and request.wish in (Wish.SET, Wish.MORE)
        if is_an_order or (reading.cancels and (request.target or request.new)):
            return replace(request, also_read_as=orders)
        return request

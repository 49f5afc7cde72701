"""A game master's plain writing, sorted into narration, rulings on cases, changes and asides."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from ..api import Change
from .changes import HOW_TO_WRITE, Keys, NotAChange, read_changes
from .ruling_text import BELOW_A_QUOTE, is_a_remark, is_courtesy

EVERYONE = ("all", "everyone", "everybody")
_NUMBER = re.compile(
    r"[\s*_]*(?:(?:(?:on )?case|ruling|on|re:?)\s*)?[#(]?(\d{1,3})(?:\.\)|[.):]| [-–—])[*_]*"
    r"(?:\s+|$|(?<=[.)])(?=[^\W\d]))"
    r"|[\s*_]*(?:case\s+|#)(\d{1,3})[*_]*(?:\s+|$)",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"[\s*_•(-]*+([^:]{1,200}?)[\s*_]*+:[*_]*+\s*(.*)", re.DOTALL)
_PRIVATELY = r"(?:only|alone|privately|secretly|private|secret|in private|in secret)"
_TO = re.compile(
    rf"(?:(?:{_PRIVATELY}|whisper|pm|dm|note),?\s+(?:to|for)|to|whisper|pm|dm)\s+@?(.+?)"
    rf"(?:,?\s+\(?{_PRIVATELY}\)?)?\)?|(?:for\s+)?(.+?),?\s+\(?{_PRIVATELY}\)?",
    re.IGNORECASE,
)
_OTHER_WAYS_TO_SAY_TO = re.compile(
    r"to\s+([^:]{1,60}?)\s+[-–—]+\s+|to:?\s+([^:]{1,60}?)\s*$|@([^:]{1,60}):\s*", re.IGNORECASE
)
_TO_WITH_A_COMMA = re.compile(r"to\s+([^:,]{1,60}),", re.IGNORECASE)
_DOCKETS_LABELS = ("cost", "rolled")
_AND = re.compile(r"\s*(?:,|&|\band\b)\s*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?\"”)])\s+")
_SIGNED = re.compile(r"[^\W\d]\w*\s*[+=−-]\s*\d|(?<!\S)[+−-]\d")
_STOP_AFTER_CHANGES = re.compile(r"(?:(?<=\d)|(?<=\w{4}))[.!]\s+(?=\S+\s)")
"""A full stop that ends no abbreviation, ahead of more than a word."""
_LONGEST_UNSIGNED = 4
"""In words. "Albion: loses 3 gold" may be meant as a change, and a longer sentence is narration."""
_CHANGES_TO_THE_END = re.compile(r":[^:]*?(?:[+=]|-\s?\d)[^:.]*$")
_WRAPPED = 55
"""A line of this length that ends in no full stop was broken by the mail program."""
_NEAR_A_SEAT = 75
_LONGEST_ENDING = 300
"""How much of the end of a line of narration may be changes."""


@dataclass
class Line:
    """Changes to some seats, or words for them alone; or what looks like either, and is not."""

    text: str
    seats: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    aside: str = ""
    fault: str = ""
    is_private: bool = False
    """It starts a paragraph that is not for everyone, even if it is at fault."""
    rest: str = ""
    """The sentences that follow its changes on the same line."""


@dataclass
class Part:
    """What stands under one number, or under none."""

    case: int | None
    text: str = ""
    lines: list[Line] = field(default_factory=list)
    remark: str = ""
    """Words under no number that are for the judge, and open no report."""


@dataclass(frozen=True)
class Table:
    """What a ruling can name."""

    seats: Mapping[str, str]
    """Each seat, by every name that it has had."""
    with_sheets: Sequence[str]
    """The seats that a change to "all" is made to."""
    keys: Keys
    has_cases: bool
    """Without any, a numbered list is a part of the narration."""

    def seats_in(self, label: str) -> list[str]:
        """The seats that a label such as "Albion and Bryn" names; none if it has other words."""
        known = {name.casefold(): seat for name, seat in self.seats.items()}
        label = " ".join(label.split()).casefold()
        if label in known:
            return [known[label]]
        if label in EVERYONE:
            return list(dict.fromkeys(self.seats.values()))
        names = [name for name in _AND.split(label) if name]
        if not all(name in known for name in names):
            return []
        return list(dict.fromkeys(known[name] for name in names))

    def nearest_seat(self, label: str) -> str | None:
        names = list(self.seats)
        found = process.extractOne(label, names, scorer=fuzz.ratio, processor=str.casefold)
        return found[0] if found and found[1] >= _NEAR_A_SEAT else None

    def no_such_seat(self, label: str) -> str:
        if near := self.nearest_seat(label):
            return f"There is no seat '{label}'; did you mean '{near}'?"
        return f"There is no seat '{label}'. The seats are {', '.join(self.seats_in('all'))}."


def read_rulings(text: str, table: Table) -> list[Part]:
    """The parts of a ruling that say something, each case once."""
    sorter = _Sorter(table)
    for line in _unwrapped(text.split("\n")):
        sorter.take(line)
    for part in sorter.parts.values():
        part.text = re.sub(r"\n{3,}", "\n\n", part.text).strip()
        if part.case is not None and sorter.doubt and (part.text or part.lines):
            part.lines.append(Line(f"{part.case}.", fault=sorter.doubt))
    general = sorter.parts[None]
    if is_courtesy(general.text):
        general.text = ""
    elif is_a_remark(general.text):
        general.text, general.remark = "", general.text
    return [part for part in sorter.parts.values() if part.text or part.lines or part.remark]


class _Sorter:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.parts: dict[int | None, Part] = {None: Part(None)}
        self.part = self.parts[None]
        self.aside: Line | None = None
        """The paragraph that is being read, if it is not for everyone."""
        self.written: set[int] = set()
        """The numbers that the game master has written."""
        self.doubt = ""
        """Why some of those may be a list's, and no cases."""

    def take(self, line: str) -> None:
        if line.startswith(BELOW_A_QUOTE):
            self._enter(int(line[1:]) if line[1:].isdecimal() else None)
        elif self.table.has_cases and (number := _NUMBER.match(line)):
            self._take_numbered(int(number[1] or number[2]), line[number.end() :])
        else:
            self._take_words(line.replace(BELOW_A_QUOTE, ""))

    def _enter(self, case: int | None) -> None:
        self.part, self.aside = self.parts.setdefault(case, Part(case)), None
        self.part.text += "\n"

    def _take_numbered(self, case: int, line: str) -> None:
        """Takes a line that starts with a number. The next numbers may follow on the same line."""
        above = self.aside.text if self.aside else self.part.text
        opens_a_list = case == 1 and (self.part.case or self.aside) and above.rstrip().endswith(":")
        while True:
            if case in self.written or opens_a_list:
                self.doubt = (
                    "I cannot tell which of your numbers are cases. Write each case's number "
                    "once, and use dashes for a list inside a ruling."
                )
            self.written.add(case)
            self._enter(case)
            following = re.search(rf"(?<=[.!?]) {case + 1}[.)] (?=[^\W\d])", line)
            self._take_words(line[: following.start()] if following else line)
            if not following:
                return
            case, line = case + 1, line[following.end() :]

    def _take_words(self, line: str) -> None:
        if not line.strip():
            # Words that stand below "To SEAT:" and an empty line are still for that seat.
            self.aside = self.aside if self.aside and self.aside.text.endswith(":") else None
            self.part.text += "\n"
            return
        words, special = self._split(line.strip())
        if words and self.aside:
            self.aside.text += f"\n{words}"
            self.aside.aside = f"{self.aside.aside}\n{words}".strip()
        elif words:
            self.part.text += f"\n{words}"
        if special:
            self.part.lines.append(special)
            if special.is_private:
                self.aside = special
            elif special.rest:
                self._take_words(special.rest)

    def _split(self, line: str) -> tuple[str, Line | None]:
        """A line's narration, and the changes or the aside that it is, or that it ends in."""
        starts = [0, *(end.end() for end in _SENTENCE_END.finditer(line))]
        for start in starts:
            rest = line[start:]
            found = self._as_an_aside(rest, is_inside_a_line=bool(start))
            if not found and (not start or len(rest) <= _LONGEST_ENDING):
                found = self._as_changes(rest)
            if found:
                return line[:start].strip(), found
        return line, None

    def _addressee(self, text: str) -> str | None:
        """The name in "To NAME:". Any other way to say "in private" must name a seat."""
        labelled = _LABELLED.fullmatch(text[:_LONGEST_ENDING])
        to = _TO.fullmatch(labelled[1]) if labelled else None
        if not to:
            return None
        name = to[1] or to[2]
        is_like_a_name = len(name.split()) <= 4 or any(word.istitle() for word in name.split())
        return name if self.table.seats_in(name) or (to[1] and is_like_a_name) else None

    def _as_an_aside(self, text: str, is_inside_a_line: bool) -> Line | None:
        other = _OTHER_WAYS_TO_SAY_TO.match(text[:_LONGEST_ENDING])
        if other and self.table.seats_in(name := other[1] or other[2] or other[3]):
            text = f"To {name}: {text[other.end() :]}".strip()
        comma = None if is_inside_a_line else _TO_WITH_A_COMMA.match(text)
        if comma and self.table.seats_in(comma[1]) and not self._addressee(text):
            why = f'For that seat alone, write "To {comma[1]}:". For everyone, start otherwise.'
            return Line(text, fault=why, is_private=True)
        if not (name := self._addressee(text) or ""):
            return None
        words, seats = text.partition(":")[2].lstrip("*_ "), self.table.seats_in(name)
        if seats and self._is_only_changes(words):
            why = f'To change a sheet, leave out the "To": "{name}: {words}".'
            return Line(text, fault=why, is_private=True)
        if seats:
            return Line(text, seats, aside=words, is_private=True)
        if is_inside_a_line and not self.table.nearest_seat(name):
            return None
        return Line(text, fault=self.table.no_such_seat(name), is_private=True)

    def _is_only_changes(self, text: str) -> bool:
        try:
            changes = read_changes(text[:_LONGEST_ENDING], self.table.keys)
        except NotAChange:
            return False
        is_signed = all(isinstance(one.value, int) or one.sign == "+" for one in changes)
        return is_signed and all(self.table.keys.find(one.key) for one in changes)

    def _as_changes(self, text: str) -> Line | None:
        labelled = _LABELLED.fullmatch(text)
        if not labelled:
            return self._without_a_seat(text)
        if _SENTENCE_END.search(labelled[1]) and not self.table.seats_in(labelled[1]):
            return self._without_a_seat(text)  # The colon is in a later sentence.
        label, rest, more = labelled[1], labelled[2], ""
        if label.lower() in _DOCKETS_LABELS:  # The game master has pasted a case.
            return None
        if stop := _STOP_AFTER_CHANGES.search(rest):
            rest, more = rest[: stop.start()], rest[stop.end() :]
        rest = rest.rstrip("*_) ")
        seats, keys = self.table.seats_in(label), self.table.keys
        if label.lower() in EVERYONE:
            seats = list(self.table.with_sheets)
        try:
            changes = read_changes(rest, keys)
        except NotAChange as piece:
            is_terse = len(rest.split()) <= _LONGEST_UNSIGNED and keys.are_counted_in(rest)
            if seats and (is_terse or _SIGNED.search(rest)):
                return Line(text, fault=f'I cannot read "{piece}" as a change. {HOW_TO_WRITE}.')
            return None if seats else self._without_a_seat(text)
        first = changes[0]
        is_known = bool(keys.find(first.key))
        # "Albion: we came - we saw" is speech, and "Weather: cold - wet" is narration.
        is_like_one = " " not in first.key or isinstance(first.value, int)
        if seats and (is_known or is_like_one):
            return Line(text.removesuffix(more).strip(), seats, changes, rest=more)
        if not seats and (is_known or (is_like_one and self.table.nearest_seat(label))):
            return Line(text, fault=self.table.no_such_seat(label))
        return None

    def _without_a_seat(self, text: str) -> Line | None:
        """A change that names no seat, or lacks the colon after it."""
        sentence = _SENTENCE_END.split(text, maxsplit=1)[0]
        is_signed = _SIGNED.search(sentence) or re.search(r"\w \+ \w", sentence)
        if len(sentence.split()) > 12 or not is_signed:
            return None
        if not self.table.keys.are_counted_in(sentence):
            return None
        example = next(iter(self.table.seats.values()))
        return Line(text, fault=f'Put the seat and a colon ahead of a change: "{example}: ...".')


def _unwrapped(lines: list[str]) -> list[str]:
    """The lines as their writer typed them, before a mail program broke the long ones."""
    whole: list[str] = []
    above = ""
    for line in map(str.strip, lines):
        if whole and line and _goes_on(whole[-1][-_LONGEST_ENDING:], above, line):
            whole[-1] += f" {line}"
        else:
            whole.append(line)
        above = line
    return whole


def _goes_on(ending: str, above: str, line: str) -> bool:
    """Whether a line is the rest of the one above it. `ending` is that one, itself made whole."""
    is_long = len(above) >= _WRAPPED and above[-1] not in '.!?:"”'
    if is_long and above.endswith(" To"):
        return True
    if _NUMBER.match(line) or re.match(rf"[^:.]{{1,60}}:|[-*•] |{BELOW_A_QUOTE}", line):
        return False
    if not _CHANGES_TO_THE_END.search(ending):
        return is_long
    # A long line of changes may well be followed by narration, which starts a sentence.
    is_a_sentence = line[0].isupper() and (len(line.split()) > 3 or line[-1] in ".!?")
    return above[-1] in ",+=" or (is_long and not above[-1].isdecimal() and not is_a_sentence)

"""A game master's plain writing, sorted into narration, rulings on cases, changes and asides."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from ..api import Change
from .changes import HOW_TO_WRITE, Keys, NotAChange, read_changes
from .ruling_text import NO_CASE, is_courtesy

EVERYONE = ("all", "everyone", "everybody")
_NUMBER = re.compile(
    r"[\s*_]*(?:(?:case|ruling|re:?)\s*)?[#(]?(\d{1,3})(?:\.\)|[.):]| [-–—])[*_]*(?:\s+|$)"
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
_DASH_FOR_A_COLON = re.compile(r"(to\s[^:]{1,60}?)\s+[-–—]+\s+", re.IGNORECASE)
_AND = re.compile(r"\s*(?:,|&|\band\b)\s*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?\"”)])\s+")
_SIGNED = re.compile(r"[^\W\d]\w*\s*[+=−-]\s*\d|(?<!\S)[+−-]\d")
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


@dataclass
class Part:
    """What stands under one number, or under none."""

    case: int | None
    text: str = ""
    lines: list[Line] = field(default_factory=list)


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
    if is_courtesy(sorter.parts[None].text):
        sorter.parts[None].text = ""
    return [part for part in sorter.parts.values() if part.text or part.lines]


class _Sorter:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.parts: dict[int | None, Part] = {None: Part(None)}
        self.part = self.parts[None]
        self.aside: Line | None = None
        """The paragraph that is being read, if it is not for everyone."""

    def take(self, line: str) -> None:
        number = _NUMBER.match(line) if self.table.has_cases else None
        if number or NO_CASE in line:
            case = int(number[1] or number[2]) if number else None
            self.part, self.aside = self.parts.setdefault(case, Part(case)), None
            line = line[number.end() :] if number else ""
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
            self.aside = special if self._addressee(special.text) else None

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
        return name if self.table.seats_in(name) or (to[1] and len(name.split()) <= 4) else None

    def _as_an_aside(self, text: str, is_inside_a_line: bool) -> Line | None:
        dashed = _DASH_FOR_A_COLON.match(text)
        if dashed and self.table.seats_in(dashed[1][3:]):
            text = f"{dashed[1]}: {text[dashed.end() :]}"
        name = self._addressee(text)
        if not name:
            return None
        words, seats = text.partition(":")[2].lstrip("*_ "), self.table.seats_in(name)
        if seats and self._is_only_changes(words):
            return Line(text, fault=f'To change a sheet, leave out the "To": "{name}: {words}".')
        if seats:
            return Line(text, seats, aside=words)
        if is_inside_a_line and not self.table.nearest_seat(name):
            return None
        return Line(text, fault=self.table.no_such_seat(name))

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
        label, rest = labelled[1], labelled[2].rstrip("*_) ")
        seats, keys = self.table.seats_in(label), self.table.keys
        if label.lower() in EVERYONE:
            seats = list(self.table.with_sheets)
        try:
            changes = read_changes(rest, keys)
        except NotAChange as piece:
            if seats and (keys.are_counted_in(rest) or _SIGNED.search(rest)):
                return Line(text, fault=f'I cannot read "{piece}" as a change. {HOW_TO_WRITE}.')
            return None if seats else self._without_a_seat(text)
        first = changes[0]
        is_known = bool(keys.find(first.key))
        # "Albion: we came - we saw" is speech, and "Weather: cold - wet" is narration.
        is_like_one = " " not in first.key or isinstance(first.value, int)
        if seats and (is_known or is_like_one):
            return Line(text, seats, changes)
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
    is_broken = False
    for line in map(str.strip, lines):
        starts_anew = _NUMBER.match(line) or re.match(r"[^:.]{1,60}:|[-*•] ", line)
        if is_broken and line and not starts_anew:
            whole[-1] += f" {line}"
        else:
            whole.append(line)
        is_long = len(line) >= _WRAPPED and line[-1] not in '.!?:"”'
        # A long line of changes may well be followed by narration.
        ending = whole[-1][-_LONGEST_ENDING:]
        ends_a_change = ":" in ending and _SIGNED.search(ending) and line[-1:].isdecimal()
        is_broken = (is_long and not ends_a_change) or (":" in ending and line.endswith(","))
    return whole

"""Telling what the sender wrote just now from what came along: quotes, forwards, signatures."""

import re
from dataclasses import dataclass, field

from ... import markers
from ...budget import spend
from .attributions import (
    QUOTED,
    Attribution,
    attribution_at,
    is_dated,
    may_be_a_letter,
    next_written,
    starts_old_message,
)
from .footers import is_footer

RULE = re.compile(r"[-_=*~—–]{3,}")
UNCLOSED, UNOPENED = "\ufdd0", "\ufdd1"
"""Noncharacters that stand where a quote's tag lacks its partner."""
_FRAMED = re.compile(r"(>{1,3}) ?[^>\s].* (<{1,3}|>>>)")
_SMILEY = re.compile(r">(?:[:;]-?[()DP]|[._]<)(?: |$)")
_OTHER_MARK = re.compile(r"\s*([|:}%])(?![-']?[()DPpO/](?:\s|$))")
_PREAMBLE = re.compile(
    r"(?:hi|hello|hey|dear|greetings)(?: \w+){0,2}[,.!]?|.{0,60}\b(?:below|inline)[.:!]?",
    re.IGNORECASE,
)
_LINES_OF_A_TITLE = 8
"""With its underline, and with the breaks and empty lines that a mail program may add."""
_JUDGE = re.compile(r"\bJudge\b(?! [A-Z][a-z])")
"""The name that all the judge's mail is sent under."""


@dataclass
class Fresh:
    lines: list[str] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)
    """Lines that may be the sender's or may be quoted. Orders in them are asked about."""
    signature: list[str] = field(default_factory=list)


def sift(text: str) -> Fresh:
    """Sorts a text's lines by whose they are. What is surely quoted is left out."""
    spend(text.count("\n") * 2)
    return _Sifter(_untitled(_unarmoured(text.split("\n")))).run()


class _Sifter:
    """One pass over a text, from top to bottom."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.at = 0
        """The next line to look at."""
        self.fresh = Fresh()
        self.into: list[str] | None = self.fresh.lines
        """Where plain lines go now. None inside an older message."""
        self.has_written = False
        """The sender has said more so far than a greeting or "see below"."""

    def run(self) -> Fresh:
        while self.at < len(self.lines):
            self.at += 1
            self._sort(self.at - 1)
        return self.fresh

    def _sort(self, n: int) -> None:
        line = self.lines[n]
        if _is_quoted(self.lines, n):
            self._skip_quoted(n)
        elif found := _markers_in(line):
            self._cross_markers(line, found)
        elif self.into is None:
            return
        elif UNOPENED in line:
            before, _, self.lines[n] = line.rpartition(UNOPENED)
            self._doubt_all_above()
            self.fresh.unsure.append(re.sub(f"[{UNCLOSED}{UNOPENED}]", "", before))
            self.at = n
        elif UNCLOSED in line:
            before, _, after = line.partition(UNCLOSED)
            self._keep(before)
            self.into, self.lines[n] = self.fresh.unsure, after.replace(UNCLOSED, "")
            self.at = n
        elif starts_old_message(self.lines, n):
            self._enter_old_message(n, self.into)
        elif attribution := attribution_at(self.lines, n):
            self._follow(attribution, n)
        elif line.strip() == "--" and self.into is self.fresh.lines:
            self.into = self.fresh.signature if line.startswith("-- ") else self.fresh.unsure
        else:
            self._keep(line)

    def _keep(self, line: str) -> None:
        bare = line.strip()
        if self.into is None or is_footer(bare):
            return
        self.into.append(line.rstrip())
        if bare and not self.has_written and self.into is not self.fresh.signature:
            self.has_written = not _PREAMBLE.fullmatch(bare[:200])

    def _doubt_all_above(self) -> None:
        self.fresh.unsure += self.fresh.lines
        self.fresh.lines.clear()

    def _skip_quoted(self, n: int) -> None:
        """Leaves a marked line out. What only looks like part of a quote is kept as unsure."""
        if self.into is None:
            return
        if self.into is self.fresh.signature:
            self.into = self.fresh.lines
        if self.into and self.into[-1]:
            self.into.append("")
        if _is_escaped_from(self.lines, n):
            self.fresh.unsure.append(self.lines[n][1:])
        elif _is_wrapped_quote(self.lines, n + 1):
            self.fresh.unsure.append(self.lines[n + 1])
            self.at += 1

    def _cross_markers(self, line: str, found: list[tuple[bool, str]]) -> None:
        """Enters or leaves one of the judge's own messages, pasted or quoted without marks."""
        (first_opens, _), (last_opens, mark) = found[0], found[-1]
        if self.into is not None:
            if first_opens:
                self.fresh.unsure.append(re.split("(?i)pbp", line, maxsplit=1)[0].strip())
            else:  # The end of a message with its top cut off.
                self._doubt_all_above()
        if last_opens:
            self.into = None
        else:
            self.into = self.fresh.unsure
            self.into.append(re.split(f"(?i){mark}", line)[-1].strip())

    def _enter_old_message(self, n: int, above: list[str]) -> None:
        """Leaves out all below a run of headers, unless the sender may have written there."""
        while above and (not above[-1].strip() or RULE.fullmatch(above[-1].strip())):
            above.pop()
        if may_be_a_letter(self.lines, n):
            self.into = self.fresh.unsure
            return
        end = _end_of_headers(self.lines, n)
        start = _quote_start(self.lines, end)
        starts_lower = start is not None and bool(_markers_in(self.lines[start]))
        if starts_lower or QUOTED.match(next_written(self.lines, end)):
            self.into, self.at = self.fresh.unsure, end
        else:
            self.into = None

    def _follow(self, attribution: Attribution, n: int) -> None:
        """Steps over an attribution, and decides whose the lines below it are."""
        self.at = n + attribution.span
        if attribution.before:
            self._keep(attribution.before)
        if attribution.after.strip():
            self.at -= 1
            self.lines[self.at] = attribution.after
        is_marked = _marks_quote(self.lines, self.at)
        if attribution.sure:
            if not is_marked:
                self.into = self._place_below(attribution)
        elif is_marked:
            self.fresh.unsure += attribution.text.split(", ")  # "build 2 farms, as Bram wrote:"
        elif self.has_written or attribution.text.endswith(":"):
            self.into = self.fresh.unsure
        else:  # A dateline that heads the post.
            self._keep(attribution.text)

    def _place_below(self, attribution: Attribution) -> list[str] | None:
        """Where the unmarked lines below an attribution go.

        They are the older message, unless that turns out to start further down.
        """
        start = _quote_start(self.lines, self.at)
        if start is None:
            # Nobody sends a mail to add nothing, so the sender's words may well be down there.
            return None if self.has_written else self.fresh.unsure
        if self.into is self.fresh.unsure:
            return self.into
        # The judge's messages start with a marker, so nothing above the quote is part of one.
        if _JUDGE.search(attribution.text):
            return self.fresh.lines
        if not self.has_written and _markers_in(self.lines[start]):
            return self.fresh.lines
        return self.fresh.unsure


def _markers_in(line: str) -> list[tuple[bool, str]]:
    spend(1 + len(line) // 10)
    return markers.find(line) if "pbp" in line.lower() else []


def _untitled(lines: list[str]) -> list[str]:
    """Without the titles of the judge's messages, so that each message starts with its marker."""
    kept: list[str] = []
    for line in lines:
        if "pbp" in line.lower() and (checksum := markers.checksum_in(line)):
            for count in range(1, min(len(kept), _LINES_OF_A_TITLE) + 1):
                spend(60)
                if markers.checksum("".join(above[:300] for above in kept[-count:])) == checksum:
                    del kept[-count:]
                    break
        kept.append(line)
    return kept


def _quote_start(lines: list[str], n: int) -> int | None:
    """The first marked line or opening marker from n on. None if another message starts first."""
    for at in range(n, len(lines)):
        if _is_quoted(lines, at):
            return at
        if found := _markers_in(lines[at]):
            opens, _ = found[0]
            return at if opens else None
        if starts_old_message(lines, at) or attribution_at(lines, at):
            return None
    return None


def _is_quoted(lines: list[str], n: int) -> bool:
    """Is line n marked as a quote? ">>> build 2 farms <<<" and ">:)" are not."""
    if not QUOTED.match(lines[n]):
        return False
    bare = lines[n].strip()
    spend(2)
    if _SMILEY.match(bare):
        return _is_beside_quote(lines, n)
    framed = _FRAMED.fullmatch(bare) if bare.endswith(("<", ">")) else None
    if not framed or len(framed[1]) > len(framed[2]):
        return True
    # A quoted attribution, wrapped at the bracket before its address.
    return framed[2] == "<" and is_dated(bare[-400:])


def _is_beside_quote(lines: list[str], n: int) -> bool:
    beside = [*lines[max(n - 1, 0) : n], *lines[n + 1 : n + 2]]
    return any(QUOTED.match(line) for line in beside)


def _is_escaped_from(lines: list[str], n: int) -> bool:
    """Could a mail server have put the ">" there, as some do before a line's opening "From"?"""
    return lines[n].startswith(">From ") and not _is_beside_quote(lines, n)


def _end_of_headers(lines: list[str], n: int) -> int:
    """The first line after the run of headers that starts at n."""
    end = n + 1
    while end < min(n + 12, len(lines)) and lines[end].strip():
        if QUOTED.match(lines[end]) or _markers_in(lines[end]):
            break
        end += 1
    return end


def _unarmoured(lines: list[str]) -> list[str]:
    """Without the framing of a clear-signed message (RFC 4880, section 7)."""
    kept, state = [], "plain"
    for line in lines:
        if line.startswith("-----BEGIN PGP "):
            state = "headers" if "SIGNED MESSAGE" in line else "block"
        elif state == "headers":
            state = "headers" if line.strip() else "signed"
        elif state == "block":
            state = "plain" if line.startswith("-----END PGP ") else "block"
        else:
            kept.append(line.removeprefix("- ") if state == "signed" else line)
    return kept


def _is_wrapped_quote(lines: list[str], n: int) -> bool:
    """Is line n the tail of a long quoted line, which a mailer wrapped and left unmarked?"""
    above, around = lines[n - 1].rstrip(), lines[n : n + 2]
    if len(around) < 2 or QUOTED.match(around[0]) or not QUOTED.match(around[1]):
        return False
    return len(above) >= 66 and above[-1] not in ".!?:)" and around[0][:1].islower()


def _marks_quote(lines: list[str], n: int) -> bool:
    """Is the quote that starts at n marked line by line? A mark of another kind is made a ">"."""
    run = [line for line in lines[n : n + 8] if line.strip()][:2]
    if len(run) == 2 and (mark := _other_mark(run[0])) and _other_mark(run[1]) == mark:
        spend(len(lines) - n)
        inside = False
        for at in range(n, len(lines)):
            # Within the quote, a table's row is quoted too.
            inside = _other_mark(lines[at]) == mark or (inside and lines[at].startswith(mark))
            if inside:
                lines[at] = ">"
    return bool(QUOTED.match(next_written(lines, n)))


def _other_mark(line: str) -> str:
    """The "|", ":", "}" or "%" that marks a line as quoted. A smiley or a table's row has none."""
    spend(len(line) // 100)
    found = _OTHER_MARK.match(line)
    return found[1] if found and line.count(found[1]) < 3 else ""

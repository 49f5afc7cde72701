"""Telling what the sender wrote just now from what came along: quotes, forwards, signatures.

Quotes without ">" are known by their shape (addresses, dates, a run of header lines), so that
their language does not matter.
"""

import re
from dataclasses import dataclass, field

from ... import markers

RULE = re.compile(r"[-_=*~—–]{3,}")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_CLOCK = re.compile(r"(?<!\d)\d{1,2}\s?[:h時]\s?\d\d(?!\d)|(?<!\d)\d{1,2}\.\d\d(?![\d.])")
_DATE = re.compile(r"(?<![\d,])(19|20)\d\d(?!\d)|(?<!\d)\d{1,2}[./-]\d{1,2}[./-]\d\d(?!\d)")
_HEADER = re.compile(r"\*{0,2}([^\W\d][^:\d]{0,24}?)\s?\*{0,2}:\*{0,2}\s*(\S.*)")
_FROM = {
    "from",
    "von",
    "de",
    "da",
    "van",
    "fra",
    "från",
    "od",
    "от",
    "差出人",
    "发件人",
    "보낸 사람",
}
_TITLED_RULE = re.compile(r"[-_=—]{2,} ?([^-_=—]{3,60}?) ?[-_=—]{2,}(.*)")
_QUOTE_TITLES = re.compile(
    r"origin|forward|ursprüng|weitergeleit|transféré|reenviad|inoltrat|encaminhad|oorspronkelijk"
    r"|doorgestuurd|исходное|пересыла|元のメッセージ|転送|原始邮件|reply message",
    re.IGNORECASE,
)
_OLD_MESSAGE = re.compile(
    r"messag|nachricht|mensa|bericht|mail|сообщ|メッセージ|邮件", re.IGNORECASE
)
_WROTE = re.compile(
    r"wrote|writes|schrieb|écrit|escribió|scritto|schreef|escreveu|skrev|писал|пишет"
)
_DAY = re.compile(r"\b(mon|tues|wednes|thurs|fri|satur|sun)day\b|\byesterday\b|\d", re.IGNORECASE)
_QUOTED = re.compile(r"\s*(>|[A-Z]{2,3}>\s)")
_STOCK_FOOTER = re.compile(r"(sent (from|with|via) |get outlook for ).{0,50}$", re.IGNORECASE)
_LONGEST = 400
UNCLOSED, UNOPENED = "\ufdd0", "\ufdd1"
"""Noncharacters that stand where a quote's tag lacks its partner."""


@dataclass
class Fresh:
    lines: list[str] = field(default_factory=list)
    unsure: list[str] = field(default_factory=list)
    """Lines that may be the sender's or may be quoted. Orders in them are asked about."""
    signature: list[str] = field(default_factory=list)


def sift(text: str) -> Fresh:
    lines = _unarmoured(text.split("\n"))
    fresh = Fresh()
    into: list[str] | None = fresh.lines
    n = 0
    while n < len(lines):
        line, bare = lines[n], lines[n].strip()
        n += 1
        if _QUOTED.match(line) and not bare.endswith((" <", " <<", " <<<", " >>>")):
            if into is fresh.signature:
                into = fresh.lines
            if into and into[-1]:
                into.append("")
            n += _is_wrapped_quote(lines, n)
        elif "pbp" in bare.lower() and (found := markers.find(bare)):
            if not found[0][0] and into is not None:  # The end of a message with its top cut off.
                fresh.unsure += fresh.lines
                fresh.lines.clear()
            into = None if found[-1][0] else fresh.unsure
        elif into is None:
            continue
        elif UNOPENED in line:
            before, _, lines[n - 1] = line.rpartition(UNOPENED)
            fresh.unsure += [*fresh.lines, re.sub(f"[{UNCLOSED}{UNOPENED}]", "", before)]
            fresh.lines.clear()
            n -= 1
        elif UNCLOSED in line:
            before, _, after = line.partition(UNCLOSED)
            into.append(before)
            into, lines[n - 1] = fresh.unsure, after.replace(UNCLOSED, "")
            n -= 1
        elif _starts_old_message(lines, n - 1):
            while into and (not into[-1].strip() or RULE.fullmatch(into[-1].strip())):
                into.pop()
            into = None
        elif span := _attribution(lines, n - 1):
            n += span - 1
            if not _marks_quote(lines, n):
                into = None
        elif bare.endswith(":") and _WROTE.search(bare) and _QUOTED.match(_next_written(lines, n)):
            continue
        elif bare.endswith(":") and _WROTE.search(bare[-30:]) and _DAY.search(bare):
            into = fresh.unsure
        elif bare == "--" and into is fresh.lines:
            into = fresh.signature if line.startswith("-- ") else fresh.unsure
        elif not _STOCK_FOOTER.match(bare):
            into.append(line.rstrip())
    return fresh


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
    if len(around) < 2 or _QUOTED.match(around[0]) or not _QUOTED.match(around[1]):
        return False
    return len(above) >= 66 and above[-1] not in ".!?:)" and around[0][:1].islower()


def _next_written(lines: list[str], n: int) -> str:
    return next((line for line in lines[n : n + 6] if line.strip()), "")


def _marks_quote(lines: list[str], n: int) -> bool:
    """Is the quote that starts at n marked line by line? A mark of another kind is made a ">"."""
    first = _next_written(lines, n)
    mark = first.lstrip()[:1]
    run = [line for line in lines[n : n + 8] if line.strip()][:2]
    if mark in "|:}%" and len(run) == 2 and run[1].lstrip()[0] == mark and first.count(mark) < 3:
        lines[n:] = [">" if line.lstrip().startswith(mark) else line for line in lines[n:]]
    return bool(_QUOTED.match(_next_written(lines, n)))


def _is_dated(text: str) -> bool:
    return bool(_CLOCK.search(text) and (_DATE.search(text) or len(re.findall(r"\d+", text)) > 2))


def _attribution(lines: list[str], n: int) -> int:
    """How many lines from n make up an "On DATE, NAME <ADDRESS> wrote:"; 0 if they do not."""
    first = lines[n].strip()
    if len(first) > _LONGEST or not (_ADDRESS.search(first) or _CLOCK.search(first)):
        return 0
    text = ""
    for span, line in enumerate(lines[n : n + 3], 1):
        if not line.strip() or (
            text and _QUOTED.match(line) and text.count("<") <= text.count(">")
        ):
            break
        text = f"{text} {line.strip(' -')}"[:_LONGEST]
        dated, addressed = _is_dated(text), _ADDRESS.search(text)
        ends = text.endswith(":") or (dated and addressed and len(text.split()) <= 18)
        runs_on = dated and addressed and re.search(r">[^:]{0,30}:\s", text)
        wrote = _WROTE.search(text[-40:]) or text.endswith((">:", "):"))
        quoted = _QUOTED.match(_next_written(lines, n + span))
        # The line may be wrapped just before its last word, which then belongs to it.
        last_word = re.fullmatch(
            r"[^\s:]+( [^\s:]+)? ?:", "".join(lines[n + span : n + span + 1]).strip()
        )
        if not text.endswith(":") and last_word and span < 3:
            continue
        if runs_on or (
            ends and (dated or addressed) and (wrote or quoted or (dated and addressed))
        ):
            return span
        if text.endswith((".", "!", "?")) and not text.endswith(".m."):
            break
    return 0


def _starts_old_message(lines: list[str], n: int) -> bool:
    first = lines[n].strip()[:_LONGEST]
    if not first:
        return False
    titled = _TITLED_RULE.fullmatch(first)
    title = titled[1] if titled else first if first.endswith(":") and len(first) < 50 else ""
    if _QUOTE_TITLES.search(title) and _OLD_MESSAGE.search(title):
        # Some programs write this line and then mark the quote after all.
        ahead = [line for line in lines[n + 1 : n + 6] if line.strip()][:3]
        marked = any(_QUOTED.match(line) for line in ahead)
        return not marked and (bool(titled) or _is_header_block(lines, n + 1))
    if titled and _ADDRESS.search(first) and _DATE.search(first):
        return True
    return ":" in first and _is_header_block(lines, n)


def _is_header_block(lines: list[str], n: int) -> bool:
    """A run of "Label: value" lines that opens with a sender or a date. A sheet has neither."""
    headers: list[tuple[str, str]] = []
    strays = 0
    for line in filter(None, (line.strip()[:_LONGEST] for line in lines[n : n + 12])):
        if found := _HEADER.fullmatch(line):
            headers.append((found[1].lower(), found[2]))
        elif not headers or strays or not (_ADDRESS.search(line) or line.endswith((">", "]"))):
            break
        else:
            strays += 1
            headers[-1] = (headers[-1][0], f"{headers[-1][1]} {line}")
    if not headers:
        return False
    label, value = headers[0]
    addressed = any(_ADDRESS.search(value) for _, value in headers)
    dated = any(
        _is_dated(value) or _DATE.search(value) for _, value in headers if not value.isdigit()
    )
    if label in _FROM and addressed and dated:
        return True
    opens = label in _FROM or _ADDRESS.search(value) or _is_dated(value)
    # A sender given by name alone, under a label in a language that is not listed.
    opens = opens or (
        len(headers) >= 4
        and _is_dated(headers[1][1])
        and not re.search(r"\d", value)
        and value.istitle()
    )
    worded = sum(not value[0].isdigit() or _is_dated(value) for _, value in headers[:4])
    return bool(
        opens and ((worded >= 3 and (addressed or dated)) or (worded >= 2 and addressed and dated))
    )

"""The words of a game master's mail that are a ruling: no quote, command, greeting or sign-off."""

import re
from collections.abc import Iterator, Sequence

from ..budget import counting, spend
from . import limits
from .structure.lines import COMMAND
from .text import fresh
from .text.attributions import QUOTED
from .text.mail import Mail

END_OF_CASES = "How to rule"
"""The heading below a docket's last case."""
NO_CASE = "\ufdd2"
"""A noncharacter, on the line above words that answer no quoted case."""
_HEADING_COMPARED = 30
"""In letters. Mail programs wrap a longer line."""
_GREETING = re.compile(r"(?:hi|hello|hey|dear)(?: [\w-]+){0,2}[,!.]?", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"(?:many thanks|thanks|thank you|thx|cheers|(?:best |kind )?regards|best|yours)"
    r"(?:[,!.]+(?: [\w-]+){0,2})?",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    r"(?:(?:ok|okay|yes|yep|no|sure|looks?|that|this|is|all|good|fine|great|right|to me|thanks?|you"
    r"|please|now|release|publish|send|it|them|out|go|ahead|lgtm|approved?|done|and|here|are|my"
    r"|the|round|results|report|rulings?|below|inline|see|sorry|oops|correction|also|hi|judge)\b"
    r"[\s\d,.:;!-]*+){1,12}",
    re.IGNORECASE,
)
_LONGEST_SIGNATURE = 6
"""In words."""


def ruling_in_mail(mail: Mail, headings: Sequence[str], commands: Sequence[str]) -> str:
    """What a mail says besides `commands`. Words under a quoted case get that case's number.

    `headings` are the first lines of the docket's cases.
    """
    try:
        with counting():
            text = fresh.of_mail(_numbered(text, headings) for text in mail.texts())
    except limits.OverLimit:
        return ""  # The usual reading has said so.
    return ruling_in_text("\n".join(text.lines), commands)


def ruling_in_text(text: str, commands: Sequence[str]) -> str:
    lines = list(_without_commands(text.strip().split("\n"), commands))
    if lines and _GREETING.fullmatch(lines[0].strip()):
        del lines[0]
    written = [n for n, line in enumerate(lines) if line.strip()]
    for n in written[-3:]:
        if _SIGN_OFF.fullmatch(lines[n].strip()) and _is_a_signature(lines[n:]):
            del lines[n:]
            break
    return "\n".join(lines).strip()


def is_courtesy(text: str) -> bool:
    """Whether some words are for the judge, as "Looks good, thanks" is, and no narration."""
    return bool(_COURTESY.fullmatch(text.strip()))


def _is_a_signature(lines: Sequence[str]) -> bool:
    text = " ".join(lines)
    return len(text.split()) <= _LONGEST_SIGNATURE and not re.search(r"[\d:]", text)


def _without_commands(lines: Sequence[str], commands: Sequence[str]) -> Iterator[str]:
    """Leaves out each command with the lines that it runs on over, and a name below `!release`."""
    rest = ""
    for n, line in enumerate(lines):
        words = " ".join(line.split())
        if mark := COMMAND.match(line):
            first = " ".join(line[mark.end() :].split())
            whole = (" ".join(command.split()) for command in commands)
            rest = next((one for one in whole if one.startswith(first)), first)[len(first) :]
            below = lines[n + 1 : n + 9]
            is_last = first.lower().startswith("release") and len(lines) <= n + 9
            if is_last and n and len(" ".join(below).split()) <= 2 and _is_a_signature(below):
                return
            yield ""
        elif words and rest.lstrip().startswith(words):
            rest = rest.lstrip()[len(words) :]
        else:
            rest = ""
            yield line


def _numbered(text: str, headings: Sequence[str]) -> str:
    """The text, with a line above each run of fresh words that says which case was quoted last."""
    numbers = {_letters(heading): n for n, heading in enumerate(headings, 1)}
    lines = text.split("\n")
    spend(len(lines))
    kept: list[str] = []
    mark, is_below_a_quote = "", False
    for n, line in enumerate(lines):
        if QUOTED.match(line):
            is_below_a_quote = True
            if number := numbers.get(_letters(line)):
                mark = f"{number}."
            elif mark and _letters(line) == _letters(END_OF_CASES):
                mark = NO_CASE
        elif line.strip() and is_below_a_quote and not _is_a_wrapped_quote(lines, n):
            is_below_a_quote = False
            kept += ["", mark] if mark else []
        kept.append(line)
    return "\n".join(kept)


def _letters(line: str) -> str:
    return "".join(filter(str.isalnum, line[:200].casefold()))[:_HEADING_COMPARED]


def _is_a_wrapped_quote(lines: Sequence[str], n: int) -> bool:
    """Whether a line is the tail of a long quoted one, which a mail program left unmarked."""
    is_between = n + 1 < len(lines) and QUOTED.match(lines[n - 1]) and QUOTED.match(lines[n + 1])
    return bool(is_between and lines[n][:1].islower() and len(lines[n - 1]) > 60)

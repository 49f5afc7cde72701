"""The words of a game master's mail that are a ruling: no quote, command, greeting or sign-off."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...budget import counting, spend
from ...markup import parse_bbcode, to_text
from .. import limits
from ..structure.lines import COMMAND
from ..text import fresh
from ..text.attributions import QUOTED
from ..text.mail import Mail

END_OF_CASES = "How to rule"
"""The heading below a docket's last case."""
BELOW_A_QUOTE = "\ufdd2"
"""A noncharacter, on the line above fresh words. The number of the case that was quoted follows."""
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
_REMARK = re.compile(
    r"(?:sorry|oops|whoops|correction|thanks|thank you|sure thing|sure|ok|okay|ps)\s*[,.:!-]"
    r"|(?:oops|whoops)\b|(?:sorry )?(?:I )?forgot\b|here (?:are|is) (?:my|the) (?:rest|ruling)",
    re.IGNORECASE,
)
_LEADS_TO_A_MEND = re.compile(
    r"\b(?:so|again|instead|fixed|corrected)\s*:$|\b(?:redoing|re-?sending|typos?)\b"
    r"|\b(?:my|that|ignore the) (?:last|previous) (?:one|e?-?mail|ruling|reply|message)\b",
    re.IGNORECASE,
)
_PART_OF_A_RULING = re.compile(
    r"\s*(?:\d{1,3}[.)](?: |$)|to [^:]{1,60}:|[^:]{1,60}:\s*[^\W\d][\w ]{0,40}[+=-] ?\w)",
    re.IGNORECASE,
)
_END_OF_A_PART = re.compile(r"----\s*$|pbp-end-|To send the report out")
_LONGEST_REMARK = 30
_LONGEST_SIGNATURE = 6
"""Both are in words."""


def ruling_in_mail(mail: Mail, headings: Sequence[str], commands: Sequence[str]) -> str:
    """What a mail says besides `commands`. Words under a quoted case get that case's number.

    `headings` are the first lines of the docket's cases.
    """
    return _ruling_in(mail.texts_in_full, headings, commands)


def ruling_in_post(bbcode: str, headings: Sequence[str], commands: Sequence[str]) -> str:
    """The same, for a private message."""
    return _ruling_in(lambda: [_as_a_mail(bbcode)], headings, commands)


def _as_a_mail(bbcode: str) -> str:
    """The text with its quotes marked as a mail program marks them."""
    tree = parse_bbcode(bbcode)
    for node in list(tree.walk()):
        if node.tag == "s":
            node.children = []
    return to_text(tree)


def _ruling_in(
    texts: Callable[[], Iterable[str]], headings: Sequence[str], commands: Sequence[str]
) -> str:
    try:
        with counting():
            text = fresh.of_mail(_numbered(text, headings) for text in texts())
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
    text = "\n".join(lines).strip()
    return text if re.sub(rf"{BELOW_A_QUOTE}\d*", "", text).strip() else ""


def is_courtesy(text: str) -> bool:
    """Whether some words say no more than "Looks good, thanks"."""
    return bool(_COURTESY.fullmatch(text.strip()))


def is_a_remark(text: str) -> bool:
    """Whether some words are for the judge, as "Sorry, I forgot case 2" is, and no narration."""
    is_short = 0 < len(text.split()) <= _LONGEST_REMARK
    return is_short and bool(_REMARK.match(text) or _LEADS_TO_A_MEND.search(text))


def words_below_release(text: str) -> str:
    """What stands below `!release` and is left out, unless it is no more than a signature."""
    lines = text.split("\n")
    below = [line for line in lines[_end_of(lines) :] if not COMMAND.match(line)]
    return "" if len(" ".join(below).split()) <= _LONGEST_SIGNATURE else " ".join(below).strip()


def _end_of(lines: Sequence[str]) -> int:
    """Where a ruling ends. Below `!release` stands a signature, unless it is plainly a ruling."""
    for n, line in enumerate(lines):
        mark = COMMAND.match(line)
        if mark and line[mark.end() :].lower().startswith("release"):
            goes_on = any(map(_PART_OF_A_RULING.match, lines[n + 1 :]))
            if not goes_on and not any(BELOW_A_QUOTE in one and one[1:] for one in lines[n:]):
                return n
    return len(lines)


def _is_a_signature(lines: Sequence[str]) -> bool:
    """Whether a sign-off has only a name below it."""
    name = " ".join(lines[1:])
    return len(name.split()) <= _LONGEST_SIGNATURE and not re.search(r"[\d:]|[.!?]\s*$", name)


def _without_commands(lines: Sequence[str], commands: Sequence[str]) -> Iterator[str]:
    """Leaves out each command, with the lines that it runs on over."""
    whole, rest = [" ".join(command.split()) for command in commands], ""
    for line in lines[: _end_of(lines)]:
        words = " ".join(line.split())
        if mark := COMMAND.match(line):
            first = " ".join(line[mark.end() :].split())
            rest = next((one for one in whole if one.startswith(first)), first)[len(first) :]
            yield ""
        elif words and rest.lstrip().startswith(words):
            rest = rest.lstrip()[len(words) :]
        else:
            rest = ""
            yield line


def _numbered(text: str, headings: Sequence[str]) -> str:
    """The text, with a line above each run of fresh words that says which case was quoted last."""
    numbers = {_letters(heading): n for n, heading in enumerate(headings, 1)}
    # The report below the docket has each case again, without its number.
    unnumbered = [_letters(heading.partition(" ")[2]) for heading in headings]
    numbers |= {one: n for n, one in enumerate(unnumbered, 1) if unnumbered.count(one) == 1}
    lines = text.split("\n")
    spend(len(lines))
    kept: list[str] = []
    mark, is_below_a_quote = "", False
    for n, line in enumerate(lines):
        if QUOTED.match(line):
            is_below_a_quote = True
            if number := numbers.get(_letters(line)):
                mark = f"{BELOW_A_QUOTE}{number}"
            elif mark and (_letters(line) == _letters(END_OF_CASES) or _END_OF_A_PART.search(line)):
                mark = BELOW_A_QUOTE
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

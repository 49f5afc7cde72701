"""A rulebook's text as TOML: reading it, saying plainly what is wrong, and finding a key's line."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from pbp.api import RulesError

from ..limits import DEEPEST
from ..names import plain
from .mistakes import Path, quoted

_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_KEY = rf"{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+"
# tomllib takes the square of the length of a dotted key.
_TOO_DEEP = re.compile(rf"(?:\.[ \t]*+{_PART}[ \t]*+){{{DEEPEST}}}")
_HEADING = re.compile(rf"\s*\[\[?\s*({_KEY})\s*\]")
_ASSIGNMENT = re.compile(rf"\s*({_KEY})\s*=")
_QUOTED = "'[^']*'|\"[^\"]*\""
_TYPOGRAPHY = str.maketrans("“”„«»‘’−–", '"""""\'\'--')
_SPACES = str.maketrans({"\u00a0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None})
_LONGEST_LINE_TRIED = 3_000
_ADVICE = (
    (
        r"^\s*\[[^\]\"']*\w[ \t]+\w",
        'A name with a space needs quotes, as in [things."trade post"].',
    ),
    (r"^\s*\[[^\]]*$", "The heading lacks its closing ]."),
    (r"^\s*[\w.]+(?:[ \t]+\w+)+\s*=", 'A name with a space needs quotes, as in "war chest" = 5.'),
    (r"^\s*\[?[^=\"']*[^\x00-\x7f][^=\"']*[=\]]", "A name with an accent needs quotes around it."),
    (r"^\s*results\.[^\"'=]*[.+][^\"'=]*=", 'A range needs quotes, as in results."4..6".'),
    (r"^\s*[\w.\"' ]+:", "Write = between a name and its value, not a colon."),
    (r"^[^=\[\]{}\"]*$", "This is no 'name = value' line. Start a remark with #."),
    (r'^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$', "A quotation mark lacks its partner."),
    (r",\s*\}", "Leave out the comma ahead of the }."),
    (r"(?i)^\s*(?:cost|gives|each_round)\s*=\s*[-+]?\d", "Write it as in { gold = 4, wood = 2 }."),
    (r"=\s*(?:#|$)", "A value is missing after the =."),
    (r"=\s*-?\d{1,3}(?:[, ]\d{3})+\s*(?:[#},]|$)", "Write a number without commas, as in 1200."),
    (r"(?i)=\s*(?:true|false|yes|no)\b(?<!true)(?<!false)", "Write true or false."),
    (r"=\s*(?:True|False|TRUE|FALSE)\b", "Write true or false in small letters."),
    (r"\{[^}\"']*:", "Write = between a name and its value, not a colon."),
    (r"[{,]\s*\w+[ \t]+\w+\s*=", 'A name with a space needs quotes, as in "war chest" = 5.'),
    (r"[\d\"]\s+[\w.]+\s*=[^=]", "Put a comma between the entries, or each on its own line."),
    (r"=\s*\[\s*[^\W\d]", 'Each name in a list needs quotes, as in ["gold", "wood"].'),
    (r"\\", "Leave out the backslash, or write it twice."),
    (
        r"=\s*(?!true\b|false\b)(?:-?[^\W\d]|[=(]|-?\d+\s*[^\s\d,#}\]])",
        'Words and formulas need quotes, as in needs = "army > 0".',
    ),
)


def table_in(name: str, text: str) -> dict[str, Any]:
    """The file's tables. Raises a RulesError that names the line at fault."""
    text = text.translate(_SPACES)
    if deep := _TOO_DEEP.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise RulesError(f"{name}, line {line}: A name can have {DEEPEST} parts between its dots.")
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    lines = [_with_plain_signs(line) for line in text.split("\n")]
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise RulesError(f"{name}: Its brackets are nested more than {DEEPEST} deep.") from None
    except ValueError as error:
        raise RulesError(_explained(name, lines, str(error))) from None


def lines_of_keys(text: str) -> dict[Path, int]:
    """The line on which each heading and key is first written. The keys are in plain spelling."""
    found: dict[Path, int] = {}
    heading: Path = ()
    event_tables = 0
    for number, line in enumerate(text.translate(_SPACES | _TYPOGRAPHY).split("\n"), 1):
        if match := _HEADING.match(line):
            path = heading = _path(match[1])
            if path == ("events",):
                event_tables += 1
            if path[0] == "events" and event_tables > 1:
                path = heading = (spelling(f"events {event_tables}"), *path[1:])
        elif match := _ASSIGNMENT.match(line):
            path = heading + _path(match[1])
        else:
            continue
        for length in range(1, len(path) + 1):
            found.setdefault(path[:length], number)
    return found


def spelling(key: str) -> str:
    """A key as `lines_of_keys` has it. A range keeps its dots."""
    return plain(key) if re.search(r"[^\W\d]", key) else key.strip()


def _path(key: str) -> Path:
    return tuple(spelling(part.strip("\"'")) for part in re.findall(_PART, key))


def _with_plain_signs(line: str) -> str:
    """A line without the quotes and dashes that a phone puts in, if those are what spoils it."""
    if line.isascii() or len(line) > _LONGEST_LINE_TRIED or _is_toml(line):
        return line
    quotes_only = re.sub("[“”„«»]", '"', line)
    for mended in (quotes_only, line.translate(_TYPOGRAPHY)):
        # It may open or close a long text, or be one of a list's lines.
        if _is_toml(mended) or '"""' in mended or _is_toml(f"a = [{mended}\n]"):
            return mended
    return line


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _explained(name: str, lines: list[str], error: str) -> str:
    """tomllib's complaint, in words for someone who does not program."""
    if lines[0].startswith(("{\\rtf", "PK\x03\x04", "%PDF")):
        return f"{name} is not plain text. Save it from a text editor, as plain text."
    if "integer string conversion" in error:
        return f"{name}: A number can have 18 digits."
    place = re.search(r"at line (\d+)", error)
    number = int(place[1]) if place else _last_opening(lines)
    if re.search("twice|overwrite|Duplicate|redefine|mutate", error):
        advice = "That name is given twice. Keep one, and put all that belongs to it together."
    elif "Unclosed array" in error:
        advice = "A list here, or just above, lacks a comma or its closing ]."
    elif not place and lines[number - 1].count('"""') == 1:
        advice = 'A long text starts here, and lacks its closing """.'
    elif _leaves_a_brace_open(lines[number - 1][:_LONGEST_LINE_TRIED]):
        advice = "What starts with { must end with } on the same line. Keep it all on one line."
    else:
        line = lines[number - 1][:_LONGEST_LINE_TRIED]
        fitting = (text for pattern, text in _ADVICE if re.search(pattern, line))
        advice = next(fitting, "Check its quotes, commas and brackets.")
    return f"{name}, line {number}: I cannot read {quoted(lines[number - 1])}. {advice}"


def _leaves_a_brace_open(line: str) -> bool:
    """Braces in quotes do not count, as those of "{seat}". An open quote is another mistake."""
    bare = re.sub(_QUOTED, "", line).partition("#")[0]
    return "=" in bare and '"' not in bare and bare.count("{") > bare.count("}")


def _last_opening(lines: list[str]) -> int:
    """The line at fault, where the text ended too soon."""
    long_texts = [n for n, line in enumerate(lines, 1) if line.count('"""') % 2]
    if len(long_texts) % 2:
        return long_texts[-1]
    return max((n for n, line in enumerate(lines, 1) if line.strip()), default=1)

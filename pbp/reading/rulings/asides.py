"""Words for one seat alone. Whatever may be meant so is never left as narration."""

import re

from .changes import NotAChange, read_changes
from .table import LABELLED, LONGEST_LOOK, Line, Table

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


def as_an_aside(table: Table, text: str, is_inside_a_line: bool) -> Line | None:
    """The aside that a text starts, which is at fault if its seat is in doubt."""
    other = _OTHER_WAYS_TO_SAY_TO.match(text[:LONGEST_LOOK])
    if other and table.seats_in(name := other[1] or other[2] or other[3]):
        text = f"To {name}: {text[other.end() :]}".strip()
    comma = None if is_inside_a_line else _TO_WITH_A_COMMA.match(text)
    if comma and table.seats_in(comma[1]) and not _addressee(table, text):
        why = f'For that seat alone, write "To {comma[1]}:". For everyone, start otherwise.'
        return Line(text, fault=why, is_private=True)
    if not (name := _addressee(table, text) or ""):
        return None
    words, seats = text.partition(":")[2].lstrip("*_ "), table.seats_in(name)
    if seats and _is_only_changes(table, words):
        why = f'To change a sheet, leave out the "To": "{name}: {words}".'
        return Line(text, fault=why, is_private=True)
    if seats:
        return Line(text, seats, aside=words, is_private=True)
    if is_inside_a_line and not table.nearest_seat(name):
        return None
    return Line(text, fault=table.no_such_seat(name), is_private=True)


def _addressee(table: Table, text: str) -> str | None:
    """The name in "To NAME:". Any other way to say "in private" must name a seat."""
    labelled = LABELLED.fullmatch(text[:LONGEST_LOOK])
    to = _TO.fullmatch(labelled[1]) if labelled else None
    if not to:
        return None
    name = to[1] or to[2]
    is_like_a_name = len(name.split()) <= 4 or any(word.istitle() for word in name.split())
    return name if table.seats_in(name) or (to[1] and is_like_a_name) else None


def _is_only_changes(table: Table, text: str) -> bool:
    try:
        changes = read_changes(text[:LONGEST_LOOK], table.keys)
    except NotAChange:
        return False
    is_signed = all(isinstance(one.value, int) or one.sign == "+" for one in changes)
    return is_signed and all(table.keys.find(one.key) for one in changes)

"""Lengths of time, as people write them."""

import re
from datetime import UTC, datetime
from typing import Annotated

from pydantic import BeforeValidator

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_PART = (
    r"(\d{1,9}(?:\.\d+)?)\s*(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?"
    r"|s(?:ec(?:ond)?s?)?)"
)


def seconds(text: object) -> float:
    """Reads "90s", "30m", "1d12h" or "2 days". A number is taken as seconds."""
    if isinstance(text, int | float) and not isinstance(text, bool) and text >= 0:
        return float(text)
    written = str(text).strip().lower()
    if written != "0" and not re.fullmatch(rf"(?:{_PART}\s*)+", written):
        raise ValueError(f"'{text}' is not a duration; write one such as 45s, 30m, 12h or 7d")
    total = sum(float(n) * _UNITS[unit[0]] for n, unit in re.findall(_PART, written))
    if total > 3650 * DAY:
        raise ValueError(f"'{text}' is more than ten years")
    return total


def in_words(length: float) -> str:
    for name, unit in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        if length >= 2 * unit or length == unit or unit == 1:
            count = round(length / unit)
            return f"{count} {name}{'s' * (count != 1)}"
    raise AssertionError


Duration = Annotated[float, BeforeValidator(seconds)]


def timestamp(moment: float | None) -> str | None:
    """A time as JSON gives it: ISO 8601, in UTC."""
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds") if moment else None

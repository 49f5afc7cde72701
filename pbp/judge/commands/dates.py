"""Days as players write them: "5 Sept", "the 5th", "Friday", "in two weeks".

Nothing is guessed. What has two readings, such as "3/4", or none, such as "a few days", is refused.
"""

import re
from calendar import monthrange
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from ...errors import Refusal
from ..model.settings import WEEKDAYS

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_COUNTS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_IN_DIGITS = {word: str(n) for n, word in enumerate(_COUNTS.split(), 1)}
_IN_DIGITS |= {word: f"{n}th" for n, word in enumerate(_ORDINALS.split(), 1)}
_IN_DIGITS |= {"thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "ninety": "90"}
_IN_DIGITS |= {"thirtieth": "30th", "a": "1", "another": "1"}
_FILLERS = {"the", "of", "next", "this", "coming", "on"}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "day after tomorrow": 2}
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
_PART = r"([0-9]{1,4}) ?(?:more )?(day|week|fortnight|month)s?"
_LENGTH = re.compile(rf"(?:in )?{_PART}(?: (?:and )?{_PART})?(?:'?s?'? time| from (?:now|today))?")
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:[ /-](?P<year>[0-9]{4}))?"
_DAY_AND_MONTH = (
    re.compile(rf"{_DAY}[ /-]?(?P<month>[a-z]+){_YEAR}"),
    re.compile(rf"(?P<month>[a-z]+)[ /-]?{_DAY}{_YEAR}"),
)
_END_OF_MONTH = re.compile(r"(?:the )?end of (the|this|next) month")
_DAY_ALONE = re.compile(r"([0-9]{1,2})(?:st|nd|rd|th)")
_YEAR_FIRST = re.compile(r"([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})")
_YEAR_LAST = re.compile(r"([0-9]{1,2})[./-]([0-9]{1,2})(?:[./-]([0-9]{4}))?")


def read_day(text: str, today: date) -> date:
    """The day that follows "until". With no year or month, it is the first such day to come."""
    words = _words(text)
    if end := _END_OF_MONTH.fullmatch(" ".join(words)):
        return _end_of_month(today, 1 if end[1] == "next" else 0)
    day = _after(words, today) or _named([word for word in words if word not in _FILLERS], today)
    if not day:
        raise Refusal(
            f'I cannot be sure which day "{text}" is. '
            f'Write it like "5 March", "{today}" or "in two weeks".'
        )
    return day


def read_length(text: str, today: date) -> date:
    """The day on which a length of time that starts today is over."""
    day = _after(_words(text), today)
    if not day:
        raise Refusal(f'I cannot be sure how long "{text}" is. Write it like "10 days".')
    return day


def _words(text: str) -> list[str]:
    """The words in lower case, with numbers in digits and no full stops of abbreviations."""
    text = re.sub(r",|\.(?![0-9])|(?<=[a-z])\.", " ", text.lower())
    text = re.sub(r"\b(twenty|thirty|forty|fifty|sixty|ninety)[ -](\w+)", _compound, text)
    return [_IN_DIGITS.get(word, word) for word in text.split()]


def _compound(found: re.Match[str]) -> str:
    """Writes "twenty-one" as "21" and "twenty first" as "21th". Leaves "twenty days" alone."""
    units = _IN_DIGITS.get(found[2], "")
    if len(units.removesuffix("th")) != 1:
        return found[0]
    return _IN_DIGITS[found[1]][0] + units


def _after(words: list[str], today: date) -> date | None:
    """Reads "in 2 weeks", "1 week and 3 days" and "next month"."""
    text = " ".join(word for word in words if word != "the")
    text = re.sub(r"^next (?=week$|fortnight$|month$)", "1 ", text).removeprefix("next ")
    if not _LENGTH.fullmatch(text):
        return None
    day = today
    for count, unit in re.findall(_PART, text):
        if unit == "month":
            last = _end_of_month(day, int(count))
            day = last.replace(day=min(day.day, last.day))
        else:
            day += timedelta(int(count) * _DAYS_IN[unit])
    return day


def _named(words: list[str], today: date) -> date | None:
    """Reads a day's name or its date. Given both, they must agree."""
    if not words:
        return None
    text = " ".join(words)
    if text in _DAYS_AHEAD:
        return today + timedelta(_DAYS_AHEAD[text])
    weekday = _place_among(WEEKDAYS, words[0].replace("weds", "wed"))
    if weekday is None:
        return _date(text, today)
    if len(words) == 1:
        return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    day = _date(" ".join(words[1:]), today)
    return day if day and day.weekday() == weekday else None


def _date(text: str, today: date) -> date | None:
    """Reads a date in figures or with its month's name, or a day of the month alone."""
    with suppress(ValueError):
        return date.fromisoformat(text)
    if found := _YEAR_FIRST.fullmatch(text):
        return _coming(int(found[3]), int(found[2]), found[1], today)
    if found := _YEAR_LAST.fullmatch(text):
        month, day = sorted((int(found[1]), int(found[2])))
        either_way_round = month != day and day <= 12
        return None if either_way_round else _coming(day, month, found[3], today)
    if found := _DAY_ALONE.fullmatch(text):
        ends = (_end_of_month(today, ahead) for ahead in range(3))
        days = (end.replace(day=int(found[1])) for end in ends if 1 <= int(found[1]) <= end.day)
        return next((day for day in days if day >= today), None)
    if text.startswith("end "):
        return _end_of(text.removeprefix("end "), today)
    for shape in _DAY_AND_MONTH:
        found = shape.fullmatch(text)
        if found and (place := _place_among(_MONTHS, found["month"])) is not None:
            return _coming(int(found["day"]), place + 1, found["year"], today)
    return None


def _end_of(month: str, today: date) -> date | None:
    """The last day of the month that is named."""
    place = _place_among(_MONTHS, month)
    return None if place is None else _end_of_month(today, (place + 1 - today.month) % 12)


def _coming(day: int, month: int, year: str | None, today: date) -> date | None:
    """The date, if there is such a one. With no year it is this year's, or else next year's."""
    for candidate in (int(year),) if year else (today.year, today.year + 1):
        with suppress(ValueError):
            found = date(candidate, month, day)
            if year or found >= today:
                return found
    return None


def _end_of_month(day: date, months_ahead: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months_ahead, 12)
    return date(year, month + 1, monthrange(year, month + 1)[1])


def _place_among(names: Sequence[str], word: str) -> int | None:
    """The index of the name that the word is, or is the first three or more letters of."""
    if len(word) < 3:
        return None
    return next((n for n, name in enumerate(names) if name.startswith(word)), None)

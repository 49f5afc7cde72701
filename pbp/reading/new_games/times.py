"""A game's pace in everyday words: "a turn every 3 days", "Fridays at 6pm Berlin time"."""

import re
from functools import cache
from itertools import pairwise
from zoneinfo import available_timezones

from .wanted import COUNTS, Sentence, Wanted, as_a_count

_UNIT = r"(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)"
_AMOUNT = rf"{'|'.join(COUNTS)}|half an?|couple(?: of)?|an?|other|second"
_LENGTH = rf"(?:(\d{{1,4}}(?:\.\d)?)[ -]?|({_AMOUNT})[ -]){_UNIT}"
_DAY = r"(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|(?:s|nes|rs|ur)?days?)?"
_CLOCKS = (
    r"(?P<hour>\d{1,2})(?:[:.](?P<minute>\d\d))? ?(?P<half>[ap])\.?m\.?",
    r"(?P<hour>\d{1,2})(?:[:.h](?P<minute>\d\d)|h| o'?clock)",
    r"(?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d)",
    r"(?:at|by) (?P<hour>\d{1,2})(?! ?[dhwm])",
)
_PACES = {
    r"twice (?:a|per) week": "84h",
    r"twice (?:a|per) day": "12h",
    r"fortnightly|(?:every|a|per) fortnight": "14d",
    r"daily|(?:every|each|per) day": "1d",
    r"weekly|(?:every|each|per) week": "7d",
    r"(?:no|without)(?: \w+)? (?:deadlines?|time limits?|clock|timer)|untimed": "none",
    r"(?:deadlines?|time limits?)\W{1,3}(?:none|no|off|n/a)": "none",
}
_GRACE = r"(?:grace(?: period| time)?|leeway|slack|buffer|extra)"
_ZONES = {
    "UTC": "utc gmt",
    "Europe/London": "uk british bst england",
    "Europe/Dublin": "irish ireland",
    "Europe/Berlin": "cet cest german germany",
    "Europe/Paris": "french france",
    "Europe/Helsinki": "eet eest",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Asia/Kolkata": "india indian",
    "Asia/Tokyo": "jst japan",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nz nzst nzdt",
}
_ZONE_ALONE = r"(utc|gmt|bst|uk|[ce]es?t|[ecmp][sd]t|jst|(?:ae|nz)[sd]t)(?: time)?"
"""These name a zone wherever they stand."""
_CONTINENTS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Pacific")
_LATE_IN_THE_DAY = "23:59"


def take_times(sentence: Sentence, wanted: Wanted) -> None:
    for setting, word in (("grace", _GRACE), ("settle", r"settle(?: time)?")):
        if length := _take_length_of(word, sentence):
            wanted.settings[setting] = length
    has_a_clock = any(map(sentence.find, _CLOCKS))
    if zone := _take_zone(sentence, has_a_clock):
        wanted.settings["timezone"] = zone
    if deadline := _take_weekly(sentence, has_a_clock) or _take_pace(sentence):
        wanted.settings["deadline"] = deadline


def _take_length_of(word: str, sentence: Sentence) -> str:
    if sentence.take(rf"(?:no|zero|without)(?: \w+ or)? {word}|{word}\W{{1,3}}(?:0|none|no|off)"):
        return "0"
    ways = [rf"{word}(?:\W{{1,3}}| of | is ){_LENGTH}", rf"{_LENGTH}'?s?'?(?: of)? {word}"]
    if word == _GRACE:
        ways += [rf"late\b[^,]{{0,40}}? (?:up to|for|another) {_LENGTH}", rf"{_LENGTH} late"]
        sentence.text = re.sub(r"(?i)(\w+) more (hours?|days?)", r"\1 \2 extra", sentence.text)
    # In "48h grace 2h" the word belongs to what follows it, and in "2h grace 48h turns" not.
    if sentence.find(rf"{ways[0]} (?:turns?|rounds?|deadlines?)"):
        ways.reverse()
    found = next(filter(None, map(sentence.take, ways)), None)
    return _length(found) if found else ""


def _take_weekly(sentence: Sentence, has_a_clock: bool) -> str:
    day = sentence.take(_DAY if has_a_clock else rf"(?=\w+day){_DAY}")  # "Sun" may be a seat.
    if not day:
        return ""
    sentence.take(r"weekly|(?:every|each) week")
    if sentence.take("noon|midday"):
        return f"{day[1].lower()} 12:00"
    clock = next(filter(None, map(sentence.take, _CLOCKS)), None)
    if not clock:
        sentence.take("midnight")
        return f"{day[1].lower()} {_LATE_IN_THE_DAY}"
    parts = clock.groupdict()
    hour, half = int(clock["hour"]), (parts.get("half") or "").lower()
    if not half and hour < 12 and sentence.take("nights?|evenings?|afternoons?"):
        half = "p"
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return f"{day[1].lower()} {hour}:{parts.get('minute') or '00'}"


def _take_pace(sentence: Sentence) -> str:
    for words, pace in _PACES.items():
        if sentence.take(words):
            return pace
    if sentence.take("a day and a half"):
        return "36h"
    found = sentence.take(_LENGTH)
    if found and (again := sentence.take(rf"make (?:it|that) (\d{{1,3}}) ?{_UNIT}?")):
        return f"{again[1]}{(again[2] or found[3])[0].lower()}"
    return _length(found) if found else ""


def _length(found: re.Match[str]) -> str:
    number, word, unit = found.groups()
    if word:
        first = word.lower().split()[0]
        number = {"half": 0.5, "couple": 2, "other": 2, "second": 2}.get(first) or as_a_count(word)
    return f"{number}{unit[0].lower()}"


def _take_zone(sentence: Sentence, has_a_clock: bool) -> str:
    """A zone's own name is passed on as it is written if it is not known, and so is refused."""
    if found := sentence.take(rf"(?:{'|'.join(_CONTINENTS)})/[\w/-]+"):
        return _zones().get(found[0].lower(), found[0])
    if found := sentence.take(r"(?:utc|gmt) ?([+-]) ?(\d{1,2})(?!:)"):
        return f"Etc/GMT{'-' if found[1] == '+' else '+'}{int(found[2])}"  # Its sign is reversed.
    if found := sentence.take(rf"{_ZONE_ALONE}(?! ?[+-] ?\d)"):
        return _zones()[found[1].lower()]
    if not has_a_clock and not sentence.find(r"time ?(?:zone)?|tz|we(?:'re| are)(?: all)? in"):
        return ""
    words = re.findall(r"[^\W\d]+", sentence.text.lower())
    for place in [*map(" ".join, pairwise(words)), *words]:
        if place in _zones() and sentence.take(rf"{place}(?: time(?: ?zone)?)?"):
            return _zones()[place]
    return ""


@cache
def _zones() -> dict[str, str]:
    """Each zone by its name, by its city, and by what people call it; all in lower case."""
    known = sorted((zone for zone in available_timezones() if "/" in zone), reverse=True)
    placed = (zone for zone in known if zone.split("/")[0] in _CONTINENTS)
    cities = {zone.rpartition("/")[2].replace("_", " ").lower(): zone for zone in placed}
    called = {word: zone for zone, words in _ZONES.items() for word in words.split()}
    return cities | {zone.lower(): zone for zone in known} | called

"""Reading the values that a host or a moderator gives for a nation's fields."""

import re
from typing import Any, NamedTuple

from pbp.api import RulesError

from .names import Names

_SEPARATOR = re.compile(r"[,;](?: and )?| and ", re.IGNORECASE)
_LOT = re.compile(
    r"(?:(\d{1,3}) |an? )?([a-z ]+?)(?: (?:in|at|on|from))?(?: (?:the )?([a-z]-?\d\d?|capital))?"
)
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False, "none": False}


class Lot(NamedTuple):
    """Some units or buildings of one kind, as in "2 knights O-6"."""

    amount: int
    kind: str
    sector: str | None
    """As it was written, if it was."""


def find(value: Any, names: Names) -> str | None:
    """The name that a value spells. A plural counts only if no name is spelt just so."""
    written = " ".join(str(value).casefold().split())
    for wanted in (written, written.removesuffix("s"), re.sub("men$", "man", written)):
        for name, aliases in names.items():
            if wanted in map(str.casefold, (name, *aliases)):
                return name
    return None


def named(value: Any, names: Names, what: str) -> str:
    """The name that a value spells. Raises a RulesError if there is none."""
    if name := find(value, names):
        return name
    raise RulesError(f"Lerth has no {what} '{value}'; choose from {', '.join(names)}.")


def all_named(value: Any, names: Names, what: str) -> list[str]:
    """The names in a list, each once. A nation's own name may have an "and" in it."""
    if name := find(value, names):
        return [name]
    return list(dict.fromkeys(named(one, names, what) for one in as_list(value)))


def as_list(value: Any) -> list[Any]:
    """A list, or the items of a text such as "swords, bows and armor"."""
    if isinstance(value, list):
        return value
    parts = (part.strip() for part in _SEPARATOR.split(str(value)))
    return [part for part in parts if not is_none(part)]


def as_words(value: Any) -> list[str]:
    """The items of a list of sectors or units, between which a space is enough."""
    return [word for item in as_list(value) for word in str(item).split()]


def lots(value: Any, names: Names, what: str) -> list[Lot]:
    found = []
    for text in as_list(value):
        if not (lot := _LOT.fullmatch(" ".join(str(text).lower().split()))):
            raise RulesError(f"write each {what} as in '2 {next(iter(names))} O-6', not '{text}'.")
        found.append(Lot(int(lot[1] or 1), named(lot[2], names, what), lot[3]))
    return found


def whole(key: str, value: Any) -> int:
    digits = str(value).replace(",", "")
    if not (digits.isascii() and digits.isdecimal()):
        raise RulesError(f"'{key}' must be a whole number, 0 or more, and it would be '{value}'.")
    return int(digits)


def as_switch(value: Any) -> bool | None:
    """True or false, for a value that says yes or no."""
    return _SWITCHES.get(str(value).strip().lower())


def is_none(value: Any) -> bool:
    return str(value).strip().lower() in ("", "none", "nothing", "nobody")

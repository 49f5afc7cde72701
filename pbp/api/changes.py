"""A game master's change to one of a seat's fields, and what it comes to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .errors import RulesError
from .words import listing

_AMOUNT_AND_NAME = re.compile(r"(?:(\d{1,100}) ?(?:x )?)?(\D.*)")


@dataclass(frozen=True)
class Change:
    """As in "gold +3", "techs - Sailing" or "leader = Ada"."""

    key: str
    """In lower case. A dot leads into a table, as in "buildings.farm"."""
    sign: Literal["+", "-", "="]
    value: int | str

    def __str__(self) -> str:
        if isinstance(self.value, int):
            return f"{self.key} {'= ' if self.sign == '=' else self.sign}{self.value:,}"
        return f"{self.key} {self.sign} {self.value}"

    def as_fields(self, present: Mapping[str, Any]) -> dict[str, Any]:
        """What to hand to `Rules.edit`, for a seat whose fields are now `present`."""
        key, _, inner = self.key.partition(".")
        now = present.get(key)
        if isinstance(now, Mapping):
            return {key: self._table(now, inner)}
        if self.sign == "=":
            value = _names(self.value) if isinstance(now, list) else self.value
            return {key: {inner: value} if inner else value}
        if self.key not in present:
            raise RulesError(f"there is no '{self.key}'; choose from {', '.join(present)}.")
        if isinstance(now, list):
            return {key: self._list(now)}
        if type(now) is not int:
            raise RulesError(f"'{key}' is no number and no list; write \"{key} = ...\".")
        return {key: self._number(now, self.value)}

    def _number(self, now: int, amount: int | str) -> int:
        if not isinstance(amount, int):
            raise RulesError(f"'{self.key}' takes a whole number, and '{amount}' is none.")
        if self.sign == "=":
            return amount
        return now + amount if self.sign == "+" else now - amount

    def _list(self, now: list[Any]) -> list[Any]:
        if isinstance(self.value, int):
            raise RulesError(f"'{self.key}' is a list; name what it gains or loses.")
        if self.sign == "+":
            return [*now, self.value]
        for place, item in enumerate(now):
            if _plain(str(item)) == _plain(self.value):
                return now[:place] + now[place + 1 :]
        has = listing(now, empty="nothing")
        raise RulesError(f"'{self.value}' is not in '{self.key}', which has {has}.")

    def _table(self, now: Mapping[str, int], name: str) -> dict[str, int]:
        """A table of counts, after "buildings.farm +2" or "buildings + 2 farms"."""
        amount = self.value
        if not name:
            if not (found := _AMOUNT_AND_NAME.fullmatch(str(self.value))):
                raise RulesError(f'name one of the {self.key}, as in "{self.key} + 2 NAME".')
            amount, name = int(found[1] or 1), found[2]
        name = next((known for known in now if _plain(known) == _plain(name)), name)
        return {**now, name: self._number(now.get(name, 0), amount)}


def _names(value: int | str) -> list[str]:
    names = (name.strip() for name in str(value).split(","))
    return [name for name in names if name.lower() not in ("", "none", "nothing")]


def _plain(name: str) -> str:
    """A name without its article, letter case, spaces or plural."""
    bare = re.sub(r"^(?:an?|the) ", "", name.strip().casefold())
    return "".join(filter(str.isalnum, bare)).removesuffix("s")

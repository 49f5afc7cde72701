"""A game master's changes to a seat, as in "gold +3, techs + Banking"."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ...api import Change

Sign = Literal["+", "-", "="]
HOW_TO_WRITE = 'Write each change as "KEY +N", "KEY -N", "KEY = VALUE" or "LIST + ITEM"'
_KEY = r"[^\W\d][\w.' ]{0,99}?"
_NUMBER = r"\d[\d,]{0,999}+"
_SEPARATOR = re.compile(r"(\s*+(?:,(?!\d)|;)\s*+(?:and\s++)?|\s++and\s++)", re.IGNORECASE)
_KEY_FIRST = re.compile(
    rf"(?P<key>{_KEY})\s*+:?\s*+(?P<sign>[+=]|-(?=\s*+=?\s*+\d)|(?<=\s)-|(?<=\s)to(?=\s++\d))"
    r"=?\s*+(?P<value>\S.*)",
    re.IGNORECASE | re.DOTALL,
)
_NUMBER_FIRST = re.compile(rf"(?P<sign>[+-])\s*+(?P<value>{_NUMBER})\s++(?P<key>{_KEY})")
_NO_SIGN = re.compile(rf"(?P<key>{_KEY})\s*+(?P<sign>)(?P<value>{_NUMBER})")
_WHOLE_NUMBER = re.compile(rf"-?{_NUMBER}")
_SIGN_APART = re.compile(r"(?:[+=]|(?<!\S)[-−–])\s*\d")
_DASHES = re.compile(r"[−–—]")
_SIGNS: dict[str, Sign] = {"+": "+", "-": "-"}


class NotAChange(Exception):
    """The text is the part that could not be read."""


@dataclass(frozen=True)
class Keys:
    """The fields of a game's seats, by every way to write them."""

    spellings: Mapping[str, str]

    def find(self, written: str) -> str | None:
        """The key that some words name. A table's may be followed by a dot and a name."""
        head, dot, inner = " ".join(written.lower().split()).partition(".")
        for spelling in (head, head.replace(" ", "_"), f"{head}s", head.removesuffix("s")):
            if spelling in self.spellings:
                return f"{self.spellings[spelling]}{dot}{inner}"
        return None

    def are_counted_in(self, text: str) -> bool:
        """Whether one of the keys stands next to a number, or ahead of a sign."""
        words = re.findall(r"[^\W\d]\w*|[+=]|-(?=\s*\d)|\d+", _DASHES.sub("-", text[:2000]))
        for place, word in enumerate(words):
            before, after = words[max(place - 1, 0)], words[min(place + 1, len(words) - 1)]
            if self.find(word) and (before.isdecimal() or not after[0].isalpha()):
                return True
        return False


def read_changes(text: str, keys: Keys, signs_optional: bool = False) -> list[Change]:
    """The changes in a text. With `signs_optional`, "gold 5" sets it. Raises NotAChange."""
    pieces = _SEPARATOR.split(text.strip().rstrip(".!,; "))
    changes: list[Change] = []
    for separator, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        change = _change_in(piece, keys, signs_optional)
        goes_on = bool(changes) and isinstance(changes[-1].value, str)
        # After a name, "J-12" and "U2" are more names, and "glod +3" is a slip.
        if goes_on and not (change and (keys.find(change.key) or _SIGN_APART.search(piece))):
            changes[-1:] = _continued(changes[-1], separator, piece)
        elif change:
            changes.append(change)
        else:
            raise NotAChange(piece)
    return changes


def _change_in(piece: str, keys: Keys, signs_optional: bool) -> Change | None:
    plain = _DASHES.sub("-", piece)
    found = _NUMBER_FIRST.fullmatch(plain) or _KEY_FIRST.fullmatch(plain)
    if not found and signs_optional:
        found = _NO_SIGN.fullmatch(plain)
    if not found:
        return None
    key = keys.find(found["key"]) or " ".join(found["key"].lower().split())
    sign = _SIGNS.get(found["sign"], "=")
    if _WHOLE_NUMBER.fullmatch(found["value"]):
        number = int(found["value"].replace(",", ""))
        if number < 0 and sign != "=":  # As in "gold + -3".
            return Change(key, "-" if sign == "+" else "+", -number)
        return Change(key, sign, number)
    return Change(key, sign, _unquoted(piece[found.start("value") :]))


def _continued(change: Change, separator: str, piece: str) -> list[Change]:
    """A change with more words. After a comma, a list gains or loses one more item."""
    if change.sign != "=" and separator.strip()[0] in ",;":
        return [change, Change(change.key, change.sign, _unquoted(piece))]
    return [Change(change.key, change.sign, _unquoted(f"{change.value}{separator}{piece}"))]


def _unquoted(value: str) -> str:
    return " ".join(value.split()).strip('"“”')

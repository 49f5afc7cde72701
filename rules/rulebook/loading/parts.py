"""One table of a rulebook, from which values are taken and checked one at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from ..limits import LONGEST_ABOUT, LONGEST_NAME, TOO_LARGE
from ..names import plain, suggestion
from .mistakes import Mistake, Mistakes, Path, quoted

AT_THE_TOP = ("title", "about", "rounds", "score", "tradable", "standings", "open", "things")
"""The keys of the file itself, which are lost if they stand below a heading."""
_NAME = re.compile(rf"[^\W\d_][\w'’ .-]{{0,{LONGEST_NAME - 1}}}")
_NUMBER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,29}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9})")
_EXACT_FLOATS = 2**53


class Part:
    """Keys match in any letter case. A wrong value is noted, and its default is given."""

    def __init__(self, table: object, path: Path, mistakes: Mistakes) -> None:
        self.path, self.mistakes = path, mistakes
        self._entries: dict[str, tuple[str, Any]] = {}
        if table is None:
            return
        if not isinstance(table, Mapping):
            mistakes.add(path, _how_to_write_a_table(path))
            return
        for written, value in table.items():
            name = plain(written) if re.search(r"[^\W\d]", written) else written
            if name in self._entries:
                mistakes.add((*path, written), "That name is given twice.")
            elif value is not None:
                self._entries[name] = written, value

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        """Each key as it is written, with its value."""
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def get(self, key: str) -> Any:
        return self._entries.get(key, (key, None))[1]

    def complain(self, key: str, text: str) -> None:
        self.mistakes.add((*self.path, key), text)

    def part(self, key: str) -> "Part":
        return self.inner(key, self.get(key))

    def inner(self, key: str, table: object) -> "Part":
        return Part(table, (*self.path, key), self.mistakes)

    def allow_only(self, known: Sequence[str]) -> None:
        for name, (written, _) in self._entries.items():
            if name not in known:
                advice = misplaced(name) if self.path else ""
                advice = advice or suggestion(name, known)
                self.complain(written, f"{quoted(written)} means nothing here. {advice}")

    def text(self, key: str, longest: int = LONGEST_ABOUT) -> str:
        value = self.get(key)
        if value is None:
            return ""
        if not isinstance(value, str):
            self.complain(key, "This takes words, in quotes.")
        elif len(value) > longest:
            self.complain(key, f"This can have {longest:,} characters.")
        else:
            return value.strip()
        return ""

    def line(self, key: str, longest: int = LONGEST_ABOUT) -> str:
        return " ".join(self.text(key, longest).split())

    def flag(self, key: str) -> bool:
        value = self.get(key)
        if isinstance(value, str):
            value = {"true": True, "yes": True, "false": False, "no": False}.get(
                value.lower(), value
            )
        if value is not None and not isinstance(value, bool):
            self.complain(key, "This takes true or false.")
        return value is True

    def whole(self, key: str, least: int | None = None) -> int | None:
        if key not in self:
            return None
        with self.mistakes.at((*self.path, key)):
            number = whole_number(self.get(key))
            if least is not None and number < least:
                raise Mistake(f"This must be {least} or more.")
            return number
        return None

    def texts(self, key: str) -> tuple[str, ...]:
        """A list of words. One alone needs no brackets."""
        value = self.get(key)
        items = [value] if isinstance(value, str) else [] if value is None else value
        if not isinstance(items, list) or not all(isinstance(one, str) for one in items):
            self.complain(key, 'This takes a list of words in quotes, as in ["one", "two"].')
            return ()
        return tuple(" ".join(one.split()) for one in items if one.strip())

    def names(self, key: str) -> tuple[str, ...]:
        """A list of names, in lower case. Commas part them inside the quotes too."""
        with self.mistakes.at((*self.path, key)):
            written = (name for one in self.texts(key) for name in re.split("[,;]", one))
            return tuple(name_in(one) for one in written if one.strip())
        return ()


def _how_to_write_a_table(path: Path) -> str:
    if len(path) == 1:
        return f"Write [{path[0]}] on a line of its own, and its entries on the lines below."
    if path[-1:] == ("cost",):
        return "Say what is paid as well as how much, as in { gold = 4 }."
    return "This takes names with their values, as in { gold = 4 }."


def name_in(written: str) -> str:
    """A name for something of the game's, in lower case. Raises a Mistake."""
    name = normalize("NFKC", written[: 4 * LONGEST_NAME]).replace("’", "'")
    name = " ".join(name.split()).lower().removesuffix(".")
    if not _NAME.fullmatch(name):
        raise Mistake(
            f"{quoted(written)} cannot be a name. Start with a letter, and use up to "
            f"{LONGEST_NAME} letters, digits, spaces, dashes and apostrophes."
        )
    return name


def as_a_number(value: object) -> object:
    """The value as an int, if it is one that is written as "1,200" or as 20.0."""
    if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT_FLOATS:
        return int(value)
    if isinstance(value, str) and _NUMBER.fullmatch(text := re.sub("[−–]", "-", value.strip())):
        return int(text.replace(",", ""))
    return value


def whole_number(value: object) -> int:
    number = as_a_number(value)
    if type(number) is not int:
        raise Mistake(f"This takes a whole number, and {quoted(value)} is none.")
    if abs(number) >= TOO_LARGE:
        raise Mistake("A number can have 18 digits.")
    return number


def misplaced(name: str) -> str:
    """Advice, if this is a key of the file itself."""
    return (
        "Move it to the top of the file, above the first [heading]." if name in AT_THE_TOP else ""
    )

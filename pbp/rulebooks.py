"""Opening rulebook files, from the host's disk or from a mail, for the ruleset that plays them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path, PurePath
from typing import Any, Protocol, Self, cast

from . import spreadsheets
from .api import Rules, RulesError, State
from .errors import Refusal
from .textfiles import composed, decode, read_bytes

RULESET = "rulebook-file"
"""What a stored game has for the name of its rules."""
SUFFIX = ".toml"
ATTACHED_AS = (SUFFIX, f"{SUFFIX}.txt")
"""Notepad adds the ".txt" unseen."""
ATTACHMENTS = (*ATTACHED_AS, *spreadsheets.SUFFIXES)
LARGEST = 256 * 1024

OpenSpreadsheet = Callable[[str], Sequence[Sequence[Sequence[int | str]]]]


class Rulebook(Protocol):
    """What the ruleset for files has, beyond `Rules`. Its methods refuse with a RulesError."""

    @classmethod
    def read(cls, name: str, text: str, open_spreadsheet: OpenSpreadsheet) -> Self: ...

    @classmethod
    def starters(cls) -> dict[str, str]:
        """The text of each rulebook that an author can start from."""

    def with_price_list(self, name: str, open_spreadsheet: OpenSpreadsheet) -> Self: ...

    def cautions(self) -> Sequence[tuple[str, str]]:
        """What its author is unlikely to mean, each with a way to mend it."""

    def last_round(self) -> int | None: ...

    def for_a_demo(self) -> Self:
        """The same rules, for a game that ends by itself and soon."""

    def differences_from(self, old: Self) -> list[str]:
        """A sentence for each rule that has changed, for the players."""

    def losses_from(self, old: Self, state: State) -> list[str]:
        """What the change would do for good, for the moderator."""


@cache
def ruleset() -> type[Rulebook]:
    """The ruleset for files, which is named in pbp's own metadata."""
    [entry] = distribution("pbp-judge").entry_points.select(group="pbp.rulebook")
    return cast(type[Rulebook], entry.load())


def names_a_file(name: str) -> bool:
    return name.strip().lower().endswith(SUFFIX)


def of(rules: Rules[Any, Any]) -> Rulebook | None:
    """The rules as a rulebook, if they come from a file."""
    return cast(Rulebook, rules) if rules.name == RULESET else None


def as_rules(book: Rulebook) -> Rules[Any, Any]:
    return cast(Rules[Any, Any], book)


def from_disk(path: Path) -> Rules[Any, Any]:
    """Reads a rulebook, and any price list beside it. Raises a Refusal."""
    return _read(path.name, read_bytes(path, LARGEST + 1), partial(_beside, path))


def from_files(files: Mapping[str, bytes], present: Rulebook | None = None) -> Rules[Any, Any]:
    """Reads an attached rulebook; or, with only a price list, puts that into `present`."""
    books = [name for name in files if name.lower().endswith(ATTACHED_AS)]
    lists = [name for name in files if name not in books]
    if len(books) == 1:
        return _read(books[0], files[books[0]], partial(_among, files, lists))
    if books or not present or len(lists) != 1:
        raise Refusal(
            "Attach one rulebook, whose name ends in .toml, with its price list if it has one. "
            "A price list alone, as .csv or .xlsx, replaces the things."
        )
    try:
        return as_rules(present.with_price_list(lists[0], partial(_opened, files.__getitem__)))
    except RulesError as error:
        raise Refusal(str(error)) from None


def files_on_disk(path: Path) -> dict[str, bytes]:
    """A rulebook with the price list that it names, or a price list, as a mail would have them."""
    files = {path.name: read_bytes(path, spreadsheets.LARGEST_FILE + 1)}

    def fetch(name: str) -> bytes:
        return files.setdefault(name, _beside(path, name))

    if names_a_file(path.name):
        _read(path.name, files[path.name], fetch)
    return files


def _read(name: str, data: bytes, fetch: Callable[[str], bytes]) -> Rules[Any, Any]:
    if len(data) > LARGEST:
        raise Refusal(f"{name} is too large: a rulebook can have {LARGEST // 1024} KB.")
    try:
        return as_rules(ruleset().read(name, composed(decode(data)), partial(_opened, fetch)))
    except RulesError as error:
        raise Refusal(str(error)) from None


def _opened(fetch: Callable[[str], bytes], name: str) -> list[list[list[int | str]]]:
    try:
        if not name.lower().endswith(spreadsheets.SUFFIXES):
            raise Refusal("A price list is a file whose name ends in .csv or .xlsx.")
        grids = spreadsheets.grids_in(name, fetch(name))
    except Refusal as refusal:
        raise RulesError(str(refusal)) from None
    return [[[c.text if c.number is None else c.number for c in row] for row in g] for g in grids]


def _beside(rulebook: Path, name: str) -> bytes:
    """A file in the rulebook's own folder. A rulebook's author is not the host."""
    folder, bare = rulebook.parent.resolve(), name.removeprefix("./")
    if "\x00" in bare or PurePath(bare).name != bare or "\\" in bare or len(bare) > 200:
        raise Refusal("A price list must lie beside its rulebook. Give just its name.")
    path = folder / bare
    if not path.exists():
        alike = (one for one in folder.iterdir() if one.name.lower() == bare.lower())
        path = next(alike, path)
    if not path.is_file():
        raise Refusal(f"There is no file {bare} beside the rulebook.")
    if path.resolve().parent != folder:
        raise Refusal(f"{bare} is a link to another folder. A price list must lie beside it.")
    return read_bytes(path, spreadsheets.LARGEST_FILE + 1)


def _among(files: Mapping[str, bytes], lists: Sequence[str], name: str) -> bytes:
    """The attached price list. A lone one will do under any name, since a phone may rename it."""
    named = [one for one in lists if one.lower() == name.lower()]
    if not named and len(lists) != 1:
        raise Refusal(f"Attach {name} too.")
    return files[(named or lists)[0]]

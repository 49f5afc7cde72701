"""Tables of orders, rewritten so that each row reads as a line of a list."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import zip_longest

from ...budget import spend
from ..english import word_set
from ..lexicon import Reader
from ..text.words import words

_CELL_END = re.compile(r"\s*[|\t]\s*|\s{2,}")
_CSV_HEADER = re.compile(r"[^\W\d][\w ]{0,20}(?:[,;] ?[^\W\d][\w ]{0,20}){1,9}")
_ZIPPED = re.compile(
    r"((?:[^\W\d]{2,12} ?/ ?){2,9}[^\W\d]{2,12}) ?[:=-]? ?((?:\d{1,3} ?/ ?){2,9}\d{1,3})"
)
_LONGEST_ROW = 400
_COUNTS = word_set("qty quantity amount count number num many x units")
_ROW_NUMBERS = word_set("n no nr priority step line")
_LEVELS = word_set("final level value score rating total")
_PRICES = word_set("cost costs price total each")
_REMARKS = word_set("notes note comment comments why reason effect")
_TITLES = word_set("what where item order action type thing name target condition trait stat skill")
_ALL_TITLES = _COUNTS | _ROW_NUMBERS | _LEVELS | _PRICES | _REMARKS | _TITLES


class Column(Enum):
    ORDER = auto()
    COUNT = auto()
    LEVEL = auto()
    """The number that goes with the row's name."""
    CONDITION = auto()
    FIGURES = auto()
    """Its numbers are costs, sums or the numbers of rows. Any words in it are part of the order."""
    PRICE = auto()
    REMARK = auto()


def as_lists(reader: Reader, lines: Sequence[str | None]) -> list[str | None]:
    """The lines, with a header row gone, and each cell below it marked as its column says.

    Under "Item | Qty | Cost", the row "Hut | 3 | 30" becomes "* Hut | x3".
    """
    result: list[str | None] = []
    columns: list[Column] = []
    above: list[str] = []
    comma = ""
    for line in lines:
        text = (line or "").strip(" ")
        spend(10 + len(text) // 4)
        is_a_rule = text and not re.search(r"[^\W_]", text)
        if is_a_rule and len(above) > 1:
            continue
        if not columns or (comma and comma not in text):
            comma = _comma_of(text)
        cells = _cells(text, comma)
        spend(len(cells) * 8)
        if columns and len(cells) > 1:
            result.append(_row(columns, cells))
        elif not columns and _are_numbers_for(above, cells):
            result[-1] = _zipped(above, cells)
        else:
            columns = _columns(reader, cells)
            if not columns:
                result.append(_unzipped(line))
        above = cells
    return result


def _comma_of(line: str) -> str:
    """The comma or semicolon between the titles, if the line may be a CSV header."""
    return re.sub(r"[\w ]", "", line)[0] if _CSV_HEADER.fullmatch(line[:220]) else ""


def _cells(line: str, comma: str) -> list[str]:
    if len(line) > _LONGEST_ROW:
        return []
    if comma:
        return [cell.strip(' "') for cell in line.split(comma)]
    if "\t" in line:
        return [cell.strip() for cell in line.split("\t")]
    return _CELL_END.split(line.strip("| "))


def _are_numbers_for(names: list[str], cells: list[str]) -> bool:
    """Whether a row of numbers stands under a row of names, one for each."""
    are_names = len(names) == len(cells) > 2 and not re.search(r"\d", "".join(names))
    return are_names and all(cell.isdigit() for cell in cells)


def _zipped(names: list[str], numbers: list[str]) -> str:
    return ", ".join(f"{name.strip()} {n.strip()}" for name, n in zip(names, numbers, strict=True))


def _unzipped(line: str | None) -> str | None:
    """The line, with "A/B/C: 1/2/3" written as "A 1, B 2, C 3"."""

    def paired(found: re.Match[str]) -> str:
        names, numbers = found[1].split("/"), found[2].split("/")
        return _zipped(names, numbers) if len(names) == len(numbers) else found[0]

    if not line or "/" not in line[:_LONGEST_ROW]:
        return line
    spend(len(line) * 2)
    return _ZIPPED.sub(paired, line)


def _is_a_header(reader: Reader, titles: list[set[str]]) -> bool:
    """Whether two cells are titles. One of them may be a word of the game's, such as "Gold"."""
    slots = {slot.name for form in reader.grammar.forms for slot in form.slots}
    known = _ALL_TITLES | slots | set(reader.lexicon.labels)
    has_a_title = any(title & _ALL_TITLES for title in titles)
    return has_a_title and sum(bool(title & known) for title in titles) > 1


def _columns(reader: Reader, cells: list[str]) -> list[Column]:
    """What each title says of its column; nothing, if the cells are no header."""
    if len(cells) < 2 or any(re.search(r"\d", cell) or len(cell) > 30 for cell in cells):
        return []
    spend(20 + sum(map(len, cells)))
    titles = [set(words(cell.replace("#", "n"))) for cell in cells]
    if not _is_a_header(reader, titles):
        return []
    has_ratings = any(form.bare for form in reader.grammar.forms)
    return [_column(titles, n, has_ratings) for n in range(len(titles))]


def _column(titles: list[set[str]], n: int, has_ratings: bool) -> Column:
    title = titles[n]
    # "#" numbers the rows if it comes first, or if another column has the counts.
    may_count = n > 0 and not any(other & _COUNTS for other in titles)
    if title & _COUNTS or (may_count and title & _ROW_NUMBERS):
        return Column.LEVEL if has_ratings else Column.COUNT
    is_the_last_level = title & _LEVELS and not any(later & _LEVELS for later in titles[n + 1 :])
    if has_ratings and is_the_last_level:
        return Column.LEVEL
    if has_ratings and title & {"condition", "if", "when"}:
        return Column.CONDITION
    if title & _REMARKS:
        return Column.REMARK
    if title & _PRICES:
        return Column.PRICE
    return Column.FIGURES if len(titles) > 2 or title & _ALL_TITLES else Column.ORDER


def _row(columns: list[Column], cells: list[str]) -> str:
    parts, remarks = [], []
    for column, cell in zip_longest(columns, cells, fillvalue=""):
        is_figures = not re.search(r"[^\W\d]{2}|[^\W\d]-?\d", cell)
        if not cell or column is Column.PRICE or (column is Column.FIGURES and is_figures):
            continue
        if column is Column.REMARK:
            remarks.append(cell)
        elif column is Column.COUNT and cell.isdigit():
            parts.append(f"x{cell}")
        elif column is Column.CONDITION:
            if re.search(r"\d|half", cell):
                parts.append(f"if {cell.removeprefix('if ')}")
        else:
            parts.append(cell)
    remark = f" ({'; '.join(remarks)})" if remarks and parts else ""
    return f"* {' | '.join(parts)}{remark}"

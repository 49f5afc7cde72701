"""What the templates show of a rulebook's game."""

from dataclasses import dataclass

from . import guide, topics
from .book import Book, Key
from .guide import Entry, Section
from .state import Game, figures_of, values_of

_COLUMNS = 4
"""Of the standings, with the score. More would not fit a phone."""
_SHORT_SHEET = 12
"""The lines of a sheet that a report's first screen has room for."""


@dataclass(frozen=True)
class Standing:
    seat: str
    figures: list[int | None]
    """One for each of the headings. None is a secret."""


@dataclass(frozen=True)
class Line:
    """A line of a sheet."""

    key: str
    label: str
    value: int | str


class Pages:
    """Templates reach it as `options.pages`."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self.about, self.sequence = book.about, guide.sequence(book)

    def sections(self, seat: str | None) -> dict[str, list[Entry]]:
        """The rules under their headings."""
        entries = guide.entries(self._book, seat)
        by_section = {one.value: [e for e in entries if e.section is one] for one in Section}
        return {heading: own for heading, own in by_section.items() if own}

    def headings(self) -> list[str]:
        labels = [key.label for key in self._columns()]
        return ["Score", *labels] if self._book.score else labels

    def standings(self, view: Game) -> list[Standing]:
        """The seats, by score if the view shows everyone's."""
        figures = {seat: figures_of(self._book, view, seat) for seat in view.seats}
        seats = list(view.seats)
        if all(one.score is not None for one in figures.values()):
            seats.sort(key=lambda seat: -(figures[seat].score or 0))
        rows = []
        for seat in seats:
            score = [figures[seat].score] if self._book.score else []
            numbers = [figures[seat].numbers[key.name] for key in self._columns()]
            rows.append(Standing(seat, [*score, *numbers]))
        return rows

    def sheet(self, view: Game, seat: str) -> list[Line]:
        """The seat's first numbers, and the things that it has."""
        return self._numbers(view, seat)[:_SHORT_SHEET]

    def rest_of_sheet(self, view: Game, seat: str) -> list[Line]:
        """The numbers that `sheet` had no room for."""
        return self._numbers(view, seat)[_SHORT_SHEET:]

    def words(self, view: Game, seat: str) -> list[Line]:
        """The seat's words and lists."""
        lines = []
        for name, value in values_of(self._book, view, seat).items():
            if value and not isinstance(value, int):
                text = value if isinstance(value, str) else ", ".join(value)
                lines.append(Line(name, self._book.keys[name].label, text))
        return lines

    def description(self, view: Game, seat: str) -> str:
        """What the seat's player has written of it, for the roster."""
        keys = self._book.keys
        own = (line for line in self.words(view, seat) if keys[line.key].player_writes)
        return " ".join(f"{line.label}: {line.value}" for line in own if not keys[line.key].secret)

    def prices(self, view: Game, seat: str) -> list[tuple[str, dict[str, int]]]:
        """What the next one costs the seat, for each thing whose price moves."""
        found = []
        for thing in self._book.things.values():
            if thing.has_a_fixed_price:
                continue
            if price := topics.price_now(self._book, view, seat, thing):
                found.append((thing.spoken, price))
        return found

    def _columns(self) -> list[Key]:
        if self._book.standings:
            return [self._book.keys[name] for name in self._book.standings]
        numbers = (key for key in self._book.keys.values() if isinstance(key.start, int))
        public, score = [key for key in numbers if not key.secret], self._book.score
        if not score:
            return public[:_COLUMNS]
        scored = {term.name for term in score.key_terms}
        return sorted(public, key=lambda key: key.name not in scored)[: _COLUMNS - 1]

    def _numbers(self, view: Game, seat: str) -> list[Line]:
        book = self._book
        numbers = figures_of(book, view, seat).numbers.items()
        shown = [(name, n) for name, n in numbers if n or name not in book.things]
        return [Line(name, book.keys[name].label, number) for name, number in shown]

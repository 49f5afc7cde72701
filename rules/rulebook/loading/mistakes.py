"""Collecting a rulebook's mistakes, so that its author hears of them all at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pbp.api import RulesError

Path = tuple[str, ...]
"""The keys that lead to something in the file."""
MOST_TOLD = 10


class Mistake(Exception):
    """The text is a plain sentence. Whoever catches it knows the place."""

    def __init__(self, text: str, cause_at: Path = ()) -> None:
        """`cause_at` is the place to mend, if that is not where the mistake shows."""
        super().__init__(text)
        self.cause_at = cause_at


class Mistakes:
    def __init__(self, place_of: Callable[[Path], str] = ".".join) -> None:
        self._place_of = place_of
        self._found: list[str] = []

    def add(self, path: Path, text: str) -> None:
        """Notes a mistake. When there are enough to tell, it gives up at once."""
        line = f"{self._place_of(path)}: {text.strip()}"
        if line not in self._found:
            self._found.append(line)
        if len(self._found) >= MOST_TOLD:
            self._found.append("There may be more. Mend these first.")
            self.stop_if_any()

    @contextmanager
    def at(self, path: Path) -> Iterator[None]:
        """Notes a Mistake that the block raises, and goes on after the block."""
        try:
            yield
        except Mistake as mistake:
            self.add(mistake.cause_at or path, str(mistake))

    def stop_if_any(self) -> None:
        if self._found:
            raise RulesError("\n".join(self._found))


def quoted(value: object) -> str:
    """A value of the file, short enough for a sentence."""
    text = " ".join(str(value).split())
    return f"'{text[:60]}…'" if text[60:] else f"'{text}'"

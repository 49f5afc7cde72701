"""Queries that peewee writes once, and that then run many times with other values.

Writing a query's SQL takes peewee several times as long as SQLite takes to run it. That matters
only for the few queries that run for every message, so all others are written in the usual way.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from peewee import SQL, Model

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Blank:
    """Stands among a query's parameters for one of the values that it is run with."""

    place: int


class Prepared(Generic[M]):
    """A query, given as a function of its values.

        NAMED = Prepared(Game, lambda name: Game.select().where(Game.name == name))
        game = NAMED.first("isles")

    The function is called only once, with blanks, so it cannot look at the values. They go to
    SQLite as they are: each must be text, bytes, a number or None.
    """

    def __init__(self, model: type[M], build: Callable[..., Any]) -> None:
        self._model, self._build = model, build
        self._written = cache(self._write)

    def rows(self, *values: object) -> list[M]:
        """The rows that a SELECT finds."""
        sql, parameters = self._filled(values)
        return list(self._model.raw(sql, *parameters))

    def first(self, *values: object) -> M | None:
        """The row that a SELECT of at most one row finds."""
        return next(iter(self.rows(*values)), None)

    def run(self, *values: object) -> Any:
        """Runs an INSERT or an UPDATE. Returns its cursor."""
        return self._model._meta.database.execute_sql(*self._filled(values))

    def _filled(self, values: Sequence[object]) -> tuple[str, list[object]]:
        sql, parameters = self._written(len(values))
        return sql, [values[p.place] if isinstance(p, _Blank) else p for p in parameters]

    def _write(self, blanks: int) -> tuple[str, list[object]]:
        query = self._build(*(SQL("?", [_Blank(place)]) for place in range(blanks)))
        sql, parameters = query.sql()
        return sql, parameters

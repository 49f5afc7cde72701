"""The process's one database, and what all of its tables' rows have in common."""

from functools import cache
from typing import Any, Self, TypeVar

from peewee import AutoField, Model, SqliteDatabase

from .prepared import Prepared

db = SqliteDatabase(None)


class Row(Model):
    """A row with an id. It is fetched by that id and saved through prepared queries."""

    id = AutoField()

    class Meta:
        database = db
        legacy_table_names = False
        only_save_dirty = True

    @classmethod
    def get_by_id(cls, pk: int) -> Self:
        row: Self | None = _with_id(cls).first(pk)
        return row or super().get_by_id(pk)  # That raises peewee's own error.

    @classmethod
    def create(cls, **values: Any) -> Self:
        row = cls(**values)
        row.save(force_insert="id" in values)
        return row

    def save(self, force_insert: bool = False, only: Any = None) -> int:
        """Inserts a new row, or updates the columns that have been set. Returns how many rows.

        Unlike peewee's own, it writes the id too if that has been set.
        """
        if force_insert or only is not None:
            return super().save(force_insert, only)
        fields: list[Any] = self.dirty_fields
        if not fields:
            return 0
        names = tuple(field.name for field in fields)
        values = [field.db_value(getattr(self, field.name)) for field in fields]
        if self.id is None:
            cursor = _insert(type(self), names).run(*values)
            self.id = cursor.lastrowid
        else:
            cursor = _update(type(self), names).run(self.id, *values)
        self._dirty.clear()
        return int(cursor.rowcount)


R = TypeVar("R", bound=Row)


@cache
def _with_id(model: type[R]) -> Prepared[R]:
    return Prepared(model, lambda id: model.select().where(model.id == id))


@cache
def _insert(model: type[Row], names: tuple[str, ...]) -> Prepared[Row]:
    return Prepared(model, lambda *values: model.insert(dict(zip(names, values, strict=True))))


@cache
def _update(model: type[Row], names: tuple[str, ...]) -> Prepared[Row]:
    def build(id: object, *values: object) -> object:
        return model.update(dict(zip(names, values, strict=True))).where(model.id == id)

    return Prepared(model, build)

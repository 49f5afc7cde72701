"""The base of every table, with the three statements that judging a message mostly runs.

peewee builds a query's SQL anew each time, which costs more than running it. These keep theirs.
"""

from functools import cache
from typing import Any, Self

from peewee import AutoField, Model, SqliteDatabase

db = SqliteDatabase(None)


class Row(Model):
    id = AutoField()
    _dirty: set[str]

    class Meta:
        database = db
        legacy_table_names = False

    @classmethod
    def find(cls, most: int = 2**62, /, **equal: Any) -> list[Self]:
        """The rows whose columns have these values, oldest first."""
        meta = _meta(cls)
        cursor = meta.database.execute_sql(_select(cls, tuple(equal)), [*equal.values(), most])
        rows = []
        for values in cursor:
            row = cls(__no_default__=True)
            pairs = zip(meta.sorted_fields, values, strict=True)
            row.__data__ = {field.name: field.python_value(value) for field, value in pairs}
            rows.append(row)
        return rows

    @classmethod
    def one(cls, **equal: Any) -> Self:
        [row] = cls.find(**equal)
        return row

    def save(self, force_insert: bool = False, only: Any = None) -> int:
        """Inserts a new row, or writes the columns that were changed."""
        meta, data = _meta(type(self)), self.__data__
        new = data.get("id") is None
        names = tuple(sorted(name for name in (data if new else self._dirty) if name != "id"))
        values = [meta.fields[name].db_value(data[name]) for name in names]
        if new:
            data["id"] = meta.database.execute_sql(_insert(type(self), names), values).lastrowid
        elif names:
            meta.database.execute_sql(_update(type(self), names), [*values, data["id"]])
        self._dirty.clear()
        return 1


def _meta(table: Any) -> Any:
    return table._meta


def _assignments(names: tuple[str, ...], joint: str) -> str:
    return joint.join(f'"{name}" = {db.param}' for name in names)


@cache
def _select(table: type[Row], names: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{name}"' for name in _meta(table).sorted_field_names)
    where = _assignments(names, " AND ")
    return (
        f'SELECT {columns} FROM "{_meta(table).table_name}" WHERE {where} ORDER BY "id" '
        f"LIMIT {db.param}"
    )


@cache
def _insert(table: type[Row], names: tuple[str, ...]) -> str:
    columns, blanks = ", ".join(f'"{name}"' for name in names), ", ".join(db.param for _ in names)
    return f'INSERT INTO "{_meta(table).table_name}" ({columns}) VALUES ({blanks})'


@cache
def _update(table: type[Row], names: tuple[str, ...]) -> str:
    changes = _assignments(names, ", ")
    return f'UPDATE "{_meta(table).table_name}" SET {changes} WHERE "id" = {db.param}'

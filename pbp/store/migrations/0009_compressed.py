"""Format 9: raw messages, posts, and each round's state, report and result are compressed."""

import zlib
from typing import Any

Database = Any
"""peewee's, whose `execute_sql` has no types."""

TEXTS = (("round", "state"), ("round", "report"), ("round", "result"), ("post", "contents"))
SHORTEST, LONGEST_MESSAGE = 200, 1_000_000
MARK = b"\x00zlib"


def up(migrator: Any, db: Database) -> None:
    db.connection().create_function("compressed", 1, zlib.compress)
    db.connection().create_function("marked", 1, lambda raw: MARK + zlib.compress(raw))
    for table, column in TEXTS:
        db.execute_sql(
            f"UPDATE {table} SET {column} = compressed(CAST({column} AS BLOB)) "
            f"WHERE typeof({column}) = 'text' AND length({column}) >= ?",
            (SHORTEST,),
        )
    db.execute_sql(
        "UPDATE inbox SET data = marked(CAST(data AS BLOB)) "
        "WHERE length(data) BETWEEN ? AND ? OR substr(data, 1, ?) = ?",
        (SHORTEST, LONGEST_MESSAGE, len(MARK), MARK),
    )

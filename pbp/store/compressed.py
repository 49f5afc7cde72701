"""Columns whose long values are stored compressed with zlib. SQL cannot search inside them."""

import zlib
from typing import TYPE_CHECKING, Any

from peewee import Field

SHORTEST = 200
"""A shorter value is stored as it is, so a query can still tell whether a column is empty."""
LONGEST_MESSAGE = 1_000_000
"""A longer one is stored as it is, since it is mostly attachments and is not kept for long."""
MARK = b"\x00zlib"
"""Ahead of compressed bytes."""

# peewee's fields are generic only in its type stubs.
if TYPE_CHECKING:
    _TextField = Field[str]
    _BytesField = Field[bytes]
else:
    _TextField = Field
    _BytesField = Field


class CompressedText(_TextField):
    """Text. SQLite keeps a type with each value, so whatever is stored as a blob is compressed."""

    field_type = "TEXT"

    def db_value(self, value: str | None) -> str | bytes | None:
        if value is None or len(value) < SHORTEST:
            return value
        return zlib.compress(value.encode())

    def python_value(self, value: Any) -> Any:
        return zlib.decompress(value).decode() if isinstance(value, bytes) else value


class CompressedMessage(_BytesField):
    """A message's raw bytes. A query may select just their beginning, with SUBSTR."""

    field_type = "BLOB"

    def db_value(self, value: bytes) -> bytes:
        if SHORTEST <= len(value) <= LONGEST_MESSAGE or value.startswith(MARK):
            return MARK + zlib.compress(value)
        return value

    def python_value(self, value: Any) -> Any:
        if isinstance(value, bytes) and value.startswith(MARK):
            # Unlike `zlib.decompress`, this takes a value of which only the start was selected.
            return zlib.decompressobj().decompress(value.removeprefix(MARK))
        return value

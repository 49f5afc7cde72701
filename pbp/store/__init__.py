"""The database: models, numbered migrations, and the inbox and outbox queues."""

from .database import connect, disconnect, transaction

__all__ = ["connect", "disconnect", "transaction"]

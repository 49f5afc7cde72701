"""The command line. Each command imports what it needs when it runs, so that all start quickly."""

import sys

from ..errors import Refusal
from . import check, demo, forum, games, hosting, play, records, rules, upkeep
from .app import app

__all__ = [
    "app",
    "check",
    "demo",
    "forum",
    "games",
    "hosting",
    "main",
    "play",
    "records",
    "rules",
    "upkeep",
]


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
    except Exception as error:
        from ..store.failures import storage_failure

        if isinstance(error, OSError) and error.filename:
            sys.exit(f"Cannot use {error.filename}: {error.strerror}.")
        if trouble := storage_failure(error):
            sys.exit(f"Cannot use the database: {trouble}.")
        raise

"""Doing one thing to many games."""

from collections.abc import Callable, Iterable

from ...store import transaction
from ...store.failures import is_storage_failure
from ...store.models import Game
from ..model.context import Context
from ..model.game import LoadedGame


def for_each(context: Context, rows: Iterable[Game], step: Callable[[LoadedGame], None]) -> None:
    """Takes a step in each game. One that raises is passed over: it is stuck, and has no clock."""
    for row in list(rows):
        try:
            with transaction():
                step(LoadedGame(context, row))
        except Exception as error:
            if is_storage_failure(error):
                raise

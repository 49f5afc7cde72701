"""Which page of a game's site has which report. A thread links to them before they are written."""

from typing import Any

from ...store.models import Game, Round
from .status import RoundStatus


def has_a_page(game: Game) -> Any:
    """For a query: the game's rounds whose opening posts stand."""
    return (Round.game_id == game.id) & (Round.status != RoundStatus.VOID) & (Round.report != "")


def reports_before(game: Game, opened: Round) -> int:
    """The number of the page with the report that opens a round."""
    return int(Round.select().where(has_a_page(game), Round.id < opened.id).count())


def report_file(page: int) -> str:
    return f"report-{page:03}.html"

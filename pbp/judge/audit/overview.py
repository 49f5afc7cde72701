"""Games as the host sees them from outside."""

from typing import Any

from ...durations import timestamp
from ...errors import Refusal
from ...store.models import Game, Round
from ..model.context import Context
from ..model.game import LIVE, LoadedGame
from ..model.site_pages import has_a_page
from ..model.status import GameStatus


def summary(game: LoadedGame) -> dict[str, Any]:
    """One game's line in `pbp game list`."""
    over, deadline = game.status is GameStatus.OVER, game.round.deadline
    last = game.last_closed() if over else None
    waiting = [] if game.has_moved else [seat.name for seat in game.awaited]
    overdue = game.status is GameStatus.PLAYING and deadline is not None and deadline < game.now
    return {
        "name": game.name,
        "rules": game.row.rules,
        "status": "moved" if game.has_moved else game.status.value,
        "round": last.number if last else game.round.number,
        "finished": over,
        "waiting_for": waiting,
        "late": [name for name in waiting if overdue or game.seats[name].missed],
        "deadline": None if over or game.has_moved else timestamp(deadline),
    }


def summaries(
    context: Context, live_only: bool = False, with_titles: bool = False
) -> list[dict[str, Any]]:
    """Every game's summary. `with_titles` adds the title of each game whose rules can be loaded."""
    rows = Game.select().where(LIVE) if live_only else Game.select()
    found = []
    for row in rows.order_by(Game.name):
        try:
            game = LoadedGame(context, row)
            found.append(summary(game) | ({"title": game.rules.title} if with_titles else {}))
        except (
            Exception
        ) as error:  # Its ruleset is gone or faulty, which must not hide the other games.
            blank: dict[str, Any] = {
                "round": None,
                "finished": False,
                "waiting_for": [],
                "late": [],
                "deadline": None,
            }
            found.append({"name": row.name, "rules": row.rules, "status": str(error), **blank})
    return found


def details(game: LoadedGame) -> dict[str, Any]:
    outcome = game.state.outcome
    sheets = game.rules.sheets(game.state)
    return summary(game) | {"winners": outcome.winners if outcome else [], "sheets": sheets}


def public_reports(game: Game, *columns: Any) -> list[Round]:
    """The rounds whose opening posts stand, oldest first. A round that was undone has two.

    Given `columns`, it reads only those and the id.
    """
    rounds = (Round.select(Round.id, *columns) if columns else Round.select()).where(
        has_a_page(game)
    )
    return list(rounds.order_by(Round.id))


def public_report(game: LoadedGame, results_of: int | None) -> Round:
    """The round that holds the report of a round's results, or else the latest report."""
    rounds = public_reports(game.row)
    if results_of == 0 and len(rounds) > 0 and rounds[0].number > 0:
        rounds = rounds[:1]
    elif results_of is not None:
        rounds = [round for round in rounds[1:] if round.number == results_of + 1][:1]
    if not rounds:
        raise Refusal(f"{game.name} has no such report yet; it is in round {game.round.number}.")
    return rounds[-1]

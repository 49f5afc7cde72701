"""Games as the host sees them from outside."""

from datetime import UTC, datetime
from typing import Any

from ..errors import Refusal
from ..store.models import Game, Round
from .desk import Desk
from .outgoing import paste_ready
from .table import Table


def timestamp(moment: float | None) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds") if moment else None


def summary(table: Table) -> dict[str, Any]:
    over, deadline = table.game.status == "over", table.round.deadline
    last = table.last_closed() if over else None
    waiting = [seat.name for seat in table.awaited]
    overdue = table.game.status == "playing" and deadline is not None and deadline < table.now
    return {
        "name": table.game.name,
        "rules": table.game.rules,
        "status": table.game.status,
        "round": last.number if last else table.round.number,
        "finished": over,
        "waiting_for": waiting,
        "late": [name for name in waiting if overdue or table.seats[name].missed],
        "deadline": None if over else timestamp(deadline),
    }


def summaries(desk: Desk, live_only: bool = False) -> list[dict[str, Any]]:
    games = Game.select().where(Game.status != "over") if live_only else Game.select()
    found = []
    for game in games.order_by(Game.name):
        try:
            found.append(summary(Table(desk, game)))
        except Refusal as refusal:  # Its ruleset is gone, which must not hide the other games.
            blank: dict[str, Any] = {
                "round": None,
                "finished": False,
                "waiting_for": [],
                "late": [],
                "deadline": None,
            }
            found.append({"name": game.name, "rules": game.rules, "status": str(refusal), **blank})
    return found


def details(table: Table) -> dict[str, Any]:
    outcome = table.state.outcome
    sheets = table.rules.sheets(table.state)
    return summary(table) | {"winners": outcome.winners if outcome else [], "sheets": sheets}


def public_reports(game: Game) -> list[Round]:
    """The rounds whose opening posts stand, oldest first. A round that was undone has two."""
    rounds = Round.select().where(
        Round.game_id == game.id, Round.status != "void", Round.report != ""
    )
    return list(rounds.order_by(Round.id))


def public_report(table: Table, results_of: int | None) -> str:
    rounds = public_reports(table.game)
    if results_of == 0 and len(rounds) > 0 and rounds[0].number > 0:
        rounds = rounds[:1]
    elif results_of is not None:
        rounds = [round for round in rounds[1:] if round.number == results_of + 1][:1]
    if not rounds:
        raise Refusal(
            f"{table.game.name} has no such report yet; it is in round {table.round.number}."
        )
    chosen = rounds[-1]
    return paste_ready(table, chosen.report, chosen.mark)

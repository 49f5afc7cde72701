"""Taking back the latest round."""

from ...errors import Refusal
from ..messages.reports import publish
from ..messages.wording import with_new_dice
from ..model import lifecycle, rounds, seats
from ..model.game import LoadedGame
from ..model.history import Adjustment, Changing, Description, Edit, edits_of, table_rolls_of
from ..model.status import GameStatus


def undo(game: LoadedGame, number: int, by: str) -> None:
    """Keeps the round as undone, and opens it again with its orders, a new secret and new keys."""
    undone = game.last_closed()
    if not undone or undone.number != number:
        latest = f"that is round {undone.number}" if undone else "none has closed yet"
        raise Refusal(f"Only the latest round can be undone, and {latest}.")
    if rounds.was_undone(game, number + 1):
        raise Refusal(f"Only the latest round can be undone, and that was round {number + 1}.")
    notices = [
        f"Round {number} was undone by {by}, and is open again{with_new_dice(game)}. Your orders "
        'for it stand. It closes when everyone has sent new ones or "!ready", or at the deadline.'
    ]
    posted = [name for name, turn in game.turns.items() if turn.row.posted]
    if posted := game.known_to_post(None, posted):
        notices.append(f"The orders for round {number + 1} from {', '.join(posted)} are void.")
    edits = edits_of(game.round)
    if changed := _changed_seats(edits):
        whose = "" if game.keeps_secrets else f" to {', '.join(changed)}"
        notices.append(f"The changes made since{whose} are void.")
    if game.round.next_options:
        notices.append("The options that were set since are void.")
    result = game.result_of(undone)
    if result.rulings:
        notices.append(f"The rulings on round {number} are void.")
    unlisted = result.table_rolls if game.status is GameStatus.REVIEW else []
    if rolls := [*unlisted, *table_rolls_of(game.round)]:
        notices.append(f"These rolls were in no report: {' '.join(map(str, rolls))}")
    if game.status is GameStatus.OVER and game.keeps_secrets:
        notices.append("The game has a new secret, but what its end has revealed stays known.")
    if game.status is GameStatus.PAUSED:
        notices.append("The game is still paused.")
    for name, (was_on_time, missed) in result.attendance.items():
        seats.undo_attendance(game.seats[name], was_on_time, missed)
    rounds.undo(game, undone, f"Undone by {by}.")
    lifecycle.reopen(game)
    publish(game, notices, again=True)


def _changed_seats(edits: list[Edit]) -> list[str]:
    names = {edit.seat for edit in edits if isinstance(edit, Adjustment | Description)}
    names |= {one.seat for edit in edits if isinstance(edit, Changing) for one in edit.changes}
    return sorted(names)

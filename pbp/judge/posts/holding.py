"""Posts that count only after a yes: those that may be forged, and replies to an earlier round."""

from ...store.models import Seat
from .. import commands
from ..model.contents import Contents, Effect
from ..model.game import LoadedGame
from .submission import Hold, Note, Result, Submission, Timing


def must_hold(game: LoadedGame, seat: Seat, sent: Submission, contents: Contents) -> Hold | None:
    if not sent.proven:
        return Hold.UNPROVEN
    if sent.timing is not Timing.LATE:
        return None
    timely = contents.bears_on_orders or any(map(commands.is_timely, contents.commands))
    would_count = not game.barred(seat) or (game.moderates(seat) and contents.commands)
    return Hold.LATE if timely and would_count else None


def hold(game: LoadedGame, seat: Seat, contents: Contents, why: Hold) -> Result:
    """Keeps a post for its author's yes. A new list takes the place of one that is held already."""
    turn, result = game.turn(seat), Result(contents, hold=why)
    proven = why is Hold.LATE
    if contents.answer is not None:
        result.notes.append(Note.QUESTION_LAPSED if proven else Note.NO_OPEN_QUESTION)
    if contents.asks_for_something:
        held, earlier = contents.but(answer=None), turn.held
        if earlier and (not held.orders or held.effect is Effect.ADD):
            turn.hold(earlier.contents.followed_by(held), awaited=proven or earlier.awaited)
        else:
            turn.hold(held, awaited=proven)
    if proven and (contents.asks_for_something or contents.lines):
        turn.doubt()  # It is the player's own, so the round waits a little for their answer.
        game.wake()
    return result

"""Posts that count only after a yes: those that may be forged, and replies to an earlier round."""

from ...store.models import Seat
from .. import commands
from ..model.contents import Contents, Effect, Verdict
from ..model.game import LoadedGame
from ..model.orders import without
from ..model.questions import AboutHeldPost
from ..model.turns import LoadedTurn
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
    earlier = turn.held
    if contents.asks_for_something:
        held = contents.but(answer=None)
        if earlier and (not held.orders or held.effect is Effect.ADD):
            turn.hold(earlier.contents.followed_by(held), proven or bool(turn.own_held_post))
        else:
            turn.hold(held, proven)
            if earlier and earlier.awaited:
                result.displaced = without(earlier.contents.orders, held.orders)
    if proven and (contents.asks_for_something or contents.lines):
        turn.doubt()  # It is the player's own, so the round waits a little for their answer.
        game.wake()
    return result


def with_held_orders(turn: LoadedTurn, sent: Submission, contents: Contents) -> Contents:
    """A post that adds to a held one, and gives no yes or no, with the held orders as questions."""
    held, seen = turn.held, sent.seen
    if not (held and isinstance(seen, AboutHeldPost) and seen.ticket == held.ticket):
        return contents
    if contents.effect is not Effect.ADD or not contents.orders:
        return contents
    why = "it is in the mail that I held, and you have not confirmed it"
    lines = held.contents.having(Verdict.TAKEN, Verdict.ASKED)
    if not held.contents.but(lines=[]).asks_for_something:
        turn.drop_held()
    asked = [line.but(verdict=Verdict.ASKED, why=why, prose=False) for line in lines]
    return contents.but(lines=asked + contents.lines)

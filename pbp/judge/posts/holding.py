"""Posts that count only after a yes: those that may be forged, or that come out of their time."""

from ...store.models import Seat
from ..model.contents import Contents, Effect, Line, Verdict
from ..model.game import LoadedGame
from ..model.orders import without
from ..model.questions import AboutHeldPost
from ..model.turns import LoadedTurn
from . import limits, overtaking, topics
from .answering import with_answers, with_reservations
from .submission import Hold, Note, Result, Submission, Timing


def is_stale(sent: Submission) -> bool:
    """Whether a post may ask things, but must change nothing without a yes."""
    return sent.timing is Timing.LATE or sent.may_repeat or sent.may_be_for_another_game


def must_hold(game: LoadedGame, seat: Seat, sent: Submission, contents: Contents) -> Hold | None:
    if not sent.proven:
        return Hold.UNPROVEN
    if is_stale(sent):
        return _why_stale(sent) if _would_change_something(game, seat, contents) else None
    if sent.written_at is not None:
        answered = with_answers(game, sent, contents, game.turn(seat).orders)
        if overtaking.would_undo_a_newer(game, seat, sent, answered):
            return Hold.OVERTAKEN
    return None


def _why_stale(sent: Submission) -> Hold:
    if sent.timing is Timing.LATE:
        return Hold.LATE
    return Hold.MAY_REPEAT if sent.may_repeat else Hold.ANOTHER_GAME


def _would_change_something(game: LoadedGame, seat: Seat, contents: Contents) -> bool:
    number = game.round.number
    if contents.rulings:
        return True
    if contents.traits or any(topics.changes_something(c, number) for c in contents.commands):
        return True
    names_an_order = any(line.order for line in contents.lines)
    return (contents.bears_on_orders or names_an_order) and not game.barred(seat)


def hold(game: LoadedGame, seat: Seat, sent: Submission, contents: Contents, why: Hold) -> Result:
    """Keeps a post for its author's yes. A new list takes the place of one that is held already."""
    turn, notes, has_answer = game.turn(seat), [], contents.answer is not None
    if why in (Hold.MAY_REPEAT, Hold.ANOTHER_GAME, Hold.OVERTAKEN):
        contents = with_answers(game, sent, contents, turn.orders)
        contents = with_reservations(game, sent, contents, turn.orders)
    if has_answer and not contents.confirms:
        notes.append(Note.QUESTION_LAPSED if why is Hold.LATE else Note.NO_OPEN_QUESTION)
        contents = contents.but(answer=None)
    result, proven = Result(contents, hold=why, notes=notes), why is not Hold.UNPROVEN
    if contents.asks_for_something:
        result.displaced = _keep(turn, contents, proven)
    if proven and (contents.asks_for_something or contents.lines):
        turn.doubt()  # It is the player's own, so the round waits a little for their answer.
        game.wake()
    return result


def _keep(turn: LoadedTurn, contents: Contents, proven: bool) -> list[str]:
    """Holds a post, with the one held before if it adds to that. Returns what it displaces."""
    earlier = turn.held
    if earlier and (not contents.orders or contents.effect is Effect.ADD):
        both = earlier.contents.followed_by(contents)
        if limits.fits_one_post(both):
            turn.hold(both, proven or bool(turn.own_held_post))
            return []
    turn.hold(contents, proven)
    if not earlier or not earlier.awaited:
        return []
    orders = [order.text for order in without(earlier.contents.orders, contents.orders)]
    commands = [line for line in earlier.contents.commands if line not in contents.commands]
    return orders + [f"!{line[:80]}" for line in commands]


def with_held_orders(turn: LoadedTurn, sent: Submission, contents: Contents) -> Contents:
    """A post that adds to a held one, and gives no yes or no, with the held orders as questions."""
    held, seen = turn.held, sent.seen
    if not (held and isinstance(seen, AboutHeldPost) and seen.ticket == held.ticket):
        return contents
    corrects = any(cancel.key for cancel in contents.cancels)
    corrects = corrects or any(line.replaces for line in contents.lines)
    if contents.effect is not Effect.ADD or not (contents.orders or corrects):
        return contents
    taken_back = {cancel.key for cancel in contents.cancels}
    lines = held.contents.having(Verdict.TAKEN, Verdict.ASKED)
    lines = [line for line in lines if line.key not in taken_back]
    if not held.contents.but(lines=[]).asks_for_something:
        turn.drop_held()
    return contents.but(lines=[*map(as_a_question, lines), *contents.lines])


def as_a_question(line: Line) -> Line:
    why = "it is in the post that I held, and you have not confirmed it"
    return line.but(verdict=Verdict.ASKED, why=why, prose=False)

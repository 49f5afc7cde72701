"""A post's requests, as the orders, cancellations and commands that they come to.

They are worked out when the post is judged, so a held post shows just what a yes would do.
"""

from ...api import Order
from ...reading import Request, Wish
from ...store.models import Post, Seat
from ..model.contents import Cancellation, Contents, Effect, Line, Verdict
from ..model.game import LoadedGame
from ..model.orders import Entry, surplus
from ..model.privacy import made_public
from ..model.questions import AboutHeldPost
from ..model.readers import reader_for
from . import correcting, holding, recalling
from .drafts import Draft
from .submission import Note, Result, Submission, Timing

_COMMANDS = (Wish.READY, Wish.WAIT, Wish.STANDING, Wish.STOP_STANDING)


def apply(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    """Puts what the requests come to into the result's contents."""
    requests = [one for one in sent.reading.requests if one.wish not in _COMMANDS]
    if requests and game.barred(seat, sent.sealed):
        unread = [one for one in requests if one.also_read_as is None]
        lines = [Line(verdict=Verdict.REFUSED, text=made_public(one.source)) for one in unread]
        result.contents = result.contents.but(lines=[*lines, *result.contents.lines])
    elif requests:
        result.contents = _with_orders(game, seat, sent, result.contents, requests)
    for request in sent.reading.requests:
        if request.wish in _COMMANDS and not seat.moderator:
            _add_command(game, seat, sent, result, request)


def _add_command(
    game: LoadedGame, seat: Seat, sent: Submission, result: Result, request: Request
) -> None:
    contents = result.contents
    if request.wish is Wish.STANDING:
        command = f"every round: also {'; '.join(order.text for order in request.orders)}"
    elif request.wish is Wish.STOP_STANDING:
        command = f"every round: {f'no more {request.target}' if request.target else 'none'}"
    elif game.barred(seat):
        return
    elif request.wish is Wish.READY:
        command = "ready"
    elif seat in game.awaited and not contents.bears_on_orders:
        result.notes.append(Note.AWAITED)  # "!wait" would go on holding it after their orders.
        return
    else:
        command = "wait"
    if command not in (*sent.ran, *contents.commands):
        result.contents = contents.but(commands=[*contents.commands, command])


def _with_orders(
    game: LoadedGame, seat: Seat, sent: Submission, contents: Contents, requests: list[Request]
) -> Contents:
    edited = None if sent.sealed else game.turn(seat).public_post(sent.source)
    standing = _standing(game, seat, sent, edited)
    draft = Draft(reader_for(game, seat), standing, bool(contents.answer), contents.answer is False)
    adds = False
    for request in requests:
        if request.wish is Wish.RETRACT and contents.orders:  # The new list takes their place.
            continue
        is_read = any(_is_from(request, cancel.text) for cancel in contents.cancels)
        if request.wish is Wish.DROP and is_read and not draft.is_a_list:
            continue
        # "Not the boat" beside a new list is a remark on that list, which replaces as any does.
        is_a_remark = request.wish is Wish.DROP and request.also_read_as is None
        if is_a_remark and contents.orders and not draft.is_a_list:
            correcting.drop(draft, request)
            continue
        adds = True
        if _carry_out(game, seat, edited, draft, request):
            contents = _without_its_reading(contents, request)
        elif not is_read and not request.also_read_as:
            draft.refuse(request, correcting.why_not(draft, request))
    if not adds:
        return contents.but(cancels=[*draft.cancels, *contents.cancels])
    lines = [line.but(text=made_public(line.text)) for line in draft.lines]
    if draft.is_a_list:
        lines = [line for line in lines if not any(c.covers(line) for c in contents.cancels)]
        contents = contents.but(cancels=[_quietly(c, draft) for c in contents.cancels])
    if sent.timing in (Timing.EARLY, Timing.UNDATED):
        why = f"you posted it before round {game.state.round} was opened here"
        lines = [_asked(line, why) for line in lines]
    return contents.but(
        lines=[*lines, *contents.lines],
        cancels=[*draft.cancels, *contents.cancels],
        effect=Effect.REPLACE if draft.is_a_list else Effect.ADD,
        starts_over=draft.is_a_list,
    )


def _standing(game: LoadedGame, seat: Seat, sent: Submission, edited: Post | None) -> list[Entry]:
    """The orders that the writer may be speaking of. Those of a held mail come last."""
    turn = game.turn(seat)
    orders, held = turn.orders_before(edited), turn.held
    is_shown = held and isinstance(sent.seen, AboutHeldPost) and sent.seen.ticket == held.ticket
    if held and (is_shown or not sent.proven or holding.is_stale(sent)):
        after_all = max((post.id for post in turn.posts), default=0) + 1
        orders = orders.after(after_all, held.contents, sealed=True)
    return [e for e in orders.entries if e.verdict in (Verdict.TAKEN, Verdict.ASKED)]


def _carry_out(
    game: LoadedGame, seat: Seat, edited: Post | None, draft: Draft, request: Request
) -> bool:
    """False if it is a correction that found no order to change."""
    match request.wish:
        case Wish.REPEAT:
            recalling.repeat(game, seat, draft, request)
        case Wish.SUGGESTED:
            recalling.take_suggestions(game, seat, draft, request)
        case Wish.PUT_BACK:
            recalling.put_back(game.turn(seat), draft, request)
        case Wish.UNDO | Wish.RETRACT:
            recalling.undo(game.turn(seat), edited, draft, request)
        case Wish.CLEAR:
            draft.standing = []
            draft.cancels.append(Cancellation(text=made_public(request.source)))
        case Wish.DROP:
            return correcting.drop(draft, request)
        case _:
            return correcting.change(draft, request) or correcting.swap_for_orders(draft, request)
    return True


def _without_its_reading(contents: Contents, request: Request) -> Contents:
    """The post less what the reader made of the request's words by themselves."""
    if request.also_read_as is None:
        return contents
    things = {_thing(order) for order in request.also_read_as}
    own = [line for line in contents.lines if line.order and _thing(line.order) in things]
    own = own[: len(request.also_read_as)]
    own += [line for line in contents.having(Verdict.STORY) if line.text in request.source]
    cancels = [cancel for cancel in contents.cancels if not _is_from(request, cancel.text)]
    return contents.but(lines=surplus(contents.lines, own, id), cancels=cancels)


def _is_from(request: Request, text: str) -> bool:
    """Whether some words of the post are the request's, or the sentence that it stands in."""
    source = request.source.removeprefix("but ")
    return source in text or text.rstrip(".!") in source


def _thing(order: Order) -> str:
    """An order's verb and first two values. Its place may have come from the words around it."""
    return f"{order.verb} {list(order.args.values())[:2]}"


def _quietly(cancel: Cancellation, draft: Draft) -> Cancellation:
    """A cancellation that has done its work on the list, and is no fault if nothing else stands."""
    return cancel.but(quiet=True) if any(map(cancel.covers, draft.lines)) else cancel


def _asked(line: Line, why: str) -> Line:
    return line.but(verdict=Verdict.ASKED, why=why) if line.verdict is Verdict.TAKEN else line

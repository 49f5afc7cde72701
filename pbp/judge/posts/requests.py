"""A post's requests, as the orders, cancellations and commands that they come to.

They are worked out when the post is judged, so a held post shows just what a yes would do.
"""

from dataclasses import replace

from ...api import Order
from ...reading import Request, Wish, read_orders
from ...reading.references import refers_to
from ...store.models import Post, Seat
from ..model.contents import Cancellation, Contents, Effect, Line, Verdict, is_for_the_same_thing
from ..model.game import Barred, LoadedGame
from ..model.orders import Entry, surplus
from ..model.privacy import made_public
from ..model.questions import AboutHeldPost
from ..model.readers import reader_for
from . import completing, correcting, holding, proposals, recalling
from .drafts import MAY_NOT_BE_MEANT, Draft, live_in
from .submission import Note, Result, Submission, Timing

_COMMANDS = (Wish.READY, Wish.WAIT, Wish.STANDING, Wish.STOP_STANDING)
_LISTS = (Wish.REPEAT, Wish.SUGGESTED)


def adds_up(request: Request) -> bool:
    """Whether it does more each time that it is said, as "one more" does."""
    is_a_step = request.wish in (Wish.MORE, Wish.FEWER, Wish.DOUBLE, Wish.HALVE)
    return request.sure and (is_a_step or request.place is not None)


def apply(game: LoadedGame, seat: Seat, sent: Submission, result: Result) -> None:
    """Puts what the requests come to into the result's contents."""
    weighed = [_weighed(game, seat, sent, one) for one in sent.reading.requests]
    requests = [one for one in weighed if one.wish not in _COMMANDS]
    if game.barred(seat, sent.sealed):
        for request in requests:
            if request.also_read_as is None and not request.in_story:
                _refuse(result, request)
    elif completed := _completed(game, seat, sent, result.contents):
        result.contents = completed
    elif requests or sent.reading.amendments:
        result.contents = _with_orders(game, seat, sent, result.contents, requests)
    for request in weighed:
        if request.wish in _COMMANDS and not seat.moderator:
            _add_command(game, seat, sent, result, request)


def _completed(
    game: LoadedGame, seat: Seat, sent: Submission, contents: Contents
) -> Contents | None:
    """The post as the answer to a refusal. In a thread, a bare name may call on that player."""
    if not (sent.sealed and sent.timing is Timing.OPEN):
        return None
    reader, turn = reader_for(game, seat), game.turn(seat)
    return completing.with_the_missing_value(reader, sent.reading, contents, turn)


def _weighed(game: LoadedGame, seat: Seat, sent: Submission, request: Request) -> Request:
    """The request, in doubt if it may be talk in a thread and touch what was ordered in private."""
    if sent.sealed or request.wish in (Wish.READY, Wish.WAIT):
        return request
    if request.wish in _COMMANDS:  # It is not kept where a standing order was given.
        is_doubtful = game.reaches(seat) and (request.everyday or request.wish is not Wish.STANDING)
    else:
        is_doubtful = request.everyday and game.turn(seat).orders.sealed
    return replace(request, sure=False) if is_doubtful else request


def _refuse(result: Result, request: Request, why: str = "") -> None:
    line = Line(verdict=Verdict.REFUSED, text=made_public(request.source), why=why)
    result.contents = result.contents.but(lines=[line, *result.contents.lines])


def _add_command(
    game: LoadedGame, seat: Seat, sent: Submission, result: Result, request: Request
) -> None:
    contents = result.contents
    if request.wish is Wish.STANDING:
        command = f"every round: also {'; '.join(order.text for order in request.orders)}"
    elif request.wish is Wish.STOP_STANDING:
        command = f"every round: {f'no more {request.target}' if request.target else 'none'}"
    elif game.barred(seat) or (request.wish is Wish.READY and not request.sure):
        return
    elif request.wish is Wish.READY:
        command = "ready"
    elif seat in game.awaited and not contents.bears_on_orders:
        result.notes.append(Note.AWAITED)  # "!wait" would go on holding it after their orders.
        return
    else:
        command = "wait"
    if command in (*sent.ran, *contents.commands):
        return
    is_about_orders = request.wish in (Wish.STANDING, Wish.STOP_STANDING)
    if is_about_orders and game.barred(seat, sent.sealed) is Barred.NOT_SEALED:
        _refuse(result, request)
    elif is_about_orders and request.in_story and not _ends_a_standing_order(game, seat, request):
        return
    elif is_about_orders and not request.sure and sent.sealed and not game.barred(seat):
        line = proposals.to_run(command, made_public(request.source), MAY_NOT_BE_MEANT)
        result.contents = contents.but(lines=[line, *contents.lines])
    elif is_about_orders and not request.sure:
        _refuse(result, request, f'If you meant that, write "!{command}".')
    else:
        result.contents = contents.but(commands=[*contents.commands, command])


def _ends_a_standing_order(game: LoadedGame, seat: Seat, request: Request) -> bool:
    reader = reader_for(game, seat)
    orders, _ = read_orders(reader, seat.standing)
    return any(not request.target or refers_to(reader, request.target, one) for one in orders)


def _with_orders(
    game: LoadedGame, seat: Seat, sent: Submission, contents: Contents, requests: list[Request]
) -> Contents:
    """The post with the orders and cancellations that its requests come to."""
    edited = None if sent.sealed else game.turn(seat).public_post(sent.source)
    standing = _standing(game, seat, sent, edited)
    draft = Draft(reader_for(game, seat), standing, bool(contents.answer), contents.answer is False)
    adds = False
    for request in requests:
        is_a_new_list = contents.orders and contents.effect is Effect.REPLACE
        if request.wish is Wish.RETRACT and is_a_new_list:
            if request.sure:  # The list may yet turn out to be only a new try at some line.
                recalling.retract(game.turn(seat), edited, draft)
            continue
        if request.wish is Wish.CLEAR and not request.sure and is_a_new_list:
            contents = contents.but(starts_over=True)  # "Keep both" can still undo this.
            continue
        if request.wish is Wish.PASS and (contents.orders or draft.lines):
            continue
        is_read = any(_is_from(request, cancel.text) for cancel in contents.cancels)
        if correcting.change_a_name(draft, request):
            contents, adds = _without_its_reading(contents, request), True
            continue
        if request.wish is Wish.DROP and is_read and not draft.is_a_list:
            continue
        # "Not the boat" beside a new list is a remark on that list, which replaces as any does.
        is_a_remark = request.wish is Wish.DROP and request.also_read_as is None
        if is_a_remark and request.everyday and contents.orders and not draft.is_a_list:
            correcting.drop(draft, request)
            continue
        if _carry_out(game, seat, edited, draft, request):
            contents = _without_its_reading(contents, request)
        elif not is_read and not request.also_read_as:
            draft.finds_nothing(request, correcting.why_not(draft, request))
        adds = adds or not request.in_story
    if amended := _amend(sent, contents, draft):
        contents, adds = _without_its_reading(contents, amended), True
    if not sent.reading.adds and any(request.wish in _LISTS for request in requests):
        contents = _without_restated(contents, draft)
        if sent.reading.instead:
            _drop_what_gives_way(contents, draft)
    return _with_draft(game, sent, contents, draft, adds)


def _with_draft(
    game: LoadedGame, sent: Submission, contents: Contents, draft: Draft, adds: bool
) -> Contents:
    """The post with the draft ahead of its own lines. `adds`: the orders that stand are kept."""
    if not adds and not draft.lines:
        return contents.but(cancels=[*draft.cancels, *contents.cancels])
    lines = [line.but(text=made_public(line.text)) for line in draft.lines]
    if draft.is_a_list:
        lines = [line for line in lines if not any(c.covers(line) for c in contents.cancels)]
        contents = contents.but(cancels=[_quietly(c, draft) for c in contents.cancels])
    if sent.timing in (Timing.EARLY, Timing.UNDATED):
        why = f"you posted it before round {game.state.round} was opened here"
        lines = [_asked(line, why) for line in lines]
    if draft.is_a_list:
        contents = contents.but(effect=Effect.REPLACE, starts_over=True)
    elif adds:
        contents = contents.but(effect=Effect.ADD, starts_over=False)
    return contents.but(
        lines=[*lines, *contents.lines], cancels=[*draft.cancels, *contents.cancels]
    )


def _amend(sent: Submission, contents: Contents, draft: Draft) -> Request | None:
    """Follows the first loosely worded correction that fits an order, and returns it."""
    reading = sent.reading
    if reading.answer and reading.answer.picks and sent.seen:  # Its numbers are of questions.
        return None
    left = [a for a in reading.amendments if not any(r.source in a.new for r in reading.requests)]
    if contents.clears or any(not (cancel.verb or cancel.key) for cancel in contents.cancels):
        return None  # It takes back all that it could amend.
    is_a_new_list = bool(contents.orders) and contents.effect is Effect.REPLACE
    for request in left:
        is_taken = any(order in contents.orders for order in request.also_read_as or ())
        is_alone = is_a_new_list and request.sure and len(contents.lines) == 1
        if (is_taken or is_a_new_list) and not (is_taken and is_alone):
            continue
        if correcting.amend(draft, request, is_taken):
            return request
    says_more = contents.but(answer=None).bears_on_orders or contents.commands or reading.requests
    complaints = [request for request in left if not request.in_story]
    if complaints and draft.standing and not says_more and not (reading.answer and sent.seen):
        draft.refuse(complaints[0], correcting.WHAT_TO_CHANGE)
    return None


def _without_restated(contents: Contents, draft: Draft) -> Contents:
    """The post less the orders that only spell out a shorthand: "same again (2 huts, dig)"."""
    restated = []
    for line in contents.having(Verdict.TAKEN):
        same = [n for n, one in enumerate(draft.lines) if one.inferred and one.key == line.key]
        if same:
            draft.lines[same[0]] = line
            restated.append(line)
    return contents.but(lines=surplus(contents.lines, restated, id))


def _drop_what_gives_way(contents: Contents, draft: Draft) -> None:
    """Takes from a shorthand the order that the post changes: "same, but raid Bryn instead"."""
    given = [line.order for line in contents.lines if line.order and line.gives_an_order]
    if len(given) != 1:
        return
    [new] = given
    alike = [(line, line.order) for line in draft.lines if line.inferred and line.order]
    same_verb = [line for line, old in alike if old.verb == new.verb]
    meant = [line for line, old in alike if is_for_the_same_thing(old, new)] or same_verb
    if len(meant) == 1:
        draft.lines.remove(meant[0])


def _standing(game: LoadedGame, seat: Seat, sent: Submission, edited: Post | None) -> list[Entry]:
    """The orders that the writer may be speaking of. Those of a held mail come last."""
    turn = game.turn(seat)
    orders, held = turn.orders_before(edited), turn.held
    is_shown = held and isinstance(sent.seen, AboutHeldPost) and sent.seen.ticket == held.ticket
    if held and (is_shown or not sent.proven or holding.is_stale(sent)):
        after_all = max((post.id for post in turn.posts), default=0) + 1
        orders = orders.after(after_all, held.contents, sealed=True)
    return live_in(orders)


def _carry_out(
    game: LoadedGame, seat: Seat, edited: Post | None, draft: Draft, request: Request
) -> bool:
    """False if it is a correction that found no order to change."""
    match request.wish:
        case Wish.REPEAT:
            recalling.repeat(game, seat, draft, request)
        case Wish.SUGGESTED:
            recalling.take_suggestions(game, seat, draft, request)
        case Wish.PASS:
            correcting.do_nothing(draft, request)
        case Wish.PUT_BACK:
            recalling.put_back(game.turn(seat), draft, request)
        case Wish.RETRACT if request.sure and (asked := draft.questions_answered_by(request)):
            for entry in asked:  # "No, forget it" leaves the orders beside the question.
                draft.withdraw(entry)
        case Wish.UNDO | Wish.RETRACT:
            recalling.undo(game.turn(seat), edited, draft, request)
        case Wish.CLEAR if not request.sure:
            if draft.standing:
                draft.refuse(request, 'If that was meant for me, write "!clear".')
        case Wish.CLEAR:
            draft.standing = []
            draft.cancels.append(Cancellation(text=made_public(request.source)))
        case Wish.DROP:
            return correcting.drop(draft, request)
        case _:
            changes = (correcting.swap_some, correcting.change, correcting.swap_for_orders)
            return any(change(draft, request) for change in changes)
    return True


def _without_its_reading(contents: Contents, request: Request) -> Contents:
    """The post less what the reader made of the request's words by themselves."""
    if request.also_read_as is None:
        return contents
    things = {_thing(order) for order in request.also_read_as}
    own = [line for line in contents.lines if line.order and _thing(line.order) in things]
    own = own[: len(request.also_read_as)]
    unread = contents.having(Verdict.STORY, Verdict.REFUSED)
    own += [line for line in unread if line.text and line.text in request.source]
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

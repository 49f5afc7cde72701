"""Requests for orders that the judge remembers: "same as last round", "put those back", "undo"."""

from ...api import Order
from ...reading import Request, Wish, read_orders
from ...reading.references import refers_to
from ...store.models import Post, Seat
from ..model import suggestions
from ..model.contents import Line, Verdict, is_for_the_same_thing
from ..model.game import LoadedGame
from ..model.orders import Entry, surplus, without
from ..model.turns import LoadedTurn
from . import topics
from .drafts import MOST_PROPOSED, RISKY, Draft, live_in, order_of

_MOST_REPEATED = 100


def repeat(game: LoadedGame, seat: Seat, draft: Draft, request: Request) -> None:
    """Gives the orders of the player's last round again, and names those that cannot be given."""
    orders = suggestions.last_own_orders(game, seat)
    if request.target:
        orders = [order for order in orders if refers_to(draft.reader, request.target, order)]
    if not orders:
        such = "such " if request.target else ""
        why = f"You have no {such}orders from an earlier round that I could repeat."
        draft.finds_nothing(request, why)
        return
    if len(orders) > _MOST_REPEATED:
        draft.refuse(request, f"I repeat at most {_MOST_REPEATED} orders. Please send them again.")
        return
    if request.adds or request.target:
        orders = _not_yet_given(draft, orders)
    else:
        draft.is_a_list = True
    if not orders:
        draft.refuse(request, "You have given those orders already.")
    for order in orders:
        found, _ = read_orders(draft.reader, [order.text])
        if [one.text for one in found] == [order.text]:
            draft.give(request, found[0], RISKY if draft.is_risky(found[0]) else "")
        else:
            why = f"You ordered this before, but it cannot be given in round {game.state.round}."
            draft.lines.append(Line(verdict=Verdict.REFUSED, text=order.text, why=why))


def take_suggestions(game: LoadedGame, seat: Seat, draft: Draft, request: Request) -> None:
    """Gives the orders that were last suggested to the player."""
    orders, doubt = game.turn(seat).advised, ""
    was_asked_for = orders is not None  # Such advice is in addition to their orders.
    if orders is None:
        orders, doubt = _in_the_report(game, seat)
    if request.target:
        orders = [order for order in orders if refers_to(draft.reader, request.target, order)]
    if was_asked_for or request.adds or request.target:
        orders = _not_yet_given(draft, orders)
    else:
        draft.is_a_list = True
    if not orders:
        why = "I have no suggestion for you that you have yet to follow."
        draft.refuse(request, why if draft.standing else f'{why} To order nothing, write "pass".')
    for order in orders:
        draft.give(request, order, doubt)


def _not_yet_given(draft: Draft, orders: list[Order]) -> list[Order]:
    return without(orders, (order_of(e) for e in draft.standing if e.verdict is Verdict.TAKEN))


def _in_the_report(game: LoadedGame, seat: Seat) -> tuple[list[Order], str]:
    """The report's suggestions, and any doubt that they are those which the player saw."""
    orders = suggestions.suggested(game, seat)
    if not seat.address:  # The public report has none, and they may draw on the seat's secrets.
        is_public = game.rules.view(game.state, seat.name) == game.rules.view(game.state, None)
        return orders if is_public else [], "you have not been shown it before"
    if not suggestions.are_as_reported(game, seat, orders):
        return orders, "the game has changed since my report, and this is what I suggest now"
    return orders, ""


def put_back(turn: LoadedTurn, draft: Draft, request: Request) -> None:
    """Gives again what was dropped last, or the dropped orders that are named."""
    given = {line.key for line in draft.lines}
    standing = [entry.line for entry in draft.standing if entry.line not in draft.lines]
    for dropped in reversed(turn.dropped):
        lines = surplus(dropped, standing, lambda line: line.key)
        lines = [line for line in lines if line.order and line.order.verb]  # Else a proposal.
        if request.target:
            lines = [
                line
                for line in lines
                if line.order and refers_to(draft.reader, request.target, line.order)
            ]
        if lines:
            for line in lines:
                if line.key not in given:
                    _restore(draft, request, line, line.verdict, draft.standing)
            return
    draft.finds_nothing(request, "No such order has been dropped this round.")


def undo(turn: LoadedTurn, edited: Post | None, draft: Draft, request: Request) -> None:
    """Takes back what the last post gave. For an undo, it also restores what that post dropped."""
    given, lost = _last_change(turn, edited)
    if request.wish is Wish.RETRACT and given:
        lost = [entry for entry in lost if any(_is_a_change_of(one, entry) for one in given)]
    if not (given or lost):
        draft.finds_nothing(
            request, "Your last post changed no order, and I can undo nothing else."
        )
        return
    if given and not request.sure:
        if lost or len(given) > MOST_PROPOSED:
            draft.refuse(request, 'If you meant that, write "undo".')
        else:
            for entry in given:
                draft.offer_to_withdraw(request, entry)
        return
    restored = {line.key for line in draft.lines}
    for entry in lost:
        if entry.line.key not in restored:
            _restore(draft, request, entry.line, entry.verdict, given)
    _withdraw_all(draft, given)


def retract(turn: LoadedTurn, edited: Post | None, draft: Draft) -> None:
    """Takes back what the last post gave, and restores nothing."""
    _withdraw_all(draft, _last_change(turn, edited)[0])


def _withdraw_all(draft: Draft, entries: list[Entry]) -> None:
    for entry in entries:
        if entry in draft.standing:
            draft.withdraw(entry)


def _last_change(turn: LoadedTurn, edited: Post | None) -> tuple[list[Entry], list[Entry]]:
    """What the last post that did anything gave, and what it dropped."""
    earlier = turn.posts[: turn.posts.index(edited)] if edited else turn.posts
    last = next((post for post in reversed(earlier) if _did_something(turn, post)), None)
    if not last:
        return [], []
    was, now = live_in(turn.orders_before(last)), live_in(turn.orders_before(edited))
    return surplus(now, was, _identity), surplus(was, now, _identity)


def _did_something(turn: LoadedTurn, post: Post) -> bool:
    contents = turn.contents_of(post)
    settled = {topics.topic_of(line) for line in contents.commands} - {None, "wait"}
    only_failed = contents.lines and all(line.verdict is Verdict.REFUSED for line in contents.lines)
    changes = contents.cancels or contents.clears or contents.confirms
    return bool(settled or changes or (contents.bears_on_orders and not only_failed))


def _restore(
    draft: Draft, request: Request, line: Line, verdict: Verdict, rivals: list[Entry]
) -> None:
    """Gives a line again. It takes the place of an order that only changed its number."""
    assert line.order, "only orders are dropped"
    doubt = "you had not confirmed it" if verdict is Verdict.ASKED else ""
    same = [entry for entry in rivals if is_for_the_same_thing(order_of(entry), line.order)]
    if len(same) == 1 and not doubt and same[0].verdict is Verdict.TAKEN:
        is_a_recount = same[0].line.inferred or request.wish is not Wish.PUT_BACK
        doubt = "" if is_a_recount else "you have given that order with another number since"
        draft.replace(same[0], draft.line(request, line.order, doubt))
    else:
        draft.give(request, line.order, doubt)


def _is_a_change_of(new: Entry, old: Entry) -> bool:
    return new.line.inferred and order_of(new).verb == order_of(old).verb


def _identity(entry: Entry) -> tuple[Verdict, str]:
    return entry.verdict, entry.line.key

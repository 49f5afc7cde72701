"""A seat's orders as the thread alone gives them.

Private posts are left out of the fold, and not filtered from its result. So an order that one of
them cancelled still shows, and nobody can tell from what is missing that there was such a post.
"""

from ...store.models import Seat
from .contents import Line, orders_in
from .game import LoadedGame
from .orders import Orders
from .readers import spelt_for_the_public


def public_orders(game: LoadedGame, seat: Seat) -> Orders:
    """What would stand if the seat had written only in the thread, less what a secret shaped."""
    turn, orders = game.turn(seat), Orders()
    if all(post.sealed for post in turn.posts):
        return orders
    sees_more = game.rules.view(game.state, seat.name) != game.rules.view(game.state, None)
    may_draw_on_secrets = game.keeps_secrets or sees_more
    for post in turn.posts:
        if post.sealed:
            may_draw_on_secrets = True
        elif not post.deleted:
            contents = turn.contents_of(post)
            lines = contents.lines
            if may_draw_on_secrets:
                lines = [line for line in lines if _follows_from_the_thread(line, orders)]
            if sees_more:
                lines = _less_secret_names(game, seat, lines)
            orders = orders.after(post.id, contents.but(lines=lines), sealed=False)
    return orders


def _follows_from_the_thread(line: Line, before: Orders) -> bool:
    """False for words such as "make that 4", if the judge may have filled them in from a secret."""
    if line.replaces:
        return any(entry.line.key == line.replaces for entry in before.entries)
    return not line.inferred


def _less_secret_names(game: LoadedGame, seat: Seat, lines: list[Line]) -> list[Line]:
    """An order's spelling may complete a name that its author only hinted at."""
    known = spelt_for_the_public(game, seat, orders_in(lines))
    return [line for line in lines if not line.order or line.order.text in known]

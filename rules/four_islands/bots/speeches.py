"""What a bot says to the other tribes as it gives its orders."""

from collections.abc import Iterator, Sequence
from random import Random

from pbp.api import Order, Speech

from ..launches import travel
from ..options import Options
from ..state import Islands
from .envoy import moves
from .moves import ALLIES, BREAKS, SIGNS, Word
from .prospects import Prospects
from .words import WORDS, line_for


def speak(
    options: Options, view: Islands, seat: str, orders: Sequence[Order], random: Random
) -> Iterator[Speech]:
    tribe = view.tribes[seat]
    for word in moves(Prospects(options, view), seat):
        if _is_true_of(word, view, orders):
            yield Speech(seat, word.to, line_for(word, tribe.affinity, random))
    swim = _swim_to_join(view, seat, orders)
    if swim and tribe.ally and not any(order.verb == "break" for order in orders):
        island, lands = swim
        line = random.choice(WORDS["call to arms"][tribe.affinity])
        yield Speech(seat, tribe.ally, line.format(island=island, round=lands - 1))


def _is_true_of(word: Word, view: Islands, orders: Sequence[Order]) -> bool:
    """Whether the orders do what a move says. A seat's standing orders can rule a move out."""
    if word.move in BREAKS:
        return any(order.verb == "break" for order in orders)
    if word.move not in ALLIES | SIGNS:
        return True
    verb = "ally" if word.move in ALLIES else "treaty"
    return any(o.verb == verb and view.owner(o.word("island")) == word.to for o in orders)


def _swim_to_join(view: Islands, seat: str, orders: Sequence[Order]) -> tuple[str, int] | None:
    """The island and the landing round of a swim that the ally can still join by boat."""
    tribe = view.tribes[seat]
    if not tribe.ally or view.tribes[tribe.ally].expedition:
        return None
    if (going := tribe.expedition) and going.lands > view.round + 1:
        return going.island, going.lands
    for order in orders:
        if order.verb == "attack" and order.word("means") == "swimming":
            return order.word("island"), view.round + travel(tribe, "swimming")
    return None

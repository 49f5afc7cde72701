"""What a bot says to the other tribes as it gives its orders."""

from collections.abc import Iterator, Sequence
from random import Random

from pbp.api import Order, Speech

from ..launches import travel
from ..options import Options
from ..state import Islands
from .envoy import moves
from .prospects import Prospects
from .words import WORDS, line_for


def speak(
    options: Options, view: Islands, seat: str, orders: Sequence[Order], random: Random
) -> Iterator[Speech]:
    tribe = view.tribes[seat]
    for word in moves(Prospects(options, view), seat):
        yield Speech(seat, word.to, line_for(word, tribe.affinity, random))
    swim = _swim_to_join(view, seat, orders)
    if swim and tribe.ally and not any(order.verb == "break" for order in orders):
        island, lands = swim
        line = random.choice(WORDS["call to arms"][tribe.affinity])
        yield Speech(seat, tribe.ally, line.format(island=island, round=lands - 1))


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

"""What a bot says to other tribes, and the reasons that a governor gives for the same moves."""

from collections.abc import Iterator, Sequence
from random import Random

from pbp.api import Order, Speech, counted, load_table

from ..launches import travel
from ..options import Options
from ..state import Islands
from .envoy import Envoy, Word
from .prospects import Prospects

_WORDS = load_table("pbp_data", "four-islands/speeches.toml")


def speak(
    options: Options, view: Islands, seat: str, orders: Sequence[Order], random: Random
) -> Iterator[Speech]:
    tribe = view.tribes[seat]
    words = Envoy(Prospects(options, view), seat).words()
    for word in words:
        yield Speech(seat, word.to, _filled(random.choice(_WORDS[word.move][tribe.affinity]), word))
    swim = _swim_to_join(view, seat, orders)
    if swim and tribe.ally and not any(order.verb == "break" for order in orders):
        island, lands = swim
        line = random.choice(_WORDS["call to arms"][tribe.affinity])
        yield Speech(seat, tribe.ally, line.format(about=island, term=f"round {lands - 1}"))


def reason_for(word: Word) -> str:
    return _filled(_WORDS[word.move]["reason"], word)


def _filled(line: str, word: Word) -> str:
    return line.format(you=word.to, about=word.about, term=counted(word.term, "round"))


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

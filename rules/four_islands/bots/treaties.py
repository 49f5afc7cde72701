"""Which treaties a bot offers, accepts and declines."""

from collections.abc import Iterator, Sequence

from ..diplomacy import MOST_TREATIES, treaty_bar
from .moves import ALLIES, BREAKS, SIGNS, Move, Word, is_time_for_offers
from .prospects import Prospects

LONGEST_PEACE = 4
"""The term of a bot's treaty with a rival."""
LONGEST_PLEDGE = 7
"""The term of its treaty with an ally. An alliance alone does not stop an attack."""


def treaties(prospects: Prospects, seat: str, alliances: Sequence[Word]) -> Iterator[Word]:
    """Its moves in the open round, given those on alliances. Every offer that stands gets one."""
    view = prospects.view
    ally = None if any(word.move in BREAKS for word in alliances) else view.tribes[seat].ally
    courted = next((word.to for word in alliances if word.move in ALLIES), None)
    suitors = [name for name, tribe in view.living().items() if seat in tribe.treaty_offers]
    room = MOST_TREATIES - len(view.tribes[seat].treaties)
    for suitor in sorted(suitors, key=lambda name: name not in (ally, courted)):
        word = _answer(prospects, seat, suitor, is_an_ally=suitor in (ally, courted))
        if word.move in SIGNS:
            word = word if room > 0 else Word(Move.DECLINE_PEACE_BARRED, suitor)
            room -= 1
        yield word
    if view.round < prospects.options.peace_rounds or room <= 0:
        return
    partner = ally if view.round == prospects.options.peace_rounds and ally else courted
    if partner and partner not in suitors and not treaty_bar(view, seat, partner):
        yield Word(Move.OFFER_PLEDGE, partner, term=LONGEST_PLEDGE)
    elif not suitors and not alliances and is_time_for_offers(view.round):
        for rival in view.living():
            is_open = rival != ally and not treaty_bar(view, seat, rival)
            if is_open and prospects.is_stronger(rival, seat):
                yield Word(Move.OFFER_PEACE, rival, term=LONGEST_PEACE)
                return


def _answer(prospects: Prospects, seat: str, suitor: str, is_an_ally: bool) -> Word:
    view = prospects.view
    term = view.tribes[suitor].treaty_offers[seat].term
    if treaty_bar(view, seat, suitor):
        return Word(Move.DECLINE_PEACE_BARRED, suitor)
    if view.round < prospects.options.peace_rounds:  # Two tribes can sign only once.
        return Word(Move.DECLINE_PEACE_EARLY, suitor)
    if is_an_ally:
        return Word(Move.ACCEPT_PLEDGE, suitor, term=min(term, LONGEST_PLEDGE))
    if prospects.is_stronger(seat, suitor):
        return Word(Move.DECLINE_PEACE_PREY, suitor)
    if suitor == prospects.leader and len(view.living()) > 2:
        return Word(Move.DECLINE_PEACE_LEADER, suitor)
    return Word(Move.ACCEPT_PEACE, suitor, term=min(term, LONGEST_PEACE))

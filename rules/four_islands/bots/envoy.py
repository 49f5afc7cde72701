"""A bot's diplomacy as orders.

Its moves go by the view alone, with no chance in them. So what a bot says is why it acted, and two
bots that see the same need can answer it in the same round.
"""

from collections.abc import Iterator

from pbp.api import Advice, Brief, Grammar

from ..state import Tribe
from .alliances import Alliances
from .moves import ALLIES, BREAKS, SIGNS, Move, Word
from .prospects import Prospects
from .treaties import treaties
from .words import reason_for

HARMLESS = {Move.ACCEPT_FOR_GAIN, Move.ACCEPT_AGAINST_LEADER, Move.ACCEPT_FOR_SAFETY}
HARMLESS |= {Move.ACCEPT_PLEDGE}
"""What may be suggested to a player: to take up an offer of friendship."""
INSTALMENTS = 4


def moves(prospects: Prospects, seat: str) -> list[Word]:
    alliances = list(Alliances(prospects, seat).words())
    return [*alliances, *treaties(prospects, seat, alliances)]


def negotiate(prospects: Prospects, grammar: Grammar, seat: str, brief: Brief) -> Iterator[Advice]:
    view = prospects.view
    if brief.stand_in or any(order.verb in ("ally", "break", "treaty") for order in brief.given):
        return
    if brief.peaceful and not _has_an_offer(prospects, seat):
        return
    attacked = {view.owner(o.word("island")) for o in brief.given if o.verb == "attack"}
    relies_on_ally = any(order.verb in ("defend", "lend", "claim") for order in brief.given)
    for word in moves(prospects, seat):
        if brief.peaceful and word.move not in HARMLESS:
            continue
        if word.to in attacked or (relies_on_ally and word.move in BREAKS | ALLIES):
            continue
        island = view.tribes[word.to].islands[0]
        if word.move in BREAKS:
            yield Advice(grammar.order("break"), reason_for(word))
        elif word.move in ALLIES:
            yield Advice(grammar.order("ally", island=island), reason_for(word))
        elif word.move in SIGNS:
            yield Advice(grammar.order("treaty", island=island, rounds=word.term), reason_for(word))
        if word.move is Move.RESCUE:
            yield Advice(grammar.order("defend"), reason_for(word))
    if not brief.peaceful and not any(order.verb == "repay" for order in brief.given):
        yield from _repay(view.tribes[seat], grammar)


def _repay(tribe: Tribe, grammar: Grammar) -> Iterator[Advice]:
    for resource, debt in tribe.debt.items():
        amount = -(-debt // INSTALMENTS)
        if amount > tribe.instalments.get(resource, 0):
            order = grammar.order("repay", amount=amount, resource=resource, standing="each round")
            yield Advice(order, "it is owed")


def _has_an_offer(prospects: Prospects, seat: str) -> bool:
    return any(
        seat in tribe.treaty_offers or (tribe.offer and tribe.offer.to == seat)
        for tribe in prospects.view.living().values()
    )

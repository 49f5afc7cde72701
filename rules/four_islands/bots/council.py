"""A tribe's orders for the areas of a brief: diplomacy, then war, then the economy."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from pbp.api import Advice, Brief, Grammar

from ..data import GIANTS
from ..options import Options
from ..state import Islands
from ..steps import after_spending
from .envoy import ALLIES, BREAKS, SIGNS, Envoy
from .general import General
from .governor import govern
from .precautions import Precautions
from .prospects import Prospects
from .speeches import reason_for

_DIPLOMACY = {"ally", "break", "treaty"}


def advise(
    options: Options, view: Islands, grammar: Grammar, seat: str, brief: Brief
) -> list[Advice]:
    """Each area is settled in the knowledge of the orders before it, which are paid first."""
    prospects, aims = Prospects(options, view), None
    is_a_bot = not brief.peaceful and not brief.given
    has_own_diplomacy = any(order.verb in _DIPLOMACY for order in brief.given)
    advice: list[Advice] = []
    if "diplomacy" in brief.areas and not brief.peaceful and not has_own_diplomacy:
        advice += _negotiate(prospects, grammar, seat)
    if "military" in brief.areas:
        so_far = _after(brief, advice)
        general = General(
            prospects, after_spending(options, view, seat, so_far.given), grammar, seat
        )
        advice += general.orders(so_far)
        if is_a_bot:
            aims = general.aims()
    if "economy" in brief.areas:
        so_far = _after(brief, advice)
        turn = after_spending(options, view, seat, so_far.given)
        usual = list(govern(turn, grammar, seat, so_far, aims))
        precautions = Precautions(options, view, seat, grammar, so_far.given)
        advice += precautions.last_stand(usual) if aims else precautions.mend(usual)
    return advice


def choose_affinity(view: Islands, random: Random) -> str:
    """The affinity that fewer tribes have: a battle pays for leading in Tech, and in Magic."""
    chosen = Counter[str](tribe.affinity for tribe in view.tribes.values() if tribe.has_chosen)
    fewest = min(chosen[affinity] for affinity in GIANTS)
    return random.choice([affinity for affinity in GIANTS if chosen[affinity] == fewest])


def _after(brief: Brief, advice: list[Advice]) -> Brief:
    return replace(brief, given=[*brief.given, *(one.order for one in advice)])


def _negotiate(prospects: Prospects, grammar: Grammar, seat: str) -> Iterator[Advice]:
    for word in Envoy(prospects, seat).words():
        island = prospects.view.tribes[word.to].islands[0]
        if word.move in BREAKS:
            yield Advice(grammar.order("break"), reason_for(word))
        elif word.move in ALLIES:
            yield Advice(grammar.order("ally", island=island), reason_for(word))
        elif word.move in SIGNS:
            yield Advice(grammar.order("treaty", island=island, rounds=word.term), reason_for(word))

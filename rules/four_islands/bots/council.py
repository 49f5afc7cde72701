"""A tribe's orders for the areas of a brief: diplomacy, then war, then the economy."""

from collections import Counter
from dataclasses import replace
from random import Random

from pbp.api import Advice, Brief, Grammar

from ..data import GIANTS
from ..options import Options
from ..state import Islands
from ..steps import after_spending
from .envoy import negotiate
from .general import General
from .governor import govern
from .planning import Aims
from .precautions import Precautions
from .prospects import Prospects


def advise(
    options: Options, view: Islands, grammar: Grammar, seat: str, brief: Brief
) -> list[Advice]:
    """Each area is settled in the knowledge of the orders before it, which are paid first."""
    prospects, aims = Prospects(options, view), None
    is_a_bot = not brief.peaceful and not brief.given
    advice: list[Advice] = []
    if "diplomacy" in brief.areas:
        advice += negotiate(prospects, grammar, seat, brief)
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
        usual = _spend(options, view, grammar, seat, so_far, aims)
        precautions = Precautions(options, view, seat, grammar, so_far.given)
        advice += precautions.last_stand(usual) if aims else precautions.mend(usual)
    return advice


def _spend(
    options: Options, view: Islands, grammar: Grammar, seat: str, brief: Brief, aims: Aims | None
) -> list[Advice]:
    """The economy's orders. A bot that offers its first alliance also spends what that would pay.

    Those purchases come first. If the offer is not returned they fail, and the usual ones run.
    """
    hoped: list[Advice] = []
    offers = [order.word("island") for order in brief.given if order.verb == "ally"]
    turn = after_spending(options, view, seat, brief.given)
    if aims and offers and turn.award(seat, "friendship"):
        hoped = list(govern(turn, grammar, seat, brief, aims))
        brief = _after(brief, hoped)
        turn = after_spending(options, view, seat, brief.given)
    return [*hoped, *govern(turn, grammar, seat, brief, aims)]


def choose_affinity(view: Islands, random: Random) -> str:
    """The affinity that fewer tribes have: a battle pays for leading in Tech, and in Magic."""
    chosen = Counter[str](tribe.affinity for tribe in view.tribes.values() if tribe.has_chosen)
    fewest = min(chosen[affinity] for affinity in GIANTS)
    return random.choice([affinity for affinity in GIANTS if chosen[affinity] == fewest])


def _after(brief: Brief, advice: list[Advice]) -> Brief:
    return replace(brief, given=[*brief.given, *(one.order for one in advice)])

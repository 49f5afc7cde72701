"""The military governor: it stands by an ally, and attacks when the sheets promise a win."""

from collections.abc import Iterator

from pbp.api import Advice, Brief, Grammar

from .launches import boats_wanted, launch_bar
from .scoring import Side, landed, score, whole
from .spending import price
from .state import Expedition
from .turn import Turn


def command(turn: Turn, grammar: Grammar, seat: str, brief: Brief) -> Iterator[Advice]:
    """`turn` has been played up to the end of the tribe's spending so far."""
    tribe, ordered = turn.tribes[seat], {order.verb for order in brief.given}
    at_sea = [other.expedition for other in turn.tribes.values() if other.expedition]
    landings = {going.island for going in at_sea if going.lands <= turn.number}
    if tribe.ally and "defend" not in ordered and landings & set(turn.tribes[tribe.ally].islands):
        yield Advice(grammar.order("defend"), "your ally is under attack, and helping is free")
    if brief.peaceful or ordered & {"attack", "ally", "treaty"}:
        return
    cost = price(turn.options, "boat", tribe.affinity, tribe.people, tribe.food)
    boats = 0 if tribe.owns("bridge") else boats_wanted(turn.options, tribe)
    fleet = tribe.clone()
    fleet.receive("boat", boats)
    for key, amount in cost.items():
        setattr(fleet, key, fleet.meter(key) - amount * boats)
    by = "bridge" if fleet.owns("bridge") else "boat" if fleet.owns("boat") else "swimming"
    plans = []
    for rival, other in turn.state.living().items():
        if rival == tribe.ally or launch_bar(turn.options, turn.state, seat, rival):
            continue
        trip = Expedition.model_validate({"island": other.islands[0], "by": by, "lands": 0})
        attack, defence = Side([seat], landed(fleet, trip)), Side([rival], whole(other))
        score(attack, defence)
        plans.append((attack.score - defence.score, attack.score, defence.score, trip.island))
    # Sheets move while the boats cross, so early on it waits for a clear lead.
    lead = 200 if turn.number < turn.options.peace_rounds + 8 else 100
    if plans and (best := max(plans))[0] >= lead:
        if boats:
            yield Advice(grammar.order("build", count=boats, building="boat"), "to carry the army")
        reason = f"today's sheets would score {best[1]:,} to {best[2]:,}"
        yield Advice(grammar.order("attack", island=best[3], means=by), reason)

"""Step 4: attacks set out."""

from pbp.api import Order

from .data import BOAT_LOAD, METERS
from .options import Options
from .spending import affordable, price
from .state import Expedition, Islands, Tribe
from .turn import Turn


def launches(turn: Turn) -> None:
    traitors = []
    for seat, tribe, order in turn.given("attack"):
        island, by = order.word("island"), order.word("means")
        target = turn.state.owner(island)
        if why := launch_bar(turn.options, turn.state, seat, target) or _lack(tribe, order):
            turn.round.skip(seat, order, why)
            continue
        lands = turn.number + travel(tribe, by)
        fields = {"island": island, "by": by, "lands": lands, "share": order.number("share", 100)}
        tribe.expedition = Expedition.model_validate(fields)
        if target not in tribe.launched_at:
            tribe.launched_at.append(target)
        if tribe.ally == target:
            traitors.append(seat)
        concerned = dict.fromkeys([seat, target, tribe.ally, turn.tribes[target].ally])
        news = f"{seat} sets out for {island} by {by}, to land in round {lands}."
        if lands == turn.number:  # A report tells the battle first.
            news = f"The attack of {seat} on {island} came by {by}."
        turn.round.tell(news, *filter(None, concerned))
        room = BOAT_LOAD * tribe.owns("boat")
        # Births before the landing may double the People.
        may_be_full = by == "boat" and room < 2 * tribe.people
        load = f" Your Boats land at most {room:,} People." if may_be_full else ""
        turn.round.note(seat, order, f"The battle is in round {lands}.{load}")
    # Afterwards, so that allies who turn on each other at once both count as traitors.
    for seat in traitors:
        turn.end_alliance(seat, f"{seat} has attacked its ally")
        turn.award(seat, "bad diplomat")


def boats_wanted(options: Options, tribe: Tribe) -> int:
    """How many more Boats would carry the tribe with room to grow, as far as it can pay."""
    cost = price(options, "boat", tribe.affinity, tribe.people, tribe.food)
    wanted = max(0, -(-tribe.people * 5 // 4 // BOAT_LOAD) - tribe.owns("boat"))
    return min(wanted, affordable(cost, {key: tribe.meter(key) for key in METERS}))


def travel(tribe: Tribe, by: str) -> int:
    return {"bridge": 0, "boat": 1}.get(by, 2 if "swim faster" in tribe.used else 3)


def launch_bar(options: Options, state: Islands, seat: str, target: str) -> str | None:
    """Why `seat` cannot launch at `target` in the open round, by any means."""
    tribe = state.tribes[seat]
    if target == seat:
        return "That island is your own."
    if state.round <= options.peace_rounds:
        return f"The peace holds until round {options.peace_rounds + 1}."
    if not tribe.people:
        return "You have no People."
    if tribe.expedition:
        return f"Your expedition to {tribe.expedition.island} is still under way."
    for pact, ends in (("treaty", tribe.treaties), ("ceasefire", tribe.ceasefires)):
        if ends.get(target, -1) >= state.round:
            return f"Your {pact} with {target} holds to the end of round {ends[target]}."
    return None


def _lack(tribe: Tribe, order: Order) -> str | None:
    by, share = order.word("means"), order.number("share", 100)
    if by != "swimming" and not tribe.owns(by):
        return f"You have no {by.title()}; build one first."
    if share != 100 and len(tribe.islands) == 1:
        return "You need two islands to split your forces."
    if share not in (50, 100) and len(tribe.islands) == 2:
        return "With two islands you commit 50% or all."
    return None

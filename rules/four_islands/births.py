"""What an order to breed would come to, for its receipt."""

from collections.abc import Sequence

from pbp.api import Order, listing

from .economy import net_income
from .options import Options
from .outlook import is_foreseeable, look_ahead
from .state import Breeding, Islands

_FATES = {
    "hunger": "starve",
    "failed attack": "fall in a failed attack",
    "no housing": "are lost for lack of Building",
}
"""The ledger's reasons for a loss of People, and the words for each."""


def births_ahead(
    options: Options, view: Islands, seat: str, orders: Sequence[Order], cycle: Breeding
) -> str:
    """The outcome of the `cycle` that `orders` begin. It promises a doubling only if one comes."""
    at_most = f"Up to {cycle.births(cycle.parents):,} are due in round {cycle.due}"
    now = f"{cycle.early} are born now. " if cycle.early else ""
    if not is_foreseeable(view):
        return f"{now}{at_most}."
    outlook = look_ahead(options, view, {seat: orders}, until=cycle.due)
    told = outlook.told("births", until=cycle.due)
    births = next((event.data["births"] for event in told if seat in event.seats), None)
    if births is None and cycle.due not in outlook.rounds and outlook.state.tribes[seat].islands:
        return f"{now}{at_most}, but the game would be over by then."
    if births is None:
        return f"{now}{at_most}, but you would lose an island first, which ends breeding."
    people = outlook.state.tribes[seat].people
    losses = {fate: outlook.people_lost(seat, reason) for reason, fate in _FATES.items()}
    harms = [f"{count:,} {fate}" for fate, count in losses.items() if count]
    if people == 2 * cycle.parents and not harms:
        sentence = f"Your People double to {people:,} in round {cycle.due}."
    else:
        after = f", after {listing(harms)}" if harms else ""
        sentence = (
            f"With no further orders, {births:,} are born in round {cycle.due}, "
            f"and you then have {people:,} People{after}."
        )
    held = view.tribes[seat].islands
    if won := [island for island in outlook.state.tribes[seat].islands if island not in held]:
        sentence += f" That assumes that you take {listing(won)} first."
    grown = net_income(options, outlook.state, seat)["food"]
    if grown < people and not outlook.people_lost(seat, "hunger"):
        sentence += f" They will eat {people:,} Food a round, and you grow {max(grown, 0):,}."
    return now + sentence

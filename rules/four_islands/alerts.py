"""What a tribe should know before it gives its orders."""

from collections.abc import Iterator

from pbp.api import counted

from .bots.landings import rescues
from .bots.prospects import Prospects
from .data import ITEMS, amounts
from .economy import hunger, net_income
from .forecasts import bridge_threats, fights_ahead
from .launches import launch_bar
from .options import Options
from .outlook import is_foreseeable
from .state import Islands


def alerts(options: Options, state: Islands, seat: str) -> Iterator[str]:
    tribe = state.tribes[seat]
    if not tribe.islands:
        return
    if state.round == 1 and not tribe.has_chosen:
        yield (
            'Choose for the whole game: write "Affinity: magic" or "Affinity: tech" (the default).'
        )
    yield from _war(options, state, seat)
    yield from _offers(state, seat)
    yield from _rescue(options, state, seat)
    yield from _joint_landing(options, state, seat)
    yield from _needs(options, state, seat)
    if tribe.debt:
        yield f"You owe {tribe.ally} {amounts(tribe.debt)}."
    if tribe.items:
        uses = ", ".join(f'"use {ITEMS[name].title}"' for name in tribe.items)
        yield f"You can order {uses}."
    if 0 <= options.peace_rounds - state.round + 1 <= 1 and options.peace_rounds:
        yield f"Attacks may be launched from round {options.peace_rounds + 1}."


def _war(options: Options, state: Islands, seat: str) -> Iterator[str]:
    if is_foreseeable(state):
        yield from fights_ahead(options, state, seat, [])
        yield from bridge_threats(options, state, seat)
        return
    for who, tribe in state.tribes.items():
        if (going := tribe.expedition) and seat in (who, state.owner(going.island)):
            yield f"{who} lands on {going.island} in round {going.lands}, by {going.by}."


def _offers(state: Islands, seat: str) -> Iterator[str]:
    for rival, other in state.living().items():
        island = other.islands[0].lower()
        if other.offer and other.offer.to == seat and not state.tribes[seat].ally:
            yield f'{rival} offers an alliance. To accept: "ally {island}".'
        if offer := other.treaty_offers.get(seat):
            term = counted(offer.term, "round")
            yield f'{rival} offers a treaty of {term}. To accept: "treaty {island} {offer.term}".'


def _rescue(options: Options, state: Islands, seat: str) -> Iterator[str]:
    """An alliance takes effect at once if both order it, and so can still meet a landing."""
    for attacker, victim, helper in rescues(Prospects(options, state)):
        if seat == victim:
            yield (
                f"{helper} could save you from {attacker}, and has reason to. "
                f'Order "ally {state.tribes[helper].islands[0].lower()}" now, in case it does.'
            )
        elif seat == helper:
            first = '"break", ' if state.tribes[seat].ally else ""
            yield (
                f"{attacker} may take {victim} this round. If {victim} names you too, you can save "
                f'it with {first}"ally {state.tribes[victim].islands[0].lower()}" and "defend".'
            )


def _joint_landing(options: Options, state: Islands, seat: str) -> Iterator[str]:
    """How to land beside an ally who is under way, in the round in which Boats must set out."""
    ally = state.tribes[seat].ally
    going = state.tribes[ally].expedition if ally else None
    if not going or going.lands != state.round + 1:
        return
    if not launch_bar(options, state, seat, state.owner(going.island)):
        yield (
            f"{ally} lands on {going.island} next round. To land with it, order "
            f'"build enough boats" and "attack {going.island.lower()} by boat" now.'
        )


def _needs(options: Options, state: Islands, seat: str) -> Iterator[str]:
    """Food for the open round's meal, and Building for the births that are due."""
    tribe, income = state.tribes[seat], net_income(options, state, seat)
    food = max(tribe.food + income["food"], 0)
    if food < tribe.people:
        deaths = min(hunger(options, tribe.people), tribe.people)
        yield f"You are {tribe.people - food:,} Food short this round: {deaths:,} would starve."
    if cycle := tribe.breeding:
        births = cycle.births(tribe.people)
        sentence = f"Up to {births:,} births come in round {cycle.due}."
        building = tribe.building + income["building"] * (cycle.due - state.round + 1)
        needed = births + income["people"]
        if options.housing and "homeless" not in tribe.held and building < needed:
            sentence += f" Have {needed:,} Building by then, or half of the newcomers are lost."
        yield sentence

"""Catching the plague, treating it, and what it does to a population."""

from pbp.api import Illegal, Order

from .data import IMMUNE_ROUNDS, PLAGUE_PERCENT, TREATMENT, TREATMENTS_TO_CURE
from .state import Plague
from .turn import Turn

_PAYMENTS_WITHOUT_GROWTH = 3


def treat(turn: Turn, seat: str, order: Order) -> None:
    if not (plague := turn.nations[seat].plague):
        raise Illegal("You do not have the plague.")
    plague.treating = True
    turn.round.note(seat, order, 'This stands until the cure, or until you order "stop treating".')
    _pay(turn, seat, plague)


def keep_treating(turn: Turn, seat: str) -> None:
    if (plague := turn.nations[seat].plague) and plague.treating:
        try:
            with turn.round.booking(turn.sheet, "Plague treatment (standing)", seat):
                _pay(turn, seat, plague)
        except Illegal as why:
            turn.round.warn(seat, f"{seat} cannot pay for treatment this round. {why}", True)


def exposure(turn: Turn) -> None:
    """Noted before the battles, because a carrier infects even if it is then killed."""
    carriers = (nation for nation in turn.nations.values() if nation.race == "undead")
    sectors = {unit.sector for nation in carriers for unit in nation.units}
    turn.exposed = {turn.world.owners[sector] for sector in sectors & turn.world.owners.keys()}


def infection(turn: Turn) -> None:
    for seat in turn.seats:
        nation = turn.nations[seat]
        immune = nation.race == "undead" or turn.number <= nation.immune_through
        if seat in turn.exposed and not immune and not nation.plague:
            nation.plague = Plague(caught=turn.number)
            turn.round.warn(seat, f"The undead bring the plague to {seat}.")


def run_course(turn: Turn, seat: str, plague: Plague) -> None:
    """Takes the place of a round's growth."""
    nation = turn.nations[seat]
    share = nation.civilians * PLAGUE_PERCENT // 100
    if seat in turn.treated:
        if plague.payments > _PAYMENTS_WITHOUT_GROWTH:
            with turn.round.booking(turn.sheet, "Growth under treatment", seat):
                nation.civilians += share
        if plague.payments >= TREATMENTS_TO_CURE:
            nation.plague, nation.immune_through = None, turn.number + IMMUNE_ROUNDS
            text = f"{seat} is cured of the plague, and immune through round"
            turn.round.tell(f"{text} {nation.immune_through}.", seat, kind="cure")
    elif plague.caught < turn.number:
        with turn.round.booking(turn.sheet, "Plague", seat):
            nation.civilians -= share
        turn.round.warn(seat, f"The plague kills {share:,} in {seat}.")


def _pay(turn: Turn, seat: str, plague: Plague) -> None:
    if seat not in turn.treated:
        turn.pay(seat, TREATMENT)
        turn.treated.add(seat)
        plague.payments += 1

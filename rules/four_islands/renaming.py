"""Giving a seat, and so its home island, a new name."""

from collections.abc import Callable

from .state import Islands, Tribe


def rename_seat(state: Islands, old: str, new: str) -> Islands:
    """A copy of the state with the new name wherever a seat or an island is meant.

    It goes field by field, since a seat may share its name with a building or with its people.
    """

    def name(seat: str) -> str:
        return new if seat == old else seat

    state = state.clone()
    state.seats, state.due = list(map(name, state.seats)), list(map(name, state.due))
    state.tribes = {name(seat): tribe for seat, tribe in state.tribes.items()}
    if state.outcome:
        state.outcome.winners = list(map(name, state.outcome.winners))
    for tribe in state.tribes.values():
        _in_diplomacy(tribe, name)
        _in_war(tribe, name)
    return state


def _in_diplomacy(tribe: Tribe, name: Callable[[str], str]) -> None:
    tribe.ally = tribe.ally and name(tribe.ally)
    tribe.claim = tribe.claim and name(tribe.claim)
    for offer in filter(None, [tribe.offer, *tribe.treaty_offers.values()]):
        offer.to = name(offer.to)
    tribe.treaty_offers = {name(seat): offer for seat, offer in tribe.treaty_offers.items()}
    tribe.treaties = {name(seat): last for seat, last in tribe.treaties.items()}
    tribe.ceasefires = {name(seat): last for seat, last in tribe.ceasefires.items()}


def _in_war(tribe: Tribe, name: Callable[[str], str]) -> None:
    tribe.islands = list(map(name, tribe.islands))
    if tribe.expedition:
        tribe.expedition.island = name(tribe.expedition.island)
    tribe.launched_at = list(map(name, tribe.launched_at))
    tribe.failed_at = list(map(name, tribe.failed_at))
    for conquest in tribe.conquests:
        conquest.island = name(conquest.island)
        conquest.victims_ally = conquest.victims_ally and name(conquest.victims_ally)
    tribe.conquests_lost = {
        name(rival): list(map(name, islands)) for rival, islands in tribe.conquests_lost.items()
    }

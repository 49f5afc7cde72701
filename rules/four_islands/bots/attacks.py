"""The attacks that a tribe could launch in the open round, and how each is likely to go."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ..launches import launch_bar, travel
from ..scoring import Side, whole
from ..spending import affordable, price
from .landings import has_a_safe_bridge, landing, rescuer, safe_lead
from .prospects import Prospects


@dataclass(frozen=True)
class Attack:
    rival: str
    by: str
    lands: int
    scores: tuple[int, int]
    """The attack's, and the defence's."""
    is_clear: bool
    """Its lead is enough to stand the surprises of the voyage."""
    with_ally: bool
    """It counts on the ally's landing in the same round."""


def best_attack(
    prospects: Prospects, seat: str, spared: Collection[str], has_room: bool
) -> Attack | None:
    """The clear win that is soonest and takes most. `has_room`: it may yet build a Bridge."""
    attacks = _attacks(prospects, seat, has_room)
    clear = [attack for attack in attacks if attack.is_clear and attack.rival not in spared]

    def rank(attack: Attack) -> tuple[int, int, int]:
        # A tribe that has lost all but an island can wait: it will not recover.
        has_people = prospects.view.tribes[attack.rival].people > 0
        return has_people, -attack.lands, prospects.strength(attack.rival)

    return max(clear, key=rank, default=None)


def _attacks(prospects: Prospects, seat: str, has_room: bool) -> Iterator[Attack]:
    view, tribe = prospects.view, prospects.view.tribes[seat]
    allied_voyage = view.tribes[tribe.ally].expedition if tribe.ally else None
    for rival in view.living():
        if rival == tribe.ally or launch_bar(prospects.options, view, seat, rival):
            continue
        for by in _means(prospects, seat, has_room):
            lands = view.round + travel(tribe, by)
            if allied_voyage and view.owner(allied_voyage.island) == rival:
                if allied_voyage.lands == lands:
                    yield _weighed(prospects, seat, rival, by, with_ally=True)
            elif not allied_voyage or allied_voyage.lands <= view.round:
                yield _weighed(prospects, seat, rival, by, with_ally=False)
                if by == "swimming" and _can_follow(prospects, seat, rival):
                    yield _weighed(prospects, seat, rival, by, with_ally=True)


def _means(prospects: Prospects, seat: str, has_room: bool) -> Iterator[str]:
    tribe = prospects.view.tribes[seat]

    def can_pay(name: str) -> bool:
        cost = price(prospects.options, name, tribe.affinity, tribe.people, tribe.food)
        return affordable(cost, whole(tribe)) > 0

    if has_a_safe_bridge(prospects.view, seat) or (has_room and can_pay("bridge")):
        yield "bridge"
    if tribe.owns("boat") or can_pay("boat"):
        yield "boat"
    yield "swimming"


def _can_follow(prospects: Prospects, seat: str, rival: str) -> bool:
    """Whether the ally can be counted on to sail after a tribe's swimmers, and land with them.

    Orders are sealed, so allies cannot agree on a round. But swimmers are seen to set out, and are
    slow enough to be caught up. A tribe takes that risk only for an ally who has signed a treaty
    with it, and not again once it has been beaten.
    """
    view, tribe = prospects.view, prospects.view.tribes[seat]
    if not tribe.ally or tribe.ally not in tribe.treaties or tribe.failed_at:
        return False
    return not launch_bar(prospects.options, view, tribe.ally, rival)


def _weighed(prospects: Prospects, seat: str, rival: str, by: str, with_ally: bool) -> Attack:
    view = prospects.view
    lands = view.round + travel(view.tribes[seat], by)
    attack = landing(prospects, seat, by, lands)
    if with_ally and (ally := view.tribes[seat].ally):
        voyage = view.tribes[ally].expedition
        allied = landing(prospects, ally, voyage.by if voyage else "boat", lands)
        attack = Side([seat, ally], attack.force + allied.force)
    defence = prospects.side(_defenders(prospects, seat, rival, by, lands), lands)
    needed = safe_lead(prospects, defence, lands)
    ours, theirs = prospects.battle(attack, defence)
    return Attack(rival, by, lands, (ours, theirs), ours - theirs >= needed, with_ally)


def _defenders(prospects: Prospects, seat: str, rival: str, by: str, lands: int) -> list[str]:
    """Whose sheets an attack must expect to meet: an ally's, a rescuer's, and a victim's."""
    view, defenders = prospects.view, prospects.camp(rival)
    if helper := rescuer(prospects, seat, rival, by, lands):
        defenders.append(helper)
    going = view.tribes[rival].expedition
    if going and going.lands < lands:
        victim = view.owner(going.island)
        if victim != seat and victim not in defenders and not view.tribes[victim].ally:
            defenders.append(victim)
    return defenders

"""The attacks that a tribe could launch in the open round, and how each is likely to go."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..data import BOAT_LOAD
from ..launches import launch_bar, travel
from ..scoring import Side, whole
from ..spending import affordable, price
from ..state import Islands
from .books import Books
from .prospects import Prospects

LEAST_LEAD = 100
PATIENCE = 4
"""The rounds of war after which a bot settles for half the margin of safety."""
MARGIN_A_ROUND = 4
"""For each round up to the landing, the lead must grow by so many per cent of the defenders."""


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

    @property
    def lead(self) -> int:
        return self.scores[0] - self.scores[1]


def best_attack(prospects: Prospects, seat: str, has_room: bool) -> Attack | None:
    """The clear win that is soonest and takes most. `has_room`: it may yet build a Bridge."""
    clear = [attack for attack in _attacks(prospects, seat, has_room) if attack.is_clear]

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


def has_a_safe_bridge(view: Islands, seat: str) -> bool:
    """Whether a tribe owns a Bridge that its rivals cannot burn before it is crossed."""
    others = (tribe for name, tribe in view.living().items() if name != seat)
    torches = sum("burning bridges" in tribe.items for tribe in others)
    return view.tribes[seat].owns("bridge") > torches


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
    slow enough to be caught up. A tribe that has been beaten once does not take the risk again.
    """
    view, tribe = prospects.view, prospects.view.tribes[seat]
    if not tribe.ally or tribe.failed_at:
        return False
    return not launch_bar(prospects.options, view, tribe.ally, rival)


def _weighed(prospects: Prospects, seat: str, rival: str, by: str, with_ally: bool) -> Attack:
    view = prospects.view
    rounds = travel(view.tribes[seat], by)
    lands = view.round + rounds
    attack = landing(prospects, seat, by, lands)
    if with_ally and (ally := view.tribes[seat].ally):
        voyage = view.tribes[ally].expedition
        help = landing(prospects, ally, voyage.by if voyage else "boat", lands)
        attack = Side([seat, ally], attack.force + help.force)
    defence = prospects.side(prospects.camp(rival), lands)
    margin = defence.force["people"] * (rounds + 1) * MARGIN_A_ROUND // 100
    # Or two camps of equal strength would watch each other for ever.
    waited = max(0, view.round - prospects.options.peace_rounds - 1)
    margin = margin * PATIENCE // (PATIENCE + waited)
    ours, theirs = prospects.battle(attack, defence)
    is_clear = ours - theirs >= LEAST_LEAD + margin
    return Attack(rival, by, lands, (ours, theirs), is_clear, with_ally)


def landing(prospects: Prospects, seat: str, by: str, lands: int) -> Side:
    """What a tribe would land, once it has paid for its Bridge or for as many Boats as it can."""
    side, tribe = prospects.side([seat], lands), prospects.view.tribes[seat]
    if by == "swimming" or (by == "bridge" and has_a_safe_bridge(prospects.view, seat)):
        return side
    cost = price(prospects.options, by, tribe.affinity, tribe.people, tribe.food)
    number = 1
    if by == "boat":
        number = boats_to_buy(prospects, seat, lands)
        room = BOAT_LOAD * (tribe.owns("boat") + number)
        side.force["people"] = min(side.force["people"], room)
    for key, amount in cost.items():
        side.force[key] = max(0, side.force[key] - amount * number)
    return side


def boats_to_buy(prospects: Prospects, seat: str, lands: int) -> int:
    """How many more Boats would carry a tribe at its landing, as far as it can pay by then."""
    view, tribe = prospects.view, prospects.view.tribes[seat]
    cost = price(prospects.options, "boat", tribe.affinity, tribe.people, tribe.food)
    wanted = -(-prospects.force(seat, lands)["people"] // BOAT_LOAD) - tribe.owns("boat")
    # Boats come before other purchases, but not before housing the newcomers who are to fill them.
    books = Books.of(prospects.options, view, seat)
    while books.round < lands:
        books.end_round(breeds=False)
    in_hand = affordable(cost, books.stock)
    books.end_round(breeds=False)
    return max(0, min(wanted, in_hand, affordable(cost, books.stock)))

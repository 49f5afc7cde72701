"""What a landing would bring ashore, who would meet it, and how it would go."""

from collections.abc import Iterator
from typing import NamedTuple

from ..data import BOAT_LOAD
from ..scoring import Side
from ..spending import affordable, price
from ..state import Islands
from .books import Books
from .prospects import Prospects

LEAST_LEAD = 100
MARGIN_A_ROUND = 4
"""For each round up to the landing, the lead must grow by so many per cent of the defenders."""
PATIENCE = 4
"""The rounds of war after which a bot settles for half that margin."""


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


def has_a_safe_bridge(view: Islands, seat: str) -> bool:
    """Whether a tribe owns a Bridge that its rivals cannot burn before it is crossed."""
    others = (tribe for name, tribe in view.living().items() if name != seat)
    torches = sum("burning bridges" in tribe.items for tribe in others)
    return view.tribes[seat].owns("bridge") > torches


def safe_lead(prospects: Prospects, defence: Side, lands: int) -> int:
    """The lead that an attack needs to stand the surprises of its voyage."""
    round = prospects.view.round
    margin = defence.force["people"] * (lands - round + 1) * MARGIN_A_ROUND // 100
    # Or two camps of equal strength would watch each other for ever.
    waited = max(0, round - prospects.options.peace_rounds - 1)
    return LEAST_LEAD + margin * PATIENCE // (PATIENCE + waited)


class Rescue(NamedTuple):
    attacker: str
    victim: str
    helper: str


def rescues(prospects: Prospects) -> Iterator[Rescue]:
    """The landings of the open round that a new alliance should meet."""
    view = prospects.view
    for attacker, tribe in view.living().items():
        going = tribe.expedition
        if going and going.lands <= view.round:
            victim = view.owner(going.island)
            if helper := rescuer(prospects, attacker, victim, going.by, view.round):
                yield Rescue(attacker, victim, helper)


def rescuer(prospects: Prospects, attacker: str, victim: str, by: str, lands: int) -> str | None:
    """The tribe that should save a lone one from a landing, since the spoils would win the game."""
    view, camp = prospects.view, prospects.camp(attacker)
    others = [name for name in view.living() if name != victim and name not in camp]
    if view.tribes[victim].ally or by == "bridge" or not others:
        return None
    grown = sum(prospects.strength(name, lands) for name in [*camp, victim])
    if 10 * grown < 9 * sum(prospects.strength(name, lands) for name in others):
        return None

    def lead(defenders: list[str]) -> int:
        attack = landing(prospects, attacker, by, lands)
        ours, theirs = prospects.battle(attack, prospects.side(defenders, lands))
        return ours - theirs

    helper = max(others, key=lambda name: prospects.strength(name, lands))
    # A forecast can be a little out, and a needless rescue costs less than a lost game.
    is_in_danger = lead([victim]) > -3 * LEAST_LEAD
    return helper if is_in_danger and lead([victim, helper]) <= 0 else None

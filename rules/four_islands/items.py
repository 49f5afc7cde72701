"""Step 2: using items. And their unlocking, at the checkpoints."""

from pbp.api import Order

from .data import GIANTS, ITEMS
from .state import Tribe
from .turn import Turn

IDOLS_OF_OLD = 10
IDOLS_OF_OLD_GIVE = {"people": 10_000, "food": 100_000}
HOSTILE = ("burning bridges", "dont you morons realise")


def items(turn: Turn) -> None:
    strikes = []
    for seat, tribe, order in turn.given("use"):
        name = order.word("item")
        if why := _bar(turn, seat, tribe, order):
            turn.round.skip(seat, order, why)
            continue
        tribe.items.remove(name)
        tribe.used.append(name)
        turn.round.tell(f"{seat} uses {ITEMS[name].title}: {ITEMS[name].effect}", seat, kind="item")
        if name in HOSTILE:
            strikes.append((seat, order))
        else:
            _help(turn, seat, tribe, order)
    for seat, order in strikes:
        _strike(turn, seat, order)


def _bar(turn: Turn, seat: str, tribe: Tribe, order: Order) -> str | None:
    name = order.word("item")
    if name in tribe.used:
        return "You have used it already."
    if name not in tribe.items:
        return f"You have not unlocked it. It unlocks when: {ITEMS[name].condition}"
    if name == "burning bridges":
        rival = turn.state.owner(order.word("island")) if order.word("island") else seat
        if rival == seat:
            return "Name a rival: use burning bridges on ISLAND."
        if not turn.tribes[rival].owns("bridge"):
            return f"{rival} has no Bridge."
    if name == "idols of old":
        if tribe.owns("idol") < IDOLS_OF_OLD:
            return f"It takes {IDOLS_OF_OLD} Idols."
        if not order.word("gift"):
            return "Add 'for people' or 'for food'."
    return None


def _help(turn: Turn, seat: str, tribe: Tribe, order: Order) -> None:
    name = order.word("item")
    turn.pay_out(seat, ITEMS[name].gives, order)
    if name == "the winds of change":
        turn.change(seat, "people", -(tribe.people // 4), order)
    elif name == "the mighty":
        tribe.receive(GIANTS[tribe.affinity], 2)
    elif name == "idols of old":
        for idol in [giant for giant in tribe.giants if giant.kind == "idol"][:IDOLS_OF_OLD]:
            tribe.giants.remove(idol)
        turn.change(seat, order.word("gift"), IDOLS_OF_OLD_GIVE[order.word("gift")], order)


def _strike(turn: Turn, seat: str, order: Order) -> None:
    if order.word("item") == "burning bridges":
        rival = turn.state.owner(order.word("island"))
        tribe = turn.tribes[rival]
        if tribe.owns("bridge"):
            tribe.buildings["bridge"] -= 1
            if tribe.sponsored.get("bridge", 0) > tribe.owns("bridge"):
                tribe.sponsored["bridge"] -= 1
            turn.round.tell(f"{seat} burns a Bridge of {rival}'s.", seat, rival)
        return
    title = ITEMS[order.word("item")].title
    for rival, tribe in turn.state.living().items():
        if rival != seat and tribe.shamans > 1:
            turn.change(rival, "shamans", 1 - tribe.shamans, title)
            turn.round.warn(rival, f"{rival} loses its spare Shamans to {seat}'s {title}.")


def unlock(turn: Turn, seat: str, tribe: Tribe) -> None:
    for name, item in ITEMS.items():
        if item.automatic or len(tribe.conquests) < item.conquests or not tribe.has(item.needs):
            continue
        if name not in tribe.items and name not in tribe.used and _is_met(turn, tribe, name):
            tribe.items.append(name)
            text = f"{seat} unlocks the item {item.title}: {item.effect}"
            turn.round.tell(text, seat, kind="item", name=name)


def _is_met(turn: Turn, tribe: Tribe, name: str) -> bool:
    """What an item needs beyond amounts and conquests."""
    if name == "burning bridges":
        return any(other.owns("bridge") for other in turn.tribes.values() if other is not tribe)
    if name == "battle face":
        return bool(tribe.failed_at)
    if name == "idols of old":
        return tribe.owns("idol") >= IDOLS_OF_OLD
    return name != "dont you morons realise" or len(tribe.giants) >= 100

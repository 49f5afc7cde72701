"""Step 3: `build` and `ordain`, in written order."""

from collections.abc import Mapping

from pbp.api import Order, counted

from .data import GIANTS, RESOURCES, amounts, spread
from .diplomacy import lacks_ally
from .options import Options
from .state import Tribe
from .turn import Turn

_ENOUGH_BOATS = "Your Boats carry all your People already."
_HOW_MANY = 'I can work out "enough" only for Boats of your own. Give a number, or "max".'


def spending(turn: Turn) -> None:
    ordained = set()
    gifts = []
    for seat, tribe, order in turn.given("build", "ordain"):
        if order.verb == "build":
            count = _build(turn, seat, tribe, order)
            if count and _is_gift(turn, seat, order):
                gifts.append((seat, order.word("building"), count))
        elif not tribe.owns("worship house"):
            turn.round.skip(seat, order, "You need a Worship House.")
        elif seat in ordained:
            turn.round.skip(seat, order, "You can ordain once a round.")
        else:
            ordained.add(seat)
            for resource in RESOURCES:
                turn.change(seat, resource, -(tribe.meter(resource) // 2), order)
            turn.change(seat, "shamans", 1, order)
            turn.round.tell(f"{seat} gives up half of everything to ordain a Shaman.", seat)
    for seat, name, count in gifts:
        ally = turn.tribes[seat].ally
        assert ally
        host = turn.tribes[ally]
        host.receive(name, count)
        host.sponsored[name] = host.sponsored.get(name, 0) + count
        title = turn.options.buildings[name].title
        turn.round.tell(f"{seat} builds {title} ×{count:,} for {ally}.", seat, ally)


def price(options: Options, name: str, affinity: str, people: int, food: int) -> dict[str, int]:
    """What one costs a tribe with that many People and that much Food."""
    building = options.buildings[name]
    cost = spread({str(key): n for key, n in building.cost.items() if n}, affinity)
    if formula := building.formula:
        amount = people * formula.people // 100 + food * formula.food // 100
        cost[formula.pay] = cost.get(formula.pay, 0) + max(amount, options.price_floor, 1)
    return cost


def affordable(cost: Mapping[str, int], stock: Mapping[str, int]) -> int:
    """How many `stock` pays for, leaving one Person."""
    if not stock["people"]:
        return 0
    return min((stock[key] - (key == "people")) // amount for key, amount in cost.items())


def _is_gift(turn: Turn, seat: str, order: Order) -> bool:
    """Naming one's own home island only says the obvious."""
    island = order.word("ally")
    return bool(island) and not island == seat == turn.state.owner(island)


def _build(turn: Turn, seat: str, tribe: Tribe, order: Order) -> int:
    name, gift = order.word("building"), _is_gift(turn, seat, order)
    if gift and lacks_ally(turn, seat, order):
        return 0
    cost = price(turn.options, name, tribe.affinity, tribe.people, tribe.food)
    most, why = min(_caps(turn, seat, order, cost), key=lambda cap: cap[0])
    wanted = order.number("count", max(most, 1))
    if order.word("count") == "enough":
        wanted = tribe.boats_short if name == "boat" and not gift else 0
        if not wanted:
            turn.round.skip(
                seat, order, _ENOUGH_BOATS if name == "boat" and not gift else _HOW_MANY
            )
    count = min(most, wanted)
    if count < wanted:
        turn.round.skip(seat, order, f"Only {count:,} of {wanted:,}. {why}" if count else why)
    if not count:
        return 0
    if order.word("count"):
        turn.round.note(seat, order, f"That buys {count:,}.")
    for key, amount in cost.items():
        turn.change(seat, key, -amount * count, order)
    if name in GIANTS.values():
        turn.change(seat, "shamans", -count, order)
    if name != "mecha":
        turn.wipe(seat, name, order)
    if name != "boat":
        turn.bought[seat] += count
    if gift:
        tribe.walls_sponsored += count * (name == "island wall")
    else:
        tribe.receive(name, count)
        if name == "statue":
            for conquest in tribe.conquests:
                conquest.statues += count
    return count


def limits(options: Options, tribe: Tribe, name: str, bought: int) -> list[tuple[int, str]]:
    """Each limit but the price on how many a tribe can build, with its reason.

    `bought` is how many buildings it has bought in this round.
    """
    caps = []
    if not tribe.people:
        caps.append((0, "You have no People."))
    if name in GIANTS.values():
        if name != GIANTS[tribe.affinity]:
            caps.append((0, f"A {tribe.affinity} tribe builds {GIANTS[tribe.affinity].title()}s."))
        caps.append((max(0, tribe.shamans - 1), "Each takes a spare Shaman."))
        caps.append((max(0, len(tribe.islands) - len(tribe.giants)), "You may have one an island."))
    if (limit := options.build_limit) and name != "boat":
        caps.append((limit - bought, f"This game allows {counted(limit, 'building')} a round."))
    return caps


def most_buildable(options: Options, tribe: Tribe, name: str, bought: int) -> int:
    """How many a tribe can pay for and may build, once it has `bought` so many in this round."""
    cost = price(options, name, tribe.affinity, tribe.people, tribe.food)
    paid_for = affordable(cost, {key: tribe.meter(key) for key in RESOURCES})
    return min([paid_for, *(cap for cap, _ in limits(options, tribe, name, bought))])


def _caps(turn: Turn, seat: str, order: Order, cost: dict[str, int]) -> list[tuple[int, str]]:
    """Each limit on how many an order can build, with its reason."""
    tribe, name, caps = turn.tribes[seat], order.word("building"), []
    if _is_gift(turn, seat, order):
        if turn.state.owner(order.word("ally")) != tribe.ally:
            caps.append((0, f"You can only build for your ally, {tribe.ally}."))
        if name in GIANTS.values():
            caps.append((0, "Idols and Mechas cannot be sponsored."))
    caps += limits(turn.options, tribe, name, turn.bought[seat])
    stock = {key: tribe.meter(key) for key in RESOURCES}
    most = affordable(cost, stock)
    if most >= order.number("count", most + 1):
        return [*caps, (most, "")]
    short = {
        key: stock[key]
        for key, n in cost.items()
        if stock[key] - (key == "people") < n * (most + 1)
    }
    have = ", ".join(f"{n:,} {key.title()}" for key, n in short.items())
    last = " One Person must remain." if "people" in short else ""
    return [*caps, (most, f"One costs {amounts(cost)}, and you have {have} to spend.{last}")]

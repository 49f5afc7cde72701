"""The economy's governor: it buys what most improves the tribe's prospects a few rounds on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import log

from pbp.api import Advice, Brief, Grammar

from .data import GIANTS, ITEMS, RESOURCES, amounts
from .economy import BREEDING_ROUNDS, FIRST_BIRTHS, net_income
from .options import Options
from .spending import affordable, price
from .turn import Turn

HORIZON = 8
MOST_LINES = 5


@dataclass
class Books:
    """A tribe's stocks and its income each round."""

    stock: dict[str, int]
    income: dict[str, int]
    births: int

    def food_at(self, rounds: int) -> int:
        """Food left after that many meals, if nothing else is built; negative is hunger."""
        newcomers = self.income["people"] * rounds * (rounds - 1) // 2
        meals = self.stock["people"] * rounds + newcomers + self.births * max(0, rounds - 3)
        return self.stock["food"] + self.income["food"] * rounds - meals

    def worth(self, weights: dict[str, float]) -> float:
        """Logarithms, so that the scarcest resource is the one most worth having."""
        ahead = {key: self.stock[key] + HORIZON * self.income[key] for key in RESOURCES}
        ahead["food"] = max(0, self.food_at(HORIZON))
        worth = sum(weights[key] * log(60 + ahead[key]) for key in RESOURCES)
        worth += weights["kept"] * log(20 + self.stock["people"])
        for rounds, weight in ((1, 12), (3, 8), (HORIZON, 6)):
            meals = max(1, rounds * (self.stock["people"] + self.income["people"] * rounds // 2))
            worth -= weight * (min(meals, max(0, -self.food_at(rounds))) / meals)
        return worth


def govern(turn: Turn, grammar: Grammar, seat: str, brief: Brief) -> Iterator[Advice]:
    """`turn` has been played up to the end of the player's own spending."""
    tribe, ordered = turn.tribes[seat], {order.verb for order in brief.given}
    income = net_income(turn.options, turn.state, seat)
    births = tribe.breeding.parents if tribe.breeding else tribe.people * ("breed" in ordered)
    books = Books({key: tribe.meter(key) for key in RESOURCES}, income, births)
    # A player who has ordered births has first call on the Building that houses them.
    if (tribe.breeding and tribe.breeding.due == turn.number) or "breed" in ordered:
        books.stock["building"] -= min(
            books.stock["building"], births if tribe.has_bred else FIRST_BIRTHS
        )
    weights = {"people": 2.0, "food": 0.5, "building": 0.8, "tech": 0.15, "magic": 0.15, "kept": 2}
    weights[tribe.affinity] = 1.2
    if not brief.peaceful:
        weights = {key: value * brief.random.uniform(0.6, 1.5) for key, value in weights.items()}
    limit = turn.options.build_limit
    room = limit - turn.bought[seat] if limit else None
    bought: list[tuple[str, int, str]] = []
    while len(bought) < MOST_LINES and (best := _best(turn, seat, books, weights, room, brief)):
        name, count, after = best
        reason = _reason(turn, name, books, after)
        if bought and bought[-1][0] == name and not turn.options.buildings[name].formula:
            _, earlier, reason = bought.pop()
            bought.append((name, earlier + count, reason))
        else:
            bought.append((name, count, reason))
        books = after
        if room is not None and name != "boat":
            room -= count
    for name, count, reason in bought:
        yield Advice(grammar.order("build", count=count, building=name), reason)
    if "gather" not in ordered and turn.options.gather_yield:
        yield Advice(grammar.order("gather"), "it costs nothing")
    people = books.stock["people"]
    housed = books.stock["building"] + BREEDING_ROUNDS * books.income["building"] >= 2 * people
    fed = Books(books.stock, books.income, people).food_at(HORIZON + 4) >= 0
    if people and not births and housed and fed:
        yield Advice(grammar.order("breed"), "there is Food and room for twice as many")
    if brief.peaceful:
        return
    used = {order.word("item") for order in brief.given}
    for name in tribe.items:
        if ITEMS[name].gives and name not in used:
            yield Advice(grammar.order("use", item=name), "it is of no use unspent")


def _best(
    turn: Turn, seat: str, books: Books, weights: dict[str, float], room: int | None, brief: Brief
) -> tuple[str, int, Books] | None:
    affinity, best, top = turn.tribes[seat].affinity, None, books.worth(weights) + 0.01
    for name, building in turn.options.buildings.items():
        if not may_buy(turn.options, name, affinity, books.stock, brief.peaceful):
            continue
        wipes = building.wipes if turn.options.wipes else ""
        cost = price(turn.options, name, affinity, books.stock["people"], books.stock["food"])
        most = affordable(cost, books.stock)
        if room is not None and name != "boat":
            most = min(most, room, 1)
        for count in sorted({min(1, most), most // 8, most // 3, most} - {0}):
            after = Books(dict(books.stock), dict(books.income), books.births)
            for key, amount in cost.items():
                after.stock[key] -= amount * count
            for key, amount in turn.options.yields[name].items():
                after.income[key] += amount * count
            if wipes:
                after.stock[wipes] = 0
            if (worth := after.worth(weights)) > top:
                best, top = (name, count, after), worth
    return best


def _reason(turn: Turn, name: str, before: Books, after: Books) -> str:
    feeds = turn.options.yields[name].get("food")
    if feeds and before.food_at(HORIZON) < min(0, after.food_at(HORIZON)):
        hunger = "your People eat more than you grow"
        return with_its_wipe(turn.options, name, before.stock, hunger)
    gain = f"each gives {amounts(turn.options.yields[name], '+')} a round"
    return with_its_wipe(turn.options, name, before.stock, gain)


def may_buy(
    options: Options, name: str, affinity: str, stock: Mapping[str, int], peaceful: bool
) -> bool:
    """Whether a building is one that a governor may choose for a tribe."""
    building = options.buildings[name]
    wipes = building.wipes if options.wipes else ""
    if name in GIANTS.values() or building.upkeep or wipes == affinity:
        return False
    # What a player has saved up is not the governor's to throw away.
    return not (peaceful and wipes and stock[wipes] > getattr(options.sheet, wipes))


def with_its_wipe(options: Options, name: str, stock: Mapping[str, int], reason: str) -> str:
    """The reason for a purchase, and the meter that it would empty."""
    wipes = options.buildings[name].wipes
    if wipes and options.wipes and stock[wipes]:
        return f"{reason}, but it empties {wipes.title()}"
    return reason

"""What a tribe can buy, and which of it best serves a style of spending."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from math import log
from operator import itemgetter
from typing import NamedTuple

from ..data import GIANTS, RESOURCES
from ..options import Options
from ..spending import price
from .books import Books

HORIZON = 6
"""How many rounds of its yield a building is credited with."""
LITTLE = 60
"""Added to every amount, so that the first few of a resource are not beyond price."""
WORST_SHORTFALL = 1000
"""In meals. A greater one counts as no worse, so that any sheet fits a float."""
LEAST_GAIN = 0.002
MOST_LINES = 5
"""The purchases in a round."""
SHORTLIST = 5
"""After a round's first purchase, only so many of the best are weighed again, to save time."""


class Purchase(NamedTuple):
    name: str
    number: int
    cost: Mapping[str, int]
    """Of one."""


@dataclass(frozen=True, slots=True)
class Ware:
    """A building at its price."""

    name: str
    cost: dict[str, int]
    wipes: str
    gains: dict[str, int]
    """What one has added to each resource by the horizon, net of its price and its recruits."""


def may_buy(options: Options, name: str, spared: Collection[str]) -> bool:
    """Whether a governor may choose a building. It empties none of the `spared` meters."""
    building = options.buildings[name]
    if name in GIANTS.values() or building.upkeep or not any(options.yields[name].values()):
        return False
    return not (options.wipes and building.wipes in spared)


class Market:
    def __init__(
        self, options: Options, affinity: str, spared: Collection[str] = (), kept: int = 1
    ) -> None:
        """`spared` are the meters that it may not empty, and `kept` the People that must remain."""
        self._options, self.affinity, self._kept = options, affinity, kept
        names = [name for name in options.buildings if may_buy(options, name, spared)]
        self._by_formula = [name for name in names if options.buildings[name].formula]
        self._fixed = [self._ware(name, 0, 0) for name in names if name not in self._by_formula]

    def spend(self, books: Books, weights: Mapping[str, float], bought: int) -> list[Purchase]:
        """Makes a round's purchases in the books, beside the number `bought` already."""
        limit = self._options.build_limit
        purchases: list[Purchase] = []
        wares = self._fixed + self._priced(books.stock)
        while len(purchases) < MOST_LINES and books.stock["people"]:
            if limit and bought >= limit:
                break
            # The room that is left is shared among the lines that are left.
            most = -(-(limit - bought) // (MOST_LINES - len(purchases))) if limit else None
            ranked = self._ranked(wares, books, weights, most)
            if not ranked:
                break
            wares = [ware for _, _, ware in ranked[:SHORTLIST]]
            _, number, best = ranked[0]
            purchases.append(Purchase(best.name, number, best.cost))
            books.buy(*purchases[-1])
            if best.name != "boat":
                bought += number
        return purchases

    def _ranked(
        self, wares: list[Ware], books: Books, weights: Mapping[str, float], most: int | None
    ) -> list[tuple[float, int, Ware]]:
        """The wares that are worth buying, each with its gain and its best number, best first."""
        stock, ahead = books.stock, at_the_horizon(books)
        meal = LITTLE + stock["people"] + books.income["people"] * HORIZON
        scales = dict.fromkeys(RESOURCES, LITTLE) | {"food": meal}
        now = {key: _worth(ahead[key], scales[key], meal) for key in RESOURCES}
        ranked = []
        funds = stock | {"people": max(0, stock["people"] - self._kept)}
        for ware in _within_means(wares, funds):
            top, best = LEAST_GAIN, 0
            for number in _numbers(ware, funds, None if ware.name == "boat" else most):
                gain = 0.0
                for key, amount in ware.gains.items():
                    after = ahead[key] + amount * number
                    if key == ware.wipes:
                        after -= stock[key] - ware.cost.get(key, 0) * number
                    gain += weights[key] * (_worth(after, scales[key], meal) - now[key])
                if gain > top:
                    top, best = gain, number
            if best:
                ranked.append((top, best, ware))
        return sorted(ranked, key=itemgetter(0), reverse=True)

    def _priced(self, stock: Mapping[str, int]) -> list[Ware]:
        """The buildings whose prices follow from the sheet."""
        return [self._ware(name, stock["people"], stock["food"]) for name in self._by_formula]

    def _ware(self, name: str, people: int, food: int) -> Ware:
        options = self._options
        cost = price(options, name, self.affinity, people, food)
        wipes = options.buildings[name].wipes if options.wipes else ""
        gains = dict.fromkeys(RESOURCES, 0)
        for resource, amount in options.yields[name].items():
            gains[resource] += HORIZON * amount
        recruits = gains["people"]
        gains["food"] += HORIZON * cost.get("people", 0) - recruits * (HORIZON - 1) // 2
        if options.housing:
            gains["building"] -= recruits
        for key, amount in cost.items():
            gains[key] -= amount
        return Ware(name, cost, wipes, {k: n for k, n in gains.items() if n or k == wipes})


def at_the_horizon(books: Books) -> dict[str, int]:
    """Each resource as it will be if nothing more is built. A shortfall is negative."""
    stock, income = books.stock, books.income
    ahead = {key: stock[key] + HORIZON * income[key] for key in RESOURCES}
    newcomers = HORIZON * income["people"]
    ahead["food"] -= HORIZON * stock["people"] + newcomers * (HORIZON - 1) // 2
    if cycle := books.breeding:
        ahead["food"] -= cycle.parents * (HORIZON - 1 - (cycle.due - books.round))
        newcomers += cycle.parents
    if books.options.housing:
        ahead["building"] -= newcomers
    return ahead


def _within_means(wares: list[Ware], funds: Mapping[str, int]) -> Iterator[Ware]:
    for ware in wares:
        for key, amount in ware.cost.items():
            if funds[key] < amount:
                break
        else:
            yield ware


def _numbers(ware: Ware, funds: Mapping[str, int], most: int | None) -> Collection[int]:
    """The numbers of a ware that are worth trying: one, and some shares of all that can be had."""
    if most == 1:
        return (1,)
    paid_for = min(funds[key] // amount for key, amount in ware.cost.items())
    most = min(paid_for, most or paid_for)
    return sorted({1, most // 8, most // 3, most} - {0})


def _worth(amount: int, scale: int, meal: int) -> float:
    """A logarithm, so that the scarcest resource is the one most worth having."""
    return (
        log(scale + amount)
        if amount >= 0
        else log(scale) + max(amount, -WORST_SHORTFALL * meal) / meal
    )

"""A tribe's books, carried forward by themselves.

A bot tries hundreds of rounds for one turn. The real steps keep a ledger and tell the news, which
would make that slow, so these books follow only the numbers of one tribe at peace.
"""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass

from ..boosters import is_famine
from ..data import BOOSTERS, RESOURCES
from ..economy import BREEDING_ROUNDS, FIRST_BIRTHS, hunger, net_income
from ..options import Options
from ..state import Breeding, Islands


@dataclass
class Books:
    options: Options
    round: int
    """The round that is being played."""
    stock: dict[str, int]
    income: dict[str, int]
    shamans: int
    breeding: Breeding | None
    has_bred: bool
    earned: frozenset[str]
    """The boosters that it will not get again."""
    loses_magic: bool
    """It has a Mecha."""
    starved: int = 0
    """Deaths from hunger since the books were opened."""

    @classmethod
    def of(cls, options: Options, state: Islands, seat: str) -> "Books":
        tribe = state.tribes[seat]
        return cls(
            options,
            state.round,
            {key: tribe.meter(key) for key in RESOURCES},
            net_income(options, state, seat),
            tribe.shamans,
            tribe.breeding,
            tribe.has_bred,
            frozenset(tribe.boosters),
            options.wipes and tribe.owns("mecha") > 0,
        )

    def copy(self) -> "Books":
        books = copy(self)
        books.stock, books.income = dict(self.stock), dict(self.income)
        return books

    @property
    def force(self) -> Counter[str]:
        return Counter({**self.stock, "shamans": self.shamans})

    def buy(self, name: str, count: int, cost: Mapping[str, int]) -> None:
        for key, amount in cost.items():
            self.stock[key] -= amount * count
        for key, amount in self.options.yields[name].items():
            self.income[key] += amount * count
        if self.options.wipes and (wiped := self.options.buildings[name].wipes):
            self.stock[wiped] = 0

    def end_round(self, breeds: bool) -> None:
        """Plays income, upkeep, growth and the boosters that every tribe gets sooner or later."""
        stock, income = self.stock, self.income
        stock["food"] = max(0, stock["food"] + income["food"] + self.options.gather_yield)
        stock["building"] += income["building"]
        stock["tech"] += income["tech"]
        stock["magic"] = 0 if self.loses_magic else stock["magic"] + income["magic"]
        self._eat()
        self._house(income["people"] + self._births(breeds))
        if is_famine(stock["food"], stock["people"]):
            self._earn("famine")
        if stock["people"] >= BOOSTERS["can you hear me"].needs["people"]:
            self._earn("can you hear me")
        self.round += 1

    def _eat(self) -> None:
        stock = self.stock
        if stock["food"] >= stock["people"]:
            stock["food"] -= stock["people"]
            return
        deaths = min(hunger(self.options, stock["people"]), stock["people"])
        stock["food"] = 0
        stock["people"] -= deaths
        self.starved += deaths

    def _births(self, breeds: bool) -> int:
        if self.breeding and self.breeding.due == self.round:
            cycle, self.breeding = self.breeding, None
            return cycle.births(self.stock["people"])
        if self.breeding or not breeds:
            return 0
        early = 0 if self.has_bred else FIRST_BIRTHS
        due = self.round + BREEDING_ROUNDS
        self.breeding = Breeding(due=due, parents=self.stock["people"], early=early)
        self.has_bred = True
        return early

    def _house(self, newcomers: int) -> None:
        stock = self.stock
        if self.options.housing:
            if stock["building"] < newcomers:
                newcomers -= newcomers // 2
            stock["building"] = max(0, stock["building"] - newcomers)
        stock["people"] += newcomers

    def _earn(self, booster: str) -> None:
        if booster not in self.earned:
            self.earned |= {booster}
            for key, amount in BOOSTERS[booster].gives.items():
                self.stock[key] += amount

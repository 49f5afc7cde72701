"""A plan for the coming rounds, and where following it would lead."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log

from .books import Books
from .market import Market, Purchase, at_the_horizon
from .styles import Style

POINTS_FOR_WEALTH = {"building": 200, "tech": 40, "magic": 40}
"""Roughly what it adds to a battle's score to have 2.7 times as much."""


@dataclass(frozen=True)
class Plan:
    """To spend in one style, and from some round on in another."""

    first: Style
    then: Style
    changes_in: int


@dataclass
class Course:
    """A plan, followed."""

    plan: Plan
    purchases: list[Purchase] = field(default_factory=list)
    """Those of the open round."""
    breeds: bool = False
    """In the open round."""
    books: dict[int, Books] = field(default_factory=dict)
    """As they stand at each round's battles."""


def follow(plan: Plan, books: Books, market: Market, until: int, bought: int = 0) -> Course:
    """Plays a plan from the open round, in which so many buildings have been `bought` already."""
    course = Course(plan)
    while books.round <= until:
        books, round = books.copy(), books.round
        style = plan.first if round < plan.changes_in else plan.then
        purchases = market.spend(books, style.weights(market.affinity), bought)
        breeds = _wants_children(books, style)
        if not course.books:
            course.purchases, course.breeds = purchases, breeds
        books.end_round(breeds)
        course.books[round], bought = books, 0
    return course


def strength(sheet: Mapping[str, int]) -> int:
    """What a sheet is worth in a battle against anyone. A Person is worth one point."""
    wealth = sum(n * (log(100 + sheet[key]) - log(100)) for key, n in POINTS_FOR_WEALTH.items())
    return sheet["people"] + round(wealth)


def _wants_children(books: Books, style: Style) -> bool:
    people = books.stock["people"]
    if books.breeding or not people:
        return False
    return at_the_horizon(books)["food"] >= style.spare_meals * people

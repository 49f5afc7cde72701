"""Choosing a plan: a few are followed on paper, and the one that leads furthest is taken."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import log
from random import Random

from .books import Books
from .market import HORIZON, LITTLE, Market
from .plans import Course, Plan, follow, strength
from .styles import CAREFUL, INVESTING, MUSTERING

FIRST_TRIES, VARIATIONS = 6, 6
ROUNDS_OF_WAR = 4
"""A bot plans for so many rounds after the first battle."""
FOR_INCOME = 0.1
"""The weight of what it can still earn when those are over."""
FOR_SHORTFALL = 3.0
"""The weight of being weaker than it needs to be."""
FOR_HUNGER = 0.3
"""The weight of losing as many People to hunger as it has left."""


@dataclass(frozen=True)
class Aims:
    first_battle: int
    needs: Mapping[int, int]
    """The strength that it takes to hold out, or to win, in some rounds."""
    needs_everyone: bool = False
    """An attack is under way, by the tribe or on it, so no People can be spent on buildings."""


def bold_course(books: Books, market: Market, bought: int, aims: Aims, random: Random) -> Course:
    """The course that makes a tribe strongest for the war, though some of its People go hungry."""
    until = _last_round(books, max(aims.first_battle + ROUNDS_OF_WAR, books.round + HORIZON))

    def tried(plan: Plan) -> tuple[float, Course]:
        course = follow(plan, books, market, until, bought)
        return _merit(course, aims), course

    latest = max(aims.first_battle - 1, books.round + 2)
    investing = INVESTING[market.affinity]
    plans = [Plan(style, style, books.round) for style in MUSTERING]
    while len(plans) < FIRST_TRIES:
        changes_in = random.randint(books.round + 1, latest)
        plans.append(Plan(random.choice(investing), random.choice(MUSTERING), changes_in))
    top, best = max(map(tried, plans), key=lambda pair: pair[0])
    for _ in range(VARIATIONS):
        merit, course = tried(_varied(best.plan, books.round, random))
        if merit > top:
            top, best = merit, course
    return best


def careful_course(books: Books, market: Market, bought: int) -> Course:
    """The course that feeds a tribe best, and then makes it strongest."""
    until = _last_round(books, books.round + HORIZON)
    aims = Aims(until, {})
    plans = (Plan(style, style, books.round) for style in CAREFUL)
    courses = [follow(plan, books, market, until, bought) for plan in plans]
    return max(courses, key=lambda course: (-course.books[until].starved, _merit(course, aims)))


def _last_round(books: Books, wanted: int) -> int:
    limit = books.options.round_limit
    return max(books.round, min(wanted, limit)) if limit else wanted


def _varied(plan: Plan, round: int, random: Random) -> Plan:
    if plan.changes_in <= round:
        return replace(plan, then=plan.then.varied(random))
    if random.random() < 1 / 3:
        return replace(plan, changes_in=plan.changes_in + random.choice([-2, -1, 1, 2]))
    return replace(plan, first=plan.first.varied(random))


def _merit(course: Course, aims: Aims) -> float:
    """How well a course turns out. Logarithms make it the same for a small tribe as a large."""
    *_, (until, last) = course.books.items()
    at_war = range(min(aims.first_battle, until), until + 1)
    merit = 0.0
    for round in at_war:
        own = LITTLE + strength(course.books[round].stock)
        merit += log(own) / len(at_war)
        if (needed := aims.needs.get(round, 0)) > own:
            merit -= FOR_SHORTFALL * ((needed - own) / needed) / len(at_war)
    for key in ("food", "building"):
        merit += FOR_INCOME * log(LITTLE + max(0, last.income[key]))
    merit += FOR_INCOME * log(LITTLE + last.income["tech"] + last.income["magic"])
    if target := last.options.target:
        merit += log(LITTLE + last.stock[target[0]])
    return merit - FOR_HUNGER * (last.starved / (LITTLE + last.starved + last.stock["people"]))

"""How strong every tribe is likely to be in the coming rounds. Every bot reckons it alike."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from ..data import BOOSTERS
from ..options import Options
from ..scoring import Side, score
from ..state import Islands
from .books import Books
from .market import Market
from .plans import Course, Plan, follow, strength
from .styles import INVESTING, MUSTERING

MUSTER_ROUNDS = 4
"""How long before the first battles a tribe is expected to begin on its army."""
CLEARLY = 13
"""A tribe is clearly the stronger with so many tenths of another's strength."""
LONGEST_VOYAGE = 3
LONGEST_WAIT = 12
"""Nobody plans for a war that is further off than this."""


class Prospects:
    def __init__(self, options: Options, view: Islands) -> None:
        self.options, self.view = options, view
        launch = min(max(view.round, options.peace_rounds + 1), view.round + LONGEST_WAIT)
        self.first_battle = launch + 1 if launch > view.round else view.round
        """The first round in which a tribe should expect to fight."""
        self.last = max(self.first_battle, view.round + LONGEST_VOYAGE)
        """The last round that is foreseen."""
        self._courses: dict[str, Course] = {}

    def force(self, seat: str, round: int) -> Counter[str]:
        """A tribe's sheet at the battles of a round, if it makes ready for war."""
        if seat not in self._courses:
            tribe = self.view.tribes[seat]
            muster = self.first_battle - MUSTER_ROUNDS
            plan = Plan(INVESTING[tribe.affinity][0], MUSTERING[0], muster)
            kept = tribe.people if self.view.round >= muster else 1
            market = Market(self.options, tribe.affinity, kept=kept)
            books = Books.of(self.options, self.view, seat)
            self._courses[seat] = follow(plan, books, market, self.last)
        return self._courses[seat].books[round].force

    def strength(self, seat: str, round: int | None = None) -> int:
        """A tribe's strength in a round; by default, in the last that is foreseen."""
        return strength(self.force(seat, round or self.last))

    @cached_property
    def leader(self) -> str | None:
        """The tribe that has conquered, and is clearly stronger than any other."""
        living = self.view.living()
        for name in (name for name, tribe in living.items() if tribe.islands[1:]):
            others = (self.strength(other) for other in living if other != name)
            if 10 * self.strength(name) >= CLEARLY * max(others, default=0):
                return name
        return None

    def is_stronger(self, one: str, other: str) -> bool:
        """Whether a tribe is clearly stronger than another, each with its ally."""
        camps = [[one], [other]] if other in self.camp(one) else [self.camp(one), self.camp(other)]
        ours, theirs = (sum(map(self.strength, camp)) for camp in camps)
        return 10 * ours >= CLEARLY * theirs

    def camp(self, seat: str) -> list[str]:
        """A tribe, and its ally if it has one."""
        ally = self.view.tribes[seat].ally
        return [seat, ally] if ally else [seat]

    def side(self, seats: Sequence[str], round: int) -> Side:
        forces = (self.force(seat, round) for seat in seats)
        return Side(list(seats), sum(forces, Counter[str]()))

    def battle(self, attack: Side, defence: Side) -> tuple[int, int]:
        """The scores of an attack and of its defence, with the boosters that they would get."""
        defender = self.view.tribes[defence.seats[0]]
        is_overrun = attack.force["people"] >= 3 * defender.people
        if is_overrun and "ape of death" not in defender.boosters:
            defence.force.update(BOOSTERS["ape of death"].gives)
            defence.boosters.append((defence.seats[0], "ape of death"))
        for side in (attack, defence):
            for seat in side.seats:
                held = self.view.tribes[seat].held
                side.boosters += [(seat, name) for name in held if BOOSTERS[name].points]
        score(attack, defence)
        return attack.score, defence.score

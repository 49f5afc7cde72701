"""Advice in the face of danger: purchases that keep a tribe fed and on its island."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbp.api import Advice, Grammar, Order

from ..options import Options
from ..outlook import bridge_attacks, is_foreseeable, look_ahead
from ..scoring import whole
from ..spending import most_buildable
from ..state import Islands
from ..steps import after_spending
from .governor import spared_meters, with_its_wipe
from .market import may_buy

MOST_TRIALS = 90
"""How many lists of orders are played out for one piece of advice."""
MOST_PURCHASES = 2


class Safety(NamedTuple):
    """How well a list of orders turns out. The greater is the safer."""

    holds: bool
    """Whether the tribe keeps its island."""
    spared: int
    """The deaths from hunger in the open round, negated."""
    margin: int
    """Its worst defence's lead, counted no higher than 0."""


SAFE = Safety(holds=True, spared=0, margin=0)


class Precautions:
    """Tries other purchases than the governor's, and keeps whatever is safest."""

    def __init__(
        self, options: Options, view: Islands, seat: str, grammar: Grammar, given: Sequence[Order]
    ) -> None:
        self._options, self._view, self._seat = options, view, seat
        self._grammar, self._given = grammar, given
        self._threats = bridge_attacks(options, view, seat)
        self._trials = 0

    def mend(self, usual: list[Advice]) -> list[Advice]:
        """`usual`, unless it leaves the tribe in a danger that other purchases would lessen."""
        if not is_foreseeable(self._view):
            return usual
        best, safest = usual, self._try(usual)
        if safest == SAFE:
            return usual
        free = [advice for advice in usual if advice.order.verb not in ("build", "breed")]
        for start in [free] if free == usual else [free, usual]:
            plan, safety = self._improved(start)
            is_a_gain = (safety.holds, safety.spared) > (safest.holds, safest.spared)
            # A narrower defeat is worth paying for only if there is a round left to build on it.
            if is_a_gain or (safety > safest and self._has_time):
                best, safest = plan, safety
        return best

    def last_stand(self, usual: list[Advice]) -> list[Advice]:
        """`usual`, unless it loses the island of a tribe that stands alone, and others save it."""
        view = self._view
        is_in_danger = self._threats or self._landings
        if view.tribes[self._seat].ally or not is_in_danger or not is_foreseeable(view):
            return usual
        if self._try(usual).holds:
            return usual
        plan, safety = self._improved([one for one in usual if one.order.verb != "build"])
        return plan if safety.holds else usual

    @property
    def _landings(self) -> list[int]:
        """The rounds in which the attacks that are under way land on the tribe."""
        view = self._view
        at_sea = [tribe.expedition for tribe in view.tribes.values() if tribe.expedition]
        return [going.lands for going in at_sea if view.owner(going.island) == self._seat]

    @property
    def _has_time(self) -> bool:
        """Whether attacks on the tribe are under way, and all land after the open round."""
        return min(self._landings, default=self._view.round) > self._view.round

    def _improved(self, plan: list[Advice]) -> tuple[list[Advice], Safety]:
        """The plan with the purchases added that help most, one line at a time."""
        safest = self._try(plan)
        for _ in range(MOST_PURCHASES):
            start, before = plan, safest
            for name, count, reason in self._purchases(start, before):
                if safest == SAFE or self._trials >= MOST_TRIALS:
                    return plan, safest
                order = self._grammar.order("build", count=count, building=name)
                longer = _with_purchase(start, Advice(order, reason))
                if (safety := self._try(longer)) > safest:
                    plan, safest = longer, safety
            if plan is start:
                break
        return plan, safest

    def _purchases(self, plan: list[Advice], safety: Safety) -> Iterator[tuple[str, int, str]]:
        """What could be bought after the plan: a building, a count and the reason."""
        options = self._options
        turn = after_spending(options, self._view, self._seat, self._orders(plan))
        tribe = turn.tribes[self._seat]
        why = "it strengthens your defence" if not safety.holds else "your People would starve"
        for name in options.buildings:
            if not may_buy(options, name, spared_meters(options, tribe, turn.number)):
                continue
            if safety.holds and not options.yields[name].get("food"):
                continue
            most = most_buildable(options, tribe, name, turn.bought[self._seat])
            for count in sorted({most // 3, most} - {0}):
                yield name, count, with_its_wipe(options, name, whole(tribe), why)

    def _try(self, plan: list[Advice]) -> Safety:
        self._trials += 1
        orders = {**self._threats, self._seat: self._orders(plan)}
        outlook = look_ahead(self._options, self._view, orders)
        fights = [fight for fight in outlook.fights if fight.defenders[0] == self._seat]
        ledger = outlook.rounds[self._view.round].ledger if outlook.rounds else []
        return Safety(
            holds=all(fight.result != "conquest" for fight in fights),
            spared=sum(e.amount for e in ledger if (e.seat, e.reason) == (self._seat, "hunger")),
            margin=min([0, *(f.defence - f.attack for f in fights if f.result == "conquest")]),
        )

    def _orders(self, plan: list[Advice]) -> list[Order]:
        return [*self._given, *(advice.order for advice in plan)]


def _with_purchase(plan: list[Advice], purchase: Advice) -> list[Advice]:
    """The plan with one more purchase, which is paid for after its others."""
    builds = [advice for advice in plan if advice.order.verb == "build"]
    return [*builds, purchase, *(advice for advice in plan if advice.order.verb != "build")]

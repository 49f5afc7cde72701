"""A simple way to play Four Islands: a few lists of purchases, and a few habits of war."""

from dataclasses import dataclass
from typing import Any

from pbp.api import Grammar, Order
from pbp.rulesets import AnyRules

Purchases = tuple[tuple[int, str], ...]
"""Counts and names of buildings, in the sequence that they are ordered."""
MOST = 10**6
"""As a count, as many as can be had."""


@dataclass(frozen=True)
class Phase:
    """One list, ordered in every round from its first until the next phase begins."""

    first: int
    purchases: Purchases

    def __str__(self) -> str:
        lines = [f"{'max' if n == MOST else n} {name}" for n, name in self.purchases]
        return f"from round {self.first}: {', '.join(lines) or 'nothing'}"


@dataclass(frozen=True)
class Script:
    affinity: str
    phases: tuple[Phase, ...]
    breeds_from: int | None = 1
    attacks_from: int | None = 1
    """The first round in which it attacks whoever has the fewest People to defend them."""
    by: str = "boat"
    """For a Bridge it waits until it would still lead; after a conquest it takes Boats instead."""
    looks_first: bool = True
    """It attacks only with 100 People more than those, counting an ally that it swims ahead of."""
    allies: bool = False
    betrays: bool = False
    """It attacks an ally like anyone else, and not last."""
    leads_its_ally: bool = False
    """While it has an ally, it swims, so that the ally can follow. It follows the ally too."""
    signs_treaties: bool = False

    @property
    def traits(self) -> dict[str, str]:
        return {"affinity": self.affinity}

    def orders(self, rules: AnyRules, view: Any, seat: str) -> list[Order]:
        grammar = rules.grammar(view, seat)
        orders = self._offers(grammar, view, seat)
        if view.tribes[seat].expedition:
            orders += _more_boats(grammar, view, seat)
        elif self.attacks_from and view.round >= self.attacks_from:
            orders += self._attack(rules, grammar, view, seat)
        begun = [phase for phase in self.phases if phase.first <= view.round]
        for count, name in begun[-1].purchases if begun else ():
            orders.append(grammar.order("build", count=count, building=name))
        orders.append(grammar.order("gather"))
        if self.breeds_from and view.round >= self.breeds_from:
            orders.append(grammar.order("breed"))
        return orders

    def _attack(self, rules: AnyRules, grammar: Grammar, view: Any, seat: str) -> list[Order]:
        tribe = view.tribes[seat]
        rivals = {name: other for name, other in view.living().items() if name != seat}
        boats = grammar.order("build", count="enough", building="boat")
        voyage = rivals[tribe.ally].expedition if tribe.ally and self.leads_its_ally else None
        if voyage:
            follow = grammar.order("attack", island=voyage.island, means="boat")
            return [boats, follow] if voyage.lands == view.round + 1 else []
        defenders = {
            name: other.people + (rivals[other.ally].people if other.ally in rivals else 0)
            for name, other in rivals.items()
            if tribe.treaties.get(name, 0) < view.round
        }
        if not defenders or view.round <= rules.options.peace_rounds:
            return []
        spared = None if self.betrays else tribe.ally
        target = min(defenders, key=lambda name: (name == spared, defenders[name]))
        by, lead = self.by, tribe.people - defenders[target]
        if self.leads_its_ally and tribe.ally not in (None, target):
            by, lead = "swimming", lead + rivals[tribe.ally].people
        if self.looks_first and lead < 100:
            return []
        builds = []
        if by == "bridge" and not tribe.owns("bridge"):
            builds = [grammar.order("build", count=1, building="bridge")]
            cost = rules.options.buildings["bridge"].cost
            if lead < cost["people"] + 200 or not tribe.has(cost):
                if not tribe.conquests:
                    return []
                by = "boat"
        if by == "boat":
            builds = [boats]
        return [*builds, grammar.order("attack", island=rivals[target].islands[0], means=by)]

    def _offers(self, grammar: Grammar, view: Any, seat: str) -> list[Order]:
        rivals = [tribe for name, tribe in view.living().items() if name != seat]
        free = [tribe for tribe in rivals if not tribe.ally]
        suitors = [tribe for tribe in free if tribe.offer and tribe.offer.to == seat]
        orders = []
        if self.allies and view.tribes[seat].ally:
            orders.append(grammar.order("defend"))
        elif self.allies and free and not view.tribes[seat].offer:
            orders.append(grammar.order("ally", island=(suitors or free)[0].islands[0]))
        if self.signs_treaties:
            orders += [grammar.order("treaty", island=one.islands[0], rounds=10) for one in rivals]
        return orders

    def __str__(self) -> str:
        parts = [self.affinity, *map(str, self.phases)]
        if self.breeds_from:
            parts.append(f"breed from round {self.breeds_from}")
        if self.attacks_from:
            condition = " with more People" if self.looks_first else ""
            parts.append(f"attack by {self.by} from round {self.attacks_from}{condition}")
        if self.allies:
            parts.append("ally, and betray" if self.betrays else "ally")
        if self.allies and self.leads_its_ally:
            parts.append("land with the ally")
        if self.signs_treaties:
            parts.append("offer treaties")
        return "; ".join(parts)


def _more_boats(grammar: Grammar, view: Any, seat: str) -> list[Order]:
    """Boats for those who are born or recruited in the round of a landing."""
    tribe = view.tribes[seat]
    if tribe.expedition.by != "boat":
        return []
    births = tribe.breeding.parents if tribe.breeding and tribe.breeding.due == view.round else 0
    count = tribe.boats_short + births // 10 + 5 * tribe.owns("big bad barracks")
    return [grammar.order("build", count=max(1, count), building="boat")]

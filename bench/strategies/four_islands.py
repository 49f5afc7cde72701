"""Simple ways to play Four Islands: a short opening, one list repeated, and a rule for war."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from pbp.api import Grammar, Order
from pbp.rulesets import AnyRules

Purchases = tuple[tuple[int, str], ...]
"""Counts and names of buildings, in the sequence that they are ordered."""
MOST = 10**6
"""As a count, as many as can be had."""
COUNTS = (1, 1, 2, 3, 3, MOST)
LONGEST_OPENING, LONGEST_LIST = 4, 3


@dataclass(frozen=True)
class Script:
    affinity: str
    opening: tuple[Purchases, ...]
    """What it buys in each of the first rounds."""
    repeated: Purchases
    """What it buys in every later round."""
    breeds: bool = True
    attacks_from: int | None = 1
    """The first round in which it attacks whoever has the fewest People."""
    by: str = "boat"
    looks_first: bool = True
    """It attacks only if it has 100 People more than they have."""
    allies: bool = False
    """It offers the most numerous rival an alliance, and attacks an ally last."""
    signs_treaties: bool = False

    @property
    def traits(self) -> dict[str, str]:
        return {"affinity": self.affinity}

    def orders(self, rules: AnyRules, view: Any, seat: str) -> list[Order]:
        grammar = rules.grammar(view, seat)
        is_opening = view.round <= len(self.opening)
        purchases = self.opening[view.round - 1] if is_opening else self.repeated
        orders = [grammar.order("build", count=count, building=name) for count, name in purchases]
        orders.append(grammar.order("gather"))
        if self.breeds:
            orders.append(grammar.order("breed"))
        if self.attacks_from and view.round >= max(
            self.attacks_from, rules.options.peace_rounds + 1
        ):
            orders = self._attack(grammar, view, seat) + orders
        return self._offers(grammar, view, seat) + orders

    def _attack(self, grammar: Grammar, view: Any, seat: str) -> list[Order]:
        tribe = view.tribes[seat]
        rivals = [name for name in view.living() if name != seat]
        target = min(rivals, key=lambda name: (name == tribe.ally, view.tribes[name].people))
        if self.looks_first and tribe.people < view.tribes[target].people + 100:
            return []
        orders = [grammar.order("attack", island=view.tribes[target].islands[0], means=self.by)]
        if self.by == "boat":
            orders.insert(0, grammar.order("build", count="enough", building="boat"))
        if self.by == "bridge" and not tribe.owns("bridge"):
            orders.insert(0, grammar.order("build", count=1, building="bridge"))
        return orders

    def _offers(self, grammar: Grammar, view: Any, seat: str) -> list[Order]:
        rivals = [tribe for name, tribe in view.living().items() if name != seat]
        rivals.sort(key=lambda tribe: -tribe.people)
        free = [tribe for tribe in rivals if not tribe.ally]
        suitors = [tribe for tribe in free if tribe.offer and tribe.offer.to == seat]
        orders = []
        if self.allies and view.tribes[seat].ally:
            orders.append(grammar.order("defend"))
        elif self.allies and free:
            orders.append(grammar.order("ally", island=(suitors or free)[0].islands[0]))
        if self.signs_treaties:
            orders += [grammar.order("treaty", island=one.islands[0], rounds=10) for one in rivals]
        return orders

    def __str__(self) -> str:
        parts = [self.affinity]
        parts += [f"round {n}: {_in_words(one)}" for n, one in enumerate(self.opening, 1)]
        parts.append(f"then {_in_words(self.repeated)}")
        if self.breeds:
            parts.append("breed")
        if self.attacks_from:
            condition = " with more People" if self.looks_first else ""
            parts.append(f"attack by {self.by} from round {self.attacks_from}{condition}")
        if self.allies:
            parts.append("ally")
        if self.signs_treaties:
            parts.append("offer treaties")
        return "; ".join(parts)


def _in_words(purchases: Purchases) -> str:
    return ", ".join(f"{'max' if count == MOST else count} {name}" for count, name in purchases)


_BARRACKS = ((3, "big bad barracks"),)
KNOWN = (
    Script("magic", (((2, "statue"), (1, "small magic researcher")),), _BARRACKS),
    Script("tech", (((2, "statue"), (1, "small tech researcher")),), _BARRACKS),
    Script("tech", (), ((MOST, "boat"),), looks_first=False),
    Script("tech", (((3, "farm"),), ((2, "farm"),)), ((MOST, "statue"),), by="swimming"),
)


def random_script(rules: AnyRules, random: Random) -> Script:
    opening = tuple(_purchases(rules, random) for _ in range(random.randint(0, LONGEST_OPENING)))
    script = Script(random.choice(["tech", "magic"]), opening, _purchases(rules, random))
    for _ in range(2):
        script = _with_other_habit(script, random)
    return script


def varied(script: Script, rules: AnyRules, random: Random) -> Script:
    opening, roll = list(script.opening), random.random()
    if roll < 0.25:
        return _with_other_habit(script, random)
    if roll < 0.5:
        return replace(script, repeated=_other_purchases(script.repeated, rules, random))
    if roll < 0.65 and len(opening) < LONGEST_OPENING:
        opening.insert(random.randint(0, len(opening)), _purchases(rules, random))
    elif roll < 0.7 and opening:
        del opening[random.randrange(len(opening))]
    elif opening:
        n = random.randrange(len(opening))
        opening[n] = _other_purchases(opening[n], rules, random)
    return replace(script, opening=tuple(opening))


def is_out(state: Any, seat: str) -> bool:
    return not state.tribes[seat].islands


def _with_other_habit(script: Script, random: Random) -> Script:
    habits = [
        {"breeds": not script.breeds},
        {"attacks_from": random.choice([None, 1, 1, 12, 15, 20])},
        {"by": random.choice(["boat", "bridge", "swimming"])},
        {"looks_first": not script.looks_first},
        {"allies": not script.allies},
        {"signs_treaties": not script.signs_treaties},
    ]
    return replace(script, **random.choice(habits))


def _purchases(rules: AnyRules, random: Random) -> Purchases:
    return tuple(_purchase(rules, random) for _ in range(random.randint(1, LONGEST_LIST)))


def _purchase(rules: AnyRules, random: Random) -> tuple[int, str]:
    """Any building, but a cheap one more often: a short script seldom gets rich."""
    buildings = rules.options.buildings
    weights = [4 if sum(building.cost.values()) <= 200 else 1 for building in buildings.values()]
    return random.choice(COUNTS), random.choices(list(buildings), weights)[0]


def _other_purchases(purchases: Purchases, rules: AnyRules, random: Random) -> Purchases:
    changed, n, roll = list(purchases), random.randrange(len(purchases)), random.random()
    if roll < 0.3:
        changed[n] = random.choice(COUNTS), changed[n][1]
    elif roll < 0.6 and len(changed) < LONGEST_LIST:
        changed.insert(random.randint(0, len(changed)), _purchase(rules, random))
    elif roll < 0.7 and changed[1:]:
        del changed[n]
    else:
        changed[n] = _purchase(rules, random)
    return tuple(changed)

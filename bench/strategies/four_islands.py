"""Simple ways to play Four Islands: a short opening, one list repeated, and a rule for war."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from pbp import rulesets
from pbp.api import Dice, Grammar, Order
from pbp.rulesets import AnyRules

Purchases = tuple[tuple[int, str], ...]
"""Counts and names of buildings, in the sequence that they are ordered."""
MOST = 10**6
"""As a count, as many as can be had."""
COUNTS = (1, 1, 2, 3, 3, MOST)
LONGEST_OPENING, LONGEST_LIST = 4, 4
REHEARSALS = 250


@dataclass(frozen=True)
class Script:
    affinity: str
    opening: tuple[Purchases, ...]
    """What it buys in each of the first rounds."""
    repeated: Purchases
    """What it buys in every later round."""
    breeds_from: int | None = 1
    attacks_from: int | None = 1
    """The first round in which it attacks whoever has the fewest People to defend them."""
    by: str = "boat"
    looks_first: bool = True
    """It attacks only if it has 100 People more than those."""
    allies: bool = False
    """It offers the most numerous rival an alliance."""
    betrays: bool = False
    """It attacks an ally like anyone else, and not last."""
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
        if self.breeds_from and view.round >= self.breeds_from:
            orders.append(grammar.order("breed"))
        if self.attacks_from and view.round >= max(
            self.attacks_from, rules.options.peace_rounds + 1
        ):
            orders = self._attack(grammar, view, seat) + orders
        return self._offers(grammar, view, seat) + orders

    def _attack(self, grammar: Grammar, view: Any, seat: str) -> list[Order]:
        tribe = view.tribes[seat]
        rivals = {name: other for name, other in view.living().items() if name != seat}
        defenders = {
            name: other.people + (rivals[other.ally].people if other.ally in rivals else 0)
            for name, other in rivals.items()
        }
        spared = None if self.betrays else tribe.ally
        target = min(rivals, key=lambda name: (name == spared, defenders[name]))
        if self.looks_first and tribe.people < defenders[target] + 100:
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
        if self.breeds_from:
            parts.append(f"breed from round {self.breeds_from}")
        if self.attacks_from:
            condition = " with more People" if self.looks_first else ""
            parts.append(f"attack by {self.by} from round {self.attacks_from}{condition}")
        if self.allies:
            parts.append("ally, and betray" if self.betrays else "ally")
        if self.signs_treaties:
            parts.append("offer treaties")
        return "; ".join(parts)


def _in_words(purchases: Purchases) -> str:
    lines = [f"{'max' if count == MOST else count} {name}" for count, name in purchases]
    return ", ".join(lines) or "nothing"


_BARRACKS = ((3, "big bad barracks"),)
KNOWN = (
    Script("magic", (((2, "statue"), (1, "small magic researcher")),), _BARRACKS),
    Script("tech", (((2, "statue"), (1, "small tech researcher")),), _BARRACKS),
    Script("tech", (), ((MOST, "boat"),), looks_first=False),
    Script("tech", (((3, "farm"),), ((2, "farm"),)), ((MOST, "statue"),), by="swimming"),
)


def random_script(rules: AnyRules, random: Random) -> Script:
    """A random script, improved in games without rivals. Those take a hundredth of the time."""
    opening = tuple(_purchases(rules, random) for _ in range(random.randint(0, LONGEST_OPENING)))
    script = Script(random.choice(["tech", "magic"]), opening, _purchases(rules, random))
    script = replace(script, allies=random.random() < 0.7, betrays=random.random() < 0.5)
    war = rules.options.peace_rounds + random.randint(2, 8)
    army = _army(script, rules, war)
    for _ in range(REHEARSALS):
        other = _with_other_purchases(script, rules, random)
        if (its_army := _army(other, rules, war)) >= army:
            script, army = other, its_army
    script = _pruned(script, rules, war)
    return _with_other_habit(script, random) if random.random() < 0.5 else script


def _pruned(script: Script, rules: AnyRules, round: int) -> Script:
    """The script without the purchases that add nothing to its army."""
    army = _army(script, rules, round)
    lists = [*script.opening, script.repeated]
    for n, purchases in enumerate(lists):
        for place in reversed(range(len(purchases))):
            fewer = [*lists]
            fewer[n] = lists[n][:place] + lists[n][place + 1 :]
            other = replace(script, opening=tuple(fewer[:-1]), repeated=fewer[-1])
            if _army(other, rules, round) >= army:
                script, lists = other, fewer
    return script


def _army(script: Script, rules: AnyRules, round: int) -> int:
    """The People that a script has in some round if it is left alone, and Boats for them."""
    state = rulesets.begin(rules, ["Ours", "Friend", "Third", "Fourth"], {"Ours": script.traits})
    script = replace(script, attacks_from=None, signs_treaties=False)
    while state.round <= round:
        orders = {"Ours": script.orders(rules, state, "Ours")}
        if state.round == 2:
            orders["Friend"] = [rules.grammar(state, "Friend").order("ally", island="Ours")]
        state = rules.resolve(state, orders, Dice(b"")).state
    tribe = state.tribes["Ours"]
    return tribe.people + min(tribe.people, tribe.building + 10 * tribe.owns("boat"))


def varied(script: Script, rules: AnyRules, random: Random) -> Script:
    if random.random() < 0.5:
        return _with_other_habit(script, random)
    return _with_other_purchases(script, rules, random)


def _with_other_purchases(script: Script, rules: AnyRules, random: Random) -> Script:
    opening, roll = list(script.opening), random.random()
    if roll < 0.05:
        return replace(script, breeds_from=random.choice([None, 1, 2, 3, 4, 5]))
    if roll < 0.4:
        return replace(script, repeated=_other_purchases(script.repeated, rules, random))
    if roll < 0.55 and len(opening) < LONGEST_OPENING:
        opening.insert(random.randint(0, len(opening)), _purchases(rules, random))
    elif roll < 0.6 and opening:
        del opening[random.randrange(len(opening))]
    elif opening:
        n = random.randrange(len(opening))
        opening[n] = _other_purchases(opening[n], rules, random)
    return replace(script, opening=tuple(opening))


def is_out(state: Any, seat: str) -> bool:
    return not state.tribes[seat].islands


def _with_other_habit(script: Script, random: Random) -> Script:
    habits = [
        {"attacks_from": random.choice([None, 1, 1, 12, 15, 20])},
        {"by": random.choice(["boat", "bridge", "swimming"])},
        {"looks_first": not script.looks_first},
        {"allies": not script.allies},
        {"allies": True, "betrays": not script.betrays},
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
    if not purchases:
        return _purchases(rules, random)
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

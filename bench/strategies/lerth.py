"""Simple ways to play Lerth: a short opening, one list repeated, and a march on a capital."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from pbp.api import Grammar, Order
from pbp.rulesets import AnyRules

Purchases = tuple[tuple[int, str], ...]
"""Counts and names of buildings, troops or research, in the sequence that they are ordered."""
MOST = 400
"""As a count, as many as can be had. From 500 up, a count of troops would mean people."""
COUNTS = (1, 2, 3, 5, MOST)
LONGEST_OPENING, LONGEST_LIST = 5, 4
BUILDINGS = ("mine", "farm")
TROOPS = ("soldier", "archer", "knight", "wizard")
RESEARCH = ("mining", "farming", "swords", "armor", "bows", "books")


@dataclass(frozen=True)
class Script:
    opening: tuple[Purchases, ...]
    """What it buys in each of the first rounds."""
    repeated: Purchases
    """What it buys in every later round."""
    marches_with: int = 10
    """A stack of so many marches on the nearest capital. Smaller ones join the largest."""
    guards: int = 0
    """So many units stay in each of its capitals."""
    picks_the_weakest: bool = False
    """Of the three nearest capitals, it takes the one whose owner has the fewest units."""
    recruits_at_the_front: bool = False
    """It recruits in its city nearest to the target, and not in its first."""
    allies: int = 0
    """It offers an alliance, every round, to the owners of so many of the nearest capitals."""
    stabs: bool = False
    """It marches on allies too, and breaks the alliance as its army enters their capital."""

    @property
    def traits(self) -> dict[str, str]:
        return {}

    def orders(self, rules: AnyRules, view: Any, seat: str) -> list[Order]:
        grammar, atlas = rules.grammar(view, seat), rules.options.atlas
        stacks = _stacks(view, seat)
        cities = view.cities_of(seat)
        army = max(stacks, key=lambda sector: len(stacks[sector]), default=cities[0])
        steps = atlas.distances(army)
        capitals = [one for one in atlas.capitals.values() if view.owners[one] != seat]
        capitals.sort(key=lambda one: (one not in steps, atlas.apart(army, one)))
        target = self._target(view, seat, [one for one in capitals if one in steps])
        city = cities[0]
        if target and self.recruits_at_the_front:
            city = min(cities, key=lambda one: atlas.apart(one, target))
        is_opening = view.round <= len(self.opening)
        purchases = self.opening[view.round - 1] if is_opening else self.repeated
        orders = [grammar.order("heal", units=["all"])]
        if view.nations[seat].plague:
            orders.append(grammar.order("treat"))
        orders += [_buy(grammar, count, name, city) for count, name in purchases]
        for sector, names in stacks.items():
            going = names[self.guards :] if sector in view.capitals_of(seat) else names
            goal = target if target and len(going) >= self.marches_with else army
            if going:
                orders.append(grammar.order("move", units=going, route=[goal]))
        victim = view.owners.get(target)
        for other in dict.fromkeys(view.owners[one] for one in capitals[: self.allies]):
            if view.hostile(seat, other) and (other != victim or self.stabs):
                orders.append(grammar.order("ally", nation=other))
        if victim in view.nations[seat].allies and steps[target] <= 1:
            orders.append(grammar.order("break", nation=victim))
        return orders

    def _target(self, view: Any, seat: str, capitals: list[str]) -> str | None:
        """`capitals` are the others' that it can walk to, the nearest first."""
        hostile = [one for one in capitals if not view.is_friendly(seat, one)]
        choices = capitals if self.stabs or not hostile else hostile
        if self.picks_the_weakest:
            choices = sorted(choices[:3], key=lambda c: len(view.nations[view.owners[c]].units))
        return choices[0] if choices else None

    def __str__(self) -> str:
        parts = [f"round {n}: {_in_words(one)}" for n, one in enumerate(self.opening, 1)]
        parts.append(f"then {_in_words(self.repeated)}")
        which = "weakest near" if self.picks_the_weakest else "nearest"
        parts.append(f"march with {self.marches_with} on the {which} capital")
        if self.guards:
            parts.append(f"leave {self.guards} in each capital")
        if self.recruits_at_the_front:
            parts.append("recruit at the front")
        if self.allies:
            parts.append(f"court {self.allies} nations")
        if self.stabs:
            parts.append("stab allies")
        return "; ".join(parts)


def _stacks(view: Any, seat: str) -> dict[str, list[str]]:
    """The names of the nation's units in each sector."""
    stacks: dict[str, list[str]] = {}
    for unit in view.nations[seat].units:
        stacks.setdefault(unit.sector, []).append(unit.name)
    return stacks


def _buy(grammar: Grammar, count: int, name: str, city: str) -> Order:
    if name in BUILDINGS:
        return grammar.order("build", count=count, building=name, sector="anywhere")
    if name in TROOPS:
        return grammar.order("recruit", count=count, unit=name, sector=city)
    return grammar.order("research", topic=name)


def _in_words(purchases: Purchases) -> str:
    words = []
    for count, name in purchases:
        amount = "max" if count == MOST else count
        words.append(name if name in RESEARCH else f"{amount} {name}")
    return ", ".join(words)


_MINES = (((MOST, "mine"),), ((1, "mining"), (MOST, "mine")))
_ARMS = ((1, "swords"), (1, "armor"), (1, "farming"), (4, "farm"))
_WIZARDS = Script(_MINES, ((1, "books"), (MOST, "wizard"), (MOST, "mine")), 12, 2)
_KNIGHTS = Script(
    (((8, "mine"),), ((1, "mining"), (2, "farm")), _ARMS),
    ((MOST, "wizard"), (1, "farm"), (MOST, "knight")),
    14,
    recruits_at_the_front=True,
)
KNOWN = (
    _WIZARDS,
    _KNIGHTS,
    Script((), ((3, "farm"), (MOST, "soldier")), marches_with=4),
    replace(_WIZARDS, allies=11),
    replace(_WIZARDS, allies=2, stabs=True, guards=0),
)


def random_script(rules: AnyRules, random: Random) -> Script:
    """Begins with mines, since nothing else can be paid for without them."""
    later = (_purchases(random) for _ in range(random.randint(0, LONGEST_OPENING - 1)))
    opening = (((random.choice([5, 8, MOST]), "mine"),), *later)
    script = Script(opening, (*_purchases(random), (MOST, random.choice(TROOPS))))
    for _ in range(3):
        script = _with_other_habit(script, random)
    return script


def varied(script: Script, rules: AnyRules, random: Random) -> Script:
    opening, roll = list(script.opening), random.random()
    if roll < 0.4:
        return _with_other_habit(script, random)
    if roll < 0.7 or not opening:
        return replace(script, repeated=_other_purchases(script.repeated, random))
    if roll < 0.8 and len(opening) < LONGEST_OPENING:
        opening.insert(random.randint(0, len(opening)), _purchases(random))
    else:
        n = random.randrange(len(opening))
        opening[n] = _other_purchases(opening[n], random)
    return replace(script, opening=tuple(opening))


def is_out(state: Any, seat: str) -> bool:
    return seat not in state.living()


def _with_other_habit(script: Script, random: Random) -> Script:
    habits = [
        {"marches_with": random.choice([1, 4, 8, 12, 16, 30])},
        {"guards": random.choice([0, 2, 5])},
        {"picks_the_weakest": not script.picks_the_weakest},
        {"recruits_at_the_front": not script.recruits_at_the_front},
        {"allies": random.choice([0, 1, 2, 3, 11])},
        {"stabs": not script.stabs},
    ]
    return replace(script, **random.choice(habits))


def _purchases(random: Random) -> Purchases:
    return tuple(_purchase(random) for _ in range(random.randint(1, LONGEST_LIST - 1)))


def _purchase(random: Random) -> tuple[int, str]:
    name = random.choice(random.choice([BUILDINGS, TROOPS, RESEARCH]))
    return 1 if name in RESEARCH else random.choice(COUNTS), name


def _other_purchases(purchases: Purchases, random: Random) -> Purchases:
    changed, n, roll = list(purchases), random.randrange(len(purchases)), random.random()
    if roll < 0.3 and changed[n][1] not in RESEARCH:
        changed[n] = random.choice(COUNTS), changed[n][1]
    elif roll < 0.6 and len(changed) < LONGEST_LIST:
        changed.insert(random.randint(0, len(changed)), _purchase(random))
    elif roll < 0.7 and changed[1:]:
        del changed[n]
    else:
        changed[n] = _purchase(random)
    return tuple(changed)

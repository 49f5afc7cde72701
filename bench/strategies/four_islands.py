"""The scripts that are tried in Four Islands: the known ones, random ones and their variations."""

from dataclasses import replace
from random import Random
from typing import Any

from pbp import rulesets
from pbp.api import Dice
from pbp.rulesets import AnyRules

from .four_islands_script import MOST, Phase, Purchases, Script

COUNTS = (1, 1, 2, 3, 3, MOST)
MOST_PHASES, LONGEST_LIST, LAST_CHANGE = 4, 3, 12
REHEARSALS = 250

_BARRACKS = Phase(2, ((3, "big bad barracks"),))
_POSTCARD = Script(
    "magic",
    (
        Phase(1, ((2, "large magic researcher"), (1, "statue"))),
        Phase(2, ((3, "house of the idols"), (3, "shaman food house"), (3, "statue"))),
        Phase(8, ((3, "big bad barracks"), (3, "gigantic food hut"))),
    ),
    breeds_from=6,
    allies=True,
)
KNOWN = (
    Script("magic", (Phase(1, ((2, "statue"), (1, "small magic researcher"))), _BARRACKS)),
    Script("tech", (Phase(1, ((MOST, "boat"),)),), looks_first=False),
    replace(_POSTCARD, betrays=True, attacks_from=12, looks_first=False),
    replace(_POSTCARD, betrays=True, by="bridge"),
    replace(_POSTCARD, leads_its_ally=True, attacks_from=12, looks_first=False),
)


def random_script(rules: AnyRules, random: Random) -> Script:
    """A random script, improved in games without rivals. Those take a hundredth of the time."""
    firsts = [1, *sorted(random.sample(range(2, LAST_CHANGE), random.randrange(MOST_PHASES)))]
    phases = tuple(Phase(first, _purchases(rules, random)) for first in firsts)
    script = Script(random.choice(["tech", "magic"]), phases, allies=random.random() < 0.8)
    war = rules.options.peace_rounds + random.randint(2, 8)
    army = _army(script, rules, war)
    for _ in range(REHEARSALS):
        other = _with_other_economy(script, rules, random)
        if (its_army := _army(other, rules, war)) > army:
            script, army = other, its_army
    return _with_other_habit(_with_other_habit(script, random), random)


def varied(script: Script, rules: AnyRules, random: Random) -> Script:
    if random.random() < 0.5:
        return _with_other_habit(script, random)
    return _with_other_economy(script, rules, random)


def is_out(state: Any, seat: str) -> bool:
    return not state.tribes[seat].islands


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


def _with_other_habit(script: Script, random: Random) -> Script:
    habits = [
        {"attacks_from": random.choice([1, *range(11, 21)])},
        {"by": random.choice(["boat", "bridge", "swimming"])},
        {"looks_first": not script.looks_first},
        {"allies": True, "betrays": not script.betrays},
        {"allies": True, "leads_its_ally": not script.leads_its_ally},
        {"signs_treaties": not script.signs_treaties},
    ]
    return replace(script, **random.choice(habits))


def _with_other_economy(script: Script, rules: AnyRules, random: Random) -> Script:
    phases, roll = {phase.first: phase.purchases for phase in script.phases}, random.random()
    first, other = random.choice(list(phases)), random.randrange(2, LAST_CHANGE)
    if roll < 0.1:
        return replace(script, breeds_from=random.choice([None, *range(1, 9)]))
    if roll < 0.2 and len(phases) < MOST_PHASES:
        phases[other] = _purchases(rules, random)
    elif roll < 0.3 and first > 1:
        phases[other] = phases.pop(first)
    else:
        phases[first] = _other_purchases(phases[first], rules, random)
    return replace(script, phases=tuple(Phase(*pair) for pair in sorted(phases.items())))


def _purchases(rules: AnyRules, random: Random) -> Purchases:
    return tuple(_purchase(rules, random) for _ in range(random.randint(1, LONGEST_LIST)))


def _purchase(rules: AnyRules, random: Random) -> tuple[int, str]:
    """Any building, but a cheap one more often: a short script seldom gets rich."""
    buildings = rules.options.buildings
    weights = [3 if sum(building.cost.values()) <= 600 else 1 for building in buildings.values()]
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

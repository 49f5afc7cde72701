"""Simple ways to play ARPS Lite's arena: a character, one tactic repeated, and one study."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from pbp.api import Order
from pbp.reading import Reader, read_orders
from pbp.rulesets import AnyRules
from pbp_rules.arps.creation import fitted
from pbp_rules.arps.data import CHARACTERISTICS, POINTS

USEFUL_SKILLS = ("fighting", "evasion", "ranged", "control")
TRAITS = (*CHARACTERISTICS, *USEFUL_SKILLS)
STUDIES = (*TRAITS, "ep")
_WHEN_CLOSE = "if distance at most 2"
TACTICS = {
    "attack": (),
    "attack trade 1": ("strike",),
    "attack trade 2": ("strike",),
    "attack damage 1": ("strike", "strike damage"),
    "attack with attack 1": ("strike", "strike attack"),
    "attack stun 2": ("strike", "strike stun"),
    "attack knockback 1": ("strike", "strike knockback"),
    f"use boost strength 2 {_WHEN_CLOSE}": ("boost strength",),
    f"use boost strength max {_WHEN_CLOSE}": ("boost strength",),
    f"use extra actions max {_WHEN_CLOSE}": ("extra actions",),
    "blast 10": ("blast",),
    "blast max": ("blast",),
    "blast max deadly": ("blast", "blast deadly"),
    "blast max stun": ("blast", "blast stun"),
    "blast max knockback 1": ("blast", "blast knockback"),
}
"""Each with the powers that it needs. Where it cannot be used, the character attacks."""


@dataclass(frozen=True)
class Script:
    levels: tuple[int, ...]
    """In the sequence of `TRAITS`. Points over the game's caps move to other traits."""
    tactic: str
    study: str = "strength"

    @property
    def traits(self) -> dict[str, str]:
        return {}

    def orders(self, rules: AnyRules, view: Any, seat: str) -> list[Order]:
        grammar, own = rules.grammar(view, seat), view.characters[seat]
        if not own.made:
            levels = dict(zip(TRAITS, self.levels, strict=True))
            draft = fitted(rules.options, levels, [*TACTICS[self.tactic], "deflection"])
            traits = [f"{trait} {level}" for trait, level in draft.levels.items()]
            lines = [f"create {', '.join(traits + draft.powers)}"]
        else:
            lines = [self.tactic, f"train {self.study} class"]
            if "deflection" in own.powers:
                lines.append("deflect up to max")
        orders, problems = read_orders(Reader(grammar, seat, view.seats, view.round), lines)
        if problems:
            raise ValueError(f"'{self}' cannot be read: {problems}")
        return orders

    def __str__(self) -> str:
        levels = ", ".join(f"{trait} {n}" for trait, n in zip(TRAITS, self.levels, strict=True))
        return f"{levels}; {self.tactic}; train {self.study}"


KNOWN = (
    Script((4, 1, 4, 1, 5, 5, 1, 3), "attack"),
    Script((4, 1, 4, 1, 5, 5, 1, 3), f"use boost strength max {_WHEN_CLOSE}", "ep"),
    Script((4, 4, 1, 1, 2, 2, 5, 5), "blast max", "ep"),
)


def random_script(rules: AnyRules, random: Random) -> Script:
    levels = dict.fromkeys(TRAITS, 1)
    for group, points in (
        (CHARACTERISTICS, POINTS - len(CHARACTERISTICS)),
        (USEFUL_SKILLS, POINTS),
    ):
        for _ in range(points):
            if roomy := _with_room(rules, levels, group):
                levels[random.choice(roomy)] += 1
    return Script(tuple(levels.values()), random.choice(list(TACTICS)), random.choice(STUDIES))


def varied(script: Script, rules: AnyRules, random: Random) -> Script:
    roll = random.random()
    if roll < 0.25:
        return replace(script, tactic=random.choice(list(TACTICS)))
    if roll < 0.4:
        return replace(script, study=random.choice(STUDIES))
    levels = dict(zip(TRAITS, script.levels, strict=True))
    group = random.choice([CHARACTERISTICS, USEFUL_SKILLS])
    levels[random.choice([trait for trait in group if levels[trait] > 1])] -= 1
    levels[random.choice(_with_room(rules, levels, group) or group)] += 1
    return replace(script, levels=tuple(levels.values()))


def is_out(state: Any, seat: str) -> bool:
    return state.characters[seat].dead


def _with_room(rules: AnyRules, levels: dict[str, int], group: tuple[str, ...]) -> list[str]:
    options = rules.options
    cap = options.start_stat_cap if group == CHARACTERISTICS else options.start_skill_cap
    return [trait for trait in group if levels[trait] < cap]

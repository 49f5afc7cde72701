"""Which powers a character may know, and what using them costs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil

from pbp.api import counted

from .data import BASES, EFFECTS, UTILITIES, WORDS, title
from .options import Options
from .state import Character

SENSE_METRES = 30
TELEPORT_STEP = 10
_PER_DIE = ("deadly", "stun")


def full_names(names: Iterable[str], known: Sequence[str] = ()) -> list[str]:
    """Names each effect with its base. Stun and Knockback, which both bases have, go with the
    base that was named last before them, or else with one that the character has."""
    names = list(names)
    result = []
    for n, name in enumerate(names):
        if name in WORDS["effects"]:
            bases = [base for base, effects in EFFECTS.items() if name in effects]
            lacking = [base for base in known if f"{base} {name}" not in known]
            hints = [*reversed(names[:n]), *names[n:], *lacking, *known, *bases]
            name = f"{next(hint for hint in hints if hint in bases)} {name}"
        result.append(name)
    return list(dict.fromkeys(result))


def unavailable(options: Options, has_gm: bool, power: str) -> str:
    """Why this game lacks a power, or "" if it has it."""
    if not options.powers:
        return "This game has no powers."
    if power in UTILITIES and not has_gm:
        return f"{title(power)} exists only in a game with a GM."
    return ""


def faults(options: Options, has_gm: bool, powers: Sequence[str], control: int) -> Iterator[str]:
    """What is wrong with a character's list of powers."""
    yield from dict.fromkeys(filter(None, (unavailable(options, has_gm, p) for p in powers)))
    if not options.powers:
        return
    for power in powers:
        if power in BASES and BASES[power] not in powers:
            yield f"{title(power)} is an effect, so it needs {title(BASES[power])} as well."
    if len(powers) > control:
        yield (
            f"Control {control} gives {counted(control, 'power slot')}, and there are "
            f"{len(powers)} powers ({', '.join(map(title, powers))}); each effect takes a slot."
        )


def strike_cost(options: Options, effects: Mapping[str, int]) -> int:
    return sum(options.ep(f"strike {e}") * n for e, n in effects.items() if e in EFFECTS["strike"])


def blast_cost(options: Options, dice: int, effects: Mapping[str, int]) -> int:
    extras = (options.ep(f"blast {e}") * (dice if e in _PER_DIE else n) for e, n in effects.items())
    return dice * options.ep("blast") + sum(extras)


def most_blast_dice(options: Options, budget: int, effects: Mapping[str, int]) -> int:
    flat = blast_cost(options, 0, effects)
    return max(0, budget - flat) // (blast_cost(options, 1, effects) - flat)


def teleport_cost(options: Options, people: int, metres: int) -> int:
    steps = ceil(metres / TELEPORT_STEP)
    return people * options.ep("teleport") + steps * options.ep("teleport distance")


def most_extra_actions(character: Character) -> int:
    return character.levels["speed"] // 2


def sense_range(character: Character) -> int:
    return (character.levels["awareness"] + character.levels["control"]) * SENSE_METRES

"""Fighting one fight many times over, by the real rules but with dice of our own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from pbp.api import Dice, Round

from . import fights
from .field import Field
from .options import Options
from .referee import Referee, Roll
from .state import Fight, World

MOST_TRIALS = 150
MOST_WORK = 150_000
"""A unit takes one or two microseconds."""
_FACES = range(1, 7)
_A_ROLL, _A_LOOK, _A_COPY = 6, 2, 15
"""The work of a roll, of a look at one fighter, and of setting one up."""


@dataclass(frozen=True)
class Ending:
    winner: int | None
    """0 for the first of the sides that were given, and None for a draw."""
    exchanges: int
    dead: frozenset[str]


class _OutOfWork(Exception):
    pass


class _UntoldRoll(Roll):
    def __str__(self) -> str:
        return ""


class _Rehearser(Referee):
    """Rolls quick dice that are the same at every call, and counts the work done."""

    def __init__(self, options: Options, world: World, work: int) -> None:
        super().__init__(Round(world, {}, Dice(b"unused"), options=options))
        self._random, self._left = Random(0), work

    def charge(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise _OutOfWork

    def roll(self, name: str, what: str, dice: int, bonus: int = 0) -> Roll:
        return self.throw(dice, bonus)

    def throw(self, dice: int, bonus: int = 0, hidden: bool = False) -> Roll:
        self.charge(_A_ROLL + dice // 4)
        return _UntoldRoll(self._random.choices(_FACES, k=dice), bonus)


class _UntoldField(Field):
    """Keeps no account. Every loop of a fight passes through what is charged for here."""

    def __init__(self, referee: _Rehearser, fight: Fight, a_turn: int) -> None:
        super().__init__(referee, fight)
        self._charge, self._a_turn = referee.charge, a_turn

    def heading(self, text: str) -> None:
        pass

    def say(self, sentence: str, seen: str | None = None) -> None:
        pass

    def new_line(self) -> None:
        self._charge(self._a_turn)

    def stands(self, name: str) -> bool:
        self._charge(_A_LOOK)
        return super().stands(name)

    def distance(self, one: str, other: str) -> int:
        self._charge(_A_LOOK)
        return super().distance(one, other)


def rehearse(
    options: Options, world: World, sides: Sequence[Sequence[str]], is_under_way: bool, work: int
) -> Sequence[Ending]:
    """How the fight ends in as many trials as `work` pays for. `world` is left as it was."""
    names = {name for side in sides for name in side}
    begun = world.fight_of(sides[0][0]) if is_under_way else None
    stage = World(
        seats=world.seats,
        due=[],
        gm=world.gm,
        length=world.length,
        characters={name: one for name, one in world.characters.items() if name in names},
        fights=[begun] if begun else [],
    )
    fixed = tuple(map(tuple, sides))
    return _trials(options.model_dump_json(), stage.model_dump_json(), fixed, work)


@lru_cache(maxsize=32)
def _trials(
    options_json: str, stage_json: str, sides: tuple[tuple[str, ...], ...], work: int
) -> Sequence[Ending]:
    """Remembered, since each of a seat's receipts and questions asks about the same fight."""
    options = Options.model_validate_json(options_json)
    stage = World.model_validate_json(stage_json)
    cast, begun = dict(stage.characters), next(iter(stage.fights), None)
    referee = _Rehearser(options, stage, work)
    flipped = bool(begun and begun.fighters[sides[0][0]].side)
    a_turn = max(_work_of_a_turn(stage, name) for name in cast)
    endings: list[Ending] = []
    try:
        while len(endings) < MOST_TRIALS:
            referee.charge(_A_COPY * len(cast))
            stage.characters.update({name: one.model_copy() for name, one in cast.items()})
            fight = begun.clone() if begun else _fresh(referee, sides)
            field = _UntoldField(referee, fight, a_turn)
            fights.fight_until(field, options.exchange_limit)
            winner = fights.winner_of(field)
            dead = frozenset(name for name in cast if stage.characters[name].dead)
            exchanges = fight.exchange - (begun.exchange if begun else 0)
            endings.append(Ending(None if winner is None else winner ^ flipped, exchanges, dead))
    except _OutOfWork:
        pass
    return tuple(endings)


def _fresh(referee: Referee, sides: Sequence[Sequence[str]]) -> Fight:
    fight = Fight(fighters={})
    fights.enlist(referee, fight, sides)
    return fight


def _work_of_a_turn(world: World, name: str) -> int:
    """Each action may read every tactic, and look for its target among all the characters."""
    character = world.characters[name]
    actions = 1 + (character.levels["speed"] // 2 if "extra actions" in character.powers else 0)
    reading = sum(
        len(order.text) // 4 + (len(world.characters) // 4 if order.word("target") else 0)
        for order in character.tactics
    )
    return 15 + actions * reading

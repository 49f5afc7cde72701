"""The odds of one battle, found by fighting it many times with dice of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from .battles import exchange
from .options import Options
from .state import Unit, World

Forces = Mapping[str, Sequence[Unit]]
"""The units in a battle, by nation."""

_MOST_TRIALS = 400
_WORK_FOR_A_BATTLE = 30_000
"""In exchanges. No further trial is begun once so many are spent."""
_MOST_PASSES = 100
"""A trial that lasts longer is left undecided."""
_PASS_OVERHEAD = 3
"""What it costs to set up a pass, for each nation in it, in exchanges."""


@dataclass(frozen=True)
class Trial:
    """One battle, fought on round after round until it is decided for one nation."""

    won: bool
    decided: bool
    rounds: int
    own_hp: list[int]
    """What each of that nation's units has left."""
    enemies_lost: int

    @property
    def own_lost(self) -> int:
        return self.own_hp.count(0)


class Odds:
    """Fights trial battles for one nation, until a fixed amount of work is used up."""

    def __init__(self, options: Options, world: World, seat: str, work: int) -> None:
        self.options, self.world, self.seat, self.work = options, world, seat, work

    def trials(self, sector: str, forces: Forces) -> list[Trial]:
        """The trials of a battle; none if the work that is left would not finish one."""
        battle = _Battle(self.options, self.world, self.seat, sector, forces)
        trials: list[Trial] = []
        while len(trials) < _MOST_TRIALS and battle.spent < _WORK_FOR_A_BATTLE:
            trial = battle.fight(self.work)
            if not trial:
                break
            trials.append(trial)
        self.work -= battle.spent
        return trials


class _Battle:
    """The rules of battles.py on plain lists, which is many times faster. A unit is an index."""

    def __init__(
        self, options: Options, world: World, seat: str, sector: str, forces: Forces
    ) -> None:
        self.options, self.seat, self.spent = options, seat, 0
        self.random = Random(0).random
        self.units: list[Unit] = []
        self.stats: list[tuple[int, int]] = []
        self.sides: dict[str, range] = {}
        for side, units in forces.items():
            kinds = {unit.kind for unit in units}
            stats = {kind: options.stats(world.nations[side], kind, sector) for kind in kinds}
            self.sides[side] = range(len(self.units), len(self.units) + len(units))
            self.units += units
            self.stats += [stats[unit.kind] for unit in units]
        self.foes = {side: [s for s in forces if world.hostile(side, s)] for side in forces}
        self.undead = [side for side in forces if world.nations[side].race == "undead"]
        self.opening_hp = [unit.hp for unit in self.units]

    def fight(self, work: int) -> Trial | None:
        """Fights one trial, unless that takes the exchanges spent past `work`."""
        hp, rounds = list(self.opening_hp), 0
        living = self._living(hp)
        while self._is_open(living) and rounds * self.options.battle_passes < _MOST_PASSES:
            rounds, opening = rounds + 1, living
            for _ in range(self.options.battle_passes):
                if self.spent > work:
                    return None
                if not self._pass(hp, living):
                    break
                living = self._living(hp)
            for side in self.undead:
                self._revive(hp, opening[side])
                living = self._living(hp)
        enemies = [unit for foe in self.foes[self.seat] for unit in self.sides[foe]]
        decided = not self._is_open(living)
        return Trial(
            won=decided and bool(living[self.seat]),
            decided=decided,
            rounds=rounds,
            own_hp=[max(0, hp[unit]) for unit in self.sides[self.seat]],
            enemies_lost=sum(hp[unit] <= 0 for unit in enemies),
        )

    def _living(self, hp: list[int]) -> dict[str, list[int]]:
        self.spent += len(hp) // 10 + _PASS_OVERHEAD * len(self.sides)
        return {side: [u for u in units if hp[u] > 0] for side, units in self.sides.items()}

    def _is_open(self, living: dict[str, list[int]]) -> bool:
        return bool(living[self.seat]) and any(living[foe] for foe in self.foes[self.seat])

    def _pass(self, hp: list[int], living: dict[str, list[int]]) -> bool:
        """Has every living unit attack. Returns whether any had an enemy."""
        random, stats, has_fought = self.random, self.stats, False
        for side, units in living.items():
            enemies: list[int] = []
            for foe in self.foes[side]:
                enemies += living[foe]
            if not enemies or not units:
                continue
            has_fought = True
            self.spent += len(units)
            for unit in units:
                if attack := stats[unit][0]:
                    target, rolls = enemies[int(random() * len(enemies))], int(random() * 100)
                    dealt, taken = exchange(
                        attack, stats[target][1], rolls // 10 + 1, rolls % 10 + 1
                    )
                    hp[target] -= dealt
                    hp[unit] -= taken
        return has_fought

    def _revive(self, hp: list[int], units: list[int]) -> None:
        for unit in units:
            if hp[unit] <= 0 and self.random() * 100 < self.options.revive_percent:
                hp[unit] = self.options.units[self.units[unit].kind].hp

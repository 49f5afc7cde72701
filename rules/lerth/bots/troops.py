"""The troops that are free to march in this round, and the steps that they are given."""

from ..state import Unit
from .council import Council
from .survey import FAR


class Troops:
    """Hands out each free unit once, and then gives one order for each border that is crossed."""

    def __init__(self, council: Council) -> None:
        self.council, self.survey = council, council.survey
        self.free: dict[str, list[Unit]] = {}
        """By sector."""
        self.posted: dict[str, int] = {}
        """The power of those who have been sent to each sector, or told to stay in it."""
        self.sallied: dict[str, int] = {}
        """The power that has gone out from each city against those at its gates."""
        self._steps: dict[tuple[str, str], tuple[str, list[Unit]]] = {}
        for unit in council.free_units():
            if unit.sector in council.atlas.land:
                self.free.setdefault(unit.sector, []).append(unit)

    def near(self, goal: str, steps: int) -> list[str]:
        """The sectors within so many steps of a goal that have free troops, the nearest first."""
        away = self.council.atlas.distances(goal)
        return sorted((s for s in self.free if away.get(s, FAR) <= steps), key=away.__getitem__)

    def power(self, sectors: list[str], ground: str) -> int:
        return sum(self.survey.power(self.free[sector], ground) for sector in sectors)

    def take(self, sector: str, power: float | None = None, ground: str = "") -> list[Unit]:
        """Takes enough of a sector's troops to have that power on that ground, or all of them."""
        if power is None:
            return self.free.pop(sector, [])
        units, taken = self.free.get(sector, []), []
        while units and power > 0:
            taken.append(units.pop())
            power -= self.survey.power(taken[-1:], ground)
        if not units:
            self.free.pop(sector, None)
        return taken

    def may_enter(self, start: str, step: str) -> bool:
        """Whether the rules and the brief let troops take this step."""
        council = self.council
        if step not in council.atlas.land:
            return False
        is_bound = council.brief.peaceful or start in council.contested
        return not is_bound or council.world.is_friendly(council.seat, step)

    def step_towards(self, start: str, goal: str, power: float) -> str | None:
        """The best step towards a goal where the danger is at most `power`; None if none is."""
        atlas = self.council.atlas
        steps = [
            step
            for step in atlas.closer(start, atlas.distances(goal))
            if self.may_enter(start, step)
            and not self._would_alarm_an_ally(step)
            and self.survey.danger(step) <= power + self.posted.get(step, 0)
        ]
        self.council.brief.random.shuffle(steps)
        return max(steps, key=self._appeal, default=None)

    def _would_alarm_an_ally(self, step: str) -> bool:
        owner = self.council.world.owners.get(step, "")
        if owner not in self.council.nation.allies:
            return False
        return any(self.survey.steps(step, city) <= 1 for city in self.survey.capitals[owner])

    def _appeal(self, step: str) -> int:
        """Land on the way is worth taking, and an ally's is best left alone."""
        council = self.council
        if council.world.owners.get(step) == council.seat:
            return 0
        return -1 if council.world.is_friendly(council.seat, step) else 1

    def send(self, units: list[Unit], step: str | None, reason: str) -> None:
        """Gives units of one sector their step. Without one, they stay."""
        if not units:
            return
        step = step or units[0].sector
        self.posted[step] = self.posted.get(step, 0) + self.survey.power(units, step)
        if step != units[0].sector:
            self._steps.setdefault((units[0].sector, step), (reason, []))[1].extend(units)

    def withdraw(self, units: list[Unit], home: str) -> str:
        """Takes units of one sector out of the enemy's reach, towards home. Returns where to."""
        survey, sector = self.survey, units[0].sector

        def risk(step: str) -> tuple[bool, float, int]:
            ours = survey.power(units, step)
            if step != sector:
                ours += self.council.garrison(step)
            is_lost = survey.held(step) > ours
            return is_lost, max(0, survey.danger(step) - ours), survey.steps(step, home)

        steps = [near for near in survey.atlas.neighbours[sector] if self.may_enter(sector, near)]
        step = min([sector, *steps], key=risk)
        self.send(units, step, f"the enemy is too strong in {sector}")
        return step

    def disband(self, units: list[Unit], reason: str) -> None:
        """Disbands some of the free troops."""
        gone = {unit.number for unit in units}
        for sector in list(self.free):
            self.free[sector] = [unit for unit in self.free[sector] if unit.number not in gone]
            if not self.free[sector]:
                del self.free[sector]
        if units:
            self.council.order(reason, "disband", units=[unit.name for unit in units])

    def give_orders(self) -> None:
        council = self.council
        for (start, step), (reason, units) in self._steps.items():
            names = [unit.name for unit in sorted(units, key=lambda unit: unit.number)]
            if council.brief.peaceful:
                council.order(reason, "defend", sector=step, units=names)
            elif len(units) == len(council.troops_in(start)):
                council.order(reason, "move", sector=start, route=[step])
            else:
                council.order(reason, "move", units=names, route=[step])

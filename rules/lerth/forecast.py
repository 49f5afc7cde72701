"""Which fights a nation can foresee, and how each is likely to go."""

from collections.abc import Sequence

from pbp.api import Dice, Order, Round, counted, listing

from .data import some, tally
from .diplomacy import alliances
from .forecast_wording import outlook, when
from .landings import keep_landing
from .movement import movement
from .odds import Forces, Odds, Trial
from .options import Options
from .orders import standing_orders, written_orders
from .state import Unit, World
from .threats import Threat, at_the_gates, on_their_way, within_reach
from .turn import Turn

_WORK = 120_000
"""In exchanges, for all the battles of one forecast."""
_MOST_FIGHTS = 8
_MARCHING_WORK = 6000
"""Routes are followed for this many rounds divided by the nation's units: 12 for the most."""
_ASSUMED = "The odds assume both sides as they are now, and a fight to the end without help."


def forecast(
    options: Options, view: World, seat: str, orders: Sequence[Order], against: str | None
) -> list[str]:
    """The sentences of `Rules.forecast_fights`."""
    if view.outcome or seat not in view.living():
        return []
    if against and against not in (*view.seats, *options.atlas.sectors, "capital"):
        return []
    seer = _Forecast(options, view, seat, orders)
    if against is None:
        seer.all_in_sight()
    elif against in view.seats:
        seer.nation(against)
    elif against == "capital":
        seer.defence_of(view.nations[seat].capital)
    else:
        seer.sector(against)
    return seer.sentences()


class _Forecast:
    """Plays one nation's orders and routes on a copy of the view, while the others stand still."""

    def __init__(self, options: Options, view: World, seat: str, orders: Sequence[Order]) -> None:
        self.options, self.atlas, self.seat = options, options.atlas, seat
        # Orders change only their own nation, and one whose alliance they accept.
        changing = [s for s, nation in view.nations.items() if s == seat or seat in nation.offers]
        nations = view.nations | {s: view.nations[s].clone() for s in changing}
        self.world, self.own = view.model_copy(update={"nations": nations}), nations[seat]
        self.turn = Turn(Round(self.world, {seat: orders}, Dice(b""), seat, options=options))
        for step in (alliances, written_orders, standing_orders):
            step(self.turn)
        self.others = {
            sector: {side: units for side, units in here.items() if side != seat}
            for sector, here in self.world.forces().items()
        }
        self.odds = Odds(options, self.world, seat, _WORK)
        self.told: list[str] = []
        self.untold: list[str] = []
        self.warned_of: set[str] = set()
        self.fights = 0

    def sentences(self) -> list[str]:
        sentences = list(self.told)
        if self.untold:
            sentences.append(f"I have not worked out the fighting in {some(self.untold)}.")
        if self.fights:
            sentences.append(_ASSUMED)
        return sentences

    def all_in_sight(self) -> None:
        """Tells of the fights that the nation's routes lead to, and of those coming at it."""
        movement(self.turn)
        stacks = self._stacks()
        places = {*stacks, *self.world.cities_of(self.seat)}
        threats = on_their_way(self.atlas, self.world, self.seat, places)
        gates = at_the_gates(self.atlas, self.world, self.seat)
        # The march changes the units, and the threats find them as this round leaves them.
        guards = {
            sector: [unit.model_copy() for unit in stacks.get(sector, [])]
            for sector in {*gates, *(threat.sector for threat in threats)}
        }
        self._march()
        for threat in threats:
            self._defend(threat, guards[threat.sector], is_on_its_way=True)
        for city in gates:
            if any((threat.sector, threat.rounds) == (city, 0) for threat in threats):
                continue
            if self.fights >= _MOST_FIGHTS:
                self._leave_untold(city)
            elif beside := within_reach(self.atlas, self.world, self.seat, city, 1):
                self._defend(beside, guards[city], is_on_its_way=False)

    def nation(self, enemy: str) -> None:
        """Tells of the ordered fights with a nation, or else of an attack on its chief city."""
        if enemy == self.seat:
            return
        if enemy not in self.world.living():
            self.told.append(f"{enemy} is out of the game.")
        elif not self.world.hostile(self.seat, enemy):
            self.told.append(f"{enemy} is your ally, so your units do not fight.")
        elif self._goals() & {unit.sector for unit in self.world.nations[enemy].units}:
            movement(self.turn)
            self._march()
        else:
            home, cities = self.world.nations[enemy].capital, self.world.cities_of(enemy)
            city = home if home in cities else (self.world.capitals_of(enemy) or cities)[0]
            troops = self._suppose_attack(city)
            army = [unit for unit in self.world.nations[enemy].units if not unit.is_ship]
            if troops and any(unit.sector != city for unit in army):
                lead = f"If {enemy} gathered its whole army there, you would meet {_force(army)}."
                self._fight(lead, city, {self.seat: troops, enemy: army})

    def sector(self, sector: str) -> None:
        """Tells of the fight for one sector: the one that is ordered, or else a supposed one."""
        is_held = bool(self._enemies_in(sector))
        if not is_held and self.world.is_friendly(self.seat, sector):
            self.defence_of(sector)
            if not self.told:
                self.told.append(f"{sector} is friendly land, with no enemy within two steps.")
        elif is_held and sector in self._goals():
            movement(self.turn)
            self._march()
        else:
            self._suppose_attack(sector)

    def defence_of(self, sector: str) -> None:
        """Tells how a friendly sector would stand up to the enemies in it or near it."""
        if not self.world.is_friendly(self.seat, sector):
            return
        movement(self.turn)
        guard = self._stacks().get(sector, [])
        if guard and self._enemies_in(sector):
            self._meet(sector, guard, 0)
        elif threat := within_reach(self.atlas, self.world, self.seat, sector, 2):
            self._defend(threat, guard, is_on_its_way=False)

    def _goals(self) -> set[str | None]:
        """The sectors that the nation's units are to enter or to stay in."""
        goals = {ferrying.beach for ferrying in self.turn.ferrying.values()}
        for unit in self.own.units:
            goals.update(unit.route or [unit.sector], [unit.landing])
        return goals

    def _march(self) -> None:
        """Follows the routes round by round, from this round's move on."""
        unopposed: dict[str, int] = {}
        fought: set[str] = set()
        for rounds in range(_MARCHING_WORK // max(1, len(self.own.units))):
            for sector, stack in self._stacks().items():
                if self._enemies_in(sector):
                    fought.add(sector)
                    self._meet(sector, stack, rounds)
                elif sector in self.atlas.land and not self.world.is_friendly(self.seat, sector):
                    unopposed.setdefault(sector, rounds)
            if not any(unit.route or unit.landing for unit in self.own.units):
                break
            self._step()
        else:
            self.told.append(f"I have followed your routes for only {rounds + 1} rounds.")
        self._tell_unopposed({s: n for s, n in unopposed.items() if s not in fought})

    def _step(self) -> None:
        alone = self.world.model_copy(update={"nations": {self.seat: self.own}})
        # Every fight so far has been settled, so no enemy pins the units that go on.
        turn = Turn(Round(alone, {}, Dice(b""), self.seat, options=self.options))
        keep_landing(turn, self.seat)
        movement(turn)

    def _tell_unopposed(self, sectors: dict[str, int]) -> None:
        if not sectors:
            return
        first, last = min(sectors.values()), max(sectors.values())
        time = when(first) if first == last else f"over {last + 1} rounds"
        text = f"Unless an enemy moves in, you take {some(sectors)} without a fight {time}."
        if cities := [s for s in sectors if s in self.world.cities]:
            text += f" Defenders can be recruited in {some(cities)} even as you arrive."
        self.told.append(text)

    def _meet(self, sector: str, stack: list[Unit], rounds: int) -> None:
        """Tells of a fight, and leaves the stack and the sector as it most likely would."""
        time, foes = when(rounds).capitalize(), self._foes(sector)
        lead = f"{time}, you fight {foes} in {sector} with {_force(stack)}."
        trials = self._fight(lead, sector, {self.seat: stack, **self.others[sector]})
        wins = sorted((trial for trial in trials if trial.won), key=lambda trial: trial.own_lost)
        left = [0] * len(stack)
        if 2 * len(wins) > len(trials):
            left = wins[len(wins) // 2].own_hp
            self.others[sector] = {}
        for unit, hp in zip(stack, left, strict=True):
            unit.hp = hp
        self.own.remove(unit for unit in stack if not unit.hp)

    def _defend(self, threat: Threat, guard: list[Unit], is_on_its_way: bool) -> None:
        enemy, sector, force = threat.enemy, threat.sector, _force(threat.units)
        verb = "is on a route to enter" if is_on_its_way else "could attack"
        lead = f"{enemy} {verb} {sector} {when(threat.rounds)} with {force}"
        if guard:
            forces = {side: list(units) for side, units in self.others.get(sector, {}).items()}
            forces.setdefault(enemy, []).extend(threat.units)
            self._fight(
                f"{lead}, against your {_force(guard)}.", sector, forces | {self.seat: guard}
            )
        elif len(self.told) < _MOST_FIGHTS:
            self.told.append(f"{lead}, and you will have nobody there to defend it.")
        else:
            self._leave_untold(sector)

    def _suppose_attack(self, sector: str) -> list[Unit]:
        """Tells of an attack on a sector with all that could fight there. Returns those units."""
        at_sea = sector in self.atlas.sea
        units = [unit for unit in self.own.units if unit.is_ship == at_sea]
        foes, sort = self._foes(sector), "ships" if at_sea else "troops"
        place = self._place(sector)
        held = f"In {place} you would meet {foes}." if foes else f"No enemy is in {place} now."
        if not units:
            self.told.append(f"{held} You have no {sort} to attack with.")
            return []
        steps = self.atlas.distances(sector)
        way = "Not all could get there without crossing the sea."
        if all(unit.sector in steps for unit in units):
            rounds = max(1, *(steps[unit.sector] for unit in units))
            way = f"All could be there in {counted(rounds, 'move')}."
        elif at_sea:
            way = "Not all could sail there."
        lead = f"{held} Suppose that you attack with all your {sort}: {_force(units)}. {way}"
        if foes:
            self._fight(lead, sector, {self.seat: units, **self.others[sector]})
        else:
            warning = self._warning_of_recruits(sector)
            self.told.append(f"{lead} If it stays empty, there is no fight.{warning}")
        return units

    def _fight(self, lead: str, sector: str, forces: Forces) -> list[Trial]:
        is_armed = any(
            self.options.stats(self.world.nations[side], kind, sector)[0]
            for side, units in forces.items()
            for kind in {unit.kind for unit in units}
        )
        has_room = self.fights < _MOST_FIGHTS and len(self.told) < 2 * _MOST_FIGHTS
        if has_room and not is_armed:
            self.told.append(f"{lead} None of them can attack, so nothing is lost.")
            return [Trial(True, True, 0, [unit.hp for unit in forces[self.seat]], 0)]
        trials = self.odds.trials(sector, forces) if has_room else []
        if not trials:
            self._leave_untold(sector)
            return []
        self.fights += 1
        text = f"{lead} {outlook(trials)}"
        ships = {unit.number for unit in forces[self.seat] if unit.is_ship}
        if any(unit.aboard in ships for unit in self.own.units):
            text += " Troops aboard drown with their transport."
        self.told.append(text + self._warning_of_recruits(sector))
        return trials

    def _warning_of_recruits(self, sector: str) -> str:
        """Says that an enemy's city may have more defenders by the time of the fight, once."""
        owner = self.world.owners.get(sector)
        if sector not in self.world.cities or not owner or not self.world.hostile(self.seat, owner):
            return ""
        if sector in self.warned_of:
            return ""
        self.warned_of.add(sector)
        gold = self.world.nations[owner].gold
        return (
            f" But {owner} can recruit in {sector} first, even as you arrive, "
            f"and has {gold:,} gold now."
        )

    def _leave_untold(self, sector: str) -> None:
        if sector not in self.untold:
            self.untold.append(sector)

    def _stacks(self) -> dict[str, list[Unit]]:
        stacks: dict[str, list[Unit]] = {}
        for unit in self.own.units:
            if unit.aboard is None:
                stacks.setdefault(unit.sector, []).append(unit)
        return stacks

    def _enemies_in(self, sector: str) -> Forces:
        here = self.others.get(sector, {})
        return {side: here[side] for side in here if self.world.hostile(self.seat, side)}

    def _place(self, sector: str) -> str:
        if sector not in self.world.cities:
            return sector
        sort = "capital" if self.atlas.sectors[sector].capital else "city"
        return f"the {sort} {sector}"

    def _foes(self, sector: str) -> str:
        enemies = self._enemies_in(sector)
        return listing(f"{side} ({_force(units)})" for side, units in enemies.items())


def _force(units: Sequence[Unit]) -> str:
    return tally(unit.kind for unit in units)

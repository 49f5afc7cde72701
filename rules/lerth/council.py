"""What governors and bots share: a trial of the round, and a survey of the enemy."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from pbp.api import Advice, Brief, Dice, Illegal, Order, Round

from .data import GROUPS, PRODUCT, BuildingKind, UnitKind
from .grammar import grammar
from .options import Options
from .orders import carry_out, standing_orders, written_orders
from .state import Unit, World
from .threats import Threat, on_their_way
from .turn import Turn, only_groups

_ARMY_FOR_A_RAID = 12
_LONGEST_RAID = 5
"""A nation with enemies on land goes to sea only for a capital within so many steps."""


class Council:
    """Tries each order with the round's own steps, so its advice is legal and paid for."""

    def __init__(self, options: Options, view: World, seat: str, brief: Brief) -> None:
        self.options, self.atlas, self.seat, self.brief = options, options.atlas, seat, brief
        # Orders change only their own nation, so the rest of the view need not be copied.
        self.nation = view.nations[seat].clone()
        self.world = view.model_copy(update={"nations": view.nations | {seat: self.nation}})
        self.turn = Turn(Round(self.world, {seat: brief.given}, Dice(b""), seat, options=options))
        written_orders(self.turn)
        standing_orders(self.turn)
        # Spelling needs no unit's name.
        self.grammar = grammar(self.atlas, tuple(view.seats), (), 0, False)
        self.advice: list[Advice] = []
        self.cities = self.world.cities_of(seat)
        self.contested = self.turn.contested[seat]
        self._strengths: dict[tuple[str, str, str], int] = {}

    def order(self, reason: str, verb: str, **args: int | str | list[str]) -> bool:
        """Advises an order if it can be carried out."""
        order = self.grammar.order(verb, **args)
        try:
            carry_out(self.turn, self.seat, order)
        except Illegal:
            return False
        if "count" not in args or not self._add_to_earlier(order):
            self.advice.append(Advice(order, reason))
        return True

    def _add_to_earlier(self, order: Order) -> bool:
        """Adds an order's count to a like one in the advice, if there is one to take it."""
        verb, args = order.verb, order.args
        # One line reads better than the same line twice. Peaceful advice never demolishes, so
        # what it buys later could as well be bought earlier.
        first = 0 if self.brief.peaceful else max(0, len(self.advice) - 1)
        for n, earlier in enumerate(self.advice[first:], first):
            same = earlier.order
            if (same.verb, same.args | {"count": 0}) == (verb, args | {"count": 0}):
                total = same.number("count") + order.number("count")
                merged = self.grammar.order(verb, **args | {"count": total})
                self.advice[n] = Advice(merged, earlier.reason)
                return True
        return False

    def player_gave(self, verb: str, **args: str) -> bool:
        given = (order for order in self.brief.given if order.verb == verb)
        return any(args.items() <= order.args.items() for order in given)

    @property
    def idle(self) -> int:
        return self.options.idle(self.nation)

    def spare_output(self, kind: BuildingKind) -> int:
        """What farms or yards leave each round after upkeep, once all that are ordered stand."""
        nation = self.nation
        made = nation.planned(kind) * self.options.output(nation, kind)
        treatment = kind == "farm" and nation.plague is not None
        return made - self.options.upkeep(nation)[PRODUCT[kind]] - treatment

    def free_units(self) -> list[Unit]:
        """Those with nothing to do. A route, or a player's `halt`, is never overridden."""
        busy = {n for (_, unit), f in self.turn.ferrying.items() for n in (unit, f.ship.number)}
        busy |= self._halted()
        return [
            unit
            for unit in self.nation.units
            if not (unit.route or unit.number in busy or self.turn.is_recruit(self.seat, unit))
        ]

    def _halted(self) -> set[int]:
        """Finds the numbers of the units that the player halted, and of the ships they are on."""
        names: set[str] = set()
        for order in self.brief.given:
            if order.verb == "halt":
                given = order.words("units")
                meant = given if only_groups(given) else set(given).difference(GROUPS)
                names.update(self.turn.sector(self.seat, name) for name in meant)
        units = [u for u in self.nation.units if names & {"all", u.name, u.sector, u.group}]
        return {unit.number for unit in units} | {unit.aboard for unit in units if unit.aboard}

    def strength(self, kind: UnitKind, sector: str, seat: str | None = None) -> int:
        """Attack plus Defence: times HP, a fair measure of what a unit does in a battle."""
        key = (seat or self.seat, kind, sector)
        if key not in self._strengths:
            nation = self.world.nations[key[0]]
            self._strengths[key] = sum(self.options.stats(nation, kind, sector))
        return self._strengths[key]

    def power(self, units: Iterable[Unit], sector: str) -> int:
        return sum(unit.hp * self.strength(unit.kind, sector) for unit in units)

    def garrison(self, sector: str) -> int:
        return self.power((u for u in self.nation.units if u.sector == sector), sector)

    @cached_property
    def enemies(self) -> Counter[str]:
        """The power of hostile troops in each sector, those aboard ships included."""
        found: Counter[str] = Counter()
        for seat, nation in self.world.nations.items():
            if not self.world.hostile(self.seat, seat):
                continue
            for unit in nation.units:
                if not unit.is_ship:
                    found[unit.sector] += unit.hp * self.strength(unit.kind, unit.sector, seat)
        return found

    def threat(self, sector: str, steps: int = 2) -> int:
        """The enemy power within so many steps.

        Peaceful advice that looks beyond one step also counts those on a route to a city.
        """
        reach = {sector}
        for _ in range(steps):
            reach.update([near for one in reach for near in self.atlas.neighbours[one]])
        power = sum(self.enemies[one] for one in reach & self.enemies.keys())
        if steps <= 1:
            return power
        for threat in self._on_their_way:
            if threat.sector == sector:
                far = (unit for unit in threat.units if unit.sector not in reach)
                power += sum(u.hp * self.strength(u.kind, sector, threat.enemy) for u in far)
        return power

    @cached_property
    def _on_their_way(self) -> list[Threat]:
        if not self.brief.peaceful:
            return []
        return on_their_way(self.atlas, self.world, self.seat, self.cities)

    @cached_property
    def targets(self) -> list[str]:
        return [city for city in self.world.cities if not self.world.is_friendly(self.seat, city)]

    @cached_property
    def leaders(self) -> set[str]:
        """Those who have taken a capital, and so are on their way to winning."""
        return {seat for seat in self.world.seats if len(self.world.capitals_of(seat)) > 1}

    def front(self, sector: str) -> int | None:
        """Steps by land to the nearest hostile city; None if there is none this side of the sea."""
        steps = self.atlas.distances(sector)
        return min((steps[city] for city in self.targets if city in steps), default=None)

    @cached_property
    def coast(self) -> list[str]:
        """The sites for a port, best first. Empty if the nation has no cause to go to sea."""
        atlas = self.atlas
        shore = [sector for sector in self.world.sectors_of(self.seat) if sector in atlas.harbours]
        if not self.targets:
            return []
        if rear := next((city for city in self.cities if self.front(city) is None), None):
            steps = atlas.distances(rear)
            return sorted((sector for sector in shore if sector in steps), key=steps.__getitem__)
        if len(self.nation.units) < _ARMY_FOR_A_RAID:
            return []
        prizes = [city for city in self.targets if atlas.sectors[city].capital]
        crossings = [
            (gap, sector)
            for sector in shore
            for prize in prizes
            if prize not in atlas.distances(sector)
            and (gap := atlas.apart(sector, prize)) <= _LONGEST_RAID
        ]
        return [sector for _, sector in sorted(crossings)]

    @cached_property
    def port(self) -> str | None:
        """The city where troops take ship."""
        return next((sector for sector in self.coast if sector in self.cities), None)

    def berths(self) -> int:
        """Empty transports that lie off the port."""
        harbour = self.atlas.shore(self.port) if self.port else []
        ships = (u for u in self.nation.units if u.kind == "transport" and u.sector in harbour)
        return sum(not self.nation.cargo(ship) for ship in ships)

"""What governors and bots share: a trial of the round, and what they make of the enemy."""

from functools import cached_property

from pbp.api import Advice, Brief, Dice, Illegal, Order, Round

from ..data import GROUPS, MOST_UNITS, PRODUCT, SHIPS, BuildingKind, UnitKind
from ..grammar import grammar
from ..options import Options
from ..orders import carry_out, standing_orders, written_orders
from ..spending import troops_allowed, wizards_allowed
from ..state import Unit, World
from ..turn import Turn, only_groups
from .campaign import Campaign, choose, ports
from .survey import Survey
from .watch import Watch, watches

_NAMES_A_LINE = 50
"""A player may copy advice into a post, and the judge does not read an endless line."""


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
        self.survey = Survey(options, view, seat)
        """Of the world as the round opens, without what is ordered in it."""

    def order(self, reason: str, verb: str, **args: int | str | list[str]) -> bool:
        """Advises an order if it can be carried out. One for very many units becomes several."""
        names = args.get("units")
        if isinstance(names, list) and len(names) > _NAMES_A_LINE:
            done = self.order(reason, verb, **args | {"units": names[:_NAMES_A_LINE]})
            return self.order(reason, verb, **args | {"units": names[_NAMES_A_LINE:]}) and done
        order = self.grammar.order(verb, **args)
        try:
            carry_out(self.turn, self.seat, order)
        except Illegal:
            return False
        if "count" not in args or not self._add_to_earlier(order):
            self.advice.append(Advice(order, reason))
        return True

    def advise(self, reason: str, verb: str, **args: str) -> None:
        """Advises an order without a trial, for one that changes nothing which advisers read."""
        self.advice.append(Advice(self.grammar.order(verb, **args), reason))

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

    def demolish(self, kind: BuildingKind, wanted: int, reason: str) -> None:
        """Advises pulling down up to so many buildings, unless the player is building such."""
        if self.player_gave("build", building=kind):
            return
        for sector, here in list(self.nation.buildings.items()):
            if (count := min(wanted, here.get(kind, 0))) > 0:
                self.order(reason, "demolish", count=count, building=kind, sector=sector)
                wanted -= count

    def affordable(self, kind: UnitKind, wanted: int) -> int:
        """How many of `wanted` units the nation can pay for and is allowed."""
        room = MOST_UNITS - max(len(self.nation.units), self.turn.recruited(self.seat))
        if kind not in SHIPS and self.options.troops_per_sector:
            room = min(room, troops_allowed(self.turn, self.seat))
        if kind == "wizard" and self.options.wizards_per_capital:
            room = min(room, wizards_allowed(self.turn, self.seat))
        if min(wanted, room) <= 0:
            return 0
        return self.turn.affordable(self.seat, self.options.unit_price(kind), min(wanted, room))[0]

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

    def troops_in(self, sector: str) -> list[Unit]:
        """The nation's troops in a land sector, with this round's recruits."""
        return [unit for unit in self.nation.units if unit.sector == sector]

    def garrison(self, sector: str) -> int:
        return self.survey.power(self.troops_in(sector), sector)

    @cached_property
    def watches(self) -> list[Watch]:
        return watches(self.survey)

    def must_hold(self, city: str) -> bool:
        """Whether a city is worth a defence: it is a capital, or the nation has no capital."""
        capitals = self.survey.capitals[self.seat]
        return city in capitals or not capitals

    def is_safe(self, sector: str) -> bool:
        """Whether the troops in a sector are a match for all who can attack it this round."""
        danger = self.survey.danger(sector)
        return not danger or danger <= self.garrison(sector)

    def is_at_troop_limit(self) -> bool:
        """Whether the land allows no more troops, but would allow one for each that is disbanded.

        Peaceful advice disbands nothing, and so need not know.
        """
        limit = self.options.troops_per_sector * len(self.world.sectors_of(self.seat))
        troops = sum(not unit.is_ship for unit in self.nation.units)
        return bool(limit) and troops == limit and not self.brief.peaceful

    def is_last_ditch(self, city: str) -> bool:
        """Whether the nation is out if it loses this city."""
        return self.cities == [city] or (self.options.annexation and city == self.nation.capital)

    @cached_property
    def campaign(self) -> Campaign | None:
        """The war that the nation wages. Peaceful advice wages none."""
        return None if self.brief.peaceful else choose(self.survey, self.brief.random)

    @cached_property
    def coast(self) -> list[str]:
        """The sites for a port, best first. Empty if the nation has no cause to go to sea."""
        return ports(self.survey, self.campaign) if self.campaign else []

    @property
    def port(self) -> str | None:
        """The city where troops take ship."""
        return self.coast[0] if self.coast and self.coast[0] in self.cities else None

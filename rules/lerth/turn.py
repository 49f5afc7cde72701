"""What the steps of one round share."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from pbp.api import Illegal, Order, Round, listing

from .data import GROUPS, Topic, UnitKind
from .options import Options
from .state import Unit, World

_HEADCOUNT = 500


@dataclass(frozen=True)
class Ferrying:
    """A unit's boarding or landing in this round."""

    ship: Unit
    beach: str | None = None
    """Where it lands; None if it boards."""


@dataclass
class Landing:
    """A `land` order of this round, which waits until the ships have their routes."""

    seat: str
    order: Order
    beach: str
    named: set[int]
    """The numbers of the troops, or of their transports."""
    wanted: int | None = None
    """How many of them land; None for all."""
    halted: set[int] = field(default_factory=set)
    """The numbers of the units that a later order halts."""


class Turn:
    def __init__(self, round: Round[World, Options]) -> None:
        self.round, self.options, self.atlas = round, round.options, round.options.atlas
        self.world, self.nations = round.state, round.state.nations
        self.number = round.state.round
        self.seats = [seat for seat in self.world.living() if round.previewing in (None, seat)]
        """The nations that act. In a preview, the others stand still."""
        self.precedence = list(self.world.seats)
        self.contested = {seat: self.world.contested(seat) for seat in self.seats}
        """As the round opens, once its alliances are formed."""
        self._last_veteran = {seat: self.nations[seat].units_raised for seat in self.seats}
        self.troops_disbanded = Counter[str]()
        self.founding: list[str] = []
        self.studying: list[tuple[str, Topic]] = []
        self.breaking: list[tuple[str, str]] = []
        self.ferrying: dict[tuple[str, int], Ferrying] = {}
        self.routed: set[tuple[str, int]] = set()
        self.landings: list[Landing] = []
        self.sent_ashore: set[tuple[str, int]] = set()
        self.named = Counter[str]()
        """How many units each nation's orders have picked out so far."""
        self.treated: set[str] = set()
        self.exposed: set[str] = set()

    def show_precedence(self, *tied: str) -> None:
        """Tells the round's precedence, once, to the nations whose tie it breaks."""
        told = next((event for event in self.round.events if event.kind == "precedence"), None)
        if told:
            told.seats.extend([seat for seat in tied if seat not in told.seats])
        else:
            text = f"Precedence breaks a tie. This round it is: {', '.join(self.precedence)}."
            self.round.tell(text, *tied, kind="precedence")

    def is_recruit(self, seat: str, unit: Unit) -> bool:
        return unit.number > self._last_veteran[seat]

    def recruited(self, seat: str) -> int:
        """How many units the nation has raised in this round."""
        return self.nations[seat].units_raised - self._last_veteran[seat]

    def sector(self, seat: str, name: str) -> str:
        return self.nations[seat].capital if name == "capital" else name

    def units(self, seat: str, names: list[str]) -> list[Unit]:
        """The units that an order names, one by one, by their sector or by their group.

        Beside other names a group only describes them: "army O-6" is what stands in O-6.
        """
        if only_groups(names):
            members = [unit for unit in self.nations[seat].units if unit.group in names]
            if not members:
                raise Illegal(f"You have no {GROUPS[names[0]]}.")
            self.named[seat] += len(members)
            return members
        found: dict[int, Unit] = {}
        by_name: dict[str, list[Unit]] = {}
        for unit in self.nations[seat].units:
            by_name[unit.name] = [unit]
            by_name.setdefault(unit.sector, []).append(unit)
        for name in dict.fromkeys(self.sector(seat, name) for name in names if name not in GROUPS):
            units = by_name.get(name)
            if not units:
                what = f"units in {name}" if name in self.atlas.sectors else name
                raise Illegal(f"You have no {what}.")
            found |= {unit.number: unit for unit in units}
        self.named[seat] += len(found)
        return list(found.values())

    def units_meant(self, kind: UnitKind, count: int) -> int:
        """The rulebook counts troops by the head, so a large number is people and not units."""
        people = self.options.units[kind].people
        if count >= _HEADCOUNT and count % people:
            raise Illegal(f"One {kind} unit is {people:,} people; order whole units.")
        return count // people if count >= _HEADCOUNT else count

    def units_wanted(self, kind: UnitKind, order: Order) -> int | None:
        """How many units an order by kind asks for; None if it asks for all."""
        if order.word("count") == "all":
            return None
        return self.units_meant(kind, order.number("count"))

    def free_units(self, seat: str, kind: UnitKind) -> list[Unit]:
        """Those of a kind, oldest first, that are not aboard nor yet sent anywhere this round."""
        busy = self.routed | self.ferrying.keys()
        units = (unit for unit in self.nations[seat].units if unit.kind == kind)
        free = [unit for unit in units if not unit.aboard and (seat, unit.number) not in busy]
        self.named[seat] += len(free)
        return free

    def sheet(self, seat: str) -> dict[str, int]:
        """Measures a nation's sheet. Idle, military and population follow from other things."""
        return self.options.sheet(self.nations[seat])

    def affordable(self, seat: str, price: Mapping[str, int], wanted: int = 1) -> tuple[int, str]:
        """How many of `wanted` the nation can pay for, and why no more."""
        nation = self.nations[seat]
        have = {k: self.options.idle(nation) if k == "idle" else nation.stock(k) for k in price}
        most = min([wanted, *(have[key] // each for key, each in price.items() if each)])
        if most == wanted:
            return most, ""
        short = {key: have[key] for key, each in price.items() if have[key] < each * (most + 1)}
        cost = _amounts({key: price[key] for key in short})
        left = listing(f"{amount:,}" for amount in short.values())
        return most, f"{'Each' if wanted > 1 else 'It'} takes {cost}, and you have {left}."

    def pay(self, seat: str, price: Mapping[str, int], count: int = 1) -> None:
        """Pays from the stocks. What becomes of idle people is for the caller to say."""
        most, why = self.affordable(seat, price, count)
        if most < count:
            raise Illegal(why)
        for key, each in price.items():
            if key != "idle":
                self.nations[seat].add(key, -each * count)


def only_groups(names: list[str]) -> bool:
    """Tells whether an order names the army or the fleet, and no unit or sector."""
    return all(name in GROUPS for name in names)


def _amounts(amounts: Mapping[str, int]) -> str:
    return listing(f"{n:,} {'idle people' if key == 'idle' else key}" for key, n in amounts.items())

"""The four tribes between two rounds."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from pbp.api import Model, State

from .data import BOAT_LOAD, BOOSTERS, GIANTS, ITEMS, RESOURCES, Affinity, Resource

LONGEST = {"name": 80, "style": 500, "backstory": 5000}
"""The fields that describe a tribe, with the characters that each can have."""


class Giant(Model):
    kind: str
    age: int = 0
    """Upkeeps paid so far."""


class Breeding(Model):
    due: int
    parents: int
    early: int
    """Births already delivered."""

    def births(self, people: int) -> int:
        return max(0, min(self.parents, people) - self.early)


class Offer(Model):
    to: str
    round: int
    term: int = 0


class Expedition(Model):
    island: str
    by: Literal["boat", "bridge", "swimming"]
    lands: int
    share: int = 100


class Conquest(Model):
    island: str
    victims_ally: str | None = None
    statues: int = 0
    """Built since."""


class Tribe(Model):
    """A seat's name is also its home island's."""

    name: str = Field("", max_length=LONGEST["name"])
    style: str = Field("", max_length=LONGEST["style"])
    backstory: str = Field("", max_length=LONGEST["backstory"])
    affinity: Affinity = "tech"
    has_chosen: bool = False

    people: NonNegativeInt
    shamans: NonNegativeInt
    food: NonNegativeInt
    building: NonNegativeInt
    tech: NonNegativeInt
    magic: NonNegativeInt
    islands: list[str]
    buildings: dict[str, NonNegativeInt] = Field(default_factory=dict)
    giants: list[Giant] = Field(default_factory=list)
    breeding: Breeding | None = None
    has_bred: bool = False

    ally: str | None = None
    offer: Offer | None = None
    sponsored: dict[str, int] = Field(default_factory=dict)
    """Those of `buildings` that the present ally paid for."""
    debt: dict[str, int] = Field(default_factory=dict)
    instalments: dict[str, int] = Field(default_factory=dict)
    claim: str | None = None
    treaty_offers: dict[str, Offer] = Field(default_factory=dict)
    treaties: dict[str, int] = Field(default_factory=dict)
    """The last round of every treaty ever signed, by partner."""
    ceasefires: dict[str, int] = Field(default_factory=dict)
    """The last round in which this tribe may not launch at a kingdom or an empire."""
    spoils: Resource = "building"
    expedition: Expedition | None = None

    launched_at: list[str] = Field(default_factory=list)
    failed_at: list[str] = Field(default_factory=list)
    defences_won: int = 0
    conquests: list[Conquest] = Field(default_factory=list)
    conquests_lost: dict[str, list[str]] = Field(default_factory=dict)
    walls_sponsored: int = 0

    boosters: list[str] = Field(default_factory=list)
    """Earned, ever."""
    held: list[str] = Field(default_factory=list)
    """Boosters, earned or captured, that have yet to take effect."""
    items: list[str] = Field(default_factory=list)
    """Unlocked and unused."""
    used: list[str] = Field(default_factory=list)

    def meter(self, key: str) -> int:
        value: int = getattr(self, key)
        return value

    def has(self, needs: dict[str, int]) -> bool:
        meters = vars(self)
        for key, amount in needs.items():
            if (min(meters[r] for r in RESOURCES) if key == "each" else meters[key]) < amount:
                return False
        return True

    def statues_since(self, conquest: int) -> int:
        return sum(one.statues for one in self.conquests[conquest : conquest + 1])

    @property
    def boats_short(self) -> int:
        """How many more Boats would carry all its People."""
        return max(0, -(-self.people // BOAT_LOAD) - self.owns("boat"))

    def owns(self, building: str) -> int:
        if building in GIANTS.values():
            return sum(giant.kind == building for giant in self.giants)
        return self.buildings.get(building, 0)

    def receive(self, building: str, count: int) -> None:
        if building in GIANTS.values():
            self.giants += [Giant(kind=building) for _ in range(count)]
        elif count:
            self.buildings[building] = self.owns(building) + count

    def lose(self, building: str, count: int) -> None:
        """Removes buildings: the newest giants, and the tribe's own before sponsored ones."""
        left = self.owns(building) - count
        if building in GIANTS.values():
            kept = [giant for giant in self.giants if giant.kind == building][:left]
            self.giants = [giant for giant in self.giants if giant.kind != building] + kept
        elif left:
            self.buildings[building] = left
            if building in self.sponsored:
                self.sponsored[building] = min(self.sponsored[building], left)
        else:
            del self.buildings[building]
            self.sponsored.pop(building, None)

    def leave_alliance(self) -> None:
        self.ally = self.claim = None
        self.debt, self.instalments, self.sponsored = {}, {}, {}

    @property
    def held_titles(self) -> list[str]:
        return [BOOSTERS[name].title for name in self.held]

    @property
    def item_titles(self) -> list[str]:
        return [ITEMS[name].title for name in self.items]


class Islands(State):
    """Nothing in it is secret: the manual has every sheet posted in the open."""

    tribes: dict[str, Tribe]

    def living(self) -> dict[str, Tribe]:
        return {seat: tribe for seat, tribe in self.tribes.items() if tribe.islands}

    def owner(self, island: str) -> str:
        return next(seat for seat, tribe in self.tribes.items() if island in tribe.islands)

    def part(self, seat: str) -> str | None:
        """Ends the seat's alliance, if it has one, and returns who the ally was."""
        if ally := self.tribes[seat].ally:
            self.tribes[seat].leave_alliance()
            self.tribes[ally].leave_alliance()
        return ally

    def drop_offers(self, seat: str) -> None:
        """Ends every offer of an alliance or a treaty that a seat has made or been made."""
        self.tribes[seat].offer, self.tribes[seat].treaty_offers = None, {}
        for tribe in self.tribes.values():
            tribe.treaty_offers.pop(seat, None)
            if tribe.offer and tribe.offer.to == seat:
                tribe.offer = None

    def have_fought(self, one: str, other: str) -> bool:
        return one in self.tribes[other].launched_at or other in self.tribes[one].launched_at

"""The coming rounds, played by the real rules as if nobody gave further orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pbp.api import Dice, Event, Order, Round

from .launches import launch_bar
from .options import Options
from .state import Islands
from .steps import play

MOST_GIANTS = 120
"""Each Idol and Mecha is followed singly, so they alone can make a round slow."""

Orders = Mapping[str, Sequence[Order]]


@dataclass(frozen=True)
class Fight:
    """A battle, as its event tells it."""

    round: int
    island: str
    result: str
    attackers: list[str]
    defenders: list[str]
    """The island's owner comes first."""
    attack: int
    defence: int
    means: str
    attack_leads: list[str]
    """What the attack scores more for, such as "Tech"."""
    defence_leads: list[str]

    @classmethod
    def told_by(cls, event: Event, round: int) -> "Fight":
        attack, defence = event.data["sides"]
        return cls(
            round,
            event.data["island"],
            event.data["result"],
            attack["seats"],
            defence["seats"],
            attack["score"],
            defence["score"],
            attack["role"].removeprefix("attacking "),
            _leads(attack["points"], defence["points"]),
            _leads(defence["points"], attack["points"]),
        )


@dataclass
class Outlook:
    state: Islands
    """After the last round that was played."""
    rounds: dict[int, Round[Islands, Options]] = field(default_factory=dict)
    """Each round's events and ledger, by its number."""

    @property
    def fights(self) -> list[Fight]:
        return [
            Fight.told_by(event, number)
            for number, round in self.rounds.items()
            for event in round.events
            if event.kind == "battle"
        ]

    def told(self, key: str, until: int) -> list[Event]:
        """The events that have this key in their data, to the end of round `until`."""
        rounds = (round for number, round in self.rounds.items() if number <= until)
        return [event for round in rounds for event in round.events if key in event.data]

    def people_lost(self, seat: str, reason: str) -> int:
        """How many People the seat loses for a reason of the ledger's, such as "hunger"."""
        entries = (entry for round in self.rounds.values() for entry in round.ledger)
        own = (entry for entry in entries if (entry.seat, entry.key) == (seat, "people"))
        return -sum(entry.amount for entry in own if entry.reason.startswith(reason))


def is_foreseeable(view: Islands) -> bool:
    """Whether the coming rounds are little enough work to be played for a forecast."""
    return sum(len(tribe.giants) for tribe in view.tribes.values()) <= MOST_GIANTS


def look_ahead(
    options: Options, view: Islands, orders: Orders, until: int = 0, helper: str | None = None
) -> Outlook:
    """Plays the open round with `orders`, and goes on until all have landed and `until` is played.

    `helper` defends its ally in every round.
    """
    outlook = Outlook(view.clone())
    state = outlook.state
    while not state.outcome:
        given = {seat: list(orders.get(seat, ())) for seat in state.seats}
        if helper:
            given[helper].append(Order("defend", {}, "defend"))
        outlook.rounds[state.round] = Round(state, given, Dice(b""), options=options)
        play(outlook.rounds[state.round])
        state.round, orders = state.round + 1, {}
        if state.round > until and not any(tribe.expedition for tribe in state.tribes.values()):
            break
    return outlook


def attack_order(island: str, by: str) -> Order:
    return Order("attack", {"island": island, "means": by}, f"attack {island} by {by}")


def bridge_attacks(options: Options, view: Islands, seat: str) -> dict[str, list[Order]]:
    """The attack that each rival with a Bridge could make on the seat without warning."""
    tribe = view.tribes[seat]
    return {
        rival: [attack_order(tribe.islands[0], "bridge")]
        for rival, other in view.living().items()
        if other.owns("bridge") and rival != tribe.ally
        if not launch_bar(options, view, rival, seat)
    }


def _leads(ours: Sequence[tuple[str, int]], theirs: Sequence[tuple[str, int]]) -> list[str]:
    lead: dict[str, int] = {}
    for sign, lines in ((1, ours), (-1, theirs)):
        for reason, points in lines:
            name = reason.partition(":")[0]
            lead[name] = lead.get(name, 0) + sign * points
    return [name for name, points in lead.items() if points > 0]

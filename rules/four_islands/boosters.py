"""Steps 8 and 10: the checkpoint at which boosters are awarded and items unlocked."""

from collections.abc import Callable

from .data import BOOSTERS
from .items import unlock
from .state import Tribe
from .turn import Turn


def is_famine(food: int, people: int) -> bool:
    return food <= 50 and food < people


CONDITIONS: dict[str, Callable[[Tribe], bool]] = {
    "protector": lambda t: t.walls_sponsored >= 10,
    "bad karma": lambda t: len(t.failed_at) >= 2,
    "stone walld": lambda t: t.defences_won >= 2,
    "famine": lambda t: is_famine(t.food, t.people),
    "kingdom": lambda t: t.statues_since(0) >= 100,
    "empire": lambda t: t.statues_since(0) >= 300 and t.statues_since(1) >= 200,
    "totalitarian": lambda t: "empire" in t.boosters,
}
CEASEFIRES = {"kingdom": (0, 2), "empire": (1, 5)}
"""Which conquest each of these boosters rests on, and the rounds of ceasefire it brings."""
_AT_CHECKPOINT = [n for n, b in BOOSTERS.items() if b.needs or n in CONDITIONS or n == "homeless"]


def checkpoint(turn: Turn) -> None:
    for seat, tribe in turn.state.living().items():
        earned = -1
        while earned < len(tribe.boosters):
            earned = len(tribe.boosters)
            for name in _AT_CHECKPOINT:
                if name not in tribe.boosters and _is_due(turn, seat, tribe, name):
                    _award(turn, seat, tribe, name)
        unlock(turn, seat, tribe)


def _is_due(turn: Turn, seat: str, tribe: Tribe, name: str) -> bool:
    if name == "homeless":
        return seat in turn.left_homeless
    if name in CONDITIONS:
        return CONDITIONS[name](tribe)
    return tribe.has(BOOSTERS[name].needs)


def _award(turn: Turn, seat: str, tribe: Tribe, name: str) -> None:
    turn.award(seat, name)
    if name == "totalitarian":
        tribe.receive("road", 10 * (tribe.people // 2000))
    if name in CEASEFIRES:
        index, rounds = CEASEFIRES[name]
        if bound := tribe.conquests[index].victims_ally:
            last = turn.number + rounds
            turn.tribes[bound].ceasefires[seat] = last
            turn.round.tell(f"{bound} cannot launch at {seat} until round {last + 1}.", seat, bound)

"""What decided a battle: numbers, stats or the dice."""

from dataclasses import dataclass
from typing import Literal

Cause = Literal["numbers", "stats", "dice"]


@dataclass
class Showing:
    """What some units brought to a battle, and the damage that they took in it."""

    units: int = 0
    hp: int = 0
    attack: int = 0
    """Summed over the units, as is `defence`."""
    defence: int = 0
    taken: int = 0
    expected: float = 0
    """What average rolls would have made of `taken`."""

    @property
    def stats(self) -> tuple[float, float]:
        """The average Attack and Defence."""
        return self.attack / self.units, self.defence / self.units


def average_exchange(attack: float, defence: float) -> tuple[float, float]:
    """The mean damage to the defender, and to the attacker."""
    hits, defends = attack / 10, defence / 10
    return hits * (2 - defends), (1 - hits) * defends if attack else 0


def cause(winners: Showing, losers: Showing) -> Cause:
    """The greatest of the winners' advantages, each taken as a ratio."""
    (attack, defence), (their_attack, their_defence) = winners.stats, losers.stats
    dealt, taken = average_exchange(attack, their_defence)
    suffered, countered = average_exchange(their_attack, defence)
    advantages: dict[Cause, float] = {
        # More units both strike more often and last longer.
        "numbers": (winners.units * winners.hp) / (losers.units * losers.hp),
        "stats": (dealt + countered) / max(taken + suffered, 0.01),
        "dice": _misfortune(losers) / _misfortune(winners),
    }
    if advantages["numbers"] * advantages["stats"] <= 1:
        return "dice"
    if advantages["numbers"] * advantages["stats"] >= 2:
        del advantages["dice"]  # The winners needed no luck, however much they had.
    return max(advantages, key=advantages.__getitem__)


def _misfortune(showing: Showing) -> float:
    return (showing.taken + 1) / (showing.expected + 1)

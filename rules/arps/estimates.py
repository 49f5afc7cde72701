"""What a blow is worth on average, worked out from two characters' cards."""

from math import sqrt
from statistics import NormalDist

from .state import Character

DIE = 3.5
"""The average roll."""
_VARIANCE = 35 / 12
_BELL = NormalDist()


def spread(dice: int) -> float:
    """The standard deviation of a roll."""
    return sqrt(dice * _VARIANCE)


def chance_to_hit(dice: int, bonus: int, their_dice: int, their_bonus: int) -> float:
    lead = (dice - their_dice) * DIE + bonus - their_bonus
    return _BELL.cdf((lead - 0.5) / spread(dice + their_dice))  # The defender wins a tie.


def damage(dice: int, guard: int, hp: int) -> float:
    """The HP that a hit takes off. What goes past the last of them is worth nothing."""
    return _excess(dice, guard) - _excess(dice, guard + max(1, hp))


def strike(own: Character, foe: Character, more_to_hit: int, more_damage: int) -> float:
    """The HP that a melee attack takes off, with so many dice added to each roll."""
    mine, theirs = own.levels, foe.levels
    chance = chance_to_hit(
        mine["fighting"] + more_to_hit, mine["dexterity"], theirs["fighting"], theirs["dexterity"]
    )
    weapon = own.weapon.dice if own.weapon and not own.weapon.range else 0
    return chance * damage(mine["strength"] + weapon + more_damage, foe.guard, foe.hp)


def shot(own: Character, foe: Character, dice: int, guard: int) -> float:
    """The HP that a ranged attack takes off, before any Deflection."""
    mine, theirs = own.levels, foe.levels
    chance = chance_to_hit(mine["ranged"], mine["dexterity"], theirs["evasion"], theirs["speed"])
    return chance * damage(dice, guard, foe.hp)


def _excess(dice: int, threshold: int) -> float:
    """By how much a roll passes a threshold on average, where falling short counts as 0."""
    margin = (dice * DIE - threshold) / spread(dice)
    return spread(dice) * (margin * _BELL.cdf(margin) + _BELL.pdf(margin))

"""What each fighter did in a round's exchanges, and what of it decided the fight."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pbp.api import counted, listing

from .state import Character, Fight


@dataclass(slots=True)
class Tally:
    attacks: int = 0
    """An Area counts once for everyone who had to dodge it."""
    hits: int = 0
    attack_rolls: int = 0
    """The sum of the rolls to hit, as `defence_rolls` is of those that answered them."""
    defence_rolls: int = 0
    dealt: int = 0
    guarded: int = 0
    """Damage of theirs that Guard took off."""
    deflected: int = 0
    """Dice of theirs that Deflection took off."""
    stunned: int = 0
    """Actions that they lost."""
    followed: set[str] = field(default_factory=set)

    def attack(self, roll: int, defence: int) -> None:
        self.attacks += 1
        self.hits += roll > defence
        self.attack_rolls += roll
        self.defence_rolls += defence


@dataclass(frozen=True)
class _Side:
    name: str
    tally: Tally
    hp: int
    """With which it began these exchanges."""


def _side(
    names: Sequence[str], tallies: Mapping[str, Tally], hp_before: Mapping[str, int]
) -> _Side:
    sums = ("attacks", "hits", "attack_rolls", "defence_rolls", "dealt", "guarded", "deflected")
    total = Tally()
    for key in sums:
        setattr(total, key, sum(getattr(tallies[name], key) for name in names))
    name = names[0] if len(names) == 1 else f"{names[0]}'s side"
    return _Side(name, total, sum(max(0, hp_before[name]) for name in names))


def what_decided(
    fight: Fight, winner: int, tallies: Mapping[str, Tally], hp_before: Mapping[str, int]
) -> str:
    """The winner's greatest advantage: in HP, in attacks made, in hitting, or in damage a hit."""
    won, lost = (_side(fight.side(side), tallies, hp_before) for side in (winner, 1 - winner))
    ours, theirs = won.tally, lost.tally
    if not ours.hits:
        return ""
    if not theirs.attacks:
        return f"{lost.name} made no attack."
    if not theirs.hits:
        return f"{lost.name} never hit. {_aim(lost)}"
    if not theirs.dealt:
        return f"The hits of {lost.name} did no damage. {_stopped(lost)}".strip()
    advantages = [
        (
            ours.hits * theirs.attacks / (ours.attacks * theirs.hits),
            f"{won.name} was the likelier to hit. {_aim(lost)} {_aim(won)}",
        ),
        (
            ours.dealt * theirs.hits / (ours.hits * theirs.dealt),
            f"{won.name} hit harder, for {ours.dealt / ours.hits:.1f} damage a hit against "
            f"{theirs.dealt / theirs.hits:.1f}. {_stopped(lost)}",
        ),
        (
            ours.attacks / theirs.attacks,
            f"{won.name} made more attacks, {ours.attacks} against {theirs.attacks}.",
        ),
        (won.hp / max(1, lost.hp), f"{won.name} had more HP, {won.hp} against {lost.hp}."),
    ]
    lead, sentence = max(advantages)
    return sentence.strip() if lead > 1 else ""


def _aim(side: _Side) -> str:
    tally = side.tally
    attack, defence = tally.attack_rolls / tally.attacks, tally.defence_rolls / tally.attacks
    return f"{side.name} rolled {attack:.1f} on average to hit, against {defence:.1f} in defence."


def _stopped(side: _Side) -> str:
    tally, parts = side.tally, []
    if tally.guarded:
        parts.append(f"{tally.guarded} damage to Guard")
    if tally.deflected:
        parts.append(f"{counted(tally.deflected, 'die', 'dice')} to Deflection")
    return f"{side.name} lost {listing(parts)}." if parts else ""


def hindrances(name: str, character: Character, tally: Tally) -> Iterator[str]:
    """What kept a fighter from doing as they meant to."""
    if tally.stunned:
        yield f"Stun cost {name} {counted(tally.stunned, 'action')}."
    if character.spent and not character.ep:
        yield f"{name} ran out of EP."
    if unused := _quoted(o.text for o in character.tactics if o.text not in tally.followed):
        yield f"{name} never came to {listing(unused)}."


def _quoted(texts: Iterable[str]) -> list[str]:
    return [f'"{text}"' for text in dict.fromkeys(texts)]

"""XP from fights, and the advances that XP buys."""

from collections.abc import Mapping

from pbp.api import listing

from .data import BASES, COMBAT_TRAITS, HIGHEST, QUARTERS, in_points, title
from .options import Options
from .referee import Referee
from .state import Character, Fight

EP_STEP = 10
PRIVATE, CLASS, PEERS, SOLO = 8, 4, 2, 1
"""Quarter-points for a day."""


def lesson(own: int, teacher: int, rate: int) -> int:
    """Quarter-points for a day with someone, who may turn out to be a peer or the pupil."""
    return rate if teacher > own else PEERS if teacher == own else 0


def combat_xp(own: Mapping[str, int], foe: Mapping[str, int], ranged: bool, half_hurt: bool) -> int:
    """In quarter-points."""
    mine, theirs = (own["evasion"], foe["ranged"]) if ranged else (own["fighting"], foe["fighting"])
    return 10 * theirs // mine * QUARTERS if half_hurt else lesson(mine, theirs, CLASS)


def spread(quarters: int, focus: str = "") -> dict[str, int]:
    """Whole points, with what is over going to the first traits."""
    if focus:
        return {focus: quarters}
    points, part = divmod(quarters, QUARTERS)
    each, over = divmod(points, len(COMBAT_TRAITS))
    shares = {trait: (each + (n < over)) * QUARTERS for n, trait in enumerate(COMBAT_TRAITS)}
    shares[COMBAT_TRAITS[over]] += part
    return {trait: share for trait, share in shares.items() if share}


def reward(referee: Referee, fight: Fight) -> None:
    ranged = fight.ranged_attacks > fight.melee_attacks
    for name, fighter in fight.fighters.items():
        character, hurt_by = referee.characters[name], fighter.hurt_by
        if character.dead:
            continue
        foe = max(fight.side(1 - fighter.side), key=lambda foe: hurt_by.get(foe, 0))
        half_hurt = 2 * sum(hurt_by.values()) >= 10 * fighter.levels["strength"]
        theirs = fight.fighters[foe].levels
        if referee.characters[foe].secret:  # It counts as an equal, or the XP would give its level.
            theirs = {"fighting": fighter.levels["fighting"], "ranged": fighter.levels["evasion"]}
        quarters = combat_xp(fighter.levels, theirs, ranged, half_hurt)
        source = f"{'fighting' if half_hurt else 'sparring with'} {foe}"
        grant(referee, name, spread(quarters, character.focus), source)


def grant(referee: Referee, name: str, shares: Mapping[str, int], source: str) -> None:
    with referee.booking(source[0].upper() + source[1:], name):
        advances = earn(referee.options, referee.characters[name], shares)
    announce(referee, name, shares, advances, source)


def announce(
    referee: Referee, name: str, shares: Mapping[str, int], advances: list[str], source: str
) -> None:
    total = sum(shares.values())
    earning = {title(trait): share for trait, share in shares.items() if share}
    text = f"{name} earns {in_points(total) if total else 'no'} XP from {source}"
    if len(set(earning.values())) == 1:
        each = "all" if len(earning) == 1 else f"{in_points(total // len(earning))} each"
        text += f", {each} for {listing(earning)}"
    elif earning:
        text += f": {listing(f'{in_points(share)} for {t}' for t, share in earning.items())}"
    if advances:
        text += f". {name} now has {listing(advances)}"
    referee.tell(f"{text}.", name)


def earn(options: Options, character: Character, shares: Mapping[str, int]) -> list[str]:
    """Adds XP and makes every advance that it pays for. Returns those in words."""
    for trait, quarters in shares.items():
        character.xp[trait] = character.xp.get(trait, 0) + quarters
        character.earned += quarters
    advances: dict[str, str] = {}
    # Any trait may be due: a new level of Control frees a slot for a power already paid for.
    while trait := next((t for t in character.xp if _is_due(options, character, t)), ""):
        character.xp[trait] -= options.xp(character.levels, trait) * QUARTERS
        advances[trait] = _advance(character, trait)
    character.xp = {trait: quarters for trait, quarters in character.xp.items() if quarters}
    return list(advances.values())


def obstacle(character: Character, trait: str) -> str:
    """Why XP cannot raise a trait now, or "" if it can."""
    if trait in character.levels:
        at_peak = character.levels[trait] >= HIGHEST[trait]
        return f"{title(trait)} can go no higher." * at_peak
    if trait == "ep":
        return ""
    if trait in character.powers:
        return f"You know {title(trait)} already."
    if trait in BASES and BASES[trait] not in character.powers:
        return f"{title(trait)} needs {title(BASES[trait])} first."
    full = len(character.powers) >= character.levels["control"]
    return f"{title(trait)} needs a free slot, which a level of Control gives." * full


def _is_due(options: Options, character: Character, trait: str) -> bool:
    paid = character.xp[trait] >= options.xp(character.levels, trait) * QUARTERS
    return paid and not obstacle(character, trait)


def _advance(character: Character, trait: str) -> str:
    if trait in character.levels:
        character.levels[trait] += 1
        return f"{title(trait)} {character.levels[trait]}"
    if trait == "ep":
        character.trained_ep += EP_STEP
        return f"{character.max_ep} EP"
    character.powers.append(trait)
    return f"the power {title(trait)}"

"""An attack, from the roll to hit to the knockback."""

from collections.abc import Mapping

from pbp.api import counted

from .field import Field
from .grammar import KNOCKBACK_ONLY, STUN_ONLY
from .referee import Roll
from .secrets import condition

SPEED_FOR_A_DIE = 10


def actions_cancelled(roll: int, guard: int) -> int:
    return max(0, roll - 1) // guard


def strike(field: Field, name: str, target: str, effects: Mapping[str, int]) -> None:
    roll, attacker, defender = field.referee.roll, field.characters[name], field.characters[target]
    field.fight.melee_attacks += 1
    trade = effects.get("trade", 0)
    dice = attacker.levels["fighting"] + effects.get("attack", 0) - trade
    attack = roll(name, "attack", dice, attacker.levels["dexterity"])
    parry = roll(target, "parry", defender.levels["fighting"], defender.levels["dexterity"])
    field.tallies[name].attack(attack.total, parry.total)
    if attack.total <= parry.total:
        _contest(field, attack, parry, "parried")
        return
    _contest(field, attack, parry, "a hit")
    dice = attacker.levels["strength"] + field.boost(name, "boost strength")
    dice += trade + effects.get("damage", 0)
    dice += attacker.weapon.dice if attacker.weapon and not attacker.weapon.range else 0
    damage = roll(name, "damage", dice)
    past_guard = max(0, damage.total - defender.guard)
    if STUN_ONLY in effects:
        _stun(field, target, damage)
    elif KNOCKBACK_ONLY in effects:
        force = f"Force {damage}, less Guard {defender.guard}: {past_guard}."
        field.say(force, "" if field.hidden & {name, target} else None)
    else:
        _wound(field, name, target, damage, defender.guard)
    if dice := effects.get("stun", 0):
        _stun(field, target, roll(name, "stun", dice))
    _push(
        field,
        name,
        target,
        past_guard * (effects.get("knockback", 0) + (KNOCKBACK_ONLY in effects)),
    )


def shoot(field: Field, name: str, target: str, dice: int) -> None:
    """With a weapon, which Deflection does not stop."""
    if _dodge_fails(field, name, target, _aim(field, name)):
        damage = field.referee.roll(name, "damage", dice)
        _wound(field, name, target, damage, field.characters[target].guard)


def blast(field: Field, name: str, target: str, dice: int, effects: Mapping[str, int]) -> None:
    attack = _aim(field, name, effects.get("accurate", 0))
    radius, deadly = effects.get("area", 0) * dice, "deadly" in effects
    caught = [
        other
        for other in field.standing()
        if other == target or (other != name and radius and field.distance(other, target) <= radius)
    ]
    hit = [other for other in caught if _dodge_fails(field, name, other, attack)]
    left = {other: dice - (0 if deadly else _deflect(field, other, dice)) for other in hit}
    field.tallies[name].deflected += dice * len(left) - sum(left.values())
    if field.hidden.intersection(hit):
        # The number of damage dice must not show how many a hidden NPC has deflected.
        most = dice
    elif not (most := max(left.values(), default=0)):
        return
    # One roll serves all who were hit; each takes as many of its dice as got through.
    rolled = field.referee.roll(name, "damage", most)
    for other in hit:
        if not left[other] and other not in field.hidden:
            continue
        damage = Roll(rolled.faces[: left[other]], hidden=rolled.hidden)
        guard = 0 if deadly else field.characters[other].guard
        _wound(field, name, other, damage, guard)
        if "stun" in effects:
            _stun(field, other, damage)
        _push(field, name, other, max(0, damage.total - guard) * effects.get("knockback", 0))


def _aim(field: Field, name: str, bonus: int = 0) -> Roll:
    field.fight.ranged_attacks += 1
    levels = field.characters[name].levels
    return field.referee.roll(name, "attack", levels["ranged"], levels["dexterity"] + bonus)


def _dodge_fails(field: Field, attacker: str, name: str, attack: Roll) -> bool:
    dice = field.characters[name].levels["evasion"]
    dice += field.boost(name, "boost speed") // SPEED_FOR_A_DIE
    dodge = field.referee.roll(name, "dodge", dice, field.speed(name))
    field.tallies[attacker].attack(attack.total, dodge.total)
    hit = attack.total > dodge.total
    _contest(field, attack, dodge, f"{name} {'is hit' if hit else 'dodges'}")
    return hit


def _contest(field: Field, attack: Roll, defence: Roll, result: str) -> None:
    seen = f"{attack.seen} against {defence.seen}: {result}." if field.hidden else None
    field.say(f"{attack} against {defence}: {result}.", seen)


def _deflect(field: Field, name: str, dice: int) -> int:
    character, each = field.characters[name], field.options.ep("deflection")
    if "deflection" not in character.powers:
        return 0
    if removed := min(dice, character.deflect, field.budget(name) // each):
        paid = field.pay(name, removed * each)
        text = f"{name} deflects {counted(removed, 'die', 'dice')}{paid}."
        field.say_of(name, text, f"{name} deflects.")
    return removed


def _wound(field: Field, name: str, target: str, damage: Roll, guard: int) -> None:
    character, hurt_by = field.characters[target], field.fighters[target].hurt_by
    dealt = taken = max(0, damage.total - guard)
    if not field.referee.state.gm and not field.options.lethal:
        taken = min(dealt, character.hp)
    character.damage += taken
    hurt_by[name] = hurt_by.get(name, 0) + taken
    field.tallies[name].dealt += taken
    field.tallies[name].guarded += damage.total - dealt
    lessened = f"less Guard {guard}" if guard else "ignoring Guard"
    now = "is dead" if character.dead else "is out" if character.out else f"has {character.hp} HP"
    seen = None
    if target in field.hidden:
        seen = f"{target} {condition(character)}."
    elif name in field.hidden:
        seen = f"{target} takes {dealt} damage, and {now}."
    field.say(f"Damage {damage}, {lessened}: {dealt}. {target} {now}.", seen)


def _stun(field: Field, target: str, roll: Roll) -> None:
    guard, fighter = field.characters[target].guard, field.fighters[target]
    cancelled = actions_cancelled(roll.total, guard)
    fighter.stunned = max(fighter.stunned, cancelled)
    text = f"Stun {roll} against Guard {guard} cancels {counted(cancelled, 'action')}."
    seen = f"{target} is {'stunned' if cancelled else 'not stunned'}."
    field.say(text, seen if roll.hidden or target in field.hidden else None)


def _push(field: Field, name: str, target: str, metres: int) -> None:
    if metres:
        place = field.shift(target, metres * field.away(target, name))
        text = f"Knockback of {metres} m leaves {target} at {place} m."
        field.say_of(target, text, f"{target} is knocked back.")

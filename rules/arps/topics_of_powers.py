"""Topics on powers and their effects."""

from collections.abc import Iterator, Sequence

from pbp.api import Topic, listing

from .data import BASES, UTILITIES, WORDS, title
from .house_rules import EP_UNITS, ep_price, xp_price
from .options import Options
from .powers import SENSE_METRES, unavailable
from .state import Character, World

_DOES = {
    "strike": (
        'Strike costs no EP. It allows "attack trade 2", which moves attack dice to damage, and '
        '"attack stun only" or "attack knockback only" in place of damage. Its effects are '
        "Attack, Damage, Stun and Knockback."
    ),
    "blast": (
        '"blast 6" fires 6 damage dice at any distance, and hits if your Dexterity and Ranged '
        "beat their Speed and Evasion. Its effects are Accurate, Area, Deadly, Knockback and Stun."
    ),
    "strike attack": '"attack with attack 1" adds a die to hit.',
    "strike damage": '"attack damage 1" adds a damage die.',
    "strike stun": '"attack stun 2" adds a stun roll of 2 dice to the damage.',
    "strike knockback": '"attack knockback 1" pushes 1 m for each point past Guard.',
    "blast accurate": 'Write "blast 4 accurate 1".',
    "blast area": (
        '"blast 4 area 1" has 1 m of radius for each die. All inside but you must dodge, '
        "friends too."
    ),
    "blast deadly": '"blast 4 deadly" ignores Guard and Deflection.',
    "blast knockback": '"blast 4 knockback 1" pushes 1 m for each point past Guard.',
    "blast stun": 'With "blast 4 stun", the damage roll also stuns.',
    "boost strength": (
        '"use boost strength 3" adds 3 dice to melee damage, and takes no action. With a GM, it '
        "also adds 3 to a check of lifting."
    ),
    "boost speed": (
        '"use boost speed 4" adds 4 to your moves and dodges, and takes no action. Every 10 '
        "points add a die of Evasion."
    ),
    "extra actions": '"use extra actions 1" buys one more in each turn, up to half your Speed.',
    "deflection": (
        '"deflect up to 3" takes dice off each Blast that hits you, with the EP that your last '
        "turn left. It does nothing until you order it, and nothing against melee."
    ),
    "flight": (
        '"use flight" puts you beyond melee from the ground, unless you strike at someone there.'
    ),
    "healing": '"use healing" restores 1 HP for a whole turn, to you or "on NAME" within reach.',
    "teleport": '"use teleport 15" is an action. It leaves the nearest foe, or goes "on" one.',
    "telekinesis": 'Write "use telekinesis 4 speed 2", and the GM tells what moves.',
    "hide energy": (
        'Hide Energy is free. "use hide energy 10" keeps 10 EP from being sensed or spent, and 0 '
        "ends it."
    ),
    "sense energy": (
        f'Sense Energy is free. "use sense energy" feels everyone within {SENSE_METRES} m for each '
        'level of Awareness and Control, and "on NAME" tries to pinpoint them.'
    ),
}
_ALIASES = {
    "strike": ["trade", "trading", "trade dice"],
    "blast": ["fireball", "shoot", "ranged attack"],
    "strike attack": ["attack effect", "attack dice"],
    "strike damage": ["damage effect", "damage power"],
    "blast accurate": ["accurate", "accuracy"],
    "blast area": ["area", "aoe"],
    "blast deadly": ["deadly"],
    "deflection": ["deflect"],
    "flight": ["fly"],
}


def power_topics(options: Options, view: World, own: Character | None) -> Iterator[Topic]:
    words = ["magic", "spell", "ability", "effect", "slot", "power slot"]
    if not options.powers:
        yield Topic("powers", "This game has no powers.", [*words, *_DOES])
        return
    bases = [power for power in WORDS["powers"] if view.gm or power not in UTILITIES]
    text = (
        f"The powers are {listing(map(title, bases))}. Strike and Blast have effects, which count "
        "as powers. Each takes a slot, and you have one for each level of Control. "
        f'{xp_price(options, "power")} You learn one as in "train blast class", and cannot swap '
        "or forget it."
    )
    if own and own.powers:
        text += f" You know {listing(map(title, own.powers))}."
    yield Topic("powers", text, [*words, "learn"])
    # Not named as a sheet names them: "stun" or "energy" alone would then call up several.
    for power in _DOES:
        name = f"{title(power)} power" if " " in power else power
        aliases = [power, *WORDS["powers"].get(power, ()), *_ALIASES.get(power, ())]
        yield Topic(name, _power(options, view, own, power), aliases)
    yield Topic(
        "stun",
        "Stun cancels an action in the target's next turn for each time that its roll passes "
        'their Guard. With Strike, "attack stun only" stuns in place of damage, for no EP. '
        + _prices(options, ["strike stun", "blast stun"]),
        ["stunned", "stunning"],
    )
    yield Topic(
        "knockback",
        "Knockback pushes the target 1 m for each point past Guard, and a wall stops it without "
        'harm. With Strike, "attack knockback only" pushes in place of damage, for no EP. '
        + _prices(options, ["strike knockback", "blast knockback"]),
        ["push"],
    )
    yield Topic(
        "boosts",
        "Boosts are bought afresh each turn, and take no action. Boost Strength adds melee damage "
        "dice, and Boost Speed adds to moves and dodges. "
        + _prices(options, ["boost strength", "boost speed"]),
    )


def _prices(options: Options, powers: Sequence[str]) -> str:
    return " ".join(ep_price(options, power) for power in powers)


def _power(options: Options, view: World, own: Character | None, power: str) -> str:
    if why := unavailable(options, bool(view.gm), power):
        return why
    parts = [ep_price(options, power)] if power in EP_UNITS else []
    if power == "flight" and not view.gm:
        parts.append("It is no help in the arena, where a flyer can still be reached.")
    else:
        parts.append(_DOES[power])
    if power == "healing" and not view.gm:
        parts.append("After each bout, everyone heals fully without it.")
    if power in ("healing", "flight", "teleport") and view.gm:
        parts.append("Ordered outside a fight, it is used once, when the GM's round closes.")
    if own and power not in own.powers:
        base = f" {title(BASES[power])}," if BASES.get(power, "") not in ("", *own.powers) else ""
        price = options.prices["xp"]["power"]
        parts.append(f"You do not know it yet: that takes{base} a free slot and {price} XP.")
    elif not own and power in BASES:
        parts.append(f"It needs {title(BASES[power])}, and a slot of its own.")
    return " ".join(parts)

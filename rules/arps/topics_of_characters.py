"""Topics on making a character, on its sheet, and on getting better."""

from collections.abc import Iterator

from pbp.api import Topic, counted, listing

from .data import CHARACTERISTICS, COMBAT_TRAITS, HIGHEST, POINTS, SKILLS, TRAITS, WORDS, title
from .house_rules import xp_price
from .options import Options
from .state import Character, World
from .training import TRAINER_LEVEL

_USES = {
    "strength": "gives 10 HP, 2 Guard and a die of melee damage for each point",
    "mind": "gives 10 EP for each point, and adds to the EP that a turn allows",
    "dexterity": "is added to your rolls to hit and to parry",
    "speed": "is the metres that you move, and is added to initiative and to dodging",
    "fighting": "gives a die for each level, to hit and to parry in melee",
    "evasion": "gives a die for each level to dodge a Blast or a shot, and is no help in melee",
    "ranged": "gives a die for each level to hit with a Blast or a shot",
    "control": "gives a slot for a power, and 3 more EP a turn, for each level",
}
_CHECKED = {
    "awareness": "noticing and searching",
    "body": "feats of muscle and stamina",
    "education": "knowing things",
    "social": "dealing with people",
    "technology": "working devices",
}
_ALIASES = WORDS["characteristics"] | WORDS["skills"]
_MORE_ALIASES = {"mind": ["intelligence"], "dexterity": ["agility"], "awareness": ["perception"]}


def character_topics(
    options: Options, view: World, own: Character | None, is_gm: bool
) -> Iterator[Topic]:
    yield Topic(
        "character",
        _making(options, own),
        ["create", "creation", "stats", "characteristic", "attribute", "respec", "remake"],
    )
    means = "The GM has nothing to spend: NPCs have no budget." if is_gm else _means(options, own)
    yield Topic(
        "points to spend",
        means,
        ["afford", "spend", "buy", "budget", "points left", "points", "enough"],
    )
    yield Topic(
        "training",
        f"{_free_days(options, view)} A day of training earns 2 XP with someone better, 1 in "
        f"class (which teaches up to level {TRAINER_LEVEL}), ½ with an equal or in class at that "
        'level, and ¼ solo. Write "train fighting class", "train evasion solo" or "train ranged '
        'with NAME". The plan stands until you change it, and costs you no fight. Two things at '
        'once share the days, as in "train fighting, evasion class".',
        ["train", "class", "solo", "practice", "practise", "study", "studies", "free days"],
    )
    yield Topic(
        "XP",
        "XP comes from fights and training. A fight that costs you half your HP earns 10 times "
        "the foe's Fighting divided by yours, or their Ranged by your Evasion if most attacks "
        "were ranged. Any other is sparring, worth 1 XP at most.",
        ["experience", "exp", "sparring", "experience points"],
    )
    kinds = (
        ("characteristic", "skill", "ep", "power")
        if options.powers
        else ("characteristic", "skill")
    )
    yield Topic(
        "advances",
        " ".join(xp_price(options, kind) for kind in kinds)
        + " XP belongs to the trait that earned it, and an advance comes by itself once it is paid"
        ' for. On your sheet, "Str 2/80" is 2 XP of the 80 needed.',
        [
            *("level up", "level", "improve", "get stronger", "get better", "raise", "upgrade"),
            *("grow", "progress"),
        ],
    )
    yield Topic(
        "focus",
        f"XP from fights is spread over {listing(map(title, COMBAT_TRAITS))}. To put it all in "
        'one of them, write "focus fighting"; "focus none" spreads it again.',
    )
    yield Topic(
        "teaching",
        'For a lesson, the pupil writes "train fighting with NAME" and the teacher "teach NAME". '
        "Two players must name each other, or the pupil trains alone. The better one gains "
        'nothing. A teacher may name several, as in "teach NAME, NAME"; each then earns 1 XP a '
        "day, and not 2.",
        ["teach", "teacher", "pupil", "partner", "train with", "train together"],
    )
    yield Topic(
        "skills",
        f"The skills are {listing(map(title, SKILLS))}. Each level is a die in that skill's "
        "rolls, and a skill that your sheet does not list is at 1.",
        ["others 1", "trait"],
    )
    yield Topic("good build", _builds(options), ["best build", "good character", "best character"])
    yield Topic(
        "stock character",
        "The stock character is a plain fighter, given to whoever has made none when the round "
        "closes. One with more Strength nearly always beats it, if their Fighting is equal. You "
        "may replace it with a whole new one in your next round.",
        ["stock", "default character"],
    )
    for trait in TRAITS:
        aliases = [*_ALIASES[trait], *_MORE_ALIASES.get(trait, ())]
        aliases += [f"{trait} skill"] if trait in SKILLS else []
        yield Topic(trait, _trait(options, view, own, trait), aliases)
    yield from _figures(options, view, own)
    yield Topic(
        "sheet",
        'On a sheet, "HP 15/20" is what you have now and your most, and likewise for EP. Under XP, '
        '"Str 2/80" is 2 XP of the 80 that the next level needs.',
        ["slash", "two numbers"],
    )


def _making(options: Options, own: Character | None) -> str:
    text = (
        f"A new character shares {POINTS} points among {listing(map(title, CHARACTERISTICS))}, "
        f"from 1 to {min(options.start_stat_cap, POINTS - 3)} each. Skills start at 1, and "
        f"{POINTS} more points raise them, to {options.start_skill_cap} at most."
    )
    if options.powers:
        text += " Each level of Control brings a free power."
    if own and not own.provisional:
        return f"{text} Yours is made, and now changes only by XP."
    return f'{text} Send it all in one post, as in "Strength 3, Mind 2" and so on.'


def _builds(options: Options) -> str:
    text = "A good melee build is high in Strength and Fighting."
    if options.powers:
        text += (
            " Boost Strength adds much damage for little EP. A build for Blast needs Mind, Ranged"
            " and Control, and Evasion and Deflection are the answers to it."
        )
    return text


def _means(options: Options, own: Character | None) -> str:
    """The answer to "what can I afford?"."""
    if not own:
        powers = ", and a free power for each level of Control" if options.powers else ""
        return (
            f"A new character has {POINTS} points to spend on characteristics and {POINTS} on "
            f"skills{powers}. The receipt for one says what is left."
        )
    left = POINTS - sum(own.levels[skill] - 1 for skill in SKILLS)
    if own.provisional and left > 0:
        text = f"You have {counted(left, 'skill point')} to spend, if you send a whole character."
    else:
        text = "You have no points left to spend."
    if options.powers:
        free = counted(own.levels["control"] - len(own.powers), "free power slot")
        text += f" You have {own.open_ep} EP, {own.ep_limit} at most in a turn, and {free}."
    shown = [t for t in TRAITS if t in COMBAT_TRAITS or t in own.xp or own.levels[t] > 1]
    advances = [
        f"{title(trait)} {own.levels[trait] + 1} at {_progress(options, own, trait)}"
        for trait in shown
        if own.levels[trait] < HIGHEST[trait]
    ]
    if advances:
        text += f" These advances come by themselves with XP: {listing(advances)}."
    if options.powers:
        text += f" {xp_price(options, 'power')} {xp_price(options, 'ep')}"
    return text


def _progress(options: Options, own: Character, trait: str) -> str:
    has = f" (you have {own.progress(trait)})" if own.xp.get(trait) else ""
    return f"{options.xp(own.levels, trait)} XP{has}"


def _free_days(options: Options, view: World) -> str:
    if view.gm:
        return "You train in the days that the GM lets pass, and do not heal in them."
    return f"After each bout you have {counted(options.training_days, 'day')} for training."


def _trait(options: Options, view: World, own: Character | None, trait: str) -> str:
    if trait == "control" and not options.powers:
        return "Control does nothing here, since this game has no powers."
    if trait in _USES:
        text = f"{title(trait)} {_USES[trait]}."
    elif view.gm:
        text = f"{title(trait)} is the skill for {_CHECKED[trait]}, when the GM calls for a check."
    else:
        text = f"{title(trait)} is the skill for {_CHECKED[trait]}, and no arena bout uses it."
    if not own:
        return text
    level = own.levels[trait]
    if level >= HIGHEST[trait]:
        return f"{text} Yours is {level}, and can go no higher."
    return f"{text} Yours is {level}, and the next comes at {_progress(options, own, trait)}."


def _figures(options: Options, view: World, own: Character | None) -> Iterator[Topic]:
    yield Topic(
        "HP",
        "HP, or hit points, are 10 times your Strength. At 0 you are out of the fight."
        + (f" You have {own.hp} of {own.max_hp}." if own else ""),
        ["hit points", "health", "knocked out", "unconscious", "out mean"],
    )
    yield Topic(
        "guard",
        "Guard is twice your Strength, and is taken off the damage of each hit on you."
        + (f" Yours is {own.guard}." if own else ""),
        ["armour", "armor"],
    )
    energy = "EP, or energy points, do nothing here, since this game has no powers."
    if options.powers:
        energy = (
            "EP, or energy points, pay for powers, whether or not you hit. You start with 10 "
            "times your Mind, and a turn allows Mind + 3 × Control. If you run out, tactics that "
            'need EP are passed over. "max" in an order buys as much as the turn allows.'
        )
        if own:
            energy += f" You have {own.ep} of {own.max_ep}, and may spend {own.ep_limit} a turn."
    yield Topic(
        "EP",
        energy,
        [
            *("energy", "energy points", "mana", "limit", "ep limit", "spend ep"),
            *("ep can i spend", "max"),
        ],
    )
    death = "Nobody dies in this arena: damage stops at 0 HP."
    if view.gm or options.lethal:
        at = f", which for you is {own.max_hp - own.dead_at} HP" if own else ""
        death = f"Death comes at minus your Strength in HP{at}. A dead character posts no more."
    yield Topic("death", death, ["die", "dead", "dying", "dies at", "killed", "lethal"])
    rest = "In the arena you need no rest: all HP and EP come back after each bout."
    if view.gm:
        rest = (
            "A day of rest gives back your Strength in HP and your Mind in EP, when the GM lets "
            'days pass. You rest unless you train, and "rest" stops your training.'
        )
    yield Topic("rest", rest, ["recover", "regain", "recharge", "hp back", "ep back", "heal up"])

"""What players and the GM may write."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pbp.api import Choice, Condition, Count, Form, Grammar, Meter, Number, Slot, Text

from .creation import DERIVED
from .data import CHARACTERISTICS, COMBAT_TRAITS, EFFECTS, MOST_DAYS, TRAITS, UTILITIES, WORDS

EVERYONE = "everyone"
STUN_ONLY, KNOCKBACK_ONLY = "stun only", "knockback only"
ATTACK_DICE = "attack dice"
MOST = 999
_MAX = {"max": ("maximum", "full", "full power", "everything", "max power", "maximum power")}
_LEADS = (
    "tactic",
    "tactics",
    "otherwise",
    "else",
    "default",
    "always",
    "normal",
    "basic",
    "plain",
    "melee",
    "plan",
    "in all other cases",
    "in the fight",
)
_FOE = ("him", "her", "them", "it", "enemy", "foe", "opponent", "nearest")
_BLOWS = ("punch", "kick", "strike", "hit", "swing", "slash", "stab", "lunge", "charge", "smash")
_LEVELS = WORDS["characteristics"] | WORDS["skills"]
_POWERS = WORDS["powers"] | WORDS["effects"]
_DESCRIBED_AS = {"strength": ["strong"], "dexterity": ["dexterous"], "speed": ["speedy"]}
_EP = {"ep": ["energy", "energy points"]}
_HEADINGS = ("character", "characteristics", "stats", "skills", "powers", "effects", "none")
_SUMS = (
    Meter("hp", "HP", ("hit points",)),
    Meter("guard", "Guard"),
    Meter("ep", "EP", ("energy points",)),
)
_IF = Condition("condition", WORDS["gauges"], guess=["distance at most 3"])
_IF = replace(_IF, before=(*_IF.before, "only at", "only when", "only while"))


@lru_cache(maxsize=256)
def for_player(names: tuple[str, ...], has_gm: bool, powers: bool, creating: bool) -> Grammar:
    forms = [*_tactics(names, has_gm, powers, creating), *_training(names, powers)]
    if has_gm:
        text = "Say what your character does, for the GM to answer."
        forms.insert(0, Form("do", [Text("text")], help=text, aliases=["action"], prose=False))
    if creating:
        # Here "Strength: 4" makes a character, so it must not be read as a copy of a sheet.
        return Grammar([_create(), *forms], _SUMS)
    return Grammar(forms, [*(Meter(k, k.title(), _LEVELS[k]) for k in CHARACTERISTICS), *_SUMS])


@lru_cache(maxsize=256)
def for_gm(names: tuple[str, ...], powers: bool) -> Grammar:
    npc = Choice("npc", names, before=["as"], open=True, fronted=True)
    tactics = [
        replace(form, slots=[*form.slots, npc], prose=False, help="")
        for form in _tactics(names, True, powers, creating=False, open=True)
    ]
    tactics[0] = replace(tactics[0], help="This and those below are an NPC's tactics.")
    return Grammar([*_directions(names), *tactics])


def _create() -> Form:
    names = _LEVELS | _POWERS | {meter.key: meter.aliases for meter in _SUMS}
    names |= {name: [*names[name], *words] for name, words in _DESCRIBED_AS.items()}
    starts = dict.fromkeys((*TRAITS, *DERIVED), 0) | dict.fromkeys(WORDS["skills"], 1)
    return Form(
        "create",
        [Choice("traits", names, many=True, rated=starts)],
        help='Make your character: levels and powers. Lines such as "Strength: 4" will do.',
        fillers=_HEADINGS,
        bare=True,
        prose=False,
    )


def _tactic(verb: str, slots: Sequence[Slot], help: str, *aliases: str) -> Form:
    fillers: tuple[str, ...] = (*_FOE, "dice", "die") if slots else ("away", "back")
    fillers += ("every turn", "every round", "every exchange", "every time")
    slots = [*slots, _IF]
    prose = verb in ("attack", "blast")
    return Form(verb, slots, help=help, aliases=aliases, fillers=fillers, leads=_LEADS, prose=prose)


def _tactics(
    names: Sequence[str], has_gm: bool, powers: bool, creating: bool, open: bool = False
) -> list[Form]:
    target = Choice("target", names, optional=True, open=open)
    # Strike's Attack effect is not spelled as the verb is, which would begin another tactic.
    rated = {"trade": ["trading"], ATTACK_DICE: ["attack", "attack die"]}
    rated |= {effect: _POWERS[effect] for effect in EFFECTS["strike"] if effect != "attack"}
    instead = {STUN_ONLY: ["stun strike"], KNOCKBACK_ONLY: ["knockback strike"]}
    strike = Choice("effects", rated | instead, optional=True, many=True, rated=list(rated))
    text = "Close in and strike." + ' With Strike, add "trade 2" or an effect.' * powers
    forms = [
        _tactic("attack", [target, *[strike] * powers], text, *_BLOWS),
        _tactic(
            "approach",
            [target],
            "Spend the action on closing in.",
            "advance",
            "close in",
            "close distance",
            "move toward",
            "move towards",
            "move closer",
        ),
        _tactic(
            "retreat",
            [],
            "Spend the action on getting away.",
            "flee",
            "back off",
            "back away",
            "run away",
            "fall back",
            "withdraw",
            "bolt",
        ),
        _tactic(
            "wait",
            [],
            "Stand still.",
            "hold",
            "hold position",
            "hold ground",
            "stand still",
            "stand ground",
        ),
        replace(
            _tactic(
                "yield", [], "Give up the fight.", "surrender", "give up", "concede", "tap out"
            ),
            risky=True,
        ),
    ]
    return [forms[0], *_powers(target, has_gm, creating) * powers, *forms[1:], _keeping_away()]


def _keeping_away() -> Form:
    """A retreat that is meant for when the foe is close, so a condition is offered with it."""
    text = 'Stay away from a foe who comes near, as in "keep my distance".'
    form = _tactic("retreat", [], text, "keep distance", "keep away", "stay away", "kite")
    return replace(form, slots=[replace(_IF, optional=False)])


def _powers(target: Choice, has_gm: bool, creating: bool) -> list[Form]:
    asked = Number("amount", high=MOST, words=_MAX, guess="max")
    # While a character is being made, "Blast" on a line of its own is a power.
    dice = replace(asked, name="dice", default=None if creating else "max")
    blasts = {effect: _POWERS[effect] for effect in EFFECTS["blast"]}
    flat = ("accurate", "area", "knockback")
    effects = Choice("effects", blasts, optional=True, many=True, rated=flat)
    boosts = {
        "boost strength": ["strength", "str", *_POWERS["boost strength"]],
        "boost speed": ["speed", *_POWERS["boost speed"]],
        "extra actions": [],
    }
    others = ("flight", "healing", "teleport", *UTILITIES * has_gm)
    slots: list[Slot] = [
        Choice("power", {power: _POWERS[power] for power in others}),
        Number("amount", low=0, high=MOST, optional=True),
        replace(target, before=["on", "toward", "towards", "to"]),
    ]
    if has_gm:
        slots.append(Number("speed", before=["speed"], optional=True, high=MOST))
        slots.append(replace(target, name="others", before=["with"], many=True))
    use = _tactic("use", slots, "Use another power.")
    boosting = ("boost", "buy", "pump", "buff", "power up")
    boost = _tactic("use", [Choice("power", boosts), asked], "Buy it each turn.", *boosting)
    return [
        _tactic(
            "blast",
            [target, dice, effects],
            "Fire N dice, at any distance.",
            "fire",
            "shoot",
            "hurl",
            "zap",
        ),
        replace(boost, fillers=(*boost.fillers, "boost")),
        replace(use, fillers=("m", "metres", "meters", "hp", "ep", "self"), implied=True),
        Form(
            "deflect",
            [Number("dice", before=["up to", "upto"], low=0, high=MOST, words=_MAX, default="max")],
            help="Remove dice from each Blast that hits you.",
            fillers=("dice", "die", "blasts"),
            leads=_LEADS,
            prose=False,
        ),
    ]


def _training(names: Sequence[str], powers: bool) -> list[Form]:
    trainable = _LEVELS | _EP | _POWERS
    traits = Choice("traits", trainable if powers else _LEVELS, many=True)
    ways = {"solo": ["alone", "by myself"], "class": []}
    partner = Choice("partner", names, before=["with", "under"])
    focuses = {trait: _LEVELS[trait] for trait in COMBAT_TRAITS} | {"none": ["nothing", "off"]}
    aliases = ("practise", "practice", "study", "learn", "grind", "spar", "work on")
    return [
        Form(
            "train",
            [traits, Choice("way", ways, default="solo")],
            help="Spend free days on these, until you say otherwise.",
            aliases=aliases,
        ),
        Form("train", [traits, partner], help="A player must name you too.", aliases=aliases),
        Form("teach", [Choice("partner", names)], help="Train them, for no gain.", prose=False),
        Form("rest", help="Stop training; free days then heal you.", prose=False),
        Form(
            "focus",
            [Choice("trait", focuses)],
            help='Put all XP from fights into one trait; "focus none" spreads it again.',
            aliases=["xp into", "xp to", "xp on"],
            fillers=["xp"],
            prose=False,
        ),
    ]


def _directions(names: Sequence[str]) -> list[Form]:
    party = dict.fromkeys(names, ()) | {EVERYONE: ("all", "everybody", "party")}
    who = Choice("who", party, many=True, open=True)
    versus = ("vs", "vs.", "versus", "against")
    rolls = _LEVELS | {"passive": ["passively"]}
    roll = Choice("roll", rolls, many=True)
    traits = Choice("traits", _LEVELS | _POWERS, optional=True, many=True, rated=TRAITS)
    forms = [
        Form("scene", [Text("text")], help="Begin a scene; the last one's NPCs leave."),
        Form(
            "npc",
            [Choice("name", names, open=True), traits],
            help="Bring on an NPC: average, but for the levels and powers that you give.",
            fillers=_HEADINGS,
        ),
        Form(
            "weapon",
            [
                who,
                Number("dice", low=0, high=50),
                Number("range", before=["range"], optional=True, high=MOST),
            ],
            help="N more damage dice in melee, or N dice at a range; 0 disarms.",
            fillers=("dice", "die", "m"),
        ),
        Form(
            "place",
            [who, Number("position", before=["at"], low=0, high=MOST)],
            help="Put them N metres along the line.",
            fillers=("m", "metres", "meters"),
        ),
        Form(
            "check",
            [who, roll, Number("difficulty", before=versus, low=0, high=MOST)],
            help="Roll a characteristic and a skill, or use passive Awareness, to beat N.",
            aliases=["roll"],
            fillers=["difficulty"],
        ),
        Form(
            "check",
            [
                who,
                roll,
                Choice("opponent", names, before=versus, open=True),
                Choice("answer", rolls, optional=True, many=True),
            ],
            help="The opponent makes the same roll, unless you name another.",
            aliases=["roll"],
        ),
        Form(
            "fight",
            [who, Choice("foes", party, before=versus, many=True, open=True)],
            help="Start a fight, or add to the one that is on. It goes on by itself.",
        ),
        Form("truce", help="End the fight undecided."),
        Form(
            "award",
            [who, Number("xp", high=MOST), Choice("trait", _LEVELS | _EP, optional=True)],
            help="Give N XP, to one trait or spread as from a fight.",
            fillers=["xp"],
        ),
        Form(
            "days",
            [Count("days", high=MOST_DAYS, default=None)],
            help="Let N days pass, in rest or training.",
            aliases=["day passes"],
            fillers=("pass", "later", "go", "by"),
        ),
        Form("finale", [Text("text", optional=True)], help="End the campaign.", risky=True),
    ]
    return [replace(form, prose=False) for form in forms]

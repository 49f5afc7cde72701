"""What players and the GM may write."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from pbp.api import Choice, Condition, Form, Grammar, Meter, Number, Order, Slot, Text

from .creation import DERIVED
from .data import (
    CHARACTERISTICS,
    COMBAT_TRAITS,
    EFFECTS,
    LEVEL_WORDS,
    POWER_WORDS,
    TRAITS,
    UTILITIES,
    WORDS,
)
from .directions import EP_WORDS, HEADINGS, MOST, People, directions, gifts

STUN_ONLY, KNOCKBACK_ONLY = "stun only", "knockback only"
ATTACK_DICE = "attack dice"
STOPGAP = "stopgap"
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
_DESCRIBED_AS = {"strength": ["strong"], "dexterity": ["dexterous"], "speed": ["speedy"]}
_SUMS = (
    Meter("hp", "HP", ("hit points",)),
    Meter("guard", "Guard"),
    Meter("ep", "EP", ("energy points",)),
)
_IF = Condition("condition", WORDS["gauges"], guess=["distance at most 3"])
_IF = replace(_IF, before=(*_IF.before, "only at", "only when", "only while"))


class _GroupLesson(Form):
    """`teach` with a list of pupils. A list of one is the private lesson."""

    def order(self, args: Mapping[str, int | str | list[str] | None]) -> Order:
        order = super().order(args)
        if len(pupils := order.words("pupils")) == 1:
            return Order(order.verb, {"partner": pupils[0]}, order.text)
        return order


@lru_cache(maxsize=256)
def for_player(
    names: tuple[str, ...], has_gm: bool, powers: bool, creating: bool, items: tuple[str, ...] = ()
) -> Grammar:
    forms = [*_tactics(names, has_gm, powers, creating), *_training(names, powers)]
    text = "After this turn, your earlier tactics and training come back."
    forms.append(Form(STOPGAP, help=text, prose=False))
    if has_gm:
        text = "Say what your character does, for the GM to answer."
        forms.insert(0, Form("do", [Text("text")], help=text, aliases=["action"], prose=False))
        forms += gifts(names, items)
    sums = (*_SUMS, Meter("money", "Money")) if has_gm else _SUMS
    if creating:
        # Here "Strength: 4" makes a character, so it must not be read as a copy of a sheet.
        return Grammar([_create(), *forms], sums)
    return Grammar(forms, [*(Meter(k, k.title(), LEVEL_WORDS[k]) for k in CHARACTERISTICS), *sums])


@lru_cache(maxsize=256)
def for_gm(names: tuple[str, ...], npcs: tuple[str, ...], powers: bool) -> Grammar:
    npc = Choice("npc", names, before=["as"], open=True, fronted=True)
    tactics = [
        replace(form, slots=[*form.slots, npc], prose=False, help="", secret=True)
        for form in _tactics(names, True, powers, creating=False, open=True)
    ]
    tactics[0] = replace(tactics[0], help="This and those below are an NPC's tactics.")
    return Grammar([*directions(names, npcs), *tactics])


def _create() -> Form:
    names = LEVEL_WORDS | POWER_WORDS | {meter.key: meter.aliases for meter in _SUMS}
    names |= {name: [*names[name], *words] for name, words in _DESCRIBED_AS.items()}
    starts = dict.fromkeys((*TRAITS, *DERIVED), 0) | dict.fromkeys(WORDS["skills"], 1)
    return Form(
        "create",
        [Choice("traits", names, many=True, rated=starts)],
        help='Make your character: levels and powers. Lines such as "Strength: 4" will do.',
        fillers=HEADINGS,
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
    rated |= {effect: POWER_WORDS[effect] for effect in EFFECTS["strike"] if effect != "attack"}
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
    blasts = {effect: POWER_WORDS[effect] for effect in EFFECTS["blast"]}
    flat = ("accurate", "area", "knockback")
    effects = Choice("effects", blasts, optional=True, many=True, rated=flat)
    boosts = {
        "boost strength": ["strength", "str", *POWER_WORDS["boost strength"]],
        "boost speed": ["speed", *POWER_WORDS["boost speed"]],
        "extra actions": [],
    }
    others = ("flight", "healing", "teleport", *UTILITIES * has_gm)
    slots: list[Slot] = [
        Choice("power", {power: POWER_WORDS[power] for power in others}),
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
    trainable = LEVEL_WORDS | EP_WORDS | POWER_WORDS
    traits = Choice("traits", trainable if powers else LEVEL_WORDS, many=True)
    ways = {"solo": ["alone", "by myself"], "class": []}
    partner = Choice("partner", names, before=["with", "under"])
    focuses = {trait: LEVEL_WORDS[trait] for trait in COMBAT_TRAITS} | {"none": ["nothing", "off"]}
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
        _GroupLesson(
            "teach",
            [People("pupils", names, many=True)],
            help="Several pupils learn as a class does.",
            prose=False,
        ),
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

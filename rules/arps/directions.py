"""What the GM may write, but for an NPC's tactics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pbp.api import Choice, Count, Form, Number, Order, Text

from .data import LEVEL_WORDS, MOST_ALIKE, MOST_DAYS, MOST_MONEY, POWER_WORDS, TRAITS

EVERYONE, FAILERS, SUCCEEDERS = "everyone", "whoever fails", "whoever succeeds"
HIDDEN, HIDDEN_NPC, TAKE = "hidden", "hidden npc", "take from"
LIFTING = "lifting"
MORE_ITEMS = ("second", "third")
MOST = 999
MOST_DICE = 50
HEADINGS = ("character", "characteristics", "stats", "skills", "powers", "effects", "none")
EP_WORDS = {"ep": ["energy", "energy points"]}
_PARTY = {EVERYONE: ("all", "everybody", "party", "both of you", "all of you", "each of you")}
_ANYONE = ("whoever", "anyone who", "everyone who", "those who", "all who", "any who")
GROUPS = _PARTY | {
    FAILERS: (*(f"{who} fails" for who in _ANYONE), "failure"),
    SUCCEEDERS: tuple(f"{who} {does}" for who in _ANYONE for does in ("succeeds", "passes")),
}
"""The words that stand for several characters, so that no character can have them as a name."""
COINS = (
    "gold pieces",
    "gold coins",
    "silver pieces",
    "silver coins",
    "gold",
    "gp",
    "money",
    "credits",
    "crowns",
)
_MONEY = (Number("money", high=MOST_MONEY), Choice("coins", {"coins": COINS}))
_COUNT = Number("count", default=1, high=MOST_ALIKE)
_KEEPING = ("", "keep", "keep it", "keep this", "keep its stats", "keep its figures", "stats", "in")
_HIDING = [f"{how} {word}".strip() for how in _KEEPING for word in (HIDDEN, "secret")]
_FIGURES = ("figures", "stats", "levels", "numbers", "npc")
_VERSUS = ("vs", "vs.", "versus", "against")
_WITHOUT = ("without", "without a", "without any", "no", "with no", ", with no")
_TAKES = ("takes", "take", "each take", "suffers", "suffer", "loses", "lose")
_REGAINS = ("regains", "regain", "recovers", "recover", "heals", "is healed")
_FINDS = ("finds", "find", "each find", "gets", "get", "gains", "gain", "receives", "receive")
_ROLLS = ("makes", "make", "must make", "each make", "rolls", "roll", "must roll")
_LOSES = ("loses", "lose", "pays", "pay", "spends", "spend")

Names = Mapping[str, Sequence[str]]


@dataclass(frozen=True, eq=False)
class People(Choice):
    """Known characters, spelled as a plain list without the slot's own words.

    So "Aster takes 7 damage", in which "takes" marks the name, is the order "harm aster 7".
    """

    def spell(self, value: int | str | list[str]) -> str:
        return Choice(self.name, open=True).spell(value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Statement(Form):
    """Another way to write an order, with no verb: "Aster takes 7 damage"."""

    bare: bool = True

    def order(self, args: Mapping[str, int | str | list[str] | None]) -> Order:
        """The plain order, which has no need of the unit."""
        return super().order({**args, "unit": None})

    def usage(self) -> str:
        return " ".join(slot.usage() for slot in self.slots)


def directions(names: Sequence[str], npcs: Sequence[str]) -> list[Form]:
    """The GM's forms, where `names` are those of all characters, the `npcs` among them."""
    party = dict.fromkeys(names, ()) | _PARTY
    anyone = dict.fromkeys(names, ()) | GROUPS
    forms = [
        *_staging(names, npcs, party),
        *_checks(names, party),
        *_wounds(anyone),
        *_loot(anyone, npcs),
        *_course(party),
    ]
    return [replace(form, prose=False) for form in forms]


def gifts(names: Sequence[str], items: Sequence[str]) -> list[Form]:
    """A player's forms for handing over money, and the `items` that they have."""
    to = Choice("who", names)
    text = "Hand over money, or an item of yours."
    return [
        Form("give", [to, *_MONEY], help=text, prose=False),
        Form("give", [to, _COUNT, Choice("item", items)], prose=False),
    ]


def _staging(names: Sequence[str], npcs: Sequence[str], party: Names) -> list[Form]:
    """What sets an NPC's figures is always secret: the same post may be the one that hides it."""
    who = Choice("who", party, many=True, open=True)
    name, known = Choice("name", names, open=True), Choice("name", npcs)
    words = LEVEL_WORDS | POWER_WORDS | {HIDDEN: _HIDING}
    traits = Choice("traits", words, optional=True, many=True, rated=TRAITS)
    return [
        Form("scene", [Text("text")], help="Begin a scene; the last one's NPCs leave."),
        Form("narrate", [Text("text")], help="Tell what happens, in the same scene."),
        Form(
            "npc",
            [name, traits],
            help="Bring on an NPC: average, but for the levels and powers that you give.",
            fillers=HEADINGS,
            secret=True,
        ),
        Form(
            HIDDEN_NPC,
            [name, traits],
            help="The same, but only you see its figures and its dice.",
            aliases=("secret npc", "npc hidden", "npc secret", "hide npc", "hidden monster"),
            fillers=HEADINGS,
            risky=True,  # So that the round waits while the GM sees which story is public.
            secret=True,
        ),
        Form("hide", [known], help="Hide an NPC's figures from now on.", fillers=_FIGURES),
        Form(
            "reveal",
            [known],
            help="Show everyone a hidden NPC's figures.",
            aliases=["unhide"],
            fillers=_FIGURES,
            risky=True,
        ),
        Form(
            "weapon",
            [
                who,
                Number("dice", low=0, high=MOST_DICE),
                Number("range", before=["range"], optional=True, high=MOST),
            ],
            help="N more damage dice in melee, or N dice at a range; 0 disarms.",
            fillers=("dice", "die", "m"),
            secret=True,
        ),
        Form(
            "place",
            [who, Number("position", before=["at"], low=0, high=MOST)],
            help="Put them N metres along the line.",
            fillers=("m", "metres", "meters"),
            secret=True,
        ),
    ]


def _checks(names: Sequence[str], party: Names) -> list[Form]:
    who = Choice("who", party, many=True, open=True)
    rolls = LEVEL_WORDS | {"passive": ["passively"], LIFTING: ["lift", "to lift"]}
    roll = Choice("roll", rolls, many=True)
    difficulty = Number("difficulty", before=_VERSUS, low=0, high=MOST)
    rollers = People("who", party, many=True, after=_ROLLS)
    against = Choice("unit", {"vs": _VERSUS[2:]})  # Without it, "Ann strength 3" would be a check.
    return [
        Form(
            "check",
            [who, roll, difficulty],
            help='Roll a characteristic and a skill, or "passive" or "lifting", to beat N.',
            aliases=["roll"],
            fillers=["difficulty"],
        ),
        Form(
            "check",
            [
                who,
                roll,
                Choice("opponent", names, before=_VERSUS, open=True),
                Choice("answer", rolls, optional=True, many=True),
            ],
            help="The opponent makes the same roll, unless you name another.",
            aliases=["roll"],
        ),
        Statement("check", [rollers, roll, against, difficulty], fillers=("check", "roll", "test")),
    ]


def _wounds(anyone: Names) -> list[Form]:
    who = Choice("who", anyone, many=True, open=True)
    points = Number("hp", high=MOST)
    all_lost = replace(points, words={"fully": ["full", "max", "completely"]})
    dice = [
        Number("dice", after=["d6", "dice", "die"], high=MOST_DICE),
        Number("plus", before=["plus", "+"], optional=True, high=MOST),
    ]
    guard = Choice("guard", ["guard"], before=["against", "minus", "less"], optional=True)
    harming = ("hurt", "wound", "deal", "inflict", "the trap deals", "the trap does")
    harm = Form("harm", aliases=harming, fillers=("hp", "hit points", "points", "damage", "dmg"))
    heal = Form("heal", aliases=("restore", "cure"), fillers=harm.fillers)
    # A statement needs its unit, or "Aster takes one look" would be one.
    unit = Choice("unit", {"hp": ["damage", "dmg", "hit points", "points of damage"]})
    victims = People("who", anyone, many=True, after=_TAKES)
    patients = People("who", anyone, many=True, after=_REGAINS)
    text = 'Take off HP, or dice such as 2d6. WHO may be "whoever fails" the check above.'
    return [
        replace(harm, slots=[who, points, guard], help=text),
        replace(harm, slots=[who, *dice, guard]),
        replace(heal, slots=[who, all_lost], help="Give back HP, or dice such as 2d6."),
        replace(heal, slots=[who, *dice]),
        Statement("harm", [victims, points, unit, guard]),
        Statement("harm", [victims, *dice, unit, guard]),
        Statement("heal", [patients, points, unit]),
        Statement("heal", [patients, *dice, unit]),
    ]


def _loot(anyone: Names, npcs: Sequence[str]) -> list[Form]:
    who = People("who", anyone, many=True)
    # An item may be named after an NPC, as "a troll tooth" is. Its count parts it from WHO.
    kind = Choice("kind", npcs, before=["of"], optional=True, open=True)
    item = [_COUNT, Choice("item", npcs, open=True), kind]
    # A list of new names ends at an article, so "a rope and a lamp" needs a slot for each.
    joins = ("and a", "and an", "and the", "and some", ", a", ", an", ", and a", ", and an")
    second, third = (Choice(slot, npcs, before=joins, open=True) for slot in MORE_ITEMS)
    return [
        Form("give", [who, *_MONEY], help="Give money.", aliases=["pay"]),
        Form("give", [who, *item], help="Give an item of any name."),
        Form("give", [who, *item, replace(_MONEY[0], before=["and"]), _MONEY[1]]),
        Form("give", [who, *item, second]),
        Form("give", [who, *item, second, third]),
        # With "from" in the verb, "Aster takes a deep breath" is no order.
        Form(TAKE, [who, *_MONEY], help="Take money away.", fillers=["away"]),
        Form(TAKE, [who, *item], help="Take an item away.", fillers=["away"]),
        Statement("give", [People("who", anyone, many=True, after=_FINDS), *_MONEY]),
        Statement(TAKE, [People("who", anyone, many=True, after=_LOSES), *_MONEY]),
    ]


def _course(party: Names) -> list[Form]:
    school = {"class": ["classes", "school", "dojo"]}
    lacking = Choice("lacking", school, before=_WITHOUT, optional=True)
    who = Choice("who", party, many=True, open=True)
    return [
        Form(
            "fight",
            [who, Choice("foes", party, before=_VERSUS, many=True, open=True)],
            help="Start a fight, or add to the one that is on. It goes on by itself.",
        ),
        Form("truce", help="End the fight undecided."),
        Form(
            "award",
            [who, Number("xp", high=MOST), Choice("trait", LEVEL_WORDS | EP_WORDS, optional=True)],
            help="Give N XP, to one trait or spread as from a fight.",
            fillers=["xp"],
        ),
        Form(
            "days",
            [Count("days", high=MOST_DAYS, default=None), lacking],
            help='Let N days pass, in rest or training. In the wilds, add "without class".',
            aliases=["day passes"],
            fillers=("pass", "later", "go", "by"),
        ),
        Form("finale", [Text("text", optional=True)], help="End the campaign.", risky=True),
    ]

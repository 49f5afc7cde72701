"""The orders of Four Islands."""

from collections.abc import Sequence
from typing import NamedTuple

from pbp.api import Choice, Count, Form, Grammar, Meter, Number, Trait

from .data import GIANTS, ITEMS
from .options import Options
from .state import Islands

AFFINITIES = {"tech": ["technology", "technological"], "magic": ["magical"]}
RESOURCE_NAMES = {"food": [], "building": [], "tech": ["technology"], "magic": []}
MEANS = {
    "boat": ["ship", "fleet", "sea", "sail", "sailing", "navy", "armada"],
    "bridge": [],
    "swimming": ["swim", "swimmer"],
}
METERS = (
    Meter("people", "People", ["pop", "population", "ppl"]),
    Meter("shamans", "Shamans", ["shaman", "shamen"], beside="people"),
    Meter("food", "Food"),
    Meter("building", "Building", ["build", "buildings", "bld", "bldg"]),
    Meter("tech", "Tech", ["technology"]),
    Meter("magic", "Magic", ["mag"]),
)
TRAITS = (
    Trait("name", ["name of the people", "name of people", "name of the tribe", "tribe name"]),
    Trait("style", ["clothing/uniform/style", "clothing", "uniform", "style"]),
    Trait("backstory", ["backstory", "back story"]),
)
IN_STORIES = {"farm": ("farm field", "field for farming", "field of crops", "farmstead")}
"""What a story may call a building."""
FOLK = ("tribe", "islanders", "villagers", "tribesmen", "workers", "builders", "followers")
AFFINITY = Trait("affinity", ["affinity"], AFFINITIES)


class Situation(NamedTuple):
    """All that a tribe's grammar needs to know of the game."""

    islands: tuple[str, ...]
    means: str
    """How the tribe would most likely attack, for when a player leaves it out."""
    first_round: bool
    alliances: tuple[str, ...]
    """The islands that offer it an alliance."""
    treaties: tuple[tuple[str, int], ...]
    """Those that offer it a treaty, each with its term."""

    @classmethod
    def of(cls, view: Islands, seat: str) -> "Situation":
        tribe = view.tribes[seat]
        means = next((by for by in ("bridge", "boat") if tribe.owns(by)), "swimming")
        alliances, treaties = [], []
        for rival, other in view.living().items():
            if other.offer and other.offer.to == seat and not tribe.ally:
                alliances.append(rival)
            if offer := other.treaty_offers.get(seat):
                treaties.append((rival, offer.term))
        return cls(tuple(view.seats), means, view.round == 1, tuple(alliances), tuple(treaties))


def grammar(options: Options, situation: Situation) -> Grammar:
    islands = situation.islands
    forms = [*_economy(options, islands), *_war(islands, situation.means), *_diplomacy(islands)]
    spell = Grammar(forms).order
    offers = [spell("ally", island=island) for island in situation.alliances]
    offers += [spell("treaty", island=island, rounds=term) for island, term in situation.treaties]
    traits = (*TRAITS, AFFINITY) if situation.first_round else TRAITS
    return Grammar(forms, METERS, traits, folk=FOLK, offers=offers)


def _economy(options: Options, islands: Sequence[str]) -> list[Form]:
    buildings = {
        name: [b.title, *b.aliases, *IN_STORIES.get(name, ())]
        for name, b in options.buildings.items()
    }
    wiping = {name for name, b in options.buildings.items() if b.wipes and options.wipes}
    most = {"max": ["maximum", "as many as possible", "as many as we can", "as many as i can"]}
    most["max"] += ["as many"]
    most["enough"] = []
    items = {name: item.aliases for name, item in ITEMS.items() if not item.automatic}
    return [
        Form(
            "build",
            [
                Count("count", words=most),
                Choice("building", buildings, risky={*wiping, *GIANTS.values()}),
                Choice("ally", islands, before=["for"], optional=True),
            ],
            help=(
                "Buy buildings, as many as you can pay for, on your island or your ally's. "
                '"Enough" Boats are those that carry all your People.'
            ),
            aliases=[
                *("construct", "erect", "make", "buy", "purchase", "raise", "put up", "set up"),
                *("summon", "create", "establish", "craft", "assemble", "commission", "lay"),
                *(
                    "lay down",
                    "plant",
                    "carve",
                    "sponsor",
                    "pave",
                    "start work on",
                    "knock together",
                ),
                *("begin work on", "begin construction of", "start construction of"),
                *("begin construction on", "start construction on", "break ground on"),
            ],
            fillers=["everybody", "everyone"],
            implied=True,
        ),
        Form(
            "breed",
            help="Double your People four rounds from now.",
            aliases=[
                *(
                    "procreate",
                    "reproduce",
                    "multiply",
                    "make babies",
                    "have babies",
                    "make more babies",
                ),
                *(
                    "be fruitful and multiply",
                    "go forth and multiply",
                    "have more children",
                    "have children",
                    "make children",
                    "have kids",
                ),
            ],
            fillers=["people", "population", "tribe", "babies", "children"],
        ),
        Form(
            "gather",
            help="Find a little Food.",
            aliases=["forage", "scavenge", "pick berries", "collect food"],
            fillers=["food", "berries", "fruit", "nuts", "roots", "shellfish", "wild"],
        ),
        Form(
            "ordain",
            help="Give up half of each resource for a Shaman. Needs a Worship House.",
            fillers=["shaman", "second", "third"],
            risky=True,
        ),
        Form(
            "use",
            [
                Choice("item", items),
                Choice("island", islands, before=["on", "against"], optional=True),
                Choice("gift", ["people", "food"], before=["for"], optional=True),
            ],
            help="Use an item that you have unlocked.",
            aliases=["activate", "play", "invoke"],
            fillers=["item"],
            risky=True,
        ),
    ]


def _war(islands: Sequence[str], means: str) -> list[Form]:
    by = ["by", "via", "with", "using", "over", "across", "in", "on"]
    share = Number("share", high=100, before=["with"], after=["%", "percent"], optional=True)
    return [
        Form(
            "attack",
            [Choice("island", islands), Choice("means", MEANS, before=by, guess=means), share],
            help="Fight this round by bridge, next round by boat, or in three rounds by swimming.",
            aliases=[
                *("invade", "conquer", "assault", "raid", "storm", "make war on", "march on"),
                *("launch an attack", "launch attack", "launch an invasion", "sail against"),
                *("declare war", "go to war", "launch at", "launch against", "send against"),
            ],
            fillers=["island", "forces", "army", "troops"],
            risky=True,
            hostile=True,
        ),
        Form(
            "defend",
            help="Add your sheet to your ally's defence this round.",
            fillers=["ally", *(island.lower() for island in islands)],
            prose=False,
        ),
        Form(
            "claim",
            [Choice("island", islands, before=["for"])],
            help="Name who takes an island that you and your ally win together.",
            prose=False,
        ),
        Form(
            "spoils",
            [Choice("resource", RESOURCE_NAMES)],
            help="Choose what you take from an attacker that you beat. At first it is Building.",
            prose=False,
        ),
    ]


def _diplomacy(islands: Sequence[str]) -> list[Form]:
    resource = Choice("resource", {"people": [], **RESOURCE_NAMES})
    lent = ["ally", *(island.lower() for island in islands)]
    each_round = {"each round": ["every round", "per round", "a round", "each turn", "per turn"]}
    each_round["each round"] += ["every turn", "a turn"]
    return [
        Form(
            "ally",
            [Choice("island", islands)],
            help="Offer an alliance, or accept one. The offer stands through the next round.",
            aliases=[
                *("alliance", "form alliance", "accept alliance", "offer alliance", "join forces"),
                *("team up", "request alliance", "send alliance"),
                *("make alliance", "propose alliance", "become allies", "be allies", "be allied"),
                *("enter alliance", "enter into alliance", "swear alliance", "seal alliance"),
            ],
            fillers=["itself", "offer", "offered", "proposed", "proposal", "request", "accepted"],
            risky=True,
            pact=["alliance", "ally", "allied", "friends", "friendship", "join forces", "team up"],
        ),
        Form(
            "break",
            help="End your alliance. Debts end with it.",
            aliases=["break alliance", "end alliance", "leave alliance", "break off alliance"],
            fillers=lent,
            risky=True,
            hostile=True,
        ),
        Form(
            "treaty",
            [Choice("island", islands), Number("rounds", guess=10)],
            help="Offer or accept a peace of up to 10 rounds. Two a game.",
            aliases=[
                "sign treaty",
                "offer treaty",
                "accept treaty",
                "make treaty",
                "peace treaty",
                "propose treaty",
                "offer peace",
                "propose peace",
                "make peace",
                "truce",
            ],
            fillers=["rounds", "round", "turns", "turn"],
            risky=True,
            pact=[
                *("treaty", "truce", "peace", "pact", "non-aggression", "nonaggression"),
                *("ceasefire", "cease-fire", "armistice"),
            ],
        ),
        Form(
            "lend",
            [Number("amount"), resource],
            help="Lend to your ally.",
            aliases=["loan"],
            fillers=lent,
            risky=True,
        ),
        Form(
            "repay",
            [Number("amount", low=0), resource, Choice("standing", each_round, optional=True)],
            help="Repay your ally, at once or until the debt is cleared.",
            aliases=["pay back"],
            fillers=lent,
            risky=True,
        ),
    ]

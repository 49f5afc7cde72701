"""The orders of Lerth."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pbp.api import Choice, Count, Form, Grammar, Meter, Slot, Trait

from .atlas import Atlas
from .data import SHIPS
from .names import Names, Seats, nation_names, roster_names

METERS = (
    Meter("gold", "Gold"),
    Meter("food", "Food"),
    Meter("lumber", "Lumber", ["wood"]),
    Meter("civilians", "Civilians"),
    # The rulebook's own sheets, which players copy, have all these spellings.
    Meter("idle", "Idle", ["unemployed", "uneloyed", "unemloyed", "unemlpoyed"]),
    Meter("military", "Military"),
    Meter("population", "Population", ["pop"]),
)
TRAITS = (Trait("leader", ["leader"], one_line=True),)
BUILDING_NAMES: Names = {
    "farm": [],
    "mine": ["gold mine", "shaft", "mine shaft"],
    "yard": ["lumber yard", "lumber mill", "sawmill", "timber yard", "wood yard", "lumber camp"],
}
UNIT_NAMES: Names = {
    "soldier": ["infantry", "swordsman", "footman", "foot soldier", "spearman"],
    "archer": ["bowman", "longbowman"],
    "knight": ["cavalry", "horseman"],
    "wizard": ["mage", "sorcerer"],
    "transport": ["transport group", "transport ship"],
    "galleon": ["galleon group", "warship"],
}
TOPIC_NAMES: Names = {
    "swords": ["stronger swords", "better swords"],
    "armor": ["stronger armor", "armour", "stronger armour", "better armor", "better armour"],
    "bows": ["powerful bows", "better bows", "stronger bows"],
    "books": ["wizard books", "spell books"],
    "wood": ["thick wood"],
    "mining": ["better mining"],
    "saws": ["better saws"],
    "farming": ["better farming", "agriculture"],
}
_TROOP_NAMES: Names = {kind: names for kind, names in UNIT_NAMES.items() if kind not in SHIPS}
_CAPITAL: Names = {"capital": ["capitol", "capital city", "cap"]}
_ANYWHERE: Names = {
    "anywhere": [
        *("wherever", "wherever there is room", "wherever there's room", "where there is room"),
        *("where there's room", "wherever they fit", "wherever it fits", "any free sector"),
        *("anywhere there is room", "anywhere there's room", "wherever there is space"),
        *("wherever there's space", "wherever you like"),
    ]
}
_ALL: Names = {"all": ["everyone", "everything", "all units", "all troops"]}
_ARMY: Names = {"army": ["troops", "whole army", "entire army", "forces"]}
_FLEET: Names = {"fleet": ["ships", "boats", "navy", "whole fleet"]}
_EVERY_ONE: Names = {"all": ["both", "every", "all of"]}
"""In place of a count."""
_MOST: Names = {
    "max": ["maximum", "as many", "as many as possible", "as many as i can", "as many as we can"]
}
_EXCEPT = (
    *("except", "except for", "apart from", "other than", "but not", "without", "minus"),
    *("leaving", "leave", "but leave", "and leave", "keeping", "keep", "but keep", "and keep"),
    *("all but", "everything but", "everyone but"),
)
_PLACE = ["sector", "square", "grid", "tile", "hex"]
_FORCE = [
    *(*_PLACE, "unit", "army", "troops", "stack", "force", "fleet", "everyone", "everything"),
    *("ships", "boats", "navy", "garrison", "company", "north", "south", "east", "west"),
]
_ON_ARRIVAL = ("when they arrive", "when they get there", "when arrive", "when get there")
"""Between the words there may be any filler, as in "when the ships arrive"."""
_FOLK = ("nation", "kingdom", "empire", "realm", "workers", "builders", "scholars", "miners")


class Roll(NamedTuple):
    """What a nation's grammar needs to know of one of its units."""

    number: int
    kind: str
    sector: str


@lru_cache(maxsize=128)
def grammar(
    atlas: Atlas,
    seats: Seats,
    units: tuple[Roll, ...],
    raised: int,
    one_city: bool,
    suitors: Seats = (),
) -> Grammar:
    """`raised` counts the nation's units so far. `one_city`: its capital is its only city.

    `suitors` are the nations that offer it an alliance.
    """
    troops = _named([unit for unit in units if unit.kind not in SHIPS])
    transports = _named([unit for unit in units if unit.kind == "transport"])
    galleons = _named([unit for unit in units if unit.kind == "galleon"])
    every = {**troops, **transports, **galleons, **_ARMY, **_FLEET}
    land, sea, sectors = _places(atlas, seats)
    ships = {**transports, "fleet": [*_FLEET["fleet"], "transports"]}
    forms = [
        *_spending(atlas, seats, one_city),
        *_care({**every, **sectors}),
        *_marching(every, {**troops, **_ARMY}, land, sectors),
        *_sailing({**troops, **_ARMY}, ships, land, sea),
        *_diplomacy(seats),
    ]
    living = {unit.number for unit in units}
    gone = [f"U{number}" for number in range(1, raised + 1) if number not in living]
    offers = [Grammar(forms).order("ally", nation=suitor) for suitor in suitors]
    return Grammar(forms, METERS, TRAITS, folk=_FOLK, gone=gone, offers=offers)


def _named(units: list[Roll]) -> Names:
    """Each unit's name and aliases. One that is alone of its kind also goes by "the wizard"."""
    kinds = Counter(unit.kind for unit in units)
    names = {}
    for number, kind, sector in units:
        aliases = [f"unit {number}", f"{kind} {number}", f"{kind} u{number}"]
        aliases += [f"U{number} {word} {sector}" for word in ("from", "in", "at")]
        names[f"U{number}"] = aliases + ([kind, f"one {kind}"] if kinds[kind] == 1 else [])
    return names


@lru_cache(maxsize=32)
def _places(atlas: Atlas, seats: Seats) -> tuple[Names, Names, Names]:
    """The land, the sea, and both."""
    land: dict[str, Sequence[str]] = {**dict.fromkeys(atlas.land, ()), **_CAPITAL}
    for seat, nation in roster_names(seats).items():
        names, sector = (seat, *nation_names(seats)[seat]), atlas.capitals[nation]
        land[sector] = [phrase for n in names for phrase in (f"{n}'s capital", f"capital of {n}")]
    sea: Names = dict.fromkeys(atlas.sea, ())
    return land, sea, {**land, **sea}


@lru_cache(maxsize=64)
def _spending(atlas: Atlas, seats: Seats, one_city: bool) -> list[Form]:
    """These name no unit, so every nation and round shares them."""
    _, _, sectors = _places(atlas, seats)
    most, building = Count("count", words=_MOST), Choice("building", BUILDING_NAMES)
    site = Choice("sector", sectors, guess="capital")
    return [
        Form(
            "build",
            [most, building, Choice("sector", {**sectors, **_ANYWHERE}, guess="anywhere")],
            help=(
                'Build on your land, for next round. A SECTOR is a name like O-6, or "capital". '
                'Build "anywhere" to use the sectors that have room.'
            ),
            aliases=[
                *("construct", "erect", "buy", "make", "put up", "set up", "dig", "sink", "plant"),
                *("open", "establish", "raise", "lay out", "purchase", "create", "place"),
            ],
            fillers=_PLACE,
            implied=True,
        ),
        Form(
            "demolish",
            [Count("count"), building, site],
            help="Pull buildings down, which frees their workers.",
            aliases=["raze", "tear down", "pull down"],
            fillers=_PLACE,
            risky=True,
        ),
        Form(
            "found",
            [Choice("sector", sectors)],
            help="Found a city on your land.",
            aliases=["build city", "build new city", "establish city", "settle", "new city"],
            fillers=[*_PLACE, "city"],
            prose=False,
        ),
        Form(
            "research",
            [Choice("topic", TOPIC_NAMES)],
            help="Buy an improvement, which works from next round.",
            aliases=["study", "develop", "learn", "upgrade", "improve", "work on", "invest in"],
            implied=True,
        ),
        Form(
            "recruit",
            [
                most,
                Choice("unit", UNIT_NAMES),
                Choice("sector", sectors, default="capital") if one_city else site,
            ],
            help="Raise units in one of your cities, or ships on the sea beside one.",
            aliases=[
                *("train", "draft", "raise", "hire", "enlist", "build", "buy", "make", "launch"),
                *("call up", "muster", "levy", "summon", "conscript", "purchase", "create"),
                *("bring me", "bring into service"),
            ],
            fillers=[*_PLACE, "unit", "group", "company", "regiment", "band"],
            implied=True,
        ),
    ]


def _care(forces: Names) -> list[Form]:
    standing = {"healing": [], "treating": ["treatment"]}
    return [
        Form(
            "disband",
            [Choice("units", forces, many=True)],
            help=(
                "Send units home. UNITS are names such as U3, a sector for all of yours there, "
                '"army" or "fleet".'
            ),
            aliases=["dismiss"],
            fillers=_FORCE,
            risky=True,
            prose=False,
        ),
        Form(
            "heal",
            [Choice("units", {**forces, **_ALL}, many=True)],
            help='Buy back lost HP. "heal all" stands every round.',
            aliases=["repair", "fix"],
            fillers=_FORCE,
            prose=False,
        ),
        Form(
            "treat",
            help="Pay to treat the plague, every round until it is cured.",
            aliases=["cure plague", "cure plauge"],
            fillers=["plague", "plauge", "sick"],
            prose=False,
        ),
        Form(
            "stop",
            [Choice("what", standing)],
            help='End a standing "heal all" or "treat".',
            fillers=["plague", "plauge"],
            prose=False,
        ),
    ]


def _marching(units: Names, troops: Names, land: Names, sectors: Names) -> list[Form]:
    to = ["to", "into", "via", "toward", "towards", "->", "→", ">", "=>"]
    home = {"capital": [*_CAPITAL["capital"], "home"]}
    route = Choice("route", {**sectors, **home}, before=to, many=True)
    staying = Choice(
        "staying", UNIT_NAMES, before=_EXCEPT, optional=True, many=True, rated=list(UNIT_NAMES)
    )
    everyone = {"army": [*_ARMY["army"], *_ALL["all"], "everybody"]}
    start = Choice("sector", sectors, before=["from", "with", "in", "at"])
    kind = Choice("unit", UNIT_NAMES)
    moves: dict[str, list[Slot]] = {
        "Send a whole stack through these sectors, a step a round. Gaps are filled in.": [
            start,
            route,
            staying,
        ],
        'The same, for units that you name, such as U3, or your whole "army" or "fleet".': [
            Choice("units", {**units, **everyone}, many=True),
            route,
            staying,
        ],
        "The same, for some of a stack.": [Count("count", words=_EVERY_ONE), kind, start, route],
        "The same, for units of one kind, wherever they stand.": [
            Count("count", words=_EVERY_ONE, default="all"),
            kind,
            route,
        ],
    }
    return [
        *(
            Form(
                "move",
                slots,
                help=help,
                aliases=[
                    *("march", "send", "sail", "advance", "retreat", "attack", "invade", "storm"),
                    *("go", "head", "walk", "ride", "assault", "withdraw", "bring"),
                    *("attack in", "attack at", "fall back", "pull back", "regroup at"),
                ],
                implied=True,
                fillers=_FORCE,
                risky=True,
                hostile=True,
                prose=False,
            )
            for help, slots in moves.items()
        ),
        Form(
            "defend",
            [Choice("sector", land), Choice("units", troops, before=["with"], many=True)],
            help="Move named units, or the army, by your own and your allies' land alone.",
            aliases=["reinforce", "guard"],
            fillers=_FORCE,
            prose=False,
        ),
        Form(
            "halt",
            [Choice("units", {**units, **sectors, **_ALL}, many=True)],
            help='Drop the routes and landings of these units, or of "all".',
            aliases=[
                "stop",
                "stay put",
                "stay where they are",
                "stay where it is",
                "hold position",
            ],
            fillers=_FORCE,
            prose=False,
        ),
    ]


def _sailing(troops: Names, transports: Names, land: Names, sea: Names) -> list[Form]:
    ship, beach = Choice("ship", {**transports, **sea}), Choice("sector", land)
    by_kind: list[Slot] = [
        Count("count", words=_EVERY_ONE, default="all"),
        Choice("unit", _TROOP_NAMES),
    ]
    boardings: dict[str, list[Slot]] = {
        'Put troops on a transport beside them: one named, any in a sea sector, or the "fleet".': [
            Choice("units", {**troops, **land}, many=True)
        ],
        "The same, for troops of one kind.": by_kind,
    }
    landings: dict[str, list[Slot]] = {
        "Put troops ashore, now or on arrival: those named, or all on a ship or in a sea sector.": [
            Choice("units", {**troops, **transports, **sea}, many=True)
        ],
        "The same, for troops of one kind.": by_kind,
    }
    return [
        *(
            Form(
                "board",
                [*who, ship],
                help=help,
                aliases=["embark", "load", "put"],
                fillers=[*_FORCE, "onto", "aboard", "transport"],
                prose=False,
            )
            for help, who in boardings.items()
        ),
        *(
            Form(
                "land",
                [*who, beach],
                help=help,
                aliases=["disembark", "unload", *(f"land {when}" for when in _ON_ARRIVAL)],
                fillers=[*_FORCE, "onto", "ashore", "arrival"],
                risky=True,
                hostile=True,
                prose=False,
            )
            for help, who in landings.items()
        ),
    ]


@lru_cache(maxsize=32)
def _diplomacy(seats: Seats) -> list[Form]:
    return [
        Form(
            "ally",
            [Choice("nation", nation_names(seats))],
            help="Offer an alliance, or accept one. The offer stands through the next round.",
            aliases=[
                *("form alliance", "offer alliance", "accept alliance", "propose alliance"),
                "make alliance",
                "alliance",
                "join forces",
                "team up",
                "request alliance",
                "become allies",
                "be allies",
            ],
            fillers=["offer", "offered", "proposed", "proposal", "request", "accepted"],
            risky=True,
            pact=["alliance", "ally", "allied", "friends", "friendship", "join forces", "team up"],
        ),
        Form(
            "break",
            [Choice("nation", nation_names(seats))],
            help="End an alliance when this round ends, or take back an offer.",
            aliases=["break alliance", "end alliance", "leave alliance"],
            risky=True,
            hostile=True,
            prose=False,
        ),
    ]

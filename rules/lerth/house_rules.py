"""Each option as a rule in words. The help topics use the same sentences."""

from pbp.api import counted, listing

from .data import (
    BUILDINGS,
    CITY_TAX,
    PRODUCT,
    SHIPS,
    SLOW_BUILDING,
    TOPICS,
    UNITS,
    BuildingKind,
    RaceName,
    Topic,
    UnitKind,
)
from .options import Modifiers, Options


def house_rule(options: Options, option: str) -> str:
    """The rule that an option sets. All the options of one unit, say, share a sentence."""
    table, _, rest = option.partition(".")
    name = rest.partition(".")[0]
    if not name:
        return plain_rules(options).get(option, "")
    if table == "units":
        return unit_rule(options, UNITS[name])
    if table == "buildings":
        return building_rule(options, BUILDINGS[name])
    if table == "research":
        return research_rule(options, TOPICS[name], options.research[TOPICS[name]].gold)
    if table == "races":
        return next(race_rule(options, race) for race in options.races if race == name)
    if table == "nations":
        start = options.nations[name]
        return f"{name} is of the {start.race} race, and starts with {start.civilians:,} civilians."
    return ""


def plain_rules(options: Options) -> dict[str, str]:
    """The rule of each option that is no table."""
    rules = {
        "start_gold": f"Each nation starts with {options.start_gold:,} gold.",
        "buildings_per_sector": "A sector holds any number of buildings.",
        "city_cost": f"A city costs {options.city_cost:,} gold, and pays {CITY_TAX} gold a round.",
        "wizards_per_capital": "You may have any number of wizards.",
        "troops_per_sector": "Your land does not limit the size of your army.",
        "annexation": "A nation that loses its last city is out, and its land turns neutral.",
        "battle_passes": "A battle has one pass a round.",
        "heal_anywhere": "Units can heal anywhere, even in a battle.",
        "revive_percent": (
            f"An undead unit that is killed in battle rises again {options.revive_percent}% "
            "of the time."
        ),
        "victory_capitals": f"Hold {options.victory_capitals} of the twelve capitals to win.",
        "round_limit": "The game has no last round.",
        "map": "This game has a map of its own.",
    }
    if limit := options.buildings_per_sector:
        rules["buildings_per_sector"] = f"A sector holds at most {counted(limit, 'building')}."
    if limit := options.wizards_per_capital:
        wizards = counted(limit, "wizard")
        rules["wizards_per_capital"] = f"You may have {wizards} for each capital that you hold."
    if limit := options.troops_per_sector:
        rules["troops_per_sector"] = (
            f"You may recruit up to {counted(limit, 'land unit')} for each sector that you hold."
        )
    if options.annexation:
        rules["annexation"] = (
            "A nation that loses its own capital is out, and whoever took it gets all its land."
        )
    if options.battle_passes > 1:
        rules["battle_passes"] = f"A battle has up to {options.battle_passes} passes a round."
    if not options.heal_anywhere:
        rules["heal_anywhere"] = (
            "A unit cannot heal with an enemy in its sector, or after a round without its upkeep."
        )
    if options.round_limit:
        rules["round_limit"] = f"The game ends after round {options.round_limit} at the latest."
    return rules


def unit_rule(options: Options, kind: UnitKind) -> str:
    unit = options.units[kind]
    people = "1 idle person" if unit.people == 1 else f"{unit.people:,} idle people"
    price = [f"{unit.gold:,} gold", *(["1 lumber"] if kind in SHIPS else []), people]
    upkeep = f"1 {unit.upkeep} a round" if unit.upkeep else "no upkeep"
    return (
        f"{'An' if kind == 'archer' else 'A'} {kind} costs {listing(price)}, and needs {upkeep}. "
        f"It has Attack {unit.attack}, Defence {unit.defence} and {unit.hp} HP."
    )


def building_rule(options: Options, kind: BuildingKind) -> str:
    building = options.buildings[kind]
    return (
        f"A {kind} costs {building.gold:,} gold, employs {building.workers:,} idle people, "
        f"and yields {building.output:,} {PRODUCT[kind]} a round."
    )


def research_rule(options: Options, topic: Topic, price: int) -> str:
    research = options.research[topic]
    yields = [
        f"{n:+,} {PRODUCT[kind]} from each {kind}" for kind, n in research.output.items() if n
    ]
    gives = listing([*_modifiers(research), *yields]) or "nothing"
    return f"Research into {topic} costs {price:,} gold, and gives {gives}."


def race_rule(options: Options, name: RaceName) -> str:
    race = options.races[name]
    sentences = [f"The {name} race grows by {race.growth}% a round."]
    if ground := [f"{n:+} in {terrain}s" for terrain, n in race.terrain.items() if n]:
        sentences.append(f"Its Attack and Defence are {listing(ground)}.")
    if modifiers := _modifiers(race):
        sentences.append(f"It has {listing(modifiers)}.")
    if race.research_price != 100:
        sentences.append(f"It pays {race.research_price}% of the price of research.")
    if race.mine_factor != 1:
        sentences.append(f"Its mines yield {race.mine_factor} times as much.")
    if name == "skaven":
        sentences.append(f"One in {SLOW_BUILDING} of its buildings takes a round longer.")
    if name == "undead":
        sentences.append("Its troops carry the plague, which it cannot catch.")
    return " ".join(sentences)


def _modifiers(source: Modifiers) -> list[str]:
    """As in "+1 Attack for soldiers and knights"."""
    kinds: dict[str, list[str]] = {}
    for stat, amounts in (("Attack", source.attack), ("Defence", source.defence)):
        for kind, amount in amounts.items():
            if amount:
                kinds.setdefault(f"{amount:+} {stat}", []).append(f"{kind}s")
    return [f"{change} for {listing(whom)}" for change, whom in kinds.items()]

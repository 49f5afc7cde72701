"""All that a player can ask about, and the help on the sheet and the economy."""

from collections.abc import Iterator

from pbp.api import Topic, listing

from . import topics_of_things, topics_of_war
from .data import BOOSTERS, ITEMS, RESOURCES, Resource, amounts
from .economy import BREEDING_ROUNDS, FIRST_BIRTHS, net_income
from .house_rules import house_rule
from .options import Options
from .state import Islands, Tribe

_MOST_SOURCES = 4


def topics(options: Options, view: Islands, seat: str | None) -> list[Topic]:
    """The rules come first, since the judge names the first few when it has no answer."""
    tribe = view.living().get(seat or "")
    income = net_income(options, view, seat) if seat and tribe else None
    things = list(topics_of_things.buildings(options, tribe))
    rules = [
        _goal(options),
        *topics_of_war.battles(options, view),
        *_people(options, tribe),
        *topics_of_war.diplomacy(view, tribe),
        *_sheet(options, income),
        *_the_round(options, income),
        *_awards(tribe),
        *topics_of_things.boosters(tribe),
        *topics_of_things.items(tribe),
    ]
    # A host may give a new building the name of a rule.
    taken = {thing.name.casefold(): thing for thing in things}
    return [*(rule for rule in rules if rule.name.casefold() not in taken), *taken.values()]


def _goal(options: Options) -> Topic:
    parts = ["The goal is to hold all four islands. You take one by winning an attack on it."]
    if options.target:
        parts.append(house_rule(options, "victory"))
    if options.round_limit:
        parts.append(house_rule(options, "round_limit"))
    else:
        parts.append("The game goes on until somebody wins.")
    aliases = ["how long does the game", "how many rounds", "round limit", "last round of the game"]
    return Topic("goal", " ".join(parts), [*aliases, "game over", "end of the game"])


def _people(options: Options, tribe: Tribe | None) -> Iterator[Topic]:
    breeding = [
        f'Order "breed", and {BREEDING_ROUNDS} rounds later as many are born as you had People, '
        f"or have then if that is fewer. The first time, {FIRST_BIRTHS} of them come at once. "
        "You can breed again in the round after the births."
    ]
    if options.housing:
        breeding.append("Each birth costs 1 Building, and without enough, half are lost.")
    if tribe and tribe.breeding:
        breeding.append(f"Your next births come in round {tribe.breeding.due}.")
    aliases = ["breed", "birth", "born", "babies", "baby", "children", "double", "reproduce"]
    aliases += ["grow", "growth"]
    yield Topic("breeding", " ".join(breeding), aliases)
    yield Topic(
        "hunger",
        "Hunger strikes when your Food, after income, is less than your People. All the Food is "
        "eaten, and some starve in each such round: 1 of up to 10 People, 10 of up to 499, "
        f"{options.hunger_gap:,} of up to 1,500, 100 of up to 2,000, and beyond that 200 for "
        "each full thousand.",
        ["starve", "starving", "starvation", "hungry", "run out of food", "no food", "food short"],
    )
    housing = (
        "Housing costs 1 Building for each newcomer, whether born or recruited, and is paid by "
        "itself. If you cannot pay for them all, half are lost."
    )
    aliases = ["newcomer", "housed", "house my", "house them", "need houses", "build houses"]
    yield Topic("housing", housing if options.housing else "Housing is free in this game.", aliases)
    yield Topic(
        "affinity",
        "Your affinity is Tech or Magic. It decides which of the two pays for Barracks, and "
        "whether you build Mechas (Tech) or Idols (Magic); every other building is open to both. "
        + (f"Yours is {tribe.affinity.title()}. " if tribe else "")
        + 'You choose in round 1 only, with "Affinity: magic" or "Affinity: tech", and cannot '
        "change it later.",
        ["tech or magic", "magic or tech", "tech and magic", "magic and tech", "magic tribe"],
    )
    yield Topic(
        "shaman",
        'The "(+1)" after your People counts your Shamans. Each scores 100 points in a battle, and '
        "eats nothing. A spare Shaman is any but your last. For more, build a Worship House and "
        'order "ordain", which costs half of each resource and works once a round.',
        ["shamen", "ordain", "ordaining", "spare shaman", "+1", "(+1)", "plus one", "brackets"],
    )


def _sheet(options: Options, income: dict[str, int] | None) -> Iterator[Topic]:
    meanings: dict[Resource, tuple[str, list[str]]] = {
        "people": (
            "People eat 1 Food each a round, and score in a battle if you have 100 more than the "
            "enemy. They are your army, and have no maximum. With none you cannot build, breed or "
            "attack. Breeding brings more.",
            ["population", "person", "pop", "soldiers", "troops", "recruit", "army", "warriors"],
        ),
        "food": (
            "Food feeds your People, 1 each a round, and what is left is kept. It scores nothing "
            "in a battle.",
            ["eat", "eaten", "feed", "meal"],
        ),
        "building": (
            "Building is the material that you spend on buildings. It scores in a battle if you "
            "have twice the enemy's.",
            ["materials", "building points", "bld"],
        ),
        "tech": (
            "Tech pays for buildings, and there is nothing to research. The higher Tech scores 100 "
            "in a battle.",
            ["technology", "research"],
        ),
        "magic": (
            "Magic pays for buildings, and casts no spells. The higher Magic scores 100 in a "
            "battle.",
            ["mana", "spell"],
        ),
    }
    for key, (meaning, aliases) in meanings.items():
        parts = [meaning, _sources(options, key)]
        if income and income[key] > 0:
            parts.append(f"Your buildings bring {income[key]:,} a round.")
        yield Topic(key, " ".join(filter(None, parts)), aliases)
    yield Topic(
        "sheet",
        f"Your sheet has five resources, {listing([key.title() for key in RESOURCES])}, and your "
        "Shamans in brackets. An arrow shows the round's change. Every sheet is public. You need "
        "not post yours, but the judge checks it if you do. What you do not spend carries over.",
        ["resources", "arrows", "triangles", "standings", "stats", "meter"],
    )


def _sources(options: Options, key: Resource) -> str:
    """The cheapest buildings that yield a resource."""
    buildings = [
        building
        for name, building in options.buildings.items()
        if options.yields[name].get(key) and not building.formula and not building.upkeep
    ]
    buildings.sort(key=lambda building: sum(building.cost.values()))
    titles = [building.title for building in buildings[:_MOST_SOURCES]]
    return f"The cheapest sources are: {listing(titles)}." if titles else ""


def _the_round(options: Options, income: dict[str, int] | None) -> Iterator[Topic]:
    found = f"finds {options.gather_yield:,} Food" if options.gather_yield else "finds nothing here"
    yield Topic(
        "gathering",
        f'The order "gather" {found}. It costs nothing, and works once a round beside your others.',
        ["gather", "forage", "foraging", "fish", "hunt"],
    )
    own = f" Yours bring {amounts(income, '+') or 'nothing'} a round." if income else ""
    yield Topic(
        "income",
        "Income is what your buildings yield. It comes every round before the meal, starting in "
        f"the round in which you build them, since none takes long to finish.{own}",
        [
            *("yields come", "production", "start producing", "earn", "start working"),
            *("building take", "buildings take", "take to build", "round mean"),
        ],
    )
    upkept = [building.title for building in options.buildings.values() if building.upkeep]
    yield Topic(
        "upkeep",
        f"Upkeep is paid every round for each {' or '.join(upkept) or 'building that has one'}, "
        "and for no other building. What you cannot pay is forgiven.",
        ["maintenance"],
    )
    wiping = (
        "Some buildings empty your Tech or your Magic when you build them: it drops to 0 once, and "
        "its income goes on. Ask about a building to see whether it does."
    )
    aliases = ["empty", "empties", "emptied", "wipe", "wiped"]
    yield Topic("emptying", wiping if options.wipes else house_rule(options, "wipes"), aliases)
    limit = "You may buy any number of buildings a round."
    if options.build_limit:
        limit = house_rule(options, "build_limit")
    yield Topic(
        "buying",
        f'To buy buildings, write "build 2 farms" or "build max farms". {limit} They are paid for '
        "in the sequence that you wrote them, and if you cannot pay for all, you get as many as "
        'you can. None can be sold or pulled down. "!rules" lists them.',
        [
            *("limit", "max", "many buildings", "what buildings", "which buildings", "sell"),
            *("demolish", "do i build", "how many things", "too expensive", "cant pay"),
        ],
    )
    yield Topic(
        "sequence",
        "Each round runs in this sequence for all tribes at once: diplomacy, items, building, "
        "launches, income, the meal, births, boosters, battles. It never matters who posts first. "
        "One post can hold many orders, so you can build and attack in the same turn.",
        [
            *("turn order", "goes first", "post first", "happens first", "a round work", "phases"),
            *("same turn", "many orders"),
        ],
    )
    yield Topic(
        "start",
        f'{house_rule(options, "sheet")} Food is the first need, and "what should I do?" gets you '
        "a turn to copy.",
        ["starting", "first turn"],
    )
    yield Topic(
        "describing",
        'To describe your tribe, write lines that start "Name of the People:", "Style:" and '
        '"Backstory:". They change nothing in the game.',
        ["backstory", "style", "describe", "name my", "rename", "tribe name", "name of the people"],
    )


def _awards(tribe: Tribe | None) -> Iterator[Topic]:
    held = f" You hold {listing(tribe.held_titles)}." if tribe and tribe.held else ""
    yield Topic(
        "boosters",
        "A booster is a reward that comes by itself, once, when you meet its condition. One that "
        f"is held waits until it can take effect.{held} You can ask about each: "
        f"{', '.join(booster.title for booster in BOOSTERS.values())}.",
        ["bonus", "bonuses", "achievement", "held"],
    )
    ready = f" You have unlocked {listing(tribe.item_titles)}." if tribe and tribe.items else ""
    yield Topic(
        "items",
        'An item unlocks by itself, and from the next round you can play it once, with "use ITEM".'
        f"{ready} You can ask about each: {', '.join(item.title for item in ITEMS.values())}.",
        ["unlock", "unlocked", "last stand"],
    )

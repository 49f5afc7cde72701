"""What a player can ask about: here the rules, and the words of the sheet and the reports."""

from collections.abc import Iterator

from pbp.api import Topic, counted, listing

from .data import (
    CITY_TAX,
    IMMUNE_ROUNDS,
    LONGEST_ROUTE,
    MOST_UNITS,
    PLAGUE_PERCENT,
    TRANSPORT_ROOM,
    TREATMENTS_TO_CURE,
)
from .house_rules import plain_rules
from .map_topics import map_topics
from .options import Options
from .price_topics import price_topics
from .state import World

_CAMPAIGN = (
    Topic(
        "movement",
        'Units move one sector a round: north, south, east or west. Write "move army to H-10", or '
        '"move 2 knights from G-12 to H-10". The judge finds the way, and the route goes on by '
        "itself each round. To attack, move into the enemy's sector. Any number of units can "
        "share a sector.",
        [
            *("move", "moving", "march", "travel", "speed", "diagonal", "diagonally", "invade"),
            *("stack", "far can units", "far can my", "far can i", "fast"),
        ],
    ),
    Topic(
        "capture",
        "You capture a sector when your troops are in it and no enemy is left there. Its city and "
        "buildings become yours, but none of its people, and none of the enemy's gold. It stays "
        "yours when you march on, so you need leave no troops behind.",
        [
            *("conquer", "take land", "take a sector", "take over", "more land", "expand", "claim"),
            *("take a city", "loot", "plunder", "leave troops", "leave units", "occupy"),
        ],
    ),
    Topic(
        "alliance",
        "Every nation is your enemy until you are allies. An alliance needs both to order it, as "
        'in "ally Jorg", in the same round or one after the other. Allies share sectors without '
        'fighting, and take no land from each other. "break Jorg" ends it when the round does. '
        "You can move through an ally's land, but allies do not win together. A bot answers an "
        "offer in the next round, and says why. Your report lists your allies as friends.",
        ["ally", "allies", "allied", "peace", "truce", "treaty", "diplomacy", "enemy", "friend"],
    ),
    Topic(
        "ships",
        "Ships are transports and galleons. They need lumber and a city on the coast, and stay at "
        f"sea. A transport carries {TRANSPORT_ROOM:,} people, who do not fight and who drown if it "
        'sinks. To cross, write "board army fleet", "move fleet to D-8" and "land army C-8" in one '
        "post: the troops land in the round after the ships arrive.",
        [
            *("boat", "fleet", "navy", "sea", "ocean", "water", "sail", "board", "boarding"),
            *("aboard", "landing", "land troops", "beach", "island", "drown", "drowned", "port"),
        ],
    ),
    Topic(
        "route",
        "A route is the way that a unit still has to go. It stands until the unit arrives, gets a "
        f'new one, or is stopped with "halt". It can be {LONGEST_ROUTE} sectors long. Your report '
        "lists it beside the unit, and the beach of any that waits to land.",
        ["halt", "path"],
    ),
    Topic(
        "defending",
        "Units defend their sector without any order, and a city gives them no bonus. Recruits "
        'fight in the round that you raise them. "defend G-12 with army" brings troops there by '
        "your own and your allies' land alone.",
        ["defend", "garrison", "guard", "protect", "fortify", "wall", "reinforce"],
    ),
    Topic(
        "contested",
        "A sector is contested while an enemy stands in it. You cannot build there, and your "
        "troops can retreat from it only onto your own or an ally's land.",
        ["uncontested", "retreat", "flee", "withdraw", "run away"],
    ),
    Topic(
        "head-on",
        "When two enemies would swap sectors, they meet head-on. The group with less HP is held "
        "back, and the battle is fought in its sector.",
        ["head on", "held back", "swap"],
    ),
    Topic(
        "precedence",
        "Precedence is a shuffle of the nations, made anew each round. It only breaks ties, as "
        "when two equal forces meet head-on.",
    ),
    Topic(
        "stats",
        "A unit's stats are written Attack/Defence/HP, as in 3/3/3. It hits on a d10 roll at or "
        "under its Attack, and defends on one at or under its Defence. HP is the damage that it "
        "can take before it dies. Race, terrain and research change the first two. The third is "
        'its full HP, and "(at 2 HP)" after a name is what a wounded unit has left.',
        [
            *("hp", "hit points", "health", "defence", "defense", "attack value", "a/d/hp"),
            *("three numbers", "numbers in brackets", "numbers after", "slashes"),
        ],
    ),
    Topic(
        "unit names",
        "Each unit has a name, such as U3, which your report lists by sector. You can use it in "
        'orders, as in "move U3 to H-10". In the rolls of a battle, Ha3 is U3 of Hal.',
        ["u number", "unit number", *(f"U{number}" for number in range(1, MOST_UNITS + 1))],
    ),
    Topic(
        "sector",
        'A sector is one square of the map, named by its column and row, as in "G-12" or "g12". '
        "Land that nobody holds is neutral, and goes to whoever enters it.",
        ["tile", "territory", "coordinates", "neutral"],
    ),
    Topic(
        "sequence of a round",
        "In a round, your orders are first paid as written, from what you had when it opened. "
        "Then everyone moves at once, battles are fought and land is taken. Last, buildings "
        "yield, units eat, civilians grow, and new buildings and research are finished. You can "
        "give as many orders as you can pay for, and build and attack in the same turn.",
        [
            "turn order",
            "what order",
            "which order",
            "order of play",
            "phase",
            "sequence",
            "round work",
            "turn work",
            "same turn",
            "many orders",
        ],
    ),
    Topic(
        "disband",
        'To disband a unit, write "disband U3". Its people become idle again and its upkeep ends, '
        "but no gold comes back.",
        ["dismiss"],
    ),
    Topic(
        "demolish",
        'To demolish a building, name it and its sector, as in "demolish 1 mine G-12". That frees '
        "its workers and its room at once, but no gold comes back.",
        ["raze", "tear down"],
    ),
    Topic(
        "leader",
        'Your leader is only for the story. Name one with a line such as "Leader: Queen Maud".',
        ["ruler"],
    ),
    Topic(
        "trade",
        "Lerth has no trade: gold, food and lumber cannot be bought, sold or given away, even to "
        "an ally.",
        ["sell", "gift", "market", "lend", "give gold", "give food", "send gold", "send food"],
    ),
    Topic(
        "scouting",
        "You need no scouts or spies, for there is no fog of war: you can see every nation's "
        "units, routes and books. Only the orders that other players mail for the open round are "
        'hidden, as yours are. Ask about a nation or a sector, or write "full report".',
        [
            *("scout", "spy", "spies", "fog", "fog of war", "explore", "hidden", "see enemy"),
            *("see the enemy", "see my orders", "see my units", "see my army", "see my moves"),
        ],
    ),
    Topic(
        "meeting",
        "When two hostile armies meet, or both move into the same sector, they fight a battle "
        "there. Two that would swap sectors meet head-on, and cannot slip past each other. Allies "
        "share the sector in peace.",
        ["meet", "armies meet", "units meet", "same sector", "same square", "collide", "run into"],
    ),
    Topic(
        "splitting",
        'To split an army, name those who go, as in "move 2 knights from G-12 to H-10", or those '
        'who stay, as in "move army to H-10 except 2 archers". Units in one sector fight together.',
        ["split", "divide", "detach", "merge", "combine", "except", "part of my army"],
    ),
    Topic(
        "abilities",
        "Units differ only in their price, stats and upkeep. No archer can shoot from a distance "
        "or at range, no wizard can cast spells or magic, and no unit gains experience or levels.",
        ["shoot", "range", "ranged", "spell", "magic", "experience", "level up", "veteran", "xp"],
    ),
    Topic(
        "odds",
        "The odds are worked out by fighting the battle many times with practice dice. The likely "
        "losses leave out the best and the worst sixth of those trials. A forecast knows nobody's "
        "new orders, so recruits or reinforcements can upset it.",
        ["forecast", "likely losses", "chance to win", "trial battle", "percentage"],
    ),
    Topic(
        "standings",
        "The standings rank the nations by their capitals. The number in brackets after a nation "
        "is how many sectors it holds, which breaks a tie.",
        ["ranking", "score", "number after my name", "number next to my name"],
    ),
    Topic(
        "sheet",
        "On your sheet, the arrow or triangle next to a number is its change in the last round, "
        'and "+5 a round" is your income less your upkeep. What is unspent carries over. In your '
        'books, "G-8 ×2" is two buildings in G-8.',
        [
            *("triangle next to", "triangle beside", "arrow next to", "arrow beside"),
            *("round mean", "unspent", "left over", "save up", "x2", "x3", "x4", "x5"),
        ],
    ),
)


def topics(options: Options, world: World, seat: str | None) -> list[Topic]:
    """Every topic. A nation that is out of the game is told what a moderator is."""
    seat = seat if seat in world.living() else None
    return [
        *_war(options, world, seat),
        *_economy(options, world, seat),
        *_CAMPAIGN,
        *price_topics(options, world, seat),
        *map_topics(options, world, seat),
    ]


def _war(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    rules = plain_rules(options)
    goal = f"{rules['victory_capitals']} {rules['round_limit']}"
    if options.round_limit:
        goal += " Then the most capitals win; a tie goes by sectors, and then by civilians."
    if seat:
        goal += f" You hold {counted(len(world.capitals_of(seat)), 'capital')}."
    yield Topic("goal", goal, ["last round", "round limit", "many rounds", "game last", "tie"])
    yield Topic(
        "elimination",
        f"{rules['annexation']} Its units vanish.",
        [
            *("eliminated", "knocked out", "out of the game", "last city"),
            *("annex", "annexed", "annexation"),
        ],
    )
    yield Topic(
        "battle",
        f"Enemies in the same sector fight. {rules['battle_passes']} In a pass, every unit attacks "
        "a random enemy. Both roll a d10, and succeed at or under their Attack or Defence. A hit "
        "deals 2 HP, or 1 if it is defended, and a defended miss costs the attacker 1. Survivors "
        "fight on next round. To attack, move into the enemy's sector.",
        ["attack", "attacking", "damage", "d10", "exchange", "passes"],
    )
    loss = "If you lose yours, you play on while you have another city."
    if options.annexation:
        loss = rules["annexation"]
    capital = (
        "The twelve cities that the game begins with are the capitals, and holding them wins it. "
        f"A new city is never one. {loss}"
    )
    if seat:
        capital += f" You hold {listing(world.capitals_of(seat)) or 'none'}."
    yield Topic("capital", capital, ["capitol", "capital city"])
    limit = f"A nation can have {MOST_UNITS}."
    if options.troops_per_sector:
        limit = (
            f"{rules['troops_per_sector']} Losing land removes none, and one that you disband "
            "makes room from the next round."
        )
    yield Topic(
        "units",
        f"The units are {listing(f'{k}s ({u.gold:,} gold)' for k, u in options.units.items())}. "
        'Recruit them in a city, as in "recruit 2 soldiers". They fight and eat at once, and move '
        f"from the next round. {limit}",
        ["recruit", "recruiting", "army", "troops"],
    )
    strengths = (f"{k} {u.attack}/{u.defence}/{u.hp}" for k, u in options.units.items())
    yield Topic(
        "comparison",
        f"Before race and research, Attack/Defence/HP are: {listing(strengths)}. Higher is "
        "stronger, but each unit attacks once in a pass, so numbers count too.",
        [
            "strongest",
            "best unit",
            "best troops",
            "unit is best",
            "units are best",
            "compare units",
        ],
    )
    yield Topic(
        "healing",
        "Healing costs 1 gold an HP, and for a ship 1 lumber as well. Units never heal by "
        f'themselves. {rules["heal_anywhere"]} "heal all" goes on every round until you write '
        '"stop healing".',
        ["heal", "repair", "wounded", "hurt", "injured"],
    )
    yield Topic(
        "plague",
        "Undead troops on your land bring the plague. Your civilians stop growing, and "
        f'{PLAGUE_PERCENT}% die in each later round without treatment. Write "treat": '
        f"{TREATMENTS_TO_CURE} payments cure it, and make you immune for {IMMUNE_ROUNDS} rounds.",
        ["disease", "sickness", "infected", "infection", "immune", "immunity"],
    )


def _economy(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    def stock(key: str, text: str, *aliases: str) -> Topic:
        if seat:
            have, net = world.nations[seat].stock(key), options.forecast(world, seat)[key]
            text += f" You have {have:,}, which changes by {net:+,} a round."
        return Topic(key, text, aliases)

    def needing(key: str) -> str:
        return listing(f"{k}s" for k, u in options.units.items() if u.upkeep == key) or "no units"

    gold = f"Gold pays for everything. It comes from mines, and {CITY_TAX} a round from each city."
    yield stock("gold", gold, "money", "income", "tax", "coin")
    yield stock("food", f"Food comes from farms. It feeds {needing('food')}, but not civilians.")
    lumber = f"Lumber comes from yards. It builds ships, and is the upkeep of {needing('lumber')}."
    yield stock("lumber", lumber, "timber")
    yield Topic(
        "upkeep",
        f"Upkeep is 1 food a round for {needing('food')}, and 1 lumber for {needing('lumber')}. "
        "The oldest units are supplied first. Each of the others loses 1 HP, and dies at 0.",
        [
            *("starve", "starving", "starvation", "hunger", "hungry", "feed", "eat", "supplies"),
            *("unsupplied", "out of food", "food short", "shortage", "maintenance"),
        ],
    )
    yield Topic(
        "buildings",
        "The buildings are farms for food, mines for gold and yards for lumber. They stand on "
        "your own land, need idle people as workers, and yield from the next round. "
        + plain_rules(options)["buildings_per_sector"],
        ["unfinished", "construction", "room"],
    )
    yield Topic(
        "research",
        f"You can research {listing(options.research)}. Each is bought once, in any sequence, and "
        "works from the next round, so none takes long. Ask about one for its price.",
        ["technology", "tech", "upgrade", "improvement"],
    )
    growth = "each round"
    if seat:
        growth = f"by {options.races[world.nations[seat].race].growth}% a round"
    yield Topic(
        "civilians",
        f"Civilians are all your people who are not in units. They grow {growth}, unless they "
        "have the plague. Your population is the civilians and the military together.",
        ["population", "growth", "grow", "more people", "citizens"],
    )
    yield Topic(
        "idle",
        "Idle people are the civilians who do not work in a building. New buildings and units "
        "take their people from the idle. With too few civilians, farms are staffed first, then "
        "mines, then yards, and a building that has no workers yields nothing.",
        ["idle people", "unemployed", "workers", "labour", "labor"],
    )
    yield Topic(
        "military",
        "Military, on your sheet, is the number of people who serve in your units. They are not "
        "civilians, so they neither work nor add to your growth.",
    )

"""Help on battles and on dealings between tribes."""

from collections.abc import Iterator

from pbp.api import Topic

from .data import BOAT_LOAD, BOOSTERS, amounts
from .diplomacy import LONGEST_TREATY, MOST_TREATIES
from .options import Options
from .state import Islands, Tribe


def battles(options: Options, view: Islands) -> Iterator[Topic]:
    yield Topic(
        "battle",
        "A battle goes to the side with more points, and chance plays no part. "
        "A side scores 100 for each Shaman, 100 for "
        "each full hundred People of lead, 100 each for higher Tech and higher Magic (50 if "
        "equal), 100, 200 or 300 for two, three or four times the Building, and any boosters.",
        ["points", "score", "scored", "scoring", "dice", "luck", "random", "stronger", "strength"],
    )
    peace = ""
    if view.round <= options.peace_rounds:
        peace = f" Nobody may attack before round {options.peace_rounds + 1}."
    yield Topic(
        "attack",
        'To attack, write "attack ISLAND by swimming", "by boat" or "by bridge". Swimmers need '
        f"nothing, and fight three rounds later. Boats land {BOAT_LOAD} People each, and fight in "
        "the next round. A Bridge fights at once. You can have one expedition at a time, and "
        f"cannot call it back; its People still eat and defend at home.{peace}",
        [
            *("attacking", "invade", "invasion", "swim", "swimming", "swimmer", "travel"),
            *("expedition", "launch", "landing", "peace", "retreat", "called off", "recall"),
        ],
    )
    yield Topic(
        "defence",
        "Your island defends itself with your whole sheet, and needs no order. To strengthen it, "
        "raise your Tech, Magic, Building or People before the landing. The order "
        '"defend" adds your sheet to your ally\'s defence for that round only. It risks nothing, '
        "and earns half the spoils.",
        ["defend", "defense", "defending", "protect", "attacks me", "attacked", "help my ally"],
    )
    yield Topic(
        "conquest",
        "In a conquest the winning attacker takes the island, and all the loser's resources, "
        "buildings and held boosters, but not its Shamans or items. A tribe with no island left "
        "is out of the game.",
        ["conquer", "conquered", "capture", "take an island", "lose my island", "eliminated"],
    )
    yield Topic(
        "defeat",
        "An attacker that is defeated loses half its People and a spare Shaman, and gives half of "
        "one resource to the defender. A defender that is defeated loses the island, with all its "
        "resources and buildings.",
        ["i lose", "we lose", "failed attack", "attack fails", "lose a battle", "lose an attack"],
    )
    yield Topic("draw", "Equal points make a draw, which costs nobody anything.", ["tie", "tied"])
    yield Topic(
        "void",
        "An attack is void if its own tribe is outscored at home in the same round. It then wins "
        "nothing and costs nothing.",
        ["voided", "attack each other", "outscored"],
    )
    yield Topic(
        "rival attacks",
        "If two tribes that are not allies attack the same island in one round, each fights its "
        "own battle against the whole defence. If both win, the wider margin takes the island.",
        ["same island", "both attack", "two attacks", "two attackers"],
    )
    yield Topic(
        "casualties",
        "Nobody is wounded, so there is nothing to heal or repair. People die in a battle if "
        "their attack is defeated, and then half of them do. Breeding replaces them.",
        ["heal", "healing", "wounded", "repair", "die in battle", "die in a battle", "losses"],
    )
    yield Topic(
        "fleet",
        f"You need one Boat for every {BOAT_LOAD} People who are to land, and "
        '"build enough boats" buys those that you lack now. Boats are not used up: they come back, '
        "and you can reuse them in every attack.",
        ["many boats", "enough boats", "boats come back", "reuse", "lose my boats", "ship", "navy"],
    )
    yield Topic(
        "scouting",
        'You need no scout or spy, since every sheet is public: ask "what does NAME have?". '
        "You know of an attack on you once it sets out, but one by Bridge gives no warning. Other "
        "players cannot see the orders that you mail until the round closes.",
        [
            *("scout", "spy", "spies", "explore", "fog of war", "hidden", "warning", "warned"),
            *("see my orders", "know if someone attacks", "know if i am attacked"),
        ],
    )
    yield Topic(
        "map",
        "There is no map, and no island is closest: each is equally far from every other. Each "
        "has the name of the tribe that began on it.",
        ["distance", "closest", "nearest", "far", "neighbour", "neighbor"],
    )
    yield Topic(
        "spoils",
        "Spoils are half of one resource of an attacker that you beat. They are Building, until "
        'you order "spoils food", "spoils tech" or "spoils magic".',
        ["loot", "plunder", "steal", "raid"],
    )
    yield Topic(
        "splitting",
        'With two islands you may split your forces, and attack "with 50%"; with three, with any '
        "share. Only that share fights or is lost. Your Shamans and your defence stay whole.",
        ["split", "percent", "percentage", "half my army", "part of my"],
    )
    yield Topic(
        "forecast",
        "A forecast plays the coming rounds by the real rules, with your orders and none by anyone "
        "else. It counts income, meals, births and boosters. What others order will change it.",
        ["prediction"],
    )


def diplomacy(view: Islands, tribe: Tribe | None) -> Iterator[Topic]:
    own = f" Your ally is {tribe.ally}." if tribe and tribe.ally else ""
    yield Topic(
        "alliance",
        'An alliance begins when two tribes each order "ally" with the other\'s name, within a '
        f"round of each other. A tribe's first brings it {amounts(BOOSTERS['friendship'].gives)}. "
        "Allies can lend, build for each other, defend and attack together, but cannot share a "
        'conquest of all four. You can have one ally, until either orders "break", attacks the '
        f"other or loses an island.{own}",
        ["ally", "allies", "allied", "team up", "betray", "break an alliance", "diplomacy"],
    )
    treaties = tribe.treaties.items() if tribe else ()
    own = "".join(
        f" Yours with {who} holds to the end of round {last}."
        for who, last in treaties
        if last >= view.round
    )
    yield Topic(
        "treaty",
        f"A treaty bars attacks between two tribes for up to {LONGEST_TREATY} rounds, "
        'and cannot be broken. Both order "treaty ISLAND N" within a round of each other, '
        "and the shorter term "
        f"holds. You may sign {MOST_TREATIES} in a game, never twice with one tribe, and not after "
        f"an attack or with a debt between you.{own}",
        ["treaties", "truce", "peace treaty", "make peace", "pact"],
    )
    yield Topic(
        "ceasefire",
        "A ceasefire comes with the boosters Kingdom and Empire. For a few rounds, the ally of the "
        "tribe that was conquered cannot attack the conqueror.",
    )
    own = f" You owe {amounts(tribe.debt)}." if tribe and tribe.debt else ""
    yield Topic(
        "loans",
        'Loans are between allies only, as in "lend 50 food", and there is no other trade. '
        'Repaying is voluntary: "repay 50 food", or "repay 10 food each round". '
        f"A debt ends with the alliance.{own}",
        ["lend", "borrow", "repay", "debt", "owe", "trade", "instalment", "gift", "give food"],
    )
    yield Topic(
        "sponsoring",
        'To sponsor a building, write "build 2 farms for ALLY". You pay, your ally gets it, and '
        "you split its yield while the alliance lasts. Idols and Mechas cannot be sponsored.",
        ["sponsor", "sponsored", "build for", "shared with"],
    )
    yield Topic(
        "pooling",
        "Allies who land on one island in the same round pool their forces. If they lose, both "
        "pay. If they win, they halve the resources, and the one with more People takes the "
        'island, unless both order "claim for" the same tribe.',
        ["pool", "claim", "attack together", "joint attack", "gang up"],
    )

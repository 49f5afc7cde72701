"""What can be asked about: here the game as a whole, and the files beside this for the rest."""

from collections.abc import Iterator

from pbp.api import Topic, counted, listing

from .alerts import outline
from .data import MOST_DAYS
from .options import Options
from .secrets import condition
from .state import DRAW, WIN, World
from .topics_of_characters import character_topics
from .topics_of_fights import fight_topics
from .topics_of_powers import power_topics

_GOAL = ("end", "ending", "finish", "champion")


def topics(options: Options, view: World, seat: str | None) -> list[Topic]:
    own = view.characters.get(seat or "")
    own = own if own and own.made else None
    goal, *table = _campaign(view) if view.gm else _arena(options, view, seat)
    of_characters = list(character_topics(options, view, own, is_gm=bool(seat and seat == view.gm)))
    of_fights = list(fight_topics(options, view, own))
    of_powers = list(power_topics(options, view, own))
    # The judge lists the first dozen to someone whom it cannot answer.
    leading = [goal, *of_characters[:4], *of_fights[:4], of_powers[0], *table]
    rules = [*leading, *of_characters[4:], *of_fights[4:], *of_powers[1:]]
    taken = {topic.name.casefold() for topic in rules}
    return [*rules, *(npc for npc in _npcs(view) if npc.name.casefold() not in taken)]


def _arena(options: Options, view: World, seat: str | None) -> Iterator[Topic]:
    often = f" {options.seasons} times" if options.seasons > 1 else ""
    rounds = counted(view.matchdays(options.seasons), "round")
    yield Topic(
        "goal",
        f"The goal is to top the table once everyone has met everyone{often}, which takes {rounds} "
        f"of bouts. A win is worth {WIN} points and a draw {DRAW}. Those level at the top are "
        "separated by their bouts with each other, or else share the victory.",
        [*_GOAL, "arena", "season", "league", "tournament", "how many rounds", "game last"],
    )
    yield Topic(
        "standings",
        f"The standings give each seat's points, {WIN} for a win and {DRAW} for a draw. W-D-L "
        'counts its wins, draws and losses, and "Meets" names its next opponent.',
        ["table", "w d l", "wdl", "score", "scoring", "league points", "record", "meets"],
    )
    yield Topic(
        "opponent",
        _opponent(view, seat),
        ["rival", "next bout", "up against", "am i fighting", "fight next", "scout", "spy"],
    )
    yield Topic(
        "pairings",
        "Every bout is one against one, and the schedule is fixed, so you cannot choose your "
        "opponent. The arena has no teams or alliances, and you cannot trade with anyone, but two "
        "players can train together.",
        [
            *("schedule", "choose my opponent", "pick my opponent", "challenge", "team", "team up"),
            *("ally", "alliance", "trade with"),
        ],
    )
    lasting = "Unless you die, a lost" if options.lethal else "A lost"
    yield Topic(
        "defeat",
        f"{lasting} bout costs you only its {WIN} points. You still get its XP, heal fully between "
        "fights, and play on.",
        ["i lose", "losing", "lose a fight", "lose a bout", "between fights", "between bouts"],
    )
    yield Topic(
        "bye",
        "A bye is a round without a bout, which an odd number of seats gives to each in turn. It "
        "scores nothing, but you still train.",
    )
    yield Topic(
        "sealed",
        "Tactics sent by mail are sealed: no rival sees them before the bout, and afterwards the "
        'full report prints them. Sheets are public, so you can ask "show me NAME\'s sheet".',
        [
            "see my tactics",
            "see my orders",
            "their tactics",
            "his tactics",
            "her tactics",
            "private",
        ],
    )
    yield Topic(
        "weapon",
        "The arena has no weapons, armour or money. Describe your gear as you like: the dice "
        "come from your levels and powers alone.",
        ["sword", "bow", "gun", "gear", "equipment", "item", "gold", "money"],
    )


def _opponent(view: World, seat: str | None) -> str:
    if view.outcome:
        return "The season is over, so there is no next opponent."
    if not seat:
        pairs = [f"{one} meets {other}" for one, other in view.pairings(view.matchday)]
        return f"The next opponents are these: {listing(pairs)}."
    if not (foe := view.opponents.get(seat)):
        return "You have no opponent in the next bouts, but a bye."
    if not view.characters[foe].made:
        return f"Your next opponent is {foe}, who has no character yet."
    return f"Your next opponent is {foe}: {outline(view.characters[foe])}."


def _campaign(view: World) -> Iterator[Topic]:
    yield Topic(
        "goal",
        "A campaign has no winner: the goal is the story. The GM and the players post in turn "
        'until the GM ends it with "finale".',
        [*_GOAL, "campaign", "finale"],
    )
    yield Topic(
        "deeds",
        'A deed is anything that a character attempts outside the fighting, as in "do pick the '
        'lock". The GM answers it in the next round, in the story or with a check.',
        ["do something", "sneak", "search", "explore", "persuade", "climb", "roleplay"],
    )
    yield Topic(
        "check",
        "A check is a characteristic plus a die for each level of a skill, and must beat a "
        "difficulty or an opponent's roll. The GM calls for one, as in \"check everyone mind "
        'awareness vs 7". An average person rolls 3 to 8. A "passive" check is Mind plus the '
        'level of Awareness, with no dice. A "lifting" check is Strength and Body, and Boost '
        "Strength adds to it.",
        ["skill check", "difficulty", "passive", "opposed", "lifting"],
    )
    now = f' Scene {view.scenes} is "{view.scene}"' if view.scenes else ""
    yield Topic(
        "scene",
        'The GM begins a scene with "scene" and its text. Unless a fight is on, that clears the '
        f"positions, and NPCs leave until they are named again.{now}",
        ["where are we", "where am i"],
    )
    yield Topic(
        "GM",
        "The GM, or game master, sets the scenes, plays the NPCs and calls for checks and fights. "
        "The judge rolls them when the round closes. The GM and the players may also post in each "
        "other's rounds. Orders are public, but for those that set up an NPC.",
        ["game master", "dm", "sealed"],
    )
    yield Topic(
        "NPC",
        'An NPC is a character of the GM\'s, made as in "npc Ghoul strength 3, fighting 3". What '
        "is left out is average, and no budget of points applies. It takes a player's tactics, as "
        'in "retreat if hp below 25% as Ghoul".',
        ["monster", "villain", "creature"],
    )
    yield Topic(
        "starting a fight",
        'The GM starts a fight, or adds to one, as in "fight everyone vs Ghoul". It goes on in '
        'each of the GM\'s rounds until it is decided, or until "truce" ends it, with XP.',
        ["start a fight", "begin a fight", "start combat", "truce", "stop a fight", "end a fight"],
    )
    yield Topic(
        "weapon",
        'Only the GM hands out weapons. "weapon NAME 2" adds 2 damage dice in melee, "weapon NAME '
        '3 range 15" gives a shot of 3 dice up to 15 m, and 0 disarms. "attack" then uses it.',
        ["sword", "bow", "gun"],
    )
    yield Topic(
        "items and money",
        'The GM hands out items and money, as in "give NAME a silver key" and "give everyone 10 '
        'gold", and takes them back with "take the key from NAME". An item has no rules of its '
        'own. A player can "give" what they have to someone else.',
        ["item", "gear", "equipment", "inventory", "loot", "treasure", "money", "gold", "coins"],
    )
    yield Topic(
        "harm",
        'The GM writes "harm NAME 7", "harm NAME 2d6" or "heal NAME 4". Guard is taken off only '
        'with "against guard", and harm can kill. For a trap, put "harm whoever fails 2d6" below a '
        "check.",
        ["trap", "falling", "poison"],
    )
    yield Topic(
        "hidden figures",
        'With "hidden npc Ghoul strength 3", only the GM sees its figures and its dice, until '
        '"reveal Ghoul" or the end of the game. Players see how hurt it looks. For XP it counts '
        "as their equal.",
        ["hidden npc", "secret npc", "hidden monster", "reveal", "hidden roll"],
    )
    yield Topic(
        "narration",
        'The story in a post goes into the report. To end the turn with no other order, add "pass".'
        ' The GM can also write "narrate" and the text, which heads the report.',
        ["narrate", "end my turn"],
    )
    yield Topic(
        "days",
        f'It is day {view.day}. The GM lets days pass with "days 3", up to {MOST_DAYS} in a round '
        "and never during a fight. Each character spends them in training or in rest. After "
        '"days 3 without class", those who would be in class train alone.',
        ["time pass", "pass time", "skip time", "downtime"],
    )
    yield Topic(
        "award",
        'The GM awards XP as in "award everyone 5". It is spread as from a fight, unless a trait '
        "is named after the number.",
        ["give xp", "reward"],
    )


def _npcs(view: World) -> Iterator[Topic]:
    for name in view.npcs:
        npc = view.characters[name]
        if npc.looks:
            yield Topic(name, f"{name} is an NPC whose figures are hidden. It {condition(npc)}.")
        elif npc.present:
            state = "who is dead" if npc.dead else f"with {outline(npc)}"
            yield Topic(name, f"{name} is an NPC, {state}.")

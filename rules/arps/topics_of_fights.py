"""Topics on fights and tactics."""

from collections.abc import Iterator

from pbp.api import Topic, counted

from .data import REACH, STARTS
from .fights import EXCHANGES_WITH_A_GM
from .options import Options
from .state import Character, World
from .tactics import MOST_TACTICS


def fight_topics(options: Options, view: World, own: Character | None) -> Iterator[Topic]:
    yield Topic(
        "battle",
        "In a fight, each in turn moves and follows a tactic. In melee both roll Dexterity plus "
        "a die for each level of Fighting, and a hit deals a die for each point of Strength, less "
        "Guard. A side loses when all of it is at 0 HP or has yielded.",
        ["bout", "duel", "fighting work"],
    )
    standing = f" Yours are: {'; '.join(map(str, own.tactics))}." if own and own.tactics else ""
    yield Topic(
        "tactics",
        f"Tactics are up to {MOST_TACTICS} lines that say how you fight, the most special first, "
        'as in "retreat if hp below 25%" and then "attack". For each action you follow the first '
        "that is possible, or else close in and attack. They stand until you send new ones, "
        "which replace them all. To cancel or change one from an earlier round, send the whole "
        f"list as you want it.{standing}",
        ["strategy", "change tactics", "cancel a tactic", "remove a tactic"],
    )
    yield Topic(
        "sequence of tactics",
        "The order of tactics matters, since each action goes to the first that is possible. One "
        'marked "Never reached" stands below one that always applies. Boosts take no action, so '
        "you can use them at once with another power. If you send no tactics, your old ones "
        "stand; with none at all, you close in and attack.",
        [
            *("order of tactics", "order of my tactics", "never reached", "no tactics"),
            *("two powers", "many orders"),
        ],
    )
    yield Topic(
        "defence",
        "You defend without any order. In melee you parry or block with Dexterity and Fighting, "
        "and you dodge a shot with Speed and Evasion. Guard is then taken off the damage."
        + (" Deflection takes dice off a Blast." if options.powers else ""),
        ["defend", "defense", "defending", "block", "protect myself"],
    )
    yield Topic(
        "special moves",
        "There are no critical hits, and you cannot grapple, disarm, trip or feint. Describe a "
        "blow as you like: its dice come from your levels and powers.",
        ["critical", "critical hit", "crit", "grapple", "wrestle", "trip", "feint", "headshot"],
    )
    yield Topic(
        "conditions",
        "A condition limits a tactic. It compares hp, enemy hp, ep, distance or exchange with a "
        'number or a percentage, as in "retreat if hp below 25% and distance at most 3".',
        ["conditional", "only if", "only when"],
    )
    yield Topic(
        "rolls",
        "A roll is a characteristic plus a six-sided die for each level of a skill. The full "
        'report writes one as "2+(4 1 6)=13". The defender wins a tie.',
        ["dice", "d6", "tie", "numbers in brackets"],
    )
    yield Topic(
        "attack",
        '"attack" moves you up and strikes, for no EP. It hits if your Dexterity and Fighting '
        "roll beats the defender's, which is their parry. If you keep missing, raise those two."
        + (" A weapon with a range is fired instead." if view.gm else ""),
        ["parry", "parried", "hits", "to hit", "punch", "missing", "keep missing"],
    )
    yield Topic(
        "damage",
        "Damage in melee is a die for each point of Strength, less the target's Guard. A hit that "
        "does not pass Guard does no damage."
        + (" A Blast deals the dice that it was fired with." if options.powers else ""),
        ["dmg", "hit harder"],
    )
    pace = options.exchanges_per_post or (EXCHANGES_WITH_A_GM if view.gm else 0)
    pause = f"A fight pauses after {counted(pace, 'exchange')} a round"
    pause += ", or when someone drops." if view.gm else "."
    yield Topic(
        "exchange",
        "An exchange is one turn for each fighter: a move of their Speed in metres, and one "
        f"action. {pause if pace else 'A whole bout is fought in one round.'}",
        ["action", "in a turn", "is a turn"],
    )
    yield Topic(
        "initiative",
        "Initiative is Speed plus one die, rolled once for the fight. The highest acts first in "
        "every exchange, and those who tie roll again.",
        ["goes first", "go first", "turn order"],
    )
    yield Topic(
        "stalemate",
        f"In a stalemate, after {counted(options.exchange_limit, 'exchange')}, the side that has "
        "lost the smaller share of its HP wins. Equal shares are a draw.",
        [
            *("draw", "drawn", "share of hp", "time limit", "nobody wins", "fight last"),
            *("bout last", "long is a fight", "long is a bout"),
        ],
    )
    placed = ', unless the GM has written "place NAME at 16"' if view.gm else ""
    yield Topic(
        "distance",
        f"Distance is measured on a line of {view.length} m. The sides start at {STARTS[0]} m and "
        f"{STARTS[1]} m{placed}. Melee reaches {REACH} m, and you move your Speed each turn.",
        ["move", "movement", "position", "range", "reach", "metres", "meters", "wall", "place"],
    )
    yield Topic(
        "approach",
        '"approach" spends your move and your action on closing in, by up to twice your Speed.',
        ["close in", "get closer"],
    )
    yield Topic(
        "retreat",
        '"retreat" spends your move and your action on getting away, by twice your Speed. A wall '
        'stops you, and you stay in the fight; "yield" leaves it. To keep your distance, put '
        '"retreat if distance at most 3" first.',
        ["flee", "run away", "escape", "keep my distance", "keep away", "kite"],
    )
    yield Topic(
        "yield",
        '"yield" gives up the fight, and nobody attacks you after it. Give it a condition, as in '
        '"yield if hp below 25%", or you yield at once.',
        ["surrender", "give up", "concede", "forfeit"],
    )
    yield Topic(
        "hold",
        '"hold" or "wait" is the tactic of standing still. You parry and dodge as usual.',
        ["stand still"],
    )
    yield Topic(
        "forecast",
        "A forecast comes from fighting the fight many times with practice dice, so it is an "
        "estimate. It never uses sealed tactics or the round's own dice.",
        ["odds", "trials", "as a bot would"],
    )

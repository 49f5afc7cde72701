"""The odds of the fights that a seat can foresee."""

from collections.abc import Callable, Sequence

from pbp.api import Order, counted, listing

from . import tactics
from .creation import stock
from .directions import HIDDEN_NPC, MOST
from .grammar import for_player
from .options import Options
from .rehearsals import MOST_WORK, Ending, rehearse
from .state import Character, World
from .usual_tactics import usual_tactics

_BEAR_ON_A_FIGHT = (
    *(*tactics.VERBS, "deflect", "create"),
    *("scene", "npc", HIDDEN_NPC, "weapon", "place", "harm", "heal", "fight", "truce"),
)
_FEWEST_TRIALS = 3
_ENOUGH_TRIALS = 25
"""With fewer, the count is told in place of odds."""
_MOST_NAMED = 4

Preview = Callable[[Sequence[Order]], World]
"""A copy of the view as some orders of the seat's would leave it."""


def forecast(
    options: Options,
    view: World,
    seat: str,
    orders: Sequence[Order],
    against: str | None,
    preview: Preview,
) -> list[str]:
    orders = [order for order in orders if order.verb in _BEAR_ON_A_FIGHT]
    if view.outcome:
        return []
    if seat == view.gm:
        is_in_sight = against or view.fights or any(order.verb == "fight" for order in orders)
        return _for_gm(options, preview(orders), against) if is_in_sight else []
    foe = view.named(against) if against else _coming_foe(view, seat, orders)
    fight = view.fight_of(seat)
    is_under_way = bool(fight and (not against or foe in fight.side(1 - fight.fighters[seat].side)))
    if not is_under_way and foe in (None, seat):
        return []
    involved = fight.fighters if fight and is_under_way else [foe or seat]
    if hidden := [name for name in involved if view.characters[name].secret]:
        return [f"The GM keeps the figures of {listing(hidden)} hidden, so I can give no odds."]
    world = preview(orders)
    if not world.characters[seat].made:
        return ["You need a character before I can weigh a fight."]
    if world.gm:
        return _in_a_campaign(options, world, seat, None if is_under_way else foe)
    if fight and is_under_way:
        foe = fight.side(1 - fight.fighters[seat].side)[0]
    return _in_the_arena(options, world, seat, foe or "", is_under_way)


def _coming_foe(view: World, seat: str, orders: Sequence[Order]) -> str | None:
    """The next opponent in the arena. With a GM, whomever the orders attack."""
    if not view.gm:
        foe = None if view.setting_up or view.fights else view.opponents.get(seat)
        return foe if foe in view.living else None
    attacks = [order for order in orders if order.verb in ("attack", "blast")]
    named = [view.named(order.word("target")) for order in attacks if order.word("target")]
    if named:
        return next((name for name in named if name and not view.characters[name].out), None)
    npcs = _standing(view, view.npcs)
    return npcs[0] if attacks and len(npcs) == 1 else None


def _standing(world: World, names: Sequence[str]) -> list[str]:
    cast = world.characters
    here = [name for name in names if cast[name].present or cast[name].looks]
    return [name for name in here if cast[name].made and not cast[name].out]


def _in_the_arena(
    options: Options, world: World, seat: str, foe: str, is_under_way: bool
) -> list[str]:
    cast, assumed = world.characters, []
    if cast[seat].dead or cast[foe].dead:
        return [f"{seat if cast[seat].dead else foe} is dead, and fights no more."]
    if not cast[foe].made:
        cast[foe] = stock(options).character()
        assumed.append(f"{foe} plays the stock character")
    if world.fights and not is_under_way:
        for character in (cast[seat], cast[foe]):
            character.damage, character.spent, character.position = 0, 0, None
    _give_usual_tactics(options, cast[foe], cast[seat])
    assumed.append(f"{foe}, whose tactics are sealed, fights as a bot would")
    if not cast[seat].tactics:
        assumed.append("you make plain attacks")
    endings = rehearse(options, world, [[seat], [foe]], is_under_way, MOST_WORK)
    odds = _odds(endings, f"Against {foe}, you win", [seat], "you die")
    return [f"{odds} This assumes that {', and that '.join(assumed)}."]


def _give_usual_tactics(options: Options, own: Character, foe: Character) -> None:
    grammar = for_player((), False, options.powers, False)
    own.tactics = [advice.order for advice in usual_tactics(options, own, foe, grammar)]
    own.deflect = MOST


def _in_a_campaign(options: Options, world: World, seat: str, foe: str | None) -> list[str]:
    """Of the seat's fight if `foe` is None, and else of one that the GM has yet to start."""
    if foe is None:
        fight = world.fights[0]
        sides = [fight.side(fight.fighters[seat].side), fight.side(1 - fight.fighters[seat].side)]
        if not all(_standing(world, side) for side in sides):
            return []
        endings = rehearse(options, world, sides, True, MOST_WORK)
        who = "you win" if len(sides[0]) == 1 else "your side wins"
        lead = f"If no tactics change, {who} against {_names(_standing(world, sides[1]))}"
        return [_odds(endings, lead, [seat], "you die")]
    if down := [name for name in (seat, foe) if world.characters[name].out]:
        return [f"{down[0]} is {'dead' if world.characters[down[0]].dead else 'out'} already."]
    if not world.characters[foe].made:
        return [f"{foe} has no character yet."]
    party = [seat] if foe in world.players else _standing(world, world.players)
    alone = f"If the GM starts a fight with {foe} and no tactics change, you win alone"
    if party == [seat]:
        endings = rehearse(options, world, [party, [foe]], False, MOST_WORK)
        return [_odds(endings, alone, [seat], "you die")]
    return [
        _odds(rehearse(options, world, [side, [foe]], False, work), lead, [seat], "you die")
        for side, lead, work in (
            ([seat], alone, MOST_WORK // 2),
            (party, "The whole party wins that fight", MOST_WORK // 2),
        )
    ]


def _for_gm(options: Options, world: World, against: str | None) -> list[str]:
    """Of the fight that is on; or of the party against an NPC, or a player against the NPCs."""
    name = world.named(against) if against else None
    if (against and not name) or not (name or world.fights):
        return []
    fight = world.fight_of(name) if name else world.fights[0]
    if fight:
        sides = [fight.side(0), fight.side(1)]
        sides.sort(key=lambda side: not set(side) & set(world.players))
    elif name in world.players:
        sides = [[name], _standing(world, world.npcs)]
    else:
        sides = [_standing(world, world.players), [name or ""]]
    able = [[n for n in side if not world.characters[n].out] for side in sides]
    if not all(able):
        return []
    endings = rehearse(options, world, sides, bool(fight), MOST_WORK)
    beats = "beats" if len(able[0]) == 1 else "beat"
    lead = f"If no tactics change, {_names(able[0])} {beats} {_names(able[1])}"
    return [_odds(endings, lead, world.players, "a player's character dies")]


def _names(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return listing(names)
    return listing([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} others"])


def _odds(endings: Sequence[Ending], lead: str, watched: Sequence[str], death: str) -> str:
    """`lead` and how often it came true, then the length, and how often one of `watched` died."""
    trials = len(endings)
    if trials < _FEWEST_TRIALS:
        return "The fight is too large for me to work out its odds."
    text = f"{lead} {_how_often(sum(one.winner == 0 for one in endings), trials)}."
    text += f" It usually takes {_usual_length(endings)}"
    if 10 * (draws := sum(one.winner is None for one in endings)) >= trials:
        text += f", and is drawn {_how_often(draws, trials)}"
    if deaths := sum(not one.dead.isdisjoint(watched) for one in endings):
        text += f", and {death} {_how_often(deaths, trials)}"
    return f"{text}."


def _usual_length(endings: Sequence[Ending]) -> str:
    """The range of exchanges that leaves out the shortest and the longest tenth of the trials."""
    lengths = sorted(one.exchanges for one in endings)
    tail = len(lengths) // 10
    low, high = lengths[tail], lengths[-1 - tail]
    most = counted(high, "exchange")
    return f"{low} to {most}" if low < high else most


def _how_often(count: int, trials: int) -> str:
    if trials < _ENOUGH_TRIALS:
        return f"in {count} of {trials} trials"
    tenths = (20 * count + trials) // (2 * trials)
    if tenths == 0:
        return "less than 1 time in 10"
    if tenths == 10:
        return "more than 9 times in 10"
    return f"about {counted(tenths, 'time')} in 10"

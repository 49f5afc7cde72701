"""Orders from bots, governors and stand-ins, which are also those that reports suggest."""

from collections.abc import Iterator

from pbp.api import Advice, Brief, Grammar, Order

from . import tactics
from .creation import Draft, fitted, stock
from .data import BASES, BUILDS, CHARACTERISTICS, SKILLS
from .experience import obstacle
from .grammar import STOPGAP
from .options import Options
from .state import Character, World
from .training import TRAINER_LEVEL, level_of
from .usual_tactics import shoots, usual_tactics

_LOTS = [*BUILDS, *(name for name, build in BUILDS.items() if not build.get("rare"))]
"""What a bot draws its build from. A rare one is in it once, and every other twice."""


def advise(
    options: Options, view: World, seat: str, grammar: Grammar, brief: Brief
) -> Iterator[Advice]:
    if seat == view.gm:
        yield from _for_gm(view, grammar, brief)
        return
    given, character = {order.verb for order in brief.given}, view.characters[seat]
    if "create" in given or not brief.areas:
        return
    if not character.made:
        yield from _character(options, view.seats.index(seat), grammar, brief)
        return
    habits: list[Advice] = []
    if "tactics" in brief.areas and not given & {*tactics.VERBS, "deflect"}:
        habits += _tactics(options, view, seat, grammar, brief)
    if "training" in brief.areas and not given & {"train", "teach", "rest"}:
        habits += _training(view, character, grammar, brief)
    changes_nothing = [one.order for one in habits] in ([], character.tactics)
    if brief.stand_in and not changes_nothing:
        yield Advice(grammar.order(STOPGAP), "the orders below last for this turn only")
    yield from habits


def _for_gm(view: World, grammar: Grammar, brief: Brief) -> Iterator[Advice]:
    """The story is the GM's alone; all that can be done for them is to let the hurt rest."""
    party = [view.characters[seat] for seat in view.living]
    quiet = not view.fights and not brief.given and not any(one.deeds for one in party)
    npcs = [view.characters[name] for name in view.npcs]
    if any(npc.present and npc.tactics and not npc.out for npc in npcs):
        return
    if quiet and "training" in brief.areas and any(one.damage for one in party):
        yield Advice(grammar.order("days", days=1), "someone is hurt, and nothing is afoot")


def _character(options: Options, place: int, grammar: Grammar, brief: Brief) -> Iterator[Advice]:
    draft: Draft = stock(options)
    reason = "the stock character"
    if not brief.peaceful and not brief.given:
        # Counting on from the seat's place gives bots that draw alike different builds.
        name = _LOTS[(place + brief.random.randrange(len(_LOTS))) % len(_LOTS)]
        build = BUILDS[name]
        draft, reason = fitted(options, build["levels"], build["powers"]), f"a {name}"
    lines = [
        [f"{trait} {draft.levels[trait]}" for trait in group if draft.levels.get(trait, 1) > least]
        for group, least in ((CHARACTERISTICS, 0), (SKILLS, 1))
    ]
    lines.append([power.split()[1] if power in BASES else power for power in draft.powers])
    for traits in filter(None, lines):
        yield Advice(grammar.order("create", traits=traits), reason)


def _tactics(
    options: Options, view: World, seat: str, grammar: Grammar, brief: Brief
) -> Iterator[Advice]:
    own, foe, fight = view.characters[seat], _foe(options, view, seat), view.fight_of(seat)
    if view.gm and not fight and not own.out and not brief.peaceful:
        yield from _first_aid(view, seat, grammar)
    # Outside a fight, some of those that stand would be taken as powers to use at once.
    if own.out or (view.gm and not fight and own.tactics):
        return
    if brief.peaceful and _should_fall_back(view, seat):
        hurt = ["hp at most 25%"]
        yield Advice(grammar.order("retreat", condition=hurt), "let the others take the blows")
    keeps = brief.peaceful and bool(own.tactics)
    if keeps:
        standing = (_for_the_next_bout(view, seat, grammar, order) for order in own.tactics)
        yield from (Advice(order, "the tactics that stand") for order in standing)
    else:
        yield from usual_tactics(options, own, foe, grammar)
    if "deflection" in own.powers and not own.deflect and ("blast" in foe.powers or not keeps):
        yield Advice(grammar.order("deflect", dice="max"), "a die removed costs little")


def _for_the_next_bout(view: World, seat: str, grammar: Grammar, order: Order) -> Order:
    """A tactic without the name of a past opponent. In the arena it serves for any foe."""
    foe = view.opponents.get(seat)
    if view.gm or order.word("target") in ("", seat, foe):
        return order
    # Without a target, a teleport would lead away from the foe.
    target = foe if order.word("power") == "teleport" else None
    return grammar.order(order.verb, **order.args | {"target": target})


def _should_fall_back(view: World, seat: str) -> bool:
    """Whether the seat is badly hurt, has no way out in its tactics, and has allies to hold on."""
    own, fight = view.characters[seat], view.fight_of(seat)
    if not fight or 2 * own.hp > own.max_hp or len(own.tactics) >= tactics.MOST_TACTICS:
        return False
    if any(order.verb in ("retreat", "yield") for order in own.tactics):
        return False
    allies = [name for name in fight.side(fight.fighters[seat].side) if name != seat]
    return any(not view.characters[n].out and not fight.fighters[n].yielded for n in allies)


def _foe(options: Options, view: World, seat: str) -> Character:
    """The opponent, or the stock character where none is known."""
    if fight := view.fight_of(seat):
        foes = [view.characters[name] for name in fight.side(1 - fight.fighters[seat].side)]
        return next((foe for foe in foes if not foe.out), foes[0])
    name = None if view.gm else view.opponents.get(seat)
    return view.characters[name] if name else stock(options).character()


def _first_aid(view: World, seat: str, grammar: Grammar) -> Iterator[Advice]:
    """Healing for the worst hurt of the party. In a fight, 1 HP is never worth a turn."""
    own, cast = view.characters[seat], view.characters
    hurt = [name for name in view.living if cast[name].damage and not view.fight_of(name)]
    if hurt and "healing" in own.powers and own.open_ep:
        patient = min(hurt, key=lambda name: cast[name].hp / cast[name].max_hp)
        yield Advice(grammar.order("use", power="healing", target=patient), "the worst hurt")


def _training(view: World, own: Character, grammar: Grammar, brief: Brief) -> Iterator[Advice]:
    if brief.peaceful and own.plan and not (view.gm and own.damage):
        return
    if view.gm and (own.damage or own.spent):
        if own.plan:
            yield Advice(grammar.order("rest"), "training days do not heal")
        return
    wanted = _worth_training(own)
    if taught := [trait for trait in wanted if level_of(own, trait) < TRAINER_LEVEL]:
        yield Advice(grammar.order("train", traits=taught[:1], way="class"), "the class teaches it")
    elif left := [trait for trait in wanted if not obstacle(own, trait)]:
        way = "class" if level_of(own, left[0]) == TRAINER_LEVEL else "solo"
        yield Advice(grammar.order("train", traits=left[:1], way=way), "no teacher is better at it")
    is_unfocused = not own.focus and not any(order.verb == "focus" for order in brief.given)
    if is_unfocused and not brief.peaceful:
        trait = "ranged" if shoots(own) else "strength"
        yield Advice(grammar.order("focus", trait=trait), "XP that is spread buys nothing soon")


def _worth_training(own: Character) -> list[str]:
    """Traits by what their XP buys in a fight. EP is cheap, if there is a power to burn it."""
    if shoots(own):
        return ["ranged", "ep", "control", "strength", "evasion", "dexterity"]
    if "boost strength" in own.powers:
        return ["fighting", "ep", "strength", "dexterity", "evasion"]
    return ["fighting", "strength", "dexterity", "evasion"]

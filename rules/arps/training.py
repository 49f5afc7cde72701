"""Days of rest and of training."""

from collections.abc import Mapping
from dataclasses import dataclass

from pbp.api import Illegal, Order, counted, listing

from . import powers
from .data import EFFECTS, TRAITS, in_points, title
from .experience import CLASS, EP_STEP, PRIVATE, SOLO, announce, earn, lesson, obstacle
from .options import Options
from .referee import Referee
from .state import Character, Plan

VERBS = ("train", "teach", "rest", "focus")
TRAINER_LEVEL = 5


@dataclass(frozen=True)
class Teacher:
    """Whoever a character trains with, who may turn out to be a peer or the pupil."""

    character: Character
    rate: int
    """Quarter-points for a day at something that they are the better at."""


def record(referee: Referee) -> None:
    """A plan stands until another replaces it. One round's orders make one plan."""
    plans: dict[str, Plan | None] = {}
    for seat, order in referee.round.given(*VERBS):
        with referee.round.trying(seat, order):
            character = referee.own(seat)
            if order.verb == "focus":
                character.focus = order.word("trait").replace("none", "")
                continue
            plan = None if order.verb == "rest" else _plan(referee, seat, order)
            plans[seat] = character.plan = _joined(plans[seat], plan) if seat in plans else plan
            if plan:
                referee.round.note(seat, order, " ".join(_forecast(referee, seat, plan)))


def _plan(referee: Referee, seat: str, order: Order) -> Plan:
    character = referee.characters[seat]
    partner, *more_pupils = dict.fromkeys(order.words("pupils") or [order.word("partner")])
    traits = powers.full_names(order.words("traits"), character.powers)
    if any(trait.partition(" ")[0] in EFFECTS and " " in trait for trait in traits):
        # In "train blast stun", Blast only says whose Stun is meant.
        traits = [
            trait for trait in traits if trait not in EFFECTS or trait not in character.powers
        ]
    for trait in traits:
        is_power = trait not in (*TRAITS, "ep")
        why = powers.unavailable(referee.options, bool(referee.state.gm), trait)
        if why and (is_power or trait == "control"):
            raise Illegal(why)
        if trait in character.powers:
            raise Illegal(obstacle(character, trait))
    if seat in (partner, *more_pupils):
        raise Illegal('To train by yourself, write "solo".')
    in_class = order.word("way") == "class"
    return Plan(traits=traits, partner=partner, in_class=in_class, more_pupils=more_pupils)


def _joined(first: Plan | None, second: Plan | None) -> Plan | None:
    if not first and not second:
        return None
    if first and second and not first.traits and not second.traits:
        partner, *more_pupils = dict.fromkeys(first.partners + second.partners)
        return Plan(traits=[], partner=partner, more_pupils=more_pupils)
    if (
        not first
        or not second
        or (first.partners, first.in_class) != (second.partners, second.in_class)
    ):
        why = "A day is spent in one way, and your order above has said how."
        if first and second and first.traits and second.traits:
            way = (
                f"with {first.partner}" if first.partner else "class" if first.in_class else "solo"
            )
            traits = ", ".join(dict.fromkeys(first.traits + second.traits))
            why += f' To share the days, make it one order: "train {traits} {way}".'
        raise Illegal(why)
    return first.model_copy(update={"traits": list(dict.fromkeys(first.traits + second.traits))})


def _forecast(referee: Referee, seat: str, plan: Plan) -> list[str]:
    character, remarks = referee.characters[seat], []
    plans = {name: one.plan for name, one in referee.characters.items()}
    teacher = _teacher(referee, plan, plans | {seat: plan})
    for trait in plan.traits:
        rate = _rate(character, plan, teacher, trait)
        have, need = character.xp.get(trait, 0), referee.options.xp(character.levels, trait)
        gain = f"{in_points(rate)} XP a day" if rate else "none, since you are the better at it"
        remarks.append(f"{title(trait)} has {in_points(have)} of {need} XP, and gets {gain}.")
        remarks += filter(None, [obstacle(character, trait)])
    if len(plan.traits) > 1:
        remarks.append("They share the days.")
    if plan.traits and teacher and teacher.rate == CLASS:
        remarks.append(f"{plan.partner} has other pupils, so you learn as in a class.")
    if plan.in_class and referee.state.gm:
        remarks.append("Where the GM says that there is no class, you train alone.")
    if players := [name for name in plan.partners if name in referee.state.seats]:
        remarks.append(f"This needs {listing(players)} to name you too.")
    return remarks


def pass_days(referee: Referee, days: int, has_class: bool = True) -> None:
    """Each character trains or rests. Nobody trains while out."""
    plans = {name: _plan_today(referee, name, has_class) for name in referee.characters}
    # Levels are those at the start for a teacher, and of the day for a pupil.
    teachers = {name: _teacher(referee, plan, plans) for name, plan in plans.items() if plan}
    for name, plan in plans.items():
        if plan:
            _train(referee, name, plan, days, teachers[name])
        else:
            _rest(referee, name, days)


def _plan_today(referee: Referee, name: str, has_class: bool) -> Plan | None:
    """The character's plan, less the partners and the class that are not to be had."""
    character = referee.characters[name]
    if character.out or not (plan := character.plan):
        return None
    if plan.in_class and not has_class:
        referee.round.warn(name, f"There is no class here, so {name} trains alone.")
        return Plan(traits=plan.traits)
    if not plan.partner:
        return plan
    if present := [other for other in plan.partners if _joins(referee, other, name)]:
        return Plan(traits=plan.traits, partner=present[0], more_pupils=present[1:])
    instead = "trains alone" if plan.traits else "rests"
    do = "do" if plan.more_pupils else "does"
    referee.round.warn(name, f"{listing(plan.partners)} {do} not train with {name}, who {instead}.")
    return Plan(traits=plan.traits) if plan.traits else None


def _joins(referee: Referee, name: str, asker: str) -> bool:
    """Whether `name` trains with `asker`. A player must have named them, and an NPC agrees."""
    character = referee.characters.get(name)
    if not character or character.out:
        return False
    if name not in referee.state.seats:
        return True
    return bool(character.plan and asker in character.plan.partners)


def _teacher(referee: Referee, plan: Plan, plans: Mapping[str, Plan | None]) -> Teacher | None:
    """The plan's partner, who gives private lessons only if nobody else studies with them."""
    if plan.partner not in referee.characters:
        return None
    pupils = [one for one in plans.values() if one and one.traits and one.partner == plan.partner]
    return Teacher(referee.characters[plan.partner].clone(), CLASS if pupils[1:] else PRIVATE)


def _rest(referee: Referee, name: str, days: int) -> None:
    character = referee.characters[name]
    hp = min(character.damage, days * character.levels["strength"])
    ep = min(character.spent, days * character.levels["mind"])
    if (hp or ep) and not character.dead:
        with referee.booking(f"{counted(days, 'day')} of rest", name):
            character.damage, character.spent = character.damage - hp, character.spent - ep
        if character.present:
            gains = [f"{amount} {unit}" for amount, unit in ((hp, "HP"), (ep, "EP")) if amount]
            referee.tell(f"{name} rests, and regains {listing(gains)}.", name)


def _train(referee: Referee, name: str, plan: Plan, days: int, teacher: Teacher | None) -> None:
    if not plan.traits:
        referee.tell(f"{name} teaches {listing(plan.partners)}.", name)
        return
    way = f"with {plan.partner}" if teacher else "in class" if plan.in_class else "alone"
    if teacher and teacher.rate == CLASS:
        way = f"in a group under {plan.partner}"
    source = f"{counted(days, 'day')} of training {way}"
    with referee.booking(source, name):
        gained, advances = _study(referee.options, referee.characters[name], plan, days, teacher)
    announce(referee, name, gained, advances, source)


def _study(
    options: Options, character: Character, plan: Plan, days: int, teacher: Teacher | None
) -> tuple[dict[str, int], list[str]]:
    """Trains day by day. Returns the quarter-points by trait, and the advances in words."""
    # A pair's days are shared among all that either of them studies.
    theirs = teacher.character.plan if teacher else None
    subjects = len({*plan.traits, *(theirs.traits if theirs else ())})
    owed, gained = dict.fromkeys(plan.traits, 0), dict.fromkeys(plan.traits, 0)
    advances = []
    for day in range(1, days + 1):
        today = {}
        for trait in plan.traits:
            owed[trait] += _rate(character, plan, teacher, trait)
            today[trait], owed[trait] = divmod(owed[trait], subjects)
        if day == days:
            short = [trait for trait in plan.traits if owed[trait]]
            for trait in short[: sum(owed.values()) // subjects]:
                today[trait] += 1
        advances += earn(options, character, today)
        gained = {trait: gained[trait] + today[trait] for trait in gained}
    return gained, advances


def _rate(pupil: Character, plan: Plan, teacher: Teacher | None, trait: str) -> int:
    """Quarter-points for a whole day at one trait."""
    if trait in pupil.powers:
        return 0
    if teacher and teacher.character.secret:  # As a class does, or the XP would give its level.
        return lesson(level_of(pupil, trait), TRAINER_LEVEL, CLASS)
    if teacher:
        return lesson(level_of(pupil, trait), level_of(teacher.character, trait), teacher.rate)
    return lesson(level_of(pupil, trait), TRAINER_LEVEL, CLASS) if plan.in_class else SOLO


def level_of(character: Character, trait: str) -> int:
    """As a teacher sees it: each 10 EP are a level, and so is a power that is known."""
    if trait == "ep":
        return character.max_ep // EP_STEP
    return character.levels.get(trait, int(trait in character.powers))

"""The military governor's spending: healing and recruiting."""

from math import ceil

from ..data import MOST_UNITS, UnitKind
from ..healing import may_heal, wounded
from .council import Council
from .survey import FAR, TROOPS
from .watch import HOPELESS, MARGIN, SURE_MARGIN, Watch

STRIKING_DISTANCE = 2
"""Recruits from a city within so many steps of a capital can take part in storming it."""
_ARMY_PER_CAPITAL = 100
"""Reports list every unit and every roll, so an army grows past this only to match a rival's."""
_DRAFT_PERCENT = 7
"""Of civilians, each round. It is less than they grow by, since soldiers have no children."""
_ASSAULT = 1.3
"""What an army is raised to for an assault, as a multiple of the defence, which grows meanwhile."""
_LARDER_ROUNDS = 6
"""The food in stock is shared out over so many rounds."""


def healing(council: Council) -> None:
    nation, turn = council.nation, council.turn
    hurt = wounded(turn, nation.units)
    if nation.healing or not hurt or council.player_gave("stop", what="healing"):
        return
    able = [unit for unit in hurt if may_heal(turn, council.seat, unit) and not unit.is_ship]
    damage = sum(council.options.units[unit.kind].hp - unit.hp for unit in able)
    if able and damage <= nation.gold:
        names = ["all"] if len(able) == len(hurt) else [unit.name for unit in able]
        council.order("healing costs less than recruiting", "heal", units=names)


def last_stand(council: Council) -> None:
    """Recruits in each city that could fall this round, even if the recruits will go hungry."""
    survey = council.survey
    for watch in council.watches:
        city, attack = watch.city, watch.at_the_gates
        if not attack:
            continue
        is_relieved = council.must_hold(city) and not council.brief.peaceful
        defence = _within(council, city, 1 if is_relieved else 0)
        gap = attack * (SURE_MARGIN if council.must_hold(city) else MARGIN) - defence
        least = attack * HOPELESS if council.must_hold(city) else attack
        can_hold = defence + survey.reserve(council.seat, city) >= least
        if gap > 0 and (can_hold or council.is_last_ditch(city)):
            if is_relieved:
                _free_workers(council, ceil(gap / survey.worth(council.seat, "knight", city)))
            _recruit(council, city, gap, MOST_UNITS, f"the enemy can take {city} this round")


def defence(council: Council) -> None:
    """Recruits in each city that an enemy is coming for, as far as the food allows."""
    for watch in council.watches:
        if council.must_hold(watch.city) and (gap := _shortfall(council, watch)) > 0:
            _recruit(council, watch.city, gap, fed(council), f"enemies threaten {watch.city}")


def offensive(council: Council) -> None:
    """Raises, in a city near the target, what the army there lacks to take it."""
    survey, campaign, seat = council.survey, council.campaign, council.seat
    if not campaign:
        return
    target = campaign.target
    city = min(council.cities, key=lambda city: survey.steps(city, target))
    steps = survey.steps(city, target)
    if steps > STRIKING_DISTANCE:
        return
    if survey.danger(city) > council.garrison(city) + survey.reserve(seat, city):
        return
    held = survey.reserve(campaign.victim, target)
    for stack in survey.stacks[campaign.victim]:
        if survey.steps(stack.sector, target) <= steps + 1:
            held += survey.stack_power(stack, target)
    gap = held * _ASSAULT * survey.caution - _within(council, target, steps + 1)
    if 0 < gap < survey.reserve(seat, target):
        ground = survey.worth(seat, "knight", city) / survey.worth(seat, "knight", target)
        _recruit(council, city, gap * ground, MOST_UNITS, f"for the assault on {target}")


def levy(council: Council) -> None:
    """Builds the army up, once there is an income to do it with."""
    nation, survey = council.nation, council.survey
    if not nation.owns("mine") or council.player_gave("disband"):
        return
    city, reason = _mustering_place(council), "to build up the army"
    rivals = (len(one.units) for seat, one in survey.view.nations.items() if seat != council.seat)
    largest = max(_ARMY_PER_CAPITAL * max(1, len(survey.capitals[council.seat])), *rivals)
    for kind in best_buys(council, city):
        wanted = largest - len(nation.units)
        if council.options.units[kind].upkeep:
            wanted = min(wanted, draft(council), fed(council))
        _enlist(council, kind, wanted, city, reason)


def best_buys(council: Council, city: str) -> list[UnitKind]:
    """Wizards and the strongest other troops, led by whichever gives more for its gold and food."""
    options, nation = council.options, council.nation
    worth = {kind: council.survey.worth(council.seat, kind, city) for kind in TROOPS}
    # People and food run out before gold does, so each recruit should be the best there is.
    strongest = max((kind for kind in TROOPS if kind != "wizard"), key=worth.__getitem__)
    ration = options.output(nation, "mine") / max(1, options.output(nation, "farm"))

    def value(kind: UnitKind) -> float:
        unit = options.units[kind]
        return worth[kind] / (unit.gold + (ration * _LARDER_ROUNDS if unit.upkeep else 0))

    return sorted(("wizard", strongest), key=value, reverse=True)


def draft(council: Council) -> int:
    """How many units the people can spare in this round."""
    nation, options = council.nation, council.options
    spared = nation.civilians * _DRAFT_PERCENT // 100
    room = options.room(council.world, council.seat)
    if options.troops_per_sector:
        spared = max(spared, council.idle)
    elif room is not None:
        spared = max(spared, council.idle - room * options.buildings["mine"].workers)
    return max(1, spared // options.units["knight"].people)


def fed(council: Council) -> int:
    """How many more units the nation can feed, both in this round and in those to come."""
    nation = council.nation
    now = council.options.forecast(council.world, council.seat)["food"] + nation.food
    rounds = min(_LARDER_ROUNDS, council.survey.rounds_left())
    later = council.spare_output("farm") + nation.food // rounds
    return min(now - (nation.plague is not None), later)


def _within(council: Council, city: str, steps: int) -> int:
    """The power of the nation's troops that can be in a city within so many rounds."""
    away = council.atlas.distances(city)
    return council.survey.power(
        (unit for unit in council.nation.units if away.get(unit.sector, FAR) <= steps), city
    )


def _shortfall(council: Council, watch: Watch) -> float:
    gaps = (one.power * MARGIN - _within(council, watch.city, one.steps) for one in watch.alarms)
    return max(gaps, default=0)


def _mustering_place(council: Council) -> str:
    """The safe city that is nearest to the war, or to the port."""
    survey, campaign = council.survey, council.campaign
    safe = [city for city in council.cities if council.is_safe(city)]
    cities = safe or [council.watches[0].city]
    if not campaign:
        return max(cities, key=council.must_hold)
    port = council.port or cities[0]
    return min(cities, key=lambda c: (survey.steps(c, campaign.target), survey.steps(c, port)))


def _free_workers(council: Council, recruits: int) -> None:
    """Pulls down mines until there are the people for as many recruits as the gold will buy."""
    options, nation = council.options, council.nation
    if "economy" not in council.brief.areas:
        return
    soldier = options.units["soldier"]
    allowed = options.troops_allowed(council.world, council.seat)
    short = min(recruits, allowed, nation.gold // soldier.gold) * soldier.people - council.idle
    wanted = -(-short // options.buildings["mine"].workers)
    council.demolish("mine", wanted, "their workers are needed as soldiers")


def _recruit(council: Council, city: str, power: float, mouths: int, reason: str) -> None:
    """Raises so much power, or the most that gold and people allow. At most `mouths` will eat."""
    survey, options, seat = council.survey, council.options, council.seat
    worth = {kind: survey.worth(seat, kind, city) for kind in TROOPS}
    cheap = max(TROOPS, key=lambda kind: worth[kind] / options.units[kind].gold)
    for kind in dict.fromkeys([*sorted(TROOPS, key=worth.__getitem__, reverse=True)[:2], cheap]):
        if power <= 0:
            return
        unit, wanted = options.units[kind], int(power // worth[kind]) + 1
        if unit.upkeep:
            wanted = min(wanted, mouths)
        dearer = unit.gold - options.units[cheap].gold
        if dearer > 0 and wanted * unit.gold > council.nation.gold:
            # Gold is short, so every place is first filled cheaply, and the rest buys better.
            people = council.idle // options.units[cheap].people
            places = max(0, min(people, mouths, int(power // worth[cheap]) + 1))
            left = council.nation.gold - places * options.units[cheap].gold
            wanted = min(wanted, left // (dearer if unit.upkeep else unit.gold))
        count = _enlist(council, kind, wanted, city, reason)
        power -= count * worth[kind]
        if unit.upkeep:
            mouths -= count


def _enlist(council: Council, kind: UnitKind, wanted: int, city: str, reason: str) -> int:
    """Recruits as many as can be had, up to `wanted`. Returns how many."""
    count = council.affordable(kind, wanted)
    if count and council.order(reason, "recruit", count=count, unit=kind, sector=city):
        return count
    return 0

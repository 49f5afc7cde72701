"""The military governor on land: healing, recruiting and marching."""

from .council import Council
from .data import SHIPS, UNITS, UnitKind
from .healing import may_heal, wounded
from .spending import wizards_allowed
from .state import Unit

_LARGEST_ARMY = 100
"""Reports list every unit and every roll, and must stay readable."""
_DRAFT_PERCENT = 7
"""Of civilians, each round. It is less than they grow by, since soldiers have no children."""
_WIZARDS_A_ROUND = 3
_SMALLEST_RAID = 100
"""The power of about three knights. Less than that is lost to a city's first recruits."""


def healing(council: Council) -> None:
    nation, turn = council.nation, council.turn
    hurt = wounded(turn, nation.units)
    if nation.healing or not hurt or council.player_gave("stop", what="healing"):
        return
    damage = sum(council.options.units[unit.kind].hp - unit.hp for unit in hurt)
    if damage <= nation.gold and all(
        may_heal(turn, council.seat, u) and not u.is_ship for u in hurt
    ):
        council.order("healing costs less than recruiting", "heal", units=["all"])


def last_stand(council: Council) -> None:
    """Recruits in each city that could fall this round, even if the recruits will go hungry."""
    capitals = council.world.capitals_of(council.seat)
    for city in sorted(council.cities, key=lambda city: city not in capitals):
        if council.threat(city, 1) <= council.garrison(city):
            continue
        for kind in _best_buys(council, city):
            gap = council.threat(city, 1) - council.garrison(city)
            wanted = gap // max(1, _worth(council, kind, city)) + 1
            wanted = max(0, min(wanted, _LARGEST_ARMY - len(council.nation.units)))
            if kind == "wizard" and council.options.wizards_per_capital:
                wanted = min(wanted, wizards_allowed(council.turn, council.seat))
            price = council.options.unit_price(kind)
            if count := council.turn.affordable(council.seat, price, wanted)[0]:
                reason = f"the enemy can take {city} this round"
                council.order(reason, "recruit", count=count, unit=kind, sector=city)


def _best_buys(council: Council, city: str) -> list[UnitKind]:
    """The kinds of troops, led by the one of which the nation can buy the most power."""

    def power(kind: UnitKind) -> int:
        price = council.options.unit_price(kind)
        count, _ = council.turn.affordable(council.seat, price, _LARGEST_ARMY)
        return count * _worth(council, kind, city)

    return sorted((kind for kind in UNITS.values() if kind not in SHIPS), key=power, reverse=True)


def defence(council: Council) -> None:
    """Recruits in each city that is outmatched, capitals first."""
    capitals = council.world.capitals_of(council.seat)
    for city in sorted(council.cities, key=lambda city: city not in capitals):
        if (gap := council.threat(city) - council.garrison(city)) > 0:
            each = max(1, _worth(council, "knight", city))
            _recruit(council, city, gap // each + 1, f"enemies threaten {city}")


def levy(council: Council) -> None:
    """Builds the army up, once there is an income to do it with."""
    nation = council.nation
    if not nation.owns("mine") or council.player_gave("disband"):
        return
    fronts = {city: steps for city in council.cities if (steps := council.front(city))}
    city = min(fronts, key=fronts.__getitem__) if fronts else council.port or council.cities[0]
    if council.port and council.berths() > _troops_in(council, council.port):
        city = council.port
    count = max(
        1, nation.civilians * _DRAFT_PERCENT // 100 // council.options.units["knight"].people
    )
    _recruit(council, city, count, "to build up the army")


def march(council: Council) -> None:
    stacks: dict[str, list[Unit]] = {}
    for unit in council.free_units():
        if unit.sector in council.atlas.land and unit.sector not in council.contested:
            stacks.setdefault(unit.sector, []).append(unit)
    for sector, stack in stacks.items():
        units = spare(council, sector, stack)
        if sector == council.port:
            units = units[council.berths() :]
        if not units or not (way := _way(council, sector, units)):
            continue
        step, reason = way
        names = [unit.name for unit in units]
        if council.brief.peaceful:
            council.order(reason, "defend", sector=step, units=names)
        elif len(units) == _troops_in(council, sector):
            council.order(reason, "move", sector=sector, route=[step])
        else:
            council.order(reason, "move", units=names, route=[step])


def spare(council: Council, sector: str, stack: list[Unit]) -> list[Unit]:
    """Those of a stack that its city, if it is in one, can do without."""
    if sector not in council.cities:
        return stack
    # Enemies two steps off count half: there is a round in which to recruit against them.
    excess = council.garrison(sector) - (council.threat(sector) + council.threat(sector, 1)) // 2
    units = []
    for unit in stack:
        if (excess := excess - council.power([unit], sector)) >= 0:
            units.append(unit)
    return units


def _troops_in(council: Council, sector: str) -> int:
    return sum(unit.sector == sector for unit in council.nation.units)


def _worth(council: Council, kind: UnitKind, sector: str) -> int:
    return council.options.units[kind].hp * council.strength(kind, sector)


def _recruit(council: Council, city: str, wanted: int, reason: str) -> None:
    """Wizards first, as they need no food; then the best that gold, people and food allow."""
    nation, options, turn = council.nation, council.options, council.turn
    room = _LARGEST_ARMY - len(nation.units)
    wizards = _WIZARDS_A_ROUND
    if options.wizards_per_capital:
        wizards = min(wizards, wizards_allowed(turn, council.seat))
    fed = options.forecast(council.world, council.seat)["food"] + nation.food
    fed = min(fed - (nation.plague is not None), council.spare_output("farm") + nation.food // 3)
    cheap: UnitKind = "soldier"
    if _worth(council, "archer", city) > _worth(council, cheap, city):
        cheap = "archer"
    for kind in ("wizard", "knight", cheap):
        most = min(room, wizards if kind == "wizard" else min(wanted, fed))
        count, _ = turn.affordable(council.seat, options.unit_price(kind), max(0, most))
        if count and council.order(reason, "recruit", count=count, unit=kind, sector=city):
            room -= count
            if kind != "wizard":
                wanted, fed = wanted - count, fed - count


def _way(council: Council, sector: str, units: list[Unit]) -> tuple[str, str] | None:
    """The next step towards the best goal that the stack is strong enough to make for."""
    for _, goal, reason in sorted(_goals(council, sector, council.power(units, sector)))[:3]:
        if goal == sector:
            return None
        steps = council.atlas.closer(sector, council.atlas.distances(goal))
        council.brief.random.shuffle(steps)
        steps.sort(key=lambda s: (council.enemies[s], council.world.owners.get(s) == council.seat))
        for step in steps:
            if _dares(council, units, step):
                return step, reason
    # Held up, a stack still does harm: the enemy's farms are what feed its army.
    for step in council.atlas.neighbours[sector]:
        foreign = step in council.atlas.land and not council.world.is_friendly(council.seat, step)
        if foreign and not council.enemies[step] and _dares(council, units, step):
            return step, f"{step} is unguarded"
    return None


def _goals(council: Council, sector: str, power: int) -> list[tuple[float, str, str]]:
    """Each with its cost: the steps to it, and more if it is well held or worth little."""
    steps, world = council.atlas.distances(sector), council.world
    capitals = council.atlas.capitals.values()
    goals: list[tuple[float, str, str]] = []
    for city in council.cities:
        if steps.get(city, 99) <= 4 and council.threat(city) > council.garrison(city):
            goals.append((steps[city] - 2 * (city in capitals), city, f"{city} is outmatched"))
    for held, enemy in council.enemies.items():
        if world.owners.get(held) == council.seat and held in steps and enemy < power:
            goals.append((steps[held], held, f"to drive the enemy from {held}"))
    if council.brief.peaceful:
        return goals
    for city in council.targets:
        if city in steps:
            odds = min(3, council.threat(city, 1) / max(power, _SMALLEST_RAID))
            cost = steps[city] + 3 * odds + 2 * (city not in capitals)
            cost -= world.owners[city] in council.leaders
            # Only on setting out: a stack that kept changing its mind would never arrive.
            cost += council.brief.random.uniform(0, 2) if sector in council.cities else 0
            goals.append((cost, city, f"to take {city} from {world.owners[city]}"))
    if council.front(sector) is None and council.port and council.port in steps:
        goals.append((steps[council.port] + 3, council.port, "to take ship"))
    return goals


def _dares(council: Council, units: list[Unit], step: str) -> bool:
    power = council.power(units, step) + council.garrison(step)
    if council.world.is_friendly(council.seat, step):
        return step in council.cities or power >= council.enemies[step]
    if council.brief.peaceful or power < _SMALLEST_RAID:
        return False
    # Stacks on other sides of the sector come to the same answer, and so attack together.
    sides = [side for side in council.atlas.neighbours[step] if side != units[0].sector]
    help = sum(council.garrison(side) for side in sides if side not in council.cities)
    held, near = council.enemies[step], council.threat(step, 1)
    return power + help >= held + (near - held) / 3

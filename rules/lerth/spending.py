"""Orders that buy or give up buildings, cities, units and research."""

from pbp.api import Illegal, Order, counted, listing

from .data import (
    BUILDINGS,
    MOST_UNITS,
    SHIPS,
    SLOW_BUILDING,
    TOPICS,
    UNITS,
    BuildingKind,
    UnitKind,
    some,
)
from .state import Construction
from .turn import Turn

_MOST_AT_ONCE = 1000
"""What "max" builds, where nothing else limits it."""


def build(turn: Turn, seat: str, order: Order) -> None:
    nation, kind = turn.nations[seat], BUILDINGS[order.word("building")]
    anywhere, wanted = order.word("sector") == "anywhere", order.number("count", _MOST_AT_ONCE)
    sites = _sites_from_capital(turn, seat) if anywhere else [_site(turn, seat, order)]
    price = turn.options.building_price(kind)
    caps = [turn.affordable(seat, price, wanted)]
    room = dict.fromkeys(sites, wanted)
    if limit := turn.options.buildings_per_sector:
        room = {site: max(0, limit - nation.plots_used(site)) for site in sites}
        why = f"A sector holds {counted(limit, 'building')} in this game."
        if anywhere:
            why += " Your uncontested land has no more room."
        caps.append((sum(room.values()), why))
    count = _granted(turn, seat, order, wanted, caps)
    turn.pay(seat, price, count)
    shares = _shares(count, room)
    late = sum(_start_work(turn, seat, kind, site, share) for site, share in shares.items())
    if anywhere:
        places = listing(f"{share:,} in {site}" for site, share in shares.items())
        turn.round.note(seat, order, f"{counted(count, kind)}: {places}.")
    elif order.word("count") == "max":
        turn.round.note(seat, order, f"That is {counted(count, kind)}.")
    if late:
        turn.round.note(seat, order, f"Skaven are slow builders: {late} will take a round more.")


def demolish(turn: Turn, seat: str, order: Order) -> None:
    nation, kind = turn.nations[seat], BUILDINGS[order.word("building")]
    sector = turn.sector(seat, order.word("sector"))
    standing = nation.buildings.get(sector, {}).get(kind, 0)
    cap = standing, f"You have {counted(standing, f'finished {kind}')} in {sector}."
    nation.add_buildings(sector, kind, -_granted(turn, seat, order, order.number("count"), [cap]))


def found(turn: Turn, seat: str, order: Order) -> None:
    sector = _site(turn, seat, order)
    if sector in turn.world.cities or sector in turn.founding:
        raise Illegal(f"{sector} has a city already.")
    turn.pay(seat, {"gold": turn.options.city_cost})
    turn.founding.append(sector)


def research(turn: Turn, seat: str, order: Order) -> None:
    nation, topic = turn.nations[seat], TOPICS[order.word("topic")]
    if topic in nation.research or (seat, topic) in turn.studying:
        raise Illegal(f"You have researched {topic} already.")
    turn.pay(seat, {"gold": turn.options.research_price(nation, topic)})
    turn.studying.append((seat, topic))


def recruit(turn: Turn, seat: str, order: Order) -> None:
    nation, kind = turn.nations[seat], UNITS[order.word("unit")]
    unit, price = turn.options.units[kind], turn.options.unit_price(kind)
    sector = _muster(turn, seat, kind, turn.sector(seat, order.word("sector")))
    is_max = order.word("count") == "max"
    wanted = MOST_UNITS if is_max else turn.units_meant(kind, order.number("count"))
    caps = [turn.affordable(seat, price, wanted)]
    if kind == "wizard" and (each := turn.options.wizards_per_capital):
        why = f"This game allows {counted(each, 'wizard')} for each capital that you hold."
        caps.append((wizards_allowed(turn, seat), why))
    if kind not in SHIPS and (each := turn.options.troops_per_sector):
        why = f"This game allows {counted(each, 'land unit')} for each sector that you hold."
        if turn.troops_disbanded[seat]:
            why += " Those that you disband make room from next round."
        caps.append((troops_allowed(turn, seat), why))
    room = MOST_UNITS - max(len(nation.units), turn.recruited(seat))
    why = f"A nation can have {MOST_UNITS} units, and recruit as many in one round."
    caps.append((max(0, room), why))
    count = _granted(turn, seat, order, wanted, caps)
    turn.pay(seat, price, count)
    nation.civilians -= unit.people * count
    names = [nation.raise_unit(kind, unit.hp, sector).name for _ in range(count)]
    raised = counted(count, kind) if is_max else some(names)
    turn.round.note(seat, order, f"{raised} in {sector}, able to move next round.")


def disband(turn: Turn, seat: str, order: Order) -> None:
    nation, units = turn.nations[seat], turn.units(seat, order.words("units"))
    gone = {unit.number for unit in units}
    laden = {unit.aboard for unit in nation.units if unit.number not in gone}
    for unit in units:
        if unit.number in laden:
            raise Illegal(f"{unit.name} has troops aboard; land or disband them first.")
    nation.remove(units)
    turn.troops_disbanded[seat] += sum(not unit.is_ship for unit in units)
    nation.civilians += sum(turn.options.units[unit.kind].people for unit in units)
    turn.ferrying = {
        (whose, number): ferrying
        for (whose, number), ferrying in turn.ferrying.items()
        if whose != seat or gone.isdisjoint((number, ferrying.ship.number))
    }


def wizards_allowed(turn: Turn, seat: str) -> int:
    """How many more, in a game that limits them."""
    limit = turn.options.wizards_per_capital * len(turn.world.capitals_of(seat))
    return max(0, limit - sum(unit.kind == "wizard" for unit in turn.nations[seat].units))


def troops_allowed(turn: Turn, seat: str) -> int:
    """How many more land units, in a game that limits them.

    The disbanded still count, or an army could vanish and stand in any city in the same round.
    """
    return max(0, turn.options.troops_allowed(turn.world, seat) - turn.troops_disbanded[seat])


def _granted(turn: Turn, seat: str, order: Order, wanted: int, caps: list[tuple[int, str]]) -> int:
    """As many as the tightest limit allows. A shortfall is reported with that limit's reason."""
    most, why = min(caps, key=lambda cap: cap[0])
    if not most:
        raise Illegal(why)
    if most < wanted and order.word("count") != "max":
        turn.round.skip(seat, order, f"Only {most:,} of {wanted:,}. {why}")
    return min(most, wanted)


def _site(turn: Turn, seat: str, order: Order) -> str:
    sector = turn.sector(seat, order.word("sector"))
    if turn.world.owners.get(sector) != seat:
        raise Illegal(f"{sector} is {'sea' if sector in turn.atlas.sea else 'not your land'}.")
    if sector in turn.contested[seat]:
        raise Illegal(f"{sector} is contested at the start of the round, before any battle.")
    return sector


def _sites_from_capital(turn: Turn, seat: str) -> list[str]:
    """Lists the nation's uncontested sectors: the capital first, then the nearest to it."""
    own = turn.atlas.in_sequence(turn.world.sectors_of(seat))
    sites = [sector for sector in own if sector not in turn.contested[seat]]
    if not sites:
        raise Illegal("All of your land is contested at the start of the round.")
    return sorted(sites, key=lambda site: turn.atlas.apart(turn.nations[seat].capital, site))


def _shares(count: int, room: dict[str, int]) -> dict[str, int]:
    """Divides buildings among sites, filling each before the next."""
    shares = {}
    for site, plots in room.items():
        if share := min(count, plots):
            shares[site] = share
            count -= share
    return shares


def _start_work(turn: Turn, seat: str, kind: BuildingKind, sector: str, count: int) -> int:
    """Begins buildings that are paid for. Returns how many of them will be a round late."""
    nation = turn.nations[seat]
    before, late = nation.buildings_ordered, 0
    nation.buildings_ordered += count
    if nation.race == "skaven":
        late = nation.buildings_ordered // SLOW_BUILDING - before // SLOW_BUILDING
    for number, ready in ((count - late, turn.number), (late, turn.number + 1)):
        if number:
            nation.unfinished.append(
                Construction(kind=kind, sector=sector, count=number, ready=ready)
            )
    return late


def _muster(turn: Turn, seat: str, kind: UnitKind, sector: str) -> str:
    """Where recruits appear. For ships a player may name the city or the water beside it."""
    cities, shore = turn.world.cities_of(seat), turn.atlas.shore(sector)
    if kind in SHIPS and sector in turn.atlas.sea:
        if not any(land in cities for land in shore):
            raise Illegal(f"Ships are launched beside a city, and you have none beside {sector}.")
        return sector
    if sector not in cities:
        raise Illegal(f"You have no city in {sector}; recruit in {some(cities)}.")
    if kind in SHIPS and not shore:
        raise Illegal(f"{sector} is inland. Found a city on the coast to launch ships.")
    return shore[0] if kind in SHIPS else sector

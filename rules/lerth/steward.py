"""The governors of the economy and of research."""

from .council import Council
from .data import PRODUCT, TREATMENT, BuildingKind, Topic

_FIRST_MINES = 5
"""A mine pays for itself in a round, so these come before anything that is not urgent."""
_WORKING_PERCENT = 70
"""Mines are added up to this share of civilians in work; the rest stay free for the draft."""
_HOARD = 400
_FOOD_AHEAD = 3
_LUMBER_FOR_A_FLEET = 7
_SECTORS_PER_CITY = 8


def treatment(council: Council) -> None:
    plague = council.nation.plague
    if not plague or plague.treating or council.player_gave("stop", what="treating"):
        return
    if council.turn.affordable(council.seat, TREATMENT)[0]:
        council.order("untreated, the plague kills 5% a round", "treat")


def supplies(council: Council) -> None:
    """Builds the farms and yards that the units need."""
    _supply(council, "farm", 0, "the food does not cover the army")
    _supply(council, "yard", 0, "the lumber does not cover the fleet")


def economy(council: Council) -> None:
    nation = council.nation
    _clear_ground(council)
    supplies(council)
    _build(council, "mine", _FIRST_MINES - nation.planned("mine"), "a mine pays back in a round")
    if nation.food < 10 * _FOOD_AHEAD:
        ahead = max(_FOOD_AHEAD, nation.civilians // 12_000)
        _supply(council, "farm", ahead, "food for the next recruits")
    if council.coast:
        ships = sum(unit.is_ship for unit in nation.units)
        _supply(council, "yard", _LUMBER_FOR_A_FLEET - ships, "crossing the sea takes lumber")
    if nation.gold < _HOARD:
        room = nation.civilians * _WORKING_PERCENT // 100 - council.options.jobs(nation)
        count = room // council.options.buildings["mine"].workers
        _build(council, "mine", count, "there are idle people to put to work")


def cities(council: Council) -> None:
    """Spare gold buys a city near the front, where recruits are needed."""
    land = council.world.sectors_of(council.seat)
    wanted = len(council.cities) < len(land) // _SECTORS_PER_CITY
    if not wanted or council.turn.founding or council.nation.gold < 3 * council.options.city_cost:
        return
    sites = {
        sector: steps
        for sector in land
        if (steps := council.front(sector))
        and not council.threat(sector)
        and all(council.atlas.distances(sector).get(city, 3) >= 3 for city in council.cities)
    }
    if sites:
        # Armies set out from here, so a little chance gives each game its own wars.
        site = min(sites, key=lambda sector: sites[sector] + council.brief.random.uniform(0, 2))
        council.order("taxes, and recruits nearer the front", "found", sector=site)


def research(council: Council) -> None:
    nation = council.nation
    kinds = {unit.kind for unit in nation.units}
    uses: list[tuple[Topic, bool, str]] = [
        ("mining", nation.planned("mine") >= 3, "every mine will yield more"),
        ("farming", nation.planned("farm") >= 2, "every farm will yield more"),
        ("saws", nation.planned("yard") >= 2, "every yard will yield more"),
        ("swords", bool(kinds & {"soldier", "knight"}), "soldiers and knights will hit more often"),
        ("armor", bool(kinds & {"soldier", "archer", "knight"}), "the army will take less damage"),
        ("books", "wizard" in kinds, "wizards will fight better"),
        ("bows", "archer" in kinds, "archers will hit more often"),
        ("wood", "galleon" in kinds, "ships will take less damage"),
    ]
    for topic, useful, reason in uses:
        if useful:
            council.order(reason, "research", topic=topic)


def _clear_ground(council: Council) -> None:
    """With gold to spare and no ground left for farms, mines make way."""
    nation, limit = council.nation, council.options.buildings_per_sector
    if not limit or council.brief.peaceful or council.player_gave("build", building="mine"):
        return
    if nation.gold < _HOARD or council.spare_output("farm") >= _FOOD_AHEAD:
        return
    sites = _sites(council)
    if nation.owns("mine") > _FIRST_MINES and all(nation.plots_used(s) >= limit for s in sites):
        for sector in sites:
            if count := nation.buildings.get(sector, {}).get("mine"):
                reason = "the army needs food more than gold"
                council.order(reason, "demolish", count=count, building="mine", sector=sector)
                return


def _supply(council: Council, kind: BuildingKind, spare: int, reason: str) -> None:
    """Builds until `spare` is left over each round."""
    if each := council.options.output(council.nation, kind):
        _build(council, kind, -((council.spare_output(kind) - spare) // each), reason)


def _build(council: Council, kind: BuildingKind, wanted: int, reason: str) -> None:
    if wanted <= 0 or council.player_gave("demolish", building=kind):
        return
    price, limit = council.options.building_price(kind), council.options.buildings_per_sector
    count, _ = council.turn.affordable(council.seat, price, wanted)
    sites = _sites(council) if count else []
    if council.brief.peaceful and not _is_running_out(council, kind):
        sites = [site for site in sites if council.threat(site, 1) <= council.garrison(site)]
    for sector in sites:
        here = min(count, limit - council.nation.plots_used(sector)) if limit else count
        if here > 0 and council.order(reason, "build", count=here, building=kind, sector=sector):
            count -= here
        if not count:
            return


def _is_running_out(council: Council, kind: BuildingKind) -> bool:
    """Whether what a building yields will not last through the next round."""
    return kind != "mine" and council.nation.stock(PRODUCT[kind]) < -2 * council.spare_output(kind)


def _sites(council: Council) -> list[str]:
    """The safest first: out of an enemy's reach, and close to the city that is best guarded."""
    home = council.nation.capital if council.nation.capital in council.cities else council.cities[0]
    steps = council.atlas.distances(home)
    land = (s for s in council.world.sectors_of(council.seat) if s not in council.contested)
    return sorted(land, key=lambda s: (s != home and council.threat(s, 1) > 0, steps.get(s, 99)))

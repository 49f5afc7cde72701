"""The governors of the economy and of research."""

from ..data import PRODUCT, TREATMENT, BuildingKind, Topic
from .admiral import lumber_wanted
from .council import Council
from .muster import STRIKING_DISTANCE, best_buys, draft, fed
from .survey import FAR

_FIRST_MINES = 5
"""A mine pays for itself in a round, so these come before anything that is not urgent."""
_WORKING_PERCENT = 90
"""Mines are added up to this share of civilians in work; the rest stay free for the draft."""
_HOARD = 300
"""With so much gold and no wizards to spend it on, more mines are of no use."""
_FOOD_AHEAD = 2
"""Farms are built for the recruits of so many rounds."""
_MOST_FOOD_AHEAD = 8
_LUMBER_PILE = 50
"""With so much lumber and no fleet, yards are of no use."""
_REBUILT_A_ROUND = 2
_CITY_SPACING = 4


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
    nation, options = council.nation, council.options
    _clear_ground(council)
    supplies(council)
    _build(council, "mine", _FIRST_MINES - nation.planned("mine"), "a mine pays back in a round")
    _supply(council, "yard", lumber_wanted(council), "crossing the sea takes lumber")
    if nation.owns("mine") and _needs_food(council):
        ahead = min(_MOST_FOOD_AHEAD, _FOOD_AHEAD * draft(council))
        _supply(council, "farm", ahead, "food for the next recruits")
    free = nation.civilians * _WORKING_PERCENT // 100 - options.jobs(nation)
    can_spend_it_all = not options.wizards_per_capital and not options.troops_per_sector
    if nation.gold < _HOARD or can_spend_it_all:
        count = free // options.buildings["mine"].workers
        _build(council, "mine", count, "there are idle people to put to work")
    elif options.wizards_per_capital and council.spare_output("farm") < len(nation.units):
        count = free // options.buildings["farm"].workers
        _build(council, "farm", count, "food in store will feed a larger army")
    elif options.troops_per_sector and nation.gold < _war_chest(council):
        count = free // options.buildings["mine"].workers
        _build(council, "mine", count, "gold in store will replace an army")


def cities(council: Council) -> None:
    """Founds a city where the army stands, so that recruits can join it at once."""
    survey, campaign = council.survey, council.campaign
    if not campaign or council.turn.founding:
        return
    steps = council.atlas.distances(campaign.target)
    stacks = [stack for stack in survey.stacks[council.seat] if stack.sector in steps]
    if not stacks:
        return
    site = max(stacks, key=lambda stack: len(stack.units)).sector
    is_remote = min(survey.steps(city, site) for city in council.cities) >= _CITY_SPACING
    nearest = min(steps.get(city, FAR) for city in council.cities)
    is_siege_camp = steps[site] <= STRIKING_DISTANCE < nearest
    if council.is_safe(site) and (is_remote or is_siege_camp):
        council.order("recruits can join the army here", "found", sector=site)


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
        if useful and topic not in nation.research:
            council.order(reason, "research", topic=topic)


def _war_chest(council: Council) -> int:
    """The gold that would replace the army twice over."""
    return 2 * sum(council.options.units[unit.kind].gold for unit in council.nation.units)


def _has_full_larder(council: Council) -> bool:
    """Whether the food would feed far more recruits than the gold will buy."""
    income = council.options.forecast(council.world, council.seat)["gold"]
    bought = (council.nation.gold + _FOOD_AHEAD * income) // council.options.units["knight"].gold
    return fed(council) > bought


def _needs_food(council: Council) -> bool:
    """Whether food holds the army back more than gold does."""
    is_all_wizards = best_buys(council, council.cities[0])[0] == "wizard"
    if _has_full_larder(council) or (is_all_wizards and not council.options.wizards_per_capital):
        return False
    income = council.options.forecast(council.world, council.seat)["gold"]
    return fed(council) * council.options.units["knight"].gold <= council.nation.gold + income


def _clear_ground(council: Council) -> None:
    """With no ground left, what the nation has too much of makes way for what it lacks."""
    nation = council.nation
    if council.brief.peaceful or council.options.room(council.world, council.seat) != 0:
        return
    if nation.gold < _REBUILT_A_ROUND * council.options.buildings["farm"].gold:
        return
    spare_mines = min(_REBUILT_A_ROUND, nation.owns("mine") - _FIRST_MINES)
    has_gold_to_spare = nation.gold > _HOARD / 2
    lumber = lumber_wanted(council)
    if nation.owns("yard") and _has_idle_yards(council, lumber):
        council.demolish("yard", _REBUILT_A_ROUND, "no fleet needs the lumber")
    elif council.spare_output("yard") < lumber:
        if has_gold_to_spare and spare_mines > 0:
            council.demolish("mine", spare_mines, "the fleet needs lumber more than gold")
        elif fed(council) > council.options.output(nation, "farm"):
            council.demolish("farm", 1, "the fleet needs lumber more than food")
    elif fed(council) < 0 or (fed(council) <= 1 and has_gold_to_spare and _needs_food(council)):
        council.demolish("mine", spare_mines, "the army needs food more than gold")
    elif _has_full_larder(council) and nation.gold < _HOARD:
        council.demolish("farm", _REBUILT_A_ROUND, "the army needs gold more than food")


def _has_idle_yards(council: Council, lumber_wanted: int) -> bool:
    has_fleet = any(unit.is_ship for unit in council.nation.units)
    return not has_fleet and not lumber_wanted and council.nation.lumber > _LUMBER_PILE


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
        sites = [site for site in sites if council.is_safe(site)]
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
    return sorted(
        land, key=lambda s: (s != home and council.survey.danger(s) > 0, steps.get(s, FAR))
    )

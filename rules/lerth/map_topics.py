"""Help on the world: the map and its signs, terrain, races, nations and sectors."""

from collections.abc import Iterator
from typing import get_args

from pbp.api import Topic, counted, listing

from .data import RaceName, Terrain, some, tally
from .house_rules import plain_rules, race_rule
from .names import initials, nation_names, roster_names
from .options import Options
from .state import World

_RACE_NAMES: dict[RaceName, list[str]] = {
    "human": [],
    "elf": ["elves", "elven", "elvish"],
    "dwarf": ["dwarves", "dwarven"],
    "orc": ["ork", "orcish"],
    "skaven": ["ratmen"],
    "undead": ["zombie", "revive", "revival", "rise again", "rose again", "risen"],
}
_SIGNS: dict[Terrain, str] = {
    "plain": "On the map, a plain has no sign, or a white bar beside another terrain.",
    "forest": "On the map, a forest is a light grey tree.",
    "mountain": "On the map, a mountain is a dark grey triangle.",
}
_SIGN_NAMES: dict[Terrain, list[str]] = {
    "plain": ["white bar", "white line", "white dash", "grassland"],
    "forest": ["tree", "woodland"],
    "mountain": ["triangle", "hill"],
}
_MAP = (
    Topic(
        "map",
        "Your map shows your land and what lies around it. Each nation has a colour, and the sea "
        'is pale blue. For the whole map, write "full report" once a round has been played.',
        ["whole map", "full map", "world map", "colour", "color"],
    ),
    Topic(
        "map signs",
        "On the map, a black dot is a city, and one with a ring is a capital. A triangle is a "
        "mountain and a tree is a forest. A square is a force, with its nation's first letters and "
        "its number of units; 2+3 is two ships with three units aboard. On your own map your "
        "forces are white and the others black, and white arrows are your routes.",
        [
            *("sign", "symbol", "icon", "legend", "dot", "black dot", "circle", "ring", "arrow"),
            *("black square", "white square", "black box", "white box", "numbers on the map"),
        ],
    ),
)


def map_topics(options: Options, world: World, seat: str | None) -> list[Topic]:
    """`seat` is a nation that is still in play, or None."""
    sorts = (_terrains, _races, _nations, _sectors)
    return [*_MAP, *(topic for sort in sorts for topic in sort(options, world, seat))]


def _terrains(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    terrains: tuple[Terrain, ...] = get_args(Terrain)
    text = (
        "Terrain changes a unit's Attack and Defence by its race, and never slows it. In a sector "
        "of two terrains, a unit takes the better."
    )
    if seat:
        own = options.races[world.nations[seat].race].terrain
        text += f" Yours have {listing(f'{own.get(one, 0):+} in {one}s' for one in terrains)}."
    yield Topic("terrain", text, ["ground", "terrain bonus"])
    for terrain in terrains:
        effects = [
            f"{race.terrain[terrain]:+} for the {name} race"
            for name, race in options.races.items()
            if race.terrain.get(terrain)
        ]
        text = f"In {terrain}s, Attack and Defence are {listing(effects) or 'unchanged'}."
        text = f"{text} No terrain slows a unit. {_SIGNS[terrain]}"
        yield Topic(terrain, text, _SIGN_NAMES[terrain])


def _races(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    text = f"The races are {listing(options.races)}. You can ask about any of them."
    if seat:
        race = world.nations[seat].race
        text = f"Your race is {race}. {race_rule(options, race)} {text}"
    yield Topic("race", text, ["racial bonus", "race bonus", "special ability"])
    for race, aliases in _RACE_NAMES.items():
        sentences = [race_rule(options, race)]
        if race == "undead":
            sentences.append(plain_rules(options)["revive_percent"])
        if nations := [name for name, nation in world.nations.items() if nation.race == race]:
            sentences.append(f"It is the race of {listing(nations)}.")
        yield Topic(race, " ".join(sentences), aliases)


def _nations(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    living = world.living()
    text = f"The nations in play are {listing(living)}."
    if seat:
        own = world.sectors_of(seat)
        beside = {world.owners.get(near) for s in own for near in options.atlas.neighbours[s]}
        neighbours = [other for other in living if other in beside and other != seat]
        text += f" Your land borders on {listing(neighbours) or 'none of them'}."
    yield Topic("nations", text, ["neighbour", "neighbor", "neighbouring nation", "rival"])
    seats = tuple(world.seats)
    for name, nation in world.nations.items():
        aliases = [
            alias for alias in nation_names(seats)[name] if alias not in (name, *options.races)
        ]
        aliases += [f"{one}'s capital" for one in (name, *aliases)]
        if name not in living:
            yield Topic(name, f"{name} has no city left, and is out of the game.", aliases)
            continue
        capitals, sectors, _ = world.score(name)
        holder = world.owners.get(nation.capital, "nobody")
        sentences = [
            f"{name} is a nation of the {nation.race} race, with {counted(capitals, 'capital')}, "
            f"{counted(sectors, 'sector')} and {counted(len(nation.units), 'unit')}.",
            f"Its capital is {nation.capital}{'' if holder == name else f', held by {holder}'}.",
        ]
        if (first := roster_names(seats)[name]) != name:
            mark = initials(seats)[name]
            sentences.append(f'It began as {first}, and the map marks its forces "{mark}".')
        if seat and seat != name:
            sentences.append(_distance(options, world.nations[seat].capital, nation.capital))
            sentences.append(f"It is your {'enemy' if world.hostile(seat, name) else 'ally'}.")
        yield Topic(name, " ".join(sentences), aliases)


def _sectors(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    forces, capitals = world.forces(), options.atlas.capitals.values()
    for name, sector in options.atlas.sectors.items():
        sentences, owner = [f"{name} is sea."], world.owners.get(name)
        if sector.terrain:
            sentences = [f"{name} is {listing(sector.terrain)}, held by {owner or 'nobody'}."]
        buildings = (world.nations[owner].buildings if owner else world.abandoned).get(name, {})
        things = [counted(count, kind) for kind, count in buildings.items()]
        if name in world.cities:
            things.insert(0, "a capital" if name in capitals else "a city")
        if things:
            sentences.append(f"It has {listing(things)}.")
        here = forces.get(name, {})
        stacks = [f"{side} has {tally(u.kind for u in units)}" for side, units in here.items()]
        sentences.append(f"{some(stacks)} there." if stacks else "No unit is there.")
        if seat and sector.terrain and name != world.nations[seat].capital:
            sentences.append(_distance(options, world.nations[seat].capital, name))
        yield Topic(name, " ".join(sentences))


def _distance(options: Options, home: str, sector: str) -> str:
    if steps := options.atlas.distances(home).get(sector):
        return f"That is {counted(steps, 'move')} by land from your capital."
    apart = counted(options.atlas.apart(home, sector), "sector")
    return f"That is {apart} from your capital and over the sea, so you need transports."

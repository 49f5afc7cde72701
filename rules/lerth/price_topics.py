"""Help on what can be bought: units, buildings, cities, research and the plague's treatment."""

from collections.abc import Iterator

from pbp.api import Topic, listing

from .data import (
    BUILDINGS,
    MOST_UNITS,
    PRODUCT,
    SHIPS,
    TOPICS,
    TRANSPORT_ROOM,
    TREATMENT,
    TREATMENTS_TO_CURE,
    UNITS,
    UnitKind,
)
from .grammar import BUILDING_NAMES, TOPIC_NAMES, UNIT_NAMES
from .house_rules import building_rule, plain_rules, research_rule, unit_rule
from .options import Options
from .state import World


def price_topics(options: Options, world: World, seat: str | None) -> list[Topic]:
    """`seat` is a nation that is still in play, or None."""
    sorts = (_buildings, _units, _research, _city, _treatment)
    return [topic for sort in sorts for topic in sort(options, world, seat)]


def _buildings(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    most = options.room(world, seat) if seat else None
    for kind in BUILDINGS.values():
        sentences = [building_rule(options, kind)]
        if seat:
            output = options.output(world.nations[seat], kind)
            if output != options.buildings[kind].output:
                sentences.append(f"Yours yield {output:,} {PRODUCT[kind]}.")
        if options.buildings_per_sector:
            sentences.append(plain_rules(options)["buildings_per_sector"])
        if most == 0:
            sentences.append("You have no room for one now.")
        else:
            sentences.append(f'Write "build 1 {kind} anywhere", and it yields from next round.')
        price = options.building_price(kind)
        yield Topic(kind, " ".join(sentences), BUILDING_NAMES[kind], price=price, most=most)


def _units(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    for kind in UNITS.values():
        sentences, most = [unit_rule(options, kind)], None
        if kind == "transport":
            sentences.append(f"It carries {TRANSPORT_ROOM:,} people over the sea.")
        if kind == "wizard" and options.wizards_per_capital:
            sentences.append(plain_rules(options)["wizards_per_capital"])
        if kind not in SHIPS and options.troops_per_sector:
            sentences.append(plain_rules(options)["troops_per_sector"])
        if seat:
            most, advice = _recruiting(options, world, seat, kind)
            sentences += advice
        price = options.unit_price(kind)
        yield Topic(kind, " ".join(sentences), UNIT_NAMES[kind], price=price, most=most)


def _recruiting(options: Options, world: World, seat: str, kind: UnitKind) -> tuple[int, list[str]]:
    """How many of a unit the nation may recruit, and what it should know of them."""
    nation, cities = world.nations[seat], world.cities_of(seat)
    most = MOST_UNITS - len(nation.units)
    if kind == "wizard" and options.wizards_per_capital:
        allowed = options.wizards_per_capital * len(world.capitals_of(seat))
        most = min(most, allowed - sum(unit.kind == kind for unit in nation.units))
    if kind not in SHIPS:
        most = min(most, options.troops_allowed(world, seat))
    if kind in SHIPS:
        cities = [city for city in cities if options.atlas.shore(city)]
    if not cities:
        return 0, ["Ships are launched from a city on the coast, and you have none yet."]
    if most <= 0:
        return 0, ["You have as many as you may."]
    sentences, city = [], cities[0]
    place = options.atlas.shore(city)[0] if kind in SHIPS else city
    attack, defence = options.stats(nation, kind, place)
    if (attack, defence) != (options.units[kind].attack, options.units[kind].defence):
        sentences.append(f"In {place}, yours have Attack {attack} and Defence {defence}.")
    return most, [*sentences, f'Write "recruit 1 {kind} in {city}".']


def _research(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    for topic in TOPICS.values():
        gold, is_known = options.research[topic].gold, False
        if seat:
            gold = options.research_price(world.nations[seat], topic)
            is_known = topic in world.nations[seat].research
        how = "You have it already." if is_known else f'Write "research {topic}".'
        text = f"{research_rule(options, topic, gold)} {how}"
        if topic == "wood":
            text += " The timber that ships need is called lumber, and comes from yards."
        yield Topic(topic, text, TOPIC_NAMES[topic], price={"gold": gold}, most=int(not is_known))


def _city(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    text = (
        f"{plain_rules(options)['city_cost']} You recruit in cities, and are out of the game if "
        "you lose your last. An enemy's city is taken with its sector."
    )
    most = None
    if seat:
        sites = [sector for sector in world.sites_of(seat) if sector not in world.cities]
        most = len(sites)
        text += f' Write "found {sites[0]}" for a new one.' if sites else " You have no free site."
    aliases = ["town", "settlement", "found", "founding"]
    yield Topic("city", text, aliases, price={"gold": options.city_cost}, most=most)


def _treatment(options: Options, world: World, seat: str | None) -> Iterator[Topic]:
    price = listing(f"{amount} {key}" for key, amount in TREATMENT.items())
    text = (
        f"Treatment of the plague costs {price} a round. It stops the deaths, and "
        f'{TREATMENTS_TO_CURE} payments cure it. Write "treat" once, and it goes on by itself.'
    )
    most = 1
    if seat and (plague := world.nations[seat].plague):
        text += f" You have made {plague.payments} of the payments."
    elif seat:
        text, most = f"{text} You do not have the plague.", 0
    yield Topic("treatment", text, ["treat", "treating", "cure"], price=TREATMENT, most=most)

"""What a nation should know before it gives its orders."""

from collections.abc import Iterator

from pbp.api import counted, listing

from .data import BUILDINGS, PRODUCT, TREATMENT, TREATMENTS_TO_CURE, some
from .forecast_wording import when
from .options import Options
from .state import World
from .threats import at_the_gates, on_their_way


def alerts(options: Options, world: World, seat: str) -> list[str]:
    """One line to a subject, so that a first screen holds them all."""
    subjects = (_enemies, _plague_and_supplies, _offers_and_end)
    return [line for subject in subjects if (line := " ".join(subject(options, world, seat)))]


def _enemies(options: Options, world: World, seat: str) -> Iterator[str]:
    own, cities = set(world.sectors_of(seat)), set(world.cities_of(seat))
    engaged = {unit.sector for unit in world.nations[seat].units}
    near = []
    for other in world.seats:
        if world.hostile(seat, other):
            troops = [unit.sector for unit in world.nations[other].units if not unit.is_ship]
            for sector in dict.fromkeys(troops):
                reach = {sector, *options.atlas.neighbours[sector]}
                if reach & own:
                    text = f"{troops.count(sector)} of {other} in {sector}"
                    near.append((not reach & cities, -troops.count(sector), text))
    if fights := engaged & world.contested(seat):
        yield f"You are fighting in {some(options.atlas.in_sequence(fights))}."
    if near:
        stacks = some((text for *_, text in sorted(near)), rest="more in {} other sectors")
        yield f"Enemy units on or beside your land: {stacks}."
    if gates := at_the_gates(options.atlas, world, seat):
        yield f"They can attack your {'cities' if gates[1:] else 'city'} {some(gates)} this round."
    for threat in on_their_way(options.atlas, world, seat, cities)[:2]:
        if threat.rounds:
            force = f"{threat.enemy} has {counted(len(threat.units), 'unit')}"
            yield f"{force} on the way to {threat.sector}, due {when(threat.rounds)}."


def _plague_and_supplies(options: Options, world: World, seat: str) -> Iterator[str]:
    nation = world.nations[seat]
    if plague := nation.plague:
        left = counted(TREATMENTS_TO_CURE - plague.payments, "payment")
        cost = listing(f"{amount} {key}" for key, amount in TREATMENT.items())
        if not plague.treating:
            yield f'The plague is untreated: "treat" cures it in {left} of {cost}.'
        elif any(nation.stock(key) < amount for key, amount in TREATMENT.items()):
            yield f"You lack the {cost} for this round's plague treatment."
    yield from _shortages(options, world, seat)


def _shortages(options: Options, world: World, seat: str) -> Iterator[str]:
    """Warns of each shortage, with its remedy. The harm is not told again to one who felt it."""
    nation, net = world.nations[seat], options.forecast(world, seat)
    is_treating = nation.plague and nation.plague.treating
    if is_treating and all(nation.stock(key) >= amount for key, amount in TREATMENT.items()):
        net["food"] -= TREATMENT["food"]
    felt = {options.units[unit.kind].upkeep for unit in nation.units if unit.unsupplied}
    for kind in BUILDINGS.values():
        key = PRODUCT[kind]
        short = -net[key] - nation.stock(key)
        if short <= 0:
            continue
        remedy = f"Disband {counted(short, 'unit')} to end the shortage."
        has_workers = options.idle(nation) >= options.buildings[kind].workers
        if (
            (each := options.output(nation, kind))
            and has_workers
            and options.room(world, seat) != 0
        ):
            more = counted(-(net[key] // each), f"more {kind}")
            remedy = f"{more} would cover the upkeep from next round."
        if key in felt:
            yield f"You are still {short:,} {key} short. {remedy}"
        else:
            yield f"You are {short:,} {key} short, which will cost HP this round. {remedy}"


def _offers_and_end(options: Options, world: World, seat: str) -> Iterator[str]:
    for other, nation in world.nations.items():
        if seat in nation.offers:
            yield f'{other} offers an alliance; "ally {other.lower()}" accepts.'
        if other != seat and len(world.capitals_of(other)) == options.victory_capitals - 1 > 1:
            yield f"{other} is one capital short of victory."
    if options.round_limit and options.round_limit - world.round < 3:
        yield f"The game ends after round {options.round_limit}."

"""Steps 6 to 8: production, upkeep, population, and finishing what was ordered."""

from pbp.api import counted, listing

from .data import CITY_TAX, PRODUCT, some, tally
from .plague import run_course
from .turn import Turn


def production(turn: Turn) -> None:
    for seat in turn.seats:
        nation, cities = turn.nations[seat], len(turn.world.cities_of(seat))
        taxes = f"Taxes of {counted(cities, 'city')}"
        turn.round.change(seat, nation, "gold", CITY_TAX * cities, taxes)
        empty = []
        for kind, count in turn.options.staffed(nation).items():
            amount = count * turn.options.output(nation, kind)
            turn.round.change(seat, nation, PRODUCT[kind], amount, counted(count, kind))
            if count < nation.owns(kind):
                empty.append(counted(nation.owns(kind) - count, kind))
        if empty:
            text = f"{seat} has too few civilians to work {listing(empty)} this round."
            if not nation.plague:
                text += " Those born this round start work in the next."
            turn.round.warn(seat, text, True)


def upkeep(turn: Turn) -> None:
    for seat in turn.seats:
        nation = turn.nations[seat]
        left = {"food": nation.food, "lumber": nation.lumber}
        for unit in nation.units:
            key = turn.options.units[unit.kind].upkeep
            if key and not left[key]:
                unit.hp, unit.unsupplied = unit.hp - 1, True
                continue
            if key:
                left[key] -= 1
            if unit.unsupplied:  # Also when a new option has ended its upkeep.
                unit.unsupplied = False
        for stock, amount in left.items():
            turn.round.change(seat, nation, stock, amount - nation.stock(stock), "Upkeep")
        if not (short := [unit for unit in nation.units if unit.unsupplied]):
            continue
        with turn.round.booking(turn.sheet, "Lost for want of supplies", seat):
            dead = [unit for unit in short if not unit.hp]
            dead += nation.remove(dead)
        lacking = listing(dict.fromkeys(turn.options.units[unit.kind].upkeep for unit in short))
        lose = "lose 1 HP each" if short[1:] else "loses 1 HP"
        text = f"{seat} runs out of {lacking}, so {some(u.name for u in short)} {lose}."
        if dead:
            text += f" That kills {tally(unit.kind for unit in dead)}."
        turn.round.warn(seat, text)


def population(turn: Turn) -> None:
    for seat in turn.seats:
        nation = turn.nations[seat]
        if nation.plague:
            run_course(turn, seat, nation.plague)
        else:
            percent = turn.options.races[nation.race].growth
            with turn.round.booking(turn.sheet, f"Growth of {percent}%", seat):
                nation.civilians += nation.civilians * percent // 100


def completion(turn: Turn) -> None:
    for seat in turn.seats:
        nation = turn.nations[seat]
        for work in nation.unfinished:
            if work.ready <= turn.number:
                nation.add_buildings(work.sector, work.kind, work.count)
        nation.unfinished = [work for work in nation.unfinished if work.ready > turn.number]
        if topics := [topic for whose, topic in turn.studying if whose == seat]:
            nation.research += topics
            turn.round.tell(f"{seat} has researched {listing(topics)}.", seat)
        if cities := [sector for sector in turn.founding if turn.world.owners.get(sector) == seat]:
            turn.world.cities += cities
            what = "a new city" if len(cities) == 1 else "new cities"
            turn.round.tell(f"{seat} has {what} in {listing(cities)}.", seat)

"""Steps 5 to 7: income, upkeep and growth."""

from collections import Counter
from collections.abc import Mapping

from .data import RESOURCES
from .options import Options
from .state import Breeding, Islands, Tribe
from .turn import Turn

MECHA_LIFE = 20
BREEDING_ROUNDS = 4
FIRST_BIRTHS = 5


def earnings(options: Options, state: Islands, seat: str) -> list[tuple[str, str, int]]:
    """A round's yield of the tribe's buildings, as (reason, resource, amount)."""
    tribe = state.tribes[seat]
    lines: list[tuple[str, str, int]] = []
    for name, count in tribe.buildings.items():
        if own := count - tribe.sponsored.get(name, 0):
            reason = f"{options.buildings[name].title} ×{own:,}"
            lines += [(reason, key, amount * own) for key, amount in options.yields[name].items()]
    if tribe.ally:
        hosted = _total(options, tribe.sponsored)
        given = _total(options, state.tribes[tribe.ally].sponsored)
        lines += [(f"built by {tribe.ally}", key, n - n // 2) for key, n in hosted.items()]
        lines += [(f"built for {tribe.ally}", key, n // 2) for key, n in given.items()]
    if tribe.owns("powerhouse"):
        lines.append(("Powerhouse", "building", sum(n for _, k, n in lines if k == "building")))
    return lines


def net_income(options: Options, state: Islands, seat: str) -> dict[str, int]:
    """A round's yield by resource, less the Food that buildings eat."""
    net = dict.fromkeys(RESOURCES, 0)
    for _, key, amount in earnings(options, state, seat):
        net[key] += amount
    for name, building in options.buildings.items():
        net["food"] -= building.upkeep.get("food", 0) * state.tribes[seat].owns(name)
    return net


def _total(options: Options, buildings: Mapping[str, int]) -> Counter[str]:
    total: Counter[str] = Counter()
    for name, count in buildings.items():
        total.update({key: amount * count for key, amount in options.yields[name].items()})
    return total


def income(turn: Turn) -> None:
    for seat, tribe in turn.state.living().items():
        lines = earnings(turn.options, turn.state, seat)
        for giant in tribe.giants:
            giant.age += 1
            if giant.age % 2 == 0:
                yields = turn.options.yields[giant.kind]
                lines += [(giant.kind.title(), key, amount) for key, amount in yields.items()]
        for reason, key, amount in lines:
            if key == "people":
                turn.newcomers[seat] += amount
            else:
                turn.change(seat, key, amount, reason)
    gathered = set()
    for seat, _, order in turn.given("gather"):
        if seat in gathered:
            turn.round.skip(seat, order, "You can gather once a round.")
        else:
            gathered.add(seat)
            turn.change(seat, "food", turn.options.gather_yield, order)


def upkeep(turn: Turn) -> None:
    for seat, tribe in turn.state.living().items():
        for name, building in turn.options.buildings.items():
            for key, amount in building.upkeep.items():
                turn.change(seat, key, -amount * tribe.owns(name), f"{building.title} upkeep")
        _mechas(turn, seat, tribe)
        if tribe.food >= tribe.people:
            turn.change(seat, "food", -tribe.people, "eaten")
            continue
        deaths = min(hunger(turn.options, tribe.people), tribe.people)
        starve = "1 starves" if deaths == 1 else f"{deaths:,} starve"
        text = f"{seat} has {tribe.food:,} Food for {tribe.people:,} People: {starve}."
        turn.round.warn(seat, text)
        turn.change(seat, "food", -tribe.food, "eaten")
        turn.change(seat, "people", -deaths, "hunger")


def _mechas(turn: Turn, seat: str, tribe: Tribe) -> None:
    if tribe.owns("mecha"):
        turn.wipe(seat, "mecha", "Mecha upkeep")
    for mecha in [g for g in tribe.giants if g.kind == "mecha" and g.age >= MECHA_LIFE]:
        tribe.giants.remove(mecha)
        turn.change(seat, "shamans", 1, "Mecha worn out")
        turn.round.tell(f"A Mecha of {seat}'s wears out, and its Shaman steps free.", seat)


def hunger(options: Options, people: int) -> int:
    for most, deaths in ((10, 1), (499, 10), (1500, options.hunger_gap), (2000, 100)):
        if people <= most:
            return deaths
    return 200 * (people // 1000)


def growth(turn: Turn) -> None:
    for seat, tribe, order in turn.given("breed"):
        if tribe.breeding:
            why = f"Your People are breeding already; births come in round {tribe.breeding.due}."
            turn.round.skip(seat, order, why)
        elif not tribe.people:
            turn.round.skip(seat, order, "You have no People.")
        else:
            early = 0 if tribe.has_bred else FIRST_BIRTHS
            due = turn.number + BREEDING_ROUNDS
            tribe.breeding = Breeding(due=due, parents=tribe.people, early=early)
            tribe.has_bred = True
            turn.newcomers[seat] += early
    for seat, tribe in turn.state.living().items():
        if (cycle := tribe.breeding) and cycle.due == turn.number:
            tribe.breeding = None
            births = cycle.births(tribe.people)
            turn.newcomers[seat] += births
            turn.round.tell(f"{births:,} are born to {seat}.", seat, births=births)
        if turn.newcomers[seat]:
            _house(turn, seat, tribe, turn.newcomers[seat])


def _house(turn: Turn, seat: str, tribe: Tribe, batch: int) -> None:
    turn.change(seat, "people", batch, "newcomers")
    if not turn.options.housing:
        return
    if "homeless" in tribe.held:
        tribe.held.remove("homeless")
        turn.round.tell(f"Homeless houses {seat}'s {batch:,} newcomers free.", seat)
        return
    if lost := batch // 2 if tribe.building < batch else 0:
        text = f"{seat} has {tribe.building:,} Building for {batch:,} newcomers: {lost:,} are lost."
        turn.round.warn(seat, text)
        turn.change(seat, "people", -lost, "no housing")
        turn.left_homeless.add(seat)
    turn.change(seat, "building", lost - batch, "housing")

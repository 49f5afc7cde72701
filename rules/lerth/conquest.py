"""Taking sectors, losing the last city, and winning."""

from pbp.api import Outcome, counted, listing

from .data import some
from .options import Options
from .state import Nation, World
from .turn import Turn


def capture(turn: Turn) -> None:
    world, forces = turn.world, turn.world.forces()
    taken: dict[tuple[str, str | None], list[str]] = {}
    for sector in turn.atlas.in_sequence(forces.keys() & turn.atlas.land.keys()):
        here, owner = forces[sector], world.owners.get(sector)
        strength = {
            seat: sum(unit.hp for unit in here[seat])
            for seat in turn.precedence
            if seat in here and not world.is_friendly(seat, sector)
        }
        if strength and not world.at_odds(here):
            taken.setdefault((max(strength, key=strength.__getitem__), owner), []).append(sector)
            if list(strength.values()).count(max(strength.values())) > 1:
                turn.show_precedence(*strength)
    for (captor, owner), sectors in taken.items():
        concerned = [captor, owner] if owner else [captor]
        reason = f"{captor} takes {some(sectors)}"
        if owner and any(world.nations[owner].buildings.get(sector) for sector in sectors):
            reason += ", with buildings that need workers"
        with turn.round.booking(turn.sheet, reason, *concerned):
            for sector in sectors:
                world.transfer(sector, captor)
        places = listing(_place(world, sector) for sector in sectors)
        text = f"{captor} takes {places} from {owner}." if owner else f"{captor} claims {places}."
        # Capitals decide the game, so the fall of one is news to every nation.
        has_capital = any(turn.atlas.sectors[sector].capital for sector in sectors)
        audience = dict.fromkeys([*concerned, *(turn.seats if has_capital else ())])
        turn.round.tell(text, *audience, kind="capture")


def annexation(turn: Turn) -> None:
    """Under this house rule, whoever holds a nation's own capital takes all its land."""
    if not turn.options.annexation:
        return
    world = turn.world
    fallen = [seat for seat in turn.seats if world.owners[turn.nations[seat].capital] != seat]
    # Of nations that took each other's capitals, the first in precedence gets its own back.
    for loser in sorted(fallen, key=turn.precedence.index, reverse=True):
        captor, land = world.owners[turn.nations[loser].capital], world.sectors_of(loser)
        if captor == loser:
            turn.show_precedence(*fallen)
        elif land:
            with turn.round.booking(turn.sheet, f"{captor} annexes {loser}", captor, loser):
                for sector in land:
                    world.transfer(sector, captor)
            text = f"{captor} annexes all that was left to {loser}: {counted(len(land), 'sector')}."
            turn.round.tell(text, *turn.seats, kind="capture")


def elimination(turn: Turn) -> None:
    living = turn.world.living()
    for seat in turn.seats:
        if seat not in living:
            text = f"{seat} has lost its last city and is out. Its land is now neutral."
            if turn.options.annexation:
                text = f"{seat} has lost its capital and is out."
            with turn.round.booking(turn.sheet, "The last city is lost", seat):
                dissolve(turn.world, seat)
            turn.round.tell(text, seat, *living, kind="elimination")
    turn.seats = turn.world.due = living


def dissolve(world: World, seat: str) -> None:
    for sector in world.sectors_of(seat):
        world.transfer(sector, None)
    old = world.nations[seat]
    world.nations[seat] = Nation(
        race=old.race, capital=old.capital, leader=old.leader, gold=0, civilians=0
    )
    for nation in world.nations.values():
        nation.allies = [ally for ally in nation.allies if ally != seat]
        nation.offers.pop(seat, None)


def victory(turn: Turn) -> None:
    decide(turn.options, turn.world, turn.number)


def decide(options: Options, world: World, played: int) -> None:
    """Sets the outcome and who is due, as they stand after round `played`."""
    world.outcome = _outcome(options, world, played)
    world.due = [] if world.outcome else world.living()


def _outcome(options: Options, world: World, played: int) -> Outcome | None:
    scores = {seat: world.score(seat) for seat in world.living()}
    best = capitals, sectors, civilians = max(scores.values())
    if capitals >= options.victory_capitals:
        reason = f"{counted(capitals, 'capital')} of the twelve are enough to rule Lerth."
    elif options.round_limit and played >= options.round_limit:
        reason = (
            f"After round {played}, the best score is {counted(capitals, 'capital')}, "
            f"{counted(sectors, 'sector')} and {counted(civilians, 'civilian')}."
        )
    else:
        return None
    return Outcome(winners=[s for s in scores if scores[s] == best], reason=reason)


def _place(world: World, sector: str) -> str:
    if any(nation.capital == sector for nation in world.nations.values()):
        return f"the capital {sector}"
    return f"the city {sector}" if sector in world.cities else sector

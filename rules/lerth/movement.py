"""Step 3: every unit takes its step at once."""

from dataclasses import dataclass, field

from .data import some, tally
from .routes import is_pinned
from .state import Unit
from .turn import Turn


@dataclass
class _Group:
    """One nation's units that cross one border in one direction."""

    seat: str
    start: str
    end: str
    units: list[Unit] = field(default_factory=list)

    @property
    def hp(self) -> int:
        return sum(unit.hp for unit in self.units)


def movement(turn: Turn) -> None:
    groups = [group for seat in turn.seats for group in _groups(turn, seat)]
    groups.sort(key=lambda group: (-group.hp, turn.precedence.index(group.seat)))
    crossed: dict[tuple[str, str], list[_Group]] = {}
    for group in groups:
        oncoming = crossed.get((group.end, group.start), [])
        if enemy := next((g for g in oncoming if turn.world.hostile(group.seat, g.seat)), None):
            text = f"{enemy.seat} meets {group.seat} head-on and holds it back in {group.start}."
            turn.round.tell(text, group.seat, enemy.seat)
            if enemy.hp == group.hp:
                turn.show_precedence(group.seat, enemy.seat)
        else:
            crossed.setdefault((group.start, group.end), []).append(group)
            _cross(turn, group)


def _groups(turn: Turn, seat: str) -> list[_Group]:
    holding = {f.ship.number for (whose, _), f in turn.ferrying.items() if whose == seat}
    groups: dict[tuple[str, str], _Group] = {}
    for unit in turn.nations[seat].units:
        if ferrying := turn.ferrying.get((seat, unit.number)):
            step = ferrying.beach or ferrying.ship.sector
        elif unit.route and unit.number not in holding and not turn.is_recruit(seat, unit):
            step = unit.route[0]
        else:
            continue
        groups.setdefault((unit.sector, step), _Group(seat, unit.sector, step)).units.append(unit)
    free = []
    for group in groups.values():
        if is_pinned(turn, seat, group.start, group.end):
            names = some(unit.name for unit in group.units)
            why = "contested land is left only into own or allied land, and moves precede battles"
            turn.round.warn(
                seat, f"{names} cannot go from {group.start} to {group.end}: {why}.", True
            )
        else:
            free.append(group)
    return free


def _cross(turn: Turn, group: _Group) -> None:
    seat, nation = group.seat, turn.nations[group.seat]
    for unit in group.units:
        unit.sector = group.end
        if ferrying := turn.ferrying.get((seat, unit.number)):
            unit.aboard = None if ferrying.beach else ferrying.ship.number
            if ferrying.beach:
                unit.landing = None
        else:
            del unit.route[0]
    if ships := {unit.number for unit in group.units if unit.is_ship}:
        for passenger in nation.units:
            if passenger.aboard in ships:
                passenger.sector = group.end
    if group.start in turn.atlas.sea and group.end in turn.atlas.land:
        troops = tally(unit.kind for unit in group.units)
        concerned = dict.fromkeys([seat, turn.world.owners.get(group.end, seat)])
        text = f"{seat} lands {troops} from the sea in {group.end}."
        turn.round.tell(text, *concerned, kind="landing")

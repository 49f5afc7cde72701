"""Step 4: a battle wherever enemies share a sector, and then the undead rise."""

from dataclasses import dataclass, field
from typing import Any

from pbp.api import listing

from .causes import Showing, average_exchange, cause
from .data import tally
from .names import initials
from .state import Unit
from .turn import Turn


@dataclass(eq=False)
class _Fighter:
    seat: str
    unit: Unit
    attack: int
    defence: int
    opening_hp: int
    tag: str
    """The nation's two letters, as on the map, and then the unit's number."""
    taken: int = 0
    expected: float = 0
    """The damage that average rolls would have done to it."""


@dataclass
class _Battle:
    sector: str
    fighters: list[_Fighter]
    passes: list[list[list[str | int]]] = field(default_factory=list)
    """Each exchange is attacker, target, their two rolls, damage dealt and damage taken."""
    fallen: list[_Fighter] = field(default_factory=list)
    drowned: dict[str, list[Unit]] = field(default_factory=dict)
    revivals: list[tuple[_Fighter, int]] = field(default_factory=list)


def exchange(attack: int, defence: int, attack_roll: int, defence_roll: int) -> tuple[int, int]:
    """The damage to the defender, and to the attacker."""
    defended = defence_roll <= defence
    if attack_roll <= attack:
        return (1 if defended else 2), 0
    return 0, (1 if defended else 0)


def battles(turn: Turn) -> None:
    forces = turn.world.forces()
    sectors = turn.atlas.in_sequence(s for s, here in forces.items() if turn.world.at_odds(here))
    fought = [_fight(turn, sector, forces[sector]) for sector in sectors]
    for battle in fought:
        _revive(turn, battle)
        if battle.passes:
            _report(turn, battle)


def _fight(turn: Turn, sector: str, forces: dict[str, list[Unit]]) -> _Battle:
    marks, fighters = initials(tuple(turn.world.seats)), []
    for seat, units in forces.items():
        for unit in units:
            stats = turn.options.stats(turn.nations[seat], unit.kind, sector)
            fighters.append(_Fighter(seat, unit, *stats, unit.hp, f"{marks[seat]}{unit.number}"))
    battle = _Battle(sector, fighters)
    while len(battle.passes) < turn.options.battle_passes and (exchanges := _pass(turn, fighters)):
        battle.passes.append(exchanges)
    battle.fallen = [fighter for fighter in fighters if not fighter.unit.hp]
    for seat in forces:
        with turn.round.booking(turn.sheet, f"Battle in {sector}", seat):
            dead = [fighter.unit for fighter in battle.fallen if fighter.seat == seat]
            battle.drowned[seat] = turn.nations[seat].remove(dead)
    return battle


def _pass(turn: Turn, fighters: list[_Fighter]) -> list[list[str | int]]:
    # Who fights, and who can be hit, is fixed first: damage lands only after the pass.
    living, dice = [fighter for fighter in fighters if fighter.unit.hp], turn.round.dice
    enemies = {
        seat: [other for other in living if turn.world.hostile(seat, other.seat)]
        for seat in {fighter.seat for fighter in living}
    }
    exchanges: list[list[str | int]] = []
    for fighter in living:
        if fighter.attack and enemies[fighter.seat]:
            target = dice.choice(enemies[fighter.seat])
            rolls = dice.roll(10), dice.roll(10)
            dealt, taken = exchange(fighter.attack, target.defence, *rolls)
            target.unit.hp = max(0, target.unit.hp - dealt)
            fighter.unit.hp = max(0, fighter.unit.hp - taken)
            mean_dealt, mean_taken = average_exchange(fighter.attack, target.defence)
            target.taken, target.expected = target.taken + dealt, target.expected + mean_dealt
            fighter.taken, fighter.expected = fighter.taken + taken, fighter.expected + mean_taken
            exchanges.append([fighter.tag, target.tag, *rolls, dealt, taken])
    return exchanges


def _revive(turn: Turn, battle: _Battle) -> None:
    for fighter in battle.fallen:
        nation, unit = turn.nations[fighter.seat], fighter.unit
        if nation.race != "undead":
            continue
        roll = turn.round.dice.roll(100)
        battle.revivals.append((fighter, roll))
        if roll <= turn.options.revive_percent:
            with turn.round.booking(turn.sheet, f"Risen in {battle.sector}", fighter.seat):
                unit.hp = turn.options.units[unit.kind].hp
                nation.units = sorted([*nation.units, unit], key=lambda one: one.number)


def _report(turn: Turn, battle: _Battle) -> None:
    seats = list(dict.fromkeys(fighter.seat for fighter in battle.fighters))
    sides = [_side(turn, battle, seat) for seat in seats]
    left = [side["seat"] for side in sides if side["left"]]
    result, decided_by = "None is left", None
    if turn.world.at_odds(left):
        result = "It goes on"
    elif left:
        result = f"{listing(left)} {'wins' if len(left) == 1 else 'win'}"
        losers = [seat for seat in seats if any(turn.world.hostile(seat, one) for one in left)]
        winners = [seat for seat in seats if seat not in losers]
        if losers:
            decided_by = cause(_showing(battle, winners), _showing(battle, losers))
    losses = ", ".join(f"{s['seat']} {s['units'] - s['left']} of {s['units']}" for s in sides)
    turn.round.tell(
        f"Battle in {battle.sector}. {result}. Lost: {losses}.",
        *dict.fromkeys([*seats, turn.world.owners.get(battle.sector, seats[0])]),
        kind="battle",
        sector=battle.sector,
        result=result,
        cause=decided_by,
        ground=" and ".join(turn.atlas.sectors[battle.sector].terrain) or "sea",
        sides=sides,
        passes=battle.passes,
        revivals=[[fighter.tag, roll, bool(fighter.unit.hp)] for fighter, roll in battle.revivals],
    )


def _side(turn: Turn, battle: _Battle, seat: str) -> dict[str, Any]:
    own = [fighter for fighter in battle.fighters if fighter.seat == seat]
    fallen = [fighter.unit for fighter in battle.fallen if fighter.seat == seat]
    kinds: dict[str, list[list[str | int]]] = {}
    for one in own:
        title = f"{one.unit.kind} {one.attack}/{one.defence}"
        kinds.setdefault(title, []).append([one.tag, one.opening_hp, one.unit.hp])
    return {
        "seat": seat,
        "units": len(own),
        "left": sum(bool(fighter.unit.hp) for fighter in own),
        "force": tally(fighter.unit.kind for fighter in own),
        "recruits": tally(one.unit.kind for one in own if turn.is_recruit(seat, one.unit)),
        "lost": tally(unit.kind for unit in fallen if not unit.hp),
        "risen": tally(unit.kind for unit in fallen if unit.hp),
        "drowned": tally(unit.kind for unit in battle.drowned[seat]),
        "kinds": kinds,
        "taken": sum(fighter.taken for fighter in own),
        "expected": round(sum(fighter.expected for fighter in own)),
    }


def _showing(battle: _Battle, seats: list[str]) -> Showing:
    showing = Showing()
    for fighter in battle.fighters:
        if fighter.seat in seats:
            showing.units += 1
            showing.hp += fighter.opening_hp
            showing.attack += fighter.attack
            showing.defence += fighter.defence
            showing.taken += fighter.taken
            showing.expected += fighter.expected
    return showing

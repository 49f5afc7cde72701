"""Step 9: every battle due is scored from one snapshot, and then they all take effect."""

from collections import Counter
from dataclasses import dataclass, field

from .aftermath import conquer, repel
from .data import METERS
from .scoring import Side, committed, landed, score, whole
from .state import Expedition
from .turn import Turn

ALWAYS = ("bad karma", "stone walld", "for glory")


@dataclass
class Battle:
    island: str
    defender: str
    expeditions: dict[str, Expedition]
    attack: Side = field(init=False)
    defence: Side = field(init=False)
    result: str = "draw"
    aftermath: list[str] = field(default_factory=list)

    @property
    def margin(self) -> int:
        return self.attack.score - self.defence.score


def battles(turn: Turn) -> None:
    due = _due(turn)
    if not due:
        return
    overrun = [
        battle.defender
        for battle in due
        if (army := _landing(turn, battle)["people"])
        and army >= 3 * turn.tribes[battle.defender].people
    ]
    apes = {seat for seat in overrun if turn.award(seat, "ape of death")}
    for battle in due:
        _muster(turn, battle, apes)
    snapshot = turn.state.clone().tribes
    for seat, name in {pair for b in due for pair in b.attack.boosters + b.defence.boosters}:
        if name in turn.tribes[seat].held:
            turn.tribes[seat].held.remove(name)
    _decide(due, {seat: tribe.people for seat, tribe in snapshot.items()})
    for battle in due:
        if battle.result == "repelled":
            stakes = {s: committed(snapshot[s], e) for s, e in battle.expeditions.items()}
            battle.aftermath = repel(turn, battle.island, stakes, battle.defence.seats)
    for battle in due:
        if battle.result == "conquest":
            winners = sorted(battle.expeditions, key=lambda s: (-snapshot[s].people, s.casefold()))
            claims = {snapshot[seat].claim for seat in winners}
            winners.sort(key=lambda seat: claims != {seat})
            ally = snapshot[battle.defender].ally
            battle.aftermath = conquer(turn, battle.island, winners, ally)
    for battle in due:
        _report(turn, battle)


def _due(turn: Turn) -> list[Battle]:
    due: list[Battle] = []
    for seat, tribe in turn.tribes.items():
        if (expedition := tribe.expedition) and expedition.lands <= turn.number:
            tribe.expedition = None
            for battle in due:
                if battle.island == expedition.island and tribe.ally in battle.expeditions:
                    battle.expeditions[seat] = expedition
                    break
            else:
                defender = turn.state.owner(expedition.island)
                due.append(Battle(expedition.island, defender, {seat: expedition}))
    return due


def _landing(turn: Turn, battle: Battle) -> Counter[str]:
    forces = (landed(turn.tribes[seat], e) for seat, e in battle.expeditions.items())
    return sum(forces, Counter[str]())


def _muster(turn: Turn, battle: Battle, apes: set[str]) -> None:
    defender = turn.tribes[battle.defender]
    defenders = [battle.defender]
    if defender.ally and defender.ally in turn.defending:
        defenders.append(defender.ally)
    garrison = sum((whole(turn.tribes[seat]) for seat in defenders), Counter[str]())
    attack = battle.attack = Side(list(battle.expeditions), _landing(turn, battle))
    defence = battle.defence = Side(defenders, garrison)
    for side, other in ((attack, defence), (defence, attack)):
        ours, theirs = side.force["people"], other.force["people"]
        for seat in side.seats:
            tribe = turn.tribes[seat]
            usable = [*ALWAYS, *["locust swarm"] * (ours > theirs)]
            usable += ["my army eats yours"] * (side is attack and theirs < 30_000)
            names = [name for name in usable if name in tribe.held]
            names += ["ape of death"] * (seat in apes)
            if side is attack:
                earned = {
                    "good diplomat": tribe.ally in defender.launched_at,
                    "the mighty many": ours >= 150_000 and theirs < 140_000,
                }
                names += [name for name, met in earned.items() if met and turn.award(seat, name)]
            side.boosters += [(seat, name) for name in names]
    score(attack, defence)


def _decide(due: list[Battle], people: dict[str, int]) -> None:
    beaten = {battle.defender for battle in due if battle.margin > 0}

    def rank(battle: Battle) -> tuple[int, int, str]:
        seats = battle.expeditions
        return -battle.margin, -sum(people[s] for s in seats), min(s.casefold() for s in seats)

    fallen = set()
    for battle in sorted(due, key=rank):
        if called_home := [seat for seat in battle.expeditions if seat in beaten]:
            battle.result = "void"
            battle.aftermath = [f"{seat} was outscored at home this round." for seat in called_home]
        elif battle.margin < 0:
            battle.result = "repelled"
        elif battle.margin > 0 and battle.defender in fallen:
            battle.aftermath = ["A rival's attack on the same tribe takes precedence."]
        elif battle.margin > 0:
            battle.result = "conquest"
            fallen.add(battle.defender)


def _report(turn: Turn, battle: Battle) -> None:
    attack, defence, island = battle.attack, battle.defence, battle.island
    headline = {
        "conquest": f"{island} falls to {attack.name}",
        "repelled": f"{island} beats off {attack.name}",
        "draw": f"The attack of {attack.name} on {island} is a draw",
        "void": f"The attack of {attack.name} on {island} is void",
    }[battle.result]
    means = ", ".join(
        f"by {e.by}" + (f" with {e.share}%" if e.share < 100 else "")
        for e in battle.expeditions.values()
    )
    sides = [
        {
            "name": side.name,
            "seats": side.seats,
            "role": role,
            "force": {key: side.force[key] for key in METERS},
            "points": [list(line) for line in side.points],
            "score": side.score,
        }
        for side, role in ((attack, f"attacking {means}"), (defence, "defending"))
    ]
    turn.round.tell(
        f"{headline}: attack {attack.score:,}, defence {defence.score:,}.",
        *attack.seats,
        *defence.seats,
        kind="battle",
        island=island,
        result=battle.result,
        sides=sides,
        aftermath=battle.aftermath,
    )

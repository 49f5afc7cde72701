"""What a lost battle costs: a failed attack, or an island."""

from collections.abc import Mapping

from .data import BOOSTERS, ITEMS, RESOURCES, amounts
from .state import Conquest
from .turn import Turn


def repel(
    turn: Turn, island: str, stakes: Mapping[str, Mapping[str, int]], defenders: list[str]
) -> list[str]:
    """Each attacker pays from what it had at stake. Returns the report's sentences."""
    defender = turn.tribes[defenders[0]]
    defender.defences_won += 1
    reason, lines, spoils = f"failed attack on {island}", [], 0
    for seat, stake in stakes.items():
        tribe = turn.tribes[seat]
        losses = {
            "people": stake["people"] // 2,
            "shamans": int(tribe.shamans > 1),
            defender.spoils: stake[defender.spoils] // 2,
        }
        for key, amount in losses.items():
            turn.change(seat, key, -amount, reason)
        spoils += losses[defender.spoils]
        if island not in tribe.failed_at:
            tribe.failed_at.append(island)
        lines.append(f"{seat} loses {amounts(losses) or 'nothing'}.")
    return lines + _share(turn, defenders, {defender.spoils: spoils}, f"spoils of {island}")


def conquer(turn: Turn, island: str, winners: list[str], victims_ally: str | None) -> list[str]:
    """The first of `winners` takes the island. Returns the report's sentences."""
    victim = turn.state.owner(island)
    loser, taker = turn.tribes[victim], turn.tribes[winners[0]]
    loot: dict[str, int] = {key: loser.meter(key) for key in RESOURCES}
    for key, amount in loot.items():
        turn.change(victim, key, -amount, f"fall of {island}")
    lines = [f"{winners[0]} takes the island and all of {victim}'s buildings."]
    lines += _share(turn, winners, loot, f"conquest of {island}")
    turn.end_alliance(victim, f"{victim} has lost an island")
    turn.recall(victim, f"{victim} has lost an island")
    for seat, tribe in turn.tribes.items():
        if tribe.expedition and tribe.expedition.island == island:
            turn.recall(seat, "the island has changed hands")
    loser.islands.remove(island)
    taker.islands.append(island)
    taker.conquests.append(Conquest(island=island, victims_ally=victims_ally))
    for name, count in loser.buildings.items():
        taker.receive(name, count)
    taker.giants += loser.giants
    boosters = loser.held
    loser.buildings, loser.giants, loser.held, loser.breeding = {}, [], [], None
    if not loser.islands and loser.shamans >= 3:
        forfeit = -turn.change(winners[0], taker.affinity, -1000 * len(boosters), "We Can't Lose")
        cost = f"the captured boosters and {forfeit:,} {taker.affinity.title()}"
        _last_stand(turn, victim, "we cant lose", winners[0], cost)
    elif boosters:
        taker.held += boosters
        lines.append(f"Boosters captured: {', '.join(BOOSTERS[b].title for b in boosters)}.")
    _war_cry(turn, victim, winners[0], island)
    if not loser.islands:
        _eliminate(turn, victim)
        lines.append(f"{victim} is out of the game.")
    return lines


def _share(turn: Turn, seats: list[str], loot: Mapping[str, int], reason: str) -> list[str]:
    """Two seats take half each, and the first the odd units."""
    halves = {key: amount // 2 * (len(seats) - 1) for key, amount in loot.items()}
    shares = [{key: loot[key] - half for key, half in halves.items()}, halves]
    lines = []
    for seat, share in zip(seats, shares, strict=False):
        turn.pay_out(seat, share, reason)
        lines.append(f"{seat} gains {amounts(share) or 'nothing'}.")
    return lines


def _war_cry(turn: Turn, victim: str, rival: str, island: str) -> None:
    loser = turn.tribes[victim]
    if all(conquest.island != island for conquest in loser.conquests):
        return
    taken = loser.conquests_lost.setdefault(rival, [])
    if island not in taken:
        taken.append(island)
    if len(taken) >= 2 and "we are still here" not in loser.used:
        food = 3000 * (turn.tribes[rival].people // 2000)
        lost = -turn.change(rival, "food", -food, "We Are Still Here")
        _last_stand(turn, victim, "we are still here", rival, f"{lost:,} Food")


def _last_stand(turn: Turn, seat: str, name: str, rival: str, cost: str) -> None:
    turn.tribes[seat].used.append(name)
    text = f"{seat}'s last stand, {ITEMS[name].title}, costs {rival} {cost}."
    turn.round.tell(text, seat, rival, kind="item", name=name)


def _eliminate(turn: Turn, seat: str) -> None:
    loser = turn.tribes[seat]
    turn.change(seat, "shamans", -loser.shamans, "conquered")
    turn.state.drop_offers(seat)

"""Precedence, and making and breaking alliances."""

from pbp.api import Illegal, Order

from .turn import Turn


def precedence(turn: Turn) -> None:
    turn.precedence = turn.round.dice.shuffled(turn.seats)


def alliances(turn: Turn) -> None:
    """An offer stands through the next round, so that it can be answered."""
    world, living = turn.world, turn.world.living()
    offers = []
    for seat, order in turn.round.given("ally"):
        other = order.word("nation")
        if seat not in turn.seats:
            continue
        if other not in living:
            turn.round.skip(seat, order, f"{other} is out of the game.")
        elif not world.hostile(seat, other):
            why = "That is your own nation." if other == seat else f"{other} is your ally already."
            turn.round.skip(seat, order, why)
        else:
            turn.nations[seat].offers[other] = turn.number
            offers.append((seat, other, order))
    for seat, other, order in offers:
        if not world.hostile(seat, other):
            continue
        if seat in turn.nations[other].offers and not _withdraws(turn, other, seat):
            for one, two in ((seat, other), (other, seat)):
                turn.nations[one].allies.append(two)
                del turn.nations[one].offers[two]
            turn.round.tell(f"{seat} and {other} are now allies.", seat, other, kind="alliance")
        else:
            turn.round.note(seat, order, f"{other} must order it too, this round or the next.")
            turn.round.tell(f"{seat} offers {other} an alliance.", seat, other)
    if offers:
        turn.contested = {seat: world.contested(seat) for seat in turn.seats}


def break_with(turn: Turn, seat: str, order: Order) -> None:
    nation, other = turn.nations[seat], order.word("nation")
    if other in nation.allies:
        turn.breaking.append((seat, other))
        turn.round.note(seat, order, "You stay allies until the end of this round.")
    elif nation.offers.pop(other, None) is None:
        raise Illegal(f"{other} is not your ally.")


def partings(turn: Turn) -> None:
    for seat, other in turn.breaking:
        if other in turn.nations[seat].allies:
            turn.nations[seat].allies.remove(other)
            turn.nations[other].allies.remove(seat)
            turn.round.tell(f"{seat} breaks its alliance with {other}.", seat, other)
    for nation in turn.nations.values():
        nation.offers = {to: made for to, made in nation.offers.items() if made == turn.number}


def _withdraws(turn: Turn, seat: str, other: str) -> bool:
    breaks = turn.round.given("break")
    return any(by == seat and order.word("nation") == other for by, order in breaks)

"""Who may give orders in a round, and those orders in the shape that the judge plays them."""

from collections.abc import Mapping, Sequence

from ..api import Order, State
from ..resolution import Played, Resolution
from ..rulesets import AnyRules

Orders = Mapping[str, Sequence[Order]]


def out_of_turn(rules: AnyRules, state: State) -> list[str]:
    """The seats that are not due, and may post all the same."""
    idle = (seat for seat in state.seats if seat not in state.due)
    return [seat for seat in idle if rules.may_post(rules.view(state, seat), seat)]


def posted(state: State, orders: Orders) -> Resolution:
    """A round that has its orders, and is not yet sealed or played."""
    played = {seat: [Played(order) for order in given] for seat, given in orders.items()}
    return Resolution(state.round, played, [], [], [])

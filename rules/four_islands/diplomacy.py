"""Step 1: spoils, breaks, alliances, treaties, then transfers."""

from typing import cast

from pbp.api import Order, counted

from .data import Resource
from .state import Islands, Offer
from .turn import Turn

LONGEST_TREATY = 10
MOST_TREATIES = 2


def diplomacy(turn: Turn) -> None:
    for _, tribe, order in turn.given("spoils"):
        tribe.spoils = cast(Resource, order.word("resource"))
    _breaks(turn)
    _alliances(turn)
    _promises(turn)
    _treaties(turn)
    _transfers(turn)


def _breaks(turn: Turn) -> None:
    allied = {seat for seat, tribe in turn.tribes.items() if tribe.ally}
    for seat, _, order in turn.given("break"):
        if seat in allied:
            turn.end_alliance(seat, f"{seat} has broken it")
        else:
            turn.round.skip(seat, order, "You have no ally.")


def _alliances(turn: Turn) -> None:
    offered: dict[str, Order] = {}
    for seat, tribe, order in turn.given("ally"):
        other = turn.state.owner(order.word("island"))
        if other == seat:
            turn.round.skip(seat, order, "That island is your own.")
        elif tribe.ally:
            turn.round.skip(seat, order, f"You are allied with {tribe.ally} already.")
        else:
            if seat in offered:
                turn.round.skip(seat, offered[seat], "Your later offer replaces it.")
            offered[seat], tribe.offer = order, Offer(to=other, round=turn.number)
            answer = turn.tribes[other].offer
            if not answer or answer.to != seat:
                turn.round.note(seat, order, f"Needs {other} to name you, this round or next.")
    for seat, tribe in turn.tribes.items():
        answer = tribe.offer and turn.tribes[tribe.offer.to].offer
        if tribe.offer and answer and answer.to == seat:
            _ally(turn, seat, tribe.offer.to)
    for seat, tribe in turn.tribes.items():
        if tribe.offer and tribe.offer.round < turn.number:
            turn.round.tell(f"{seat}'s offer of alliance to {tribe.offer.to} lapses.", seat)
            tribe.offer = None
        elif tribe.offer:
            # A tribe that is free to accept hears of the offer among its alerts.
            told = [seat, tribe.offer.to] if turn.tribes[tribe.offer.to].ally else [seat]
            turn.round.tell(f"{seat} offers {tribe.offer.to} an alliance.", *told)


def _ally(turn: Turn, one: str, other: str) -> None:
    turn.tell_all(f"{one} and {other} are now allies.")
    for seat, partner in ((one, other), (other, one)):
        tribe = turn.tribes[seat]
        tribe.ally, tribe.offer = partner, None
        turn.award(seat, "friendship")
        if turn.state.have_fought(seat, partner):
            turn.award(seat, "burying the hatchet")
        if tribe.expedition and turn.state.owner(tribe.expedition.island) == partner:
            turn.recall(seat, f"{seat} and {partner} are allies")


def lacks_ally(turn: Turn, seat: str, order: Order) -> bool:
    """Skips an order that needs an ally. In a preview an open offer makes it conditional."""
    tribe = turn.tribes[seat]
    if tribe.ally:
        return False
    if tribe.offer and turn.round.previewing:
        turn.round.note(seat, order, f"Runs only if {tribe.offer.to} accepts your alliance.")
    else:
        turn.round.skip(seat, order, "You have no ally.")
    return True


def _promises(turn: Turn) -> None:
    for seat, tribe, order in turn.given("defend", "claim"):
        if lacks_ally(turn, seat, order):
            continue
        if order.verb == "defend":
            turn.defending.add(seat)
        elif (taker := turn.state.owner(order.word("island"))) in (seat, tribe.ally):
            tribe.claim = taker
        else:
            turn.round.skip(seat, order, "Name yourself or your ally as the taker.")


def _treaties(turn: Turn) -> None:
    for seat, tribe, order in turn.given("treaty"):
        other = turn.state.owner(order.word("island"))
        if why := treaty_bar(turn.state, seat, other):
            turn.round.skip(seat, order, why)
            continue
        term = min(order.number("rounds"), LONGEST_TREATY)
        tribe.treaty_offers[other] = Offer(to=other, round=turn.number, term=term)
        if seat not in turn.tribes[other].treaty_offers:
            turn.round.note(seat, order, f"Needs {other} to order it too, this round or next.")
    alphabetical = sorted(turn.tribes, key=str.casefold)
    for seat in alphabetical:
        for other in alphabetical:
            tribe, partner = turn.tribes[seat], turn.tribes[other]
            mutual = other in tribe.treaty_offers and seat in partner.treaty_offers
            if mutual and not treaty_bar(turn.state, seat, other):
                offers = tribe.treaty_offers.pop(other), partner.treaty_offers.pop(seat)
                last = turn.number + min(offer.term for offer in offers) - 1
                tribe.treaties[other] = partner.treaties[seat] = last
                text = f"{seat} and {other} sign a treaty, to the end of round {last}."
                turn.round.tell(text, seat, other)
    for seat, tribe in turn.tribes.items():
        for other, offer in list(tribe.treaty_offers.items()):
            if (why := treaty_bar(turn.state, seat, other)) or offer.round < turn.number:
                del tribe.treaty_offers[other]
                text = f"{seat}'s offer of a treaty to {other} lapses."
                turn.round.tell(f"{text} {why}" if why else text, seat)
            else:
                text = f"{seat} offers {other} a treaty of {counted(offer.term, 'round')}."
                turn.round.tell(text, seat)


def treaty_bar(state: Islands, seat: str, other: str) -> str | None:
    """Why two tribes cannot sign a treaty."""
    tribe, partner = state.tribes[seat], state.tribes[other]
    if other == seat:
        return "That island is your own."
    if other in tribe.treaties:
        return f"You have had a treaty with {other} before."
    if state.have_fought(seat, other):
        return "One of you has launched at the other."
    if tribe.ally == other and (tribe.debt or partner.debt):
        return "There is a debt between you."
    for name in (seat, other):
        if len(state.tribes[name].treaties) >= MOST_TREATIES:
            return f"{name} has signed two treaties already."
    return None


def _transfers(turn: Turn) -> None:
    """All debits come before all credits, so nothing borrowed is passed on in the same round."""
    moved: list[tuple[str, str, int, bool]] = []

    def debit(seat: str, resource: str, wanted: int, reason: str | Order, loan: bool) -> int:
        debt = turn.tribes[seat].debt
        amount = -turn.change(
            seat, resource, -(wanted if loan else min(wanted, debt[resource])), reason
        )
        if not loan:
            debt[resource] -= amount
            if not debt[resource]:
                del debt[resource]
                turn.tribes[seat].instalments.pop(resource, None)
        if amount:
            moved.append((seat, resource, amount, loan))
        return amount

    paid = set()
    for seat, tribe, order in turn.given("lend", "repay"):
        resource, wanted = order.word("resource"), order.number("amount")
        if lacks_ally(turn, seat, order):
            continue
        if order.verb == "repay" and resource not in tribe.debt:
            turn.round.skip(seat, order, f"You owe no {resource.title()}.")
            continue
        if order.word("standing"):
            tribe.instalments[resource] = wanted
            paid.add((seat, resource))
        if (amount := debit(seat, resource, wanted, order, order.verb == "lend")) < wanted:
            turn.round.skip(seat, order, f"Only {amount:,} could be sent.")
    for seat, tribe in turn.tribes.items():
        for resource, wanted in list(tribe.instalments.items()):
            if (seat, resource) not in paid:
                debit(seat, resource, wanted, "instalment", loan=False)
    for seat, resource, amount, loan in moved:
        ally = turn.tribes[seat].ally
        assert ally
        turn.change(ally, resource, amount, f"{'loan from' if loan else 'repaid by'} {seat}")
        if loan:
            turn.tribes[ally].debt[resource] = turn.tribes[ally].debt.get(resource, 0) + amount
        verb = "lends" if loan else "repays"
        turn.round.tell(f"{seat} {verb} {ally} {amount:,} {resource.title()}.", seat, ally)

"""Powers used outside a fight. The judge takes the EP; what follows is for the GM to tell."""

from collections.abc import Callable

from pbp.api import Illegal, Order, listing

from . import powers
from .referee import Referee
from .tactics import Purchase, price


def feats(referee: Referee) -> None:
    for name, character in referee.characters.items():
        orders, character.feats = character.feats, []
        for order in orders:
            try:
                if character.out:
                    raise Illegal(f"{name} is out.")
                budget = min(character.ep_limit, character.open_ep)
                purchase = price(referee.options, character, order, budget)
                reason = f"A power of {name}" if character.secret else order.text
                with referee.booking(reason, *referee.state.players):
                    text = _FEATS[order.word("power")](referee, name, order, purchase)
            except Illegal as why:
                text = f'{name} cannot "{order}". {why}'
            if character.secret:
                referee.tell_gm(text)
            else:
                referee.tell_table(text)


def _pay(referee: Referee, name: str, cost: int) -> str:
    referee.characters[name].spent += cost
    return f"for {cost} EP"


def _fly(referee: Referee, name: str, order: Order, purchase: Purchase) -> str:
    character = referee.characters[name]
    turns = min(order.number("amount") or 1, character.open_ep // purchase.cost)
    metres = turns * character.levels["speed"]
    return f"{name} flies up to {metres} m, {_pay(referee, name, turns * purchase.cost)}."


def _heal(referee: Referee, name: str, order: Order, purchase: Purchase) -> str:
    """An HP a turn, for as many turns as it takes."""
    target = referee.character_named(order.word("target") or name)
    healer, patient = referee.characters[name], referee.characters[target]
    if patient.dead:
        raise Illegal(f"{target} is dead.")
    if not patient.damage:
        raise Illegal(f"{target} is not hurt.")
    if referee.state.fight_of(target):
        raise Illegal(f"{target} is in a fight.")
    if patient.secret and not healer.secret:  # Stopping at full HP would give its wounds away.
        hp = order.number("amount") or 1
    else:
        hp = min(order.number("amount") or patient.damage, patient.damage)
    hp = min(hp, healer.open_ep // purchase.cost)
    patient.damage = max(0, patient.damage - hp)
    return f"{name} heals {target} by {hp} HP, {_pay(referee, name, hp * purchase.cost)}."


def _teleport(referee: Referee, name: str, order: Order, purchase: Purchase) -> str:
    party = dict.fromkeys([name, *map(referee.character_named, order.words("others"))])
    where = (
        f" towards {referee.character_named(order.word('target'))}" if order.word("target") else ""
    )
    paid = _pay(referee, name, purchase.cost)
    return f"{name}'s Teleport takes {listing(party)} {purchase.amount} m{where}, {paid}."


def _move(referee: Referee, name: str, order: Order, purchase: Purchase) -> str:
    force = f"Strength {purchase.amount} and Speed {order.number('speed')}"
    return f"{name} uses Telekinesis with {force}, {_pay(referee, name, purchase.cost)}."


def _hide(referee: Referee, name: str, order: Order, purchase: Purchase) -> str:
    character = referee.characters[name]
    character.hidden = min(purchase.amount, character.max_ep)
    return f"{name} hides {character.hidden or 'no'} EP, and has {character.open_ep} to use."


def _sense(referee: Referee, name: str, order: Order, purchase: Purchase) -> str:
    seeker = referee.characters[name]
    reach = powers.sense_range(seeker)
    felt = {
        other: abs(character.place - seeker.place)
        for other, character in referee.characters.items()
        if other != name and character.present and character.open_ep and not character.dead
        if abs(character.place - seeker.place) <= reach + character.open_ep
    }
    text = f"{name} senses, out to {reach} m, the energy of {listing(felt, 'nobody')}."
    if not order.word("target"):
        return text
    target = referee.character_named(order.word("target"))
    if target not in felt or felt[target] > reach:
        return f"{text} {target} cannot be pinpointed from here."
    search, evasion = (
        referee.test(name, "mind", "awareness"),
        referee.test(target, "mind", "evasion"),
    )
    place = referee.characters[target].place
    result = f"is at {place} m" if search.total > evasion.total else "is not pinpointed"
    answer = evasion if seeker.secret else evasion.seen
    return f"{text} {search} against {answer}: {target} {result}."


_FEATS: dict[str, Callable[[Referee, str, Order, Purchase], str]] = {
    "flight": _fly,
    "healing": _heal,
    "teleport": _teleport,
    "telekinesis": _move,
    "hide energy": _hide,
    "sense energy": _sense,
}

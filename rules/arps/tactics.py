"""Taking down how each character means to fight, and pricing it."""

from collections.abc import Iterator
from dataclasses import dataclass

from pbp.api import Illegal, Order, counted, listing

from . import powers
from .data import BOOSTS, EFFECTS, UTILITIES, title
from .directions import MOST
from .grammar import ATTACK_DICE, KNOCKBACK_ONLY, STUN_ONLY
from .options import Options
from .referee import Referee
from .state import Character

VERBS = ("attack", "blast", "use", "approach", "retreat", "wait", "yield")
MOST_TACTICS = 12
INSTEAD = (STUN_ONLY, KNOCKBACK_ONLY)


@dataclass(frozen=True)
class Purchase:
    amount: int
    """Dice, points, actions or metres."""
    cost: int


def effects_of(order: Order) -> dict[str, int]:
    ratings = ((name, 1 if n is None else n) for name, n in order.ratings("effects"))
    return {"attack" if name == ATTACK_DICE else name: n for name, n in ratings if n}


def is_boost(order: Order) -> bool:
    return order.word("power") in BOOSTS


def price(options: Options, character: Character, order: Order, budget: int) -> Purchase:
    """What an order buys with `budget` EP to hand. Raises Illegal if it cannot be used."""
    for power in _needs(order):
        if power not in character.powers:
            hint = ""
            if power in ("strike stun", "strike knockback"):
                hint = f' Strike alone allows "{power.split()[1]} only", in place of damage.'
            raise Illegal(f"That needs the power {title(power)}.{hint}")
    purchase = _purchase(options, character, order, budget)
    if purchase.cost > budget:
        raise Illegal(f"That costs {purchase.cost} EP, and a turn allows {budget}.")
    return purchase


def _needs(order: Order) -> Iterator[str]:
    effects = effects_of(order)
    base = "blast" if order.verb == "blast" else "strike"
    if order.verb == "use":
        yield order.word("power")
    elif order.verb == "blast" or effects:
        yield base
        yield from (f"{base} {effect}" for effect in effects if effect in EFFECTS[base])


def _purchase(options: Options, character: Character, order: Order, budget: int) -> Purchase:
    effects = effects_of(order)
    if order.verb == "attack":
        _check_strike(character, effects)
        return Purchase(0, powers.strike_cost(options, effects))
    if order.verb == "blast":
        dice = order.number("dice") or max(1, powers.most_blast_dice(options, budget, effects))
        return Purchase(dice, powers.blast_cost(options, dice, effects))
    return _use(options, character, order, budget) if order.verb == "use" else Purchase(0, 0)


def _check_strike(character: Character, effects: dict[str, int]) -> None:
    dice = character.levels["fighting"] + effects.get("attack", 0)
    if effects.get("trade", 0) >= dice:
        raise Illegal(f"Of {counted(dice, 'attack die', 'attack dice')}, one must be kept.")
    if all(effect in effects for effect in INSTEAD):
        raise Illegal(f'Choose "{STUN_ONLY}" or "{KNOCKBACK_ONLY}", not both.')


def _use(options: Options, character: Character, order: Order, budget: int) -> Purchase:
    power, amount = order.word("power"), order.number("amount")
    if power in ("hide energy", "sense energy"):
        return Purchase(order.number("amount", character.max_ep), 0)
    if power in ("flight", "healing"):
        return Purchase(1, options.ep(power))
    if power in ("teleport", "telekinesis") and not amount:
        what = "metres" if power == "teleport" else "points of Strength"
        raise Illegal(f'Say how many {what}, as in "use {power} 5".')
    if power == "teleport":
        people = 1 + len(set(order.words("others")))
        return Purchase(amount, powers.teleport_cost(options, people, amount))
    if power == "telekinesis":
        return Purchase(amount, (amount + order.number("speed")) * options.ep(power))
    most = powers.most_extra_actions(character) if power == "extra actions" else MOST
    amount = amount or max(1, min(most, budget // options.ep(power)))
    if amount > most:
        speed = character.levels["speed"]
        raise Illegal(f"Speed {speed} allows {counted(most, 'extra action')}.")
    return Purchase(amount, amount * options.ep(power))


def record(referee: Referee) -> None:
    """A round's tactics replace the old ones; a character who is given none keeps them."""
    fresh: dict[str, list[Order]] = {}
    for seat, order in referee.round.given(*VERBS, "deflect"):
        with referee.round.trying(seat, order):
            name = _actor(referee, seat, order)
            character = referee.characters[name]
            if order.verb == "deflect":
                if "deflection" not in character.powers:
                    raise Illegal("That needs the power Deflection.")
                character.deflect = order.number("dice", MOST)
                continue
            for other in filter(None, [order.word("target"), *order.words("others")]):
                referee.character_named(other)
            budget = min(character.ep_limit, character.max_ep)
            purchase = price(referee.options, character, order, budget)
            once = _is_feat(referee, name, order)
            kept = character.feats if once else fresh.setdefault(name, [])
            if len(kept) >= MOST_TACTICS:
                raise Illegal(f"A character holds {MOST_TACTICS} of these at most.")
            if text := _remark(referee, order, purchase, [] if once else kept, once):
                referee.round.note(seat, order, text)
            kept.append(order)
    for name, orders in fresh.items():
        _warn_of_dropped(referee, name, orders)
        referee.characters[name].tactics = orders
        if referee.state.round == 0 and not referee.state.gm:
            text = "The set-up round's report shows these tactics. Those of round 1 are sealed."
            referee.round.note(name, orders[-1], text)


def _warn_of_dropped(referee: Referee, name: str, fresh: list[Order]) -> None:
    """Names in the receipt each standing tactic that the new ones do not repeat."""
    kept = {order.text for order in fresh}
    dropped = [f'"{old}"' for old in referee.characters[name].tactics if old.text not in kept]
    if not dropped or not referee.round.previewing or referee.characters[name].own_habits:
        return
    is_a_player = name in referee.state.seats
    whose = "your" if is_a_player else f"{name}'s"
    text = (
        f"New tactics replace all {whose} earlier ones, so this drops {listing(dropped)}. "
        "To keep or change any, send the whole list as you want it."
    )
    referee.round.warn(name if is_a_player else referee.state.gm or name, text, private=True)


def _actor(referee: Referee, seat: str, order: Order) -> str:
    if seat != referee.state.gm:
        referee.own(seat)
        return seat
    name = referee.character_named(order.word("npc"))
    if name in referee.state.seats:
        raise Illegal(f"{name} is a player's character, and takes only that player's orders.")
    return name


def _is_feat(referee: Referee, name: str, order: Order) -> bool:
    """With a GM, a power can also be used once, outside a fight."""
    power, conditional = order.word("power"), bool(order.words("condition"))
    if power in UTILITIES:
        if conditional:
            raise Illegal(f"{title(power)} is used once, as you order it, and takes no condition.")
        return True
    at_peace = bool(referee.state.gm) and not referee.state.fight_of(name)
    return power in ("flight", "healing", "teleport") and at_peace and not conditional


def _remark(
    referee: Referee, order: Order, purchase: Purchase, above: list[Order], once: bool
) -> str:
    cost = f"{purchase.cost} EP" if purchase.cost else "No EP"
    if once:
        each = " for each HP" * (order.word("power") == "healing")
        return f"{cost}{each}. Used once, when the GM's round closes."
    if order.word("power") == "flight" and not referee.state.gm:
        return f"{cost} a turn, for show: in the arena a flyer can still be reached."
    if (
        order.word("power") == "boost strength"
        and referee.state.gm
        and not order.words("condition")
    ):
        return f"{cost} for +{purchase.amount}, in each turn of a fight and each check of lifting."
    if is_boost(order):
        return (
            f"{cost} a turn, for +{purchase.amount}."
            if "amount" in order.args
            else f"{cost} a turn."
        )
    if any(one.verb in ("wait", "yield") and not one.words("condition") for one in above):
        return "Never reached: a tactic above it always applies."
    plain = any(one.verb == "attack" and not one.args.keys() - {"target"} for one in above)
    late = " Tried only when the plain attack above it cannot reach; put it first?" * plain
    always_blasts = any(one.verb == "blast" and not one.words("condition") for one in above)
    if always_blasts and order.words("condition") and not plain:
        late = " Tried only when the Blast above it cannot be paid for; put it first?"
    if order.verb == "blast":
        return f"{cost} for {counted(purchase.amount, 'die', 'dice')}.{late}"
    return (f"{cost} each time.{late}" if purchase.cost else late).strip()

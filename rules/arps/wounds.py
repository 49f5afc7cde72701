"""The harm and the healing that the GM deals out: traps, falls, potions."""

from pbp.api import Order

from .directions import FAILERS, SUCCEEDERS
from .referee import Referee
from .secrets import condition
from .staging import cast
from .state import Character


def harm_and_heal(referee: Referee) -> None:
    """Runs them as they are written. Dice are rolled for each character apart."""
    round = referee.round
    for seat, order in round.given("harm", "heal"):
        with round.trying(seat, order):
            names = cast(referee, order)
            if {FAILERS, SUCCEEDERS}.intersection(order.words("who")):
                round.note(seat, order, "The check will decide whom this falls on.")
            if order.verb == "harm" and "guard" not in order.args:
                round.note(seat, order, 'Guard is not taken off, unless you add "against guard".')
            if round.previewing and "dice" in order.args:
                continue
            for name in names:
                with referee.booking(order.text, name):
                    text, seen = _apply(referee, name, order)
                referee.tell_veiled(text, seen)
                round.note(seat, order, text)


def _apply(referee: Referee, name: str, order: Order) -> tuple[str, str]:
    """Harms or heals one character. Returns that in words, and as the players see it."""
    character = referee.characters[name]
    amount, working = order.number("hp", character.damage), []
    if dice := order.number("dice"):
        roll = referee.throw(dice, order.number("plus"), character.secret)
        terms = [*roll.faces, roll.bonus] if roll.bonus else roll.faces
        amount, working = roll.total, [f"rolled {'+'.join(map(str, terms))}"]
    if order.verb == "heal":
        amount = min(amount, character.damage)
        character.damage -= amount
        deed, seen = f"regains {amount} HP", "is healed"
    else:
        if "guard" in order.args:
            working = [*(working or [str(amount)]), f"less Guard {character.guard}"]
            amount = max(0, amount - character.guard)
        character.damage += amount
        deed, seen = f"takes {amount} damage", "is harmed"
    how = f" ({', '.join(working)})" if working else ""
    text = f"{name} {deed}{how}, and {_left_with(character)}."
    return text, f"{name} {seen}, and {condition(character)}." if character.secret else text


def _left_with(character: Character) -> str:
    return condition(character) if character.out else f"has {character.hp} HP"

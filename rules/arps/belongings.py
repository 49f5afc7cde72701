"""Money and items, which the GM gives and takes, and players hand to each other."""

import re

from pbp.api import Illegal, Order, counted, listing

from .data import LONGEST_ITEM, MOST_ALIKE, MOST_ITEMS, MOST_MONEY
from .directions import COINS, FAILERS, MORE_ITEMS, SUCCEEDERS, TAKE
from .referee import Referee
from .staging import cast
from .state import Character, name_key

_COUNTED = re.compile(r"(?:(\d{1,9}) ?[x×]? |an? |the )?(.*?)(?: ×(\d{1,9}))?", re.DOTALL)
_MONEY = ("coins", *COINS)
_NO_ITEMS = {"xp": "award", "hp": "heal", "damage": "harm"}
"""What a GM may well "give", and the order that does it."""


def counted_item(text: str) -> tuple[str, int]:
    """The name and the count in "a rope" or "3 torches"."""
    found = _COUNTED.fullmatch(" ".join(text.lower().split()))
    assert found, "every part of the pattern is optional"
    return found[2], int(found[1] or found[3] or 1)


def add_item(character: Character, name: str, count: int) -> None:
    name = next((known for known in character.items if _key(known) == _key(name)), name)
    if not _key(name) or len(name) > LONGEST_ITEM:
        raise Illegal(f"An item's name takes 1 to {LONGEST_ITEM} characters.")
    if name not in character.items and len(character.items) >= MOST_ITEMS:
        raise Illegal(f"A character carries {MOST_ITEMS} kinds of item at most.")
    if not 0 < character.items.get(name, 0) + count <= MOST_ALIKE:
        raise Illegal(f"A character carries 1 to {MOST_ALIKE} of an item.")
    character.items[name] = character.items.get(name, 0) + count


def remove_item(owner: str, character: Character, typed: str, count: int) -> str:
    """Takes an item away, and returns its name. "key" will do for the only "silver key"."""
    alike = [name for name in character.items if _key(name) == _key(typed)]
    words = set(map(_key, typed.split()))
    alike = alike or [name for name in character.items if words <= set(map(_key, name.split()))]
    if len(alike) != 1:
        which = "Say which" if alike else f'{owner} has no "{typed}"'
        raise Illegal(f"{which}: {owner} carries {listing(character.pack, 'nothing')}.")
    name = alike[0]
    if count > character.items[name]:
        raise Illegal(f'{owner} has only {character.items[name]} of "{name}".')
    character.items[name] -= count
    if not character.items[name]:
        del character.items[name]
    return name


def _key(name: str) -> str:
    """The same for "torch" and "torches"."""
    return name_key(name).removesuffix("e")


def gifts(referee: Referee) -> None:
    """What players hand over, seat by seat."""
    round = referee.round
    for seat, order in round.given("give"):
        if seat != referee.state.gm:
            with round.trying(seat, order):
                _hand_over(referee, seat, order)


def _hand_over(referee: Referee, seat: str, order: Order) -> None:
    name = referee.character_named(order.word("who"))
    giver, taker = referee.own(seat), referee.characters[name]
    if name == seat:
        raise Illegal("You have that already; name someone else.")
    if taker.dead or not (taker.present or taker.looks):
        raise Illegal(f"{name} is {'dead' if taker.dead else 'not in the scene'}.")
    if money := order.number("money"):
        if money > giver.money:
            raise Illegal(f"You have only {counted(giver.money, 'coin')}.")
        _add_money(referee, name, money, f"From {seat}")
        referee.round.change(seat, giver, "money", -money, order)
        what = counted(money, "coin")
    else:
        count, left = order.number("count", 1), giver.clone()
        item = remove_item(seat, left, order.word("item"), count)
        add_item(taker, item, count)
        giver.items, what = left.items, _in_words(item, count)
    referee.tell_table(f"{seat} gives {name}: {what}.")


def loot(referee: Referee) -> None:
    """What the GM gives and takes, as it is written. Each who is named gets or loses all of it."""
    round = referee.round
    for seat, order in round.given("give", TAKE):
        if seat != referee.state.gm:
            continue
        with round.trying(seat, order):
            if verb := _NO_ITEMS.get(order.word("item")):
                raise Illegal(f'That is no item. Write "{verb} WHO N".')
            if {FAILERS, SUCCEEDERS}.intersection(order.words("who")):
                round.note(seat, order, "The check will decide whom this falls on.")
            done: dict[str, list[str]] = {}
            for name in cast(referee, order, unmade=True, dead=order.verb == TAKE):
                with round.trying(seat, order):  # One who cannot does not stop the others.
                    what = _give if order.verb == "give" else _take
                    done.setdefault(what(referee, name, order), []).append(name)
            for things, names in done.items():
                verb = "get" if order.verb == "give" else "lose"
                deed = f"each {verb}" if names[1:] else f"{verb}s"
                referee.tell_table(f"{listing(names)} {deed}: {things}.")


def _give(referee: Referee, name: str, order: Order) -> str:
    """Gives to one character, and returns what it was."""
    named = [(_item_of(order), order.number("count", 1))]
    named += [(order.word(slot), 1) for slot in MORE_ITEMS]
    # In "10 gold and a rope", the gold is read as an item.
    money = order.number("money") + sum(count for item, count in named if item in _MONEY)
    things = [(item, count) for item, count in named if item and item not in _MONEY]
    laden = referee.characters[name].clone()
    for item, count in things:
        add_item(laden, item, count)
    _add_money(referee, name, money, "From the GM")
    referee.characters[name].items = laden.items
    told = [_in_words(item, count) for item, count in things]
    return listing([*told, counted(money, "coin")] if money else told)


def _take(referee: Referee, name: str, order: Order) -> str:
    """Takes from one character, and returns what it was."""
    character = referee.characters[name]
    if money := order.number("money"):
        if money > character.money:
            raise Illegal(f"{name} has only {counted(character.money, 'coin')}, so none is taken.")
        _add_money(referee, name, -money, "Taken by the GM")
        return counted(money, "coin")
    count = order.number("count", 1)
    return _in_words(remove_item(name, character, _item_of(order), count), count)


def _add_money(referee: Referee, name: str, amount: int, reason: str) -> None:
    character = referee.characters[name]
    if character.money + amount > MOST_MONEY:
        raise Illegal(f"A character carries {MOST_MONEY:,} coins at most.")
    with referee.booking(reason, name):
        character.money += amount


def _item_of(order: Order) -> str:
    return " of ".join(filter(None, [order.word("item"), order.word("kind")]))


def _in_words(item: str, count: int) -> str:
    return item if count == 1 else f"{item} ×{count}"

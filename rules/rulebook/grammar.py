"""The orders that a rulebook allows, and what each order names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from pbp.api import Choice, Count, Form, Grammar, Meter, Number, Order, Slot, Text, Trait

from .book import Action, Book, Formula, Given, Key, Kind, Thing
from .limits import LARGEST
from .names import plain, spoken

# Two forms with one verb are told apart by the names of their slots.
_THING, _SECRET_THING = "thing", "secret thing"
_GOODS, _SECRET_GOODS = "goods", "secret goods"

_BUYING = ("buy", "purchase", "build", "acquire")
"""Any thing can be bought with these, whatever its own verb."""
_SYNONYMS = (
    ("build", "construct", "erect", "make", "raise", "put up", "set up", "establish", "found"),
    ("recruit", "hire", "train", "raise", "muster", "enlist", "levy", "conscript"),
    ("research", "study", "learn", "develop", "discover", "invent"),
    ("craft", "make", "forge"),
)
_GIVING = ("send", "pay", "gift", "transfer", "donate", "hand over")
_TOWARDS = ("about", "to", "against", "on", "at", "with")
"""As in "send envoy to Bryn: ..."."""
_AS_MANY = {"max": ["maximum", "as many as possible", "as many as we can", "as many as i can"]}
_ALL = {"all": ["everything", "max", *_AS_MANY["max"]]}
_FOLK = ("people", "nation", "realm", "kingdom", "empire", "government", "followers", "workers")


@lru_cache(maxsize=256)
def grammar(book: Book, others: tuple[str, ...]) -> Grammar:
    """What a seat may write. `others` are the seats that it can name."""
    forms = [*_purchases(book), *(_action(book, one, others) for one in book.actions.values())]
    forms += _gifts(book, others)
    keys = book.keys.values()
    meters = [Meter(k.name, k.label, _other_names(k)) for k in keys if k.kind is Kind.NUMBER]
    traits = [Trait(k.name, [k.label, *_other_names(k)]) for k in keys if k.player_writes]
    folk = [word for word in _FOLK if not book.key_named(word)]
    return Grammar(forms, meters, traits, folk=folk)


def thing_in(book: Book, order: Order) -> Thing | None:
    """The thing that an order buys, if it is a purchase."""
    name = order.word(_THING) or order.word(_SECRET_THING)
    key = book.key_named(name) if name else None
    return book.things.get(key.name) if key else None


def goods_in(book: Book, order: Order) -> Key | None:
    """What an order gives away, if it is a gift."""
    name = order.word(_GOODS) or order.word(_SECRET_GOODS)
    key = book.key_named(name) if name else None
    return key if key and key.name in book.tradable else None


def action_in(book: Book, order: Order) -> Action | None:
    if order.args.keys() & {_THING, _SECRET_THING, _GOODS, _SECRET_GOODS}:
        return None
    return book.action_named(order.verb)


def stock_of(action: Action) -> str | None:
    """The key that an action's number is paid in, one for one, if "all" can stand for that."""
    keys = [key for key, price in action.cost.items() if price.text == Given.AMOUNT.value]
    # In an order with free text, "all" may be that text's first word.
    return keys[0] if len(keys) == 1 and not action.has_text else None


def purchase(allowed: Grammar, thing: Thing, count: int) -> Order:
    slot = _SECRET_THING if thing.secret else _THING
    return allowed.order(thing.verb, count=count, **{slot: thing.spoken})


def _purchases(book: Book) -> list[Form]:
    """A form for each verb, and another for its secret things."""
    groups: dict[tuple[str, bool], list[Key]] = {}
    for thing in book.things.values():
        groups.setdefault((thing.verb, thing.secret), []).append(book.keys[thing.name])
    forms = []
    for (verb, is_secret), keys in groups.items():
        synonyms = [word for family in _SYNONYMS if family[0] == verb for word in family]
        things = Choice(_SECRET_THING if is_secret else _THING, _names(keys))
        names = ", ".join(things.names)
        what = f"any of these: {names}" if keys[1:] else names
        forms.append(
            Form(
                verb,
                [Count("count", words=_AS_MANY), things],
                help=f"Buy {'in secret ' if is_secret else ''}{what}.",
                aliases=_unclaimed(book, [*synonyms, *_BUYING], verb),
                implied=True,
                secret=is_secret,
            )
        )
    return forms


def _action(book: Book, action: Action, others: Sequence[str]) -> Form:
    slots: list[Slot] = []
    if action.has_amount:
        slots.append(Count("n", high=LARGEST, words=_ALL if stock_of(action) else {}))
    if action.has_target:
        slots.append(Choice("target", others))
    if action.has_text:
        slots.append(Text("text"))
    is_addressed = action.has_target and action.has_text
    return Form(
        action.spoken,
        slots,
        help=action.about or ("The game master rules on it." if action.judged else ""),
        aliases=action.also,
        fillers=[*_units_of(book, action), *(_TOWARDS if is_addressed else ())],
        risky=action.is_hostile,
        hostile=action.is_hostile,
        prose=not action.has_text,
        bare=action is _everyday_action(book),
        secret=action.secret,
    )


def _everyday_action(book: Book) -> Action | None:
    """In a game with nothing to buy, the action that a post of plain story most likely means."""
    plain_ones = (
        one
        for one in book.actions.values()
        if one.has_text and not (one.has_target or one.has_amount or one.cost or one.secret)
    )
    return None if book.things else next(plain_ones, None)


def _units_of(book: Book, action: Action) -> list[str]:
    """The keys that an action's number counts, so that "settle 2 land" is "settle 2"."""
    changes: list[tuple[str, Formula | str]] = list(action.cost.items())
    changes += [(effect.key, effect.change) for effect in action.gives]
    counted = [
        k for k, one in changes if isinstance(one, Formula) and one.text == Given.AMOUNT.value
    ]
    return [name for key in counted for name in (spoken(key), *_other_names(book.keys[key]))]


def _gifts(book: Book, others: Sequence[str]) -> list[Form]:
    forms = []
    for slot, is_secret in ((_GOODS, False), (_SECRET_GOODS, True)):
        keys = [book.keys[name] for name in book.tradable if book.keys[name].secret == is_secret]
        if not keys:
            continue
        goods = Choice(slot, _names(keys))
        forms.append(
            Form(
                "give",
                [
                    Number("amount", words={"all": []}),
                    goods,
                    Choice("target", others, before=["to"]),
                ],
                help=f"Give another seat {' or '.join(goods.names)} that you start the round with.",
                aliases=_unclaimed(book, _GIVING, "give"),
                risky=True,
                secret=is_secret,
            )
        )
    return forms


def _names(keys: Iterable[Key]) -> dict[str, list[str]]:
    return {spoken(key.name): [key.label, *key.also] for key in keys}


def _other_names(key: Key) -> list[str]:
    names = [spoken(key.name), *key.also]
    return [name for name in names if plain(name) != plain(key.label)]


def _unclaimed(book: Book, verbs: Iterable[str], own: str) -> list[str]:
    """Those of some everyday verbs that the rulebook does not use for anything else."""
    taken = {name for one in book.actions.values() for name in (one.spoken, *one.also)}
    free = (verb for verb in verbs if verb not in taken and not book.key_named(verb))
    return [verb for verb in dict.fromkeys(free) if verb != own]

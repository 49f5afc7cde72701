"""What players can ask about, and what they are warned of."""

from contextlib import suppress
from dataclasses import replace

from pbp.api import Dice, Illegal, Round, Topic

from . import guide, odds, spending, steps, upkeep, uses
from .book import Action, Book, Given, Offer, Thing
from .formulas import Calculator, Failure, Scope, Unknown
from .guide import Entry, Section
from .limits import LARGEST, MOST_PURCHASES
from .names import spoken
from .state import Game, copied, figures_of, values_of
from .turn import Turn

_ALIASES = {
    "goal": ("score", "scoring", "points"),
    "gifts": ("give", "trade", "trading"),
    "newcomers": ("join", "joining", "new players"),
    "each round": ("income", "upkeep", "maintenance"),
    "events": ("random events",),
    "sequence": ("order of play", "turn order", "phases"),
}
_STEPS = 100_000
"""For finding out how many of each thing a seat can buy."""


def topics(book: Book, view: Game, seat: str | None) -> list[Topic]:
    """A topic for each rule. An action and a thing of one name share theirs."""
    found: dict[str, Topic] = {}
    knows_own = seat in view.seats and seat not in view.veiled
    shopper = _alone(book, view, seat) if seat and knows_own else None
    own = figures_of(book, view, seat).numbers if seat and knows_own else {}
    own = {name: number for name, number in own.items() if not book.keys[name].secret}
    more = {
        Section.THINGS: uses.of_things(book),
        Section.ACTIONS: odds.without_a_target(book, view, seat) if seat and knows_own else {},
    }
    for entry in guide.entries(book, seat):
        topic = _topic(book, entry, more.get(entry.section, {}).get(entry.name, ""))
        if entry.section is Section.THINGS:
            topic = _with_price(book, view, seat, topic, book.things[entry.name], shopper)
        elif entry.section is Section.ACTIONS and seat and knows_own:
            topic = _with_cost(book, view, seat, topic, book.actions[entry.name])
        elif entry.section is Section.SHEET and entry.name in own:
            topic = replace(
                topic, text=f"{topic.text} You began this round with {own[entry.name]:,}."
            )
        if earlier := found.get(topic.name.casefold()):
            topic = replace(earlier, text=f"{earlier.text} {topic.text}")
        found[topic.name.casefold()] = topic
    if text := guide.sequence(book):
        found.setdefault("sequence", Topic("sequence", text, _ALIASES["sequence"]))
    if book.about:
        found.setdefault("setting", Topic("setting", book.about, ["background", "premise"]))
    return list(found.values())


def price_now(book: Book, view: Game, seat: str, offer: Offer) -> dict[str, int] | None:
    """What the next one costs the seat; None if the view does not tell."""
    values = values_of(book, view, seat)
    scope = Scope(Calculator(book, view.round), values)
    with suppress(Failure, Unknown):
        if offer.cost.keys() <= values.keys():
            return scope.price(offer)
    return None


def alerts(book: Book, view: Game, seat: str) -> list[str]:
    found = []
    if seat in view.seats and seat not in view.veiled:
        turn = _alone(book, view, seat)
        for name, total in upkeep.income(turn, seat).items():
            key = book.keys[name]
            if total < 0 and turn.number(seat, name) + total < key.low:
                found.append(f"The round takes {-total:,} {key.label}, which is more than is left.")
    return found


def _topic(book: Book, entry: Entry, more: str) -> Topic:
    """`more` is what the guide does not say of a thing or an action."""
    name = spoken(entry.name)
    if entry.section in (Section.GAME, Section.ROUND):
        aliases = [one for one in _ALIASES.get(name, ()) if not book.key_named(one)]
        return Topic(name, f"{entry.heading}: {entry.whole}", aliases)
    rule = f"{entry.whole} {more}".strip()
    text = f'{name.capitalize()}: {rule} To order it, write "{entry.heading}".'
    if entry.section is Section.ACTIONS:
        return Topic(name, text, book.actions[entry.name].also)
    if entry.section is Section.SHEET:
        text = f"{entry.heading}: {entry.whole}"
    return Topic(name, text, [book.keys[entry.name].label, *book.keys[entry.name].also])


def _with_price(
    book: Book, view: Game, seat: str | None, topic: Topic, thing: Thing, shopper: Turn | None
) -> Topic:
    """A thing's topic with what the next one costs, and how many the seat could have."""
    is_fixed = thing.has_a_fixed_price
    if not seat or seat not in view.seats:
        fixed = {key: formula.constant or 0 for key, formula in thing.cost.items()}
        is_public = not any(book.keys[key].secret for key in fixed)
        return replace(topic, price=fixed) if is_fixed and is_public else topic
    price = price_now(book, view, seat, thing)
    if price is None or not price.keys() <= figures_of(book, view, seat).numbers.keys():
        return topic
    if not is_fixed:
        topic = replace(topic, text=f"{topic.text} Your next one costs {_amounts(book, price)}.")
    is_plain = (
        is_fixed and not (thing.needs or thing.limit) and book.keys[thing.name].high == LARGEST
    )
    most = _most(shopper, seat, thing) if shopper and not is_plain else None
    return replace(topic, price=price, most=most)


def _with_cost(book: Book, view: Game, seat: str, topic: Topic, action: Action) -> Topic:
    """An action's topic with what it costs now, if that moves and depends on the seat alone."""
    if action.has_a_fixed_price:
        return topic
    if any(one.uses(Given.AMOUNT) or one.uses_the_target for one in action.cost.values()):
        return topic
    price = price_now(book, view, seat, action)
    if not price:
        return topic
    return replace(topic, text=f"{topic.text} It now costs you {_amounts(book, price)}.")


def _amounts(book: Book, price: dict[str, int]) -> str:
    return ", ".join(f"{amount:,} {book.keys[key].label}" for key, amount in price.items())


def _most(turn: Turn, seat: str, thing: Thing) -> int | None:
    """How many the seat can buy now. None if only its purse keeps it from the first."""
    opening, bought = copied(turn.values(seat)), 0
    try:
        while bought < MOST_PURCHASES:
            spending.buy_one(turn, seat, thing, bought)
            bought += 1
    except (spending.Unaffordable, spending.TooMuchWork):
        return bought or None
    except Illegal:
        return bought
    finally:
        turn.game.sheets[seat] = opening
    return bought


def _alone(book: Book, view: Game, seat: str) -> Turn:
    """A turn to try things out in, which has only this seat."""
    game = view.model_copy(update={"seats": [seat]})
    return steps.begin(book, Round(game, {seat: []}, Dice(b"topics"), previewing=seat), _STEPS)

"""Every formula of a rulebook, with the rule that it belongs to."""

from collections.abc import Iterable, Iterator

from pbp.api import listing

from . import wording
from .book import Book, Effect, Formula

_MOST_TOLD = 6


def formulas(book: Book) -> Iterator[tuple[str, Formula]]:
    """Each formula, after its place as a sentence has it, such as "the roll for raid"."""
    if book.score:
        yield "your score", book.score
    for key in book.keys.values():
        if key.formula:
            yield key.label, key.formula
    for action in book.actions.values():
        if action.roll:
            yield f"the roll for {action.spoken}", action.roll.formula
        yield from _of_effects(f"what {action.spoken} does", action.effects)
    for thing in book.things.values():
        yield from _of_effects(f"what each {thing.spoken} brings", thing.each_round)
    for offer in (*book.things.values(), *book.actions.values()):
        if offer.needs:
            yield f"what {offer.spoken} needs", offer.needs
        for amount in offer.cost.values():
            yield f"the cost of {offer.spoken}", amount
    yield from _of_effects("what every round brings", book.each_round)
    for roll in book.events:
        yield "the roll for events", roll.formula
        yield from _of_effects("what an event does", roll.effects)


def of_things(book: Book) -> dict[str, str]:
    """For each thing that other rules use, a sentence that names those rules."""
    places: dict[str, dict[str, None]] = {name: {} for name in book.things}
    for place, formula in formulas(book):
        if used := places.keys() & {term.name for term in formula.key_terms}:
            told = f"{place} ({wording.formula(formula)})"
            for name in used:
                places[name][told] = None
    for offer in (*book.things.values(), *book.actions.values()):
        for name in places.keys() & offer.cost.keys():
            places[name][f"paying for {offer.spoken}"] = None
    return {name: _sentence(list(found)) for name, found in places.items() if found}


def _sentence(places: list[str]) -> str:
    more = [f"{len(places) - _MOST_TOLD:,} more"] if places[_MOST_TOLD:] else []
    return f"It counts in {listing([*places[:_MOST_TOLD], *more])}."


def _of_effects(place: str, effects: Iterable[Effect]) -> Iterator[tuple[str, Formula]]:
    return ((place, effect.change) for effect in effects if isinstance(effect.change, Formula))

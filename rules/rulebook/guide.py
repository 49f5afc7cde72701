"""A rulebook in sentences. The guide, the topics and the news of an amendment all use these."""

from dataclasses import dataclass, field
from enum import Enum

from pbp.api import counted, listing

from . import wording
from .book import Action, Book, Key, Kind, Offer, Roll, Thing
from .limits import LARGEST

ABOUT = "about"
"""Of an entry's sentences, the one in its author's own words."""


class Section(Enum):
    GAME = "The game"
    SHEET = "The sheet"
    THINGS = "Price list"
    ACTIONS = "Actions"
    ROUND = "Every round"


@dataclass(frozen=True)
class Entry:
    """One rule."""

    section: Section
    name: str
    heading: str
    """As a player would write it, as in "raid TARGET"."""
    sentences: dict[str, str]
    """Each by what it is about, such as "cost", so that two versions can be compared."""
    outcomes: dict[str, str] = field(default_factory=dict)
    """A line for each result of its roll, by its totals."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.sentences.values()))

    @property
    def results(self) -> list[str]:
        return list(self.outcomes.values())

    @property
    def whole(self) -> str:
        return " ".join([self.text, *self.results])


def entries(book: Book, seat: str | None = None) -> list[Entry]:
    """Every rule, as told to one seat or to everyone."""
    who = seat or "SEAT"
    found = [Entry(Section.GAME, "goal", "Goal", _goal(book))]
    if book.tradable:
        goods = listing(book.keys[name].label for name in book.tradable)
        order = f"give 1 {book.keys[book.tradable[0]].label.lower()} to TARGET"
        text = f'You can give {goods} that you start the round with: "{order}".'
        found.append(Entry(Section.GAME, "gifts", "Gifts", {"goods": text}))
    if book.is_open:
        text = "Anyone may join in any round, and name their own seat."
        found.append(Entry(Section.GAME, "newcomers", "Newcomers", {"joining": text}))
    found += [_key(key) for key in book.keys.values() if key.name not in book.things]
    found += [_thing(book, thing) for thing in book.things.values()]
    found += [_action(book, action, who) for action in book.actions.values()]
    if book.each_round:
        text = f"{wording.effects(book, book.each_round)}."
        found.append(Entry(Section.ROUND, "each round", "For each seat", {"changes": text}))
    for number, roll in enumerate(book.events, 1):
        name = "events" if number == 1 else f"events {number}"
        rolls = {"roll": f"Each seat rolls {wording.formula(roll.formula)}."}
        found.append(Entry(Section.ROUND, name, name.title(), rolls, _results(book, roll, who)))
    return found


def _goal(book: Book) -> dict[str, str]:
    end = f"The game lasts {counted(book.rounds, 'round')}." if book.rounds else ""
    end = end or "The game goes on until the game master ends it."
    if not book.score:
        return {"end": end}
    wins = "The highest score wins" if book.rounds else "The standings go by score"
    return {"end": end, "score": f"{wins}, and your score is {wording.formula(book.score)}."}


def sequence(book: Book) -> str:
    """The steps of a round that this rulebook has."""
    steps = {
        "gifts arrive": book.tradable,
        "each seat pays for its orders as it wrote them": book.things or book.actions,
        "the actions happen, in a sequence drawn by lot": book.actions,
        "income and upkeep are counted, with what was just bought": (
            book.each_round or any(thing.each_round for thing in book.things.values())
        ),
        "events are rolled": book.events,
        "the game master rules": any(action.judged for action in book.actions.values()),
    }
    told = [step for step, is_there in steps.items() if is_there]
    return f"In a round, {'; then '.join(told)}." if told else ""


def _key(key: Key) -> Entry:
    sentences = {ABOUT: _as_a_sentence(key.about)}
    if key.formula:
        sentences["start"] = f"It is always {wording.formula(key.formula)}."
    elif isinstance(key.start, int):
        sentences["start"] = f"It starts at {key.start:,}."
    elif key.start:
        start = key.start if isinstance(key.start, str) else listing(key.start)
        sentences["start"] = f"It starts as {start}."
    elif not key.player_writes:
        sentences["start"] = "It starts empty."
    if key.kind is Kind.NUMBER and key.low not in (0, -LARGEST):
        sentences["min"] = f"It cannot go below {key.low:,}."
    if key.high != LARGEST:
        sentences["max"] = f"It cannot go above {key.high:,}."
    if key.player_writes:
        sentences["player_writes"] = (
            f'To set it, write "{key.label}: ..." as a paragraph of its own.'
        )
    if key.secret:
        sentences["secret"] = "Only you and the game master see it."
    return Entry(Section.SHEET, key.name, key.label, sentences)


def _thing(book: Book, thing: Thing) -> Entry:
    key = book.keys[thing.name]
    sentences = _terms(book, thing)
    if thing.each_round:
        sentences["each_round"] = (
            f"Every round, for each one: {wording.effects(book, thing.each_round)}."
        )
    if key.start:
        sentences["start"] = f"You start with {key.start:,}."
    if key.high != LARGEST:
        sentences["max"] = f"You can have {key.high:,} at most."
    if thing.limit:
        sentences["limit"] = f"You can {thing.verb} {thing.limit:,} a round."
    if thing.secret:
        sentences["secret"] = "Only you and the game master see how many you have."
    return Entry(Section.THINGS, thing.name, f"{thing.verb} {thing.spoken}", sentences)


def _action(book: Book, action: Action, who: str) -> Entry:
    blanks = {" n": action.has_amount, " TARGET": action.has_target, ": ...": action.has_text}
    heading = action.spoken + "".join(blank for blank, has in blanks.items() if has)
    sentences = _terms(book, action)
    if action.has_amount:
        sentences["amount"] = "Write a number in place of n."
    if action.gives:
        sentences["gives"] = f"Its effect: {wording.effects(book, action.gives)}."
    if action.limit and action.limit > 1:
        sentences["limit"] = f"You can give it {action.limit:,} times a round."
    if action.secret:
        sentences["secret"] = "It stays secret until the game ends."
    if action.judged:
        sentences["judged"] = "The game master rules on it."
    if action.examples and not action.has_target and not action.has_amount:
        sentences["example"] = f'For example: "{action.spoken}: {action.examples[0]}"'
    if action.roll:
        sentences["roll"] = f"It rolls {wording.formula(action.roll.formula)}."
    results = _results(book, action.roll, who) if action.roll else {}
    return Entry(Section.ACTIONS, action.name, heading, sentences, results)


def _terms(book: Book, offer: Offer) -> dict[str, str]:
    sentences = {ABOUT: _as_a_sentence(offer.about)}
    if offer.cost:
        sentences["cost"] = f"It costs {wording.cost(book, offer.cost)}."
    elif isinstance(offer, Thing):
        sentences["cost"] = "It is free."
    if offer.needs:
        sentences["needs"] = f"It needs {wording.formula(offer.needs)}."
    return sentences


def _results(book: Book, roll: Roll, who: str) -> dict[str, str]:
    lines = {}
    for result in roll.results:
        totals = wording.totals(result)
        lines[totals] = f"On {totals}: {wording.upshot(book, result, who, 'TARGET')}"
    return lines


def _as_a_sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text

"""What spectators and newcomers have been told in this round, so that none can flood the thread."""

from pydantic import Field

from ...store.models import Seat
from .game import LoadedGame
from .status import GameStatus
from .stored import Stored, Versioned

MOST_ANSWERS = 30
"""In a round, to all of them together. Each gets one."""
MOST_MOVES = 6
"""How often in a round one person can take a seat, or change it."""
MOST_WAITING = 20
"""The answers past those limits that are kept, to go into a post that is made anyway."""
MOST_LOOK_ALIKES = 3
"""For one account of a seat."""


class Asked(Stored):
    """The question that someone's next post may answer."""

    at: float
    seat: str = ""
    """What a yes takes. Without one, only a name answers."""
    is_about_leaving: bool = False
    traits: dict[str, str] = Field(default_factory=dict)
    """Those of the post that earned the question."""


class Visitor(Stored):
    account: str = ""
    answered: bool = False
    confirmed: bool = False
    """The thread has been told of a seat that they took."""
    moves: int = 0
    last_post: int = 0
    """The place in the thread of their latest sign-up. Edits above it change nothing."""
    asked: Asked | None = None
    waiting: str = ""
    """Their latest answer, if they had had their one already."""


class Visitors(Versioned):
    round: int | None = None
    """None for the time of gathering."""
    people: dict[str, Visitor] = Field(default_factory=dict)
    look_alikes: dict[str, list[str]] = Field(default_factory=dict)
    """For a seat's account, the accounts like it that were reported. These outlast the round."""


def of(game: LoadedGame, person: Seat) -> Visitor:
    return _load(game).people.get(_key(person)) or Visitor(account=person.account or "")


def note(game: LoadedGame, person: Seat, **changes: object) -> None:
    record = _load(game)
    people = record.people | {_key(person): of(game, person).but(**changes)}
    _save(game, record.but(people=people))


def take_answer(game: LoadedGame, person: Seat) -> bool:
    """Uses up someone's one answer of the round. False if they can have none."""
    given = sum(one.answered for one in _load(game).people.values())
    if of(game, person).answered or given >= MOST_ANSWERS:
        return False
    note(game, person, answered=True)
    return True


def take_confirmation(game: LoadedGame, person: Seat) -> bool:
    """The same for the news of their first seat, which is due even after their one answer."""
    given = sum(one.confirmed for one in _load(game).people.values())
    if of(game, person).confirmed or given >= len(game.seats) + MOST_ANSWERS:
        return False
    note(game, person, confirmed=True)
    return True


def keep_waiting(game: LoadedGame, person: Seat, text: str) -> None:
    """Keeps an answer that may not cause a post, in place of any that waited for them."""
    waiting = sum(bool(one.waiting) for one in _load(game).people.values())
    if waiting < MOST_WAITING or of(game, person).waiting:
        note(game, person, waiting=text)


def take_waiting(game: LoadedGame) -> list[Visitor]:
    """Those for whom an answer waits. It waits no longer."""
    record = _load(game)
    found = [one for one in record.people.values() if one.waiting]
    if found:
        people = {key: one.but(waiting="") for key, one in record.people.items()}
        _save(game, record.but(people=people))
    return found


def is_a_new_look_alike(game: LoadedGame, account: str, alike: str) -> bool:
    """Notes an account that is spelt much like a seat's. True if that is to be reported."""
    record = _load(game)
    known = record.look_alikes.get(account, [])
    if alike in known or len(known) >= MOST_LOOK_ALIKES:
        return False
    _save(game, record.but(look_alikes=record.look_alikes | {account: [*known, alike]}))
    return True


def _key(person: Seat) -> str:
    """An account's number if it is known, so that a new name earns no new answer."""
    if person.account_id:
        return f"number {person.account_id}"
    return f"name {person.account.casefold()}" if person.account else f"mail {person.address}"


def _load(game: LoadedGame) -> Visitors:
    record = Visitors.load(game.row.visitors)
    round = None if game.status is GameStatus.GATHERING else game.round.number
    return record if record.round == round else record.but(round=round, people={})


def _save(game: LoadedGame, record: Visitors) -> None:
    game.row.visitors = record.dump()
    game.row.save()

"""The steps of a round that need no order: what each round brings, and the events."""

from collections import Counter
from collections.abc import Iterator

from . import wording
from .book import Roll
from .formulas import Scope
from .turn import Shift, Turn

EACH_ROUND = "each round"


def _yields(turn: Turn, seat: str) -> Iterator[tuple[str, Shift]]:
    """What the round and each of the seat's things would bring now, each with its reason."""
    scope = Scope(turn.unlimited, turn.values(seat))
    for shift in turn.shifts(turn.book.each_round, scope, seat):
        yield EACH_ROUND, shift
    for thing in turn.book.things.values():
        count = turn.number(seat, thing.name) if thing.each_round else 0
        if count <= 0:
            continue
        for one in turn.shifts(thing.each_round, scope, seat):
            change = one.change if isinstance(one.change, str) else one.change * count
            shift = Shift(seat, one.key, change, one.is_secret or thing.secret)
            yield f"{EACH_ROUND}, for {count:,} {thing.spoken}", shift


def income(turn: Turn, seat: str) -> Counter[str]:
    """What a round would add to each of the seat's numbers now, before their limits."""
    totals = Counter[str]()
    for _, shift in _yields(turn, seat):
        if isinstance(shift.change, int):
            totals[shift.key] += shift.change
    return totals


def each_round(turn: Turn, seat: str) -> None:
    """Sums what the round and the things bring, so that only the total meets a key's limits."""
    round, totals = turn.round, Counter[str]()
    secret_keys = set()
    for reason, shift in list(_yields(turn, seat)):
        if isinstance(shift.change, int):
            totals[shift.key] += shift.change
            round.book(seat, shift.key, shift.change, reason, private=shift.is_secret)
        elif turn.make(shift):
            round.tell(f"{seat}: {turn.in_words(shift)}.", seat, private=shift.is_secret)
        if shift.is_secret:
            secret_keys.add(shift.key)
    for name, total in totals.items():
        key, is_secret = turn.book.keys[name], name in secret_keys
        over = turn.add(seat, name, total) - total
        reason = f"{key.label} stops at {turn.number(seat, name):,}"
        round.book(seat, name, over, reason, private=is_secret)
        if over > 0:
            text = f"{seat} is {over:,} {key.label} short of what the round takes."
            round.warn(seat, text, private=is_secret)


def events(turn: Turn, seat: str) -> None:
    for roll in turn.book.events:
        with turn.attempting(seat):
            _event(turn, seat, roll)


def _event(turn: Turn, seat: str, roll: Roll) -> None:
    round, values = turn.round, turn.values(seat)
    total = Scope(turn.unlimited, values).rolled(roll.formula, turn.dice_for(roll))
    if not (result := roll.result_of(total)):
        return
    shifts = turn.shifts(result.effects, Scope(turn.unlimited, values, roll=total), seat)
    held_back = list(filter(None, map(turn.held_back, shifts)))
    made = [shift for shift in map(turn.make, shifts) if shift]
    # Which event it was would tell of a secret that its roll used, or that it changes.
    is_private = turn.book.uses_a_secret([roll.formula]) or any(s.is_secret for s in shifts)
    for shift in made:
        if isinstance(shift.change, int):
            round.book(seat, shift.key, shift.change, "an event", private=is_private)
    said = wording.said(result.say, seat, roll=total)
    changes = ", ".join(map(turn.in_words, made))
    if said or changes:
        changes = "; ".join(filter(None, [changes, *held_back]))
    if said and changes:
        round.tell(f"{said} ({changes})", seat, private=is_private)
    elif said or changes:
        round.tell(said or f"{seat} rolls {total:,}: {changes}.", seat, private=is_private)

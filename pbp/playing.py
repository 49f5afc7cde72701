"""Playing a round as the judge does: sealing its orders, rolling, and applying its rulings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from .api import Change, Entry, Round, State, possessive
from .api.rules import secret_orders
from .fair_dice import Secrets
from .resolution import Resolution, Ruling, SeatChange, SeenBy
from .rulesets import AnyRules, refusing


def play(rules: AnyRules, state: State, resolution: Resolution, secrets: Secrets) -> State:
    """Plays the orders in `resolution`, and enters what came of them. Returns the next state."""
    _seal(rules, state, resolution, secrets)
    result = replay(rules, state, resolution, secrets)
    resolution.events, resolution.ledger = result.events, result.ledger
    resolution.rolls, resolution.hidden_rolls = result.dice.rolls, hidden_rolls(result)
    resolution.cases = sorted(result.cases, key=lambda c: (state.seats.index(c.seat), c.line))
    after: State = result.state
    return after


def replay(rules: AnyRules, state: State, resolution: Resolution, secrets: Secrets) -> Round[Any]:
    """The round as the rules play it, before any ruling."""
    return rules.resolve(state, resolution.given(), secrets.dice(resolution))


def hidden_rolls(result: Round[Any]) -> list[tuple[int, int]]:
    return [] if result.dice.hidden is result.dice else result.dice.hidden.rolls


def known_to_post(
    rules: AnyRules, state: State, viewer: str | None, seats: Iterable[str]
) -> list[str]:
    """Those of some seats of which a seat, or the public, may know whether they have posted."""
    shown = rules.view(state, viewer).due
    if shown == state.due:
        return list(seats)
    # A view that names more seats than are due would give the true ones away as they post.
    known = shown if set(shown) <= set(state.due) else []
    return [seat for seat in seats if seat == viewer or seat in known]


def _seal(rules: AnyRules, state: State, resolution: Resolution, secrets: Secrets) -> None:
    """Marks the secret orders. A pass is one too, or its absence would show who gave the others."""
    seen = known_to_post(rules, state, None, state.seats)
    resolution.unseen = [seat for seat in state.seats if seat not in seen]
    if not rules.keeps_secrets(state):
        return
    secret = {id(order) for _, order in secret_orders(rules, state, resolution.given())}
    for seat, played in resolution.orders.items():
        resolution.orders[seat] = [
            replace(one, secret=id(one.order) in secret or one.order.verb == "pass")
            for one in played
        ]
    resolution.seals = {seat: seal_of(resolution, seat, secrets) for seat in state.seats}


def seal_of(resolution: Resolution, seat: str, secrets: Secrets) -> str:
    return secrets.seal(seat, [one.order for one in resolution.orders.get(seat, []) if one.secret])


def changed(rules: AnyRules, state: State, seat: str, change: Change) -> State:
    """The state after one change. Raises a Refusal if the rules do not allow it."""
    with refusing(f'Cannot make the change "{change}" for {seat}: '):
        after: State = rules.apply_change(state, seat, change)
    return after.model_copy(update={"due": []}) if after.outcome else after


def with_changes(
    rules: AnyRules, state: State, seats: Sequence[str], changes: Sequence[Change]
) -> tuple[State, list[SeatChange]]:
    """The state after each of the changes to each of the seats. Raises a Refusal."""
    made = []
    for seat in seats:
        for change in changes:
            before, state = state, changed(rules, state, seat, change)
            made.append(SeatChange(seat, change, seen_by(rules, before, state, seat, change)))
    return state, made


def seen_by(rules: AnyRules, before: State, after: State, seat: str, change: Change) -> SeenBy:
    """Who may be told of a change: those whose view shows the field that it changed."""
    key = change.key.partition(".")[0]
    for viewer, answer in ((None, SeenBy.EVERYONE), (seat, SeenBy.ITS_SEAT)):
        old, new = rules.view(before, viewer), rules.view(after, viewer)
        if new == after and old == before:
            return answer
        if old != new and _field(rules, new, seat, key) == _field(rules, after, seat, key):
            return answer
    return SeenBy.NOBODY


def _field(rules: AnyRules, view: State, seat: str, key: str) -> object:
    sheet = rules.sheets(view).get(seat)
    if sheet is None:
        return None
    return sheet[key] if key in sheet else rules.editable_fields(view, seat).get(key)


def ruled(
    rules: AnyRules, state: State, resolution: Resolution, rulings: Sequence[Ruling]
) -> tuple[State, list[Entry]]:
    """The state after a round's rulings, and their ledger lines. `state` is what `play` left."""
    entries = []
    for ruling in rulings:
        before = rules.sheets(state)
        for one in ruling.changes:
            state = changed(rules, state, one.seat, one.change)
        entries += _ledger(resolution, ruling, before, rules.sheets(state))
    if any(ruling.changes for ruling in rulings):
        state = rules.after_rulings(state)
    return state, entries


def _ledger(
    resolution: Resolution,
    ruling: Ruling,
    before: dict[str, dict[str, int]],
    after: dict[str, dict[str, int]],
) -> list[Entry]:
    """A line for each number that a ruling moved, those that follow from others included."""
    reason, known_to = ruling.reason or "the game master's ruling", None
    if ruling.case:
        case = resolution.cases[ruling.case - 1]
        played = resolution.order_of(case)
        reason = f"the ruling on {possessive(case.seat)} {played.order.verb}"
        known_to = case.seat if played.secret else None
    entries = []
    for seat in before | after:
        old, new = before.get(seat, {}), after.get(seat, {})
        for key in old | new:
            if amount := new.get(key, 0) - old.get(key, 0):
                entries.append(Entry(seat, key, amount, reason, known_to=known_to))
    return entries

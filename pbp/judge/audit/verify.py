"""Checking a game's record: every commitment, every roll, and every round that can be replayed."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from ... import playing, rulesets
from ...api import Dice, Grammar, Order, State, counted
from ...errors import Refusal
from ...fair_dice import Secrets, deal_dice, table_dice
from ...rendering.rulings import in_words
from ...resolution import Resolution
from ...rulesets import AnyRules
from ..model.history import commitment, edited, stored_rules, stored_state
from ..model.status import RoundStatus
from .record import Record, RecordedRound


@dataclass
class Verdict:
    replayed: int = 0
    secrets: int = 0
    rolls: int = 0
    outdated: int = 0
    """Rounds that were played under other rules than those installed, and not replayed."""
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        replayed, rolls = counted(self.replayed, "round"), counted(self.rolls, "roll")
        if not self.outdated:
            return f"{replayed} replayed and {rolls} checked. All agree."
        return (
            f"{counted(self.secrets, 'secret')} and {rolls} checked, and {replayed} replayed, with "
            f"no fault. {counted(self.outdated, 'round')} could not be replayed, because the rules "
            "have changed since."
        )


def verify(record: Record) -> Verdict:
    try:
        return _verify(record)
    except ValueError as error:
        return Verdict(faults=[f"The record is damaged: {error}"])


def _verify(record: Record) -> Verdict:
    verdict, game_secret = Verdict(), bytes.fromhex(record.secret) if record.secret else None
    first_version = record.options_version or next((r.rules_version for r in record.rounds), 1)
    first_rules = earlier = stored_rules(record.rules, record.options, first_version)
    if record.secret and commitment(record.secret) != record.commitment:
        verdict.faults.append("The game's own secret is not the one that was promised.")
    # The state that the next round must start from; None after a round that cannot be replayed.
    expected: State | None = None
    if any(round.state is not None for round in record.rounds):
        setup, dice = record.setup, deal_dice(game_secret) if game_secret else None
        expected = rulesets.begin(first_rules, setup.seats, setup.start, setup.round, dice)
        verdict.rolls += len(dice.rolls) if dice else 0
    is_first = True
    _check_versions(record, verdict)
    if any(round.state is None for round in record.rounds):
        verdict.notes.append("The game still has secrets, so only its dice are checked.")
    for round in record.rounds:
        verdict.notes += [_dated(text, round.number) for text in round.log]
        if round.status is RoundStatus.VOID:
            continue
        rules = first_rules
        if round.options:
            rules = stored_rules(record.rules, round.options.text, round.options.rules_version)
        if changed := rulesets.differing_options(earlier, rules):
            verdict.notes.append(f"Round {round.number} has new options: {', '.join(changed)}.")
        earlier = rules
        secrets = _check_dice(round, game_secret, verdict)
        if round.result:
            verdict.notes += _notes_on_rulings(round.result)
        if round.state is None:
            continue
        if round.rules_version != rules.version:
            _note_outdated(rules, round, verdict)
            expected = None
            continue
        state = stored_state(rules, round.state, round.rules_version)
        _check_start(rules, round, state, expected, is_first, verdict)
        if round.result and secrets:
            _check_orders(
                rules, [state, *_on_the_way(rules, expected, round)], round.result, verdict
            )
            after = _replay(rules, state, secrets, round.result, verdict)
            if round.status is RoundStatus.CLOSED:
                expected, is_first = after, False
    return verdict


def _notes_on_rulings(result: Resolution) -> list[str]:
    """A line for each ruling that changed something."""
    notes = []
    for ruling in result.rulings:
        if ruling.changes:
            why = f"case {ruling.case}" if ruling.case else ruling.reason or "a ruling"
            changes = in_words(ruling.changes)
            notes.append(f"Round {result.number}: The game master changed {changes} ({why}).")
    return notes


def _check_versions(record: Record, verdict: Verdict) -> None:
    """Checks that the rules' version never falls, since a lower one excuses a round's replay."""
    highest = 1
    for round in record.rounds:
        if round.status is RoundStatus.VOID:
            continue
        if round.rules_version < highest:
            verdict.faults.append(
                f"Round {round.number} claims version {round.rules_version} of the rules, "
                f"after version {highest}."
            )
        highest = max(highest, round.rules_version)


def _note_outdated(rules: AnyRules, round: RecordedRound, verdict: Verdict) -> None:
    if round.result:
        verdict.outdated += 1
        verdict.notes.append(
            f"Round {round.number} was played under version {round.rules_version} of the rules, "
            f"and version {rules.version} is installed: only its dice are checked."
        )


def _dated(text: str, number: int) -> str:
    """A line of a round's log, led by the round's number unless it has that already."""
    return text if re.search(rf"\bround {number}\b", text) else f"Round {number}: {text}"


def _check_start(
    rules: AnyRules,
    round: RecordedRound,
    state: State,
    expected: State | None,
    is_first: bool,
    verdict: Verdict,
) -> None:
    """Checks that a round starts from `expected`, after its edits.

    The mark of an upgrade excuses only a game's first round, which older rules may have set up.
    Any other that was upgraded follows a round that is not replayed, so nothing is expected of it.
    """
    if _on_the_way(rules, expected, round)[len(round.edits) :] == [state]:
        return
    upgraded = rules.version > 1 and any(edit.upgraded for edit in round.edits)
    if expected is None or (is_first and upgraded):
        verdict.notes.append(
            f"Round {round.number} starts from a state that older rules made, which is not checked."
        )
    else:
        verdict.faults.append(
            f"Round {round.number} does not start from where the round before ended."
        )


def _on_the_way(rules: AnyRules, start: State | None, round: RecordedRound) -> list[State]:
    """The state that a round opened with, and the one after each edit that the rules allow."""
    states = [start] if start else []
    with suppress(Refusal, LookupError):
        for edit in round.edits:
            states.append(edited(rules, states[-1], edit.to_repeat()))
    return states


def _check_orders(
    rules: AnyRules, states: list[State], result: Resolution, verdict: Verdict
) -> None:
    """Checks that each order's values are what its text says. It may predate an edit."""
    for seat, given in result.given().items():
        views = (rules.view(state, seat) for state in states if seat in state.seats)
        grammars = (rules.grammar(view, seat) for view in views)
        left = list(given)
        while left and (grammar := next(grammars, None)):
            left = [order for order in left if not _is_spelt_by(grammar, order)]
        if left:
            verdict.faults.append(
                f"In round {result.number}, {seat}'s orders are not as they read."
            )


def _is_spelt_by(grammar: Grammar, order: Order) -> bool:
    try:
        return grammar.order(order.verb, **order.args).text == order.text
    except ValueError:
        return False


def _check_dice(
    round: RecordedRound, game_secret: bytes | None, verdict: Verdict
) -> Secrets | None:
    """Checks every roll that the record's secrets allow. Returns those, for a round that closed."""
    result = round.result
    if round.game_secret:
        game_secret = bytes.fromhex(round.game_secret)
        if commitment(round.game_secret) != round.game_commitment:
            verdict.faults.append(f"In round {round.number}, the game's secret is not as promised.")
    if round.secret and commitment(round.secret) != round.commitment:
        verdict.faults.append(f"Round {round.number}'s secret is not the one that was promised.")
    streams = []
    for number, roll in enumerate(result.table_rolls if result else round.table_rolls, 1):
        dice = table_dice(bytes.fromhex(round.secret or ""), number)
        streams.append((dice, [(roll.sides, face) for face in roll.faces]))
    _check_streams(round, streams, verdict)
    if not result or not round.secret:
        if round.status is not RoundStatus.OPEN:
            verdict.faults.append(f"Round {round.number} is closed, but its result is missing.")
        return None
    secrets = Secrets(bytes.fromhex(round.secret), game_secret if result.seals else None)
    dice = secrets.dice(result)
    streams = [(dice, result.rolls)]
    if secrets.game:
        streams.append((dice.hidden, result.hidden_rolls))
        seats = result.seals | result.orders
        if {seat: playing.seal_of(result, seat, secrets) for seat in seats} != result.seals:
            verdict.faults.append(f"Round {round.number}'s secret orders do not fit their seals.")
    elif result.seals and round.state is not None:
        verdict.faults.append(f"Round {round.number} has seals, but the game's secret is missing.")
    verdict.secrets += 1
    _check_streams(round, streams, verdict)
    return secrets


def _check_streams(
    round: RecordedRound, streams: list[tuple[Dice, list[tuple[int, int]]]], verdict: Verdict
) -> None:
    """Checks that each of some dice gives the rolls that are recorded for it."""
    verdict.rolls += sum(len(rolls) for _, rolls in streams)
    if any(dice.roll(sides) != rolled for dice, rolls in streams for sides, rolled in rolls):
        verdict.faults.append(
            f"Round {round.number}'s rolls do not come from its secret and orders."
        )


def _replay(
    rules: AnyRules, state: State, secrets: Secrets, result: Resolution, verdict: Verdict
) -> State:
    replayed = playing.replay(rules, state, result, secrets)
    after: State = replayed.state
    try:
        after, entries = playing.ruled(rules, after, result, result.rulings)
    except (Refusal, LookupError):
        verdict.faults.append(f"Round {result.number} has a ruling that the rules do not allow.")
        return after
    # Not the sentences: a later pbp may word the same events and reasons better.
    sums = [
        [(e.seat, e.key, e.amount) for e in ledger]
        for ledger in (replayed.ledger + entries, result.ledger)
    ]
    rolls = replayed.dice.rolls, playing.hidden_rolls(replayed)
    cases = [{(case.seat, case.line) for case in one} for one in (replayed.cases, result.cases)]
    if sums[0] != sums[1] or cases[0] != cases[1] or rolls != (result.rolls, result.hidden_rolls):
        verdict.faults.append(f"Round {result.number} comes out differently when it is replayed.")
    verdict.replayed += 1
    return after

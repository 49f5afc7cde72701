"""Checking a game's record: every commitment, every roll, and every round that can be replayed."""

from dataclasses import dataclass, field

from ... import rulesets
from ...api import Dice, State
from ...errors import Refusal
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
        replayed, rolls = _count(self.replayed, "round"), _count(self.rolls, "roll")
        if not self.outdated:
            return f"{replayed} replayed and {rolls} checked. All agree."
        return (
            f"{_count(self.secrets, 'secret')} and {rolls} checked, and {replayed} replayed, with "
            f"no fault. {_count(self.outdated, 'round')} could not be replayed, because the rules "
            "have changed since."
        )


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}" if number == 1 else f"{number:,} {thing}s"


def verify(record: Record) -> Verdict:
    rules, verdict = stored_rules(record.rules, record.options), Verdict()
    setup = record.setup
    # The state that the next round must start from; None after a round that cannot be replayed.
    expected: State | None = None
    if any(round.state is not None for round in record.rounds):
        expected = rulesets.begin(rules, setup.seats, setup.start, setup.round)
    is_first = True
    _check_versions(record, verdict)
    if any(round.state is None for round in record.rounds):
        verdict.notes.append("The game still has secrets, so only its dice are checked.")
    for round in record.rounds:
        verdict.notes += [f"Round {round.number}: {text}" for text in round.log]
        if round.status is RoundStatus.VOID:
            continue
        _check_dice(round, verdict)
        if round.state is None:
            continue
        if round.rules_version != rules.version:
            _note_outdated(rules, round, verdict)
            expected = None
            continue
        state = stored_state(rules, round.state, round.rules_version)
        _check_start(rules, round, state, expected, is_first, verdict)
        if round.result and round.secret:
            after = _replay(rules, state, round.secret, round.result, verdict)
            if round.status is RoundStatus.CLOSED:
                expected, is_first = after, False
    return verdict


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
    if expected and _after_edits(rules, expected, round) == state:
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


def _after_edits(rules: AnyRules, state: State, round: RecordedRound) -> State | None:
    try:
        for edit in round.edits:
            state = edited(rules, state, edit.to_repeat())
    except (Refusal, KeyError):
        return None
    return state


def _check_dice(round: RecordedRound, verdict: Verdict) -> None:
    if not round.result or not round.secret:
        if round.status is not RoundStatus.OPEN:
            verdict.faults.append(f"Round {round.number} is closed, but its result is missing.")
        return
    if commitment(round.secret) != round.commitment:
        verdict.faults.append(f"Round {round.number}'s secret is not the one that was promised.")
    dice = Dice(bytes.fromhex(round.secret), round.result.given())
    verdict.secrets += 1
    verdict.rolls += len(round.result.rolls)
    if any(dice.roll(sides) != rolled for sides, rolled in round.result.rolls):
        verdict.faults.append(
            f"Round {round.number}'s rolls do not come from its secret and orders."
        )


def _replay(
    rules: AnyRules, state: State, secret: str, result: Resolution, verdict: Verdict
) -> State:
    orders = result.given()
    for seat, given in orders.items():
        grammar = rules.grammar(rules.view(state, seat), seat)
        if any(grammar.order(order.verb, **order.args).text != order.text for order in given):
            verdict.faults.append(
                f"In round {result.number}, {seat}'s orders are not as they read."
            )
    dice = Dice(bytes.fromhex(secret), orders)
    replayed = rules.resolve(state, orders, dice)
    # Not the sentences: a later pbp may word the same events and reasons better.
    sums = [
        [(e.seat, e.key, e.amount) for e in ledger] for ledger in (replayed.ledger, result.ledger)
    ]
    if sums[0] != sums[1] or dice.rolls != result.rolls:
        verdict.faults.append(f"Round {result.number} comes out differently when it is replayed.")
    verdict.replayed += 1
    after: State = replayed.state
    return after

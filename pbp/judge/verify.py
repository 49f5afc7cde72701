"""A game's public record, and checking it: every commitment, every roll, every round."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import BaseModel

from .. import rulesets
from ..api import Dice, Outcome, State
from ..errors import Refusal
from ..rendering import Resolution
from ..rulesets import AnyRules
from ..store.models import Game, Round
from .games import first_state
from .table import RESOLUTION, commitment, stored_rules, stored_state


class RecordedRound(BaseModel):
    number: int
    status: Literal["open", "closed", "undone", "void"]
    rules_version: int
    commitment: str
    secret: str | None
    edits: list[dict[str, Any]]
    log: list[str]
    state: str | None
    result: Resolution | None


class Record(BaseModel):
    """It holds no address, no key, no unrevealed secret and no order of the open round."""

    format: Literal["pbp record 1"] = "pbp record 1"
    game: str
    rules: str
    options: str
    setup: dict[str, Any]
    rounds: list[RecordedRound]


@dataclass
class Verdict:
    replayed: int = 0
    rolls: int = 0
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def record_of_game(game: Game, public: bool = True) -> Record:
    """While a game has secrets, its public record has only what is needed to check the dice."""
    rounds = list(Round.select().where(Round.game_id == game.id).order_by(Round.id))
    recorded = [_recorded(round) for round in rounds]
    if game.status == "review":  # The last results are not public yet.
        hidden = {"status": "open", "secret": None, "result": None}
        recorded = [*recorded[:-2], recorded[-2].model_copy(update=hidden)]
    rules = stored_rules(game.rules, game.options)
    state = stored_state(rules, rounds[-1].state, rounds[-1].rules_version)
    if public and game.status != "over" and rules.view(state, None) != state:
        recorded = [_dice_only(round) for round in recorded]
    setup = {key: game.setup[key] for key in ("seats", "start", "round")}
    return Record(
        game=game.name, rules=game.rules, options=game.options, setup=setup, rounds=recorded
    )


def _recorded(round: Round) -> RecordedRound:
    result = RESOLUTION.validate_json(round.result) if round.result else None
    if result:
        result.lapsed, result.attendance = {}, {}
    return RecordedRound.model_validate(
        {
            "number": round.number,
            "status": round.status,
            "rules_version": round.rules_version,
            "commitment": round.commitment,
            "secret": round.secret if result else None,
            "edits": round.edits,
            "log": [entry["text"] for entry in round.log],
            "state": round.state,
            "result": result,
        }
    )


def _dice_only(round: RecordedRound) -> RecordedRound:
    result = round.result and replace(round.result, events=[], ledger=[])
    return round.model_copy(update={"state": None, "edits": [], "result": result})


def verify(record: Record) -> Verdict:
    rules, verdict = stored_rules(record.rules, record.options), Verdict()
    # The state that the next round must start from; None after a round that cannot be replayed.
    expected: State | None = first_state(rules, record.setup)
    if any(round.state is None for round in record.rounds):
        verdict.notes.append("The game still has secrets, so only its dice are checked.")
    for round in record.rounds:
        name = f"Round {round.number}"
        verdict.notes += [f"{name}: {text}" for text in round.log]
        if round.status == "void":
            continue
        _check_dice(round, verdict)
        if round.state is None:
            continue
        if round.rules_version != rules.version:
            verdict.notes.append(
                f"{name} is under version {round.rules_version} of the rules: not replayed."
            )
            expected = None
            continue
        state = stored_state(rules, round.state, round.rules_version)
        upgraded = any(edit.get("upgraded") for edit in round.edits)
        if expected and not upgraded and _edited(rules, expected, round.edits) != state:
            verdict.faults.append(f"{name} does not start from where the round before ended.")
        if round.result and round.secret:
            after = _replay(rules, state, round.secret, round.result, verdict)
            expected = after if round.status == "closed" else expected
    return verdict


def _edited(rules: AnyRules, state: State, edits: list[dict[str, Any]]) -> State | None:
    try:
        for edit in edits:
            if "outcome" in edit:
                state = ended(state, Outcome.model_validate(edit["outcome"]))
            else:
                state = rulesets.edit(rules, state, edit["seat"], edit["fields"])
    except (Refusal, KeyError):
        return None
    return state


def ended(state: State, outcome: Outcome) -> State:
    return state.model_copy(update={"outcome": outcome, "due": []})


def _check_dice(round: RecordedRound, verdict: Verdict) -> None:
    if not round.result or not round.secret:
        if round.status != "open":
            verdict.faults.append(f"Round {round.number} is closed, but its result is missing.")
        return
    if commitment(round.secret) != round.commitment:
        verdict.faults.append(f"Round {round.number}'s secret is not the one that was promised.")
    dice = Dice(bytes.fromhex(round.secret), round.result.given())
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

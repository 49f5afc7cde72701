"""A game's public record, in the format `pbp record 1`."""

import json
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer

from ...api import Outcome
from ...resolution import Resolution
from ...store.models import Game, Round
from ..model.history import (
    Adjustment,
    Description,
    Edit,
    Ending,
    Setup,
    Upgrade,
    edits_of,
    log_of,
    result_of,
    stored_rules,
    stored_state,
)
from ..model.privacy import made_public
from ..model.status import GameStatus, RoundStatus

_DESCRIPTION = "the player's description"


class RecordedEdit(BaseModel):
    """A change to a round's state. The record has only the keys that are set."""

    seat: str | None = None
    fields: dict[str, Any] | None = None
    reason: str | None = None
    outcome: Outcome | None = None
    upgraded: bool | None = None

    @model_serializer(mode="wrap")
    def _without_blanks(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in serialize(self).items() if value is not None}

    @classmethod
    def of(cls, edit: Edit) -> "RecordedEdit":
        if isinstance(edit, Upgrade):
            return cls(upgraded=True)
        if isinstance(edit, Ending):
            return cls(outcome=edit.outcome)
        reason = _DESCRIPTION if isinstance(edit, Description) else made_public(edit.reason)
        return cls(seat=edit.seat, fields=edit.fields, reason=reason)

    def to_repeat(self) -> Edit:
        if self.outcome:
            return Ending(outcome=self.outcome)
        if self.seat is None:
            return Upgrade()
        return Adjustment(seat=self.seat, fields=self.fields or {}, reason=self.reason or "")


class RecordedSetup(BaseModel):
    seats: list[str]
    start: dict[str, dict[str, Any]]
    round: int | None


class RecordedRound(BaseModel):
    number: int
    status: RoundStatus
    rules_version: int
    commitment: str
    secret: str | None
    edits: list[RecordedEdit]
    log: list[str]
    state: str | None
    result: Resolution | None


class Record(BaseModel):
    """All that checks a game, and no address, key, unrevealed secret or order of the open round."""

    format: Literal["pbp record 1"] = "pbp record 1"
    game: str
    rules: str
    options: str
    setup: RecordedSetup
    rounds: list[RecordedRound]


def record_of_game(game: Game, public: bool = True) -> Record:
    """The game's record. While it has secrets, the public one has only what checks the dice."""
    rounds = list(Round.select().where(Round.game_id == game.id).order_by(Round.id))
    recorded = [_recorded(round) for round in rounds]
    if game.status == GameStatus.REVIEW:  # The last results are not public yet.
        recorded = [*recorded[:-2], _unplayed(recorded[-2])]
    if public:
        recorded = _without_unreleased(recorded, rounds)
    rules = stored_rules(game.rules, game.options)
    state = stored_state(rules, rounds[-1].state, rounds[-1].rules_version)
    setup = RecordedSetup.model_validate(Setup.load(game.setup), from_attributes=True)
    if public and game.status != GameStatus.OVER and rules.view(state, None) != state:
        recorded, setup.start = [_dice_only(round) for round in recorded], {}
    if public:
        _hide_private_text(setup, recorded)
    return Record(
        game=game.name, rules=game.rules, options=game.options, setup=setup, rounds=recorded
    )


def _recorded(round: Round) -> RecordedRound:
    result = replace(result_of(round), lapsed={}, attendance={}) if round.result else None
    if result:  # Older versions kept a story as it came.
        result.stories = {seat: made_public(story) for seat, story in result.stories.items()}
    return RecordedRound(
        number=round.number,
        status=RoundStatus(round.status),
        rules_version=round.rules_version,
        commitment=round.commitment,
        secret=round.secret if result else None,
        edits=[RecordedEdit.of(edit) for edit in edits_of(round)],
        log=[made_public(entry.text) for entry in log_of(round)],
        state=round.state,
        result=result,
    )


def _unplayed(round: RecordedRound) -> RecordedRound:
    return round.model_copy(update={"status": RoundStatus.OPEN, "secret": None, "result": None})


def _without_unreleased(recorded: list[RecordedRound], rounds: list[Round]) -> list[RecordedRound]:
    """Hides what came of a round that was undone under review, until it has been played again.

    Its orders stand in the round that reopened it, so they are still sealed.
    """
    closed = [n for n, round in enumerate(recorded) if round.status is RoundStatus.CLOSED]
    last_closed = max(closed, default=-1)
    shown: list[RecordedRound] = []
    for n, round in enumerate(recorded):
        was_never_announced = round.status is RoundStatus.VOID and not rounds[n].report
        if n > last_closed and was_never_announced:
            shown[-1] = _unplayed(shown[-1])
        else:
            shown.append(round)
    return shown


def _dice_only(round: RecordedRound) -> RecordedRound:
    result = round.result and replace(round.result, events=[], ledger=[])
    return round.model_copy(update={"state": None, "edits": [], "result": result})


def _hide_private_text(setup: RecordedSetup, recorded: list[RecordedRound]) -> None:
    """Drops private events, and hides the keys and addresses in what seats were described with.

    A host's start, or a description that an older version took, may have some. They are hidden
    alike in every state, so the rounds still follow from each other.
    """
    seats = setup.seats
    edits = [edit for round in recorded for edit in round.edits]
    described = [setup.start, *(edit.fields for edit in edits)]
    for round in recorded:
        if round.result:
            round.result.events = [e for e in round.result.events if e.visible_to(None)]
    if _made_public(described, seats) == described:
        return
    setup.start = _made_public(setup.start, seats)
    for edit in edits:
        edit.fields = _made_public(edit.fields, seats)
    for round in recorded:
        if round.state:
            round.state = json.dumps(_made_public(json.loads(round.state), seats))
        if round.result:
            round.result.events = [
                replace(event, text=made_public(event.text), data=_made_public(event.data, seats))
                for event in round.result.events
            ]


def _made_public(value: Any, seats: list[str]) -> Any:
    """A JSON value with its texts made public. The dice depend on the seats' names, which stay."""
    if isinstance(value, dict):
        return {key: _made_public(inner, seats) for key, inner in value.items()}
    if isinstance(value, list):
        return [_made_public(inner, seats) for inner in value]
    return made_public(value) if isinstance(value, str) and value not in seats else value

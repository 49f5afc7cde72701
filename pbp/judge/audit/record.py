"""A game's public record.

Its format is `pbp record 1`, unless it has something that a reader of that would misjudge: a
ruling, a secret, a roll at the table, or a change of options, seats or names.
"""

import json
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer

from ...api import Outcome
from ...resolution import Resolution, Ruling, SeatChange, TableRoll
from ...store.models import Game, Round
from ..model.history import (
    Adjustment,
    Changing,
    Description,
    Edit,
    Ending,
    Options,
    Renaming,
    RoundOptions,
    Seating,
    Setup,
    Upgrade,
    commitment,
    edits_of,
    log_of,
    result_of,
    rules_of,
    stored_state,
    table_rolls_of,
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
    changes: list[SeatChange] | None = None
    added: str | None = None
    """A new seat."""
    renamed_to: str | None = None

    @model_serializer(mode="wrap")
    def _without_blanks(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in serialize(self).items() if value is not None}

    @classmethod
    def of(cls, edit: Edit) -> "RecordedEdit":
        if isinstance(edit, Upgrade):
            return cls(upgraded=True)
        if isinstance(edit, Ending):
            return cls(outcome=edit.outcome)
        if isinstance(edit, Changing):
            return cls(changes=edit.changes, reason=made_public(edit.reason))
        if isinstance(edit, Seating):
            return cls(added=edit.seat)
        if isinstance(edit, Renaming):
            return cls(seat=edit.seat, renamed_to=edit.name)
        reason = _DESCRIPTION if isinstance(edit, Description) else made_public(edit.reason)
        return cls(seat=edit.seat, fields=edit.fields, reason=reason)

    def to_repeat(self) -> Edit:
        if self.outcome:
            return Ending(outcome=self.outcome)
        if self.changes:
            return Changing(changes=self.changes, reason=self.reason or "")
        if self.added:
            return Seating(seat=self.added)
        if self.seat is None:
            return Upgrade()
        if self.renamed_to:
            return Renaming(seat=self.seat, name=self.renamed_to)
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
    options: Options | None = None
    """If they are not those that the game began with."""
    game_commitment: str | None = None
    """If the game's own secret has been drawn anew, its SHA-256."""
    game_secret: str | None = None
    table_rolls: list[TableRoll] = []
    """Those of a round that never closed, because the game ended first."""

    @property
    def needs_format_2(self) -> bool:
        if self.options or self.table_rolls:
            return True
        if any(e.changes or e.added or e.renamed_to for e in self.edits):
            return True
        result = self.result
        return bool(result and (result.rulings or result.seals or result.table_rolls))


class Record(BaseModel):
    """All that checks a game, and no address, key, unrevealed secret or order of the open round."""

    format: Literal["pbp record 1", "pbp record 2"] = "pbp record 1"
    game: str
    rules: str
    options: str
    setup: RecordedSetup
    rounds: list[RecordedRound]
    options_version: int | None = None
    """The version of the rules that `options` were stored under; by default, the first round's."""
    commitment: str | None = None
    """In a game with secrets, the SHA-256 of its own secret."""
    secret: str | None = None


def record_of_game(game: Game, public: bool = True) -> Record:
    """The game's record. While it has secrets, the public one has only what checks the dice."""
    rounds = list(Round.select().where(Round.game_id == game.id).order_by(Round.id))
    recorded = [_recorded(round) for round in rounds]
    if game.status == GameStatus.REVIEW:  # The last results are not public yet.
        recorded = [*recorded[:-2], _unplayed(recorded[-2])]
    if game.status == GameStatus.OVER and (rolls := table_rolls_of(rounds[-1])):
        recorded[-1].secret, recorded[-1].table_rolls = rounds[-1].secret, rolls
    if public:
        recorded = _without_unreleased(recorded, rounds)
    rules = rules_of(game, rounds[-1].options)
    state = stored_state(rules, rounds[-1].state, rounds[-1].rules_version)
    setup = RecordedSetup.model_validate(Setup.load(game.setup), from_attributes=True)
    is_sealed = rules.keeps_secrets(state) or any(r.result and r.result.seals for r in recorded)
    is_withheld = public and game.status != GameStatus.OVER
    if is_withheld or not is_sealed:
        for round in recorded:
            round.game_secret = None
            round.game_commitment = round.game_commitment if is_sealed else None
    if is_withheld and (is_sealed or rules.view(state, None) != state):
        recorded, setup.start = [_dice_only(round) for round in recorded], {}
    if public:
        _hide_private_text(setup, recorded)
    is_new = is_sealed or any(round.needs_format_2 for round in recorded)
    return Record(
        format="pbp record 2" if is_new else "pbp record 1",
        game=game.name,
        rules=game.rules,
        options=game.options,
        setup=setup,
        rounds=recorded,
        options_version=game.options_version,
        commitment=commitment(game.secret) if is_sealed else None,
        secret=game.secret if is_sealed and not is_withheld else None,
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
        options=RoundOptions.load(round.options).for_the_record() if round.options else None,
        game_commitment=commitment(round.game_secret) if round.game_secret else None,
        game_secret=round.game_secret,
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
    result = round.result and _for_the_dice(round.result)
    return round.model_copy(update={"state": None, "edits": [], "result": result})


def _for_the_dice(result: Resolution) -> Resolution:
    """A result with only what the public dice come from, and what every report has told."""
    orders = result.orders
    if result.seals:  # Every seat is listed, and no governor's reason, which may tell of a secret.
        orders = {
            seat: [replace(one, reason="") for one in orders.get(seat, []) if not one.secret]
            for seat in result.seals
        }
    return Resolution(
        result.number,
        orders,
        events=[],
        ledger=[],
        rolls=result.rolls,
        stories={s: text for s, text in result.stories.items() if s not in result.unseen},
        absences={s: text for s, text in result.absences.items() if s not in result.unseen},
        table_rolls=result.table_rolls,
        seals=result.seals,
    )


def _public_ruling(result: Resolution, ruling: Ruling) -> Ruling:
    """A ruling without its words for one seat alone. Its changes stay, for the replay."""
    is_secret = ruling.case and result.order_of(result.cases[ruling.case - 1]).secret
    return replace(ruling, text="" if is_secret else ruling.text, asides=[])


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
            round.result.rulings = [_public_ruling(round.result, r) for r in round.result.rulings]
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

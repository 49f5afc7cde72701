"""What is kept so that a game can be replayed: its start, and each round's edits and result."""

import hashlib
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from ... import playing, rulesets
from ...api import Dice, Outcome, State
from ...errors import Refusal
from ...resolution import Resolution, SeatChange, TableRoll
from ...rulesets import AnyRules
from ...store.models import Game, Round
from .stored import Stored, Versioned

RESOLUTION = TypeAdapter(Resolution)


class Setup(Versioned):
    """What a game started from."""

    seats: list[str]
    start: dict[str, dict[str, Any]]
    round: int | None
    last_post: int | None = None
    """The last post that its thread had then, if the thread could be read."""
    moved_at: float | None = None
    """When it last moved to another thread."""
    is_unseen: bool = False
    """It was started by a message, and its thread has yet to be read for `last_post`."""
    engine: str = ""
    """The engine that its thread's pages were last recognised as."""
    pages: dict[int, str] = Field(default_factory=dict)
    """The addresses of the pages at which the next reading of its thread starts."""

    def first_state(self, rules: AnyRules, dice: Dice | None = None) -> State:
        state: State = rulesets.begin(rules, self.seats, self.start, self.round, dice)
        return state


class Options(Versioned):
    """The rules' options, as a moderator has changed them."""

    text: str
    rules_version: int


class RoundOptions(Options):
    """The same as a round stores them, with what the public record does not need."""

    by_hand: list[str] = Field(default_factory=list)
    """The options whose values come from `!set`, which a rulebook's file may lack."""

    @classmethod
    def of(cls, rules: AnyRules, by_hand: Sequence[str]) -> "RoundOptions":
        text = rules.options.model_dump_json()
        return cls(text=text, rules_version=rules.version, by_hand=list(by_hand))

    def for_the_record(self) -> Options:
        return Options(text=self.text, rules_version=self.rules_version)


class Description(Stored):
    """A player's "Label: text" lines."""

    kind: Literal["description"] = "description"
    seat: str
    fields: dict[str, Any]


class Adjustment(Stored):
    """A moderator's correction of a sheet."""

    kind: Literal["adjustment"] = "adjustment"
    seat: str
    fields: dict[str, Any]
    reason: str


class Changing(Stored):
    """A moderator's correction of fields that are more than numbers of the sheet."""

    kind: Literal["changing"] = "changing"
    changes: list[SeatChange]
    reason: str


class Seating(Stored):
    """A moderator added a seat."""

    kind: Literal["seating"] = "seating"
    seat: str


class Renaming(Stored):
    """A moderator renamed a seat."""

    kind: Literal["renaming"] = "renaming"
    seat: str
    name: str


class Ending(Stored):
    """A moderator ended the game."""

    kind: Literal["ending"] = "ending"
    outcome: Outcome


class Upgrade(Stored):
    """The state was brought up to a newer version of the rules."""

    kind: Literal["upgrade"] = "upgrade"


Edit = Description | Adjustment | Changing | Seating | Renaming | Ending | Upgrade


class Edits(Versioned):
    """The changes to a round's state since it opened."""

    entries: list[Annotated[Edit, Field(discriminator="kind")]] = Field(default_factory=list)


class LogEntry(Stored):
    at: float
    text: str
    outage: bool = False


class Log(Versioned):
    """What moderators and outages did to a round, in the words that the players were told."""

    entries: list[LogEntry] = Field(default_factory=list)


class TableRolls(Versioned):
    """What was rolled with `!roll` while a round was open."""

    entries: list[TableRoll] = Field(default_factory=list)


def edited(rules: AnyRules, state: State, edit: Edit) -> State:
    """The state after one edit. Raises a Refusal if the rules do not allow it."""
    if isinstance(edit, Upgrade):
        return state  # `stored_state` has done it.
    if isinstance(edit, Ending):
        return state.model_copy(update={"outcome": edit.outcome, "due": []})
    if isinstance(edit, Changing):
        for one in edit.changes:
            state = playing.changed(rules, state, one.seat, one.change)
        return state
    with rulesets.refusing():
        if isinstance(edit, Seating):
            seated: State = rules.add_seat(state, edit.seat)
            return seated
        if isinstance(edit, Renaming):
            renamed: State = rules.rename_seat(state, edit.seat, edit.name)
            return renamed
    changed: State = rulesets.edit(rules, state, edit.seat, edit.fields)
    return changed


def edits_of(round: Round) -> list[Edit]:
    return Edits.load(round.edits).entries


def log_of(round: Round) -> list[LogEntry]:
    return Log.load(round.log).entries


def table_rolls_of(round: Round) -> list[TableRoll]:
    return TableRolls.load(round.table_rolls).entries


def result_of(round: Round) -> Resolution:
    """How a round that has closed was played, with the seats named as they were then."""
    assert round.result, "only a round that was played has a result"
    return RESOLUTION.validate_json(round.result)


@lru_cache(maxsize=64)
def stored_rules(name: str, options: str, version: int) -> AnyRules:
    """The rules under options that were stored under `version` of them."""
    rules = rulesets.find(name)
    if version < rules.version:
        options = json.dumps(rules.upgrade_options(json.loads(options), version))
    return rules(rules.options_type.model_validate_json(options))


def rules_of(game: Game, options: str | None) -> AnyRules:
    """The rules under a round's `Options`; without any, under those that the game began with."""
    if not options:
        return stored_rules(game.rules, game.options, game.options_version)
    changed = RoundOptions.load(options)
    return stored_rules(game.rules, changed.text, changed.rules_version)


def stored_state(rules: AnyRules, text: str, version: int) -> State:
    """A state that was stored under `version` of the rules, in today's shape."""
    if version > rules.version:
        raise Refusal(f"This game was played under a newer {rules.title}; upgrade it.")
    state_type: type[State] = rules.state_type
    if version < rules.version:
        return state_type.model_validate(rules.upgrade(json.loads(text), version))
    return state_type.model_validate_json(text)


def commitment(secret: str) -> str:
    """What is published of a round's secret while the round is open."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()

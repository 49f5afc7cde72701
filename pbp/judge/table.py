"""One game, loaded: its rules, its open round and who sits where."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from peewee import fn
from pydantic import TypeAdapter

from .. import rulesets
from ..api import State
from ..errors import Refusal, unknown
from ..reading import Reader
from ..rendering import Page, Resolution
from ..rulesets import AnyRules
from ..store.models import Game, Round, Seat, Turn
from .desk import Desk
from .settings import Settings

MODERATOR = "the moderator"
RESOLUTION = TypeAdapter(Resolution)


@lru_cache(maxsize=64)
def stored_rules(name: str, options: str) -> AnyRules:
    rules = rulesets.find(name)
    return rules(rules.options_type.model_validate_json(options))


def stored_state(rules: AnyRules, text: str, version: int) -> Any:
    if version > rules.version:
        raise Refusal(f"This game was played under a newer {rules.title}; upgrade it.")
    if version < rules.version:
        return rules.state_type.model_validate(rules.upgrade(json.loads(text), version))
    return rules.state_type.model_validate_json(text)


def commitment(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def find_game(name: str) -> Game | None:
    game: Game | None = Game.get_or_none(Game.name == name)
    return game or Game.get_or_none(fn.LOWER(Game.name) == name.lower())


def game_named(name: str) -> Game:
    if game := find_game(name):
        return game
    raise unknown("game", name, (game.name for game in Game.select(Game.name)))


class Table:
    def __init__(self, desk: Desk, game: Game) -> None:
        self.desk, self.game, self.now = desk, game, desk.now
        self.settings = Settings.model_validate_json(game.settings)
        self.rules = stored_rules(game.rules, game.options)

    @cached_property
    def round(self) -> Round:
        return Round.one(id=self.game.round_id)

    @cached_property
    def state(self) -> State:
        return self.state_of(self.round)

    @cached_property
    def people(self) -> list[Seat]:
        """The seats and the moderator."""
        return Seat.find(game_id=self.game.id, retired=False)

    @property
    def seats(self) -> dict[str, Seat]:
        by_name = {seat.name: seat for seat in self.people if not seat.moderator}
        return {name: by_name[name] for name in self.state.seats}

    @property
    def moderator(self) -> Seat | None:
        return next((seat for seat in self.people if seat.moderator), None)

    @cached_property
    def turns(self) -> dict[str, Turn]:
        return {turn.seat: turn for turn in Turn.find(round_id=self.round.id)}

    def turn(self, seat: str) -> Turn:
        if seat not in self.turns:
            self.turns[seat] = Turn(round_id=self.round.id, seat=seat)
        return self.turns[seat]

    def first_time(self, seat: Seat, what: str) -> bool:
        """True once a round, for each seat and each thing."""
        turn = self.turn(seat.name)
        if what in turn.told:
            return False
        turn.told = [*turn.told, what]
        turn.save()
        return True

    def seat_named(self, name: str) -> Seat:
        return self.seats[rulesets.seat_named(name, self.seats)]

    def moderates(self, seat: Seat) -> bool:
        """Is this the moderator, in that role or as a player?"""
        chief = self.moderator
        if not chief:
            return False
        same_account = seat.account and seat.account.casefold() == (chief.account or "").casefold()
        return bool(same_account or (seat.address and seat.address == chief.address))

    @property
    def moderator_plays(self) -> bool:
        return any(self.moderates(seat) for seat in self.seats.values())

    @property
    def players_due(self) -> list[Seat]:
        return [
            seat for name, seat in self.seats.items() if name in self.state.due and not seat.bot
        ]

    def is_excused(self, seat: Seat) -> bool:
        away = seat.away_until is not None and seat.away_until > self.now
        return away or (seat.vacant and self.settings.missed != "wait")

    @property
    def awaited(self) -> list[Seat]:
        """The players whom the round is waiting for."""
        missing = (seat for seat in self.players_due if not self.turn(seat.name).posted)
        return [seat for seat in missing if not self.is_excused(seat)]

    def state_of(self, round: Round) -> State:
        state: State = stored_state(self.rules, round.state, round.rules_version)
        return state

    def last_closed(self, number: int | None = None) -> Round | None:
        closed = Round.select().where(Round.game_id == self.game.id, Round.status == "closed")
        if number is not None:
            closed = closed.where(Round.number == number)
        round: Round | None = closed.order_by(Round.number.desc()).first()
        return round

    def reader(self, seat: str) -> Reader:
        grammar = self.rules.grammar(self.rules.view(self.state, seat), seat)
        return Reader(grammar, seat, self.state.seats, self.state.round, self.settings.prose)

    def reader_for(self, writer: Seat | None) -> Reader:
        """Whoever holds no seat is read under the first seat's grammar."""
        return self.reader(writer.name if writer and not writer.moderator else self.state.seats[0])

    def open_round(self, state: State) -> None:
        self.state, secret = state, self.desk.entropy(32).hex()
        self.round = Round.create(
            game_id=self.game.id,
            number=state.round,
            secret=secret,
            commitment=commitment(secret),
            rules_version=self.rules.version,
            state=state.model_dump_json(),
            mark=secrets.token_hex(5),
            opened_at=self.now,
            deadline=self.settings.next_deadline(self.now),
        )
        self.turns = {}
        self.game.round_id = self.round.id
        self.wake()

    def edit(self, seat: str, fields: Mapping[str, Any], reason: str) -> None:
        state = rulesets.edit(self.rules, self.state, seat, fields)
        self.amend(state, {"seat": seat, "fields": dict(fields), "reason": reason})

    def amend(self, state: State, entry: dict[str, Any]) -> None:
        """Changes the open round's state, and logs the change so that `verify` can repeat it."""
        self.state = state
        if self.round.rules_version != self.rules.version:
            entry = {**entry, "upgraded": True}
        self.round.state, self.round.rules_version = state.model_dump_json(), self.rules.version
        self.round.number = state.round  # An edit may make the last choice of a set-up round.
        self.round.edits = [*self.round.edits, entry]
        self.round.save()

    def wake(self) -> None:
        """Has the game tended once the inbox is drained."""
        self.game.wake_at = self.now
        self.game.save()

    def deadline_in_words(self) -> str:
        deadline = self.round.deadline
        running = deadline and self.game.status == "playing"
        return f"by {self.settings.in_words(deadline)}" if running and deadline else ""

    def render(self, name: str, page: Page, medium: str = "mail") -> str:
        """Runs a template, with what only the judge knows added to `page`."""
        known = {
            "game": self.game.name,
            "medium": medium,
            "deadline": self.deadline_in_words(),
            "commitment": "" if self.state.outcome else self.round.commitment,
            "waiting": [seat.name for seat in self.awaited],
            "players": {
                name: "bot" if seat.bot else "open" if seat.vacant else seat.account or ""
                for name, seat in self.seats.items()
            },
        }
        return self.desk.renderer.render(self.rules, name, page | known)

    def say(self, *parts: str | list[str], heading: str = "") -> str:
        """Paragraphs and lists of plain text, as BBCode."""
        page = {
            "heading": heading,
            "parts": [part for part in parts if part],
            "game": self.game.name,
        }
        return self.desk.renderer.render(self.rules, "notice", page)

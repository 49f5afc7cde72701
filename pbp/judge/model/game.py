"""One game, loaded: its rules, its open round and who sits where."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import cached_property
from math import inf
from typing import Self

from peewee import fn

from ... import playing, rulesets
from ...api import State
from ...config import BoardConfig, Config
from ...errors import unknown
from ...fair_dice import Secrets
from ...layouts import AUTO
from ...resolution import Resolution
from ...rulesets import AnyRules
from ...store import boxes, health
from ...store.models import Game, Round, Seat, Turn
from ...store.prepared import Prepared
from .context import Context
from .history import Setup, result_of, rules_of, stored_state
from .names import Renames, result_as_named, state_as_named
from .settings import Settings
from .status import GameStatus, RoundStatus
from .turns import LoadedTurn

MODERATOR = "the moderator"
LIVE = (Game.status != GameStatus.OVER) & Game.moved_to.is_null()
"""For a query: the games that are neither over nor at another host."""
_NAMED = Prepared(Game, lambda name: Game.select().where(Game.name == name))
_PEOPLE = Prepared(
    Seat, lambda game: Seat.select().where(Seat.game_id == game, ~Seat.retired).order_by(Seat.id)
)
_TURNS = Prepared(Turn, lambda round: Turn.select().where(Turn.round_id == round))


class Barred(Enum):
    """Why a post can give no orders."""

    OVER = auto()
    GATHERING = auto()
    REVIEW = auto()
    NO_SEAT = auto()
    NOT_DUE = auto()
    NOT_SEALED = auto()
    """It is public, and the game takes only sealed orders."""
    ROUND_CLOSED = auto()
    """It is an edit of a post whose round has closed."""


def is_same_person(one: Seat, other: Seat) -> bool:
    if one.account and one.account.casefold() == (other.account or "").casefold():
        return True
    return bool(one.address and one.address == other.address)


def has_messages(config: Config, board: str) -> bool:
    """Whether a board has private messages for the judge. It does, until it is found not to."""
    return (
        board in config.forums and config.forums[board].can_message and not boxes.get(board).why_off
    )


def game_of_channel(name: str) -> Game | None:
    """The game whose thread a channel reads, if it is such a channel."""
    return find_game(health.game_of_thread(name)) if health.is_a_thread(name) else None


def find_game(name: str) -> Game | None:
    return _NAMED.first(name) or Game.get_or_none(fn.LOWER(Game.name) == name.lower())


def game_named(name: str) -> Game:
    if game := find_game(name):
        return game
    raise unknown("game", name, (game.name for game in Game.select(Game.name)))


class LoadedGame:
    """It lives for one transaction, and reads each of its rows once."""

    def __init__(self, context: Context, row: Game) -> None:
        self.context, self.row, self.now = context, row, context.now
        self.name: str = row.name
        self.settings = Settings.model_validate_json(row.settings)

    @classmethod
    def named(cls, context: Context, name: str) -> Self:
        return cls(context, game_named(name))

    @classmethod
    def by_id(cls, context: Context, game_id: int) -> Self:
        return cls(context, Game.get_by_id(game_id))

    @property
    def status(self) -> GameStatus:
        return GameStatus(self.row.status)

    @property
    def has_moved(self) -> bool:
        """Whether another host plays it now. What is left here never changes."""
        return self.row.moved_to is not None

    @property
    def setup(self) -> Setup:
        return Setup.load(self.row.setup)

    @cached_property
    def renames(self) -> Renames:
        return Renames.load(self.row.renames)

    # Rounds

    @cached_property
    def rules(self) -> AnyRules:
        """The rules, under the open round's options."""
        return self.rules_of(self.round)

    def rules_of(self, round: Round) -> AnyRules:
        return rules_of(self.row, round.options)

    @cached_property
    def round(self) -> Round:
        return Round.get_by_id(self.row.round_id)

    @cached_property
    def state(self) -> State:
        return self.state_of(self.round)

    @property
    def released_state(self) -> State:
        """The latest state that the players know of: under review, the one before the round."""
        unreleased = self.last_closed() if self.status is GameStatus.REVIEW else None
        return self.state_of(unreleased) if unreleased else self.state

    def state_of(self, round: Round) -> State:
        """The state that a round started from, with the seats named as they are now."""
        state = stored_state(self.rules, round.state, round.rules_version)
        return state_as_named(self.rules, state, self.renames.since(round))

    def result_of(self, round: Round) -> Resolution:
        """How a round that has closed was played, with the seats named as they are now."""
        return result_as_named(result_of(round), self.renames.since(round))

    def last_closed(self, number: int | None = None) -> Round | None:
        """The latest round that has closed, or the one of that number."""
        closed = Round.select().where(
            Round.game_id == self.row.id, Round.status == RoundStatus.CLOSED
        )
        if number is not None:
            closed = closed.where(Round.number == number)
        round: Round | None = closed.order_by(Round.number.desc()).first()
        return round

    def round_after(self, played: Round) -> Round:
        """The round that a closed one opened."""
        following = Round.select().where(
            Round.game_id == self.row.id, Round.id > played.id, Round.status != RoundStatus.VOID
        )
        round: Round = following.order_by(Round.id).get()
        return round

    # Secrets

    @property
    def keeps_secrets(self) -> bool:
        return self.rules.keeps_secrets(self.state)

    def game_secret_in(self, round: Round) -> str:
        """The game's own secret. It is drawn anew if play goes on after it may have come out."""
        return round.game_secret or self.row.secret

    def secrets_of(self, round: Round, is_sealed: bool) -> Secrets:
        """What a round's dice come from. One without seals has no hidden dice."""
        game_secret = bytes.fromhex(self.game_secret_in(round)) if is_sealed else None
        return Secrets(bytes.fromhex(round.secret), game_secret)

    @property
    def hides_who_is_due(self) -> bool:
        return bool(self.keeps_secrets and self.rules.view(self.state, None).due != self.state.due)

    def known_to_post(self, viewer: str | None, seats: Iterable[str]) -> list[str]:
        """Those of some seats of which a seat, or the public, may know whether they have posted."""
        return playing.known_to_post(self.rules, self.state, viewer, seats)

    def sees_all(self, person: Seat | None) -> bool:
        """Whether this is a moderator who holds no seat."""
        return bool(person and person.moderator and not self.seats_of(person))

    # People

    @cached_property
    def people(self) -> list[Seat]:
        """The seats and the moderators."""
        return _PEOPLE.rows(self.row.id)

    @property
    def seats(self) -> dict[str, Seat]:
        by_name = {seat.name: seat for seat in self.people if not seat.moderator}
        return {name: by_name[name] for name in self.state.seats}

    @property
    def moderators(self) -> list[Seat]:
        return [seat for seat in self.people if seat.moderator]

    @property
    def moderator(self) -> Seat | None:
        """The longest-serving moderator whom the judge reaches, or else the longest-serving."""
        return min(self.moderators, key=lambda one: not self.reaches(one), default=None)

    def person(self, seat_id: int | None) -> Seat | None:
        """The player or moderator with this id, unless they have left."""
        return next((seat for seat in self.people if seat.id == seat_id), None)

    @property
    def spellings(self) -> dict[str, str]:
        """Every name that a seat has or has had, with the one that it has now."""
        return self.renames.former_names() | {name: name for name in self.state.seats}

    def seat_named(self, name: str) -> Seat:
        spellings = self.spellings
        return self.seats[spellings[rulesets.seat_named(name, spellings)]]

    @property
    def seats_in_play(self) -> list[str]:
        """The seats that have something to change, and so are meant by "all"."""
        state, seats = self.state, self.released_state.seats  # A newcomer had no part in a docket.
        return [seat for seat in seats if self.rules.editable_fields(state, seat)] or seats

    @property
    def open_seats(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.vacant]

    def moderates(self, seat: Seat) -> bool:
        """Whether this is a moderator, in that role or as a player."""
        return any(is_same_person(seat, one) for one in self.moderators)

    def has_moderated(self, person: Seat) -> bool:
        """Whether this is a moderator, or once was."""
        ever = Seat.select().where(Seat.game_id == self.row.id, Seat.moderator)
        return any(is_same_person(person, one) for one in ever)

    def seats_of(self, person: Seat) -> list[Seat]:
        """The seats that someone plays."""
        return [seat for seat in self.seats.values() if is_same_person(seat, person)]

    @property
    def moderator_plays(self) -> bool:
        return any(self.seats_of(one) for one in self.moderators)

    @property
    def each_person_once(self) -> list[Seat]:
        """The seats, and each moderator who is written to at none of their addresses."""
        players = list(self.seats.values())
        taken = {seat.address or seat.account for seat in players}
        return players + [m for m in self.moderators if (m.address or m.account) not in taken]

    # Turns

    @cached_property
    def turns(self) -> dict[str, LoadedTurn]:
        return self.turns_of(self.round)

    def turns_of(self, round: Round) -> dict[str, LoadedTurn]:
        return {row.seat: LoadedTurn(row, self.now) for row in _TURNS.rows(round.id)}

    def turn(self, seat: Seat) -> LoadedTurn:
        """The seat's part in the open round."""
        if seat.name not in self.turns:
            row = Turn(round_id=self.round.id, seat=seat.name)
            self.turns[seat.name] = LoadedTurn(row, self.now)
        return self.turns[seat.name]

    @property
    def players_due(self) -> list[Seat]:
        due = self.state.due
        return [seat for name, seat in self.seats.items() if name in due and not seat.bot]

    @property
    def players_out_of_turn(self) -> list[Seat]:
        """The players who are not due, and have posted all the same, as the rules let them."""
        idle = (seat for name, seat in self.seats.items() if name not in self.state.due)
        return [seat for seat in idle if self.may_post(seat) and self.turn(seat).posts]

    def may_post(self, seat: Seat) -> bool:
        """Whether the seat is due, or the rules let it give orders out of turn."""
        if seat.name in self.state.due:
            return True
        return self.rules.may_post(self.rules.view(self.state, seat.name), seat.name)

    def is_excused(self, seat: Seat) -> bool:
        away = seat.away_until is not None and seat.away_until > self.now
        return away or (seat.vacant and self.settings.missed != "wait")

    @property
    def awaited(self) -> list[Seat]:
        """The players whom the round is waiting for."""
        missing = (seat for seat in self.players_due if not self.turn(seat).row.posted)
        return [seat for seat in missing if not self.is_excused(seat)]

    def barred(self, seat: Seat, sealed: bool = True) -> Barred | None:
        """Why the seat can give no orders now, in private or else in public; None if it can."""
        if self.status is GameStatus.OVER:
            return Barred.OVER
        if self.status is GameStatus.GATHERING:
            return Barred.GATHERING
        if self.status is GameStatus.REVIEW:
            return Barred.REVIEW
        if seat.moderator:
            return Barred.NO_SEAT
        if not sealed and self.hides_who_is_due:  # Any other answer would show whether it is due.
            return Barred.NOT_SEALED
        if not self.may_post(seat):
            return Barred.NOT_DUE
        if self.settings.sealed and not sealed:
            return Barred.NOT_SEALED
        return None

    # Channels

    @property
    def shows_stories(self) -> bool:
        """Whether the story in a post goes into the open round's report."""
        return self.settings.stories or self.rules.carries_stories(self.state)

    @property
    def board(self) -> BoardConfig | None:
        return self.context.config.forums.get(self.row.board or "")

    @property
    def engine(self) -> str:
        """Its board's engine. That is "auto" only while no page has been recognised."""
        named = self.board.engine if self.board else AUTO
        return (self.setup.engine or AUTO) if named == AUTO else named

    @property
    def posts_in_thread(self) -> bool:
        """Whether the game has a thread, and the judge a login with which to post there."""
        return bool(self.row.thread and self.board and self.board.can_post)

    @cached_property
    def has_messages(self) -> bool:
        """Whether the game has a board whose private messages the judge can use."""
        return bool(self.row.thread and has_messages(self.context.config, self.row.board or ""))

    @property
    def privately(self) -> str:
        """How to write to the judge alone, as in "Send your orders by mail"."""
        user = self.board.user if self.board and self.has_messages else None
        return f"by private message to {user}" if user else "by mail"

    def reaches(self, person: Seat) -> bool:
        """Whether the judge can write to someone in private."""
        return bool(person.address or (person.account and self.has_messages))

    def channels(self) -> tuple[list[str], list[str]]:
        """The names of the channels that the game is read from, and written to."""
        reads, writes = [], []
        if any(seat.address for seat in self.people):
            reads, writes = [health.MAIL_IN], [health.MAIL_OUT]
        if self.row.thread and self.row.board:
            reads.append(health.thread_in(self.row))
            writes.append(health.board_out(self.row.board))
        if self.row.board and self.has_messages:
            reads.append(health.messages_in(self.row.board))
            writes.append(health.messages_out(self.row.board))
        return reads, writes

    def private_channels(self) -> list[str]:
        """The names of the channels that carry its letters, each to one person."""
        return [health.MAIL_OUT, health.messages_out(self.row.board or "")]

    def wake(self) -> None:
        """Has the game tended once the inbox is drained."""
        if self.row.wake_at is None or self.row.wake_at > self.now:
            self.row.wake_at = self.now
            self.row.save()

    def rest_until(self, time: float) -> None:
        """Ends a tending that went well. For `inf`, only a message will wake the game."""
        self.row.wake_at, self.row.fault = time if time < inf else None, None
        self.row.save()

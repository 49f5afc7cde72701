"""The class that a game fills in."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from .changes import Change
from .dice import Dice
from .errors import RulesError
from .grammar import Grammar, Order
from .renaming import renamed
from .round import Round
from .state import Model, State

S = TypeVar("S", bound=State)
M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Advice:
    """An order from a governor or a bot, with its reason."""

    order: Order
    reason: str


@dataclass(frozen=True)
class Brief:
    """What a governor or a bot is asked to do."""

    areas: Collection[str]
    """Which of `Rules.areas` to give orders in."""
    given: Sequence[Order]
    """The player's own orders. They run first, and advice must not work against them."""
    peaceful: bool
    """Start no war, and commit the player to nothing that is hard to undo."""
    random: Random
    stand_in: bool = False
    """The player is absent. Set nothing that will still stand when they are back."""


@dataclass(frozen=True)
class Speech:
    """What a bot says to another seat, in everyone's hearing."""

    seat: str
    to: str
    text: str


@dataclass(frozen=True)
class Picture:
    """A PNG that goes out with a report."""

    name: str
    png: bytes
    caption: str


@dataclass(frozen=True)
class Topic:
    """Something that a player can ask about, with the answer in a few whole sentences."""

    name: str
    text: str
    aliases: Sequence[str] = ()
    _: KW_ONLY
    price: Mapping[str, int] = field(default_factory=dict)
    """What one costs, by the keys of the sheet, if it is something to buy."""
    most: int | None = None
    """How many the seat could have this round if it could pay for any number."""


class Rules(ABC, Generic[M, S]):
    """A game's rules under one set of options. Every method is a pure function."""

    name: ClassVar[str]
    title: str
    version: ClassVar[int] = 1
    """Raise it whenever the same state, orders and dice would resolve differently."""
    options_type: type[M]
    """Every option needs a default. A game stores its options whole, so prices and maps that
    live here stay as they were when it began."""
    state_type: type[S]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    areas: ClassVar[Mapping[str, str]] = {}
    """What a player may delegate to `advise`, each with a few words on it."""
    sample_seats: ClassVar[Sequence[str]] = ("North", "South")
    """The seats of the demo and of the conformance check."""
    sample_preset: ClassVar[str | None] = None

    def __init__(self, options: M) -> None:
        self.options = options

    @abstractmethod
    def setup(self, seats: Sequence[str]) -> S:
        """The first state. It may respell the seats' names, and add seats for bots to play."""

    @abstractmethod
    def grammar(self, view: S, seat: str) -> Grammar:
        """What `seat` may write in the open round."""

    @abstractmethod
    def play(self, round: Round[S, M]) -> None:
        """Run the round's steps, and set `due` and any `outcome`. Never raise on an order."""

    @abstractmethod
    def sheets(self, view: S) -> dict[str, dict[str, int]]:
        """The numbers of each seat that `view` shows. The ledger explains every change to them."""

    def may_post(self, view: S, seat: str) -> bool:
        """Whether a seat that is not due may give orders all the same. It is not waited for."""
        return False

    # Secrets

    def view(self, state: S, seat: str | None) -> S:
        """The state less what `seat` may not see, of `due` too; None is the public."""
        return state

    def keeps_secrets(self, view: S) -> bool:
        """Whether the game has secret orders, hidden dice, a deal or a hidden `due`."""
        return False

    def deal_opening(self, state: S, dice: Dice) -> None:
        """Changes the state from `setup` in place, with hidden dice."""
        return

    # The game master

    def needs_game_master(self) -> bool:
        """Whether `play` may refer an order to the game master."""
        return False

    def edit(self, state: S, seat: str, fields: Mapping[str, Any]) -> S:
        """A copy of the state with some of a seat's fields set."""
        raise RulesError(f"{self.title} has no fields that can be set.")

    def editable_fields(self, view: S, seat: str) -> dict[str, Any]:
        """What `edit` takes, as it is now: numbers, words, lists of names and tables of counts."""
        return dict(self.sheets(view).get(seat, {}))

    def apply_change(self, state: S, seat: str, change: Change) -> S:
        """A copy of the state after one change of a ruling, or of an `!adjust`."""
        return self.edit(state, seat, change.as_fields(self.editable_fields(state, seat)))

    def after_rulings(self, state: S) -> S:
        """The state that a round ends with, once rulings have changed what `play` left."""
        return state

    def takes_newcomers(self, view: S) -> bool:
        """Whether anyone may join in any round, in a new seat that they name. See `add_seat`."""
        return False

    def peoples(self, view: S) -> dict[str, Sequence[str]]:
        """For each seat, the words for its people by which a newcomer may ask for it."""
        return {}

    def add_seat(self, state: S, seat: str) -> S:
        """A copy of the state with one more seat, which comes last."""
        raise RulesError(f"{self.title} takes no new seats once it has begun.")

    def rename_seat(self, state: S, old: str, new: str) -> S:
        """A copy of the state in which a seat has another name."""
        return type(state).model_validate(renamed(state.model_dump(mode="json"), {old: new}))

    def check_new_options(self, state: S, old: M) -> None:
        """Raises a RulesError if a game under `old` cannot go on under `self.options`."""
        return

    # Governors and bots

    def advise(self, view: S, seat: str, brief: Brief) -> list[Advice]:
        """Orders for a governor or a bot, to follow the player's own."""
        return []

    def choose_traits(self, view: S, seat: str, random: Random) -> dict[str, str]:
        """The traits that a bot sets for its seat before it gives its orders, by their keys."""
        return {}

    def speak(self, view: S, seat: str, orders: Sequence[Order], random: Random) -> list[Speech]:
        """What a bot says as it gives `orders`, such as its answer to an offer."""
        return []

    # Telling the players

    def alerts(self, view: S, seat: str) -> list[str]:
        """Threats, offers and choices that `seat` faces in the open round, a sentence each."""
        return []

    def help_topics(self, view: S, seat: str | None) -> list[Topic]:
        """The things, rules and words that `seat` can ask about; None is a moderator."""
        return []

    def forecast_fights(
        self, view: S, seat: str, orders: Sequence[Order], against: str | None = None
    ) -> list[str]:
        """The likely results of the fights that `seat` faces if it gives `orders`, a sentence each.

        With `against`, which is a seat or a name of the grammar's, the result of attacking that.
        """
        return []

    def tell_house_rule(self, option: str) -> str:
        """What a changed option means, as a rule for the players. Nested names have dots."""
        return ""

    def rolls_dice(self) -> bool:
        """Whether any round can roll. If not, the players are told nothing of dice."""
        return True

    def may_press(self, view: S, seat: str) -> bool:
        """Whether `seat` may send messages to other seats in the open round."""
        return True

    def carries_stories(self, view: S) -> bool:
        """Whether the story in a post goes into the report even where the host has not asked."""
        return False

    def remarks(self) -> list[str]:
        """What a host who starts a game under these options should know."""
        return []

    def pictures(self, view: S) -> list[Picture]:
        return []

    def pictures_for_seat(self, view: S, seat: str) -> list[Picture]:
        """The pictures for one seat's own report, where they differ from everyone's."""
        return self.pictures(view)

    def chart_figures(self, view: S) -> dict[str, dict[str, int]]:
        """What decides the game, by title and then by seat. Without it, the sheets are charted."""
        return {}

    def seat_colours(self, view: S) -> dict[str, str]:
        """The colour that the game's pictures give each seat, as "#rrggbb"."""
        return {}

    # Older versions

    @classmethod
    def upgrade(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """A state stored under an older `version`, in today's shape."""
        return state

    @classmethod
    def upgrade_options(cls, options: dict[str, Any], version: int) -> dict[str, Any]:
        """Options stored under an older `version`, in today's shape."""
        return options

    # Provided

    def resolve(self, state: S, orders: Mapping[str, Sequence[Order]], dice: Dice) -> Round[S, M]:
        """The round, played. `state` is left as it was."""
        round = _new_round(self, state, orders, dice)
        self.play(round)
        round.state.round = state.round + 1
        return round

    def preview(self, view: S, seat: str, orders: Sequence[Order]) -> Round[S, M]:
        """One seat's orders, tried on its own view while everyone else passes."""
        round = _new_round(self, view, {seat: orders}, Dice(b"preview"))
        round.previewing = seat
        self.play(round)
        return round


def secret_orders(
    rules: Rules[Any, S], state: S, orders: Mapping[str, Sequence[Order]]
) -> list[tuple[str, Order]]:
    """The orders whose forms are secret, each with its seat."""
    found: list[tuple[str, Order]] = []
    if not rules.keeps_secrets(state):
        return found
    for seat, given in orders.items():
        if given:
            grammar = rules.grammar(rules.view(state, seat), seat)
            found += [(seat, order) for order in given if grammar.is_secret(order)]
    return found


def _new_round(
    rules: Rules[M, S], state: S, orders: Mapping[str, Sequence[Order]], dice: Dice
) -> Round[S, M]:
    # Copied, because the ledger tells two equal orders apart by identity.
    by_seat = {
        seat: [Order(o.verb, o.args, o.text) for o in orders.get(seat, ())] for seat in state.seats
    }
    secret = secret_orders(rules, state, by_seat)
    return Round(state.clone(), by_seat, dice, options=rules.options, secret_orders=secret)

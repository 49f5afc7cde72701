"""The ruleset that plays any rulebook file. docs/rulebooks.md describes the file."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar, Self

from pbp.api import Advice, Brief, Grammar, Order, Round, Rules, Topic

from . import amendments, bot, cautions, editing, loading, odds, steps, topics
from .grammar import grammar
from .loading.price_list import OpenSpreadsheet
from .options import Options
from .state import Game, figures_of, outcome_of, values_of, view_for

_DEMO_ROUNDS, _LONGEST_DEMO = 10, 50


class Rulebook(Rules[Options, Game]):
    name = "rulebook-file"
    title = "A rulebook"
    options_type = Options
    state_type = Game
    areas: ClassVar = {bot.AREA: "what to buy, and which actions to take"}
    sample_seats = ("Albion", "Bryn", "Corwen", "Dunmar")

    def __init__(self, options: Options, remarks: Sequence[str] = ()) -> None:
        super().__init__(options)
        self.book, self._remarks = options.book, list(remarks)
        self.title = self.book.title

    def setup(self, seats: Sequence[str]) -> Game:
        return editing.first_state(self.book, seats)

    def grammar(self, view: Game, seat: str) -> Grammar:
        return grammar(self.book, tuple(other for other in view.seats if other != seat))

    def play(self, round: Round[Game, Options]) -> None:
        steps.play(self.book, round)

    def sheets(self, view: Game) -> dict[str, dict[str, int]]:
        return {seat: dict(figures_of(self.book, view, seat).numbers) for seat in view.seats}

    # Secrets

    def view(self, state: Game, seat: str | None) -> Game:
        return view_for(self.book, state, seat)

    def keeps_secrets(self, view: Game) -> bool:
        return self.book.has_secrets or view.has_had_secrets

    # The game master

    def needs_game_master(self) -> bool:
        return any(action.judged for action in self.book.actions.values())

    def edit(self, state: Game, seat: str, fields: Mapping[str, Any]) -> Game:
        return editing.edited(self.book, state, seat, fields)

    def editable_fields(self, view: Game, seat: str) -> dict[str, Any]:
        return values_of(self.book, view, seat)

    def after_rulings(self, state: Game) -> Game:
        if not state.outcome:
            return state
        return state.model_copy(update={"outcome": outcome_of(self.book, state, state.round)})

    def takes_newcomers(self, view: Game) -> bool:
        return self.book.is_open

    def add_seat(self, state: Game, seat: str) -> Game:
        return editing.with_seat(self.book, state, seat)

    def rename_seat(self, state: Game, old: str, new: str) -> Game:
        return editing.renamed(self.book, state, old, new)

    def check_new_options(self, state: Game, old: Options) -> None:
        amendments.check(old.book, self.book, state)

    # Telling the players

    def advise(self, view: Game, seat: str, brief: Brief) -> list[Advice]:
        return bot.advise(self.book, view, seat, self.grammar(view, seat), brief)

    def alerts(self, view: Game, seat: str) -> list[str]:
        return topics.alerts(self.book, view, seat)

    def help_topics(self, view: Game, seat: str | None) -> list[Topic]:
        return topics.topics(self.book, view, seat)

    def forecast_fights(
        self, view: Game, seat: str, orders: Sequence[Order], against: str | None = None
    ) -> list[str]:
        return odds.forecasts(self.book, view, seat, orders, against) if against else []

    def rolls_dice(self) -> bool:
        return bool(self.book.actions or self.book.events)

    def remarks(self) -> list[str]:
        return self._remarks

    def chart_figures(self, view: Game) -> dict[str, dict[str, int]]:
        scores = {seat: figures_of(self.book, view, seat).score for seat in view.seats}
        shown = {seat: score for seat, score in scores.items() if score is not None}
        return {"Score": shown} if shown else {}

    # What pbp/rulebooks.py asks of the ruleset for files

    @classmethod
    def read(cls, name: str, text: str, open_spreadsheet: OpenSpreadsheet) -> Self:
        table, remarks = loading.read(name, text, open_spreadsheet)
        return cls(Options.model_validate(table), remarks)

    @classmethod
    def starters(cls) -> dict[str, str]:
        folder = files("pbp_data") / "starters"
        found = {one.name.removesuffix(".toml"): one.read_text("utf-8") for one in folder.iterdir()}
        return dict(sorted(found.items()))

    def with_price_list(self, name: str, open_spreadsheet: OpenSpreadsheet) -> Self:
        stored = self.options.model_dump()
        table, remarks = loading.with_price_list(stored, name, open_spreadsheet)
        return type(self)(Options.model_validate(table), remarks)

    def cautions(self) -> Sequence[tuple[str, str]]:
        return cautions.cautions(self.book)

    def last_round(self) -> int | None:
        return self.book.rounds

    def for_a_demo(self) -> Self:
        rounds = min(self.book.rounds or _DEMO_ROUNDS, _LONGEST_DEMO)
        return type(self)(self.options.model_copy(update={"rounds": rounds}), self._remarks)

    def differences_from(self, old: Self) -> list[str]:
        return amendments.differences(old.book, self.book)

    def losses_from(self, old: Self, state: Game) -> list[str]:
        return amendments.losses(old.book, self.book, state)

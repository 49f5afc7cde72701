"""Four Islands: four tribes, and one ocean to rule. docs/four-islands.md has the rules."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from pbp.api import Advice, Brief, Change, Grammar, Order, Round, Rules, RulesError, Speech, Topic

from .alerts import alerts
from .births import births_ahead
from .bots.council import advise, choose_affinity
from .bots.speeches import speak
from .changes import apply_change
from .data import METERS, PRESETS
from .editing import edit, editable_fields
from .forecasts import attack_on, fights_ahead
from .grammar import Situation, grammar
from .house_rules import house_rule
from .new_options import check_new_options
from .options import Options
from .renaming import rename_seat
from .state import Islands, Tribe
from .steps import play
from .topics import topics
from .victory import decide


class FourIslands(Rules[Options, Islands]):
    name = "four-islands"
    title = "Four Islands"
    options_type = Options
    state_type = Islands
    presets = PRESETS
    areas: ClassVar = {
        "economy": "Food, buildings and breeding",
        "military": "attack and defence",
        "diplomacy": "alliances and treaties",
    }
    sample_seats = ("Aster", "Brine", "Cinder", "Dusk")
    sample_preset = "tournament"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._grammars: dict[Situation, Grammar] = {}

    def setup(self, seats: Sequence[str]) -> Islands:
        if len(seats) != 4:
            raise RulesError(f"Four Islands needs four seats, not {len(seats)}.")
        tribes = {seat: Tribe(islands=[seat], **self.options.sheet.model_dump()) for seat in seats}
        return Islands(seats=list(seats), due=list(seats), tribes=tribes)

    def grammar(self, view: Islands, seat: str) -> Grammar:
        key = Situation.of(view, seat)
        if key not in self._grammars:
            if len(self._grammars) > 64:
                self._grammars.clear()
            self._grammars[key] = grammar(self.options, key)
        return self._grammars[key]

    def play(self, round: Round[Islands, Options]) -> None:
        round.options = self.options  # A caller may have made the Round by hand.
        play(round)

    def preview(self, view: Islands, seat: str, orders: Sequence[Order]) -> Round[Islands, Options]:
        """The preview, with a note on what an order to breed would come to."""
        trial = super().preview(view, seat, orders)
        cycle = trial.state.tribes[seat].breeding
        if cycle and not view.tribes[seat].breeding:
            order = next(order for _, order in trial.given("breed"))
            trial.note(seat, order, births_ahead(self.options, view, seat, orders, cycle))
        return trial

    def sheets(self, view: Islands) -> dict[str, dict[str, int]]:
        return {seat: {key: t.meter(key) for key in METERS} for seat, t in view.tribes.items()}

    def edit(self, state: Islands, seat: str, fields: Mapping[str, Any]) -> Islands:
        return edit(self.options, state, seat, fields)

    def editable_fields(self, view: Islands, seat: str) -> dict[str, Any]:
        return editable_fields(view.tribes[seat])

    def apply_change(self, state: Islands, seat: str, change: Change) -> Islands:
        return apply_change(self.options, state, seat, change)

    def after_rulings(self, state: Islands) -> Islands:
        state = state.clone()
        decide(self.options, state, played=state.round - 1)
        return state

    def rename_seat(self, state: Islands, old: str, new: str) -> Islands:
        return rename_seat(state, old, new)

    def check_new_options(self, state: Islands, old: Options) -> None:
        check_new_options(state, old, self.options)

    def advise(self, view: Islands, seat: str, brief: Brief) -> list[Advice]:
        if not view.tribes[seat].islands:
            return []
        return advise(self.options, view, self.grammar(view, seat), seat, brief)

    def choose_traits(self, view: Islands, seat: str, random: Random) -> dict[str, str]:
        if view.round != 1 or view.tribes[seat].has_chosen:
            return {}
        return {"affinity": choose_affinity(view, random)}

    def speak(
        self, view: Islands, seat: str, orders: Sequence[Order], random: Random
    ) -> list[Speech]:
        if not view.tribes[seat].islands:
            return []
        return list(speak(self.options, view, seat, orders, random))

    def alerts(self, view: Islands, seat: str) -> list[str]:
        return list(alerts(self.options, view, seat))

    def help_topics(self, view: Islands, seat: str | None) -> list[Topic]:
        return topics(self.options, view, seat)

    def forecast_fights(
        self, view: Islands, seat: str, orders: Sequence[Order], against: str | None = None
    ) -> list[str]:
        if view.outcome or not view.tribes[seat].islands:
            return []
        if against is None:
            return fights_ahead(self.options, view, seat, orders)
        for island in view.seats:
            if island.casefold() == against.casefold():
                return attack_on(self.options, view, seat, orders, island)
        return []

    def tell_house_rule(self, option: str) -> str:
        return house_rule(self.options, option)

    def chart_figures(self, view: Islands) -> dict[str, dict[str, int]]:
        tribes = view.tribes.items()
        figures = {
            "Islands": {seat: len(tribe.islands) for seat, tribe in tribes},
            "People": {seat: tribe.people for seat, tribe in tribes},
            "Building": {seat: tribe.building for seat, tribe in tribes},
        }
        if self.options.target:
            resource, _ = self.options.target
            return figures | {resource.title(): {s: t.meter(resource) for s, t in tribes}}
        return figures | {"Tech and Magic": {s: t.tech + t.magic for s, t in tribes}}

    def rolls_dice(self) -> bool:
        return False

    def remarks(self) -> list[str]:
        if not self.options.boat_income or self.options.peace_rounds:
            return []
        return [
            "Under its original rules, Four Islands is won by a rush of boats, in about seven "
            "rounds. For a longer game, start one with the preset 'tournament'."
        ]

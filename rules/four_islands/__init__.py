"""Four Islands: four tribes, and one ocean to rule. docs/four-islands.md has the rules."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pbp.api import Advice, Brief, Dice, Grammar, Order, Round, Rules, RulesError

from .alerts import alerts
from .battles import battles
from .boosters import checkpoint
from .data import METERS, table
from .diplomacy import diplomacy
from .economy import growth, income, upkeep
from .editing import edit
from .general import command
from .governor import govern
from .grammar import grammar
from .items import items
from .launches import launches
from .options import Options
from .spending import spending
from .state import Islands, Tribe
from .turn import Turn
from .victory import victory

STEPS = (
    *(diplomacy, items, spending, launches, income, upkeep, growth, checkpoint),
    *(battles, checkpoint, victory),
)


class FourIslands(Rules[Options, Islands]):
    name = "four-islands"
    title = "Four Islands"
    options_type = Options
    state_type = Islands
    presets = table("presets")
    areas: ClassVar = {"economy": "Food, buildings and breeding", "military": "attack and defence"}
    sample_seats = ("Aster", "Brine", "Cinder", "Dusk")
    sample_preset = "balanced"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._grammars: dict[tuple[tuple[str, ...], str, bool], Grammar] = {}

    def setup(self, seats: Sequence[str]) -> Islands:
        if len(seats) != 4:
            raise RulesError(f"Four Islands needs four seats, not {len(seats)}.")
        tribes = {seat: Tribe(islands=[seat], **self.options.sheet.model_dump()) for seat in seats}
        return Islands(seats=list(seats), due=list(seats), tribes=tribes)

    def grammar(self, view: Islands, seat: str) -> Grammar:
        means = next((by for by in ("bridge", "boat") if view.tribes[seat].owns(by)), "swimming")
        key = (tuple(view.seats), means, view.round == 1)
        if key not in self._grammars:
            if len(self._grammars) > 64:
                self._grammars.clear()
            self._grammars[key] = grammar(self.options, *key)
        return self._grammars[key]

    def play(self, round: Round[Islands]) -> None:
        turn = Turn(round, self.options)
        for step in STEPS[: STEPS.index(battles)] if round.previewing else STEPS:
            step(turn)

    def sheets(self, view: Islands) -> dict[str, dict[str, int]]:
        return {seat: {key: t.meter(key) for key in METERS} for seat, t in view.tribes.items()}

    def edit(self, state: Islands, seat: str, fields: Mapping[str, Any]) -> Islands:
        return edit(self.options, state, seat, fields)

    def advise(self, view: Islands, seat: str, brief: Brief) -> list[Advice]:
        advice: list[Advice] = []
        for area, governor in (("economy", govern), ("military", command)):
            if area in brief.areas and view.tribes[seat].islands:
                turn = self._spent(view, seat, [*brief.given, *(a.order for a in advice)])
                advice += governor(turn, self.grammar(view, seat), seat, brief)
        return advice

    def alerts(self, view: Islands, seat: str) -> list[str]:
        return list(alerts(self.options, view, seat))

    def rolls_dice(self) -> bool:
        return False

    def remarks(self) -> list[str]:
        if not self.options.boat_income or self.options.peace_rounds:
            return []
        return [
            "The manual as written is won by a rush of boats, in about seven rounds. "
            "For a longer game, start one with --preset balanced."
        ]

    def _spent(self, view: Islands, seat: str, orders: Sequence[Order]) -> Turn:
        turn = Turn(Round(view.clone(), {seat: orders}, Dice(b""), seat), self.options)
        for step in STEPS[: STEPS.index(spending) + 1]:
            step(turn)
        return turn

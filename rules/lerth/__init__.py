"""Lerth: twelve nations, six races and a plague. docs/lerth.md has the rules."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from pbp.api import (
    Advice,
    Brief,
    Change,
    Grammar,
    Order,
    Picture,
    Round,
    Rules,
    RulesError,
    Speech,
    Topic,
)

from .alerts import alerts
from .battles import battles
from .bots import advise
from .bots.voices import speak
from .changes import apply_change
from .conquest import annexation, capture, decide, elimination, victory
from .data import COLOURS, NATIONS, PRESETS
from .diplomacy import alliances, partings, precedence
from .economy import completion, population, production, upkeep
from .editing import edit, editable_fields
from .forecast import forecast
from .grammar import Roll, grammar
from .house_rules import house_rule
from .movement import movement
from .names import PEOPLES, roster_names
from .new_options import check_new_options, fit_units, with_fitted_units
from .options import Options
from .orders import standing_orders, written_orders
from .plague import exposure, infection
from .renaming import rename_seat
from .state import Nation, World
from .topics import topics
from .turn import Turn
from .values import named
from .windows import windows

ORDERS = (alliances, written_orders, standing_orders, movement)
CONFLICT = (exposure, battles, infection, capture, annexation, elimination)
HOUSEKEEPING = (production, upkeep, population, completion, partings)
STEPS = (precedence, *ORDERS, *CONFLICT, *HOUSEKEEPING, victory)


class Lerth(Rules[Options, World]):
    name = "lerth"
    title = "Lerth"
    version = 2
    options_type = Options
    state_type = World
    presets = PRESETS
    areas: ClassVar = {
        "economy": "buildings, cities and treating the plague",
        "research": "the eight improvements",
        "military": "recruiting, healing, marching and the fleet",
        "diplomacy": "making, accepting and ending alliances",
    }
    sample_seats = ("Hal", "Loral", "Hork Empire")
    sample_preset = "tournament"

    def setup(self, seats: Sequence[str]) -> World:
        if not seats:
            raise RulesError(f"Lerth needs a player for at least one of {', '.join(NATIONS)}.")
        for seat in seats:
            named(seat, dict.fromkeys(NATIONS, ()), "nation")
        options, atlas = self.options, self.options.atlas
        nations = {
            name: Nation(capital=atlas.capitals[name], gold=options.start_gold, **dict(start))
            for name, start in options.nations.items()
        }
        hork = nations["Hork Empire"]
        hork.add_buildings(hork.capital, "farm", 1)
        hork.raise_unit("soldier", options.units["soldier"].hp, hork.capital)
        return World(
            seats=list(NATIONS),
            due=list(NATIONS),
            nations=nations,
            owners={name: sector.home for name, sector in atlas.land.items() if sector.home},
            cities=[nation.capital for nation in nations.values()],
        )

    def grammar(self, view: World, seat: str) -> Grammar:
        nation = view.nations[seat]
        units = tuple(Roll(unit.number, unit.kind, unit.sector) for unit in nation.units)
        one_city = view.cities_of(seat) == [nation.capital]
        suitors = tuple(name for name, other in view.nations.items() if seat in other.offers)
        atlas, seats = self.options.atlas, tuple(view.seats)
        return grammar(atlas, seats, units, nation.units_raised, one_city, suitors)

    def play(self, round: Round[World, Options]) -> None:
        round.options = self.options  # A caller may have made the Round by hand.
        fit_units(round.options, round.state)
        turn = Turn(round)
        for step in (*ORDERS, *HOUSEKEEPING) if round.previewing else STEPS:
            step(turn)

    def sheets(self, view: World) -> dict[str, dict[str, int]]:
        return {seat: self.options.sheet(nation) for seat, nation in view.nations.items()}

    def edit(self, state: World, seat: str, fields: Mapping[str, Any]) -> World:
        return edit(self.options, state, seat, fields)

    def editable_fields(self, view: World, seat: str) -> dict[str, Any]:
        return editable_fields(self.options, view, seat)

    def apply_change(self, state: World, seat: str, change: Change) -> World:
        return apply_change(self.options, state, seat, change)

    def after_rulings(self, state: World) -> World:
        state = state.clone()
        decide(self.options, state, played=state.round - 1)
        return state

    def peoples(self, view: World) -> dict[str, Sequence[str]]:
        return {seat: PEOPLES[nation.race] for seat, nation in view.nations.items()}

    def rename_seat(self, state: World, old: str, new: str) -> World:
        return rename_seat(self.options.atlas, state, old, new)

    def check_new_options(self, state: World, old: Options) -> None:
        check_new_options(state, old, self.options)

    def advise(self, view: World, seat: str, brief: Brief) -> list[Advice]:
        return advise(self.options, view, seat, brief)

    def speak(
        self, view: World, seat: str, orders: Sequence[Order], random: Random
    ) -> list[Speech]:
        return speak(self.options, view, seat, orders, random)

    def alerts(self, view: World, seat: str) -> list[str]:
        return alerts(self.options, view, seat)

    def help_topics(self, view: World, seat: str | None) -> list[Topic]:
        return topics(self.options, view, seat)

    def forecast_fights(
        self, view: World, seat: str, orders: Sequence[Order], against: str | None = None
    ) -> list[str]:
        return forecast(self.options, with_fitted_units(self.options, view), seat, orders, against)

    def tell_house_rule(self, option: str) -> str:
        return house_rule(self.options, option)

    def remarks(self) -> list[str]:
        if self.options.wizards_per_capital or self.options.troops_per_sector:
            return []
        return [
            "As the rulebook is written, gold buys wizards and mines without limit. "
            "For a more even game, start one with the preset 'tournament'."
        ]

    def pictures(self, view: World) -> list[Picture]:
        from .picture import draw_map  # Pillow is slow to load, and most commands draw nothing.

        when = "at the end" if view.outcome else f"as round {view.round} opens"
        return [Picture("map.png", draw_map(self.options.atlas, view), f"The map of Lerth {when}")]

    def pictures_for_seat(self, view: World, seat: str) -> list[Picture]:
        from .picture import draw_map

        if view.outcome or seat not in view.living():
            return self.pictures(view)
        atlas, pictures = self.options.atlas, []
        for number, window in enumerate(windows(atlas, view, seat), 1):
            caption = f"The map for {seat} as round {view.round} opens, {window}"
            png = draw_map(atlas, view, window, seat)
            pictures.append(Picture(f"map-{number}.png", png, caption))
        # Until a round has been played, there is no full report to carry the whole map.
        return pictures + self.pictures(view) if view.round == 1 else pictures

    def chart_figures(self, view: World) -> dict[str, dict[str, int]]:
        return {
            "Capitals": {seat: len(view.capitals_of(seat)) for seat in view.seats},
            "Sectors": {seat: len(view.sectors_of(seat)) for seat in view.seats},
            "Civilians": {seat: nation.civilians for seat, nation in view.nations.items()},
            "Units": {seat: len(nation.units) for seat, nation in view.nations.items()},
        }

    def seat_colours(self, view: World) -> dict[str, str]:
        return {seat: COLOURS[nation] for seat, nation in roster_names(view.seats).items()}

"""Lerth: twelve nations, six races and a plague. docs/lerth.md has the rules."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pbp.api import Advice, Brief, Grammar, Picture, Round, Rules, RulesError

from . import admiral, general, steward
from .alerts import alerts
from .battles import battles
from .conquest import capture, elimination, victory
from .council import Council
from .data import NATIONS, table
from .diplomacy import alliances, partings, precedence
from .economy import completion, population, production, upkeep
from .editing import edit, named
from .grammar import Roll, grammar
from .movement import movement
from .options import Options
from .orders import standing_orders, written_orders
from .plague import exposure, infection
from .state import Nation, World
from .turn import Turn

ORDERS = (alliances, written_orders, standing_orders, movement)
CONFLICT = (exposure, battles, infection, capture, elimination)
HOUSEKEEPING = (production, upkeep, population, completion, partings)
STEPS = (precedence, *ORDERS, *CONFLICT, *HOUSEKEEPING, victory)

COUNSEL = (
    ("economy", steward.treatment),
    ("military", general.healing),
    ("military", general.defence),
    ("economy", steward.economy),
    ("research", steward.research),
    ("war", admiral.shipyard),
    ("military", general.levy),
    ("economy", steward.cities),
    ("war", admiral.sail),
    ("military", general.march),
)
"""By their claim on the gold. "war" is the part of "military" that a peaceful stand-in omits."""


class Lerth(Rules[Options, World]):
    name = "lerth"
    title = "Lerth"
    version = 2
    options_type = Options
    state_type = World
    presets = table("presets")
    areas: ClassVar = {
        "economy": "buildings, cities and treating the plague",
        "research": "the eight improvements",
        "military": "recruiting, healing, marching and the fleet",
    }
    sample_seats = ("Hal", "Loral", "Hork Empire")
    sample_preset = "balanced"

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
        return grammar(self.options.atlas, units, nation.units_raised, one_city)

    def play(self, round: Round[World]) -> None:
        turn = Turn(round, self.options)
        for step in (*ORDERS, *HOUSEKEEPING) if round.previewing else STEPS:
            step(turn)

    def sheets(self, view: World) -> dict[str, dict[str, int]]:
        return {seat: self.options.sheet(nation) for seat, nation in view.nations.items()}

    def edit(self, state: World, seat: str, fields: Mapping[str, Any]) -> World:
        return edit(self.options, state, seat, fields)

    def advise(self, view: World, seat: str, brief: Brief) -> list[Advice]:
        if seat not in view.living():
            return []
        council, areas = Council(self.options, view, seat, brief), set(brief.areas)
        if "military" in areas and not brief.peaceful:
            areas.add("war")
        for area, counsel in COUNSEL:
            if area in areas:
                counsel(council)
        return council.advice

    def alerts(self, view: World, seat: str) -> list[str]:
        return alerts(self.options, view, seat)

    def remarks(self) -> list[str]:
        if self.options.wizards_per_capital:
            return []
        return [
            "As the rulebook is written, gold buys wizards and mines without limit. "
            "For a more even game, start one with --preset balanced."
        ]

    def pictures(self, view: World) -> list[Picture]:
        from .picture import draw_map  # Pillow is slow to load, and most commands draw nothing.

        when = "at the end" if view.outcome else f"as round {view.round} opens"
        return [Picture("map.png", draw_map(self.options.atlas, view), f"The map of Lerth {when}")]

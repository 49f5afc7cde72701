"""ARPS Lite: role-playing by post, in an arena or with a GM. docs/arps.md has the rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from pbp.api import Advice, Brief, Change, Grammar, Order, Round, Rules, RulesError, Topic

from . import (
    arena,
    belongings,
    campaign,
    editing,
    grammar,
    habits,
    seating,
    secrets,
    staging,
    tactics,
    training,
    wounds,
)
from .advice import advise
from .alerts import alerts
from .checks import checks
from .creation import create, fill_in
from .data import PRESETS
from .feats import feats
from .forecasts import forecast
from .house_rules import check_change, house_rule
from .options import Options
from .referee import Referee
from .seating import GM_SEAT, MOST_SEATS
from .state import Character, World
from .topics import topics

Steps = tuple[Callable[[Referee], None], ...]
CHARACTERS: Steps = (create, fill_in)
PLANS: Steps = (habits.set_aside, tactics.record, training.record)
ARENA: Steps = (arena.bouts, arena.recovery, habits.restore, arena.table)
STAGE: Steps = (staging.scene, staging.narration, staging.npcs, staging.weapons, staging.places)
ACTION: Steps = (
    *(checks, wounds.harm_and_heal, belongings.loot, campaign.muster, campaign.exchanges),
    *(campaign.awards, campaign.days),
)
PLAYERS_ROUND: Steps = (
    *(*CHARACTERS, campaign.recall_deeds, campaign.deeds, belongings.gifts),
    *(*STAGE, *PLANS, *ACTION, campaign.hand_over),
)
GMS_ROUND: Steps = (
    *(*CHARACTERS, belongings.gifts),
    *(*STAGE, *PLANS, feats, *ACTION, habits.restore),
    *(campaign.forget_deeds, campaign.deeds, campaign.hand_over),
)


class Arps(Rules[Options, World]):
    name = "arps"
    title = "ARPS Lite"
    version = 2
    options_type = Options
    state_type = World
    presets = PRESETS
    areas: ClassVar = {"tactics": "how you fight", "training": "how you spend free days"}
    sample_seats = ("Aster", "Brine", "Cinder", "Dusk")
    sample_preset = "balanced"

    def setup(self, seats: Sequence[str]) -> World:
        """A seat named GM makes the game a campaign."""
        if not 2 <= len(seats) <= MOST_SEATS:
            raise RulesError(f"ARPS Lite needs 2 to {MOST_SEATS} seats, not {len(seats)}.")
        gm = next((seat for seat in seats if seat.casefold() == GM_SEAT), None)
        characters = {seat: Character() for seat in seats if seat != gm}
        world = World(
            seats=list(seats), due=list(characters), round=0, gm=gm, characters=characters
        )
        for seat in characters:
            if (twin := world.named(seat)) != seat:
                raise RulesError(f"Orders cannot tell {seat} from {twin}; rename one of them.")
        return world

    def grammar(self, view: World, seat: str) -> Grammar:
        names = tuple(view.characters)
        if seat == view.gm:
            # In lower case, as the reader gives a name that is new.
            known, npcs = (tuple(map(str.lower, some)) for some in (names, view.npcs))
            return grammar.for_gm(known, npcs, self.options.powers)
        own = view.characters[seat]
        creating = not own.made or own.provisional
        return grammar.for_player(
            names, bool(view.gm), self.options.powers, creating, tuple(own.items)
        )

    def play(self, round: Round[World, Options]) -> None:
        round.options = self.options  # A caller may have made the Round by hand.
        state, referee = round.state, Referee(round)
        if state.gm:
            for step in GMS_ROUND if state.is_gms_round else PLAYERS_ROUND:
                step(referee)
            return
        setting_up = state.setting_up
        for step in (*CHARACTERS, *PLANS):
            step(referee)
        if round.previewing:
            return
        if setting_up:
            # An adopted game makes its missing characters in a numbered round, with no bouts.
            state.overtime += state.round > 0
            habits.restore(referee)
            state.due = editing.first_due(state)
        else:
            for step in ARENA:
                step(referee)

    def sheets(self, view: World) -> dict[str, dict[str, int]]:
        return {seat: view.sheet(seat) for seat in view.players}

    def may_post(self, view: World, seat: str) -> bool:
        """In a campaign, the GM and the living may post in any round. So may any late player."""
        if view.outcome:
            return False
        if view.gm:
            return seat == view.gm or seat in view.living
        return seat in view.unmade

    def view(self, state: World, seat: str | None) -> World:
        return secrets.view(state, seat)

    def keeps_secrets(self, view: World) -> bool:
        return bool(view.gm)

    def edit(self, state: World, seat: str, fields: Mapping[str, Any]) -> World:
        return editing.edit(self.options, state, seat, fields)

    def editable_fields(self, view: World, seat: str) -> dict[str, Any]:
        return editing.editable_fields(view, seat)

    def apply_change(self, state: World, seat: str, change: Change) -> World:
        return editing.apply_change(self.options, state, seat, change)

    def after_rulings(self, state: World) -> World:
        if state.gm or not state.outcome:
            return state
        return state.model_copy(update={"outcome": arena.outcome(state)})

    def add_seat(self, state: World, seat: str) -> World:
        return seating.add_seat(state, seat)

    def rename_seat(self, state: World, old: str, new: str) -> World:
        return seating.rename_seat(state, old, new, self.grammar)

    def check_new_options(self, state: World, old: Options) -> None:
        check_change(state, old, self.options)

    def advise(self, view: World, seat: str, brief: Brief) -> list[Advice]:
        return list(advise(self.options, view, seat, self.grammar(view, seat), brief))

    def alerts(self, view: World, seat: str) -> list[str]:
        return list(alerts(self.options, view, seat))

    def help_topics(self, view: World, seat: str | None) -> list[Topic]:
        return topics(self.options, view, seat)

    def forecast_fights(
        self, view: World, seat: str, orders: Sequence[Order], against: str | None = None
    ) -> list[str]:
        def preview(given: Sequence[Order]) -> World:
            may_order = seat in view.due or self.may_post(view, seat)
            return self.preview(view, seat, given).state if may_order else view.clone()

        return forecast(self.options, view, seat, orders, against, preview)

    def tell_house_rule(self, option: str) -> str:
        return house_rule(self.options, option)

    def chart_figures(self, view: World) -> dict[str, dict[str, int]]:
        charted = {"HP": "hp", "EP": "ep"} if view.gm else {"Points": "points"}
        if not self.options.powers:
            charted.pop("EP", None)
        sheets = self.sheets(view)
        return {
            title: {seat: sheet[key] for seat, sheet in sheets.items()}
            for title, key in (charted | {"XP earned": "xp"}).items()
        }

    def carries_stories(self, view: World) -> bool:
        return bool(view.gm)

    def remarks(self) -> list[str]:
        if not self.options.powers or self.options.start_skill_cap <= 5:
            return []
        return [
            "With no caps on starting levels, a character built for Blast wins nearly every "
            "fight at once. For closer fights, start with the preset 'balanced'."
        ]

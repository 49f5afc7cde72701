"""ARPS Lite: role-playing by post, in an arena or with a GM. docs/arps.md has the rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from pbp.api import Advice, Brief, Grammar, Order, Round, Rules, RulesError, Topic

from . import arena, campaign, grammar, staging, tactics, training
from .advice import advise
from .alerts import alerts
from .checks import checks
from .creation import create, fill_in
from .data import PRESETS
from .editing import edit, first_due
from .feats import feats
from .forecasts import forecast
from .house_rules import house_rule
from .options import Options
from .referee import Referee
from .state import Character, World
from .topics import topics

Steps = tuple[Callable[[Referee], None], ...]
ORDERS: Steps = (create, fill_in, campaign.deeds, tactics.record, training.record)
ARENA: Steps = (arena.bouts, arena.recovery, arena.table)
GM: Steps = (
    *(staging.scene, staging.npcs, staging.weapons, staging.places, tactics.record),
    *(feats, checks, campaign.muster, campaign.exchanges),
    *(campaign.awards, campaign.days, campaign.hand_over),
)
GM_SEAT = "gm"
MOST_SEATS = 32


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
            return grammar.for_gm(tuple(map(str.lower, names)), self.options.powers)
        own = view.characters[seat]
        creating = not own.made or own.provisional
        return grammar.for_player(names, bool(view.gm), self.options.powers, creating)

    def play(self, round: Round[World, Options]) -> None:
        round.options = self.options  # A caller may have made the Round by hand.
        state, referee = round.state, Referee(round)
        setting_up, gm_posts = bool(state.unmade), state.due == [state.gm]
        for step in GM if gm_posts else ORDERS:
            step(referee)
        if gm_posts or round.previewing:
            return
        if setting_up or state.gm:
            # An adopted game makes its missing characters in a numbered round, with no bouts.
            state.overtime += not state.gm and state.round > 0
            state.due = first_due(state)
        else:
            for step in ARENA:
                step(referee)

    def sheets(self, view: World) -> dict[str, dict[str, int]]:
        return {seat: view.sheet(seat) for seat in view.players}

    def view(self, state: World, seat: str | None) -> World:
        """In the arena, what a rival means to do is sealed."""
        if state.gm:
            return state
        sealed: dict[str, Any] = {"tactics": [], "deflect": 0, "focus": "", "plan": None}
        characters = {
            name: character if name == seat else character.model_copy(update=sealed)
            for name, character in state.characters.items()
        }
        return state.model_copy(update={"characters": characters})

    def edit(self, state: World, seat: str, fields: Mapping[str, Any]) -> World:
        return edit(self.options, state, seat, fields)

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
            # Out of turn, a preview would run the steps of the other half of the table.
            return self.preview(view, seat, given).state if seat in view.due else view.clone()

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
            "fight at once. For closer fights, start with --preset balanced."
        ]

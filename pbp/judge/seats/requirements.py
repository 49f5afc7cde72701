"""What a game's settings and rules ask of the people in it."""

import re
from collections.abc import Iterable

from ...api import State
from ...errors import Refusal
from ...rulesets import AnyRules
from ...store.models import Seat
from ..model.game import MODERATOR, LoadedGame
from ..model.options import coming_rules
from ..model.status import GameStatus

CO_MODERATOR = "co-moderator"
_HAS_SEEN_ALL = "In this game a moderator sees every secret, and so cannot play."
_NO_MESSAGES = "I cannot use private messages on this board."
_SEAT_NAME = re.compile(r"(?=.*[^\W_])[^\x00-\x1f\x7f-\x9f\u2028\u2029]{1,40}")
_RESERVED = re.compile(rf"all|{MODERATOR}|{CO_MODERATOR} \d+", re.IGNORECASE)


def check_seat_name(name: str) -> None:
    if not _SEAT_NAME.fullmatch(name) or _RESERVED.fullmatch(name):
        raise Refusal(f"{name!r} cannot be a seat's name; use up to 40 characters on one line.")


def _has_a_private_moderator(game: LoadedGame) -> bool:
    return any(map(game.reaches, game.moderators))


def _to_be_reached(game: LoadedGame) -> str:
    return "has an account or a mail address" if game.has_messages else "has a mail address"


def rules_in_secret(game: LoadedGame) -> bool:
    """Whether a docket may hold what no player can be shown, now or from the next round."""
    return any(_rules_in_secret(game, rules) for rules in (game.rules, coming_rules(game)))


def _rules_in_secret(game: LoadedGame, rules: AnyRules) -> bool:
    return rules.needs_game_master() and rules.keeps_secrets(game.state)


def check_game_master(game: LoadedGame, rules: AnyRules) -> None:
    """Raises a Refusal if these rules need a game master, and the moderators will not do."""
    if not rules.needs_game_master():
        return
    if not _has_a_private_moderator(game):
        raise Refusal(
            f"{rules.title} has actions that a game master judges, so it needs a moderator "
            f"who {_to_be_reached(game)}."
        )
    if _rules_in_secret(game, rules) and game.moderator_plays:
        raise Refusal(f"{rules.title} has secret actions, so its moderator cannot play.")


def check_review(game: LoadedGame, setting: str) -> None:
    """Raises a Refusal unless some moderator can see a round's results first."""
    if not _has_a_private_moderator(game) or game.moderator_plays:
        raise Refusal(f"{setting} needs a moderator who {_to_be_reached(game)} and does not play.")


def check_sealed(game: LoadedGame, seats: Iterable[Seat]) -> None:
    """Raises a Refusal if some player has no way to give sealed orders."""
    for seat in seats:
        if seat.account and not game.reaches(seat):
            raise Refusal(
                f"Sealed orders come by mail, so {seat.name} needs an address. {_NO_MESSAGES}"
            )


def check_can_be_told(game: LoadedGame, rules: AnyRules, seat: Seat, state: State) -> None:
    """Raises a Refusal if the seat has secrets, and its player can be reached only in public."""
    if not seat.account or game.reaches(seat) or not rules.keeps_secrets(state):
        return
    own, public = (rules.view(state, viewer) for viewer in (seat.name, None))
    if own != public or public.due != state.due:
        raise Refusal(f"Secrets go by mail, so {seat.name} needs an address. {_NO_MESSAGES}")


def check_may_play(game: LoadedGame, new: Seat, state: State | None = None) -> None:
    """Raises a Refusal if someone cannot take a seat. A new seat is only in `state`."""
    state = state or game.state
    if game.settings.sealed:
        check_sealed(game, [new])
    if game.moderates(new):
        if game.settings.review or game.status is GameStatus.REVIEW:
            raise Refusal("In this game the moderator sees the results first, and so cannot play.")
        if rules_in_secret(game):
            raise Refusal(_HAS_SEEN_ALL)
    is_in_the_dark = game.keeps_secrets and game.rules.view(state, new.name) != state
    if is_in_the_dark and game.has_moderated(new) and not game.seats_of(new):
        raise Refusal(_HAS_SEEN_ALL)
    for rules in (game.rules, coming_rules(game)):
        check_can_be_told(game, rules, new, state)

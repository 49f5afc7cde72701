"""Which seat someone gets for what they asked, as a moderator would decide it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...api import listing
from ...errors import Refusal
from ...store.models import Seat
from ..messages import wording
from ..model import readers
from ..model.game import LoadedGame
from ..model.readers import Preference
from ..model.status import GameStatus

LONGEST_WISH = 1_000
"""In characters, of the words after "join"."""
_BETWEEN_CHOICES = re.compile(r",|\bwith\b|\band\b", re.IGNORECASE)


class NoSeat(Refusal):
    """Why a sign-up gave no seat."""


class WhichSeat(NoSeat):
    """The seat that was asked for cannot be had, or is not known. The name of another will do."""

    def __init__(self, text: str, offer: str = "", is_unclear: bool = False) -> None:
        """`offer` is the open seat that a yes would take."""
        super().__init__(text)
        self.offer, self.is_unclear = offer, is_unclear


def wish_in(game: LoadedGame, words: str) -> Preference:
    """What the words after "join" ask for. A new seat's name is the preference's `unknown`."""
    if not game.rules.takes_newcomers(game.state):
        preference = readers.preference_in(game, words)
        is_a_trait = preference.unknown and readers.traits_in(game, None, preference.unknown)
        return replace(preference, unknown="") if is_a_trait else preference
    name = name_in(words)
    if own := [seat for seat in game.seats if seat.casefold() == name.casefold()]:
        return Preference(tuple(own))
    preference = readers.preference_in(game, name)
    free = [seat for seat in preference.seats if game.seats[seat].vacant]
    # "New Albion" is a name of its own, and "Albon" a slip for the open seat.
    is_a_slip = free and len(name.split()) <= len(free[0].split())
    if is_a_slip or (free and " or " in name) or not (preference.seats or preference.unknown):
        return preference
    return Preference(unknown=name)


def name_in(words: str) -> str:
    """The seat's name in words such as 'as "New Spain", please'."""
    words = " ".join(words.split())
    if quoted := re.search(r'["“]([^"“”]+)["”]', words):
        return quoted[1].strip()
    name = re.sub(r"(?i)^(?:.*?\b(?:as(?! well\b)|called|named)\b)?[\s:-]*", "", words, count=1)
    name = re.split(
        r"(?i)[,;!?(]| [-–—] |\.(?<!\bSt\.)(?: |$)|\b(?:please|pls|thanks|as well|too|if)\b", name
    )[0]
    return name.strip(" '*_")


def choose(game: LoadedGame, wish: Preference, held: Seat | None = None) -> Seat:
    """The first seat of a wish that is open, or is `held` by the wisher. Raises NoSeat for none.

    If the rules take newcomers, it may be one that the game does not have yet.
    """
    if game.status is GameStatus.OVER:
        raise NoSeat(f"{game.name} has no open seat: the game is over.")
    takes_newcomers = game.rules.takes_newcomers(game.state) and not held
    if wish.unknown and takes_newcomers:
        return Seat(name=wish.unknown, vacant=True)
    for seat in (game.seats[name] for name in wish.seats):
        if seat.vacant or seat is held:
            return seat
    free = [seat for seat in game.open_seats if seat.name not in wish.ruled_out]
    takes_any = wish.or_any or not (wish.seats or wish.unknown)
    if takes_any and held and held.name not in wish.ruled_out:
        return held
    if takes_any and free:
        return free[0]
    if takes_newcomers:
        why = why_not(game, wish.seats) if wish.seats else "Please name your seat."
        raise WhichSeat(f"{why} {wording.how_to_add_a_seat(game)}")
    if not game.open_seats:
        raise NoSeat("No other seat is open." if held else f"{game.name} has no open seat.")
    raise _which(game, wish, free or game.open_seats)


def passed_over(game: LoadedGame, wanted: Sequence[str], given: str) -> list[str]:
    """The seats that someone would rather have had. Any one of a people that they named will do."""
    peoples = game.rules.peoples(game.rules.view(game.state, None))
    kin = {seat for seat, words in peoples.items() if words == peoples.get(given)}
    ahead = wanted[: wanted.index(given)] if given in wanted else wanted
    return [seat for seat in ahead if not (seat in kin and kin <= set(wanted))]


def why_not(game: LoadedGame, names: Sequence[str]) -> str:
    """Says that some seats are not open."""
    verb = "is" if len(names) == 1 else "are"
    are_bots = all(game.seats[name].bot for name in names)
    return f"{listing(names)} {verb} {'played by the judge' if are_bots else 'taken'}."


def traits_for(game: LoadedGame, seat: Seat, wish: str, text: str) -> dict[str, str]:
    """The description in a sign-up, where choices may share a line: "as Brine, affinity magic"."""
    rest = re.sub(rf"(?i)(?:as\s+)?{re.escape(seat.name)}", "", wish)
    choices = _BETWEEN_CHOICES.sub("\n", rest) if ":" not in rest else rest.replace(",", "\n")
    writer = seat if seat.name in game.released_state.seats else None
    return readers.traits_in(game, writer, f"{choices}\n\n{text}")


def _which(game: LoadedGame, wish: Preference, free: list[Seat]) -> WhichSeat:
    if wish.unknown:
        why = f'I cannot tell which seat you mean by "{wish.unknown}".'
    else:
        why = why_not(game, wish.seats) if wish.seats else "No other seat is open."
    names = [seat.name for seat in free]
    offer = names[0] if len(names) == 1 else ""
    return WhichSeat(f"{why} Open: {', '.join(names)}.", offer, is_unclear=bool(wish.unknown))

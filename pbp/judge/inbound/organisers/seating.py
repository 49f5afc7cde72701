"""The seats of a game that an organiser asks for. Those that they do not fill are open."""

from dataclasses import replace
from itertools import chain, count

from .... import rulesets
from ....config import Organiser
from ....errors import Refusal
from ....reading.new_games import ME, Wanted, WantedSeat
from ....rulesets import AnyRules
from ....store.models import Game
from ...model.context import Context
from ...model.game import LoadedGame
from ...seats.starting import BOT, OPEN

MOST_SEATS = 100


def seats_wanted(
    context: Context, organiser: Organiser, wanted: Wanted, rules: AnyRules, own: list[str]
) -> list[tuple[str, str]]:
    """Each seat with its player, as a plan has them. `own` are the organiser's contacts."""
    usual = _usual_names(rules)
    if wanted.seats_as_in is not None and len(wanted.seats) < 2:  # A list says who they are.
        return _with_bots(_as_in(context, organiser, wanted.seats_as_in, rules, usual), wanted)
    seats = list(wanted.seats)
    bots = max(0, wanted.bots - sum(seat.player == BOT for seat in seats))
    total = _total(wanted, rules, usual, bots)
    if total > MOST_SEATS:
        raise Refusal(f"A game that is started by message can have {MOST_SEATS} seats.")
    seats += [WantedSeat()] * (total - len(seats))
    unfilled = [n for n, seat in enumerate(seats) if not seat.player]
    for n in unfilled[::-1][: total if wanted.bots_fill_up else bots]:
        seats[n] = replace(seats[n], player=BOT)
    taken = {seat.name.casefold() for seat in seats}
    spare = chain(usual, (f"Seat {number}" for number in count(len(usual) + 1)))
    free = (name for name in spare if name.casefold() not in taken)
    pairs = []
    for seat in seats:
        name = seat.name or next(free)
        pairs += [(name, who) for who in (own if seat.player == ME else [seat.player or OPEN])]
    return pairs


def _with_bots(pairs: list[tuple[str, str]], wanted: Wanted) -> list[tuple[str, str]]:
    """The seats, with bots in as many of the open ones as were asked for."""
    more = wanted.bots - sum(player == BOT for _, player in pairs)
    unfilled = [name for name, player in reversed(pairs) if player == OPEN]
    for_bots = unfilled if wanted.bots_fill_up else unfilled[: max(0, more)]
    return [(name, BOT if name in for_bots else player) for name, player in pairs]


def _usual_names(rules: AnyRules) -> list[str]:
    """The seats that the rules are shown with, and any that they add by themselves."""
    samples = list(rules.sample_seats)
    return list(dict.fromkeys([*samples, *rulesets.begin(rules, samples, {}).seats]))


def _total(wanted: Wanted, rules: AnyRules, usual: list[str], more_bots: int) -> int:
    """How many seats there are: as many as were said or listed, or else as many as usual."""
    listed = len(wanted.seats) + wanted.more_open + more_bots
    if wanted.count:
        return max(wanted.count, len(wanted.seats))
    if wanted.people:
        total = max(wanted.people + wanted.bots, len(wanted.seats))
    elif (wanted.seats or wanted.more_open) and listed > 1 and not wanted.bots_fill_up:
        total = listed
    else:
        total = max(len(usual), listed)
    try:
        rulesets.begin(rules, usual[:total], {})
    except Refusal:  # The rules need more, and those are open.
        return max(total, len(usual))
    return total


def _as_in(
    context: Context, organiser: Organiser, name: str, rules: AnyRules, usual: list[str]
) -> list[tuple[str, str]]:
    """The players of one of the organiser's own games; under the same rules, in its seats."""
    own = Game.select().where(Game.organiser == organiser.key).order_by(Game.id.desc())
    row = next((game for game in own if name.lower() in ("", game.name.lower())), None)
    if not row:
        raise Refusal("I can take the players only from a game that you have started by message.")
    seats = list(LoadedGame(context, row).seats.values())
    names = [seat.name for seat in seats]
    if row.rules != rules.name:
        seats = [seat for seat in seats if not seat.bot and not seat.vacant]
        names = usual + [f"Seat {n}" for n in range(len(usual) + 1, len(seats) + 1)]
    pairs = [(extra, OPEN) for extra in names[len(seats) :]]
    for seat_name, seat in reversed(list(zip(names, seats, strict=False))):
        contacts = [seat.address, seat.account and f"@{seat.account}"]
        players = [BOT] if seat.bot else [one for one in contacts if one and not seat.vacant]
        pairs[:0] = [(seat_name, player) for player in players or [OPEN]]
    return pairs

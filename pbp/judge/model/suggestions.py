"""Orders that a seat can give without spelling them: its last round's, and those suggested."""

from collections.abc import Sequence
from random import Random

from ... import playing
from ...api import Advice, Brief, Order, State
from ...fair_dice import deal_dice
from ...store.models import Round, Seat
from .docket import replayed
from .game import LoadedGame
from .history import Renaming, Seating, edits_of, result_of
from .status import RoundStatus

MOST_SHOWN = 6
_ROUNDS_BACK = 30


def advice_for(
    game: LoadedGame, seat: Seat, beside: Sequence[Order] = (), state: State | None = None
) -> list[Advice]:
    """The suggestions that a report shows, or that "what should I do?" adds to some orders."""
    rules, state = game.rules, state or game.state
    brief = Brief(rules.areas, list(beside), True, Random(state.round))
    return rules.advise(rules.view(state, seat.name), seat.name, brief)[:MOST_SHOWN]


def suggested(
    game: LoadedGame, seat: Seat, beside: Sequence[Order] = (), state: State | None = None
) -> list[Order]:
    return [advice.order for advice in advice_for(game, seat, beside, state)]


def are_as_reported(game: LoadedGame, seat: Seat, orders: Sequence[Order]) -> bool:
    """Whether the round's report suggested these, though its state may have been edited since."""
    edits = edits_of(game.round)
    if not edits:
        return True
    played = game.last_closed()
    if played and played.rules_version != game.rules.version:
        return False
    if any(isinstance(edit, Seating | Renaming) for edit in edits):
        return False
    if played:
        result = result_of(played)
        before = replayed(game, played, result).state
        opening, _ = playing.ruled(game.rules_of(played), before, result, result.rulings)
    else:
        dice = deal_dice(bytes.fromhex(game.row.secret)) if game.keeps_secrets else None
        opening = game.setup.first_state(game.rules, dice)
    return seat.name in opening.due and suggested(game, seat, state=opening) == list(orders)


def last_own_orders(game: LoadedGame, seat: Seat) -> list[Order]:
    """What the seat's present player ordered in the last round that they posted in."""
    if game.turn(seat).row.handed_over:
        return []
    closed = (Round.game_id == game.row.id) & (Round.status == RoundStatus.CLOSED)
    for round in Round.select().where(closed).order_by(Round.number.desc()).limit(_ROUNDS_BACK):
        played = game.result_of(round).orders.get(seat.name, [])
        own = [one.order for one in played if one.by == "player"]
        for rename in game.renames.since(round):
            grammar = game.rules.grammar(game.rules.view(game.state, seat.name), seat.name)
            own = [rename.of_order(order, grammar) for order in own]
        if own:
            return own
        turn = game.turns_of(round).get(seat.name)
        if turn and turn.row.handed_over:
            break
    return []

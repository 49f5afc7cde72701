"""How each seat's posts of a round were read. It shows sealed orders, so it is for the host."""

from dataclasses import dataclass, field

from ...errors import Refusal
from ...store.models import Round
from ..model.contents import Verdict
from ..model.game import LoadedGame
from ..model.status import GameStatus, RoundStatus
from ..model.turns import LoadedTurn


@dataclass
class SeatOrders:
    posted: bool = False
    orders: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    by_a_bot: bool = False
    by_a_governor: bool = False

    @property
    def heading(self) -> str:
        if self.posted:
            return "posted"
        if self.by_a_bot:
            return "played by a bot"
        return "not posted, so a governor played" if self.by_a_governor else "not posted"


def orders_in_round(game: LoadedGame, number: int | None) -> dict[str, SeatOrders]:
    """For the open round, what stands; for a closed one, what ran and what was never confirmed."""
    round = _round(game, number)
    found = {name: SeatOrders() for name in game.state_of(round).seats}
    for name, turn in game.turns_of(round).items():
        if name in found:
            taken = [order.text for order in turn.orders.taken]
            found[name] = SeatOrders(bool(taken), taken, _questions(turn))
    if round.status == RoundStatus.CLOSED:
        for name, played in game.result_of(round).orders.items():
            found[name].posted = any(one.by == "player" for one in played)
            found[name].orders = [one.order.text for one in played]
            found[name].by_a_bot = any(one.by == "bot" for one in played)
            found[name].by_a_governor = any(one.by == "governor" for one in played)
    for name, one in found.items():
        if not one.orders and name in game.seats:
            one.by_a_bot = game.seats[name].bot
    return found


def _round(game: LoadedGame, number: int | None) -> Round:
    """The round of that number, or else the one that `pbp game list` names."""
    if number is None:
        last = game.last_closed() if game.status is GameStatus.OVER else None
        return last or game.round
    if number == game.round.number:
        return game.round
    if played := game.last_closed(number):
        return played
    raise Refusal(
        f"{game.name} has not played a round {number}; it is in round {game.round.number}."
    )


def _questions(turn: LoadedTurn) -> list[str]:
    """The orders that await a yes. A mail that may be forged has none of the seat's."""
    lines = turn.orders.questions
    if held := turn.own_held_post:
        lines += held.contents.having(Verdict.TAKEN, Verdict.ASKED)
    return [line.key for line in lines]

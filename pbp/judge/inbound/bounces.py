"""Automatic mail. It is never answered, but a bounce shows that a player cannot be reached."""

import re

from ...reading import Mail
from ..messages import keys, unreachable
from ..model.context import Context
from ..model.game import LoadedGame
from ..model.questions import AboutHeldPost, AboutOrders, load_ask
from .outcome import Outcome, ignored

_FAILURE = re.compile(
    rb"^(action:\s*failed|x-failed-recipients:|subject:\s*failure notice)", re.I | re.M
)


def judge_automatic(context: Context, mail: Mail) -> Outcome:
    """Reports a bounce, which is known by the key that it brings back."""
    head = mail.raw[:200_000]
    returned = keys.in_text(head.decode("latin-1")) if _FAILURE.search(head) else []
    if not returned:
        return ignored("automatic")
    game = LoadedGame.by_id(context, returned[0].game_id)
    unreachable.report_bounce(game, returned[0].address, "their mail server returned it")
    for key in returned:
        seat = game.person(key.seat_id)
        ask = load_ask(key.asks)
        is_question = isinstance(ask, AboutHeldPost) or (
            isinstance(ask, AboutOrders) and ask.orders
        )
        if seat and is_question and key.round_id == game.round.id:
            game.turn(seat).lose_receipt()
            game.wake()
    return Outcome("a bounce")

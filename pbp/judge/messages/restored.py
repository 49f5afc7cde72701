"""What everyone is told when a game goes on from a backup."""

from collections.abc import Sequence

from ...store.models import Seat
from ..model.game import Barred, LoadedGame
from ..model.questions import AboutHeldPost, AboutOrders
from ..model.status import GameStatus
from . import wording
from .message import Bundle, Message, Notice, Viewer
from .views import Status

_NEWS = "The judge has been restored from a backup, so some of what you sent lately may be missing."
_UNPLACED = "I cannot tell which round these later posts of yours were for, so they do not count:"
_SEND_AGAIN = "If one of them was meant for this round, please send your whole list again."
_RULE_AGAIN = (
    'The last round awaits release. Reply "!docket" to see the rulings that I have, and then send '
    'what is missing, and "!release".'
)
_WITHOUT_A_ROUND = {GameStatus.GATHERING: Barred.GATHERING, GameStatus.REVIEW: Barred.REVIEW}


class Restored(Message):
    """The news, the game as it now stands, and a player's own orders."""

    is_report = True

    def __init__(self, game: LoadedGame, person: Seat | None, unplaced: Sequence[str] = ()) -> None:
        """`unplaced` are the person's mails since the backup that have not been taken."""
        self.title = "The game goes on from a backup"
        if barred := _WITHOUT_A_ROUND.get(game.status):
            is_to_rule = person and person.moderator and barred is Barred.REVIEW
            how_it_stands = _RULE_AGAIN if is_to_rule else wording.BARRED[barred]
            lost = [_UNPLACED, unplaced] if unplaced else []
            self._whole = Bundle(Notice(_NEWS, how_it_stands, *lost, title=self.title))
            return
        number = game.round.number
        again = (
            f"Round {number} is open{wording.with_new_dice(game)}. Any results that you have had "
            f"for round {number} or later no longer count. It closes when everyone has sent new "
            'orders or "!ready", or at the deadline.'
        )
        parts: list[Message] = [Notice(_NEWS, again, title=self.title)]
        if person and person in [*game.players_due, *game.players_out_of_turn]:
            parts += _own_orders(game, person)
        if unplaced:
            parts.append(Notice(_UNPLACED, unplaced, _SEND_AGAIN))
        parts.append(Status(game))
        if game.rules.rolls_dice():
            sha = game.round.commitment
            parts.append(Notice(f"The secret of round {number} now has the SHA-256 {sha}"))
        self._whole = Bundle(*parts)
        self.asks, self.opens_round = self._whole.asks, True

    def bbcode(self, viewer: Viewer) -> str:
        return self._whole.bbcode(viewer)


def _own_orders(game: LoadedGame, seat: Seat) -> list[Message]:
    turn, number = game.turn(seat), game.round.number
    parts: list[Message] = [Notice(f"I have no orders from you for round {number}.")]
    if taken := [order.text for order in turn.orders.taken]:
        parts = [Notice(f"These are your orders for round {number}, as I have them:", taken)]
    if asked := [question.key for question in turn.orders.questions]:
        lead = "I have no yes for these. To give them, reply yes:"
        parts.append(Notice(lead, asked, asks=AboutOrders(orders=asked, numbered=asked)))
    if (held := turn.held) and held.awaited:
        how = "send it again" if asked else "reply yes"  # One yes answers only one question.
        question = Notice(
            "I am holding this from an earlier post of yours:",
            wording.requests_in(held.contents),
            f"To give it for round {number}, {how}.",
            asks=AboutHeldPost(ticket=held.ticket),
        )
        parts.append(question)
    return parts

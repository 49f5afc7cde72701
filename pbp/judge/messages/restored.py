"""What everyone is told when a game goes on from a backup."""

from ...store.models import Seat
from ..model.game import Barred, LoadedGame
from ..model.questions import AboutHeldPost
from ..model.status import GameStatus
from . import wording
from .message import Bundle, Message, Notice, Viewer
from .views import Status

_NEWS = "The judge has been restored from a backup, so some of what you sent lately may be missing."
_WITHOUT_A_ROUND = {GameStatus.GATHERING: Barred.GATHERING, GameStatus.REVIEW: Barred.REVIEW}


class Restored(Message):
    """The news, the game as it now stands, and a player's own orders."""

    is_report = True

    def __init__(self, game: LoadedGame, person: Seat | None) -> None:
        self.title = "The game goes on from a backup"
        if barred := _WITHOUT_A_ROUND.get(game.status):
            self._whole = Bundle(Notice(_NEWS, wording.BARRED[barred], title=self.title))
            return
        number = game.round.number
        again = (
            f"Round {number} is open, with new dice. Any results that you have had for round "
            f"{number} or later no longer count. It closes when everyone has sent new orders or "
            '"!ready", or at the deadline.'
        )
        parts: list[Message] = [Notice(_NEWS, again, title=self.title)]
        if person and person in game.players_due:
            parts += _own_orders(game, person)
        dice = Notice(f"The secret of round {number} now has the SHA-256 {game.round.commitment}")
        self._whole = Bundle(*parts, Status(game), dice)
        self.asks, self.opens_round = self._whole.asks, True

    def bbcode(self, viewer: Viewer) -> str:
        return self._whole.bbcode(viewer)


def _own_orders(game: LoadedGame, seat: Seat) -> list[Message]:
    turn, number = game.turn(seat), game.round.number
    parts: list[Message] = [Notice(f"I have no orders from you for round {number}.")]
    if taken := [order.text for order in turn.orders.taken]:
        parts = [Notice(f"These are your orders for round {number}, as I have them:", taken)]
    if asked := [question.key for question in turn.orders.questions]:
        parts.append(Notice("These were never confirmed. To give them, send them again:", asked))
    if (held := turn.held) and held.awaited:
        question = Notice(
            "I have not taken this from your mail, since it may have been for another round:",
            wording.requests_in(held.contents),
            f"To give it for round {number}, reply yes.",
            asks=AboutHeldPost(ticket=held.ticket),
        )
        parts.append(question)
    return parts

"""Going on from a backup, when the players may have seen rounds that the backup has not.

A game first catches up with the mail that has come since, and answers none of it again. Then its
open round begins anew: with new dice, with its full time, and waiting for everyone's word.
"""

from ...store.models import Game
from ..messages import ToMailbox, ToThread, send
from ..messages.restored import Restored
from ..messages.wording import with_new_dice
from ..model import deadlines, lifecycle, rounds, status_posts
from ..model.context import Context
from ..model.game import LIVE, LoadedGame
from ..model.status import GameStatus


def begin(context: Context) -> None:
    """Marks every game in a backup as restored. It loads none, so any may be stuck."""
    for row in list(Game.select().where(LIVE)):
        lifecycle.mark_restored(row, context.now)
        rounds.renew_secret(context, row)


def announce(game: LoadedGame) -> None:
    """Tells everyone how the game stands, now that it has caught up."""
    lifecycle.mark_caught_up(game)
    status_posts.doubt_text(game)
    rounds.log(game, f"The game was restored from a backup{with_new_dice(game)}.")
    if game.status is GameStatus.PLAYING:
        deadlines.begin_again(game)
    for seat in game.players_due:
        game.turn(seat).ready()
        game.turn(seat).reopen()
    for seat in game.each_person_once:
        send(ToMailbox(game, seat), Restored(game, seat, game.turn(seat).take_unplaced()))
    send(ToThread(game), Restored(game, None))

"""What follows when a board refuses a status post, or an edit of it."""

from ...messages import PostGone, Undeliverable
from ...store import outbox
from ...store.models import Outbox, StatusPost
from ...store.statuses import OutboxStatus
from ..messages import Notice, ToModerator, ToThread, send
from ..model import status_posts
from ..model.game import LoadedGame
from ..model.status_posts import Standing

PATIENCE = 3
"""After so many tries at an edit, a refusal that may pass is reported too."""
_TO_THE_THREAD = (
    "I can no longer edit the status post, so it is out of date. "
    "I will confirm your orders in a short reply instead."
)
_TO_THE_MODERATOR = (
    "The game goes on, and I confirm each player's orders in a short reply instead. To have the "
    "status post back, let the judge's account edit its own posts with no time limit. "
    "I try again in each round."
)


def is_status_post(row: Outbox) -> bool:
    """Whether this is the latest version of one."""
    own = (StatusPost.game_id == row.game_id) & (StatusPost.outbox_id == row.id)
    return StatusPost.select().where(own).exists()


def post_refused(game: LoadedGame, row: Outbox) -> None:
    """Lets the reports go ahead of a status post that would be tried again and again."""
    outbox.discard(row, game.now)
    if post := status_posts.find(game):
        status_posts.move(post, Standing.GONE)


def edit_refused(game: LoadedGame, row: Outbox, refusal: Undeliverable) -> None:
    """Falls back on short replies, or has a new post made if the old one is gone."""
    post = status_posts.find(game)
    is_given_up = row.status == OutboxStatus.FAILED
    if not post or not post.post:
        return
    if isinstance(refusal, PostGone):
        status_posts.move(post, Standing.GONE)
        return
    if is_given_up:
        status_posts.forbid(game, post)
    elif post.state == Standing.CURRENT:
        status_posts.move(post, Standing.BEHIND)
    if (is_given_up or row.attempts >= PATIENCE) and status_posts.first_report(post):
        title = "The status post cannot be edited"
        send(ToModerator(game), Notice(str(refusal), _TO_THE_MODERATOR, title=title))
        send(ToThread(game), Notice(_TO_THE_THREAD))

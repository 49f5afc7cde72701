"""What has become of a thread's status post. Only this module writes its row."""

import secrets
from collections.abc import Mapping, Sequence
from enum import StrEnum

from ...messages import ThreadPost
from ...store.models import StatusPost
from ...store.prepared import Prepared
from .game import LoadedGame

MOST_MADE = 5
"""In one thread. Whoever deletes so many does not want one."""


class Standing(StrEnum):
    UNSEEN = "unseen"
    """It is queued or posted, and no reading has shown it yet."""
    HELD = "held"
    """The board refused it for good, or holds it for approval."""
    CURRENT = "current"
    BEHIND = "behind"
    """The board refused an edit, which is being tried again."""
    FORBIDDEN = "forbidden"
    """The board forbids edits. One is tried in each round, in case that has been mended."""
    GONE = "gone"
    """It was deleted, or the thread would not take it."""


_OF_GAME = Prepared(StatusPost, lambda game: StatusPost.select().where(StatusPost.game_id == game))


def find(game: LoadedGame) -> StatusPost | None:
    """The status post of a game in whose thread the judge can post."""
    if not game.posts_in_thread:
        return None
    return _OF_GAME.first(game.row.id)


def link(game: LoadedGame) -> str:
    """The post's address; or nothing, if it is unknown or would lead to old news."""
    row = find(game)
    return row.link if row and row.state == Standing.CURRENT else ""


def shows_turns(row: StatusPost) -> bool:
    """Whether players can rely on it to see that their posts have counted."""
    return row.state in (Standing.UNSEEN, Standing.CURRENT)


def may_try_again(game: LoadedGame, row: StatusPost) -> bool:
    """Whether a new post, or an edit that was forbidden, has yet to be tried in this round."""
    is_given_up = row.state == Standing.GONE and row.made >= MOST_MADE
    return row.round_id != game.round.id and not is_given_up


def begin(game: LoadedGame, gone: StatusPost | None) -> StatusPost:
    """The row for a new post, which may take the place of one that is gone."""
    row = gone or StatusPost(game_id=game.row.id)
    row.state, row.mark, row.post, row.link = Standing.UNSEEN, secrets.token_hex(5), "", ""
    row.source = row.digest = ""
    row.made += 1
    row.round_id = game.round.id if gone else None
    row.save()
    return row


def queued(row: StatusPost, outbox_id: int | None, source: str, digest: str) -> None:
    row.outbox_id, row.source, row.digest = outbox_id, source, digest
    row.save()


def seen(game: LoadedGame, marks: Sequence[str], post: ThreadPost) -> None:
    """Learns the post's id and link, if this post by the judge's own account has its mark."""
    row = find(game)
    if row and row.mark in marks and not row.post:
        row.state, row.post, row.link = Standing.CURRENT, post.id, post.link
        row.save()
        game.wake()


def deleted(game: LoadedGame, post_id: str) -> None:
    """Notes that a post has left the thread, which may be the status post."""
    if (row := find(game)) and row.post == post_id:
        move(row, Standing.GONE)
        game.wake()


def move(row: StatusPost, standing: Standing) -> None:
    row.state = standing
    if standing is Standing.GONE:
        row.post = row.link = ""
    row.save()


def forbid(game: LoadedGame, row: StatusPost) -> None:
    """Stops editing for this round. The edit that was refused is not what the post shows."""
    row.state, row.round_id = Standing.FORBIDDEN, game.round.id
    row.source = row.digest = ""
    row.save()


def first_report(row: StatusPost) -> bool:
    """True once for a thread: when it is first found that the post cannot be edited."""
    if row.reported:
        return False
    row.reported = True
    row.save()
    return True


def confirm(row: StatusPost, digests: Mapping[str, str]) -> None:
    """Notes how each seat's orders stood when a reply last named them."""
    if row.confirmed != digests:
        row.confirmed = dict(digests)
        row.save()


def doubt_text(game: LoadedGame) -> None:
    """Forgets what the post shows. After a restore it may show what the backup knows nothing of."""
    if row := find(game):
        queued(row, row.outbox_id, "", "")


def forget(game: LoadedGame) -> None:
    """Leaves the post behind, as the game leaves its thread."""
    StatusPost.delete().where(StatusPost.game_id == game.row.id).execute()

"""Messages are stored raw before anything reads them."""

import hashlib
from collections.abc import Sequence
from typing import Any

from ..messages import Arrival, ThreadPost, ThreadView
from . import health
from .database import transaction
from .models import ForumPost, Game, Inbox

DELETED = "deleted"


def store_mail(arrivals: Sequence[Arrival], cursor: Any, now: float) -> None:
    """The cursor moves in the same transaction, so a crash repeats the fetch and loses nothing."""
    with transaction():
        for arrival in arrivals:
            digest = hashlib.sha256(arrival.raw).hexdigest()
            same = Inbox.select().where(Inbox.digest == digest)
            if not arrival.rescanned:
                same = same.where(Inbox.source == arrival.source)
            if not same.exists():
                Inbox.create(
                    channel=health.MAIL_IN,
                    source=arrival.source,
                    digest=digest,
                    data=arrival.raw,
                    size=arrival.size,
                    junk=arrival.junk,
                    received_at=now,
                )
        health.move_cursor(health.MAIL_IN, cursor)


def store_thread(game: Game, view: ThreadView, since: int | None, now: float) -> bool:
    """Queues each post that is new, edited or gone. `since` is where the reading began.

    Returns True if posts may have passed out of sight between this reading and the last.
    """

    def queue(post: str, digest: str, raw: bytes) -> None:
        channel = health.thread_in(game)
        Inbox.create(channel=channel, source=post, digest=digest, data=raw, received_at=now)

    with transaction():
        known = {s.post: s for s in ForumPost.select().where(ForumPost.game_id == game.id)}
        last = max((seen.sequence for seen in known.values()), default=0)
        shown = {post.id for post in view.posts}
        gap = bool(known and shown and not view.complete and not shown & known.keys())
        anchor = next((known[post.id] for post in view.posts if post.id in known), None)
        for post in view.posts:
            if post.id in known:
                anchor = None
            else:
                # Ahead of all that are known, it is an old post which a deletion has let into view.
                last += not anchor
                place = post.sequence or (anchor.sequence - 1 if anchor else last)
                known[post.id] = ForumPost(game_id=game.id, post=post.id, sequence=place, digest="")
            seen, digest = known[post.id], digest_of(post)
            if seen.digest != digest:
                seen.digest = digest
                seen.save()
                queue(post.id, digest, post.model_dump_json().encode())
        first = min((known[post].sequence for post in shown), default=None)
        start = (since or 0) if view.complete else first
        for seen in known.values():
            in_view = start is not None and seen.sequence >= start
            if in_view and seen.post not in shown and seen.digest != DELETED:
                seen.digest = DELETED
                seen.save()
                queue(seen.post, DELETED, b"")
    return gap


def queue_again(game: Game, round_id: int, since: float) -> None:
    """Has the edits and deletions of a round's posts judged again, from a given time on."""
    posts = ForumPost.select(ForumPost.post).where(
        ForumPost.game_id == game.id, ForumPost.round_id == round_id
    )
    Inbox.update(status="new").where(
        Inbox.channel == health.thread_in(game),
        Inbox.source.in_(posts),
        Inbox.status == "done",
        Inbox.received_at > since,
    ).execute()


def digest_of(post: ThreadPost) -> str:
    """Of the text, because forums do not date every edit."""
    return hashlib.sha256(f"{post.damage}\n{post.body}".encode()).hexdigest()


def next_new() -> Inbox | None:
    """The oldest message that has not been judged."""
    message: Inbox | None = Inbox.select().where(Inbox.status == "new").order_by(Inbox.id).first()
    return message


def has_new() -> bool:
    return Inbox.select().where(Inbox.status == "new").exists()

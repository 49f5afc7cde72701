"""Messages are stored raw before anything reads them."""

import hashlib
from collections.abc import Sequence
from typing import Any

from ..messages import Arrival, ThreadPost, ThreadView
from . import health
from .database import transaction
from .models import ForumPost, Game, Inbox
from .prepared import Prepared
from .statuses import InboxStatus

DELETED = "deleted"
"""In place of a digest: the post is gone from its thread."""
WITHHELD = "withheld"
"""In place of a digest: the server would not hand the mail over."""
SAVED = "saved "
"""Ahead of a digest: this revision of the post comes from a saved page."""
BEHIND_PAGES = "behind its pages"
"""In place of a digest: the mail is queued again, behind the posts of the pages that it brought."""
LARGEST_KEPT = 1_000_000
"""Of a larger mail, only what was read from it is kept. The mailbox has it whole."""
NEW = Inbox.status == InboxStatus.NEW
"""For a query: the messages that have yet to be judged."""
_OLDEST_NEW = Prepared(Inbox, lambda: Inbox.select().where(NEW).order_by(Inbox.id).limit(1))
_ANY_NEW = Prepared(Inbox, lambda: Inbox.select(Inbox.id).where(NEW).limit(1))
_ALL_WITHHELD = Prepared(
    Inbox, lambda: Inbox.select(Inbox.id, Inbox.source).where(Inbox.digest == WITHHELD)
)
_FETCHED = Prepared(
    Inbox,
    lambda digest, source: (
        Inbox.select(Inbox.id).where(Inbox.digest == digest, Inbox.source == source).limit(1)
    ),
)


def store_mail(arrivals: Sequence[Arrival], cursor: Any, now: float) -> None:
    """Queues mail. The cursor moves in the same transaction, so a crash loses nothing."""
    with transaction():
        awaited = {row.source: row for row in _ALL_WITHHELD.rows()} if arrivals else {}
        for arrival in arrivals:
            if arrival.source in awaited and not arrival.failure:
                awaited.pop(arrival.source).delete_instance()
            _store(arrival, now)
        health.move_cursor(health.MAIL_IN, cursor)


def _store(arrival: Arrival, now: float) -> None:
    """Stores a mail, unless it is only being fetched again. The judge knows other repeats."""
    digest = WITHHELD if arrival.failure else hashlib.sha256(arrival.raw).hexdigest()
    if arrival.rescanned and not arrival.failure:
        # What was passed over in the Junk folder may have been moved out.
        is_known = Inbox.select().where(Inbox.digest == digest, ~Inbox.junk).exists()
    else:
        is_known = _FETCHED.first(digest, arrival.source) is not None
    if is_known:
        return
    note = ""
    if arrival.failure:
        note = f"The server would not hand over the mail {arrival.source}: {arrival.failure}"
    Inbox.create(
        channel=health.MAIL_IN,
        source=arrival.source,
        digest=digest,
        data=arrival.raw,
        size=arrival.size,
        junk=arrival.junk,
        received_at=now,
        note=note,
    )


def queue_behind_pages(raw: bytes, junk: bool, now: float) -> None:
    Inbox.create(
        channel=health.MAIL_IN, source="", digest=BEHIND_PAGES, data=raw, junk=junk, received_at=now
    )


def store_thread(
    game: Game, view: ThreadView, since: int | None, now: float, is_saved: bool = False
) -> bool:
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
            seen, (as_fetched, as_saved) = known[post.id], digests_of(post)
            if seen.digest not in (as_fetched, as_saved):
                seen.digest = as_saved if is_saved else as_fetched
                seen.save()
                queue(post.id, seen.digest, post.model_dump_json().encode())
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
    Inbox.update(status=InboxStatus.NEW).where(
        Inbox.channel == health.thread_in(game),
        Inbox.source.in_(posts),
        Inbox.status == InboxStatus.DONE,
        Inbox.received_at > since,
    ).execute()


def queue_mail_again(since: float) -> None:
    """Has mail judged again from a given time on. What has counted will be known as a repeat."""
    mail = (Inbox.channel == health.MAIL_IN) & (Inbox.status == InboxStatus.DONE)
    Inbox.update(status=InboxStatus.NEW).where(mail, Inbox.received_at >= since).execute()


def digest_of(post: ThreadPost) -> str:
    """Of the text, because forums do not date every edit."""
    return hashlib.sha256(f"{post.damage}\n{post.body}".encode()).hexdigest()


def digests_of(post: ThreadPost) -> tuple[str, str]:
    """A post's digests as fetched and as saved. In a saved page even its author may be false."""
    text = digest_of(post)
    with_author = f"{post.author}\n{post.author_id}\n{text}"
    return text, SAVED + hashlib.sha256(with_author.encode()).hexdigest()


def is_saved(message: Inbox) -> bool:
    return bool(message.digest.startswith(SAVED))


def next_new() -> Inbox | None:
    """The oldest message that has not been judged."""
    return _OLDEST_NEW.first()


def has_new() -> bool:
    return _ANY_NEW.first() is not None


def count_aside() -> int:
    return int(Inbox.select().where(Inbox.status == InboxStatus.ASIDE).count())


def judged(message: Inbox, note: str, keep: bool) -> None:
    """Records what became of a message. `keep`: it was someone's, and is worth its room."""
    is_large_mail = message.channel == health.MAIL_IN and len(message.data) > LARGEST_KEPT
    if not keep or is_large_mail:
        message.data = b""
    message.status, message.note = InboxStatus.DONE if keep else InboxStatus.IGNORED, note
    message.save()


def set_aside(message: Inbox, why: str) -> None:
    message.status, message.note = InboxStatus.ASIDE, why
    message.save()

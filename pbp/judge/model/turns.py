"""A seat's part in a round: its posts, the doubt that holds the round, and what it was told."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from math import inf

from pydantic import Field

from ...api import Order
from ...store.models import Outbox, Post, Turn
from ...store.prepared import Prepared
from ...store.statuses import OutboxStatus
from .changes import Change
from .contents import Contents, Effect, Line, Verdict
from .orders import Orders, is_doubtful
from .questions import HeldPost
from .stored import Versioned

_POSTS = Prepared(
    Post,
    lambda round, seat: (
        Post.select().where(Post.round_id == round, Post.seat == seat).order_by(Post.id)
    ),
)

MOST_PRESS = 20
MOST_ADDRESS_REQUESTS = 3
MOST_APOLOGIES = 10
MOST_UNPLACED = 30
_DROPS_KEPT = 5


class Once(StrEnum):
    """The things that are said once a round."""

    NOT_A_TURN = "not a turn"
    QUESTION_LOST = "question lost"
    SHUT_OUT = "shut out"
    REVIEW = "review"
    LATE_REVIEW = "late review"
    UNPASTED = "unpasted"


class Told(Versioned):
    things: list[Once] = Field(default_factory=list)
    unplaced: list[str] = Field(default_factory=list)
    """To be told: the mails since a backup that could not be given to a round."""
    dropped: list[list[Line]] = Field(default_factory=list)
    """What each of the latest posts, edits or deletions that dropped orders has dropped."""
    advised: list[Order] | None = None
    """The answer to the last "what should I do?"."""


class Topics(Versioned):
    written_at: dict[str, float] = Field(default_factory=dict)
    """For each thing that commands and descriptions settle, the Date of the last mail that did."""


class LoadedTurn:
    def __init__(self, row: Turn, now: float) -> None:
        self.row, self._now = row, now
        self._contents: dict[int, Contents] = {}

    # Posts

    @cached_property
    def posts(self) -> list[Post]:
        return _POSTS.rows(self.row.round_id, self.row.seat)

    @cached_property
    def orders(self) -> Orders:
        """What stands. It is folded once, and each new post is applied to it."""
        return self._folded(self.posts)

    @property
    def has_sealed_posts(self) -> bool:
        return any(post.sealed and not post.deleted for post in self.posts)

    def public_post(self, source: str) -> Post | None:
        """The post that came from this place in a thread, even if it has been deleted."""
        return next((p for p in self.posts if p.source == source and not p.sealed), None)

    def orders_before(self, post: Post | None) -> Orders:
        """What stood when a post was made; for None, what a new one would find."""
        if post is None:
            return self.orders
        return self._folded(self.posts[: self.posts.index(post)])

    def orders_with(
        self, contents: Contents, instead_of: Post | None = None, ahead_of: Sequence[Post] = ()
    ) -> Orders:
        """What would stand with one more post: last, or in one's place, or ahead of some."""
        if instead_of:
            place = self.posts.index(instead_of)
            before, later = self._folded(self.posts[:place]), self.posts[place + 1 :]
        elif ahead_of:
            ids = {post.id for post in ahead_of}
            before = self._folded(post for post in self.posts if post.id not in ids)
            later = list(ahead_of)
        else:
            before, later = self.orders, []
        return self._folded(later, before.after(0, contents, sealed=True))

    def contents_of(self, post: Post) -> Contents:
        if post.id not in self._contents:
            self._contents[post.id] = stored_contents(post)
        return self._contents[post.id]

    def _folded(self, posts: Iterable[Post], start: Orders | None = None) -> Orders:
        orders = start or Orders()
        for post in posts:
            if not post.deleted:
                orders = orders.after(post.id, self.contents_of(post), post.sealed)
        return orders

    def add(
        self, contents: Contents, source: str, sealed: bool, written_at: float | None = None
    ) -> Change:
        before = self.orders
        post = Post.create(
            round_id=self.row.round_id,
            seat=self.row.seat,
            source=source,
            sealed=sealed,
            contents=contents.dump(),
            received_at=self._now,
            written_at=written_at,
        )
        self.posts.append(post)
        after = before.after(post.id, contents, sealed)
        return self._changed(Change(post.id, before, after, Contents(), contents))

    def revise(self, post: Post, contents: Contents | None) -> Change:
        """Records an edit of a post, or with None its deletion. It keeps its place either way."""
        before, was = self.orders, stored_contents(post)
        post.deleted = contents is None
        if contents:
            post.contents = contents.dump()
        post.save()
        self._contents.pop(post.id, None)
        after = self._folded(self.posts)
        return self._changed(Change(post.id, before, after, was, contents or Contents()))

    def _changed(self, change: Change) -> Change:
        self.orders = change.after
        self.row.posted = bool(change.after.taken)
        if change.dropped:
            self._note_dropped(change)
        if change.contents.bears_on_orders:
            if self.row.reopened:
                self.row.waiting = self.row.reopened = False
            is_list = change.contents.orders and change.contents.effect is Effect.REPLACE
            if is_list and (held := self.held):
                self.row.held = held.but(awaited=False).dump()
        self.row.save()
        return change

    def _note_dropped(self, change: Change) -> None:
        stood = {order.text for order in change.before.taken}
        lines = [
            Line.taking(order).but(verdict=Verdict.TAKEN if order.text in stood else Verdict.ASKED)
            for order in change.dropped
        ]
        told = Told.load(self.row.told)
        self.row.told = told.but(dropped=[*told.dropped, lines][-_DROPS_KEPT:]).dump()

    @property
    def dropped(self) -> list[list[Line]]:
        return Told.load(self.row.told).dropped

    @property
    def advised(self) -> list[Order] | None:
        return Told.load(self.row.told).advised

    def note_advice(self, orders: list[Order]) -> None:
        self.row.told = Told.load(self.row.told).but(advised=orders).dump()
        self.row.save()

    def forget_all_but(self, post_id: int) -> None:
        """Removes the other posts, whose orders that one has cleared, to make room for more."""
        own = (Post.round_id == self.row.round_id) & (Post.seat == self.row.seat)
        Post.delete().where(own, Post.id != post_id).execute()
        self.posts = [post for post in self.posts if post.id == post_id]
        self.orders = self._folded(self.posts)

    def forget_private_stories(self) -> None:
        """Drops the stories that were mailed for the judge alone, before reports carried any."""
        for post in self.posts:
            if post.sealed and not post.deleted and self.contents_of(post).story:
                self._contents[post.id] = self.contents_of(post).but(story="")
                post.contents = self._contents[post.id].dump()
                post.save()
        self.orders = self._folded(self.posts)

    def start_afresh(self) -> None:
        """Forgets all that the seat's last player posted, which a newcomer must not read."""
        for post in self.posts:
            post.deleted = True
            post.save()
        self.orders, self._contents, self.row.topics = Orders(), {}, ""
        self.row.posted, self.row.held, self.row.handed_over = False, None, True
        told = Told.load(self.row.told).things
        self.row.told = Told(
            things=[thing for thing in told if thing is not Once.NOT_A_TURN]
        ).dump()
        self.ready()

    def reopen(self) -> None:
        """Keeps a round that was undone from closing again at once on the orders that stand."""
        self.row.posted = self.row.waiting = self.row.reopened = bool(self.orders.taken)
        self.row.save()

    # When its mails were written

    def written_between(self, start: float, end: float) -> list[Post]:
        """The mails that are dated after `start`, and up to `end`."""
        return [
            post
            for post in self.posts
            if post.written_at is not None and start < post.written_at <= end and not post.deleted
        ]

    @property
    def topics(self) -> dict[str, float]:
        return Topics.load(self.row.topics).written_at

    def note_topics(self, topics: Iterable[str], written_at: float) -> None:
        self.row.topics = Topics(written_at=self.topics | dict.fromkeys(topics, written_at)).dump()
        self.row.save()

    def date_back_to(self, latest: float) -> None:
        """Brings later dates back to that of a mail which is known to be the newest."""
        for post in self.written_between(latest, inf):
            post.written_at = latest
            post.save()
        if later := [topic for topic, written_at in self.topics.items() if written_at > latest]:
            self.note_topics(later, latest)

    # Waiting

    def wait(self) -> None:
        self.row.waiting, self.row.reopened = True, False
        self.row.save()

    def ready(self) -> None:
        self.row.waiting = self.row.reopened = False
        self.row.doubt_at = None
        self.row.save()

    def is_just_asked_about(self, source: str) -> bool:
        """Whether the post that is being judged has raised a question."""
        own = {post.id for post in self.posts if post.source == source}
        asked = (entry for entry in self.orders.entries if entry.verdict is Verdict.ASKED)
        return self.row.doubt_at == self._now and any(entry.post in own for entry in asked)

    def weigh(self, change: Change, failing: Sequence[Order]) -> None:
        """Holds the round for a new doubt, and lets it go once the last one is settled.

        `failing` are the orders that the preview does not carry out in full.
        """
        may_settle = change.contents.bears_on_orders or change.contents.retries or change.was.lines
        if change.raises_doubt or (failing and change.alters_orders):
            self.doubt()
        elif not failing and may_settle:
            self.drop_settled_doubt()

    def doubt(self) -> None:
        """Holds the round for the game's settle time, from when the next receipt goes out."""
        self.row.doubt_at, self.row.receipt_id, self.row.receipt_lost = self._now, None, False
        self.row.save()

    def drop_settled_doubt(self) -> None:
        if self.row.doubt_at is None or self.own_held_post:
            return
        if not any(map(is_doubtful, self.orders.entries)):
            self.row.doubt_at = None
            self.row.save()

    @property
    def receipt(self) -> Outbox | None:
        return Outbox.get_by_id(self.row.receipt_id) if self.row.receipt_id else None

    def receipt_queued(self, outbox_id: int) -> None:
        """Notes a receipt, if it is the first about the doubt that may reach the player."""
        if self.row.doubt_at is not None and (not self.row.receipt_id or self._is_out_of_reach):
            self.row.receipt_id, self.row.receipt_lost = outbox_id, False
            self.row.save()

    def lose_receipt(self) -> None:
        self.row.receipt_lost = True
        self.row.save()

    @property
    def _is_out_of_reach(self) -> bool:
        if self.row.receipt_lost:
            return True
        receipt = self.receipt
        return bool(receipt and receipt.status != OutboxStatus.SENT and receipt.left_at is not None)

    @property
    def has_lost_question(self) -> bool:
        """Whether the round is held for a question that did not reach the player."""
        if self.row.doubt_at is None or not self._is_out_of_reach:
            return False
        return bool(self.own_held_post or self.orders.questions)

    # A post that is held

    @property
    def held(self) -> HeldPost | None:
        return HeldPost.load(self.row.held) if self.row.held else None

    @property
    def own_held_post(self) -> HeldPost | None:
        """The held post that awaits an answer, unless it may be forged."""
        held = self.held
        return held if held and held.proven and held.awaited else None

    def hold(self, contents: Contents, proven: bool) -> None:
        held = HeldPost(ticket=secrets.token_hex(8), contents=contents, proven=proven)
        self.row.held = held.dump()
        self.row.save()

    def drop_held(self) -> None:
        self.row.held = None
        self.row.save()

    # Counts

    def leave_unplaced(self, mail: str) -> None:
        told = Told.load(self.row.told)
        self.row.told = told.but(unplaced=[*told.unplaced, mail][:MOST_UNPLACED]).dump()
        self.row.save()

    def take_unplaced(self) -> list[str]:
        told = Told.load(self.row.told)
        if told.unplaced:
            self.row.told = told.but(unplaced=[]).dump()
            self.row.save()
        return told.unplaced

    def first_time(self, thing: Once) -> bool:
        """True once a round for each thing."""
        told = Told.load(self.row.told)
        if thing in told.things:
            return False
        self.row.told = told.but(things=[*told.things, thing]).dump()
        self.row.save()
        return True

    def count_repeats(self, text: str | None) -> int:
        """How many mails in a row have had this text. None stands for a mail with an order."""
        digest = "" if text is None else hashlib.sha256(text.encode(errors="replace")).hexdigest()
        if digest or self.row.last_text:
            self.row.repeats = self.row.repeats + 1 if digest == self.row.last_text else 1
            self.row.last_text = digest
            self.row.save()
        return self.row.repeats if digest else 1

    def may_press(self) -> bool:
        """Counts a message to other seats, and says whether it is within the round's limit."""
        self.row.presses += 1
        self.row.save()
        return self.row.presses <= MOST_PRESS

    def may_request_address(self) -> bool:
        self.row.address_requests += 1
        self.row.save()
        return self.row.address_requests <= MOST_ADDRESS_REQUESTS

    def may_apologise(self) -> bool:
        self.row.apologies += 1
        self.row.save()
        return self.row.apologies <= MOST_APOLOGIES


def stored_contents(post: Post) -> Contents:
    """What a post holds; nothing, if it was deleted."""
    return Contents() if post.deleted else Contents.load(post.contents)

"""The host's hand on the queues: listing what waits, trying it again, and giving it up.

Nothing here reads a message or loads a game, since that may be just what hangs.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from peewee import fn

from ...durations import timestamp
from ...errors import Refusal
from ...store import health, inbox, outbox, suspects, transaction
from ...store.in_hand import Kind, Work
from ...store.models import Game, Inbox, Outbox
from ...store.statuses import InboxStatus, OutboxStatus
from ..model import waking
from ..model.context import Context

_HEAD = 20_000
_FROM = re.compile(rb"^from:[^@]{0,200}?([\w.+=-]{1,64}@[\w.-]{1,100})", re.I | re.M)


class State(StrEnum):
    UNREAD = "unread"
    UNSENT = "unsent"
    SET_ASIDE = "set aside"
    DELAYED = "delayed"
    UNDELIVERABLE = "undeliverable"
    STUCK = "stuck"


@dataclass(frozen=True)
class Item:
    """A message in a queue; or a game or thread that is stuck, which can only be tried again."""

    work: Work
    id: str
    state: State
    what: str
    time: float | None
    why: str

    @property
    def is_troubled(self) -> bool:
        """False for a message that only waits for its turn."""
        return bool(self.why)

    def as_json(self) -> dict[str, str | None]:
        about = {"id": self.id, "state": self.state.value, "what": self.what}
        return about | {"time": timestamp(self.time), "why": self.why}


def waiting(context: Context) -> list[Item]:
    """Everything in both queues, and the games and threads that are stuck."""
    return [*_incoming(context.config.database), *_outgoing(), *_stuck()]


def retry(context: Context, names: list[str]) -> int:
    """Has things judged, sent or tended again, at once. Returns how many."""
    with transaction():
        chosen = _chosen(context, names)
        for item in chosen:
            suspects.acquit(item.work)
            _retry(item.work, context.now)
        health.retry_all_now()
    return len(chosen)


def drop(context: Context, names: list[str]) -> int:
    """Gives messages up. They stay in the database. Returns how many."""
    with transaction():
        chosen = _chosen(context, names)
        messages = [item for item in chosen if item.state is not State.STUCK]
        if len(messages) < len(chosen) and names != ["all"]:
            raise Refusal("A game cannot be dropped. To stop it, run 'pbp game do NAME end'.")
        for item in messages:
            _drop(item.work, context.now)
    return len(messages)


def _chosen(context: Context, names: list[str]) -> list[Item]:
    """The items with these ids. "all" spares the messages that only wait for their turn."""
    items = {item.id: item for item in waiting(context)}
    if names == ["all"]:
        return [item for item in items.values() if item.is_troubled]
    for name in names:
        if name not in items:
            raise Refusal(f"There is no waiting message '{name}'; see 'pbp queue list --all'.")
    return [items[name] for name in names]


def _retry(work: Work, now: float) -> None:
    if work.kind is Kind.INCOMING:
        Inbox.update(status=InboxStatus.NEW).where(Inbox.id == work.row_id).execute()
    elif work.kind is Kind.OUTGOING:
        row = Outbox.get_by_id(work.row_id)
        outbox.reopen(row, now)
        _wake_game_of(row, now)
    elif work.kind is Kind.THREAD:
        health.retry_now(health.thread_in(Game.get_by_id(work.row_id)))
    else:
        waking.retry_stuck(now)


def _drop(work: Work, now: float) -> None:
    if work.kind is Kind.INCOMING:
        Inbox.update(status=InboxStatus.DROPPED).where(Inbox.id == work.row_id).execute()
    else:
        row = Outbox.get_by_id(work.row_id)
        outbox.drop(row, now)
        if row.channel not in outbox.channels_waiting():
            health.forget_failure(row.channel)
        _wake_game_of(row, now)


def _wake_game_of(row: Outbox, now: float) -> None:
    if row.game_id:
        waking.wake(row.game_id, now)


def _incoming(database: Path) -> Iterator[Item]:
    suspected = suspects.all_work() | set(suspects.hanging_or_fatal(database))
    head = fn.SUBSTR(Inbox.data, 1, _HEAD).alias("data")
    rows = Inbox.select(Inbox.id, Inbox.channel, Inbox.status, Inbox.received_at, Inbox.note, head)
    for row in rows.where(inbox.NEW | (Inbox.status == InboxStatus.ASIDE)).order_by(Inbox.id):
        work = Work(Kind.INCOMING, row.id)
        state, why = State.SET_ASIDE, row.note or "It could not be judged."
        if row.status == InboxStatus.NEW:
            state, why = State.UNREAD, "pbp hung or died on it." if work in suspected else ""
        yield Item(work, f"in-{row.id}", state, f"from {_origin(row)}", row.received_at, why)


def _origin(row: Inbox) -> str:
    if row.channel != health.MAIL_IN:
        return str(row.channel)
    found = _FROM.search(bytes(row.data or b""))
    return found[1].decode().lower() if found else "an unknown sender"


def _outgoing() -> Iterator[Item]:
    about = (Outbox.id, Outbox.status, Outbox.title, Outbox.destination, Outbox.created_at)
    unsent = outbox.PENDING | (Outbox.status == OutboxStatus.FAILED)
    for row in Outbox.select(*about, Outbox.note).where(unsent).order_by(Outbox.id):
        state = State.DELAYED if row.note else State.UNSENT
        if row.status == OutboxStatus.FAILED:
            state = State.UNDELIVERABLE
        work, what = Work(Kind.OUTGOING, row.id), f"{row.title}, to {row.destination}"
        yield Item(work, f"out-{row.id}", state, what, row.created_at, row.note)


def _stuck() -> Iterator[Item]:
    for game in Game.select().where(Game.fault.is_null(False)).order_by(Game.name):
        work, what = Work(Kind.GAME, game.id), f"the game {game.name}"
        yield Item(work, f"game-{game.name}", State.STUCK, what, None, game.fault or "")
    threads = [suspect.row_id for suspect in suspects.convicted(Kind.THREAD)]
    for game in Game.select().where(Game.id.in_(threads)).order_by(Game.name):
        work, what = Work(Kind.THREAD, game.id), f"the thread of {game.name}"
        yield Item(work, f"thread-{game.name}", State.STUCK, what, None, suspects.CAUSE)

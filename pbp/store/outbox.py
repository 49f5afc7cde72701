"""Messages wait here until a channel has taken them, in sequence for each destination."""

from ..config import MailConfig
from ..durations import DAY, HOUR, MINUTE
from ..messages import Bulletin, Letter, PrivateLetter, Undeliverable
from .health import MAIL_OUT
from .models import Outbox
from .prepared import Prepared
from .statuses import OutboxStatus

GIVE_UP_AFTER = 4 * DAY
FIRST_RETRY = 2 * MINUTE
BATCH = 100
STRANGERS_A_DAY = 100
STRANGERS_SHARE = 5
"""People without a seat get at most one in so many of the mails that `per_day` allows."""
PENDING = Outbox.status == OutboxStatus.PENDING
"""For a query: the messages that have yet to go."""


def put(
    channel: str,
    destination: str,
    message: Letter | Bulletin | PrivateLetter,
    title: str,
    now: float,
    game_id: int | None = None,
    opens_id: int | None = None,
    to_stranger: bool = False,
) -> int:
    """Queues a message. `title` is for logs and lists, so it must hold no reply key."""
    row = Outbox.create(
        channel=channel,
        destination=destination,
        game_id=game_id,
        opens_id=opens_id,
        title=title,
        payload=message.model_dump_json(),
        to_stranger=to_stranger,
        created_at=now,
        due_at=now,
    )
    return int(row.id)


# What is waiting


def due(channel: str, now: float, most: int = BATCH) -> list[Outbox]:
    """The oldest messages that are not behind one that waits for its next try. Strangers' last."""
    return _DUE.rows(channel, now, most)


def _select_due(channel: str, now: float, most: int) -> object:
    pending = PENDING & (Outbox.channel == channel)
    waiting = Outbox.select(Outbox.destination).where(pending & (Outbox.due_at > now))
    ready = Outbox.select(Outbox.id).where(pending & Outbox.destination.not_in(waiting))
    sequence = (Outbox.to_stranger, Outbox.id)
    # By id first, so that a long queue's pictures are not all sorted along with it.
    first = ready.order_by(*sequence).limit(most)
    return Outbox.select().where(Outbox.id.in_(first)).order_by(*sequence)


def unexplained(channel: str) -> list[Outbox]:
    """The messages whose refusal may have been about the account, least lately tried first."""
    return _UNEXPLAINED.rows(channel)


def _select_unexplained(channel: str) -> object:
    refused = PENDING & (Outbox.channel == channel) & Outbox.unexplained_at.is_null(False)
    return Outbox.select().where(refused).order_by(Outbox.unexplained_at, Outbox.id).limit(BATCH)


_DUE = Prepared(Outbox, _select_due)
_UNEXPLAINED = Prepared(Outbox, _select_unexplained)


def has_failed_before(row: Outbox) -> bool:
    """Whether a refusal has been put down to this message or its destination already."""
    same = (Outbox.channel == row.channel) & (Outbox.destination == row.destination)
    given_up = Outbox.select().where(Outbox.status == OutboxStatus.FAILED, same)
    return row.left_at is not None or given_up.exists()


def behind(row: Outbox) -> list[Outbox]:
    """The messages to the same destination that `row` holds up."""
    same = (Outbox.channel == row.channel) & (Outbox.destination == row.destination)
    return list(Outbox.select().where(PENDING, same, Outbox.id > row.id))


def channels_waiting() -> list[str]:
    return [row.channel for row in Outbox.select(Outbox.channel).where(PENDING).distinct()]


def next_try(now: float, but: str = "") -> float | None:
    later = Outbox.select(Outbox.due_at).where(PENDING, Outbox.channel != but, Outbox.due_at > now)
    first: Outbox | None = later.order_by(Outbox.due_at).first()
    return first.due_at if first else None


# Sending limits


def allowance(config: MailConfig, now: float) -> int:
    """How many mails may be sent now, up to a batch."""
    most = BATCH
    if config.per_minute:
        most = min(most, config.per_minute - mails_sent(now - MINUTE))
    if config.per_day:
        most = min(most, config.per_day - mails_sent(now - DAY))
    return most


def mails_sent(since: float, only_to_strangers: bool = False) -> int:
    sent = Outbox.select().where(
        Outbox.left_at > since, Outbox.status == OutboxStatus.SENT, Outbox.channel == MAIL_OUT
    )
    return int((sent.where(Outbox.to_stranger) if only_to_strangers else sent).count())


def has_room_for_stranger(config: MailConfig, now: float) -> bool:
    """Whether one more mail to someone without a seat leaves enough for the players."""
    most = STRANGERS_A_DAY
    if config.per_day:
        most = min(most, max(1, config.per_day // STRANGERS_SHARE))
    waiting = int(Outbox.select().where(PENDING, Outbox.to_stranger).count())
    return waiting + mails_sent(now - DAY, only_to_strangers=True) < most


# What became of a message


def attempt(row: Outbox) -> None:
    """Counted beforehand, so that after a crash it is known that the message may have gone."""
    row.attempts += 1
    row.save()


def sent(row: Outbox, now: float) -> None:
    row.status, row.left_at, row.note = OutboxStatus.SENT, now, ""
    _free_payload(row)
    row.save()


def refused(row: Outbox, refusal: Undeliverable, now: float) -> None:
    """Puts the message off, or gives it up. Either way no round waits for its destination."""
    expired = row.left_at is not None and now - row.left_at > GIVE_UP_AFTER
    if refusal.final or expired:
        row.status = OutboxStatus.FAILED
    row.left_at, row.unexplained_at = row.left_at or now, None
    _put_off(row, refusal, now)


def refused_unexplained(row: Outbox, refusal: Undeliverable, now: float) -> None:
    """Puts the message off without blaming it, so that its round goes on waiting for it."""
    row.unexplained_at = now
    _put_off(row, refusal, now)


def _put_off(row: Outbox, refusal: Undeliverable, now: float) -> None:
    # Doubling with its age, so that a long refusal is not tried every minute.
    row.due_at = now + (refusal.retry_after or min(HOUR, max(FIRST_RETRY, now - row.created_at)))
    row.note = str(refusal)
    row.save()


def pause(channel: str, until: float) -> None:
    """Puts off all that a channel has to send, through no fault of any message."""
    sooner = PENDING & (Outbox.channel == channel) & (Outbox.due_at < until)
    Outbox.update(due_at=until).where(sooner).execute()


def hurry(channel: str, now: float, only_unexplained: bool = False) -> None:
    """Makes what was put off due again."""
    later = PENDING & (Outbox.channel == channel) & (Outbox.due_at > now)
    if only_unexplained:
        later &= Outbox.unexplained_at.is_null(False)
    Outbox.update(due_at=now).where(later).execute()


def reopen(row: Outbox, now: float) -> None:
    row.status, row.due_at, row.created_at = OutboxStatus.PENDING, now, now
    row.left_at, row.unexplained_at, row.note = None, None, ""
    row.save()


def drop(row: Outbox, now: float) -> None:
    row.status, row.left_at = OutboxStatus.DROPPED, row.left_at or now
    row.save()


def discard(row: Outbox, now: float) -> None:
    """Drops a message that nobody will want again, and frees its room."""
    _free_payload(row)
    drop(row, now)


def _free_payload(row: Outbox) -> None:
    """Has the row's next save give the payload's room to other rows.

    A row that shrinks in place keeps its page almost to itself. Setting the id, even to what it
    was, makes SQLite delete the row and insert it again, and that joins such pages.
    """
    row.payload, row.id = "", row.id

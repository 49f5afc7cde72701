"""Messages wait here until a channel has taken them, in sequence for each destination."""

from ..durations import DAY, HOUR, MINUTE
from ..messages import Bulletin, Letter, Undeliverable
from .models import Outbox

GIVE_UP_AFTER = 4 * DAY


def put(
    channel: str,
    destination: str,
    message: Letter | Bulletin,
    title: str,
    now: float,
    game_id: int | None = None,
    opens_id: int | None = None,
) -> int:
    """`title` is for logs and lists, so it must hold no reply key."""
    row = Outbox.create(
        channel=channel,
        destination=destination,
        game_id=game_id,
        opens_id=opens_id,
        title=title,
        payload=message.model_dump_json(),
        created_at=now,
        due_at=now,
    )
    return int(row.id)


def due(channel: str, now: float, most: int = 100) -> list[Outbox]:
    """The oldest messages that are not behind one that is waiting for its next try."""
    pending = (Outbox.status == "pending") & (Outbox.channel == channel)
    waiting = Outbox.select(Outbox.destination).where(pending & (Outbox.due_at > now))
    ready = Outbox.select().where(pending & Outbox.destination.not_in(waiting))
    return list(ready.order_by(Outbox.id).limit(most))


def channels_waiting() -> list[str]:
    pending = Outbox.select(Outbox.channel).where(Outbox.status == "pending").distinct()
    return [row.channel for row in pending]


def next_try(now: float, but: str = "") -> float | None:
    pending = (Outbox.status == "pending") & (Outbox.channel != but)
    later = Outbox.select(Outbox.due_at).where(pending, Outbox.due_at > now)
    first: Outbox | None = later.order_by(Outbox.due_at).first()
    return first.due_at if first else None


def hurry(channel: str, now: float) -> None:
    """Makes everything that was put off due again."""
    pending = (Outbox.status == "pending") & (Outbox.channel == channel)
    Outbox.update(due_at=now).where(pending, Outbox.due_at > now).execute()


def sent_since(channel: str, since: float) -> int:
    sent = (Outbox.left_at > since) & (Outbox.status == "sent") & (Outbox.channel == channel)
    return int(Outbox.select().where(sent).count())


def attempt(row: Outbox) -> None:
    """Counted beforehand, so that after a crash it is known that the message may have gone."""
    row.attempts += 1
    row.save()


def sent(row: Outbox, now: float) -> None:
    row.status, row.left_at, row.payload, row.note = "sent", now, "", ""
    row.save()


def refused(row: Outbox, refusal: Undeliverable, now: float) -> None:
    """Puts the message off, or gives it up. Either way no round waits for its destination."""
    expired = row.left_at is not None and now - row.left_at > GIVE_UP_AFTER
    row.status = "failed" if refusal.final or expired else "pending"
    row.left_at, row.note = row.left_at or now, str(refusal)
    # Doubling with its age, so that a long refusal is not tried every minute.
    row.due_at = now + (refusal.retry_after or min(HOUR, max(2 * MINUTE, now - row.created_at)))
    row.save()


def behind(row: Outbox) -> list[Outbox]:
    """The messages to the same destination that `row` holds up."""
    same = (Outbox.channel == row.channel) & (Outbox.destination == row.destination)
    return list(Outbox.select().where(Outbox.status == "pending", same, Outbox.id > row.id))


def reopen(row: Outbox, now: float) -> None:
    row.status, row.due_at, row.created_at, row.left_at, row.note = "pending", now, now, None, ""
    row.save()


def drop(row: Outbox, now: float) -> None:
    row.status, row.left_at = "dropped", row.left_at or now
    row.save()

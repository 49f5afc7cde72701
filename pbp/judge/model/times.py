"""Stored times that lie in the future, and cannot. None of this loads a game."""

from peewee import fn

from ...durations import DAY
from ...store import health
from ...store.models import Channel, Game, Outbox, Round, Seat, Suspect, Turn
from ...store.statuses import OutboxStatus
from .game import LIVE

_LONGEST_WAIT = DAY
"""Nothing is put off for longer, not even at a server's own wish."""


def bring_back(now: float, future: float) -> int:
    """Moves to `now` what is stored as having happened after `future`. Returns how many times.

    Whatever was to wait from such a time on is due now.
    """
    open_rounds = Game.select(Game.round_id)
    pending = Outbox.status == OutboxStatus.PENDING
    changes = [
        # When a channel was really last read is not known, so it has to be read again.
        Channel.update(success_at=None, ended_at=0).where(Channel.ended_at > future),
        Channel.update(failing_since=now).where(Channel.failing_since > future),
        Channel.update(retry_at=now).where(Channel.retry_at > future + health.LONGEST_BACK_OFF),
        Channel.update(not_before=now).where(Channel.not_before > future + _LONGEST_WAIT),
        Suspect.update(retry_at=now).where(Suspect.retry_at > future + _LONGEST_WAIT),
        Outbox.update(left_at=now).where(Outbox.left_at > future),
        Outbox.update(created_at=now, due_at=now).where(pending, Outbox.created_at > future),
        Outbox.update(due_at=now).where(pending, Outbox.due_at > future + _LONGEST_WAIT),
        Game.update(paused_at=now).where(Game.paused_at > future),
        Game.update(restored_at=now).where(Game.restored_at > future),
        Round.update(announced_at=now).where(
            Round.id.in_(open_rounds), Round.announced_at > future
        ),
        Turn.update(doubt_at=now).where(Turn.round_id.in_(open_rounds), Turn.doubt_at > future),
        Seat.update(replies_since=now).where(Seat.replies_since > future),
    ]
    return sum(change.execute() for change in changes)


def latest_work() -> float:
    """When any channel was last used, by the clock as it was then."""
    return float(Channel.select(fn.MAX(Channel.ended_at)).scalar() or 0)


def games_with_deadline_set_after(moment: float) -> list[Game]:
    with_round = Game.select().join(Round, on=Round.id == Game.round_id)
    return list(with_round.where(LIVE, Round.deadline_set_at > moment))

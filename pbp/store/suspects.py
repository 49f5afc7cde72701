"""Counting how often the process has died with the same work in hand."""

from pathlib import Path

from ..durations import DAY, HOUR
from . import database, in_hand
from .in_hand import Kind, Work
from .models import Suspect
from .prepared import Prepared

MOST_DEATHS = 2
"""After so many the work is set aside. One death may be a power cut or a `kill`."""
CAUSE = f"pbp died or ran out of time {MOST_DEATHS} times while working on it."
_OF_WORK = Prepared(
    Suspect, lambda kind, id: Suspect.select().where(Suspect.kind == kind, Suspect.row_id == id)
)


def count_death(work: Work, now: float) -> None:
    """Counts a death. Work with too many rests for an hour, and twice as long after each more."""
    suspect = find(work) or Suspect(kind=work.kind, row_id=work.row_id)
    suspect.deaths += 1
    if suspect.deaths >= MOST_DEATHS:
        doublings = min(suspect.deaths - MOST_DEATHS, 10)
        suspect.retry_at = now + min(HOUR * 2**doublings, DAY)
    suspect.save()


def find(work: Work) -> Suspect | None:
    return _OF_WORK.first(work.kind, work.row_id)


def hanging_or_fatal(path: Path) -> list[Work]:
    """What the judge of this database hangs on now, or died of and has yet to be blamed."""
    return in_hand.overdue(path) if database.is_running(path) else in_hand.noted(path)


def all_work() -> set[Work]:
    return {Work(Kind(suspect.kind), suspect.row_id) for suspect in Suspect.select()}


def convicted(kind: Kind) -> list[Suspect]:
    """The work of one kind that has ended the process too often."""
    return list(Suspect.select().where(Suspect.kind == kind, Suspect.deaths >= MOST_DEATHS))


def acquit(work: Work) -> None:
    Suspect.delete().where(Suspect.kind == work.kind, Suspect.row_id == work.row_id).execute()

"""How many answers a day go to mail that anyone could have written.

Without these limits, forged mail could use up the judge's time and its provider's sending limit.
"""

from enum import StrEnum

from ...addresses import mailbox_of
from ...durations import DAY
from ...store.models import Ration
from .context import Context

MOST_UNPROVEN = 10
"""For one player's mailbox."""
MOST_FURTHER_UNPROVEN = 50
"""For all mailboxes together, beyond the first for each. It is at most a tenth of `per_day`."""
MOST_REQUESTS = 3
"""For one stranger's mailbox."""
MOST_REFUSALS = 10
"""For all strangers together."""


class Rationed(StrEnum):
    UNPROVEN = "unproven"
    """The day's first answer to a player about a mail that may not be theirs."""
    FURTHER_UNPROVEN = "further unproven"
    INVITATION = "invitation"
    REFUSAL = "refusal"


def unproven_left(context: Context, address: str) -> int:
    """How many more of the mails that may not be a player's they can be asked about today."""
    used = _used(context, Rationed.UNPROVEN, Rationed.FURTHER_UNPROVEN, address=address)
    per_day = context.config.mail.per_day if context.config.mail else None
    shared = min(MOST_FURTHER_UNPROVEN, per_day // 10) if per_day else MOST_FURTHER_UNPROVEN
    shared_left = max(0, shared - _used(context, Rationed.FURTHER_UNPROVEN))
    # The first is the player's own, so that mail forged in one name silences nobody else.
    return max(0, min(MOST_UNPROVEN - used, shared_left if used else shared_left + 1))


def count_unproven(context: Context, address: str) -> None:
    is_further = _used(context, Rationed.UNPROVEN, address=address)
    count(context, Rationed.FURTHER_UNPROVEN if is_further else Rationed.UNPROVEN, address)


def may_answer_stranger(context: Context, address: str) -> bool:
    return _used(context, Rationed.INVITATION, Rationed.REFUSAL, address=address) < MOST_REQUESTS


def may_refuse_stranger(context: Context) -> bool:
    return _used(context, Rationed.REFUSAL) < MOST_REFUSALS


def count(context: Context, kind: Rationed, address: str) -> None:
    """Notes an answer, and forgets those that no longer count."""
    Ration.delete().where(~Ration.at.between(context.now - DAY, context.now)).execute()
    Ration.create(kind=kind, mailbox=mailbox_of(address), at=context.now)


def _used(context: Context, *kinds: Rationed, address: str = "") -> int:
    """The answers of the last day. One that is dated in the future is a wrong clock's."""
    today = Ration.at.between(context.now - DAY, context.now)
    rows = Ration.select().where(today, Ration.kind.in_(kinds))
    if address:
        rows = rows.where(Ration.mailbox == mailbox_of(address))
    return int(rows.count())

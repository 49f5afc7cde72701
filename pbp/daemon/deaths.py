"""What a new process does about the work that the last one died of."""

import logging

from ..judge.inbound import intake
from ..judge.model.context import Context
from ..judge.rounds import deliveries
from ..messages import Concern, Undeliverable
from ..store import in_hand, inbox, outbox, suspects
from ..store.in_hand import Kind
from ..store.models import Inbox, Outbox

log = logging.getLogger("pbp")


def count(context: Context) -> None:
    """Counts a death against whatever was in hand.

    A game, thread or site with too many is then left alone for a while.
    """
    for work in in_hand.noted(context.config.database):
        log.warning("pbp was ended while it worked on %s", work)
        suspects.count_death(work, context.now)


def set_messages_aside(context: Context) -> None:
    """Takes the messages that have ended the process too often out of both queues."""
    for suspect in suspects.convicted(Kind.INCOMING):
        if message := Inbox.get_or_none(Inbox.id == suspect.row_id, inbox.NEW):
            # One more death was of the apology itself, which has to open the message too.
            apologise = suspect.deaths == suspects.MOST_DEATHS
            intake.set_aside(context, message, suspects.CAUSE, apologise)
        suspect.delete_instance()
    for suspect in suspects.convicted(Kind.OUTGOING):
        if row := Outbox.get_or_none(Outbox.id == suspect.row_id, outbox.PENDING):
            refusal = Undeliverable(suspects.CAUSE, final=True, concern=Concern.MESSAGE)
            deliveries.refused(context, row, refusal)
        suspect.delete_instance()
